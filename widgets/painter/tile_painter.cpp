#include "widgets/painter/tile_painter.h"

#include "widgets/document/set_draft.h"
#include "widgets/document/wording.h"
#include "widgets/shell/art_pictures.h"
#include "widgets/shell/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>

namespace chicane {
namespace {

constexpr int portraitPixels = 200;

/// In the order of PaintTool.
constexpr std::array hints{
    "Drag to paint. A right-click picks a colour and a height.",
    "Drag a line. Its ends snap to the middles of the edges.",
    "Drag from corner to corner.",
    "Drag a quarter circle; its ends snap to the middles of the edges. Shift bends it the other way.",
    "Click an area of one colour and height.",
    "Click a square to take its colour and height.",
};

/// Those beside its first copy on the map. Elsewhere, a straight road that leads up to it.
std::vector<PaintCanvas::Neighbour> neighboursOf(const Track& track, const Assets& assets, const TileKind& kind) {
    const TileView view(track.tiles, assets);
    std::optional<Cell> placed;
    if (view.hasAny([&](const TileKind* each) { return each == &kind; })) {
        track.tiles.forEach([&](const Cell& cell, Tile tile) {
            if (!placed && view.kindOf(tile) == &kind) {
                placed = cell;
            }
        });
    }

    std::vector<PaintCanvas::Neighbour> neighbours;
    const std::vector<const TileKind*> kinds = assets.allTiles();
    for (const Side side : allSides) {
        const Vec3 offset = sideVector(side) * cellSize;
        if (placed) {
            const Placement own = track.tiles.at(*placed).placementIn(*placed);
            const Cell cell = placed->neighbour(nearestSide(own.turn(offset)));
            if (const TileKind* other = view.kindAt(cell)) {
                neighbours.push_back({*other, {offset, own.turnBack(track.tiles.at(cell).placementIn(cell).forward)}});
            }
            continue;
        }
        const auto straight = std::ranges::find_if(kinds, [&](const TileKind* other) {
            return other != &kind && other->role == TileRole::Road && !other->footprint.isLarge() &&
                   other->openings.count() == 2 && other->openings == other->openings.turnedBy(2);
        });
        if (straight != kinds.end()) {
            neighbours.push_back(
                {**straight, {offset, sideVector((*straight)->openings.has(side) ? Side::South : Side::East)}});
        }
    }
    return neighbours;
}

} // namespace

TilePainter::TilePainter(Document& document, ToolBox& tools, KeyBindings keys, QWidget* parent)
    : QWidget(parent, Qt::Window),
      m_document(document),
      m_canvas(new PaintCanvas(m_settings)),
      m_controls(new PaintControls(m_settings, keys)),
      m_portrait(new Turntable(portraitPixels)),
      m_finding(new QLabel),
      m_hint(new QLabel) {
    setObjectName("tilePainter");
    auto* place = new QLabel;
    m_hint->setObjectName("painterHint");
    m_hint->setTextFormat(Qt::PlainText);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* status = new QHBoxLayout;
    status->setContentsMargins(10, 3, 10, 5);
    status->addWidget(m_hint, 1);
    status->addWidget(place);
    auto* row = new QHBoxLayout;
    row->addWidget(m_controls);
    row->addWidget(m_canvas, 1);
    row->addWidget(makeSide(tools));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(row, 1);
    layout->addLayout(status);

    new QShortcut(Qt::Key_Escape, this, [this] { m_canvas->cancelStroke(); });
    new QShortcut(QKeySequence("Ctrl+Y"), this, [this] { m_document.history().redo(); });
    new QShortcut(QKeySequence("Ctrl+W"), this, [this] { close(); });
    connect(m_canvas, &PaintCanvas::stroked, this, &TilePainter::save);
    connect(m_canvas, &PaintCanvas::picked, m_controls, &PaintControls::take);
    connect(m_canvas, &PaintCanvas::pointed, place, &QLabel::setText);
    connect(m_controls, &PaintControls::changed, this, &TilePainter::showHint);
    connect(&document, &Document::trackChanged, this, &TilePainter::refresh);
    connect(&document, &Document::refused, m_hint, &QLabel::setText);
}

QWidget* TilePainter::makeSide(ToolBox& tools) {
    auto* side = new QWidget;
    side->setFixedWidth(portraitPixels + 22);
    auto* column = new QVBoxLayout(side);
    const auto addButton = [&](QBoxLayout* layout, const QString& text, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setObjectName(text);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QPushButton::clicked, this, run);
        layout->addWidget(button);
        return button;
    };
    m_finding->setObjectName("finding");
    m_finding->setTextFormat(Qt::PlainText);
    m_finding->setWordWrap(true);
    auto* steps = new QHBoxLayout;
    column->addLayout(steps);
    column->addWidget(m_portrait);
    column->addWidget(m_finding);
    column->addStretch();

    QUndoStack& history = m_document.history();
    QPushButton* undo = addButton(steps, "Undo", [this, &history] {
        if (!m_canvas->cancelStroke()) {
            history.undo();
        }
    });
    QPushButton* redo = addButton(steps, "Redo", [&history] { history.redo(); });
    undo->setIcon(iconNamed("undo"));
    redo->setIcon(iconNamed("redo"));
    new QShortcut(QKeySequence("Ctrl+Z"), undo, [undo] { undo->click(); });
    new QShortcut(QKeySequence("Ctrl+Shift+Z"), redo, [redo] { redo->click(); });
    redo->setEnabled(history.canRedo());
    undo->setEnabled(history.canUndo());
    connect(&history, &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    connect(&history, &QUndoStack::canRedoChanged, redo, &QWidget::setEnabled);

    addButton(column, "Place on the Map", [this, &tools] {
        tools.paintWith({m_tile});
        close();
    });
    addButton(column, "Close", [this] { close(); });
    return side;
}

void TilePainter::open(const TileRef& tile) {
    m_tile = tile;
    if (!testAttribute(Qt::WA_Moved)) {
        // Over the plan, so that as much as can be of the 3D view still shows.
        move(parentWidget()->mapToGlobal(QPoint{0, 40}));
    }
    show();
    raise();
    activateWindow();
    m_canvas->setFocus();
    refresh();
}

void TilePainter::refresh() {
    if (!isVisible()) {
        return;
    }
    const TileKind* kind = m_document.assets().find(m_tile);
    if (kind == nullptr || !kind->voxels || kind->contents().meshes.empty()) {
        m_canvas->showTile({}, {});
        m_portrait->showMesh(nullptr);
        m_finding->setText(
            "This tile is not in its set just now, its model cannot be read, or it is larger than a cell.");
        return;
    }
    const TileSetSpec& set = m_document.assets().findSet(m_tile.set)->spec;
    const QString file = textOf(std::ranges::find(set.tiles, m_tile.name, &ArtSpec::name)->model);
    // Qt takes "[*]" in a title for the modified mark, and a doubled one as it is.
    setWindowTitle(textOf(kind->label).replace("[*]", "[*][*]") + " - Tile Painter");
    m_canvas->showTile(*kind, neighboursOf(m_document.track(), m_document.assets(), *kind));
    m_controls->showColoursOf(*kind->voxels);
    m_portrait->showMesh(kind->contents().meshes.front().mesh);
    m_finding->setText(QString("It counts as %1.\n\nIts file is %2. Each stroke is saved at once.")
                           .arg(textOf(describe(*kind)), file));
}

void TilePainter::showHint() {
    m_hint->setText(hints[static_cast<std::size_t>(m_settings.tool)]);
    m_canvas->update();
}

void TilePainter::save(const Result<VoxelModel>& model) {
    const TileKind* kind = m_document.assets().find(m_tile);
    if (kind == nullptr || !kind->voxels || model == *kind->voxels) {
        return;
    }
    const auto changeFor = [&](const VoxelModel& voxels) {
        return SetDraft::open(m_document.track(), m_tile.set).and_then([&](SetDraft draft) {
            return draft.repaint(*kind, voxels).map([&] { return draft.change(); });
        });
    };
    m_document.applyChange("Paint Tile", model.and_then(changeFor));
}

} // namespace chicane
