#pragma once

#include "widgets/document/document.h"
#include "widgets/painter/paint_canvas.h"
#include "widgets/painter/paint_controls.h"
#include "widgets/painter/turntable.h"
#include "widgets/tools/tool_box.h"

class QLabel;

namespace chicane {

/// A window for painting one tile. Each stroke is saved to its .vox at once, as a step of the document's history.
class TilePainter final : public QWidget {
    Q_OBJECT

public:
    TilePainter(Document& document, ToolBox& tools, KeyBindings keys, QWidget* parent);

    void open(const TileRef& tile);
    bool isPainting() const { return m_canvas->isPainting(); }

protected:
    void keyPressEvent(QKeyEvent* event) override { m_controls->pressKey(*event); }

private:
    QWidget* makeSide(ToolBox& tools);
    void refresh();
    void showHint();
    void save(const Result<VoxelModel>& model);

    Document& m_document;
    TileRef m_tile;
    PaintSettings m_settings;
    PaintCanvas* m_canvas;
    PaintControls* m_controls;
    Turntable* m_portrait;
    QLabel* m_finding;
    QLabel* m_hint;
};

} // namespace chicane
