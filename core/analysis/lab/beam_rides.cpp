#include "core/analysis/lab/beam_rides.h"

#include "core/model/limits.h"

namespace chicane::lab {
namespace {

/// A car that has been out of the tube for this long has left it.
constexpr int partingTicks = ticksPerSecond / 10;

/// Its wheels are on the road if the beam is at the usual height.
RaceState carIn(const Level& level, const CurveFrame& frame, double sense, double speed) {
    const Placement place{frame.position - up * beamRideHeight, unitOr(flat(frame.tangent * sense), {0, 0, 1})};
    RaceState state = loneCarAt(level, level.car, carAt(place), speed);
    state.slots[0].car.body.velocity = frame.tangent * (sense * speed);
    return state;
}

double mostTicksIn(const BeamPath& beam) {
    constexpr double graceSeconds = 60;
    constexpr double crawlSpeed = 15; ///< u/s
    return (graceSeconds + beam.length() / crawlSpeed) * ticksPerSecond;
}

bool getsThrough(const Level& level, const BeamPath& beam, double speed) {
    RaceState state = carIn(level, beam.frameAt(static_cast<double>(beam.spec().pieceCount())), -1, speed);
    const Racer& racer = state.slots[0];
    const Vec3 start = beam.frameAt(0).position;
    const double length = beam.length();
    const double mostTicks = mostTicksIn(beam);
    double travelled = 0;
    for (int outside = 0; outside < partingTicks && racer.respawns == 0 && state.tick < mostTicks;) {
        step(level, {Input{1}}, state);
        outside = racer.car.ride.held() ? 0 : outside + 1;
        travelled += glm::length(racer.car.body.velocity) * stepSeconds;
        if (travelled > length / 2 &&
            glm::distance(racer.car.body.position, start) < beam.spec().radius / 2 + rideHeight) {
            return true;
        }
    }
    return false;
}

std::optional<double> speedAgainst(const Level& level, const BeamPath& beam) {
    constexpr double stride = 40;
    for (double enough = 0; enough <= beamSpeedRange.most; enough += stride) {
        if (getsThrough(level, beam, enough)) {
            for (double tooSlow = std::max(0.0, enough - stride); enough - tooSlow > 1;) {
                const double middle = (enough + tooSlow) / 2;
                (getsThrough(level, beam, middle) ? enough : tooSlow) = middle;
            }
            return enough;
        }
    }
    return std::nullopt;
}

} // namespace

BeamRideStudy studyBeam(const Level& level, const BeamPath& beam) {
    RaceState state = carIn(level, beam.frameAt(0), 1, beam.speedAt(0) / 2);
    const Racer& racer = state.slots[0];
    const Vec3 end = beam.frameAt(static_cast<double>(beam.spec().pieceCount())).position;
    const double length = beam.length();
    const double mostTicks = mostTicksIn(beam);
    BeamRideStudy study{beam.spec().id};
    double travelled = 0;
    Vec3 lastHeld = racer.car.body.position;
    // Once out, it is followed until it has been on the ground for as long as a driver takes to react.
    for (int outside = 0, landed = 0; landed < ticksPerSecond / 2 && state.tick < mostTicks;) {
        study.path.push_back(racer.car.body.position);
        step(level, {Input{0.5}}, state);
        if (racer.respawns > 0) {
            study.endsInWater = isByWater(level, study.path.back());
            study.exit = lastHeld;
            break;
        }
        travelled += glm::length(racer.car.body.velocity) * stepSeconds;
        const bool isHeld = racer.car.ride.held() && level.beams[racer.car.ride.beam].get() == &beam;
        if (!study.exit && isHeld && beam.spec().closed && travelled > length) {
            break;
        }
        lastHeld = isHeld && !study.exit ? racer.car.body.position : lastHeld;
        outside = isHeld && !study.exit ? 0 : outside + 1;
        study.exit = outside >= partingTicks ? std::optional(lastHeld) : std::nullopt;
        landed += study.exit && racer.car.grounded() ? 1 : 0;
    }
    study.isThrownOut =
        study.exit && (beam.spec().closed || glm::distance(*study.exit, end) > 1.5 * beam.spec().radius);
    study.speedAgainst = beam.spec().closed ? std::nullopt : speedAgainst(level, beam);
    return study;
}

} // namespace chicane::lab
