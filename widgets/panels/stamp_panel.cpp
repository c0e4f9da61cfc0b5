#include "widgets/panels/stamp_panel.h"

#include "drawing/plan_painter.h"
#include "formats/track/track_file.h"
#include "widgets/document/wording.h"
#include "widgets/shell/job.h"
#include "widgets/shell/theme.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace chicane {

StampPanel::StampPanel(Document& document, StampShelf& shelf) : m_document(document), m_shelf(shelf) {
    setObjectName("stamps");
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setIconSize({72, 60});
    setGridSize({84, 84});
    setFocusPolicy(Qt::NoFocus);
    setSelectionMode(NoSelection);
    setStyleSheet("QListWidget { font-size: 11px; }");
    connect(this, &QListWidget::itemClicked, this,
            [this](QListWidgetItem* item) { m_shelf.take(item->data(Qt::UserRole).toString()); });
    connect(&shelf, &StampShelf::changed, this, [this] {
        m_isStale = true;
        refill();
    });
}

void StampPanel::showEvent(QShowEvent* event) {
    QListWidget::showEvent(event);
    refill();
}

void StampPanel::refill() {
    if (!isVisible() || !std::exchange(m_isStale, false)) {
        return;
    }
    clear();
    for (const QString& path : m_shelf.paths()) {
        const Result<Stamp> stamp = runJob("Reading stamps", [&](Task&) { return loadStamp(path); });
        const QString key = count() < 9 ? QString("%1  ").arg(count() + 1) : "";
        auto* item = new QListWidgetItem(iconNamed("error"), key + QFileInfo(path).completeBaseName(), this);
        item->setData(Qt::UserRole, path);
        item->setToolTip(literalTip(stamp ? path : textOf(stamp.error().message)));
        if (stamp) {
            const Baked baked = bakeQuickly(stamp->contents, m_document.assetsFor(stamp->contents));
            item->setIcon(QPixmap::fromImage(planPicture(baked, iconSize() * 2)));
        }
    }
}

void StampPanel::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0) {
        QPainter painter(viewport());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         "Select a piece of track and choose Save as Stamp, or drop a .stamp file on the window.");
    }
}

void StampPanel::contextMenuEvent(QContextMenuEvent* event) {
    QMenu menu;
    menu.addAction("Add from a File…", this, [this] { m_shelf.chooseAndTake(); });
    if (const QListWidgetItem* item = itemAt(event->pos())) {
        menu.addAction("Take off the Shelf", this,
                       [this, path = item->data(Qt::UserRole).toString()] { m_shelf.forget(path); });
    }
    menu.exec(event->globalPos());
}

} // namespace chicane
