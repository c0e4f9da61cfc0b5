#pragma once

#include "widgets/tools/tool.h"

namespace chicane {

/// Changes one point of a beam, and shows how the pieces beside it are built, even while they are refused.
class BeamGesture final : public Gesture {
public:
    using Reshape = std::function<void(Beam&, const Pointer&)>;
    /// Given the beam as it ended up, and whether the pointer was dragged.
    using Accepted = std::function<void(const Beam&, bool)>;

    BeamGesture(QString name, Document& document, Beam beam, std::size_t point, Reshape reshape,
                Accepted onAccepted = {});

    Result<Track> drag(const Pointer& pointer) override;
    void mark(Overlay& overlay) const override;
    void accepted() override;

private:
    Document& m_document;
    Beam m_original;
    Beam m_current;
    std::size_t m_point;
    Reshape m_reshape;
    Accepted m_onAccepted;
    bool m_dragged = false;
    bool m_inTrack = false; ///< Whether the views already show it as part of the track.
};

/// The velocity that the pointer drags out from a point. It keeps the point's rate of climb.
Vec3 draggedVelocity(const ChainPoint& point, const Pointer& pointer);

} // namespace chicane
