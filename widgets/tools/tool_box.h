#pragma once

#include "widgets/gestures/brush.h"
#include "widgets/gestures/gizmo.h"
#include "widgets/tools/chain_tool.h"
#include "widgets/tools/cut_tool.h"
#include "widgets/tools/marker_tool.h"
#include "widgets/tools/object_tool.h"
#include "widgets/tools/prop_tool.h"
#include "widgets/tools/ruler_tool.h"
#include "widgets/tools/stamp_tool.h"
#include "widgets/tools/stunt_tool.h"
#include "widgets/tools/terrain_tools.h"

#include <QPointF>

class QMouseEvent;

namespace chicane {

/// Holds the tools, and runs the one gesture that can be in progress. Both views feed it.
class ToolBox : public QObject {
    Q_OBJECT

public:
    explicit ToolBox(Document& document);

    const std::vector<std::unique_ptr<Tool>>& tools() const { return m_tools; }
    Tool& current() const { return *m_current; }
    bool isCurrent(const QString& id) const { return m_current->look().id == id; }
    bool hasBrushInHand() const;
    /// By its id.
    void take(const QString& id);
    /// Selects what is within reach of it, and takes up the select tool if the one in hand cannot work on that.
    void reveal(const Selection& selection);
    MarkerTool& markerTool() const { return *m_markerTool; }
    PropTool& propTool() const { return *m_propTool; }
    ObjectTool& objectTool() const { return *m_objectTool; }
    ChainTool<ArcRoad>& arcRoadTool() const { return *m_arcRoadTool; }
    StuntTool& stuntTool() const { return *m_stuntTool; }

    const RulerTool& ruler() const { return *m_ruler; }
    TerrainTool& terrainTool() const { return *m_terrainTool; }
    SceneryTool& sceneryTool() const { return *m_sceneryTool; }
    /// Null unless one of those two is in hand.
    TerrainBrush* terrainBrush() const {
        return m_current == m_terrainTool   ? &m_terrainTool->brush
               : m_current == m_sceneryTool ? &m_sceneryTool->brush
                                            : nullptr;
    }
    /// Works a level higher or lower. With a terrain brush in hand, it makes that larger or smaller.
    void stepLevel(int steps);

    /// Takes up the tool that places objects or paths of this type.
    void placeType(const std::string& name);
    /// Empty if neither of those is in hand.
    std::string typeInHand() const {
        return m_current == m_pathTool     ? m_pathTool->like().type
               : m_current == m_objectTool ? m_objectTool->type()->name
                                           : "";
    }
    const CutTool& cutTool() const { return *m_cutTool; }
    /// Whether the Virtual Boy's segments are marked even while another tool is in hand.
    void setSegmentsShown(bool shown);

    bool hasChainToolInHand() const;
    ChainMode chainMode() const { return m_chainMode; }
    /// Takes up a tool that can use it.
    void setChainMode(ChainMode mode);

    /// The level that brushes paint on, and that objects go on where there is no road under the pointer.
    int level() const { return m_level; }
    /// It may change during a drag, which is how a road gets its slopes.
    void setLevel(int level);
    bool dimsOtherLevels() const { return m_dimsOtherLevels; }
    void setDimsOtherLevels(bool dims);
    /// The level that the views should set off from the others: while a brush is in hand, or above the ground.
    std::optional<int> levelInFocus() const;

    const Brush& brush() const { return m_brush; }
    /// Each of these takes up a brush that can use it.
    void paintWith(std::vector<TileRef> tiles, Tile pose = {});
    void setShape(BrushShape shape);
    void setWidestCorner(int cells);
    void setRandom(bool isRandom);
    void carry(Stamp stamp, StampTool::Use use);

    const Snapping& snapping() const { return m_snapping; }
    void setSnapping(const Snapping& snapping);

    /// Takes a view's press, move or release. `pointer` is nothing where the view takes no edits.
    void handleMouse(const QMouseEvent& event, std::optional<Pointer> pointer);
    void setModifiers(Qt::KeyboardModifiers modifiers);
    /// A click with the right button picks for a brush, and ends what any other tool is drawing.
    void rightClick(const Pointer& pointer);
    void mouseLeft();
    /// Drops the gesture in progress without a trace. Returns whether there was one.
    bool cancelGesture();
    bool isDragging() const { return m_gesture != nullptr; }

    /// Each goes to the tool, and else to the selection. During a drag, each only drops the drag.
    void finish();
    void reorient(Reorientation reorientation);
    void deleteSelected();

    /// The route, beams, handles and the tool's previews, as far as they are over the region.
    /// With an eye, it has the gizmo too.
    Overlay overlay(const Box& region, const std::optional<Eye>& eye = {}) const;
    /// For a part that is no tool, and has something to add to each overlay.
    void setMoreMarks(std::function<void(Overlay&, const Box& region)> mark) { m_moreMarks = std::move(mark); }
    std::optional<Gizmo> gizmo(const std::optional<Eye>& eye) const;
    std::optional<Ghost> ghost() const;
    const std::optional<Pointer>& pointer() const { return m_pointer; }

Q_SIGNALS:
    /// The tool, the brush, the level or the snapping.
    void currentChanged();
    /// The overlay, the ghost or the hint may have changed.
    void changed();
    /// The Virtual Boy's segments have been worked out in the background.
    void stageLaidOut();

private:
    template <typename SomeTool, typename... Arguments>
    SomeTool* add(Arguments&&... arguments);

    void pick(const Pointer& pointer);
    void adopt(Pointer& pointer, Qt::KeyboardModifiers modifiers) const;
    /// On the sky there is nowhere to put anything, but what is up there can be taken hold of, lifted and tilted.
    bool hasUseFor(const Pointer& pointer) const;
    void press(const Pointer& pointer);
    void followPointer();
    void release();

    Document& m_document;
    Brush m_brush;
    Snapping m_snapping;
    ChainMode m_chainMode = ChainMode::Points;
    int m_level = 0;
    bool m_dimsOtherLevels = true;
    std::vector<std::unique_ptr<Tool>> m_tools;
    Tool* m_current = nullptr;
    MarkerTool* m_markerTool = nullptr;
    PropTool* m_propTool = nullptr;
    ObjectTool* m_objectTool = nullptr;
    ChainTool<ArcRoad>* m_arcRoadTool = nullptr;
    StuntTool* m_stuntTool = nullptr;
    RulerTool* m_ruler = nullptr;
    TerrainTool* m_terrainTool = nullptr;
    SceneryTool* m_sceneryTool = nullptr;
    ChainTool<PlacedPath>* m_pathTool = nullptr;
    CutTool* m_cutTool = nullptr;
    bool m_showsSegments = false;
    std::function<void(Overlay&, const Box&)> m_moreMarks;
    StampTool* m_stampTool = nullptr;
    std::optional<Pointer> m_pointer;
    std::unique_ptr<Gesture> m_gesture;
    std::optional<Gizmo::Part> m_heldPart; ///< Of the last gesture, if the gizmo began it.
    Result<Track> m_edit;
    QPointF m_pressPixel;
    bool m_dragged = false;
};

} // namespace chicane
