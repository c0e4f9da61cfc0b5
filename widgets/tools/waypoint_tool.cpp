#include "widgets/tools/waypoint_tool.h"

#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/route_edits.h"
#include "widgets/gestures/picking.h"

namespace chicane {
namespace {

/// Within this many handles' reach of a link, a click inserts into it.
constexpr double linkReach = 4;

/// None for a waypoint that is not on the route.
std::vector<Vec3> gateEndsOf(const Baked& baked, const Waypoint& waypoint) {
    const auto found = std::ranges::find(baked.waypointIds, waypoint.id);
    if (found == baked.waypointIds.end()) {
        return {};
    }
    const Vec3 side =
        rightOf(baked.level.route->waypoints[found - baked.waypointIds.begin()].gateNormal) * (waypoint.width / 2);
    return {waypoint.position - side, waypoint.position + side};
}

/// Drags from a waypoint: onto another to link or unlink them, onto the route to join it there, or onto the ground to
/// branch off.
class LinkGesture final : public Gesture {
public:
    LinkGesture(Document& document, Track track, Waypoint from, std::vector<std::string>& chain)
        : Gesture("Link Waypoints"),
          m_document(document),
          m_track(std::move(track)),
          m_from(std::move(from)),
          m_branchId(freshId(m_track, document.random())),
          m_chain(chain) {}

    Result<Track> drag(const Pointer& pointer) override {
        const Waypoint* target = objectUnder<Waypoint>(m_track, pointer);
        const LinkHit link = nearestLink(m_track, pointer);
        m_branches = target == nullptr && link.distance > pointer.reach;
        m_end = target == nullptr ? pointer.snapped(pointer.surface()) : target->position;
        if (target != nullptr) {
            return target->id == m_from.id ? m_track : toggleLink(m_track, m_from.id, target->id);
        }
        const Waypoint added{m_branchId, m_end, m_from.width};
        if (m_branches) {
            return addWaypoint(m_track, m_from.id, added);
        }
        Result<Track> split = insertWaypoint(m_track, link.from->id, link.to->id, added);
        return split && link.from->id != m_from.id ? toggleLink(*split, m_from.id, added.id) : split;
    }

    void mark(Overlay& overlay) const override {
        overlay.lines.push_back({{m_from.position, m_end}, accentColour, 2, true});
    }

    void accepted() override {
        if (m_branches) {
            m_chain = {m_branchId};
            m_document.select(Selection::of({Category::Waypoint, m_branchId}));
        }
    }

private:
    Document& m_document;
    Track m_track;
    Waypoint m_from;
    std::string m_branchId;
    std::vector<std::string>& m_chain;
    Vec3 m_end{0};
    bool m_branches = false;
};

} // namespace

const Waypoint* WaypointTool::chainEnd() const {
    // An undo may have taken the latest away.
    for (std::size_t index = m_chain.size(); index-- > 0;) {
        if (const Waypoint* end = document().track().waypoints.find(m_chain[index])) {
            return end->next.empty() ? end : nullptr;
        }
    }
    return nullptr;
}

QString WaypointTool::hint() const {
    if (chainEnd() != nullptr) {
        return "Click to add the next waypoint, or click one to join it. Enter ends the chain.";
    }
    if (document().baked().level.route->waypoints.empty()) {
        return "Click to place the first waypoint, where the race starts.";
    }
    if (document().track().waypoints.empty()) {
        return "The route follows the road. Click or drag it to turn it into waypoints, which stay put when the road "
               "changes.";
    }
    return "Drag a waypoint to move it, or a gate's end to widen it. Click the route to insert one. Shift+drag links, "
           "unlinks or branches. {delete} removes.";
}

std::unique_ptr<Gesture> WaypointTool::press(const Pointer& pointer) {
    const Result<Track> track =
        makeRouteEditable(document().track(), *document().baked().level.route, document().random());
    if (!track) {
        return refusal(track.error());
    }
    const Waypoint* selected = document().selection().only<Waypoint>(*track);
    const auto isUnder = [&](const Vec3& end) {
        return pointer.distanceTo(end) < std::min(pointer.reach, pointer.distanceTo(selected->position));
    };
    if (selected != nullptr && std::ranges::any_of(gateEndsOf(document().baked(), *selected), isUnder)) {
        return gesture("Change Gate Width", [before = *track, waypoint = *selected](const Pointer& at) {
            Waypoint widened = waypoint;
            if (at.dragged) {
                widened.width =
                    std::clamp(std::round(2 * flatDistance(at.atHeight(waypoint.position.y), waypoint.position)),
                               gateWidthRange.least, gateWidthRange.most);
            }
            return putObject(before, widened);
        });
    }
    const Waypoint* waypoint = objectUnder<Waypoint>(*track, pointer);
    return waypoint != nullptr ? pressWaypoint(*track, *waypoint, pointer) : pressGround(*track, pointer);
}

std::unique_ptr<Gesture> WaypointTool::pressWaypoint(const Track& track, const Waypoint& waypoint,
                                                     const Pointer& pointer) {
    const Waypoint* end = chainEnd();
    m_chain.clear();
    document().select(Selection::of(refOf(waypoint)));
    const bool links = pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::AltModifier);
    if (!links && end != nullptr && end->id != waypoint.id) {
        return gesture("Link Waypoints", [track, from = end->id, to = waypoint.id](const Pointer&) {
            return toggleLink(track, from, to);
        });
    }
    if (links) {
        return std::make_unique<LinkGesture>(document(), track, waypoint, m_chain);
    }
    const QString name = document().track().waypoints.empty() ? "Edit Route" : "Move Waypoint";
    return gesture(name, [track, waypoint, grab = Grab(pointer, waypoint.position)](const Pointer& at) {
        Waypoint moved = waypoint;
        moved.position = grab.followOnRoad(at);
        return putObject(track, moved);
    });
}

std::unique_ptr<Gesture> WaypointTool::pressGround(const Track& track, const Pointer& pointer) {
    const std::string id = freshId(track, document().random());
    const Waypoint* from = chainEnd();
    const LinkHit link = nearestLink(track, pointer);
    if (from == nullptr && link.distance <= linkReach * pointer.reach) {
        document().select(Selection::of({Category::Waypoint, id}));
        const double height = std::round(link.position.y * 100) / 100;
        return gesture("Insert Waypoint", [=, before = *link.from, after = link.to->id](const Pointer& at) {
            return insertWaypoint(track, before.id, after, {id, at.snapped(at.atHeight(height)), before.width});
        });
    }
    if (const Waypoint* selected = document().selection().only<Waypoint>(track); from == nullptr) {
        from = selected != nullptr && selected->next.empty() ? selected : nullptr;
    }
    if (from == nullptr && !track.waypoints.empty()) {
        // A waypoint joined to nothing is never wanted.
        document().select({});
        return nullptr;
    }
    const Waypoint before = from == nullptr ? Waypoint{} : *from;
    m_chain.push_back(id);
    document().select(Selection::of({Category::Waypoint, id}));
    return gesture("Add Waypoint", [=](const Pointer& at) {
        return addWaypoint(track, before.id, {id, at.snapped(at.surface()), before.width});
    });
}

void WaypointTool::mark(Overlay& overlay, const Pointer* hover) const {
    const Baked& shown = document().shown();
    for (const RouteWaypoint& gate : shown.level.route->waypoints) {
        const Vec3 side = rightOf(gate.gateNormal) * (gate.width / 2);
        overlay.lines.push_back({{gate.position - side, gate.position + side}, QColor(255, 255, 255, 110), 1});
        if (shown.track.waypoints.empty()) {
            overlay.handles.push_back({gate.position, Overlay::Knob::Round, QColor(170, 178, 192)});
        }
        if (hover != nullptr && hover->touches(gate.position)) {
            overlay.handles.push_back({gate.position, Overlay::Knob::Round, accentColour, true});
        }
    }
    if (const Waypoint* selected = document().selection().only<Waypoint>(shown.track)) {
        for (const Vec3& end : gateEndsOf(shown, *selected)) {
            overlay.handles.push_back({end, Overlay::Knob::Square, handleColour});
        }
    }
    if (const Waypoint* end = chainEnd(); end != nullptr && hover != nullptr) {
        overlay.lines.push_back({{end->position, hover->surface()}, accentColour, 2, true});
    }
}

void WaypointTool::finish() {
    m_chain.clear();
    Tool::finish();
}

} // namespace chicane
