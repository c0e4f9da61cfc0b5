#include "widgets/window/start_page.h"

#include "drawing/view_picture.h"
#include "formats/library/asset_library.h"
#include "formats/track/track_file.h"
#include "resources/samples.h"
#include "widgets/document/wording.h"
#include "widgets/shell/theme.h"

#include <QLabel>
#include <QListWidget>
#include <QShortcut>
#include <QVBoxLayout>

namespace chicane {
namespace {

constexpr QSize trackPictureSize{208, 117};
constexpr int pathRole = Qt::UserRole;

/// As tall as its rows, so that the page scrolls as one.
class Shelf final : public QListWidget {
public:
    explicit Shelf(const QSize& pictureSize) {
        setViewMode(IconMode);
        setMovement(Static);
        setResizeMode(Adjust);
        setSelectionMode(NoSelection);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setIconSize(pictureSize);
        setGridSize(pictureSize + QSize{20, 38});
        viewport()->setCursor(Qt::PointingHandCursor);
    }

    void fitRows() {
        const int columns = std::max(1, (width() - 2) / gridSize().width());
        setFixedHeight((count() + columns - 1) / columns * gridSize().height() + 2);
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        QListWidget::resizeEvent(event);
        fitRows();
    }
};

QIcon cardOf(const QSize& size, const QString& icon) {
    QPixmap card(size);
    card.fill(QColor{43, 48, 58});
    if (!icon.isEmpty()) {
        QPainter painter(&card);
        iconNamed(icon).paint(&painter, QRect(card.rect().center() - QPoint{23, 23}, QSize{48, 48}));
    }
    return card;
}

} // namespace

StartPage::StartPage(const Profile& profile) : m_profile(profile) {
    setObjectName("startPage");
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setWidget(new QWidget);
    auto* column = new QVBoxLayout(widget());
    column->setContentsMargins(40, 16, 40, 8);
    m_painters.setMaxThreadCount(1);

    QListWidget* kinds = addShelf("startKinds", "New track", {170, 72});
    for (const auto& [label, icon, tip] : {std::tuple("City", "tile", "Streets of tiles, laid with a brush"),
                                           {"Circuit", "arc-road", "Free-form road with kerbs and barriers"},
                                           {"Rally", "terrain", "A dirt stage over hills"},
                                           {"Stunt", "stunt", "Loops, corkscrews and wall rides"},
                                           {"Import…", "ruler", "A real circuit, from GPX, KML, GeoJSON, CSV or SVG"},
                                           {"Open…", "search", "A track or a Tiled map"}}) {
        (new QListWidgetItem(cardOf(kinds->iconSize(), icon), label, kinds))->setToolTip(tip);
    }
    m_recent = addShelf("startRecent", "Recent", trackPictureSize);
    QListWidget* samples = addShelf("startSamples", "Samples", trackPictureSize);
    for (const QString& path : samplePaths()) {
        addTrack(*samples, textOf(loadTrack(path).value().name), path);
    }
    column->addStretch();
}

StartPage::~StartPage() {
    m_painters.clear();
}

QListWidget* StartPage::addShelf(const QString& name, const QString& title, const QSize& pictureSize) {
    auto* heading = new QLabel(title);
    heading->setObjectName(name + "Heading");
    heading->setProperty("heading", true);
    heading->setIndent(10);
    auto* shelf = new Shelf(pictureSize);
    shelf->setObjectName(name);
    widget()->layout()->addWidget(heading);
    widget()->layout()->addWidget(shelf);
    const auto choose = [this](const QModelIndex& index) {
        constexpr int kinds = std::ssize(namesOf(TrackStyle{}));
        if (const QString path = index.data(pathRole).toString(); !path.isEmpty()) {
            Q_EMIT trackChosen(path);
        } else if (index.row() < kinds) {
            Q_EMIT kindChosen(static_cast<TrackStyle>(index.row()));
        } else {
            Q_EMIT commandChosen(index.row() == kinds ? "import" : "open");
        }
    };
    connect(shelf, &QListWidget::clicked, this, choose);
    new QShortcut(
        Qt::Key_Return, shelf, this,
        [shelf, choose] {
            if (shelf->currentIndex().isValid()) {
                choose(shelf->currentIndex());
            }
        },
        Qt::WidgetShortcut);
    return shelf;
}

void StartPage::addTrack(QListWidget& shelf, const QString& label, const QString& path) {
    auto* item = new QListWidgetItem(cardOf(trackPictureSize, {}), label, &shelf);
    item->setData(pathRole, path);
    item->setToolTip(path.startsWith(':') ? "" : literalTip(path));
    item->setSizeHint(shelf.gridSize() - QSize{4, 4});
}

void StartPage::drawPicture(const QString& path) {
    // A very large track would keep the editor from closing for seconds.
    constexpr qint64 mostBytes = 2'000'000;
    if (m_pictures.contains(path) || QFileInfo(path).size() > mostBytes) {
        return;
    }
    m_painters.start([this, path, size = trackPictureSize * devicePixelRatioF()] {
        const Result<Baked> baked = AssetLibrary().loadAndBake(path);
        QMetaObject::invokeMethod(this, [this, path, picture = baked ? thumbnailPicture(*baked, size) : QImage()] {
            m_pictures[path] = picture;
            showPictures();
        });
    });
}

void StartPage::showPictures() {
    for (QListWidget* shelf : findChildren<QListWidget*>()) {
        for (int row = 0; row < shelf->count(); ++row) {
            const auto found = m_pictures.find(shelf->item(row)->data(pathRole).toString());
            if (found != m_pictures.end() && !found->second.isNull()) {
                shelf->item(row)->setIcon(QPixmap::fromImage(found->second));
            }
        }
    }
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    constexpr int mostRecent = 5;
    m_recent->clear();
    for (const QString& path : m_profile.recentTracks()) {
        if (QFile::exists(path) && !path.startsWith(':') && m_recent->count() < mostRecent) {
            // It may have been edited since.
            m_pictures.erase(path);
            addTrack(*m_recent, QFileInfo(path).completeBaseName(), path);
            drawPicture(path);
        }
    }
    static_cast<Shelf*>(m_recent)->fitRows();
    m_recent->setVisible(m_recent->count() > 0);
    findChild<QLabel*>("startRecentHeading")->setVisible(m_recent->count() > 0);
    std::ranges::for_each(samplePaths(), [this](const QString& path) { drawPicture(path); });
    showPictures();
}

void StartPage::hideEvent(QHideEvent* /*event*/) {
    m_painters.clear();
}

} // namespace chicane
