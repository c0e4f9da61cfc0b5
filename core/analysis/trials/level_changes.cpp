#include "core/analysis/trials/level_changes.h"

namespace chicane::lab {
namespace {

bool actAlike(const Solid& one, const Solid& other) {
    return one.placement == other.placement && one.surface == other.surface && one.filter == other.filter &&
           (one.shape == other.shape || one.shape->triangles() == other.shape->triangles());
}

bool actAlike(const Volume& one, const Volume& other) {
    return std::tie(one.placement, one.localBox, one.effect, one.strength, one.exit) ==
           std::tie(other.placement, other.localBox, other.effect, other.strength, other.exit);
}

bool actAlike(const LooseBody& one, const LooseBody& other) {
    return std::tie(one.placement, one.radius, one.mass, one.rolls, one.hull) ==
           std::tie(other.placement, other.radius, other.mass, other.rolls, other.hull);
}

/// A chunk lists its primitives in an order that follows from what they are, so an edit changes one run of them.
template <typename Primitive>
void addDifferences(std::span<const Primitive> before, std::span<const Primitive> after, std::vector<Box>& places) {
    const auto isSame = [](const Primitive& one, const Primitive& other) { return actAlike(one, other); };
    const auto head = std::ranges::mismatch(before, after, isSame).in1 - before.begin();
    const auto tail =
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head, isSame).first -
        before.rbegin();
    for (const std::span<const Primitive> side : {before, after}) {
        for (const Primitive& primitive : side.subspan(head, side.size() - head - tail)) {
            places.push_back(primitive.bounds());
        }
    }
}

void addChunkDifferences(const Level& before, const Level& after, int index, std::vector<Box>& places) {
    static const Chunk bare;
    const Chunk& old = before.chunks[index] ? *before.chunks[index] : bare;
    const Chunk& now = after.chunks[index] ? *after.chunks[index] : bare;
    addDifferences<Solid>(old.contents.solids, now.contents.solids, places);
    addDifferences<Volume>(old.contents.volumes, now.contents.volumes, places);
    for (int slot = 0; slot < cellsPerChunk; ++slot) {
        if (old.tiled[slot] != now.tiled[slot]) {
            const Vec3 middle = before.size.cellOf(index, slot).centre();
            places.push_back(Box{middle, middle}.grown(cellSize / 2));
        }
    }
}

/// Returns false if the ground differs as a whole.
bool addGroundDifferences(const Ground& before, const Ground& after, std::vector<Box>& places) {
    const auto compare = [&](const GridPoint& place, const GroundPatch& /*patch*/) {
        if (&before.patchAt(place) != &after.patchAt(place) && before.patchAt(place) != after.patchAt(place)) {
            places.push_back(
                {placeOfSample(place * patchQuads, -infinity), placeOfSample((place + 1) * patchQuads, infinity)});
        }
    };
    if (std::tie(before.isTerrain, before.seaLevel, before.seed) !=
        std::tie(after.isTerrain, after.seaLevel, after.seed)) {
        return false;
    }
    before.patches.forEach(compare);
    after.patches.forEach(compare);
    return true;
}

/// Returns false if a race would number them differently.
bool addObjectDifferences(const LevelObjects& before, const LevelObjects& after, std::vector<Box>& places) {
    // Drivers look this far ahead for moving solids.
    constexpr double foresight = 600;
    const auto acts = [](const LevelObject& object) { return object.action.effect != ObjectEffect::None; };
    for (std::size_t index = 0; &before != &after && index < std::max(before.size(), after.size()); ++index) {
        if (index >= std::min(before.size(), after.size())) {
            if (acts((index < before.size() ? before : after)[index])) {
                return false;
            }
            continue;
        }
        const LevelObject& old = before[index];
        const LevelObject& now = after[index];
        if (old.action.effect != now.action.effect || old.points != now.points) {
            return false;
        }
        if (acts(old) && std::tie(old.placement, old.shape, old.localBox, old.action) !=
                             std::tie(now.placement, now.shape, now.localBox, now.action)) {
            const double margin = old.action.effect == ObjectEffect::Solid ? foresight : 0;
            places.insert(places.end(), {reachOf(before, old).grown(margin), reachOf(after, now).grown(margin)});
        }
    }
    return true;
}

bool areClose(const LinePoint& one, const LinePoint& other, double tolerance) {
    const auto differences = {glm::distance(one.position, other.position),
                              glm::distance(one.right, other.right),
                              glm::distance(one.groundNormal, other.groundNormal),
                              one.roomLeft - other.roomLeft,
                              one.roomRight - other.roomRight,
                              one.leastSpeed - other.leastSpeed,
                              one.mostSpeed - other.mostSpeed};
    return std::ranges::all_of(differences, [&](double difference) { return std::abs(difference) <= tolerance; }) &&
           std::tie(one.carried, one.airborne, one.grip, one.isOnStunt, one.isMagnetic) ==
               std::tie(other.carried, other.airborne, other.grip, other.isOnStunt, other.isMagnetic);
}

/// With the gates at their ends.
bool areSameEdge(const Route& before, const RouteEdge& old, const Route& after, const RouteEdge& now) {
    const auto factsOf = [](const Route& route, std::int32_t index) {
        const RouteWaypoint& gate = route.waypoints[index];
        return std::tuple(gate.position, gate.upward, gate.girth, gate.gateNormal, gate.gateReach, gate.edgesOut.size(),
                          gate.edgesIn.size());
    };
    return old.kind == now.kind && old.endsLap == now.endsLap && old.isShunned == now.isShunned &&
           factsOf(before, old.from) == factsOf(after, now.from) && factsOf(before, old.to) == factsOf(after, now.to);
}

/// For a while after a fork, a racer's progress follows every arm.
bool haveSameArms(const Route& before, std::int32_t oldFork, const Route& after, std::int32_t newFork) {
    constexpr int edgesAlong = 32;
    const auto beginAlike = [&](std::int32_t old, std::int32_t now) {
        for (int count = 0; count < edgesAlong; ++count) {
            if (!areSameEdge(before, before.edges[old], after, after.edges[now])) {
                return false;
            }
            if (before.waypoints[before.edges[old].to].edgesOut.empty()) {
                break;
            }
            old = before.waypoints[before.edges[old].to].edgesOut.front();
            now = after.waypoints[after.edges[now].to].edgesOut.front();
        }
        return true;
    };
    return std::ranges::equal(before.waypoints[oldFork].edgesOut, after.waypoints[newFork].edgesOut, beginAlike);
}

} // namespace

std::optional<std::vector<Box>> changedPlaces(const Level& before, const Level& after) {
    std::vector<Box> places;
    const auto isSameBody = [](const LooseBody& one, const LooseBody& other) { return actAlike(one, other); };
    if (before.size != after.size || before.mode != after.mode || before.grid != after.grid ||
        before.car != after.car || after.playsFetch() || !std::ranges::equal(before.loose, after.loose, isSameBody) ||
        !addGroundDifferences(before.ground, after.ground, places) ||
        !addObjectDifferences(*before.objects, *after.objects, places)) {
        return std::nullopt;
    }
    for (int index = 0; index < before.size.chunkCount(); ++index) {
        if (before.chunks[index] != after.chunks[index]) {
            addChunkDifferences(before, after, index, places);
        }
    }
    std::map<const BeamPath*, int> counts;
    for (const Level* level : {&before, &after}) {
        std::ranges::for_each(level->beams, [&](const auto& beam) { ++counts[beam.get()]; });
    }
    for (const auto& [beam, count] : counts) {
        places.resize(places.size() + (count == 1 ? 1 : 0), beam->bounds());
    }
    return places;
}

SharedWay::SharedWay(const Side& before, const Side& after, double tolerance)
    : m_before(before.route), m_after(after.route) {
    const auto edgeAfter = [](const Side& side, std::int32_t waypoint) {
        return side.arms.empty() ? side.route.waypoints[waypoint].edgesOut.front() : side.arms[waypoint];
    };
    std::int32_t points = 0;
    const auto match = [&](std::int32_t old, std::int32_t now) {
        m_points[old] = now;
        ++points;
        return areClose(m_before.line[old], m_after.line[now], tolerance);
    };
    std::int32_t oldEdge = before.firstEdge;
    std::int32_t newEdge = after.firstEdge;
    // Twice round, since a driver at the end of a lap looks into the next.
    for (std::size_t count = 0; count < 2 * m_before.edges.size(); ++count) {
        const RouteEdge& old = m_before.edges[oldEdge];
        const RouteEdge& now = m_after.edges[newEdge];
        if (!areSameEdge(m_before, old, m_after, now) || !match(old.from, now.from) ||
            (m_before.waypoints[old.from].edgesOut.size() > 1 &&
             !haveSameArms(m_before, old.from, m_after, now.from))) {
            return;
        }
        // Edges of one length have as many points.
        for (std::int32_t from = old.firstLinePoint, to = now.firstLinePoint; from != old.to;
             from = m_before.line[from].next, to = m_after.line[to].next) {
            if (!match(from, to)) {
                return;
            }
        }
        m_edges[oldEdge] = newEdge;
        m_pointsByGate.push_back(points);
        if (m_before.waypoints[old.to].edgesOut.empty()) {
            m_isWhole = match(old.to, now.to);
            return;
        }
        oldEdge = edgeAfter(before, old.to);
        newEdge = edgeAfter(after, now.to);
    }
    m_isWhole = true;
}

bool SharedWay::covers(std::int32_t gates) const {
    // A driver's place on the line may be a gate or two ahead of its progress.
    const std::int32_t reached = std::max(gates, 0) + 2;
    return m_isWhole || (reached < std::ssize(m_pointsByGate) &&
                         m_pointsByGate[reached] + mostPointsAhead + 2 < m_pointsByGate.back());
}

bool SharedWay::carryOver(Racer& racer) const {
    RouteCursor& cursor = racer.progress.cursors[0];
    DriverMemory& driver = racer.driver;
    if (racer.progress.cursorCount != 1 || !m_edges.contains(cursor.edge) || !m_points.contains(driver.lastPoint) ||
        !m_points.contains(driver.nextPoint)) {
        return false;
    }
    const auto reachedOn = [&](const Route& route) {
        return cursor.lap * route.waypoints.front().remaining - remainingInLap(route, racer.progress);
    };
    const double before = reachedOn(m_before);
    cursor.edge = m_edges.at(cursor.edge);
    driver.lastPoint = m_points.at(driver.lastPoint);
    driver.nextPoint = m_points.at(driver.nextPoint);
    driver.furthest += reachedOn(m_after) - before;
    return true;
}

} // namespace chicane::lab
