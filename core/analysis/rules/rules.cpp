#include "core/analysis/rules/rules.h"

#include "core/baking/tiles/stack_bake.h"
#include "core/edits/objects/selection_edits.h"
#include "core/edits/route/route_repair.h"

namespace chicane::rules {

QuickFix fixByDeleting(std::string label, std::set<ObjectRef> objects) {
    return {std::move(label), [objects = std::move(objects)](const Baked& baked, Random&) {
                return deleteSelection(baked.track, {.objects = objects});
            }};
}

std::string whyMissing(const Assets& assets, const TileRef& ref, ArtKind kind) {
    if (const auto unread = assets.unreadSets.find(ref.set); unread != assets.unreadSets.end()) {
        return unread->second;
    }
    const TileSet* set = assets.findSet(ref.set);
    if (set != nullptr && set->faults.contains({kind, ref.name})) {
        return set->faults.at({kind, ref.name});
    }
    if (kind == ArtKind::Tile && assets.find(ref) != nullptr) {
        return "it covers other cells now than when it was placed, so place it again";
    }
    return fmt::format("the set \"{}\" has no such {}", ref.set, nameOf(kind));
}

Problem lowHeadroomAt(const Vec3& position, double headroom) {
    return {
        "low-headroom", Severity::Warning,
        fmt::format(
            "There is only {:.1f} u of headroom over the road here, and cars need {} u: raise or erase what is over it",
            headroom, leastHeadroom),
        position};
}

Culprit culpritAt(const Baked& baked, Category source, const Vec3& origin, const Vec3& position) {
    const TileKind* tile = TileView(baked.track.tiles, *baked.assets).kindAt(cellOfRoadAt(origin));
    Culprit culprit{fmt::format("The {}tile at {}", tile == nullptr ? "" : '"' + tile->label + "\" ", placeOf(origin))};
    double least = infinity;
    const auto consider = [&](const auto& object, double distance) {
        if (object.category == source && distance < least) {
            least = distance;
            culprit = {titleOf(object), refOf(object)};
        }
    };
    forEachObject(baked.track, [&]<typename Object>(const Object& object) {
        consider(object, Chain<Object> ? infinity : glm::distance(object.placement().position, origin));
    });
    for (const auto& arc : baked.arcs) {
        for (std::size_t index = 1; index < arc->stations.size() && arc->bounds.grown(cellSize).contains(position);
             ++index) {
            const Vec3 part =
                nearestOnSegment(arc->stations[index - 1].position, arc->stations[index].position, position);
            std::visit([&](const auto& chain) { consider(chain, glm::distance(part, position)); }, arc->source);
        }
    }
    return culprit;
}

QuickFix fixByDeriving(const Baked& baked, const RouteEdge& edge) {
    return {"Derive This Stretch Again",
            [from = baked.waypointIds[edge.from], to = baked.waypointIds[edge.to]](const Baked& now, Random& random) {
                return deriveStretch(now, from, to, random);
            }};
}

} // namespace chicane::rules
