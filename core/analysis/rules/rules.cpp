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
    return fmt::format("the set \"{}\" has no such {}", ref.set, nameOf(kind));
}

Problem lowHeadroomAt(const Vec3& position, double headroom) {
    constexpr double carHeight = rideHeight + chassisHalfSize.y;
    return {
        "low-headroom", headroom < carHeight + 1 ? Severity::Error : Severity::Warning,
        fmt::format("There is only {:.1f} u of headroom over the road here, and cars need {}", headroom, leastHeadroom),
        position};
}

QuickFix fixByDeriving(const Baked& baked, const RouteEdge& edge) {
    return {"Derive This Stretch Again",
            [from = baked.waypointIds[edge.from], to = baked.waypointIds[edge.to]](const Baked& now, Random& random) {
                return deriveStretch(now, from, to, random);
            }};
}

} // namespace chicane::rules
