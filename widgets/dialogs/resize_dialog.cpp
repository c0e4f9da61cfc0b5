#include "widgets/dialogs/resize_dialog.h"

#include "widgets/document/wording.h"

#include <QButtonGroup>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

namespace chicane {
namespace {

QSpinBox* cellsBox(const QString& name, int value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(1, maxMapCells);
    box->setValue(value);
    box->setSuffix(" cells");
    return box;
}

} // namespace

ResizeDialog::ResizeDialog(Track track, QWidget* parent)
    : QDialog(parent),
      m_track(std::move(track)),
      m_columns(cellsBox("columns", m_track.size().columns)),
      m_rows(cellsBox("rows", m_track.size().rows)),
      m_anchors(new QButtonGroup(this)),
      m_loss(new QLabel) {
    setWindowTitle("Resize the Map");
    setMinimumWidth(380);
    setStyleSheet("QToolButton:checked { background: #966816; border: 1px solid #ffb020; border-radius: 3px; }");
    m_loss->setObjectName("loss");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Resize", QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout(this);
    form->addRow("West to east", m_columns);
    form->addRow("North to south", m_rows);
    form->addRow("Anchor", makeAnchors());
    form->addRow(m_loss);
    form->addRow(buttons);
    connect(m_columns, &QSpinBox::valueChanged, this, &ResizeDialog::showLoss);
    connect(m_rows, &QSpinBox::valueChanged, this, &ResizeDialog::showLoss);
    connect(m_anchors, &QButtonGroup::idClicked, this, &ResizeDialog::showLoss);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showLoss();
}

QLayout* ResizeDialog::makeAnchors() {
    constexpr std::array arrows{"↖", "↑", "↗", "←", "•", "→", "↙", "↓", "↘"};
    auto* grid = new QGridLayout;
    grid->setSpacing(2);
    for (int place = 0; place < std::ssize(arrows); ++place) {
        auto* button = new QToolButton;
        button->setObjectName(QString("anchor%1").arg(place));
        button->setText(arrows[place]);
        button->setToolTip("Keep this part of the map where it is");
        button->setCheckable(true);
        button->setChecked(place == 4);
        button->setFixedSize(30, 28);
        m_anchors->addButton(button, place);
        grid->addWidget(button, place / 3, place % 3);
    }
    grid->setColumnStretch(3, 1);
    return grid;
}

MapSize ResizeDialog::mapSize() const {
    return {m_columns->value(), m_rows->value()};
}

MapAnchor ResizeDialog::anchor() const {
    return {m_anchors->checkedId() % 3, m_anchors->checkedId() / 3};
}

void ResizeDialog::showLoss() {
    const MapSize size = mapSize();
    const Cell shift = shiftOnResize(m_track.size(), size, anchor());
    std::size_t tiles = 0;
    m_track.tiles.forEach(
        [&](const Cell& cell, Tile) { tiles += size.contains({cell.x + shift.x, cell.z + shift.z}) ? 0 : 1; });
    std::size_t objects = 0;
    forEachObject(m_track, [&](const auto& object) {
        objects +=
            size.bounds().contains(flat(object.placement().position) + Vec3{shift.x, 0, shift.z} * cellSize) ? 0 : 1;
    });
    m_loss->setStyleSheet(tiles + objects > 0 ? "color: #ff9a9a;" : "");
    m_loss->setText(tiles + objects == 0 ? "Everything fits."
                                         : QString("Cuts off %1, and leaves %2 off the map.")
                                               .arg(counted(tiles, "tile"), counted(objects, "object")));
}

} // namespace chicane
