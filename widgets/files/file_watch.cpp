#include "widgets/files/file_watch.h"

#include "core/edits/merge.h"
#include "core/edits/terrain/ground_riders.h"
#include "formats/track/track_file.h"
#include "widgets/document/wording.h"
#include "widgets/shell/job.h"
#include "widgets/shell/messages.h"

#include <QFileInfo>

namespace chicane {
namespace {

constexpr const char* topic = "disk";
constexpr const char* artTopic = "art";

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

FileWatch::FileWatch(Document& document, QWidget& window, Notices& notices, std::function<bool()> isBusy)
    : m_document(document), m_window(window), m_notices(notices), m_disk(std::move(isBusy)) {
    connect(&m_disk, &DiskWatch::mayHaveChanged, this, &FileWatch::reloadArt);
    connect(&m_disk, &DiskWatch::mayHaveChanged, this, &FileWatch::settle);
    connect(&document, &Document::trackChanged, this, &FileWatch::followArt);
    connect(&document, &Document::replaced, this, &FileWatch::noteInStep);
    connect(&document, &Document::saved, this, &FileWatch::noteInStep);
}

FileWatch::Fingerprint FileWatch::fingerprint() const {
    const QFileInfo file(m_document.path());
    return {file.metadataChangeTime(), file.size()};
}

void FileWatch::noteInStep() {
    m_onDisk = m_document.track();
    m_isPutOff = false;
    m_seen = fingerprint();
    m_notices.withdraw(topic);
    watch();
}

void FileWatch::watch() {
    QStringList files(m_document.path().isEmpty() ? 0 : 1, m_document.path());
    std::ranges::transform(m_document.assets().files, std::back_inserter(files), QString::fromStdString);
    m_disk.watch(files);
}

void FileWatch::followArt() {
    if (std::exchange(m_art, m_document.baked().assets) != m_document.baked().assets) {
        watch();
        m_notices.withdraw(artTopic);
        // Undo may bring back art that was read long ago, and was not watched since.
        if (!m_art->files.empty()) {
            m_disk.signalSoon();
        }
    }
}

void FileWatch::reloadArt() {
    if (!m_document.assets().files.empty() && m_document.reloadArt()) {
        const std::string fault = firstFaultOf(m_document.assets());
        m_notices.post(artTopic, fault.empty()
                                     ? Notice{.text = "A tile set or model changed on disk, and has been reloaded."}
                                     : Notice{Notice::Tone::Trouble, textOf(fault)});
    }
}

bool FileWatch::mayOverwrite() {
    if (m_isPutOff) {
        m_seen = {};
    }
    return settle();
}

bool FileWatch::settle() {
    watch();
    if (m_document.path().isEmpty() || fingerprint() == m_seen) {
        return true;
    }
    m_seen = fingerprint();
    m_isPutOff = false;
    const QFileInfo file(m_document.path());
    const Result<Track> loaded =
        runJob("Reading " + file.fileName(), [&](Task&) { return loadTrack(file.filePath()); });
    if (loaded) {
        m_notices.withdraw(topic);
        return follow(*loaded);
    }
    m_document.history().resetClean();
    const QString text = file.exists()
                             ? QString("The file has changed and cannot be read. %1. Saving would replace it with "
                                       "the track as you have it.")
                                   .arg(textOf(loaded.error().message))
                             : QString("%1 is no longer on disk. Saving will write it again.").arg(file.fileName());
    m_notices.post(topic, {Notice::Tone::Trouble, text});
    return !file.exists();
}

bool FileWatch::follow(const Track& onDisk) {
    const Track base = std::exchange(m_onDisk, onDisk);
    if (onDisk == m_document.track()) {
        m_document.history().setClean();
        return true;
    }
    if (onDisk == base) {
        return true;
    }
    if (m_document.track() == base) {
        reload(onDisk);
        return false;
    }
    const QString question =
        QString(
            "Another program has changed %1, and you have unsaved edits.\n\nMerging and reloading can both be undone.")
            .arg(QFileInfo(m_document.path()).fileName());
    const int answer = ask(m_window, "The File Has Changed", question,
                           {{"Merge Both", QMessageBox::AcceptRole},
                            {"Reload", QMessageBox::DestructiveRole},
                            {"Keep Mine", QMessageBox::DestructiveRole},
                            {"Not Now", QMessageBox::RejectRole}});
    m_document.history().resetClean();
    if (answer == 0) {
        merge(base, onDisk);
    } else if (answer == 1) {
        reload(onDisk);
    } else if (answer == 3) {
        m_onDisk = base;
        m_isPutOff = true;
    }
    return answer == 2;
}

void FileWatch::reload(const Track& onDisk) {
    m_document.applyDespiteLocks("Reload", onDisk);
    m_document.history().setClean();
    m_notices.post(
        topic,
        {.text = QString("%1 changed on disk, and has been reloaded.").arg(QFileInfo(m_document.path()).fileName())});
}

void FileWatch::merge(const Track& base, const Track& onDisk) {
    const Merged merged =
        runJob("Merging", [&, ours = m_document.track()](Task&) { return mergeTracks(base, ours, onDisk); });
    m_document.applyDespiteLocks(
        "Merge", withGroundMerged(merged.track, m_document.track(), onDisk, m_document.assetsFor(merged.track)));
    if (!merged.conflicts.empty()) {
        m_notices.post(topic, {Notice::Tone::Trouble, QString("Merged, keeping your side of %1. The first is %2.")
                                                          .arg(counted(merged.conflicts.size(), "conflict"),
                                                               textOf(merged.conflicts.front().message))});
    }
}

} // namespace chicane
