#include "formats/library/kit_files.h"

#include "core/edits/art_edits.h"
#include "core/model/basics/parallel.h"
#include "core/model/tile_map.h"
#include "formats/io/stored_paths.h"
#include "formats/io/zip_archive.h"
#include "formats/models/model_file.h"
#include "formats/track/tile_set_file.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace chicane {
namespace {

/// Some kits name a file "road.gltf.glb".
QString stemOf(const QString& path) {
    const QString stem = QFileInfo(path).completeBaseName();
    return isModelPath(stem) ? QFileInfo(stem).completeBaseName() : stem;
}

bool isClutter(const QString& relative) {
    return relative.contains(QRegularExpression(R"((^|/)(\.[^/.]|__MACOSX/))"));
}

bool isNotice(const QString& path) {
    return QFileInfo(path).fileName().contains(
        QRegularExpression("^(licen[cs]e|readme|credits)", QRegularExpression::CaseInsensitiveOption));
}

Result<QStringList> modelsIn(const QString& folder) {
    constexpr int mostFiles = 100'000;
    std::map<QString, std::map<std::ptrdiff_t, QStringList>> byStemAndFormat;
    int seen = 0;
    for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString path = files.next();
        if (++seen > mostFiles) {
            return fail("it holds more than {} files: choose the folder of one kit", mostFiles);
        }
        if (isModelPath(path) && !isClutter(QDir(folder).relativeFilePath(path))) {
            const auto rank =
                std::ranges::find(modelFormats, QFileInfo(path).suffix().toLower()) - modelFormats.begin();
            byStemAndFormat[stemOf(path)][rank].push_back(path);
        }
    }
    QStringList models;
    for (auto& [stem, byFormat] : byStemAndFormat) {
        byFormat.begin()->second.sort();
        models += byFormat.begin()->second;
    }
    if (models.isEmpty()) {
        return fail("it holds no .glb, .gltf, .obj, .vox or .grd file");
    }
    return models;
}

Result<QStringList> modelsInZip(const QString& path, const QByteArray& bytes, KitFiles& kit) {
    constexpr qint64 mostBytes = qint64{1} << 30;
    const auto isWanted = [](const QString& name) {
        const QStringList others{"bin", "mtl", "pal", "png", "jpg", "jpeg", "bmp"};
        return !isClutter(name) &&
               (isModelPath(name) || isNotice(name) || others.contains(QFileInfo(name).suffix().toLower()));
    };
    const auto unpacked = std::make_shared<KitFiles::Unpacked>();
    unpacked->name = QFileInfo(path).fileName();
    kit.unpacked.push_back(unpacked);
    if (!unpacked->folder.isValid()) {
        return cannot("unpack", path, unpacked->folder.errorString());
    }
    return readZip(bytes, isWanted, mostBytes).and_then([&](const NamedFiles& files) {
        Result<> written;
        for (const NamedFile& file : files) {
            const QString own = unpacked->folder.filePath(file.path);
            written = written.and_then([&] { return makeFolder(QFileInfo(own).path()); }).and_then([&] {
                return writeFile(own, file.bytes, file.path);
            });
            unpacked->notices += isNotice(own) ? QStringList{own} : QStringList{};
        }
        return written.and_then([&] { return modelsIn(unpacked->folder.path()); });
    });
}

Result<QStringList> modelsAt(const QString& path, KitFiles& kit) {
    if (QFileInfo(path).isDir()) {
        return within(path.toStdString(), modelsIn(path));
    }
    if (isKitPath(path)) {
        return readFile(path).and_then(
            [&](const QByteArray& bytes) { return within(path.toStdString(), modelsInZip(path, bytes, kit)); });
    }
    return QStringList{path};
}

const KitFiles::Unpacked* archiveOf(const KitFiles& kit, const QString& path) {
    const auto found = std::ranges::find_if(
        kit.unpacked, [&](const auto& each) { return path.startsWith(each->folder.path() + '/'); });
    return found == kit.unpacked.end() ? nullptr : found->get();
}

/// Beside the set, under the ZIP's name, or a like one if that would write over other files. It adds those to write.
Result<QString> unpackBeside(const QDir& beside, const KitFiles& kit, const KitFiles::Unpacked& archive,
                             NamedFiles& written) {
    QStringList paths = archive.notices;
    for (std::size_t index = 0; index < kit.files.size(); ++index) {
        paths += kit.kit.pieces[index].kind() ? kit.files[index].paths() : QStringList{};
    }
    paths.removeDuplicates();
    NamedFiles files;
    for (const QString& path : paths) {
        if (archiveOf(kit, path) == &archive && QFileInfo(path).isFile()) {
            const Result<QByteArray> bytes = readFile(path);
            if (!bytes) {
                return failure(bytes);
            }
            files.push_back({QDir(archive.folder.path()).relativeFilePath(path), *bytes});
        }
    }
    for (int number = 1;; ++number) {
        const QDir folder(beside.filePath(QFileInfo(archive.name).completeBaseName() +
                                          (number == 1 ? "" : QString("-%1").arg(number))));
        const auto isInTheWay = [&](const NamedFile& file) {
            return QFile::exists(folder.filePath(file.path)) && readFile(folder.filePath(file.path)) != file.bytes;
        };
        if (!QFileInfo(folder.path()).isFile() && std::ranges::none_of(files, isInTheWay)) {
            for (const NamedFile& file : files) {
                written.push_back({folder.filePath(file.path), file.bytes});
            }
            return folder.path();
        }
    }
}

} // namespace

bool isKitPath(const QString& path) {
    return QFileInfo(path).isDir() || path.endsWith(".zip", Qt::CaseInsensitive);
}

std::string KitFiles::shownPathOf(const KitPiece& piece) const {
    const QString path = QString::fromStdString(piece.entry.model);
    const Unpacked* archive = archiveOf(*this, path);
    return (archive == nullptr ? path : archive->name + path.mid(archive->folder.path().size())).toStdString();
}

Result<KitFiles> readKit(const QStringList& paths, Task& task) {
    KitFiles kit;
    QStringList models;
    for (const QString& path : paths) {
        const Result<QStringList> found = modelsAt(path, kit);
        if (!found) {
            return failure(found);
        }
        models += *found;
        if (models.size() > maxKitModels) {
            return fail("{}: that makes {} models, but the limit is {} at a time", path.toStdString(), models.size(),
                        maxKitModels);
        }
    }
    TileSetSpec names;
    for (const QString& path : models) {
        const std::string label = stemOf(path).toStdString();
        names.tiles.push_back({{freeArtName(names, ArtKind::Tile, label), label, path.toStdString()}});
        kit.kit.pieces.push_back({names.tiles.back()});
    }
    kit.files.resize(models.size());
    forEachInParallel(models.size(), [&](std::size_t index) {
        if (!task.carryOn(static_cast<double>(index) / static_cast<double>(models.size()))) {
            return;
        }
        KitPiece& piece = kit.kit.pieces[index];
        if (Result<ModelFile> file = loadModel(QString::fromStdString(piece.entry.model), {}, kit.files[index])) {
            piece.model = std::make_shared<Model>(std::move(file->model));
            piece.warnings = std::move(file->warnings);
        } else {
            piece.fault = QString::fromStdString(file.error().message)
                              .remove(QString::fromStdString(piece.entry.model + ": "))
                              .toStdString();
        }
    });
    return unlessCancelled(Result<KitFiles>(std::move(kit)), task);
}

std::optional<double> cellWidthIn(const TileSetSpec& set, const QString& setPath, const Kit& kit) {
    const QString folder =
        kit.pieces.empty() ? QString() : realFolderOf(QString::fromStdString(kit.pieces.front().entry.model)).path();
    for (const TileSpec& tile : set.tiles) {
        if (tile.grid && realFolderOf(pathFromSet(setPath, tile.model)).path() == folder) {
            return cellSize / tile.grid->scale;
        }
    }
    return std::nullopt;
}

Result<AddedKit> addKit(TileSetSpec& set, const QString& setPath, const KitFiles& kit) {
    const QDir beside = realFolderOf(setPath);
    AddedKit added;
    std::map<const KitFiles::Unpacked*, QString> folders;
    for (const auto& archive : kit.unpacked) {
        const Result<QString> folder = unpackBeside(beside, kit, *archive, added.files);
        if (!folder) {
            return failure(folder);
        }
        folders[archive.get()] = *folder;
    }
    for (const KitPiece& piece : kit.kit.pieces) {
        QString path = QString::fromStdString(piece.entry.model);
        if (const KitFiles::Unpacked* archive = archiveOf(kit, path)) {
            path.replace(0, archive->folder.path().size(), folders[archive]);
        }
        if (const std::optional<ArtKey> key = addPiece(set, piece, storedPathOf(beside, path).toStdString())) {
            added.keys.push_back(*key);
        }
    }
    if (std::max({set.tiles.size(), set.props.size(), set.cars.size()}) > TileMap::maxKinds) {
        return fail("{}: a set holds at most {} tiles, and as many props and cars", setPath.toStdString(),
                    TileMap::maxKinds);
    }
    return added;
}

} // namespace chicane
