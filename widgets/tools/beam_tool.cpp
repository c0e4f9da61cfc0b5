#include "widgets/tools/beam_tool.h"

#include "core/edits/beam_edits.h"
#include "core/edits/object_edits.h"
#include "formats/pictures/track_marks.h"
#include "widgets/tools/beam_gesture.h"
#include "widgets/tools/object_marks.h"
#include "widgets/tools/picking.h"

namespace chicane {
namespace {

BeamGesture::Reshape aimPoint(std::size_t index) {
    return [=](Beam& beam, const Pointer& pointer) {
        beam.points[index].velocity = draggedVelocity(beam.points[index], pointer);
    };
}

BeamGesture::Reshape movePoint(std::size_t index, const Grab& grab) {
    return [=](Beam& beam, const Pointer& pointer) { beam.points[index].position = grab.follow(pointer); };
}

} // namespace

std::optional<Beam> BeamTool::beamInHand() const {
    if (!m_drawing) {
        return std::nullopt;
    }
    if (m_drawing->draft) {
        return Beam{.id = m_drawing->id, .points = {*m_drawing->draft}};
    }
    const Beam* beam = document().track().beams.find(m_drawing->id);
    return beam == nullptr || beam->closed || beam->points.empty() ? std::nullopt : std::optional(*beam);
}

QString BeamTool::hint() const {
    if (m_followsRoad) {
        return beamInHand() ? "Click further along the road, and the beam follows it there. Shift+click leaves the "
                              "road. Enter ends."
                            : "Click on the road where the beam is to begin.";
    }
    if (beamInHand()) {
        return "Click for the next point; drag to set its velocity. Shift+click follows the road there. Click the "
               "other end to close the loop. Enter ends.";
    }
    return "Click or drag to start a beam. Drag a square to move it, a diamond to aim it. Click a beam to insert a "
           "point, a selected end to extend.";
}

Beam BeamTool::extended(Beam beam, const Pointer& pointer) const {
    const bool atFront = m_drawing->atFront;
    if (beam.points.size() > 1 && pointer.touches((atFront ? beam.points.back() : beam.points.front()).position)) {
        beam.closed = true;
        return beam;
    }
    BeamPoint& end = atFront ? beam.points.front() : beam.points.back();
    const Vec3 position = pointer.snapped(pointer.atHeight(end.position.y));
    if (m_drawing->draft && !m_drawing->draftIsAimed) {
        end.velocity = unitOr(position - end.position, {0, 0, 1}) * usualBeamSpeed;
    }
    const BeamPoint added{{position, circleVelocity(end, position)}};
    beam.points.insert(atFront ? beam.points.begin() : beam.points.end(), added);
    return beam;
}

bool BeamTool::followsRoadAt(const Pointer& pointer) const {
    return m_followsRoad != pointer.modifiers.testFlag(Qt::ShiftModifier);
}

Result<Beam> BeamTool::alongRoad(const Beam& beam, const Pointer& pointer) const {
    const TileView road(document().track().tiles, document().assets());
    const Vec3 to = pointer.snapped(pointer.ground);
    return m_drawing->atFront ? followingRoad(reversed(beam), road, to).map(reversed) : followingRoad(beam, road, to);
}

std::unique_ptr<Gesture> BeamTool::press(const Pointer& pointer) {
    if (const std::optional<Beam> beam = beamInHand()) {
        return pressWhileDrawing(*beam, pointer);
    }
    m_drawing.reset();
    std::unique_ptr<Gesture> started = pressHandle(pointer);
    started = started ? std::move(started) : pressCurve(pointer);
    return started ? std::move(started) : startBeam(pointer);
}

std::unique_ptr<Gesture> BeamTool::pressWhileDrawing(const Beam& beam, const Pointer& pointer) {
    // So a double click ends the beam.
    if (pointer.touches((m_drawing->atFront ? beam.points.front() : beam.points.back()).position)) {
        m_drawing.reset();
        return nullptr;
    }
    const Result<Beam> next = followsRoadAt(pointer) ? alongRoad(beam, pointer) : extended(beam, pointer);
    if (!next) {
        return refusal(next.error());
    }
    const Beam& longer = *next;
    const std::size_t index = m_drawing->atFront ? 0 : longer.points.size() - 1;
    if (longer.closed) {
        return std::make_unique<BeamGesture>("Close Beam", document(), longer, index, nullptr,
                                             [this](const Beam&, bool) { m_drawing.reset(); });
    }
    return std::make_unique<BeamGesture>(m_drawing->draft ? "Draw Beam" : "Add Beam Point", document(), longer, index,
                                         aimPoint(index), [this](const Beam&, bool) { m_drawing->draft.reset(); });
}

std::unique_ptr<Gesture> BeamTool::pressHandle(const Pointer& pointer) {
    const HandleHit hit = handleUnder(document().track(), pointer);
    if (hit.beam == nullptr) {
        return nullptr;
    }
    const Beam& beam = *hit.beam;
    if (hit.isVelocity) {
        return std::make_unique<BeamGesture>("Aim Beam Point", document(), beam, hit.point, aimPoint(hit.point));
    }
    const bool isEnd = !beam.closed && (hit.point == 0 || hit.point + 1 == beam.points.size());
    const bool extends = isEnd && document().selection() == Selection::ofPoint(beam.id, hit.point);
    const auto extendIfClicked = [this, extends, atFront = hit.point == 0](const Beam& moved, bool dragged) {
        if (extends && !dragged) {
            m_drawing = {moved.id, atFront};
        }
    };
    return std::make_unique<BeamGesture>("Move Beam Point", document(), beam, hit.point,
                                         movePoint(hit.point, Grab(pointer, beam.points[hit.point].position)),
                                         extendIfClicked);
}

std::unique_ptr<Gesture> BeamTool::pressCurve(const Pointer& pointer) {
    const std::optional<CurveHit> hit = curveUnder(document().baked().level, pointer);
    const Beam* beam = hit ? document().track().beams.find(hit->id) : nullptr;
    if (beam == nullptr || !beam->spec().sound()) {
        return nullptr;
    }
    const std::size_t index = std::min(static_cast<std::size_t>(hit->place) + 1, beam->spec().pieceCount());
    return std::make_unique<BeamGesture>("Insert Beam Point", document(), withPointInserted(*beam, hit->place), index,
                                         movePoint(index, Grab(pointer, hit->position)));
}

std::unique_ptr<Gesture> BeamTool::startBeam(const Pointer& pointer) {
    const BeamPoint first{{pointer.snapped(pointer.atHeight(beamRideHeight)), Vec3{0}}};
    const auto keepDraft = [this](const Beam& beam, bool) {
        m_drawing = {beam.id, false, beam.points.front(), beam.points.front().velocity != Vec3{0}};
    };
    return std::make_unique<BeamGesture>("Draw Beam", document(), Beam{.id = document().newId(), .points = {first}}, 0,
                                         aimPoint(0), keepDraft);
}

void BeamTool::mark(Overlay& overlay, const Pointer* hover) const {
    const std::optional<Beam> beam = beamInHand();
    if (!beam) {
        const bool onHandle = hover != nullptr && handleUnder(document().track(), *hover).beam != nullptr;
        if (const auto hit =
                hover == nullptr || onHandle ? std::nullopt : curveUnder(document().baked().level, *hover)) {
            overlay.handles.push_back({hit->position, Overlay::Knob::Square, accentColour});
        }
        return;
    }
    const BeamPoint& end = m_drawing->atFront ? beam->points.front() : beam->points.back();
    if (hover == nullptr || hover->touches(end.position)) {
        if (document().shown().track.beams.find(beam->id) == nullptr) {
            markChainPoint(overlay, end, false);
        }
        return;
    }
    if (!followsRoadAt(*hover)) {
        markNextPiece(overlay, *beam, *hover);
    } else if (const Result<Beam> followed = alongRoad(*beam, *hover)) {
        markBeam(overlay, followed->spec());
    } else {
        markChainPoint(overlay, end, false);
        overlay.labels.push_back({hover->ground, QString::fromStdString(followed.error().message), refusedColour});
    }
}

void BeamTool::markNextPiece(Overlay& overlay, const Beam& beam, const Pointer& hover) const {
    const BeamSpec next = extended(beam, hover).spec();
    const std::size_t piece = m_drawing->atFront && !next.closed ? 0 : next.pieceCount() - 1;
    markPiece(overlay, next.points[piece], next.pieceEnd(piece), next.radius);
    markConstruction(overlay, next.points[piece], next.pieceEnd(piece));
    markChainPoint(overlay, next.points[piece], false);
    markChainPoint(overlay, next.pieceEnd(piece), false);
}

bool BeamTool::deleteLast() {
    const std::optional<std::size_t> point = document().selection().point;
    const Beam* beam = document().selection().only<Beam>(document().track());
    if (beam == nullptr || !point) {
        return std::exchange(m_drawing, std::nullopt).has_value();
    }
    const Selection before = Selection::ofPoint(beam->id, *point == 0 ? 0 : *point - 1);
    document().apply("Delete Beam Point",
                     removeBeamPoint(document().track(), beam->id, *point).map([&](const Track& track) {
                         return Edited{track, before};
                     }));
    return true;
}

void BeamTool::finish() {
    if (!beamInHand()) {
        Tool::finish();
    }
    m_drawing.reset();
}

} // namespace chicane
