#include "app/cli/commands.h"
#include "app/cli/reports.h"
#include "core/model/names.h"
#include "formats/library/kit_files.h"
#include "formats/library/set_cache.h"
#include "formats/models/model_file.h"
#include "formats/track/tile_set_file.h"

namespace chicane::cli {
namespace {

Report describeModel(const std::string& path, const ModelFile& file) {
    Report report{.complaints = warningsText(path, file.warnings)};
    if (const auto* voxels = std::get_if<VoxelModel>(&file.model)) {
        const Vec3 size = voxels->filledBox().size();
        report.json = {{"voxels", voxels->filledCount()}, {"size", size}, {"box", Vec3(voxels->size())}};
        report.text =
            fmt::format("{}: {} voxels, {} x {} x {} (y up)\n", path, voxels->filledCount(), size.x, size.y, size.z);
    } else {
        const std::size_t triangles = file.triangleCount;
        const Vec3 size = sizeOf(file.model);
        report.json = {{"triangles", triangles}, {"size", size}};
        report.text = fmt::format("{}: {} triangles, {:g} x {:g} x {:g}\n", path, triangles, size.x, size.y, size.z);
    }
    report.json.insert(report.json.end(), file.facts.begin(), file.facts.end());
    report.json.emplace_back("warnings", JsonText::list(eachAsJson(file.warnings, std::identity{})));
    return report;
}

JsonText tileJson(const TileKind& kind) {
    JsonText::Members members{{"name", kind.ref.name},
                              {"kind", nameOf(kind.role)},
                              {"openings", JsonText::list(eachAsJson(kind.openings.sides(), nameOf<Side>))},
                              {"roadHeight", kind.roadHeight},
                              {"cells", JsonText::list({kind.footprint.columns, kind.footprint.rows})}};
    if (kind.openings.count() > 0) {
        members.insert(members.end(), {{"roadWidth", kind.width},
                                       {"radius", kind.found->radius},
                                       {"climb", kind.course ? kind.course->climb() : 0},
                                       {"brushWeight", kind.role == TileRole::Road ? kind.brushWeight : 0}});
    }
    if (!kind.found->remark.empty()) {
        members.emplace_back("remark", kind.found->remark);
    }
    return JsonText::object(members);
}

Report describeSet(const std::string& path, const TileSet& set) {
    const auto nameOfKind = [](const auto& kind) { return kind.ref.name; };
    const auto faultOf = [](const auto& fault) { return fault.second; };
    Report report{.json = {{"name", set.spec.label},
                           {"tiles", JsonText::tallList(eachAsJson(set.tiles, tileJson))},
                           {"props", JsonText::list(eachAsJson(set.props, nameOfKind))},
                           {"cars", JsonText::list(eachAsJson(set.cars, nameOfKind))},
                           {"faults", JsonText::tallList(eachAsJson(set.faults, faultOf))}},
                  .passed = set.faults.empty()};
    for (const TileKind& kind : set.tiles) {
        report.text += fmt::format("Tile {}: {}{}\n", kind.ref.name, describe(kind),
                                   kind.role == TileRole::Road && kind.brushWeight > 0 ? "; the brush lays it" : "");
    }
    for (const PropKind& kind : set.props) {
        report.text += fmt::format("Prop {}\n", kind.ref.name);
    }
    for (const CarBodyKind& kind : set.cars) {
        report.text += fmt::format("Car body {}\n", kind.ref.name);
    }
    report.complaints += warningsText(path, misspellingsIn(set.spec.unknown));
    for (const auto& [key, warnings] : set.warnings) {
        report.complaints += warningsText(fmt::format("{}: {} {}", path, nameOf(key.kind), key.name), warnings);
    }
    for (const auto& [key, fault] : set.faults) {
        report.complaints += fmt::format("{}: {} {}: {}\n", path, nameOf(key.kind), key.name, fault);
    }
    return report;
}

Result<> writeEach(const NamedFiles& files) {
    Result<> written;
    for (const NamedFile& file : files) {
        written = written.and_then([&] { return makeFolder(QFileInfo(file.path).path()); }).and_then([&] {
            return writeFile(file.path, file.bytes);
        });
    }
    return written;
}

Result<Report> describeSetAt(const std::string& path) {
    SetCache cache({}, QString::fromStdString(path));
    return cache.current().map([&](const std::shared_ptr<const TileSet>& set) { return describeSet(path, *set); });
}

} // namespace

Result<Report> modelInfo(const Options& options) {
    return loadModel(QString::fromStdString(options.input)).map([&](const ModelFile& file) {
        return describeModel(options.input, file);
    });
}

Result<Report> tileSetInfo(const Options& options) {
    return describeSetAt(options.input);
}

Result<Report> makeTileSet(const Options& options) {
    const QFileInfo output(QString::fromStdString(options.output));
    if (!output.dir().exists()) {
        return fail("{}: cannot write it: there is no such folder", options.output);
    }
    Result<TileSetSpec> set =
        output.size() > 0 ? loadTileSet(output.filePath()) : TileSetSpec{output.completeBaseName().toStdString()};
    if (!set) {
        return failure(set);
    }
    set->label = options.name.empty() ? set->label : options.name;
    QStringList paths;
    std::ranges::transform(options.inputs, std::back_inserter(paths), &QString::fromStdString);
    Task task;
    Result<KitFiles> kit = readKit(paths, task);
    if (!kit) {
        return failure(kit);
    }
    kit->kit.sort({fromName<ArtKind>(options.use), fromName<Fit>(options.fit),
                   options.cellWidth ? options.cellWidth : cellWidthIn(*set, output.filePath(), kit->kit)},
                  task);
    // One bad model does not spoil a kit, but one that was asked for by name is an error.
    std::vector<std::string> leftOut;
    for (const KitPiece& piece : kit->kit.pieces) {
        if (!piece.fault.empty()) {
            leftOut.push_back(fmt::format("{}: {}", kit->shownPathOf(piece), piece.fault));
            if (std::ranges::count(options.inputs, piece.entry.model) > 0 || leftOut.size() == kit->kit.pieces.size()) {
                return fail("{}", leftOut.back());
            }
        }
    }
    return addKit(*set, output.filePath(), *kit)
        .and_then([&](AddedKit added) {
            added.files.push_back({output.filePath(), QByteArray::fromStdString(writeTileSet(*set))});
            return writeEach(added.files);
        })
        .and_then([&] { return describeSetAt(options.output); })
        .map([&](Report report) {
            report.json.emplace(report.json.begin(), "written", JsonText::list({options.output}));
            report.json.emplace_back("leftOut", JsonText::tallList(eachAsJson(leftOut, std::identity{})));
            for (const std::string& cause : leftOut) {
                report.complaints += fmt::format("left out: {}\n", cause);
            }
            report.text += fmt::format("Wrote {}\n", options.output);
            return report;
        });
}

} // namespace chicane::cli
