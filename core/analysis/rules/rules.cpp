#include "core/analysis/rules/rules.h"

#include "core/edits/route_repair.h"
#include "core/edits/selection_edits.h"

namespace chicane::rules {

Mend mendByDeleting(std::string label, std::set<ObjectRef> objects) {
    return {std::move(label), [objects = std::move(objects)](const Baked& baked, Random&) {
                return deleteSelection(baked.track, {.objects = objects});
            }};
}

Mend mendByDeriving(const Baked& baked, const RouteEdge& edge) {
    return {"Derive This Stretch Again",
            [from = baked.waypointIds[edge.from], to = baked.waypointIds[edge.to]](const Baked& now, Random& random) {
                return deriveStretch(now, from, to, random);
            }};
}

} // namespace chicane::rules
