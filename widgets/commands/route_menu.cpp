#include "core/edits/objects/route_edits.h"
#include "core/edits/route/paving.h"
#include "core/edits/route/route_repair.h"
#include "core/edits/route/route_reversal.h"
#include "widgets/commands/menus.h"

namespace chicane {
namespace {

std::set<std::string> selectedWaypoints(const Document& document) {
    std::set<std::string> ids;
    for (const Waypoint* waypoint : document.selection().all<Waypoint>(document.track())) {
        ids.insert(waypoint->id);
    }
    return ids;
}

/// An edit that reads the route must wait for all of it.
template <typename Edit>
void performOnRoute(Document& document, const QString& name, const Edit& edit) {
    if (document.finishChecking()) {
        document.perform(name, edit);
    }
}

} // namespace

void addRouteMenu(const EditorParts& parts) {
    Document& document = parts.document;
    const auto hasRoute = [&document] { return !document.baked().level.route->empty(); };
    const auto hasWaypoints = [&document] { return !document.track().waypoints.empty(); };
    const auto hasSelected = [&document] { return document.selection().hasAny(Category::Waypoint); };
    QMenu* menu = parts.addMenu("&Route");

    parts.addEdit(
        menu, {"editRoute", "Turn the Route into &Waypoints", {}, Scope::Editing, "Make Waypoints"},
        [&document] {
            performOnRoute(document, "Edit Route", [](const Baked& baked, Random& random) {
                return makeRouteEditable(baked.track, *baked.level.route, random);
            });
        },
        [=] { return hasRoute() && !hasWaypoints(); });
    parts.addEdit(
        menu, {"deriveAgain", "&Derive Again from the Road", {}, Scope::Editing, "Derive Again"},
        [&document] {
            performOnRoute(
                document, "Derive Again", [ids = selectedWaypoints(document)](const Baked& baked, Random& random) {
                    return ids.empty() ? deriveStrayStretches(baked, random) : deriveAcross(baked, ids, random);
                });
        },
        hasWaypoints);
    parts.addEdit(
        menu, {"followRoad", "Remove All Waypoints and &Follow the Road"},
        [&document] { document.apply("Follow the Road", clearWaypoints(document.track())); }, hasWaypoints);
    parts.addEdit(
        menu, {"layRoad", "&Lay Road Along the Route", {}, Scope::Editing, "Lay Road"},
        [&document] { performOnRoute(document, "Lay Road Along the Route", layRoadAlongRoute); }, hasWaypoints);
    menu->addSeparator();
    parts.addEdit(
        menu, {"reverseRoute", "&Reverse the Direction", {}, Scope::Editing, "Reverse Route"},
        [&document] { performOnRoute(document, "Reverse the Route", reverseRoute); }, hasRoute);
    parts.addEdit(
        menu, {"mainWay", "Make This Arm the &Main Way", {}, Scope::Editing, "Main Way"},
        [&document] {
            document.apply("Choose the Main Way", makeMainWay(document.track(), *selectedWaypoints(document).begin()));
        },
        hasSelected);
    parts.addEdit(
        menu, {"unlink", "&Unlink Waypoints", {Qt::Key_U}, Scope::Editing, "Unlink"},
        [&document] { document.apply("Unlink", unlinkWaypoints(document.track(), selectedWaypoints(document))); },
        hasSelected);
}

} // namespace chicane
