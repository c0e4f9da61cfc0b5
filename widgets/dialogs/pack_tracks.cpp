#include "widgets/dialogs/pack_tracks.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QListWidget>
#include <QPushButton>

#include <functional>
#include <utility>

namespace chicane {

PackTracks::PackTracks(QString openName, QString openPath)
    : m_openName(std::move(openName)), m_openPath(std::move(openPath)), m_list(new QListWidget) {
    m_list->setObjectName("tracks");
    m_list->setTextElideMode(Qt::ElideLeft);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setMinimumHeight(60);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(m_list, 0, 0, 4, 1);
    const auto addButton = [&](const QString& name, const QString& text, const std::function<void()>& run,
                               const std::function<bool()>& isEnabled) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        grid->addWidget(button, grid->count() - 1, 1);
        const auto refresh = [button, isEnabled] { button->setEnabled(isEnabled()); };
        connect(button, &QPushButton::clicked, this, [this, run] {
            run();
            Q_EMIT changed();
        });
        connect(m_list, &QListWidget::currentRowChanged, button, refresh);
        connect(this, &PackTracks::changed, button, refresh);
    };
    addButton("addTracks", "Add…", [this] { chooseMore(); }, [] { return true; });
    addButton(
        "removeTrack", "Remove", [this] { delete m_list->currentItem(); },
        [this] { return m_list->currentRow() >= 0 && m_list->count() > 1; });
    addButton("trackUp", "Up", [this] { moveCurrent(-1); }, [this] { return m_list->currentRow() > 0; });
    addButton(
        "trackDown", "Down", [this] { moveCurrent(1); },
        [this] { return m_list->currentRow() >= 0 && m_list->currentRow() + 1 < m_list->count(); });
    setMaximumHeight(grid->minimumSize().height());
}

QStringList PackTracks::paths() const {
    QStringList all;
    for (int row = 0; row < m_list->count(); ++row) {
        all << m_list->item(row)->data(Qt::UserRole).toString();
    }
    return all;
}

void PackTracks::setPaths(const QStringList& paths) {
    m_list->clear();
    for (const QString& path : paths) {
        add(path);
    }
    Q_EMIT changed();
}

void PackTracks::add(const QString& path) {
    const bool isOpen = path.isEmpty() || (QFile::exists(path) && QFileInfo(path) == QFileInfo(m_openPath));
    auto* item = new QListWidgetItem(isOpen ? m_openName + " (open in the editor)" : path, m_list);
    item->setData(Qt::UserRole, isOpen ? "" : path);
}

void PackTracks::chooseMore() {
    const QString folder = m_openPath.isEmpty() ? QDir::homePath() : QFileInfo(m_openPath).path();
    for (const QString& path : QFileDialog::getOpenFileNames(this, "Add Tracks", folder, "Tracks (*.track)")) {
        add(path);
    }
}

void PackTracks::moveCurrent(int rows) {
    const int row = m_list->currentRow();
    m_list->insertItem(row + rows, m_list->takeItem(row));
    m_list->setCurrentRow(row + rows);
}

} // namespace chicane
