#include "widgets/panels/tile_palette.h"

#include "formats/pictures/plan_painter.h"

#include <QPainter>

namespace chicane {
namespace {

QIcon thumbnailOf(const TileKind& kind) {
    PlanProjection projection;
    projection.zoom = 2;
    projection.pixels = {2 * cellSize, 2 * cellSize};
    QPixmap pixmap(projection.pixels.toSize());
    QPainter painter(&pixmap);
    PlanPainter::paintLooseTile(painter, kind, {}, projection);
    painter.end();
    QIcon icon(pixmap);
    painter.begin(&pixmap);
    painter.setPen(QPen(accentColour, 18, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(pixmap.rect());
    painter.end();
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

} // namespace

TilePalette::TilePalette(Document& document, ToolBox& tools) : m_document(document) {
    setObjectName("palette");
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setIconSize({46, 46});
    setGridSize({62, 68});
    // The keys stay with the views, where they work the tools.
    setFocusPolicy(Qt::NoFocus);
    setStyleSheet("QListWidget { font-size: 9px; }");
    connect(&document, &Document::replaced, this, &TilePalette::refill);
    connect(this, &QListWidget::itemPressed, this,
            [this, &tools](QListWidgetItem* item) { tools.paintWith(m_refs[row(item)]); });
    connect(&tools, &ToolBox::currentChanged, this, [this, &tools] {
        if (tools.current().look().id == "tile" && count() > 0) {
            setCurrentRow(std::max(0, currentRow()), QItemSelectionModel::ClearAndSelect);
            tools.paintWith(m_refs[currentRow()]);
        } else {
            clearSelection();
        }
    });
    refill();
}

void TilePalette::refill() {
    const int chosen = currentRow();
    const bool inHand = !selectedItems().empty();
    clear();
    m_refs.clear();
    for (const TileKind* kind : m_document.assets().allTiles()) {
        const QString label = QString::fromStdString(kind->label);
        auto* item = new QListWidgetItem(thumbnailOf(*kind), label, this);
        item->setToolTip("<p>" + label.toHtmlEscaped() + "</p>");
        item->setSizeHint(gridSize() - QSize{1, 2});
        m_refs.push_back(kind->ref);
    }
    setCurrentRow(chosen, inHand ? QItemSelectionModel::ClearAndSelect : QItemSelectionModel::NoUpdate);
}

} // namespace chicane
