#include "widgets/tools/chain_tool.h"

#include "core/baking/terrain/earthworks.h"
#include "core/edits/objects/beam_edits.h"
#include "core/edits/objects/road_footing.h"
#include "core/edits/terrain/grading.h"
#include "widgets/document/wording.h"
#include "widgets/gestures/aiming.h"
#include "widgets/gestures/chain_gesture.h"
#include "widgets/gestures/picking.h"
#include "widgets/gestures/ring_gesture.h"
#include "widgets/gestures/roll_handle.h"
#include "widgets/gestures/sketch_gesture.h"

namespace chicane {
namespace {

template <typename Object>
constexpr bool isBeam = std::is_same_v<Object, Beam>;
template <typename Object>
constexpr bool isRoad = std::is_same_v<Object, ArcRoad>;

/// "Move Beam Point", from "Move %1 Point".
template <Chain Object>
QString stepName(const char* pattern) {
    return QString(pattern).arg(titleCase(labelOf(Object::category)));
}

template <Chain Object>
typename ChainGesture<Object>::Reshape aimPoint(std::size_t index, const Pointer& pressed) {
    return [=](Object& chain, const Pointer& pointer) {
        auto& point = chain.points[index];
        const bool tilts = pointer.modifiers.testFlag(Qt::AltModifier);
        point.velocity = tilts ? tilted(point.velocity, pressed, pointer) : draggedVelocity(point, pointer);
    };
}

template <Chain Object>
typename ChainGesture<Object>::Reshape movePoint(std::size_t index, const Grab& grab,
                                                 const std::set<std::size_t>& others = {}) {
    return [=](Object& chain, const Pointer& pointer) {
        const Vec3 was = std::exchange(chain.points[index].position, grab.follow(pointer));
        for (const std::size_t other : others) {
            if (other != index) {
                chain.points[other].position =
                    tidied(chain.points[other].position + (chain.points[index].position - was));
            }
        }
    };
}

/// With Shift, a click adds the points up to this one, the shorter way round. With Ctrl, it adds this one or takes it
/// out.
template <Chain Object>
Selection selectionAfterClick(const Selection& before, const Object& chain, std::size_t index,
                              Qt::KeyboardModifiers modifiers) {
    std::set<std::size_t> points = before.has(refOf(chain)) ? before.points() : std::set<std::size_t>{};
    if (points.empty() || !(modifiers & (Qt::ShiftModifier | Qt::ControlModifier))) {
        return Selection::ofPoint(refOf(chain), index);
    }
    if (modifiers.testFlag(Qt::ShiftModifier)) {
        const std::size_t count = chain.points.size();
        const std::size_t from = before.point.value_or(index);
        const bool goesOn = chain.closed ? (index + count - from) % count <= count / 2 : index > from;
        for (std::size_t at = from; at != index; points.insert(at)) {
            at = (at + (goesOn ? 1 : count - 1)) % count;
        }
    } else if (points.erase(index) == 0 || points.empty()) {
        points.insert(index);
    }
    const std::size_t first = points.contains(index) ? index : *points.begin();
    points.erase(first);
    return {.objects = {refOf(chain)}, .point = first, .morePoints = points};
}

/// Says what the ground is too steep for at the end of a road that is being drawn.
void markEarthwork(Overlay& overlay, const Terrain& terrain, const RoadPoint& end) {
    const double clearance = end.position.y - terrain.heightAt(end.position);
    const Earthwork work = earthworkFor(terrain, clearance);
    QString text = QString("%1%").arg(100 * gradientOf(end), 0, 'f', 0);
    if (work != Earthwork::Ground) {
        text += QString(", %1 %2 %3: to keep to the ground, cross the slope")
                    .arg(textOf(nameOf(work)), lengthText(std::abs(clearance)), clearance > 0 ? "high" : "deep");
    }
    overlay.labels.push_back({end.position, text, work == Earthwork::Ground ? handleColour : accentColour});
}

/// How near to another road's heading an end must be to take it.
double snapDegreesAt(const Pointer& pointer) {
    return pointer.snapping.angle ? 30 : 0;
}

} // namespace

template <Chain Object>
std::optional<Object> ChainTool<Object>::chainInHand() const {
    if (!m_drawing || m_mode == ChainMode::Ring || sketches()) {
        return std::nullopt;
    }
    if (m_drawing->draft) {
        return newChain(m_drawing->id, *m_drawing->draft);
    }
    const Object* chain = tableOf<Object>(document().track()).find(m_drawing->id);
    return chain == nullptr || chain->closed || chain->points.empty() ? std::nullopt : std::optional(*chain);
}

template <Chain Object>
QString ChainTool<Object>::hint() const {
    if (m_mode == ChainMode::Ring) {
        return "Drag from the centre of a ring to its edge. Another ring's centre snaps. With Shift it runs "
               "anticlockwise.";
    }
    if (sketches()) {
        return "Drag along where the road is to go. End where you began to close it, or on another road to join it.";
    }
    const bool isDrawing = chainInHand().has_value();
    if (isBeam<Object> && m_mode == ChainMode::AlongRoad) {
        return isDrawing ? "Click further along the road, and the beam follows it there. Shift+click leaves the road. "
                           "Enter ends."
                         : "Click on the road where the beam is to begin.";
    }
    if (!isDrawing && isRoad<Object>) {
        return "Click the grass to start, Shift+click a road to branch. Drag the line or a square; Alt lifts. A "
               "diamond aims, and the blue knob banks.";
    }
    if (!isDrawing) {
        return "Click or drag to start a " + textOf(nounOf(Object::category)) +
               ". Drag a square to move it, a diamond to aim it; Alt lifts or tilts. Click the line to insert a point, "
               "a selected end to extend.";
    }
    return QString("Click for the next point; drag to aim it; {levelUp} and {levelDown} change its height. ") +
           (isBeam<Object>   ? "Shift+click follows the road there. "
            : isRoad<Object> ? "Click on another road to join it. "
                             : "") +
           "Click the other end to close the loop. Enter ends.";
}

template <Chain Object>
std::optional<RoadJoint> ChainTool<Object>::jointUnder(const Pointer& pointer, const std::string& id) {
    return isRoad<Object> ? RoadJoint::under(pointer, id) : std::nullopt;
}

template <Chain Object>
Object ChainTool<Object>::extended(Object chain, const Pointer& pointer) const {
    const bool atFront = m_drawing->atFront;
    if (chain.points.size() > 1 && pointer.touches((atFront ? chain.points.back() : chain.points.front()).position)) {
        chain.closed = true;
        return overTerrain(std::move(chain), pointer, false);
    }
    Point& end = atFront ? chain.points.front() : chain.points.back();
    const std::optional<RoadJoint> joint = jointUnder(pointer, chain.id);
    const double height = end.position.y + (pointer.level - m_drawing->level) * levelHeight;
    // On terrain it is as far over the ground as the last point is.
    const Vec3 aloft =
        !pointer.isOnTerrain() ? pointer.atHeight(height)
        : isRoad<Object>
            ? flat(pointer.ground()) + up * height
            : pointer.ground() + up * std::round(height - pointer.baked->level.ground.heightAt(end.position));
    const Vec3 position = joint ? joint->position() : pointer.snapped(aloft);
    if (m_drawing->draft && !m_drawing->draftIsAimed) {
        end.velocity = unitOr(flat(position - end.position), {0, 0, 1}) * Point::usualSpeed;
    }
    if constexpr (isRoad<Object>) {
        if (m_drawing->draft && m_drawing->draftJoint) {
            m_drawing->draftJoint->join(chain, true, snapDegreesAt(pointer));
        }
    }
    // A circle as seen from above, that climbs no more at the new point than at the last.
    const Vec3 course = circleVelocity({flat(end.position), flat(end.velocity)}, flat(position));
    const Point added =
        pointLike(end, position,
                  course == Vec3{0} ? circleVelocity(end, position) : unitOr(course, up) * glm::length(end.velocity));
    chain.points.insert(atFront ? chain.points.begin() : chain.points.end(), added);
    if constexpr (isRoad<Object>) {
        if (joint) {
            joint->join(chain, atFront, snapDegreesAt(pointer));
        }
    }
    return overTerrain(std::move(chain), pointer, joint.has_value());
}

template <Chain Object>
Object ChainTool<Object>::overTerrain(Object chain, [[maybe_unused]] const Pointer& pointer,
                                      [[maybe_unused]] bool isJoined) const {
    if constexpr (isRoad<Object>) {
        if (!pointer.isOnTerrain() || pointer.level != 0 || m_drawing->level != 0) {
            return chain;
        }
        const Grader grader(document().track(), pointer.baked->level.ground);
        if (chain.closed) {
            const Vec3 gap = chain.points.front().position - chain.points.back().position;
            // If it could not come back down in the distance, the whole lap gives way.
            return std::abs(gap.y) > steepestGradient * glm::length(flat(gap))
                       ? grader.laid(chain)
                       : grader.withPieceLaid(chain, chain.pieceCount() - 1, true, true);
        }
        const bool holdsOld = !m_drawing->draft || m_drawing->draftJoint;
        return m_drawing->atFront ? grader.withPieceLaid(chain, 0, isJoined, holdsOld)
                                  : grader.withPieceLaid(chain, chain.pieceCount() - 1, holdsOld, isJoined);
    } else {
        return chain;
    }
}

template <Chain Object>
bool ChainTool<Object>::followsRoadAt(const Pointer& pointer) const {
    return isBeam<Object> && (m_mode == ChainMode::AlongRoad) != pointer.modifiers.testFlag(Qt::ShiftModifier);
}

template <Chain Object>
Result<Object> ChainTool<Object>::alongRoad(const Object& chain, [[maybe_unused]] const Pointer& pointer) const {
    if constexpr (isBeam<Object>) {
        const RoadGraph roads(document().baked());
        const Vec3 to = pointer.snapped(pointer.surface());
        return m_drawing->atFront ? followingRoad(reversed(chain), roads, to).map(reversed<Beam>)
                                  : followingRoad(chain, roads, to);
    } else {
        return chain;
    }
}

template <Chain Object>
Vec3 ChainTool<Object>::startingPlace(const Pointer& pointer) const {
    const double ground = isRoad<Object> ? pointer.floor().y : std::round(pointer.surface().y);
    return pointer.snapped(pointer.atHeight(ground + (isBeam<Object> ? beamRideHeight : 0)));
}

template <Chain Object>
Vec3 ChainTool<Object>::ringCentre(const Pointer& pointer) const {
    const double height = pointer.floor().y + (isBeam<Object> ? beamRideHeight : 0);
    for (const Vec3& centre : ringCentresOf(document().track())) {
        if (pointer.distanceTo(centre) <= 2 * pointer.reach) {
            return {centre.x, height, centre.z};
        }
    }
    return pointer.snapped(pointer.atHeight(height));
}

template <Chain Object>
std::unique_ptr<Gesture> ChainTool<Object>::press(const Pointer& pointer) {
    if (const std::optional<Object> chain = chainInHand()) {
        return pressWhileDrawing(*chain, pointer);
    }
    m_drawing.reset();
    if (m_mode == ChainMode::Ring) {
        return std::make_unique<RingGesture<Object>>(stepName<Object>("Draw %1"), document(), m_like,
                                                     ringCentre(pointer));
    }
    if constexpr (isRoad<Object>) {
        if (sketches()) {
            return pointer.seesFloor() ? std::make_unique<SketchGesture>(document(), m_like, pointer) : nullptr;
        }
    }
    std::unique_ptr<Gesture> started = pressHandle(pointer);
    if (const auto roll = started ? std::nullopt : RollHandle::of(document().track(), document().selection());
        roll && pointer.touches(roll->knob())) {
        return roll->press(document(), pointer);
    }
    const bool branches = isRoad<Object> && pointer.modifiers.testFlag(Qt::ShiftModifier);
    started = started || branches ? std::move(started) : pressCurve(pointer);
    return started || !pointer.seesFloor() ? std::move(started) : start(pointer);
}

template <Chain Object>
std::unique_ptr<Gesture> ChainTool<Object>::pressWhileDrawing(const Object& chain, const Pointer& pointer) {
    // So a double click ends the chain.
    if (pointer.touches((m_drawing->atFront ? chain.points.front() : chain.points.back()).position)) {
        m_drawing.reset();
        return nullptr;
    }
    const Result<Object> next = followsRoadAt(pointer) ? alongRoad(chain, pointer) : extended(chain, pointer);
    if (!next) {
        return refusal(next.error());
    }
    const std::size_t index = m_drawing->atFront ? 0 : next->points.size() - 1;
    if (next->closed || jointUnder(pointer, chain.id)) {
        return std::make_unique<ChainGesture<Object>>(stepName<Object>(next->closed ? "Close %1" : "Join %1"),
                                                      document(), *next, index, nullptr,
                                                      [this](const Object&, bool) { m_drawing.reset(); });
    }
    const auto carryOn = [this, level = pointer.level](const Object&, bool) {
        m_drawing->draft.reset();
        m_drawing->level = level;
    };
    return std::make_unique<ChainGesture<Object>>(stepName<Object>(m_drawing->draft ? "Draw %1" : "Add %1 Point"),
                                                  document(), *next, index, aimPoint<Object>(index, pointer), carryOn);
}

template <Chain Object>
std::unique_ptr<Gesture> ChainTool<Object>::pressHandle(const Pointer& pointer) {
    std::optional<HandleHit> hit = handleUnder(document().track(), pointer, CategorySet::allBut(Object::category));
    if (!hit) {
        return nullptr;
    }
    const std::optional<StackHit> stack = isRoad<Object> && !hit->isVelocity && pointer.modifiers == Qt::NoModifier
                                              ? roadStackUnder(document().track(), pointer, document().selection())
                                              : std::nullopt;
    if (stack && stack->pressed.point) {
        hit = {*stack->pressed.objects.begin(), *stack->pressed.point};
    }
    const Object& chain = *tableOf<Object>(document().track()).find(hit->chain.id);
    const std::size_t index = hit->point;
    if (index >= chain.points.size()) {
        return refusal({"Two objects have this one's id: fix that in the list of problems first"});
    }
    if (hit->isVelocity) {
        return std::make_unique<ChainGesture<Object>>(stepName<Object>("Aim %1 Point"), document(), chain, index,
                                                      aimPoint<Object>(index, pointer));
    }
    const Selection before = document().selection();
    const std::set<std::size_t> together =
        before.has(refOf(chain)) && before.points().contains(index) ? before.points() : std::set{index};
    const bool isEnd = !chain.closed && (index == 0 || index + 1 == chain.points.size()) && together.size() == 1;
    const bool extends = isEnd && before == Selection::ofPoint(refOf(chain), index);
    const auto unlessDragged = [this, extends, atFront = index == 0, level = pointer.level,
                                clicked = stack ? stack->clicked
                                                : selectionAfterClick(before, chain, index, pointer.modifiers)](
                                   const Object& moved, bool dragged) {
        if (extends && !dragged) {
            m_drawing = {moved.id, atFront, level};
        } else if (!dragged) {
            document().select(clicked);
        }
    };
    const auto moveOrJoin = [isEnd, index,
                             move = movePoint<Object>(index, Grab(pointer, chain.points[index].position), together)](
                                Object& moved, const Pointer& at) {
        move(moved, at);
        [[maybe_unused]] const auto joint =
            isEnd && !at.modifiers.testFlag(Qt::AltModifier) ? jointUnder(at, moved.id) : std::nullopt;
        if constexpr (isRoad<Object>) {
            if (joint) {
                joint->join(moved, index == 0, snapDegreesAt(at) / 2);
            }
        }
    };
    auto moving = std::make_unique<ChainGesture<Object>>(
        stepName<Object>(together.size() == 1 ? "Move %1 Point" : "Move %1 Points"), document(), chain, index,
        moveOrJoin, unlessDragged);
    if (together.size() > 1) {
        document().select(before);
    }
    return moving;
}

template <Chain Object>
std::unique_ptr<Gesture> ChainTool<Object>::pressCurve(const Pointer& pointer) {
    const std::optional<CurveHit> hit = curveUnder(document().track(), pointer, CategorySet::allBut(Object::category));
    const Object* chain = hit ? tableOf<Object>(document().track()).find(hit->chain.id) : nullptr;
    if (chain == nullptr || !chain->spec().sound()) {
        return nullptr;
    }
    const std::size_t index = std::min(static_cast<std::size_t>(hit->place) + 1, chain->spec().pieceCount());
    return std::make_unique<ChainGesture<Object>>(stepName<Object>("Insert %1 Point"), document(),
                                                  withPointInserted(*chain, hit->place), index,
                                                  movePoint<Object>(index, Grab(pointer, hit->position)));
}

template <Chain Object>
std::unique_ptr<Gesture> ChainTool<Object>::start(const Pointer& pointer) {
    const std::optional<RoadJoint> joint = jointUnder(pointer, {});
    Object chain = newChain(document().newId(), {});
    chain.points[0].position = joint ? joint->position() : startingPlace(pointer);
    chain.points[0].velocity = joint ? joint->direction() : Vec3{0};
    const auto keepDraft = [this, joint, level = pointer.level](const Object& begun, bool) {
        m_drawing = {begun.id, false, level, begun.points.front(), begun.points.front().velocity != Vec3{0}, joint};
    };
    return std::make_unique<ChainGesture<Object>>(
        stepName<Object>("Draw %1"), document(), chain, 0,
        chain.points[0].velocity != Vec3{0} ? nullptr : aimPoint<Object>(0, pointer), keepDraft);
}

template <Chain Object>
void ChainTool<Object>::markBeforeDrawing(Overlay& overlay, const Pointer* hover) const {
    if (m_mode == ChainMode::Ring) {
        for (const Vec3& centre : ringCentresOf(document().track())) {
            overlay.handles.push_back({centre, Overlay::Knob::Round, handleColour});
        }
        if (hover != nullptr) {
            overlay.handles.push_back({ringCentre(*hover), Overlay::Knob::Round, accentColour, true});
        }
    } else if (hover != nullptr && !sketches() &&
               !handleUnder(document().track(), *hover, CategorySet::allBut(Object::category))) {
        if (const std::optional<CurveHit> hit =
                curveUnder(document().track(), *hover, CategorySet::allBut(Object::category))) {
            overlay.handles.push_back({hit->position, Overlay::Knob::Square, accentColour});
        }
    }
}

template <Chain Object>
void ChainTool<Object>::mark(Overlay& overlay, const Pointer* hover) const {
    const std::optional<Object> chain = chainInHand();
    if (isRoad<Object> && hover != nullptr && m_mode != ChainMode::Ring) {
        markJoints(overlay, *hover, chain ? chain->id : "");
    }
    if (!chain) {
        if (const std::optional<RollHandle> roll =
                wantsGizmo() ? RollHandle::of(document().shown().track, document().shownSelection()) : std::nullopt) {
            roll->mark(overlay,
                       hover != nullptr ? hover->touches(roll->knob()) : &document().shown() != &document().baked());
        }
        markBeforeDrawing(overlay, hover);
        return;
    }
    const Point& end = m_drawing->atFront ? chain->points.front() : chain->points.back();
    if (hover == nullptr || hover->touches(end.position)) {
        if (tableOf<Object>(document().shown().track).find(chain->id) == nullptr) {
            markChainPoint(overlay, end, false);
        }
        return;
    }
    if (!followsRoadAt(*hover)) {
        markNextPiece(overlay, *chain, *hover);
    } else if (const Result<Object> followed = alongRoad(*chain, *hover)) {
        markBeam(overlay, followed->spec());
    } else {
        markChainPoint(overlay, end, false);
        overlay.labels.push_back({hover->floor(), QString::fromStdString(followed.error().message), refusedColour});
    }
}

template <Chain Object>
void ChainTool<Object>::markNextPiece(Overlay& overlay, const Object& chain, const Pointer& hover) const {
    const Object next = extended(chain, hover);
    const std::size_t pieces = next.spec().pieceCount();
    const std::size_t piece = m_drawing->atFront && !next.closed ? 0 : pieces - 1;
    const Point& from = next.points[piece];
    const Point& to = next.points[(piece + 1) % next.points.size()];
    // Over terrain a click may add several.
    const std::size_t added = pieces - chain.spec().pieceCount();
    for (std::size_t count = 0; count < added; ++count) {
        markPlannedPiece(overlay, next, piece == 0 ? count : piece - count);
    }
    if (added == 1 || !hover.isOnTerrain()) {
        markConstruction(overlay, from, to);
    }
    if constexpr (isRoad<Object>) {
        markTightestBend(overlay, ArcRoad{.points = {from, to}}, 0, document().track().car.spec);
        if (hover.isOnTerrain()) {
            markEarthwork(overlay, *document().track().terrain, m_drawing->atFront ? from : to);
        }
    }
    markChainPoint(overlay, from, false);
    markChainPoint(overlay, to, false);
}

template <Chain Object>
bool ChainTool<Object>::deleteLast() {
    const std::optional<std::size_t> point = document().selection().point;
    const Object* chain = document().selection().template only<Object>(document().track());
    if (chain == nullptr || !point) {
        return std::exchange(m_drawing, std::nullopt).has_value();
    }
    const Selection before = Selection::ofPoint(refOf(*chain), *point == 0 ? 0 : *point - 1);
    Result<Track> edit = document().track();
    const std::set<std::size_t> points = document().selection().points();
    for (auto each = points.rbegin(); each != points.rend() && edit; ++each) {
        edit = removeChainPoint<Object>(*edit, chain->id, *each);
    }
    document().apply(stepName<Object>("Delete %1 Point"),
                     edit.map([&](const Track& track) { return Edited{track, before}; }));
    return true;
}

template <Chain Object>
void ChainTool<Object>::finish() {
    if (!chainInHand()) {
        Tool::finish();
    }
    m_drawing.reset();
}

template class ChainTool<Beam>;
template class ChainTool<Wall>;
template class ChainTool<ArcRoad>;
template class ChainTool<PlacedPath>;

} // namespace chicane
