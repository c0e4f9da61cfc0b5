#pragma once

#include "core/analysis/trials/trials.h"

namespace chicane::lab {

/// One lap by an ace from a standing start. In fetch it is to the prize and back.
struct Lap {
    struct Sample {
        Vec3 position;
        Vec3 velocity;
        double distance = 0; ///< Driven so far.
    };

    static constexpr int ticksPerSample = 3;

    std::vector<Sample> samples;
    std::vector<Vec3> brakingPoints;
    std::optional<double> seconds; ///< Nothing if it was not finished.
};

/// The level must have a grid and a route.
Lap driveLap(const Level& level, const CarSpec& spec, const Task& task, ArmChoices arms = {});

/// Drives the track's own car round one level after another, as a designer edits. It keeps snapshots of its last lap,
/// and drives only from the last one that the edit cannot have changed.
class LapDriver {
public:
    LapDriver();
    LapDriver(const LapDriver&) = delete;
    LapDriver& operator=(const LapDriver&) = delete;
    ~LapDriver();

    /// With a `tolerance` of 0 it is the very lap that driveLap gives. An edit of an arc road moves all of its racing
    /// line by a hair, so a drag may ask it to pass over changes of up to that many u.
    Lap drive(const Level& level, const Task& task, ArmChoices arms = {}, double tolerance = 0);
    /// Of the last lap, those that it did not have to drive again.
    std::uint32_t ticksSaved() const { return m_ticksSaved; }

private:
    struct Snapshot;

    void dropChangedSnapshots(const Level& level, ArmChoices arms, double tolerance);

    Level m_level;
    std::vector<std::int32_t> m_arms;
    Lap m_lap;
    std::vector<Snapshot> m_snapshots;
    std::uint32_t m_ticksSaved = 0;
};

} // namespace chicane::lab
