#include "formats/io/replace_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>

namespace chicane {
namespace {

constexpr const char* stagePrefix = ".chicane-";
/// Written once all is staged. It lists each file's path, and whether it is written or removed.
constexpr const char* journalName = "journal.json";

std::filesystem::path nativePath(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

/// Makes other programs wait for the folder, so that a stage found there belongs to a dead one. The system lets go
/// when a program dies, which a lock file would not.
class FolderLock {
public:
    explicit FolderLock(const QString& folder) : m_descriptor(open(nativePath(folder).c_str(), O_RDONLY | O_CLOEXEC)) {
        flock(m_descriptor, LOCK_EX);
    }
    ~FolderLock() { close(m_descriptor); }
    Q_DISABLE_COPY_MOVE(FolderLock)

private:
    int m_descriptor;
};

/// Where a link leads in the end, even if nothing is there yet.
QString followLinks(QString path) {
    constexpr int mostLinks = 40;
    for (int followed = 0; followed < mostLinks && QFileInfo(path).isSymLink(); ++followed) {
        path = QFileInfo(path).symLinkTarget();
    }
    return path;
}

/// One file of a folder that is to be written or removed.
class Replacement {
public:
    Replacement(const QDir& folder, const QString& path, bool removes, const QDir& stage, std::size_t number)
        : m_shown(folder.filePath(path)),
          m_target(removes ? m_shown : followLinks(m_shown)),
          m_staged(removes ? QString() : stage.filePath(QString("new%1").arg(number))),
          m_backup(stage.filePath(QString("old%1.%2").arg(QString::number(number), QFileInfo(path).suffix()))) {}

    Result<> stage(const QByteArray& bytes) const { return writeFile(m_staged, bytes, m_shown); }

    Result<> prepare() const {
        const QFileInfo file(m_target);
        if (file.isDir() || (file.isSymLink() && !m_staged.isEmpty())) {
            return cannot("replace", m_shown, file.isDir() ? "it is a folder" : "its links run in a circle");
        }
        Result<> ready = requireWritable(m_shown).and_then(
            [&] { return m_staged.isEmpty() ? Result<>{} : makeFolder(file.path()); });
        if (!ready || !file.exists()) {
            return ready;
        }
        if (!m_staged.isEmpty()) {
            QFile::setPermissions(m_staged, file.permissions());
        }
        std::error_code error;
        std::filesystem::copy(nativePath(m_target), nativePath(m_backup), std::filesystem::copy_options::copy_symlinks,
                              error);
        return resultOf(error);
    }

    Result<> apply() const { return moveIn(m_staged); }
    bool takeBack() const { return moveIn(QFile::exists(m_backup) ? m_backup : QString()).has_value(); }

    /// Not if it is done, nor if someone has changed the file since.
    bool isPending() const {
        const auto bytesAt = [](const QString& path) {
            return QFile::exists(path) ? std::optional(readFile(path).value_or(QByteArray{})) : std::nullopt;
        };
        return (m_staged.isEmpty() || QFile::exists(m_staged)) && bytesAt(m_target) == bytesAt(m_backup);
    }

private:
    Result<> resultOf(const std::error_code& error) const {
        return error ? cannot("replace", m_shown, QString::fromStdString(error.message())) : Result<>{};
    }

    /// Unlike QFile's, this rename replaces its target in one step.
    Result<> moveIn(const QString& source) const {
        std::error_code error;
        if (source.isEmpty()) {
            std::filesystem::remove(nativePath(m_target), error);
        } else {
            std::filesystem::rename(nativePath(source), nativePath(m_target), error);
        }
        // A link may lead to another disk.
        if (error == std::errc::cross_device_link) {
            return readFile(source).and_then([&](const QByteArray& bytes) { return writeFile(m_shown, bytes); });
        }
        return resultOf(error);
    }

    QString m_shown;
    QString m_target;
    QString m_staged; ///< Empty if the file is to be removed.
    QString m_backup; ///< There is none there if the file is new.
};

Result<> applyAll(const std::vector<Replacement>& replacements, QTemporaryDir& stage) {
    for (std::size_t done = 0; done < replacements.size(); ++done) {
        Result<> applied = replacements[done].apply();
        if (applied) {
            continue;
        }
        if (std::count_if(replacements.begin(), replacements.begin() + done, std::not_fn(&Replacement::takeBack)) > 0) {
            // Under a name that the next run will not tidy away.
            const QString kept = stage.path() + "-earlier";
            stage.setAutoRemove(false);
            return fail("{}. The earlier files are in {}", applied.error().message,
                        (QDir().rename(stage.path(), kept) ? kept : stage.path()).toStdString());
        }
        QFile::remove(stage.filePath(journalName));
        return applied;
    }
    return {};
}

void finishStages(const QDir& folder) {
    const auto hiddenFolders = QDir::Dirs | QDir::Hidden | QDir::NoSymLinks;
    for (const QString& name : folder.entryList({QString(stagePrefix) + "??????"}, hiddenFolders)) {
        QDir stage(folder.filePath(name));
        const QByteArray journal = readFile(stage.filePath(journalName)).value_or(QByteArray{});
        std::size_t number = 0;
        bool isDone = true;
        for (const auto& entry : QJsonDocument::fromJson(journal).array()) {
            const QString path = QDir::cleanPath(entry[0].toString());
            const Replacement replacement(folder, path, entry[1].toBool(), stage, number++);
            const bool isInside = QDir::isRelativePath(path) && !path.startsWith("..");
            isDone = (!isInside || !replacement.isPending() || replacement.apply()) && isDone;
        }
        if (isDone) {
            stage.removeRecursively();
        }
    }
}

} // namespace

void finishInterruptedWrites(const QString& folder) {
    const FolderLock lock(folder);
    finishStages(folder);
}

Result<> replaceFiles(const QString& folder, const NamedFiles& files, const QStringList& obsolete) {
    if (Result<> made = makeFolder(folder); !made) {
        return made;
    }
    const QDir destination(folder);
    const FolderLock lock(folder);
    finishStages(destination);
    QTemporaryDir stage(destination.filePath(QString(stagePrefix) + "XXXXXX"));
    if (!stage.isValid()) {
        return cannot("write in", folder, stage.errorString());
    }
    std::vector<Replacement> replacements;
    QJsonArray journal;
    const auto add = [&](const QString& path, bool removes) -> const Replacement& {
        journal.append(QJsonArray{path, removes});
        return replacements.emplace_back(destination, path, removes, stage.path(), replacements.size());
    };
    for (const NamedFile& file : files) {
        if (Result<> staged = add(file.path, false).stage(file.bytes); !staged) {
            return staged;
        }
    }
    for (const QString& path : obsolete) {
        add(path, true);
    }
    for (const Replacement& replacement : replacements) {
        if (Result<> prepared = replacement.prepare(); !prepared) {
            return prepared;
        }
    }
    return writeFile(stage.filePath(journalName), QJsonDocument(journal).toJson(), folder).and_then([&] {
        return applyAll(replacements, stage);
    });
}

} // namespace chicane
