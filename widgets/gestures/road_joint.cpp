#include "widgets/gestures/road_joint.h"

#include "core/edits/objects/arc_road_edits.h"
#include "drawing/track_marks.h"

namespace chicane {

std::optional<RoadJoint> RoadJoint::under(const Pointer& pointer, const std::string& except) {
    if (!pointer.snapping.road) {
        return std::nullopt;
    }
    const Baked& baked = *pointer.baked;
    const double reach = std::clamp(1.5 * pointer.reach, 8.0, 24.0);
    const auto rank = [&](const Placement& end) {
        return std::pair(std::abs(end.position.y - pointer.floor().y), pointer.missOf(end.position));
    };
    std::optional<Placement> best;
    for (int level = 0; level < maxLevels + (pointer.isOnTerrain() ? 1 : 0); ++level) {
        const Vec3 place = level < maxLevels ? pointer.atHeight(level * levelHeight) : pointer.surface();
        for (const Placement& end : roadEndsNear(baked.track, *baked.assets, place, reach, except)) {
            best = !best || rank(end) < rank(*best) ? end : best;
        }
    }
    if (best) {
        return RoadJoint{*best};
    }
    // Above the ground, a road that is drawn over a lower one is a bridge.
    const std::optional<ArcStation> middle =
        roadMiddleNear(baked, pointer.level == 0 ? pointer.surface() : pointer.floor(), 0, except);
    // On terrain, one that is drawn across a viaduct or over a tunnel passes it by.
    const bool isInReach =
        middle && ((pointer.level == 0 && !pointer.isOnTerrain()) ||
                   std::abs(middle->position.y - pointer.floor().y) < levelHeight / 2 + middle->lift());
    return isInReach ? std::optional(RoadJoint{*middle}) : std::nullopt;
}

Vec3 RoadJoint::position() const {
    const auto* middle = std::get_if<ArcStation>(&place);
    return middle != nullptr ? middle->position - up * (roadSkin + middle->lift())
                             : std::get<Placement>(place).position;
}

Vec3 RoadJoint::direction() const {
    const auto* end = std::get_if<Placement>(&place);
    return end != nullptr ? end->forward : Vec3{0};
}

void RoadJoint::join(ArcRoad& road, bool atFront, double snapDegrees) const {
    if (const auto* middle = std::get_if<ArcStation>(&place)) {
        joinEndTo(road, atFront, *middle, snapDegrees);
    } else {
        joinEnd(road, atFront, std::get<Placement>(place));
    }
}

void markJoints(Overlay& overlay, const Pointer& pointer, const std::string& except) {
    const std::optional<RoadJoint> joint = RoadJoint::under(pointer, except);
    const Baked& baked = *pointer.baked;
    for (const Placement& end : roadEndsNear(baked.track, *baked.assets, joint ? joint->position() : pointer.floor(),
                                             1.2 * cellSize, except)) {
        const bool isChosen = joint && joint->position() == end.position;
        overlay.lines.push_back({{end.toWorld({roadWidth / 2, 0, 0}), end.toWorld({-roadWidth / 2, 0, 0})},
                                 startColour,
                                 isChosen ? 5.0 : 2.0});
        overlay.handles.push_back({end.position, Overlay::Knob::Round, startColour, isChosen});
    }
    if (const auto* middle = joint ? std::get_if<ArcStation>(&joint->place) : nullptr) {
        overlay.handles.push_back({middle->position, Overlay::Knob::Round, startColour, true});
    }
}

} // namespace chicane
