#include "formats/io/files.h"
#include "formats/io/replace_files.h"
#include "formats/models/vox_file.h"
#include "resources/art/canvas.h"

#include <QDir>

using namespace chicane;

/// Saves the built-in models as .vox files under the folder that it is given.
int main(int argc, char** argv) try {
    if (argc != 2) {
        fmt::print(stderr, "Usage: chicane_art FOLDER\n");
        return 2;
    }
    art::Gallery gallery;
    art::drawRoads(gallery);
    art::drawLandscape(gallery);
    art::drawBuildings(gallery);
    art::drawProps(gallery);
    art::drawWilds(gallery);
    art::drawTrackside(gallery);
    art::drawCars(gallery);

    const QDir folder(QString::fromLocal8Bit(argv[1]));
    NamedFiles changed;
    for (const auto& [name, model] : gallery) {
        const NamedFile file{QString::fromStdString(name + ".vox"), writeVox(model)};
        // An untouched file spares the build from packing the resources again.
        if (readFile(folder.filePath(file.path)) != file.bytes) {
            changed.push_back(file);
        }
    }
    if (const Result<> written = replaceFiles(folder.path(), changed, {}); !written) {
        fmt::print(stderr, "{}\n", written.error().message);
        return 1;
    }
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
