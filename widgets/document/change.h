#pragma once

#include "core/edits/art_edits.h"
#include "core/model/track.h"
#include "formats/io/files.h"

namespace chicane {

/// An edit that may write tile sets and models too.
struct Change {
    Change() = default;
    Change(Track edited, NamedFiles written = {}) : track(std::move(edited)), files(std::move(written)) {}

    Track track;
    NamedFiles files;               ///< By absolute path, in the order to write them.
    std::optional<ArtRef> mustBake; ///< If this entry then does not, the change is refused.
};

/// One file as it was before a change and after it, for the history.
class FileVersions {
public:
    /// Writes the file.
    static Result<FileVersions> write(const NamedFile& file);

    const QString& path() const { return m_path; }

    /// Neither touches a file that another program has written meanwhile, and undo leaves a new file in place.
    Result<> undo() const { return m_before.isNull() ? Result<>{} : exchange(m_after, m_before); }
    /// For a change that was refused, which must leave no new file either.
    void takeBack() const;
    Result<> redo() const { return exchange(m_before, m_after); }

private:
    Result<> exchange(const QByteArray& from, const QByteArray& to) const;

    QString m_path;
    /// Both compressed, since each stroke of the tile painter keeps a whole model. Null if there was no file.
    QByteArray m_before;
    QByteArray m_after;
};

} // namespace chicane
