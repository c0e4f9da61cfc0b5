#include "widgets/art/piece_panel.h"

#include "core/baking/parts/model_fit.h"
#include "core/baking/parts/voxel_mesh.h"
#include "core/edits/art_edits.h"
#include "core/model/limits.h"
#include "widgets/document/wording.h"
#include "widgets/shell/art_pictures.h"
#include "widgets/shell/theme.h"

#include "core/baking/tiles/plain_tiles.h"
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace chicane {
namespace {

constexpr int largePixels = 204;

QImage pictureOfPiece(const KitPiece& piece, int pixels) {
    if (!piece.model) {
        return iconNamed("error").pixmap(pixels / 2).toImage();
    }
    if (piece.tile) {
        return roadPictureOf(*piece.tile, pixels);
    }
    if (const auto* voxels = std::get_if<VoxelModel>(piece.model.get())) {
        const Vec3 size = voxels->size();
        return portraitOf(meshVoxels(resampled(*voxels, std::min(1.0, 64 / std::max({size.x, size.y, size.z}))), {}),
                          pixels);
    }
    return portraitOf(std::get<Mesh>(*piece.model), pixels);
}

QString noteOnPiece(const KitPiece& piece) {
    QString note = textOf(piece.tile ? describe(*piece.tile) : piece.fault);
    if (const auto* prop = std::get_if<PropSpec>(&piece.spec); prop != nullptr && piece.fault.empty()) {
        const Vec3 size = sizeOf(*piece.model) * prop->scale;
        note = textOf(fmt::format("{:.3g} x {:.3g} x {:.3g} u, where a cell is 68", size.x, size.y, size.z));
    }
    note = note.isEmpty() ? note : note.front().toUpper() + note.mid(1) + '.';
    note += piece.tile && !piece.tile->hasRoad() ? " If it has one, click on it." : "";
    for (const std::string& warning : piece.warnings) {
        note += "\nWarning: " + textOf(warning) + '.';
    }
    return note;
}

void giveUse(const Kit& kit, KitPiece& piece, PieceUse use) {
    if (use >= PieceUse::Prop) {
        kit.use(piece, use == PieceUse::LeftOut ? std::nullopt
                                                : std::optional(use == PieceUse::Prop ? ArtKind::Prop : ArtKind::Car));
        return;
    }
    kit.use(piece, ArtKind::Tile);
    if (!piece.tile || useOf(piece) == use) {
        return;
    }
    auto& spec = std::get<TileSpec>(piece.spec);
    spec.role = std::array{TileRole::Road, TileRole::Feature, TileRole::Park}[static_cast<std::size_t>(use)];
    if (use != PieceUse::Feature) {
        spec.markers.clear();
    }
    // A road needs somewhere to lead, until its openings are ticked.
    if (!piece.tile->hasRoad()) {
        spec.openings = Openings{Side::North, Side::South};
    }
    Kit::bake(piece);
}

} // namespace

PieceUse useOf(const KitPiece& piece) {
    if (piece.kind() != ArtKind::Tile) {
        return piece.kind() == ArtKind::Prop ? PieceUse::Prop : (piece.kind() ? PieceUse::Car : PieceUse::LeftOut);
    }
    if (!piece.tile || !piece.tile->hasRoad()) {
        return PieceUse::Scenery;
    }
    return piece.tile->role == TileRole::Road ? PieceUse::Road : PieceUse::Feature;
}

QString shortLabelOf(PieceUse use) {
    return std::array{"Road", "Feature", "Scenery", "Prop", "Car", "Left out"}[static_cast<std::size_t>(use)];
}

QIcon iconOfPiece(const KitPiece& piece, int pixels) {
    const QPixmap picture = QPixmap::fromImage(pictureOfPiece(piece, pixels));
    QIcon icon(piece.kind() || !piece.model ? picture : QIcon(picture).pixmap(pixels, QIcon::Disabled));
    icon.addPixmap(icon.pixmap(pixels), QIcon::Selected);
    return icon;
}

PiecePanel::PiecePanel(const Kit& kit, std::function<void(const Change&)> submit)
    : m_submit(std::move(submit)),
      m_picture(new PictureLabel),
      m_note(new QLabel),
      m_form(new QFormLayout),
      m_use(new QComboBox),
      m_fit(new QComboBox),
      m_weight(new QDoubleSpinBox) {
    setFixedWidth(290);
    m_picture->setObjectName("piecePicture");
    m_note->setObjectName("pieceNote");
    m_note->setTextFormat(Qt::PlainText);
    m_note->setWordWrap(true);
    m_note->setAlignment(Qt::AlignTop);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_use->setObjectName("use");
    m_use->addItems({"Road", "Feature: road that is placed by hand", "Scenery", "Prop", "Car body", "Leave it out"});
    m_fit->setObjectName("fit");
    m_fit->addItems({"With the kit", "Scaled to one cell", "Centred at its own size"});
    m_weight->setObjectName("weight");
    m_weight->setRange(brushWeightRange.least, brushWeightRange.most);
    m_weight->setDecimals(1);
    m_weight->setKeyboardTracking(false);
    m_weight->setToolTip("How often the road brush lays it, beside the others of its shape");
    m_form->addRow("Use as", m_use);
    m_form->addRow("Fit", m_fit);
    m_form->addRow("Cells", cellsRow());
    m_form->addRow("Opens to", openingsRow());
    m_form->addRow("Brush weight", m_weight);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 0, 0, 0);
    layout->addWidget(m_picture, 0, Qt::AlignHCenter);
    layout->addLayout(m_form);
    layout->addWidget(m_note, 1);

    m_picture->onClick = [this](const QPointF& share) {
        changeTile([share](TileSpec& spec, const KitPiece& piece) {
            if (piece.tile) {
                pointAtRoad(spec, pointInRoadPicture(*piece.tile, share));
            }
        });
    };
    connect(m_use, &QComboBox::activated, this, [this, &kit](int index) {
        m_submit([&](KitPiece& piece) { giveUse(kit, piece, static_cast<PieceUse>(index)); });
    });
    connect(m_fit, &QComboBox::activated, this, [this, &kit](int index) {
        m_submit([&](KitPiece& piece) {
            kit.use(piece, ArtKind::Tile, index == 0 ? std::nullopt : std::optional(static_cast<Fit>(index)));
        });
    });
    connect(m_weight, &QDoubleSpinBox::valueChanged, this, [this](double weight) {
        changeTile([weight](TileSpec& spec, const KitPiece&) { spec.brushWeight = weight; });
    });
}

void PiecePanel::changeTile(const std::function<void(TileSpec&, const KitPiece&)>& change) {
    if (m_isShowing) {
        return;
    }
    m_submit([&](KitPiece& piece) {
        if (auto* spec = std::get_if<TileSpec>(&piece.spec)) {
            change(*spec, piece);
            Kit::bake(piece);
        }
    });
}

QWidget* PiecePanel::openingsRow() {
    auto* row = new QWidget;
    auto* grid = new QGridLayout(row);
    grid->setContentsMargins({});
    int count = 0;
    for (const Side side : {Side::North, Side::East, Side::South, Side::West}) {
        auto* box = m_openings[static_cast<std::size_t>(side)] = new QCheckBox(labelOf(side));
        box->setObjectName(textOf(nameOf(side)));
        grid->addWidget(box, count % 2, count / 2);
        ++count;
        connect(box, &QCheckBox::clicked, this, [this, side](bool opens) {
            changeTile([=](TileSpec& spec, const KitPiece& piece) {
                Openings& openings = spec.openings.emplace(piece.tile ? piece.tile->openings : Openings{});
                opens ? openings.add(side) : openings.remove(side);
                spec.role = openings.count() > 0 && spec.role != TileRole::Park ? spec.role : std::nullopt;
            });
        });
    }
    return row;
}

QWidget* PiecePanel::cellsRow() {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (const std::size_t axis : {0, 1}) {
        auto* box = m_cells[axis] = new QSpinBox;
        box->setRange(1, maxPieceCells);
        box->setKeyboardTracking(false);
        box->setSuffix(axis == 0 ? " along x" : " along z");
        layout->addWidget(box);
        connect(box, &QSpinBox::valueChanged, this, [this, axis](int cells) {
            changeTile([=](TileSpec& spec, const KitPiece&) {
                if (spec.grid) {
                    (axis == 0 ? spec.grid->cells.columns : spec.grid->cells.rows) = cells;
                }
            });
        });
    }
    return row;
}

void PiecePanel::showPiece(const KitPiece& piece, double brushWeight) {
    const QScopedValueRollback showing(m_isShowing, true);
    const auto* spec = std::get_if<TileSpec>(&piece.spec);
    const GridFit* grid = spec != nullptr && spec->grid ? &*spec->grid : nullptr;
    m_picture->showPicture(pictureOfPiece(piece, largePixels), piece.tile && (!piece.tile->hasRoad() || spec->roadAt));
    m_note->setText(noteOnPiece(piece));
    m_use->setCurrentIndex(static_cast<int>(useOf(piece)));
    m_use->setEnabled(piece.model != nullptr);
    m_fit->setCurrentIndex(spec == nullptr || grid != nullptr ? 0 : static_cast<int>(spec->fit));
    m_cells[0]->setValue(grid == nullptr ? 1 : grid->cells.columns);
    m_cells[1]->setValue(grid == nullptr ? 1 : grid->cells.rows);
    for (const Side side : allSides) {
        m_openings[static_cast<std::size_t>(side)]->setChecked(piece.tile && piece.tile->openings.has(side));
    }
    m_weight->setValue(brushWeight);
    m_form->setRowVisible(m_fit, spec != nullptr);
    m_form->setRowVisible(m_cells[0]->parentWidget(), grid != nullptr);
    m_form->setRowVisible(m_openings[0]->parentWidget(), piece.tile.has_value());
    m_form->setRowVisible(m_weight, piece.tile && suitsBrush(*piece.tile));
}

} // namespace chicane
