#include "core/analysis/lab/jumps.h"

#include "core/edits/objects/motion.h"
#include "core/edits/objects/object_edits.h"
#include "core/level/car_presets.h"
#include "core/model/names.h"

#include <fmt/ranges.h>

namespace chicane::lab {
namespace {

constexpr double speedStep = 5;

std::optional<double> arrivalAt(const RampOutline& ramp, const Lap& lap) {
    for (std::size_t index = 1; index < lap.samples.size(); ++index) {
        const Vec3 before = ramp.placement.toLocal(lap.samples[index - 1].position);
        const Vec3 after = ramp.placement.toLocal(lap.samples[index].position);
        const bool isOnIt = std::abs(before.x) < ramp.width / 2 + chassisHalfSize.x &&
                            std::abs(before.y - ramp.height) < levelHeight / 2 + rideHeight;
        if (isOnIt && before.z < ramp.length && after.z >= ramp.length && glm::distance(before, after) < 20) {
            return glm::length(lap.samples[index].velocity);
        }
    }
    return std::nullopt;
}

/// A beam that brings any car up to this speed by the lip.
QuickFix boostTo(const RampOutline& ramp, double speed) {
    return {"Add a Boost Beam", [ramp, speed](const Baked& baked, Random& random) {
                constexpr double runUp = 34;
                Beam beam{.id = freshId(baked.track, random), .radius = std::min(ramp.width / 2 + 4, 20.0), .grip = 10};
                for (const double along : {-runUp, 0.0}) {
                    beam.points.push_back({{tidied(ramp.placement.toWorld({0, beamRideHeight, along})),
                                            tidied(ramp.placement.forward * std::ceil(speed))}});
                }
                return putObject(baked.track, beam);
            }};
}

bool fallsShort(const Jump& jump) {
    return jump.arrivalSpeed &&
           (!jump.speeds || (jump.speeds->least > Jump::slowestSpeed && *jump.arrivalSpeed < jump.speeds->least));
}

} // namespace

Jump studyJump(const Level& level, const CarSpec& spec, const RampOutline& ramp, const Lap& lap) {
    Jump jump{ramp, arrivalAt(ramp, lap)};
    const double usual = std::max(jump.arrivalSpeed.value_or(spec.topSpeed), Jump::slowestSpeed);
    const double fastest = std::max(1.5 * spec.topSpeed, usual);
    const auto lands = [&](double speed) { return flyOff(level, spec, ramp, speed).ending == Flight::Ending::OnRoad; };
    jump.flight = flyOff(level, spec, ramp, usual);

    std::optional<double> good;
    for (double away = 0; !good && away < fastest; away += speedStep) {
        for (const double speed : {usual + away, usual - away}) {
            if (!good && speed >= Jump::slowestSpeed && speed <= fastest && lands(speed)) {
                good = speed;
            }
        }
    }
    // Strides to the first speed that fails, then closes in on the edge.
    const auto edgeTowards = [&](double limit) {
        double inside = *good;
        double outside = inside;
        while (inside != limit && outside == inside) {
            outside = inside + std::clamp(limit - inside, -speedStep, speedStep);
            outside = std::abs(outside - limit) < 1e-9 ? limit : outside;
            inside = lands(outside) ? outside : inside;
        }
        while (std::abs(outside - inside) > 0.2) {
            const double middle = (inside + outside) / 2;
            (lands(middle) ? inside : outside) = middle;
        }
        return inside;
    };
    if (good) {
        jump.speeds = {edgeTowards(Jump::slowestSpeed), edgeTowards(fastest)};
    }
    return jump;
}

std::vector<RampOutline> rampsOnRoute(const Level& level) {
    const Route& route = *level.route;
    std::vector<RampOutline> ramps = level.all(&Contents::ramps);
    std::erase_if(ramps, [&](const RampOutline& ramp) {
        const Vec3 lip = ramp.placement.toWorld({0, 0, ramp.length});
        const std::int32_t nearest = route.nearestEdge(lip);
        const RouteEdge& edge = route.edges[nearest];
        return glm::dot(edge.direction, ramp.placement.forward) < 0.7 ||
               route.distanceToEdge(nearest, lip) > route.waypoints[edge.from].width / 2;
    });
    return ramps;
}

Problems jumpProblems(const Level& level, std::span<const Jump> ownJumps, const Task& task) {
    std::vector<std::pair<std::string, CarSpec>> cars;
    for (const CarPreset preset : {CarPreset::Rally, CarPreset::Hatch, CarPreset::Muscle}) {
        cars.emplace_back(nameOf(preset), specOf(preset));
    }
    if (std::ranges::count(cars, level.car, &std::pair<std::string, CarSpec>::second) == 0) {
        cars.emplace_back("the track's own car", level.car);
    }
    std::vector<std::vector<std::string>> failures(ownJumps.size());
    std::vector<double> needed(ownJumps.size());
    for (const auto& [name, spec] : cars) {
        const Lap lap = ownJumps.empty() ? Lap{} : driveLap(level, spec, task);
        for (std::size_t index = 0; index < ownJumps.size() && !task.isCancelled(); ++index) {
            const Jump jump = spec == level.car ? ownJumps[index] : studyJump(level, spec, ownJumps[index].ramp, lap);
            if (fallsShort(jump) && jump.speeds) {
                failures[index].push_back(fmt::format("{} arrives at {:.0f} u/s and needs {:.0f} u/s", name,
                                                      *jump.arrivalSpeed, jump.speeds->least));
                needed[index] = std::max(needed[index], std::min(jump.speeds->least + 10, jump.speeds->most));
            } else if (fallsShort(jump)) {
                failures[index].push_back(fmt::format("{} lands on the road at no speed", name));
            }
        }
    }
    Problems problems;
    for (std::size_t index = 0; index < ownJumps.size(); ++index) {
        const RampOutline& ramp = ownJumps[index].ramp;
        if (!failures[index].empty()) {
            problems.push_back({"jump-falls-short", Severity::Warning,
                                fmt::format("This jump cannot be made: {}", fmt::join(failures[index], "; ")),
                                ramp.placement.position, std::nullopt,
                                needed[index] > 0 ? boostTo(ramp, needed[index]) : QuickFix{}});
        }
    }
    return problems;
}

} // namespace chicane::lab
