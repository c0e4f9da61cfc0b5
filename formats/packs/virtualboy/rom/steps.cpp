#include "formats/packs/virtualboy/rom/steps.h"

#include "core/simulation/race.h"
#include "core/simulation/respawn.h"

namespace chicane::vb {
namespace {

constexpr std::array rivalSkills{Skill::Ace, Skill::Club, Skill::Novice};

/// The first lap is from the grid, and the second is driven over and over.
constexpr int recordedLaps = 2;
constexpr int stepsPastTheFlag = 15;

class Recording {
public:
    Recording(const Level& level, const Course& course) : m_level(level), m_course(course) {}

    Steps steps;

    bool isDone() const { return m_isLapped || m_stepsPastTheFlag == stepsPastTheFlag; }

    void add(const Racer& racer) {
        m_isLapped = m_isLapped || (m_level.route->closed && racer.lapsDone() >= recordedLaps);
        if (isDone()) {
            return;
        }
        if (m_level.route->closed && racer.lapsDone() > 0 && !steps.again) {
            steps.again = steps.all.size();
        }
        m_stepsPastTheFlag += racer.finished ? 1 : 0;
        const Body& body = racer.car.body;
        const double distance = distanceOf(racer);
        steps.all.push_back({{body.position - up * rideHeight, unitOr(flat(body.forward()), {0, 0, 1})},
                             progressOf(racer, distance),
                             m_course.stationAt(std::max(0.0, distance))});
    }

    /// One that gave up stays where it is.
    Steps finish() {
        steps.again = m_isLapped ? steps.again : std::nullopt;
        return std::move(steps);
    }

private:
    double distanceOf(const Racer& racer) const {
        const std::int32_t edge = racer.progress.current().edge;
        const double length = m_level.route->edges[edge].length;
        const double share = length > 0 ? racer.progress.along / length : 0;
        return glm::mix(m_course.spanOf(edge).from, m_course.spanOf(edge).to, racer.isHomeward ? 1 - share : share);
    }

    double progressOf(const Racer& racer, double distance) const {
        const double lap = m_level.route->length;
        if (!m_level.route->closed) {
            // A finisher is ahead of any that finishes later, wherever it parks.
            return racer.finished ? 3 * lap + cellSize : (racer.isHomeward ? 2 * lap - distance : distance);
        }
        // A teleporter may skip most of a lap, but no respawn goes back a quarter of one.
        const double least = steps.all.empty() ? -0.75 * lap : steps.all.back().progress - 0.25 * lap;
        return distance + lap * std::ceil((least - distance) / lap);
    }

    const Level& m_level;
    const Course& m_course;
    bool m_isLapped = false;
    int m_stepsPastTheFlag = 0;
};

/// Races some of the rivals together, from this place on the grid.
void record(const Level& level, const Course& course, int first, int count, std::vector<Steps>& rivals) {
    RaceSetup setup{.racers = count, .laps = recordedLaps + 1, .seed = static_cast<std::uint64_t>(first)};
    for (int index = 0; index < count; ++index) {
        setup.entrants[index].skill = rivalSkills[first + index];
    }
    RaceState state = startRace(level, setup);
    std::vector<Recording> recordings;
    for (Racer& racer : state.racers()) {
        racer.car = carOnGround(level, gridSlot(level, first + static_cast<int>(recordings.size()), maxRacers));
        racer.progress = startingProgress(*level.route, racer.car.body.position);
        recordings.emplace_back(level, course);
    }
    Patience patience(level, state);
    const auto ticksPerStep = static_cast<std::uint32_t>(std::lround(secondsPerStep * ticksPerSecond));
    for (; !std::ranges::all_of(recordings, &Recording::isDone) && (state.tick == 0 || patience.lasts(level, state));
         step(level, {}, state)) {
        for (int index = 0; index < count && state.tick % ticksPerStep == 0; ++index) {
            recordings[index].add(state.slots[index]);
        }
    }
    for (Recording& recording : recordings) {
        rivals.push_back(recording.finish());
    }
}

} // namespace

std::vector<Steps> rivalsOn(const Level& level, const Course& course) {
    Level raced = level;
    raced.mode = level.route->closed ? RaceMode::Circuit : level.mode;
    // The ROM has loose props of its own.
    raced.loose.clear();
    // In fetch each brings home a prize of its own.
    const int together = level.playsFetch() ? 1 : std::ssize(rivalSkills);
    std::vector<Steps> rivals;
    for (int first = 0; first < std::ssize(rivalSkills); first += together) {
        record(raced, course, first, together, rivals);
    }
    return rivals;
}

} // namespace chicane::vb
