#pragma once

#include "widgets/tools/tool.h"

namespace chicane {

class BeamTool final : public Tool {
public:
    explicit BeamTool(Document& document) : Tool(document, {"beam", "Beam", Qt::Key_C, Category::Beam}) {}

    /// Whether a click carries the beam along the road to there. Shift inverts it.
    bool followsRoad() const { return m_followsRoad; }
    void setFollowsRoad(bool follows) { m_followsRoad = follows; }

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    void finish() override;
    bool deleteLast() override;

private:
    /// The beam that clicks add points to.
    struct Drawing {
        std::string id;
        bool atFront = false;
        std::optional<BeamPoint> draft; ///< Its first point, until it has a second and is in the track.
        bool draftIsAimed = false;      ///< If not, the first point turns towards the second.
    };

    /// Nothing if no beam is being drawn, or if an undo has taken it away.
    std::optional<Beam> beamInHand() const;
    /// The beam as a click here would leave it: closed if the click is on its other end, else one point longer.
    Beam extended(Beam beam, const Pointer& pointer) const;
    std::unique_ptr<Gesture> pressWhileDrawing(const Beam& beam, const Pointer& pointer);
    std::unique_ptr<Gesture> pressHandle(const Pointer& pointer);
    std::unique_ptr<Gesture> pressCurve(const Pointer& pointer);
    std::unique_ptr<Gesture> startBeam(const Pointer& pointer);
    bool followsRoadAt(const Pointer& pointer) const;
    /// The beam carried along the road to the pointer, from whichever end is being drawn.
    Result<Beam> alongRoad(const Beam& beam, const Pointer& pointer) const;
    void markNextPiece(Overlay& overlay, const Beam& beam, const Pointer& hover) const;

    bool m_followsRoad = false;

    std::optional<Drawing> m_drawing;
};

} // namespace chicane
