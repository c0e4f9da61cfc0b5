#include "widgets/files/match_dialog.h"

#include "widgets/document/wording.h"
#include "widgets/shell/art_pictures.h"

#include "drawing/object_icons.h"
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

namespace chicane {
namespace {

constexpr int matchPixels = 52;
constexpr int arrowPixels = 20;

QListWidget* pictureList(const char* name, const QSize& picture) {
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setIconSize(picture);
    list->setGridSize(picture + QSize{22, 30});
    return list;
}

} // namespace

MatchDialog::MatchDialog(std::vector<ForeignTile> tiles, const Assets& assets, TileMatches& matches, QWidget* parent)
    : QDialog(parent),
      m_tiles(std::move(tiles)),
      m_assets(assets),
      m_matches(matches),
      m_theirs(pictureList("theirs", {2 * matchPixels + arrowPixels, matchPixels})),
      m_ours(pictureList("ours", {matchPixels, matchPixels})) {
    setWindowTitle("Match the Map's Tiles");
    std::ranges::stable_sort(m_tiles, std::greater{}, &ForeignTile::count);
    for (int row = 0; row < std::ssize(m_tiles); ++row) {
        auto* item = new QListWidgetItem(counted(m_tiles[row].count, "cell"), m_theirs);
        item->setToolTip(
            literalTip(textOf(fmt::format(R"(Tile {} of "{}")", m_tiles[row].id.second, m_tiles[row].id.first))));
        showMatch(row);
    }
    m_theirs->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_theirs->setCurrentRow(0);
    QPixmap grass(matchPixels, matchPixels);
    grass.fill(qColourOf(Theme{}.colourOf(Surface::Grass)));
    new QListWidgetItem(grass, "Ground", m_ours);
    for (const TileKind* kind : assets.allTiles()) {
        if (!kind->footprint.isLarge()) {
            (new QListWidgetItem(thumbnailOf(*kind), textOf(kind->label), m_ours))
                ->setToolTip(literalTip(textOf(kind->label)));
            m_kinds.push_back(kind);
        }
    }
    m_ours->setSelectionMode(QAbstractItemView::NoSelection);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Open the Map", QDialogButtonBox::AcceptRole);
    QPushButton* turn = buttons->addButton("Turn It", QDialogButtonBox::ResetRole);
    turn->setObjectName("turn");
    auto* advice =
        new QLabel("Roads have been guessed from their pictures. To change a match, select it and click a tile on the "
                   "right. The matches are remembered for every map in this folder.");
    advice->setWordWrap(true);
    auto* grid = new QGridLayout(this);
    grid->addWidget(advice, 0, 0, 1, 2);
    grid->addWidget(m_theirs, 1, 0);
    grid->addWidget(m_ours, 1, 1);
    grid->addWidget(buttons, 2, 0, 1, 2);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
    resize(840, 520);

    connect(m_ours, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
        const TileKind* kind = m_kinds[m_ours->row(item)];
        change([&](ForeignTile tile, TileMatch& match) {
            // As its namesake, it is turned to fit the picture.
            tile.type = kind == nullptr ? "" : kind->ref.name;
            match = kind == nullptr ? TileMatch{} : TileMatch{kind->ref, guessMatch(tile, m_assets).quarterTurns};
        });
    });
    connect(turn, &QPushButton::clicked, this, [this] {
        change([](const ForeignTile&, TileMatch& match) { match.quarterTurns = (match.quarterTurns + 3) & 3; });
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void MatchDialog::change(const std::function<void(const ForeignTile&, TileMatch&)>& edit) {
    for (const QListWidgetItem* item : m_theirs->selectedItems()) {
        const int row = m_theirs->row(item);
        edit(m_tiles[row], m_matches.tiles[m_tiles[row].id]);
        showMatch(row);
    }
}

void MatchDialog::showMatch(int row) {
    const ForeignTile& tile = m_tiles[row];
    const TileMatch& match = m_matches.tiles[tile.id];
    QPixmap pair(m_theirs->iconSize());
    pair.fill(Qt::transparent);
    QPainter painter(&pair);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setPen(palette().color(QPalette::Text));
    const QRect theirs(0, 0, matchPixels, matchPixels);
    const QRect ours = theirs.translated(matchPixels + arrowPixels, 0);
    tile.picture.isNull() ? painter.drawText(theirs, Qt::AlignCenter, QString::number(tile.id.second))
                          : painter.drawImage(theirs, tile.picture);
    painter.drawText(pair.rect(), Qt::AlignCenter, "→");
    painter.fillRect(ours, qColourOf(Theme{}.colourOf(Surface::Grass)));
    if (const TileKind* kind = m_assets.find(match.tile.value_or(TileRef{}))) {
        painter.drawPixmap(
            ours,
            thumbnailOf(*kind).pixmap(2 * matchPixels).transformed(QTransform().rotate(-90 * match.quarterTurns)));
    }
    painter.end();
    QIcon icon(pair);
    icon.addPixmap(pair, QIcon::Selected);
    m_theirs->item(row)->setIcon(icon);
}

} // namespace chicane
