#include "formats/packs/virtualboy/rom/devices.h"

#include "core/level/level_queries.h"

namespace chicane::vb {
namespace {

/// Longer than the racer moves in a tick.
constexpr double thresholdLength = 12;

Device wallOn(const Line& foot) {
    constexpr double pastEnds = 2.5;
    constexpr double reach = 20;
    const Vec3 heading = unitOr(flat(foot.to - foot.from), {0, 0, 1});
    return {
        Device::Kind::Wall,
        {{foot.from - heading * pastEnds, heading}, flatDistance(foot.from, foot.to) + 2 * pastEnds, reach},
        {std::min(foot.from.y, foot.to.y) - 2 * rideHeight, std::max(foot.from.y, foot.to.y) + foot.wallHeight - 1}};
}

/// Its strip is the ground under the sheet and under a car's length in front of it.
Device fieldOf(const Volume& field) {
    const Vec3 facing = field.placement.forward;
    const Placement frame{field.placement.position, rightOf(field.placement.turn({1, 0, 0}))};
    Box box;
    for (const double x : {field.localBox.min.x, field.localBox.max.x}) {
        for (const double y : {field.localBox.min.y, field.localBox.max.y}) {
            const Vec3 corner = field.placement.toWorld({x, y, 0});
            box.include(frame.toLocal(corner));
            box.include(frame.toLocal(corner + flat(facing) * chassisHalfSize.z));
        }
    }
    const double foot = frame.position.y;
    return {Device::Kind::Field,
            {{frame.toWorld({box.centre().x, 0, box.min.z}), frame.forward},
             box.size().z,
             box.size().x / 2 + chassisHalfSize.x},
            {foot + box.min.y - 2 * rideHeight, foot + box.max.y + 1},
            facing,
            field.strength};
}

class Finder {
public:
    Finder(const Level& level, const Stage& stage)
        : devices(stage.course.stretches().size()),
          m_level(level),
          m_stage(stage),
          m_stretches(stage.course.stretches()) {}

    std::vector<std::vector<Device>> devices;

    void addRampsAndFields() {
        for (std::size_t index = 0; index < m_stretches.size(); ++index) {
            const Box reach = reachOf(m_stretches[index]);
            forEachNear(m_level, &ChunkIndex::ramps, reach, [&](const RampOutline& ramp) {
                if (isDrivable(ramp)) {
                    devices[index].push_back(
                        {Device::Kind::Ramp,
                         {ramp.placement, ramp.length, ramp.width / 2 + chassisHalfSize.x, ramp.height}});
                }
            });
            forEachNear(m_level, &ChunkIndex::volumes, reach, [&](const Volume& volume) {
                if (volume.effect == Effect::Bounce) {
                    devices[index].push_back(fieldOf(volume));
                }
            });
        }
    }

    /// Those that are drawn. The pieces themselves keep the racer within the road's edges.
    void addWalls() {
        for (const Segment& segment : m_stage.segments) {
            for (const Line& line : segment.shortLines()) {
                if (line.wallHeight == 0 || line.shade == Shade::Medium) {
                    continue;
                }
                Box foot{line.from, line.from};
                foot.include(line.to);
                for (const int index : m_stage.course.near(foot.centre())) {
                    if (reachOf(m_stretches[index]).overlaps(foot)) {
                        devices[index].push_back(wallOn(line));
                    }
                }
            }
        }
    }

    /// With `way` -1, as the way home takes it.
    void addTeleporter(std::int32_t index, int way) {
        const Route& route = *m_level.route;
        const RouteEdge& edge = route.edges[index];
        const auto [entry, exit] = way > 0 ? std::pair(edge.from, edge.to) : std::pair(edge.to, edge.from);
        const int before = m_stage.course.stretchFrom(route, entry, -way);
        const int after = m_stage.course.stretchFrom(route, exit, way);
        if (before == noIndex || after == noIndex) {
            return;
        }
        const Stretch& from = m_stretches[before];
        const Stretch& to = m_stretches[after];
        const Span& span = m_stage.course.spanOf(index);
        const double distance = way > 0 ? from.span.to + span.to - span.from : from.span.from - span.to + span.from;
        const Vec3 heading = to.heading() * static_cast<double>(way);
        Device gate{Device::Kind::Ride, thresholdOf(from, way)};
        gate.exit = {{(way > 0 ? to.from : to.to) + heading, heading}, linkTo(m_stage, after, distance)};
        // Where the road goes on past the gate, only the gate itself takes a racer.
        if (from.onward(way) != noIndex) {
            narrowToGate(route.waypoints[entry].position, gate.strip);
        }
        devices[before].push_back(gate);
    }

private:
    /// Round all that a car on the stretch can touch, on its own level.
    static Box reachOf(const Stretch& stretch) {
        Box box;
        for (const double side : {-1.0, 1.0}) {
            box.include(stretch.from + stretch.fromSide * side);
            box.include(stretch.to + stretch.toSide * side);
        }
        return box.grown(levelHeight / 2 - 1);
    }

    void narrowToGate(const Vec3& place, Strip& strip) const {
        forEachNear(m_level, &ChunkIndex::volumes, Box{place, place}.grown(rideHeight), [&](const Volume& volume) {
            if (volume.effect == Effect::Teleport) {
                strip.room = volume.localBox.size().x / 2;
                strip.start.position = strip.start.toWorld({strip.start.toLocal(volume.placement.position).x, 0, 0});
            }
        });
    }

    const Level& m_level;
    const Stage& m_stage;
    const std::vector<Stretch>& m_stretches;
};

} // namespace

Link linkTo(const Stage& stage, int stretch, double distance) {
    if (stretch == noIndex || !stage.isClosed) {
        return {stretch};
    }
    const double lap = stage.course.distanceAfter(stage.course.stationCount() - 1);
    return {stretch, static_cast<int>(std::lround((distance - stage.course.stretches()[stretch].span.from) / lap))};
}

Strip thresholdOf(const Stretch& stretch, int way) {
    const Vec3 heading = stretch.heading() * static_cast<double>(way);
    const Vec3 end = way > 0 ? stretch.to : stretch.from;
    return {{end - heading * (thresholdLength / 4), heading}, thresholdLength, 2 * stretch.halfWidth};
}

std::vector<std::vector<Device>> devicesOf(const Level& level, const Stage& stage) {
    Finder finder(level, stage);
    finder.addRampsAndFields();
    finder.addWalls();
    for (std::int32_t edge = 0; edge < std::ssize(level.route->edges); ++edge) {
        if (level.route->edges[edge].kind == EdgeKind::Teleport) {
            finder.addTeleporter(edge, 1);
            if (level.playsFetch()) {
                finder.addTeleporter(edge, -1);
            }
        }
    }
    return std::move(finder.devices);
}

} // namespace chicane::vb
