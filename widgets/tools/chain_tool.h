#pragma once

#include "widgets/gestures/road_joint.h"
#include "widgets/gestures/tool.h"

namespace chicane {

enum class ChainMode : std::uint8_t {
    Points,
    AlongRoad, ///< A click carries a beam along the road to there. Shift inverts it.
    Ring,
    Sketch, ///< A drag draws a whole arc road.
};

/// Draws beams, walls, arc roads or paths. chain_tool.cpp instantiates it for each.
template <Chain Object>
class ChainTool final : public Tool {
public:
    /// The tool box keeps the mode, which they share.
    ChainTool(Document& document, const ChainMode& mode) : Tool(document, ToolLook::of(Object::about)), m_mode(mode) {}

    /// What a new chain starts from.
    const Object& like() const { return m_like; }
    void setLike(Object like) { m_like = std::move(like); }

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    void finish() override;
    bool deleteLast() override;
    bool wantsGizmo() const override { return m_mode != ChainMode::Ring && !sketches() && !chainInHand(); }

private:
    using Point = typename Object::Point;

    /// The chain that clicks add points to.
    struct Drawing {
        std::string id;
        bool atFront = false;
        int level = 0;              ///< That was being worked on at its last point. A change raises or lowers the next.
        std::optional<Point> draft; ///< Its first point, until it has a second and is in the track.
        bool draftIsAimed = false;  ///< If not, the first point turns towards the second.
        std::optional<RoadJoint> draftJoint;
    };

    Object newChain(const std::string& id, const Point& first) const {
        Object chain = m_like;
        chain.id = id;
        chain.points = {first};
        return chain;
    }

    /// Nothing if no chain is being drawn, or if an undo has taken it away.
    std::optional<Object> chainInHand() const;
    /// The chain as a click here would leave it: closed if the click is on its other end, else one point longer.
    Object extended(Object chain, const Pointer& pointer) const;
    /// An arc road with the piece that it has just gained laid on the terrain, if there is any and it is drawn at level
    /// 0.
    Object overTerrain(Object chain, const Pointer& pointer, bool isJoined) const;
    /// Where an arc road would join another here. Never anywhere for the other chains.
    static std::optional<RoadJoint> jointUnder(const Pointer& pointer, const std::string& id);
    bool sketches() const { return std::is_same_v<Object, ArcRoad> && m_mode == ChainMode::Sketch; }
    Vec3 startingPlace(const Pointer& pointer) const;
    Vec3 ringCentre(const Pointer& pointer) const;
    std::unique_ptr<Gesture> pressWhileDrawing(const Object& chain, const Pointer& pointer);
    std::unique_ptr<Gesture> pressHandle(const Pointer& pointer);
    std::unique_ptr<Gesture> pressCurve(const Pointer& pointer);
    std::unique_ptr<Gesture> start(const Pointer& pointer);
    bool followsRoadAt(const Pointer& pointer) const;
    /// The beam carried along the road to the pointer, from whichever end is being drawn.
    Result<Object> alongRoad(const Object& chain, const Pointer& pointer) const;
    void markBeforeDrawing(Overlay& overlay, const Pointer* hover) const;
    void markNextPiece(Overlay& overlay, const Object& chain, const Pointer& hover) const;

    const ChainMode& m_mode;
    Object m_like;
    std::optional<Drawing> m_drawing;
};

} // namespace chicane
