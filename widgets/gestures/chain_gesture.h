#pragma once

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/object_edits.h"
#include "drawing/track_marks.h"
#include "widgets/gestures/object_marks.h"
#include "widgets/gestures/tool.h"

namespace chicane {

/// An arc road also opens the tiles that its ends join.
template <Chain Object>
Result<Track> putChain(const Document& document, const Object& chain) {
    if constexpr (std::is_same_v<Object, ArcRoad>) {
        return putArcRoad(document.track(), document.assets(), chain);
    } else {
        return putObject(document.track(), chain);
    }
}

/// A piece that is not in the track yet, as wide as it will be.
template <Chain Object>
void markPlannedPiece(Overlay& overlay, const Object& chain, std::size_t piece) {
    const BeamSpec spec = chain.spec();
    const std::size_t bandsBefore = overlay.bands.size();
    markPiece(overlay, spec.points[piece], spec.pieceEnd(piece), spec.radius);
    if (!Object::Point::hasSpeed && overlay.bands.size() > bandsBefore) {
        std::ranges::fill(overlay.bands.back().colours, accentColour);
    }
}

/// Changes one point of a chain, and shows how the pieces beside it are built, even while they are refused.
template <Chain Object>
class ChainGesture final : public Gesture {
public:
    using Reshape = std::function<void(Object&, const Pointer&)>;
    /// Given the chain as it ended up, and whether the pointer was dragged.
    using Accepted = std::function<void(const Object&, bool)>;

    ChainGesture(QString name, Document& document, Object chain, std::size_t point, Reshape reshape,
                 Accepted onAccepted = {})
        : Gesture(std::move(name)),
          m_document(document),
          m_original(std::move(chain)),
          m_point(point),
          m_reshape(std::move(reshape)),
          m_onAccepted(std::move(onAccepted)) {
        m_document.select(Selection::ofPoint(refOf(m_original), point));
    }

    Result<Track> drag(const Pointer& pointer) override {
        m_current = m_original;
        m_dragged = pointer.dragged;
        if (m_dragged && m_reshape) {
            m_reshape(m_current, pointer);
        }
        // A lone point is not a chain yet, and stays with the tool until it has a second.
        const bool isDraft =
            m_current.points.size() < 2 && tableOf<Object>(m_document.track()).find(m_current.id) == nullptr;
        Result<Track> track = isDraft ? m_document.track() : putChain(m_document, m_current);
        m_inTrack = track && !isDraft;
        return track;
    }

    void mark(Overlay& overlay) const override {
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
                    markPlannedPiece(overlay, m_current, piece);
                }
            }
        }
        for (std::size_t index = 0; !m_inTrack && index < spec.points.size(); ++index) {
            markChainPoint(overlay, m_current.points[index], index == m_point);
        }
    }

    void accepted() override {
        if (m_onAccepted) {
            m_onAccepted(m_current, m_dragged);
        }
    }

private:
    Document& m_document;
    Object m_original;
    Object m_current;
    std::size_t m_point;
    Reshape m_reshape;
    Accepted m_onAccepted;
    bool m_dragged = false;
    bool m_inTrack = false; ///< Whether the views already show it as part of the track.
};

} // namespace chicane
