#include "widgets/files/autosave.h"

#include "formats/io/files.h"
#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"
#include "formats/track/track_file.h"

#include <QDir>
#include <QUuid>
#include <QtConcurrentRun>

namespace chicane {
namespace {

constexpr int delayMilliseconds = 1500;
/// The copy is an ordinary track file with this one key more.
constexpr const char* originalPathKey = "recoveryOf";

QString lockPathOf(const QString& copyPath) {
    return copyPath + ".lock";
}

} // namespace

Autosave::Autosave(Document& document, QString folder)
    : m_document(document),
      m_folder(std::move(folder)),
      m_path(QDir(m_folder).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".track")),
      m_lock(lockPathOf(m_path)) {
    // Only a lock whose process has gone is stale, however old it is.
    m_lock.setStaleLockTime(0);
    m_pool.setMaxThreadCount(1);
    m_delay.setSingleShot(true);
    m_delay.setInterval(delayMilliseconds);
    connect(&m_delay, &QTimer::timeout, this, &Autosave::write);
    connect(&m_writing, &QFutureWatcherBase::finished, this, &Autosave::written);
    connect(&document, &Document::trackChanged, this, &Autosave::schedule);
    connect(&document, &Document::fileStateChanged, this, [this] { m_document.isModified() ? schedule() : discard(); });
}

Autosave::~Autosave() {
    m_pool.waitForDone();
}

void Autosave::schedule() {
    // Not restarted, so that steady work cannot put it off for ever.
    if (!m_delay.isActive()) {
        m_delay.start();
    }
}

void Autosave::write() {
    if (!m_document.isModified()) {
        return;
    }
    if (m_writing.isRunning()) {
        schedule();
        return;
    }
    Track copy = m_document.track();
    copy.unknown[originalPathKey].json = JsonText(m_document.path().toStdString()).text();
    m_writing.setFuture(QtConcurrent::run(&m_pool, [this, copy]() -> Result<> {
        if (Result<> made = makeFolder(m_folder); !made) {
            return made;
        }
        if (!m_lock.isLocked()) {
            m_lock.tryLock();
        }
        return saveTrack(copy, m_path);
    }));
}

void Autosave::written() {
    if (const Result<> result = m_writing.result()) {
        Q_EMIT succeeded();
    } else {
        Q_EMIT failed(QString::fromStdString(result.error().message));
    }
}

bool Autosave::flush() {
    m_writing.waitForFinished();
    write();
    return !m_document.isModified() || m_writing.result().has_value();
}

void Autosave::discard() {
    m_delay.stop();
    // In the same queue, so that it comes after any write that has begun.
    m_pool.start([path = m_path] { QFile::remove(path); });
}

std::vector<Orphan> findOrphans(const QString& folder) {
    std::vector<Orphan> orphans;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.track"}, QDir::Files, QDir::Time)) {
        auto claim = std::make_unique<QLockFile>(lockPathOf(file.filePath()));
        claim->setStaleLockTime(0);
        if (claim->tryLock() || claim->error() != QLockFile::LockFailedError) {
            orphans.push_back({file.filePath(), file.lastModified(), std::move(claim)});
        }
    }
    return orphans;
}

Result<Recovered> loadOrphan(const Orphan& orphan) {
    return loadTrack(orphan.copyPath).and_then([&](Track track) {
        const auto key = track.unknown.extract(originalPathKey);
        QString path;
        const auto readPath = [&](const JsonNode& node) { path = QString::fromStdString(node.text()); };
        return within(orphan.copyPath.toStdString(), readJson(key ? key.mapped().json : "\"\"", readPath)).map([&] {
            return Recovered{std::move(track), path};
        });
    });
}

} // namespace chicane
