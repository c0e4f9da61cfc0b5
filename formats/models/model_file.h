#pragma once

#include "core/model/art/model.h"
#include "formats/io/file_log.h"
#include "formats/json/json_text.h"

namespace chicane {

struct ModelFile {
    Model model;
    std::vector<std::string> warnings;
    JsonText::Members facts; ///< What only its format has, for `chicane info`.
};

/// Whether its extension is .vox, .grd or .obj.
bool isModelPath(const QString& path);

/// Errors name the file. A .grd without a `palettePath` takes the .pal of its own name, or else the nearest main.pal
/// in its folder or one above.
Result<ModelFile> loadModel(const QString& path, const QString& palettePath, FileLog& files);
Result<ModelFile> loadModel(const QString& path);

} // namespace chicane
