#pragma once

#include "widgets/tools/tile_tools.h"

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
    void setCurrent(Tool& tool);
    /// Takes up the tile brush with this tile.
    void paintWith(const TileRef& ref);

    /// Takes a view's press, move or release. `pointer` is nothing where the mouse is not over the ground.
    void handleMouse(const QMouseEvent& event, std::optional<Pointer> pointer);
    void mouseLeft();
    void run(ToolCommand command);
    /// Drops the gesture in progress without a trace. Returns whether there was one.
    bool cancelGesture();
    bool isDragging() const { return m_gesture != nullptr; }

    /// The route, beams, handles and the tool's previews, as far as they are over the region.
    Overlay overlay(const Box& region) const;
    std::optional<Ghost> ghost() const;
    const std::optional<Pointer>& pointer() const { return m_pointer; }

Q_SIGNALS:
    void currentChanged();
    /// The overlay, the ghost or the hint may have changed.
    void changed();

private:
    void drag();
    void release();

    Document& m_document;
    std::vector<std::unique_ptr<Tool>> m_tools;
    Tool* m_current = nullptr;
    TileTool* m_tileTool = nullptr;
    std::optional<Pointer> m_pointer;
    std::unique_ptr<Gesture> m_gesture;
    Result<Track> m_edit;
    QPointF m_pressPixel;
    bool m_dragged = false;
};

} // namespace chicane
