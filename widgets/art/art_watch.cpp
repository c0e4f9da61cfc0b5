#include "widgets/art/art_watch.h"

#include "widgets/shell/wording.h"

namespace chicane {
namespace {

constexpr const char* topic = "art";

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
    : m_document(document), m_notices(notices), m_disk(std::move(isBusy)) {
    connect(&m_disk, &DiskWatch::mayHaveChanged, this, &ArtWatch::reload);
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
        m_disk.signalSoon();
    }
}

void ArtWatch::watch() {
    QStringList files;
    for (const std::string& path : m_document.assets().files) {
        files << textOf(path);
    }
    m_disk.watch(files);
}

void ArtWatch::reload() {
    watch();
    if (!m_document.reloadArt()) {
        return;
    }
    const std::string fault = firstFaultOf(m_document.assets());
    m_notices.post(topic, fault.empty() ? Notice{.text = "A tile set or model changed on disk, and has been reloaded."}
                                        : Notice{Notice::Tone::Trouble, textOf(fault)});
}

} // namespace chicane
