#include "core/analysis/trials/lap.h"

#include "core/analysis/trials/level_changes.h"

namespace chicane::lab {

/// Writes a lap down as it is driven.
class LapWatch {
public:
    void see(const RaceState& state, const Racer& before, const Input& input, Lap& lap) {
        /// Less is only a lift to hold a speed.
        constexpr double leastSpeedShed = 8;
        const Body& body = state.slots[0].car.body;
        const double speed = glm::length(body.velocity);
        m_distance += speed * stepSeconds;
        if (state.tick % Lap::ticksPerSample == 0) {
            lap.samples.push_back({body.position, body.velocity, m_distance});
        }
        if (input.throttle > 0) {
            m_brakedFrom.reset();
            m_isNoted = false;
        } else if (!m_brakedFrom) {
            m_brakedFrom = before.car.body;
        } else if (!m_isNoted && glm::length(m_brakedFrom->velocity) - speed > leastSpeedShed) {
            lap.brakingPoints.push_back(m_brakedFrom->position);
            m_isNoted = true;
        }
        if (state.finished()) {
            lap.seconds = state.tick * stepSeconds;
        }
    }

private:
    double m_distance = 0;
    std::optional<Body> m_brakedFrom;
    bool m_isNoted = false;
};

namespace {

/// Beams are numbered anew by an edit, and a respawn looks at the level far from the car.
bool canResumeFrom(const RaceState& state) {
    const Racer& racer = state.slots[0];
    const auto isInBeam = [](const LooseState& loose) { return loose.ride.held(); };
    return racer.respawns == 0 && !racer.finished && !racer.car.ride.held() && racer.progress.cursorCount == 1 &&
           std::ranges::none_of(std::span(state.loose).first(state.looseCount), isInBeam);
}

} // namespace

Lap driveLap(const Level& level, const CarSpec& spec, const Task& task, ArmChoices arms) {
    RaceState state = loneCar(level, spec);
    Lap lap;
    LapWatch watch;
    driveAlone(level, state, task,
               [&](const Racer& before, const Input& input) { watch.see(state, before, input, lap); }, {.arms = arms});
    return lap;
}

struct LapDriver::Snapshot {
    std::unique_ptr<RaceState> state;
    LapWatch watch;
    std::size_t brakingPoints = 0;
    /// Round where the car and then each loose prop has been since the snapshot before.
    std::vector<Box> trails;
};

LapDriver::LapDriver() = default;
LapDriver::~LapDriver() = default;

void LapDriver::dropChangedSnapshots(const Level& level, ArmChoices arms, double tolerance) {
    // From the middle of a car or a loose prop, to all that a step looks at.
    constexpr double reach = 30;
    const std::optional<std::vector<Box>> places = m_snapshots.empty() ? std::nullopt : changedPlaces(m_level, level);
    if (!places) {
        m_snapshots.clear();
        return;
    }
    const RouteCursor start = loneCar(m_level, m_level.car).slots[0].progress.current();
    const SharedWay way({*m_level.route, m_arms, start.edge},
                        {*level.route, arms, loneCar(level, level.car).slots[0].progress.current().edge}, tolerance);
    double largestProp = 0;
    for (const LooseBody& loose : level.loose) {
        largestProp = std::max(largestProp, glm::length(loose.mesh->bounds.size()));
    }
    const auto isDisturbed = [&](const Box& trail) {
        return std::ranges::any_of(
            *places, [near = trail.grown(reach + largestProp)](const Box& place) { return place.overlaps(near); });
    };
    const auto firstChanged = std::ranges::find_if(m_snapshots, [&](const Snapshot& snapshot) {
        Racer& racer = snapshot.state->slots[0];
        return std::ranges::any_of(snapshot.trails, isDisturbed) ||
               !way.covers(racer.progress.current().passed - start.passed) || !way.carryOver(racer);
    });
    m_snapshots.erase(firstChanged, m_snapshots.end());
}

Lap LapDriver::drive(const Level& level, const Task& task, ArmChoices arms, double tolerance) {
    constexpr std::uint32_t leastTicksApart = 2 * ticksPerSecond;
    // So that they take no more than a few megabytes on any track.
    constexpr std::uint32_t snapshotsPerDoubling = 16;
    dropChangedSnapshots(level, arms, tolerance);
    m_level = level;
    m_arms.assign(arms.begin(), arms.end());

    RaceState state = m_snapshots.empty() ? loneCar(level, level.car) : *m_snapshots.back().state;
    LapWatch watch = m_snapshots.empty() ? LapWatch{} : m_snapshots.back().watch;
    m_ticksSaved = state.tick;
    m_lap.samples.resize(state.tick / Lap::ticksPerSample);
    m_lap.brakingPoints.resize(m_snapshots.empty() ? 0 : m_snapshots.back().brakingPoints);
    m_lap.seconds.reset();

    std::vector<Box> trails(1 + state.looseCount);
    std::uint32_t lastTick = state.tick;
    const auto see = [&](const Racer& before, const Input& input) {
        watch.see(state, before, input, m_lap);
        trails.front().include(before.car.body.position);
        for (int index = 0; index < state.looseCount; ++index) {
            trails[1 + index].include(state.loose[index].body.position);
        }
        // At a gate, where the patience of driveAlone begins afresh.
        if (state.slots[0].noticed.mostPassed > before.noticed.mostPassed &&
            state.tick - lastTick >= std::max(leastTicksApart, state.tick / snapshotsPerDoubling) &&
            canResumeFrom(state)) {
            m_snapshots.push_back({std::make_unique<RaceState>(state), watch, m_lap.brakingPoints.size(),
                                   std::exchange(trails, std::vector<Box>(trails.size()))});
            lastTick = state.tick;
        }
    };
    driveAlone(level, state, task, see, {.arms = arms});
    return m_lap;
}

} // namespace chicane::lab
