#pragma once

#include "core/simulation/vehicle/car.h"

#include <QString>

#include "widgets/shell/key_bindings.h"
#include <set>

namespace chicane {

/// What one player holds.
struct Device {
    enum class Kind : std::uint8_t { Wasd, Arrows, Pad };

    Kind kind = Kind::Wasd;
    int pad = 0; ///< Pads keep their numbers while they are plugged in, and a new one takes the lowest that is free.

    bool operator==(const Device&) const = default;
};

/// "WASD", "Arrows" or "Pad 2", which is also how settings store it.
QString nameOf(const Device& device);
std::optional<Device> deviceNamed(const QString& name);

/// What a player presses once, and does not hold.
enum class Action : std::uint8_t { Confirm, Back, Start, Restart, Camera, Respawn, Left, Right, Up, Down };

/// The keyboard and the gamepads. It is polled once a frame.
class Controls {
public:
    explicit Controls(const KeyBindings& bindings);
    ~Controls();
    Controls(const Controls&) = delete;
    Controls& operator=(const Controls&) = delete;

    /// Keys are positions.
    void pressKey(int key);
    void releaseKey(int key) { m_heldKeys.erase(key); }
    void releaseAllKeys() { m_heldKeys.clear(); }
    /// After a step has used them. A tap that is shorter than a frame still counts once.
    void forgetTaps() { m_tappedKeys.clear(); }

    /// Takes in pads that have been plugged in, and returns what has been pressed since the last call.
    std::vector<std::pair<Device, Action>> poll();

    bool isPresent(const Device& device) const;
    Input inputOf(const Device& device) const;
    bool honks(const Device& device) const;

private:
    struct Pad;
    using KeySet = std::array<int, KeyBindings::Horn + 1>;

    void pollPads();
    const Pad* padOf(const Device& device) const;
    double keyDown(int key) const { return m_heldKeys.contains(key) || m_tappedKeys.contains(key) ? 1 : 0; }

    std::array<KeySet, 2> m_keySets{}; ///< In the order of Device::Kind.
    bool m_hasPadDriver;
    std::vector<std::unique_ptr<Pad>> m_pads; ///< Null where one has been unplugged.
    std::set<int> m_heldKeys;
    std::set<int> m_tappedKeys;
    std::vector<std::pair<Device, Action>> m_pressed;
};

} // namespace chicane
