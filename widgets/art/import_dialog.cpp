#include "widgets/art/import_dialog.h"

#include "core/model/limits.h"
#include "widgets/art/piece_panel.h"
#include "widgets/document/wording.h"
#include "widgets/shell/job.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QListWidget>
#include <QPushButton>

#include <numeric>

namespace chicane {
namespace {

constexpr int piecePixels = 84;

QString captionOf(const KitPiece& piece, double weight) {
    const PieceUse use = useOf(piece);
    QString caption = piece.fault.empty() ? shortLabelOf(use) : "Fault";
    if (piece.tile && piece.tile->footprint.isLarge()) {
        caption += QString(" %1 × %2").arg(piece.tile->footprint.columns).arg(piece.tile->footprint.rows);
    }
    return caption + (weight > 0 ? " ★" : "") + (piece.warnings.empty() ? "" : " ⚠");
}

} // namespace

ImportDialog::ImportDialog(Kit& kit, QString setPath, QWidget* parent)
    : QDialog(parent),
      m_kit(kit),
      m_setPath(std::move(setPath)),
      m_list(new QListWidget),
      m_panel(new PiecePanel(kit, [this](const auto& change) { changeSelected(change); })),
      m_summary(new QLabel),
      m_cellWidth(new QDoubleSpinBox) {
    setWindowTitle(m_setPath.isEmpty() ? "Add Models" : "Import a Kit");
    m_list->setObjectName("pieces");
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->setIconSize({piecePixels, piecePixels});
    m_list->setGridSize({piecePixels + 46, piecePixels + 44});
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setStyleSheet("QListWidget { font-size: 11px; }");
    m_summary->setObjectName("summary");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_add = buttons->addButton(m_setPath.isEmpty() ? "Add" : "Import", QDialogButtonBox::AcceptRole);
    m_add->setDefault(true);
    auto* middle = new QHBoxLayout;
    middle->addWidget(m_list, 1);
    middle->addWidget(m_panel);
    auto* bottom = new QHBoxLayout;
    if (!m_setPath.isEmpty()) {
        bottom->addLayout(pathRow(), 1);
    }
    bottom->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(gridRow());
    layout->addLayout(middle, 1);
    layout->addLayout(bottom);
    resize(kit.pieces.size() > 8 ? 1130 : 870, 620);

    connect(m_list, &QListWidget::currentRowChanged, this, &ImportDialog::showPieces);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refill();
    m_list->setFocus();
}

QLayout* ImportDialog::gridRow() {
    m_cellWidth->setObjectName("cellWidth");
    m_cellWidth->setDecimals(4);
    m_cellWidth->setRange(0, cellSize / modelScaleRange.least);
    m_cellWidth->setSpecialValueText("No grid");
    m_cellWidth->setKeyboardTracking(false);
    m_cellWidth->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_cellWidth->setToolTip("In the models' own units. Changing it sorts every piece again.");
    auto* again = new QPushButton("Sort Again");
    again->setObjectName("sortAgain");
    again->setAutoDefault(false);
    connect(again, &QPushButton::clicked, this, &ImportDialog::sortAgain);
    connect(m_cellWidth, &QDoubleSpinBox::valueChanged, this, [this](double width) {
        constexpr double shownDigits = 1e-4;
        if (std::abs(width - m_kit.grid().cellWidth) > shownDigits) {
            sortAgain();
        }
    });
    auto* row = new QHBoxLayout;
    row->addWidget(m_summary, 1);
    row->addWidget(new QLabel("Cell width in the kit"));
    row->addWidget(m_cellWidth);
    row->addWidget(again);
    return row;
}

QLayout* ImportDialog::pathRow() {
    auto* path = new QLabel;
    path->setTextFormat(Qt::PlainText);
    path->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    path->setText(QDir::toNativeSeparators(m_setPath));
    auto* change = new QPushButton("Save the Set As…");
    change->setObjectName("changePath");
    change->setAutoDefault(false);
    connect(change, &QPushButton::clicked, this, [this, path] {
        QFileDialog dialog(this, "Save the Kit's Tile Set", m_setPath, "Tile sets (*.tileset)");
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix("tileset");
        if (dialog.exec() == QDialog::Accepted) {
            m_setPath = dialog.selectedFiles().front();
            path->setText(QDir::toNativeSeparators(m_setPath));
        }
    });
    auto* row = new QHBoxLayout;
    row->addWidget(change);
    row->addWidget(path, 1);
    return row;
}

void ImportDialog::sortAgain() {
    const double width = m_cellWidth->value();
    m_kit = runJob("Finding the roads", [&](Task& task) {
        Kit sorted = m_kit;
        return sorted.sort({.cellWidth = width > 0 ? std::optional(width) : std::nullopt}, task) ? sorted : m_kit;
    });
    refill();
}

void ImportDialog::refill() {
    m_weights = m_kit.brushWeights();
    m_order.resize(m_kit.pieces.size());
    std::iota(m_order.begin(), m_order.end(), 0);
    std::ranges::stable_sort(m_order, {}, [&](std::size_t index) {
        return std::tuple(m_kit.pieces[index].fault.empty(), useOf(m_kit.pieces[index]), m_weights[index] == 0);
    });
    const QSignalBlocker listQuiet(m_list);
    const QSignalBlocker widthQuiet(m_cellWidth);
    m_cellWidth->setValue(m_kit.grid().cellWidth);
    m_list->clear();
    for (const std::size_t index : m_order) {
        auto* item = new QListWidgetItem(iconOfPiece(m_kit.pieces[index], piecePixels), {}, m_list);
        item->setToolTip(literalTip(QFileInfo(textOf(m_kit.pieces[index].entry.model)).fileName()));
        item->setSizeHint(m_list->gridSize() - QSize{4, 4});
    }
    m_list->setCurrentRow(0);
    showPieces();
}

void ImportDialog::showPieces() {
    std::map<PieceUse, int> counts;
    for (int row = 0; row < m_list->count(); ++row) {
        const KitPiece& piece = m_kit.pieces[m_order[row]];
        m_list->item(row)->setText(textOf(piece.entry.label) + '\n' + captionOf(piece, m_weights[m_order[row]]));
        ++counts[piece.fault.empty() ? useOf(piece) : PieceUse::LeftOut];
    }
    QStringList parts;
    for (const auto& [use, count] : counts) {
        parts.push_back(QString("%1: %2").arg(shortLabelOf(use)).arg(count));
    }
    const bool hasPlain = std::ranges::any_of(m_weights, [](double weight) { return weight > 0; });
    m_summary->setText(parts.join("  ·  ") + (hasPlain ? "      ★ The road brush lays it" : ""));
    m_add->setEnabled(counts[PieceUse::LeftOut] < m_list->count());
    const std::size_t current = m_order[std::max(0, m_list->currentRow())];
    m_panel->showPiece(m_kit.pieces[current], m_weights[current]);
}

void ImportDialog::changeSelected(const std::function<void(KitPiece&)>& change) {
    QList<QListWidgetItem*> items = m_list->selectedItems();
    for (QListWidgetItem* item : items.contains(m_list->currentItem()) ? items : QList{m_list->currentItem()}) {
        if (KitPiece& piece = m_kit.pieces[m_order[m_list->row(item)]]; piece.model) {
            waitForJob("Finding its road", [&](Task&) { change(piece); });
            item->setIcon(iconOfPiece(piece, piecePixels));
        }
    }
    m_weights = m_kit.brushWeights();
    showPieces();
}

} // namespace chicane
