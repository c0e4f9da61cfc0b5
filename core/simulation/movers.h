#pragma once

#include "core/simulation/physics/contacts.h"
#include "core/simulation/race_state.h"

namespace chicane {

/// The moving solids near the cars in one step, as bodies that nothing can deflect. Contacts point into it.
class Movers {
public:
    Movers(const Level& level, std::uint32_t tick) : m_level(level), m_seconds(tick * stepSeconds) {}
    Movers(const Movers&) = delete;
    Movers& operator=(const Movers&) = delete;
    ~Movers() = default;

    /// Returns the last object that the car may meet in this step, if there is one.
    std::int32_t findContacts(const MovingBox& chassis, ContactList& contacts);

private:
    struct Mover {
        std::int32_t object;
        Body body;
        MovingBox box;
    };

    /// Null if there is no room for another.
    const MovingBox* boxOf(std::int32_t object, const Placement& now);

    const Level& m_level;
    double m_seconds;
    std::array<std::optional<Mover>, 16> m_movers;
};

/// Whether a car would keep `clearance` from every moving solid, if it were at this place at this time of the race.
bool isClearOfMovers(const Level& level, const Placement& chassis, double seconds, double clearance);

} // namespace chicane
