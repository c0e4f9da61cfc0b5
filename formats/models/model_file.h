#pragma once

#include "core/model/art/model.h"
#include "formats/io/file_log.h"
#include "formats/json/json_text.h"

namespace chicane {

struct ModelFile {
    Model model;
    std::vector<std::string> warnings;
    JsonText::Members facts;       ///< What only its format has, for `chicane info`.
    std::size_t triangleCount = 0; ///< Of a mesh, as its file has them.
};

/// Their extensions. Of a model that a kit has in several, the first is taken.
inline constexpr std::array modelFormats{"glb", "gltf", "vox", "grd", "obj"};

bool isModelPath(const QString& path);

/// Errors name the file. A .grd without a `palettePath` takes the .pal of its own name, or else the nearest main.pal
/// in its folder or one above.
Result<ModelFile> loadModel(const QString& path, const QString& palettePath, FileLog& files);
Result<ModelFile> loadModel(const QString& path);

} // namespace chicane
