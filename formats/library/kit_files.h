#pragma once

#include "core/edits/kits/kit.h"
#include "formats/io/file_log.h"

#include <QTemporaryDir>

namespace chicane {

inline constexpr qsizetype maxKitModels = 1000;

/// A folder or a ZIP.
bool isKitPath(const QString& path);

/// Models that have been read, but not yet sorted.
struct KitFiles {
    /// A ZIP's files, which lie in a temporary folder until the kit is added to a set.
    struct Unpacked {
        QString name;
        QTemporaryDir folder;
        QStringList notices; ///< Its licence and the like, which stay with its models.
    };

    Kit kit;
    std::vector<FileLog> files; ///< Beside its pieces.
    std::vector<std::shared_ptr<const Unpacked>> unpacked;

    /// As the designer knows it.
    std::string shownPathOf(const KitPiece& piece) const;
};

/// Each path is a model, a folder or a ZIP. Of a model that one of those has in several formats, only the best is read.
Result<KitFiles> readKit(const QStringList& paths, Task& task);

/// The width of a cell in the set's tiles from the same folder, so that a piece that is added later matches them.
std::optional<double> cellWidthIn(const TileSetSpec& set, const QString& setPath, const Kit& kit);

struct AddedKit {
    std::vector<ArtKey> keys;
    NamedFiles files; ///< What it needs of any ZIP, to be written beside the set. Their paths are absolute.
};

Result<AddedKit> addKit(TileSetSpec& set, const QString& setPath, const KitFiles& kit);

} // namespace chicane
