#include "core/analysis/lab/trouble.h"

#include "core/geometry/random.h"
#include "core/level/car_presets.h"
#include "core/model/basics/parallel.h"

#include <set>

namespace chicane::lab {
namespace {

constexpr double spotRadius = 45;
/// More than one car's runs, and far more than the lapses alone put in one place.
constexpr double leastShare = 0.4;

/// About every ten seconds, the wheel is held a little wrong for a moment.
class Lapses {
public:
    explicit Lapses(int seed) : m_random(seed) {}

    void operator()(Input& input) {
        if (m_ticksLeft == 0 && m_random.chance(stepSeconds / 10)) {
            m_ticksLeft = ticksPerSecond / 4;
            m_error = m_random.between(-0.6, 0.6);
        }
        if (m_ticksLeft > 0) {
            --m_ticksLeft;
            input.steer += m_error;
        }
    }

private:
    Random m_random;
    int m_ticksLeft = 0;
    double m_error = 0;
};

void recordRun(const Level& level, RaceState& state, int run, const Task& task, std::vector<Incident>& incidents) {
    const Racer& racer = state.slots[0];
    int slowTicks = 0;
    const auto watch = [&](const Racer& before, const Input& /*input*/) {
        const Vec3& position = before.car.body.position;
        // At the market, a car must stop to turn round.
        const bool mayStop = level.playsFetch() && glm::distance(position, level.prize) < 2 * cellSize;
        slowTicks = glm::length(racer.car.body.velocity) < 8 && !mayStop ? slowTicks + 1 : 0;
        if (racer.respawns > before.respawns) {
            incidents.push_back(
                {isByWater(level, position) ? TroubleKind::Water : TroubleKind::Respawn, position, run});
        } else if (isCrash(before, racer) && !mayStop) {
            incidents.push_back({TroubleKind::Crash, position, run});
        } else if (slowTicks == ticksPerSecond) {
            incidents.push_back({TroubleKind::Stall, position, run});
        }
    };
    driveAlone(level, state, task, watch, {.meddle = Lapses(run)});
}

/// One to a place, of the first kind that is common enough there.
std::vector<TroubleSpot> spotsOf(std::vector<Incident> incidents, int runCount) {
    std::ranges::stable_sort(incidents, {}, &Incident::kind);
    std::vector<TroubleSpot> spots;
    for (const Incident& seed : incidents) {
        const auto isWithin = [&](double radius, const Vec3& place) {
            return glm::distance(place, seed.position) < radius;
        };
        if (std::ranges::any_of(spots,
                                [&](const TroubleSpot& spot) { return isWithin(2 * spotRadius, spot.position); })) {
            continue;
        }
        std::set<int> runs;
        Vec3 sum{0};
        for (const Incident& other : incidents) {
            if (other.kind == seed.kind && isWithin(spotRadius, other.position) && runs.insert(other.run).second) {
                sum += other.position;
            }
        }
        if (const auto count = static_cast<double>(runs.size()); count >= leastShare * runCount) {
            spots.push_back({seed.kind, sum / count, count / runCount});
        }
    }
    return spots;
}

} // namespace

Trouble findTrouble(const Level& level, const Task& task) {
    constexpr int runsOfEach = 2;
    constexpr std::array skills{Skill::Novice, Skill::Club, Skill::Ace};
    const std::array specs{level.car, specOf(CarPreset::Rally), specOf(CarPreset::Hatch), specOf(CarPreset::Muscle)};
    std::array<std::vector<Incident>, specs.size() * skills.size() * runsOfEach> runs;
    forEachInParallel(runs.size(), [&](std::size_t run) {
        RaceState state =
            loneCar(level, specs[run / runsOfEach / skills.size()], skills[run / runsOfEach % skills.size()]);
        state.slots[0].driver.seed = scramble(run);
        recordRun(level, state, static_cast<int>(run), task, runs[run]);
    });
    Trouble trouble;
    for (const std::vector<Incident>& incidents : runs) {
        trouble.incidents.insert(trouble.incidents.end(), incidents.begin(), incidents.end());
    }
    trouble.spots = spotsOf(trouble.incidents, static_cast<int>(runs.size()));
    return trouble;
}

} // namespace chicane::lab
