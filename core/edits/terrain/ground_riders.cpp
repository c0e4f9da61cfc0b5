#include "core/edits/terrain/ground_riders.h"

#include "core/baking/bake.h"
#include "core/baking/roads/road_graph.h"
#include "core/edits/objects/object_edits.h"

namespace chicane {
namespace {

/// A bake's ground, with what lies on it.
class Floors {
public:
    explicit Floors(const Baked& baked) : m_baked(baked), m_roads(baked) {}

    double groundAt(const Vec3& point) const { return m_baked.level.ground.heightAt(point); }

    bool isOnRoadOrTile(const Vec3& point) const {
        const Cell cell = cellOfRoadAt(point);
        return (m_baked.track.tiles.at(cell) && isOnRoad(point.y - cell.centre().y)) || m_roads.surfaceHeightAt(point);
    }

private:
    const Baked& m_baked;
    RoadGraph m_roads;
};

class Settler {
public:
    Settler(const Baked& before, const Baked& after, bool liftsNew)
        : m_track(before.track), m_before(before), m_after(after), m_liftsNew(liftsNew) {}

    template <typename Object>
    void settle(const Object& object, Track& track) const {
        std::vector<Vec3> was;
        if (const Object* old = tableOf<Object>(m_track).find(object.id)) {
            forEachPosition(*old, {}, [&](const Vec3& position) { was.push_back(position); });
        }
        std::vector<double> heights;
        forEachPosition(object, {}, [&](const Vec3& position) { heights.push_back(position.y); });
        std::size_t index = 0;
        bool moves = false;
        forEachPosition(object, {}, [&](const Vec3& position) {
            heights[index] = was.size() == heights.size() ? followed(was[index], position) : lifted(position);
            moves |= heights[index++] != position.y;
        });
        if (moves) {
            Object settled = object;
            forEachPosition(settled, {},
                            [height = heights.begin()](Vec3& position) mutable { position.y = *height++; });
            if (validateChange(&object, settled)) {
                tableOf<Object>(track).put(std::move(settled));
            }
        }
    }

private:
    static double toHundredths(double height) { return std::round(height * 100) / 100 + 0.0; }

    double followed(const Vec3& was, const Vec3& now) const {
        // As high as a beam or a coin hovers.
        constexpr double hovering = 12;
        constexpr double resting = 0.6;
        const double clearance = was.y - m_before.groundAt(was);
        const double ground = m_after.groundAt(now);
        if (now.y != was.y || std::abs(clearance) > hovering || ground == m_before.groundAt(was)) {
            return now.y;
        }
        if (m_before.isOnRoadOrTile(was) && (now == was || m_after.isOnRoadOrTile(now))) {
            return now.y;
        }
        return toHundredths(ground + (std::abs(clearance) < resting ? 0 : clearance));
    }

    double lifted(const Vec3& point) const {
        const double ground = m_after.groundAt(point);
        return m_liftsNew && point.y < ground - 1 && !m_after.isOnRoadOrTile(point) ? toHundredths(ground) : point.y;
    }

    const Track& m_track;
    Floors m_before;
    Floors m_after;
    bool m_liftsNew;
};

std::optional<Track> settled(const Baked& before, const Baked& after, bool liftsNew) {
    if (!before.track.terrain && !after.track.terrain) {
        return std::nullopt;
    }
    const Settler settler(before, after, liftsNew);
    const bool isSameGround = before.level.ground.patches == after.level.ground.patches;
    Track track = after.track;
    forEachTable([&]<typename Object>([[maybe_unused]] ObjectTable<Object> Track::* table) {
        if constexpr (!std::is_same_v<Object, ArcRoad>) {
            if (!isSameGround) {
                std::ranges::for_each(after.track.*table, [&](const Object& object) { settler.settle(object, track); });
                return;
            }
            (after.track.*table).forEachDifference(before.track.*table, [&](const Object& object) {
                if ((after.track.*table).find(object.id) == &object) {
                    settler.settle(object, track);
                }
            });
        }
    });
    return track == after.track ? std::nullopt : std::optional(std::move(track));
}

} // namespace

Baked bakeEdit(const Baked& before, Track edited, std::shared_ptr<const Assets> assets, const Baked* previous) {
    Baked baked = bakeQuickly(std::move(edited), std::move(assets), previous);
    std::optional<Track> followed = settled(before, baked, true);
    return followed ? bakeQuickly(std::move(*followed), baked.assets, &baked) : baked;
}

Track withGroundMerged(Track merged, const Track& ours, const Track& theirs,
                       const std::shared_ptr<const Assets>& assets) {
    if ((!ours.terrain && !theirs.terrain) || merged == ours || merged == theirs) {
        return merged;
    }
    Baked baked = bakeQuickly(std::move(merged), assets);
    for (const Track* side : {&ours, &theirs}) {
        if (std::optional<Track> followed = settled(bakeQuickly(*side, assets, &baked), baked, false)) {
            baked = bakeQuickly(std::move(*followed), assets, &baked);
        }
    }
    return baked.track;
}

} // namespace chicane
