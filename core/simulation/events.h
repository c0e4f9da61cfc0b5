#pragma once

#include "core/level/route.h"

#include <array>
#include <span>

namespace chicane {

/// A C program knows these by their numbers, so a new one goes last.
enum class EventKind : std::uint8_t {
    Gate,    ///< `number` is the waypoint's index. A gate that is passed again does not count.
    Lap,     ///< `number` is how many are done.
    Finish,  ///< `number` is the racer's place.
    Respawn, ///< `object` is the zone that caused it, if one did.
    Enter,   ///< A car has begun to touch `object`, or has taken it if it is a pickup.
    Leave,   ///< It touches `object` no longer.
    Crash,   ///< `speed` is how much the blow changed the car's. `object` is the moving solid, if it hit one.
    TakeOff, ///< `speed` is the car's.
    Landing, ///< `speed` is how fast it was falling.
    Bounce,  ///< Off a force field.
    Teleport,
    Prize, ///< In fetch, it has picked the prize up.
    Steal, ///< In fetch, it has taken the prize from the racer that `number` gives.
    Count
};

struct Event {
    EventKind kind = EventKind::Gate;
    std::int32_t racer = 0;
    std::int32_t object = noIndex; ///< Among the level's.
    std::int32_t number = 0;
    double speed = 0; ///< u/s

    bool operator==(const Event&) const = default;
};

/// What happened in one step. It is fixed in size, so that a step allocates nothing.
class Events {
public:
    static constexpr std::size_t capacity = 128;

    std::span<const Event> all() const { return {m_events.data(), m_count}; }
    /// How many more there were than fit. Only entering and leaving are ever left out.
    std::uint32_t overflow() const { return m_overflow; }

    void clear() { m_count = m_overflow = 0; }

    void add(const Event& event) {
        // Enough for every other kind to happen to every racer.
        constexpr std::size_t reserve = 48;
        const bool isOfObject = event.kind == EventKind::Enter || event.kind == EventKind::Leave;
        if (m_count < capacity - (isOfObject ? reserve : 0)) {
            m_events[m_count++] = event;
        } else {
            ++m_overflow;
        }
    }

private:
    std::array<Event, capacity> m_events;
    std::uint32_t m_count = 0;
    std::uint32_t m_overflow = 0;
};

/// What a racer's next events depend on. It has no bearing on where cars go, so the state hash leaves it out.
struct EventMemory {
    static constexpr std::size_t mostZones = 32;

    std::array<std::int32_t, mostZones> zones{}; ///< The objects that its car is touching.
    std::int32_t zoneCount = 0;
    std::int32_t mostPassed = 0; ///< Gates.
    std::int32_t airTicks = 0;
    std::int32_t crashTicks = 0;  ///< Until a blow counts as another crash.
    double fallSpeed = 0;         ///< u/s, when it was last in the air.
    Vec3 blow{0};                 ///< What contacts did to its velocity in the last step.
    std::int32_t mover = noIndex; ///< The moving solid that it was touching then.
};

} // namespace chicane
