#include "formats/models/model_file.h"

#include "formats/models/gltf_file.h"
#include "formats/models/grd_file.h"
#include "formats/models/obj_file.h"
#include "formats/models/vox_file.h"

namespace chicane {
namespace {

QString formatOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

Result<ModelFile> voxModelOf(const QByteArray& bytes) {
    return readVoxScene(bytes).map([](VoxScene scene) {
        return ModelFile{.model = std::move(scene.model),
                         .facts = {{"version", scene.version},
                                   {"models", scene.storedModels},
                                   {"storedVoxels", scene.storedVoxels},
                                   {"firstSize", Vec3(scene.firstSize)},
                                   {"instances", scene.instances},
                                   {"visibleInstances", scene.visibleInstances},
                                   {"placedVoxels", scene.placedVoxels},
                                   {"min", scene.lowestCorner}}};
    });
}

ModelFile meshModelOf(MeshFile file) {
    // As the file spells them, without the digits that a float adds.
    const auto floats = [](const glm::vec3& corner) {
        return JsonText::verbatim(fmt::format("[{}, {}, {}]", corner.x, corner.y, corner.z));
    };
    return {std::move(file.mesh),
            std::move(file.warnings),
            {{"vertices", file.vertexCount},
             {"min", floats(file.vertexBounds.min)},
             {"max", floats(file.vertexBounds.max)}},
            file.triangleCount};
}

/// Empty if there is none.
QString nearestPalette(const QFileInfo& grid, FileLog& files) {
    constexpr int mostFoldersUp = 3;
    QDir folder = grid.absoluteDir();
    if (QString own = folder.filePath(grid.completeBaseName() + ".pal"); files.exists(own)) {
        return own;
    }
    for (int left = mostFoldersUp; left >= 0; --left, folder.cdUp()) {
        if (QString shared = folder.filePath("main.pal"); files.exists(shared)) {
            return shared;
        }
    }
    const QFileInfoList beside = grid.absoluteDir().entryInfoList({"*.pal"}, QDir::Files);
    return beside.size() == 1 ? beside.front().filePath() : QString{};
}

Result<ModelFile> grdModelOf(const QByteArray& bytes, const QString& palettePath, FileLog& files) {
    const auto readColours = [&](const QByteArray& read) { return within(palettePath.toStdString(), readPal(read)); };
    const Result<std::vector<Colour>> palette =
        palettePath.isEmpty() ? std::vector<Colour>{} : files.read(palettePath).and_then(readColours);
    if (!palette) {
        return failure(palette);
    }
    return readGrd(bytes, *palette).map([&](GrdModel grid) {
        ModelFile file{std::move(grid.model)};
        if (palettePath.isEmpty()) {
            file.warnings.emplace_back("there is no .pal file beside it, so it is grey");
        } else if (grid.coloursMissing > 0) {
            file.warnings.push_back(fmt::format("{} lacks {} of its colours, so they are grey",
                                                palettePath.toStdString(), grid.coloursMissing));
        }
        if (grid.coloursMerged > 0) {
            file.warnings.push_back(
                fmt::format("it has more than 255 colours, so {} are drawn as the nearest other", grid.coloursMerged));
        }
        return file;
    });
}

Result<ModelFile> modelOf(const QByteArray& bytes, const QString& path, const QString& palettePath, FileLog& files) {
    if (bytes.isEmpty()) {
        return fail("the file is empty");
    }
    if (bytes.startsWith("version https://git-lfs")) {
        return fail(R"(this is only a Git LFS pointer: run "git lfs pull")");
    }
    if (formatOf(path) == "vox") {
        return voxModelOf(bytes);
    }
    if (bytes.startsWith("VOX ")) {
        return fail("this is a MagicaVoxel file: rename it to end in .vox");
    }
    if (formatOf(path) == "obj") {
        return readObj(bytes, QFileInfo(path).dir(), files).map(meshModelOf);
    }
    if (formatOf(path) == "gltf" || formatOf(path) == "glb") {
        return readGltf(bytes, QFileInfo(path).absoluteDir(), files).map(meshModelOf);
    }
    return grdModelOf(bytes, palettePath.isEmpty() ? nearestPalette(QFileInfo(path), files) : palettePath, files);
}

} // namespace

bool isModelPath(const QString& path) {
    return std::ranges::count(modelFormats, formatOf(path)) > 0;
}

Result<ModelFile> loadModel(const QString& path, const QString& palettePath, FileLog& files) {
    if (!isModelPath(path)) {
        return fail("{}: a model must be a .glb, .gltf, .obj, .vox or .grd file", path.toStdString());
    }
    return files.read(path).and_then(
        [&](const QByteArray& bytes) { return within(path.toStdString(), modelOf(bytes, path, palettePath, files)); });
}

Result<ModelFile> loadModel(const QString& path) {
    FileLog files;
    return loadModel(path, {}, files);
}

} // namespace chicane
