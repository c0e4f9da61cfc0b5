#include "widgets/panels/tile_palette.h"

#include "widgets/document/wording.h"
#include "widgets/shell/art_pictures.h"

#include <QMouseEvent>

namespace chicane {

TilePalette::TilePalette(Document& document, ToolBox& tools) : m_document(document), m_tools(tools) {
    setObjectName("palette");
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setSelectionMode(ExtendedSelection);
    setIconSize({42, 42});
    setTextElideMode(Qt::ElideMiddle);
    setGridSize({63, 62});
    // The keys stay with the views, where they work the tools.
    setFocusPolicy(Qt::NoFocus);
    setStyleSheet("QListWidget { font-size: 9px; }");
    connect(&document, &Document::trackChanged, this, &TilePalette::refill);
    connect(&tools, &ToolBox::currentChanged, this, &TilePalette::showBrush);
    refill();
}

void TilePalette::mouseReleaseEvent(QMouseEvent* event) {
    QListWidget::mouseReleaseEvent(event);
    std::vector<TileRef> chosen;
    for (const QListWidgetItem* item : selectedItems()) {
        chosen.push_back(m_refs[row(item)]);
    }
    if (chosen.empty()) {
        showBrush();
    } else {
        m_tools.paintWith(chosen, chosen == m_tools.brush().tiles ? m_tools.brush().pose : Tile{});
    }
}

void TilePalette::showBrush() {
    const Brush& brush = m_tools.brush();
    const std::vector<TileRef> inHand = brush.isRandom ? brush.scenery(*m_assets) : brush.tiles;
    for (int index = 0; index < count(); ++index) {
        item(index)->setSelected(m_tools.isCurrent("tile") && std::ranges::count(inHand, m_refs[index]) > 0);
    }
    if (!selectedItems().isEmpty()) {
        scrollToItem(selectedItems().back());
    }
}

void TilePalette::refill() {
    if (std::exchange(m_assets, m_document.baked().assets) == m_document.baked().assets) {
        return;
    }
    clear();
    m_refs.clear();
    for (const TileKind* kind : m_assets->allTiles()) {
        auto* item = new QListWidgetItem(thumbnailOf(*kind), textOf(kind->label), this);
        item->setToolTip(literalTip(textOf(fmt::format("{} ({})", kind->label, kind->ref.set))));
        item->setSizeHint(gridSize() - QSize{1, 2});
        m_refs.push_back(kind->ref);
    }
    showBrush();
}

} // namespace chicane
