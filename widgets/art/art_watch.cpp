#include "widgets/art/art_watch.h"

#include "widgets/shell/wording.h"

#include <QApplication>

namespace chicane {
namespace {

constexpr const char* topic = "art";
/// Programs save a model, its materials and its textures one after another.
constexpr int delayMilliseconds = 250;

/// Empty if there is none.
std::string firstFaultOf(const Assets& assets) {
    if (!assets.unreadSets.empty()) {
        return assets.unreadSets.begin()->second;
    }
    for (const auto& [name, set] : assets.tileSets) {
        if (!set->faults.empty()) {
            return set->faults.begin()->second;
        }
    }
    return {};
}

} // namespace

ArtWatch::ArtWatch(Document& document, Notices& notices, std::function<bool()> isBusy)
    : m_document(document), m_notices(notices), m_isBusy(std::move(isBusy)) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(delayMilliseconds);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_delay, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_delay, qOverload<>(&QTimer::start));
    connect(&m_delay, &QTimer::timeout, this, &ArtWatch::look);
    connect(&document, &Document::trackChanged, this, &ArtWatch::followAssets);
}

void ArtWatch::followAssets() {
    if (std::exchange(m_watched, m_document.baked().assets) == m_document.baked().assets) {
        return;
    }
    watch();
    m_notices.withdraw(topic);
    // Undo may bring back art that was read long ago, and was not watched since.
    if (!m_watched->files.empty()) {
        m_delay.start();
    }
}

void ArtWatch::watch() {
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty()) {
        m_watcher.removePaths(old);
    }
    std::set<QString> paths;
    for (const std::string& path : m_document.assets().files) {
        // A file that is replaced drops out of the watch, so the nearest folder above it is watched too.
        QFileInfo file(textOf(path));
        if (file.exists()) {
            paths.insert(file.filePath());
        }
        do {
            file.setFile(file.absolutePath());
        } while (!file.exists() && !file.isRoot());
        paths.insert(file.filePath());
    }
    if (!paths.empty()) {
        m_watcher.addPaths({paths.begin(), paths.end()});
    }
}

void ArtWatch::look() {
    if (m_isBusy() || QApplication::activeModalWidget() != nullptr || QApplication::activePopupWidget() != nullptr) {
        m_delay.start();
        return;
    }
    watch();
    if (!m_document.reloadArt()) {
        return;
    }
    const std::string fault = firstFaultOf(m_document.assets());
    m_notices.post(topic, fault.empty() ? Notice{.text = "A tile set or model changed on disk, and has been reloaded."}
                                        : Notice{Notice::Tone::Trouble, textOf(fault)});
}

} // namespace chicane
