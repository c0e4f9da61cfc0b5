#include "widgets/lab/lab_marks.h"

#include "drawing/track_marks.h"
#include "widgets/play/hud_parts.h"

#include <map>

namespace chicane {
namespace {

constexpr QColor staleColour{170, 175, 185, 170};
/// Unlike any colour of the lap's line, which runs under it.
constexpr QColor flightColour{235, 245, 255};

QColor unlessStale(const QColor& colour, bool isStale) {
    return isStale ? staleColour : colour;
}

lab::Path thinned(const lab::Path& path) {
    constexpr double spacing = 5;
    lab::Path kept;
    for (const Vec3& point : path) {
        if (kept.empty() || glm::distance(kept.back(), point) > spacing || &point == &path.back()) {
            kept.push_back(point);
        }
    }
    return kept;
}

/// With a dark edge, to stand out from roads, beams and the lap's line.
void markPath(Overlay& overlay, const lab::Path& path, const QColor& colour) {
    const lab::Path points = thinned(path);
    overlay.lines.push_back({points, QColor(10, 14, 22, 200), 5.5});
    overlay.lines.push_back({points, colour, 2.5});
}

QString shortAccountOf(const lab::Jump& jump) {
    return jump.speeds ? QString::asprintf("%.0f–%.0f u/s", jump.speeds->least, jump.speeds->most) : "no landing";
}

QString longAccountOf(const lab::Jump& jump) {
    const QString range = jump.speeds
                              ? QString::asprintf("needs %.0f to %.0f u/s", jump.speeds->least, jump.speeds->most)
                              : "no speed lands on the road";
    return range + (jump.arrivalSpeed ? QString::asprintf("; drivers come at %.0f u/s", *jump.arrivalSpeed) : "");
}

void markHeat(Overlay& overlay, std::span<const lab::Incident> incidents) {
    constexpr double side = cellSize / 4;
    std::map<std::array<double, 3>, int> counts;
    for (const lab::Incident& incident : incidents) {
        const Vec3 square = glm::floor(incident.position / side);
        ++counts[{square.x, square.y, square.z}];
    }
    for (const auto& [square, count] : counts) {
        const Vec3 low = Vec3{square[0], square[1], square[2]} * side;
        overlay.patches.push_back({{low, low + Vec3{side, 0, 0}, low + Vec3{side, 0, side}, low + Vec3{0, 0, side}},
                                   QColor(255, 50, 40, std::min(220, 50 + 18 * count)),
                                   Qt::transparent});
    }
}

} // namespace

QColor paceColour(double speed, double topSpeed) {
    const double share = std::clamp((speed / topSpeed - 0.35) / 0.62, 0.0, 1.0);
    return QColor::fromHsvF(static_cast<float>(share / 3), 0.8F, 1);
}

void markLap(Overlay& overlay, const lab::Lap& lap, double topSpeed, const Box& region, bool isStale, bool isHairline) {
    const double spacing = std::max(6.0, region.size().x / 250);
    // In steps, so that a run of one colour is one line.
    const double speedStep = topSpeed / 24;
    const lab::Lap::Sample* last = nullptr;
    bool isJoined = false;
    for (const lab::Lap::Sample& sample : lap.samples) {
        if (last != nullptr && sample.distance - last->distance < spacing) {
            continue;
        }
        const Vec3 ground = sample.position - up * rideHeight;
        const bool isDrawn = last != nullptr && glm::distance(last->position, sample.position) < 2 * spacing + 10 &&
                             isOver({ground, ground}, region.grown(spacing));
        const double speed = std::round(glm::length(sample.velocity) / speedStep) * speedStep;
        const QColor colour = unlessStale(paceColour(speed, topSpeed), isStale);
        if (isDrawn && isJoined && overlay.lines.back().colour == colour) {
            overlay.lines.back().points.push_back(ground);
        } else if (isDrawn) {
            overlay.lines.push_back(
                {{last->position - up * rideHeight, ground}, colour, isHairline ? 1 : 2.5, false, true});
        }
        isJoined = isDrawn;
        last = &sample;
    }
    if (isHairline) {
        return;
    }
    for (const Vec3& point : lap.brakingPoints) {
        overlay.handles.push_back({point - up * rideHeight, Overlay::Knob::Round, unlessStale(refusedColour, isStale)});
    }
}

void markJump(Overlay& overlay, const lab::Jump& jump, bool isWorkedOn, bool isStale) {
    const QColor colour =
        unlessStale(jump.flight.ending == lab::Flight::Ending::OnRoad ? flightColour : hud::bad, isStale);
    if (!jump.flight.path.empty()) {
        markPath(overlay, jump.flight.path, colour);
        overlay.handles.push_back({jump.flight.path.back() - up * rideHeight, Overlay::Knob::Diamond, colour, true});
    }
    const QString words = isWorkedOn ? longAccountOf(jump) : shortAccountOf(jump);
    overlay.labels.push_back({.position = jump.ramp.placement.position,
                              .text = words,
                              .colour = colour,
                              .isOptional = !isWorkedOn,
                              .spared = jump.ramp.placement.toWorld({0, 0, jump.ramp.length})});
}

void markStunt(Overlay& overlay, const lab::StuntStudy& stunt, bool isWorkedOn, bool isStale) {
    for (const lab::Path& lift : stunt.run.lifts) {
        overlay.bands.push_back({lift, std::vector(lift.size(), unlessStale(hud::bad, isStale)), roadWidth / 3});
    }
    if (isWorkedOn || stunt.stopsCars()) {
        overlay.labels.push_back({stunt.summit + up * 12.0, textOf(nounOf(stunt.kind) + ": " + lab::accountOf(stunt)),
                                  unlessStale(stunt.stopsCars() ? hud::bad : flightColour, isStale)});
    }
}

void markRide(Overlay& overlay, const lab::BeamRideStudy& ride, bool isStale) {
    const QColor colour = unlessStale(ride.endsInWater || ride.isThrownOut ? hud::bad : flightColour, isStale);
    markPath(overlay, ride.path, colour);
    if (!ride.exit) {
        return;
    }
    QString words = ride.endsInWater ? "into the water" : (ride.isThrownOut ? "thrown out here" : "let go here");
    if (ride.speedAgainst) {
        words += QString::asprintf("; %.0f u/s to go against it", *ride.speedAgainst);
    } else {
        words += "; no way back through";
    }
    overlay.labels.push_back({*ride.exit, words, colour, false, true});
}

void markFindings(Overlay& overlay, const lab::Findings& findings, bool isStale) {
    if (!isStale) {
        markHeat(overlay, findings.trouble.incidents);
    }
    for (const lab::Shortcut& shortcut : findings.shortcuts) {
        const QColor colour = unlessStale(hud::amber, isStale);
        markPath(overlay, shortcut.path, colour);
        overlay.labels.push_back({shortcut.from, QString::asprintf("saves %.1f s", shortcut.secondsSaved), colour});
    }
    for (const lab::ForkArm& arm : findings.forkArms) {
        overlay.labels.push_back({arm.middle, arm.lapSeconds ? QString::asprintf("%.2f s", *arm.lapSeconds) : "no lap",
                                  unlessStale(Qt::white, isStale)});
    }
    for (const Problem& problem : findings.problems) {
        overlay.handles.push_back({problem.position, Overlay::Knob::Alert, unlessStale(hud::amber, isStale)});
    }
}

void markReplay(Overlay& overlay, const lab::Replay& replay, int tick) {
    constexpr int trailTicks = 4 * ticksPerSecond;
    lab::Path trail;
    for (int other = std::max(0, tick - trailTicks); other <= tick; other += lab::Replay::ticksPerPose) {
        const Vec3 position = replay.poseAt(0, other).position;
        if (!trail.empty() && glm::distance(trail.back(), position) > cellSize / 2) {
            trail.clear();
        }
        trail.push_back(position);
    }
    markPath(overlay, trail, hud::racerColours[0]);
    for (int racer = 0; racer < std::ssize(replay.poses); ++racer) {
        const lab::Replay::Pose pose = replay.poseAt(racer, tick);
        Overlay::Patch car{{}, hud::racerColours[racer], Qt::white};
        for (const Vec3& corner : {Vec3{-1, 0, -1}, {-1, 0, 0.6}, {0, 0, 1.2}, {1, 0, 0.6}, {1, 0, -1}}) {
            car.corners.push_back(pose.position + pose.orientation * (corner * chassisHalfSize * 1.3));
        }
        overlay.patches.push_back(car);
        // From afar a car is a few pixels.
        overlay.labels.push_back(
            {pose.position + up * chassisHalfSize.z, QString("Car %1").arg(racer + 1), car.fill.lighter()});
    }
}

} // namespace chicane
