#include "widgets/tools/chain_tool.h"

#include "core/edits/objects/beam_edits.h"
#include "widgets/document/wording.h"
#include "widgets/gestures/aiming.h"
#include "widgets/gestures/chain_gesture.h"
#include "widgets/gestures/picking.h"
#include "widgets/gestures/ring_gesture.h"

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
typename ChainGesture<Object>::Reshape movePoint(std::size_t index, const Grab& grab) {
    return [=](Object& chain, const Pointer& pointer) { chain.points[index].position = grab.follow(pointer); };
}

} // namespace

template <Chain Object>
std::optional<Object> ChainTool<Object>::chainInHand() const {
    if (!m_drawing || m_mode == ChainMode::Ring) {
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
    const bool isDrawing = chainInHand().has_value();
    if (isBeam<Object> && m_mode == ChainMode::AlongRoad) {
        return isDrawing ? "Click further along the road, and the beam follows it there. Shift+click leaves the road. "
                           "Enter ends."
                         : "Click on the road where the beam is to begin.";
    }
    if (!isDrawing) {
        return QString(isRoad<Object> ? "Click a green edge of the road, or the grass, to start an arc road."
                                      : "Click or drag to start a " + textOf(nounOf(Object::category)) + '.') +
               " Drag a square to move it, a diamond to aim it; Alt lifts or tilts. Click the line to insert a point, "
               "a selected end to extend.";
    }
    return QString("Click for the next point; drag to aim it; {levelUp} and {levelDown} change its height. ") +
           (isBeam<Object>   ? "Shift+click follows the road there. "
            : isRoad<Object> ? "Click a road's edge to join it. "
                             : "") +
           "Click the other end to close the loop. Enter ends.";
}

template <Chain Object>
std::optional<Placement> ChainTool<Object>::jointUnder(const Pointer& pointer, const std::string& id) const {
    const double reach = std::clamp(1.5 * pointer.reach, 8.0, 24.0);
    const auto rank = [&](const Placement& end) {
        return std::pair(std::abs(end.position.y - pointer.floor().y), pointer.missOf(end.position));
    };
    std::optional<Placement> best;
    for (int level = 0; isRoad<Object> && pointer.snapping.road && level < maxLevels; ++level) {
        for (const Placement& end :
             roadEndsNear(document().track(), document().assets(), pointer.atHeight(level * levelHeight), reach, id)) {
            best = !best || rank(end) < rank(*best) ? end : best;
        }
    }
    return best;
}

template <Chain Object>
Object ChainTool<Object>::extended(Object chain, const Pointer& pointer) const {
    const bool atFront = m_drawing->atFront;
    if (chain.points.size() > 1 && pointer.touches((atFront ? chain.points.back() : chain.points.front()).position)) {
        chain.closed = true;
        return chain;
    }
    Point& end = atFront ? chain.points.front() : chain.points.back();
    const std::optional<Placement> joint = jointUnder(pointer, chain.id);
    const double height = end.position.y + (pointer.level - m_drawing->level) * levelHeight;
    const Vec3 position = joint ? joint->position : pointer.snapped(pointer.atHeight(height));
    if (m_drawing->draft && !m_drawing->draftIsAimed) {
        end.velocity = unitOr(flat(position - end.position), {0, 0, 1}) * Point::usualSpeed;
    }
    // A circle as seen from above, that climbs no more at the new point than at the last.
    const Vec3 course = circleVelocity({flat(end.position), flat(end.velocity)}, flat(position));
    const Point added =
        pointLike(end, position,
                  course == Vec3{0} ? circleVelocity(end, position) : unitOr(course, up) * glm::length(end.velocity));
    chain.points.insert(atFront ? chain.points.begin() : chain.points.end(), added);
    if constexpr (isRoad<Object>) {
        if (joint) {
            joinEnd(chain, atFront, *joint);
        }
    }
    return chain;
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
    std::unique_ptr<Gesture> started = pressHandle(pointer);
    started = started ? std::move(started) : pressCurve(pointer);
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
    const std::optional<HandleHit> hit =
        handleUnder(document().track(), pointer, CategorySet::allBut(Object::category));
    if (!hit) {
        return nullptr;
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
    const bool isEnd = !chain.closed && (index == 0 || index + 1 == chain.points.size());
    const bool extends = isEnd && document().selection() == Selection::ofPoint(refOf(chain), index);
    const auto extendIfClicked = [this, extends, atFront = index == 0, level = pointer.level](const Object& moved,
                                                                                              bool dragged) {
        if (extends && !dragged) {
            m_drawing = {moved.id, atFront, level};
        }
    };
    const auto moveOrJoin = [this, isEnd, index,
                             move = movePoint<Object>(index, Grab(pointer, chain.points[index].position))](
                                Object& moved, const Pointer& at) {
        move(moved, at);
        [[maybe_unused]] const auto joint =
            isEnd && !at.modifiers.testFlag(Qt::AltModifier) ? jointUnder(at, moved.id) : std::nullopt;
        if constexpr (isRoad<Object>) {
            if (joint) {
                joinEnd(moved, index == 0, *joint);
            }
        }
    };
    return std::make_unique<ChainGesture<Object>>(stepName<Object>("Move %1 Point"), document(), chain, index,
                                                  moveOrJoin, extendIfClicked);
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
    const std::optional<Placement> joint = jointUnder(pointer, {});
    Object chain = newChain(document().newId(), {});
    chain.points[0].position = joint ? joint->position : startingPlace(pointer);
    chain.points[0].velocity = joint ? joint->forward : Vec3{0};
    const auto keepDraft = [this, level = pointer.level](const Object& begun, bool) {
        m_drawing = {begun.id, false, level, begun.points.front(), begun.points.front().velocity != Vec3{0}};
    };
    return std::make_unique<ChainGesture<Object>>(stepName<Object>("Draw %1"), document(), chain, 0,
                                                  joint ? nullptr : aimPoint<Object>(0, pointer), keepDraft);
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
    } else if (hover != nullptr && !handleUnder(document().track(), *hover, CategorySet::allBut(Object::category))) {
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
        const std::string id = chain ? chain->id : "";
        const std::optional<Placement> joint = jointUnder(*hover, id);
        for (const Placement& end : roadEndsNear(document().track(), document().assets(),
                                                 joint ? joint->position : hover->floor(), 1.2 * cellSize, id)) {
            overlay.lines.push_back({{end.toWorld({roadWidth / 2, 0, 0}), end.toWorld({-roadWidth / 2, 0, 0})},
                                     startColour,
                                     end == joint ? 5.0 : 2.0});
            overlay.handles.push_back({end.position, Overlay::Knob::Round, startColour, end == joint});
        }
    }
    if (!chain) {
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
    const std::size_t piece = m_drawing->atFront && !next.closed ? 0 : next.spec().pieceCount() - 1;
    const Point& from = next.points[piece];
    const Point& to = next.points[(piece + 1) % next.points.size()];
    markPlannedPiece(overlay, next, piece);
    markConstruction(overlay, from, to);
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
    document().apply(stepName<Object>("Delete %1 Point"),
                     removeChainPoint<Object>(document().track(), chain->id, *point).map([&](const Track& track) {
                         return Edited{track, before};
                     }));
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
