#pragma once

#include "widgets/tools/tool_box.h"

#include <QListWidget>

namespace chicane {

/// A thumbnail of each tile. Choosing one takes up the tile brush; choosing several makes it random.
class TilePalette final : public QListWidget {
    Q_OBJECT

public:
    TilePalette(Document& document, ToolBox& tools);

    QSize sizeHint() const override { return {272, 272}; }

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void refill();
    void showBrush();

    Document& m_document;
    ToolBox& m_tools;
    std::shared_ptr<const Assets> m_assets;
    std::vector<TileRef> m_refs;
};

} // namespace chicane
