#pragma once

#include "formats/packs/virtualboy/stage/stage.h"
#include "tests/support/fixtures.h"
#include "tests/support/virtual_boy.h"

namespace chicane::test {

/// A sprint east along row 2 to this column, and from a teleporter there to a finish at column 910.
Track leapTrack(int column);

QByteArray romOf(std::vector<Baked> tracks, const std::string& name = "Cup");

/// Goes through the screens that come before the menu.
void reachMenu(VirtualBoy& console);

/// A track's ROM in the emulator, at the end of the countdown. It is driven through the pad alone.
class RomRace {
public:
    explicit RomRace(Baked raced);

    Baked track;
    vb::Stage stage;
    VirtualBoy console;
    WorkRam ram; ///< After the last thing that was done here.

    void hold(int frames, const std::set<VirtualBoy::Button>& buttons = {});

    /// Makes `drive` follow the racing line from the start, by the last arm of each fork or by the first.
    void followRacingLine(bool takesLastArms = false);

    /// Makes it follow these places instead, and never back out.
    void follow(const std::vector<Vec3>& places);

    /// A few frames of what a good driver would press, at no more than this speed in u/s.
    void drive(double fastest = infinity);

    /// Of the racer, or of a rival from 1 to 3.
    Vec3 position(int car = 0) const { return placeAt("racer", car * WorkRam::valueOf("CAR_SIZE")); }
    Vec3 heading() const;
    double speed() const; ///< u/s
    int progress(int car) const;

    /// Of the record that is this many bytes past a variable.
    Vec3 placeAt(const std::string& variable, int bytes) const;

private:
    Vec3 aimAt(double distance) const;
    double safeSpeed() const;

    std::vector<LinePoint> m_line;
    bool m_backsOut = true;
    std::size_t m_next = 0;
    int m_stalledLooks = 0;
    double m_fastestOfLate = 0; ///< While it crawls. A weak car is not stalled while it gains on this.
    int m_carefulUntil = 0;     ///< The tick, after it has backed out.
};

} // namespace chicane::test
