#include "widgets/tools/beam_gesture.h"

#include "core/edits/object_edits.h"
#include "core/model/limits.h"
#include "formats/pictures/track_marks.h"
#include "widgets/tools/object_marks.h"

namespace chicane {

BeamGesture::BeamGesture(QString name, Document& document, Beam beam, std::size_t point, Reshape reshape,
                         Accepted onAccepted)
    : Gesture(std::move(name)),
      m_document(document),
      m_original(std::move(beam)),
      m_point(point),
      m_reshape(std::move(reshape)),
      m_onAccepted(std::move(onAccepted)) {
    m_document.select(Selection::ofPoint(m_original.id, point));
}

Result<Track> BeamGesture::drag(const Pointer& pointer) {
    m_current = m_original;
    m_dragged = pointer.dragged;
    if (m_dragged && m_reshape) {
        m_reshape(m_current, pointer);
    }
    // A lone point is not a beam yet, and stays with the tool until it has a second.
    const bool isDraft = m_current.points.size() < 2 && m_document.track().beams.find(m_current.id) == nullptr;
    Result<Track> track = isDraft ? m_document.track() : putObject(m_document.track(), m_current);
    m_inTrack = track && !isDraft;
    return track;
}

void BeamGesture::mark(Overlay& overlay) const {
    const BeamSpec spec = m_current.spec();
    bool hasReason = false;
    for (std::size_t piece = 0; piece < spec.pieceCount(); ++piece) {
        if (piece == m_point || (piece + 1) % spec.points.size() == m_point) {
            // One reason is enough, however many pieces it holds for.
            const bool refused = spec.fault(piece) != PieceFault::None;
            if (!refused || !std::exchange(hasReason, true)) {
                markConstruction(overlay, spec.points[piece], spec.pieceEnd(piece));
            }
            if (!m_inTrack) {
                markPiece(overlay, spec.points[piece], spec.pieceEnd(piece), spec.radius);
            }
        }
    }
    for (std::size_t index = 0; !m_inTrack && index < spec.points.size(); ++index) {
        markChainPoint(overlay, spec.points[index], index == m_point);
    }
}

void BeamGesture::accepted() {
    if (m_onAccepted) {
        m_onAccepted(m_current, m_dragged);
    }
}

Vec3 draggedVelocity(const ChainPoint& point, const Pointer& pointer) {
    const Vec3 reach = flat(pointer.atHeight(velocityHandleOf(point).y) - point.position);
    const double fastest = std::sqrt(std::max(0.0, squared(beamSpeedRange.most) - squared(point.velocity.y)));
    const double speed = std::min(std::round(glm::length(reach) / velocityHandleSeconds), fastest);
    return headingVector(pointer.snappedHeading(reach)) * speed + up * point.velocity.y;
}

} // namespace chicane
