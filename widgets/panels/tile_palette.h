#pragma once

#include "widgets/tools/tool_box.h"

#include <QListWidget>

namespace chicane {

/// A thumbnail of each tile. Choosing one takes up the tile brush.
class TilePalette final : public QListWidget {
    Q_OBJECT

public:
    TilePalette(Document& document, ToolBox& tools);

    QSize sizeHint() const override { return {272, 280}; }

private:
    void refill();

    Document& m_document;
    std::vector<TileRef> m_refs;
};

} // namespace chicane
