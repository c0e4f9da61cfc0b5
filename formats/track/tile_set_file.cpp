#include "formats/track/tile_set_file.h"

#include "core/baking/tile_bake.h"
#include "core/model/limits.h"
#include "formats/io/files.h"
#include "formats/models/vox_file.h"
#include "formats/track/tile_rows.h"

#include <QDir>

namespace chicane {
namespace {

Vec3 readNearTile(const JsonNode& node) {
    constexpr double reach = 4 * cellSize;
    const Vec3 position = node.vector();
    if (!Box{Vec3{-reach}, Vec3{reach}}.contains(position)) {
        node.refuse(fmt::format("what a tile carries must be within {} u of its middle", reach));
    }
    return position;
}

Placement readPlacement(const JsonNode& node) {
    double heading = 0;
    node.read("heading", heading);
    return Placement::facing(readNearTile(node["position"]), heading);
}

RampOutline readRamp(const JsonNode& node) {
    const Ramp ramp{
        .length = node["length"].number(), .width = node["width"].number(), .height = node["height"].number()};
    node.require(validate(ramp));
    return {readPlacement(node), ramp.length, ramp.width, ramp.height};
}

Light readLight(const JsonNode& node) {
    const JsonNode colour = node["colour"];
    const Vec3 channels = colour.vector();
    if (!Box{Vec3{0}, Vec3{255}}.contains(channels)) {
        colour.refuse("red, green and blue must be from 0 to 255");
    }
    const JsonNode range = node["range"];
    if (!Range{0, 1000}.holds(range.number())) {
        range.refuse("it must be from 0 to 1000");
    }
    const glm::vec<3, std::uint8_t> bytes(channels);
    return {readPlacement(node), {bytes.x, bytes.y, bytes.z, 255}, range.number()};
}

Contents readCarried(const JsonNode& tile) {
    Contents contents;
    tile.forEach("ramps", [&](const JsonNode& node) { contents.ramps.push_back(readRamp(node)); });
    tile.forEach("lights", [&](const JsonNode& node) { contents.lights.push_back(readLight(node)); });
    tile.forEach("markers", [&](const JsonNode& node) {
        contents.markers.push_back({readPlacement(node), node["kind"].choice<MarkerKind>()});
    });
    tile.forEach("volumes", [&](const JsonNode& node) {
        Box box;
        box.include(readNearTile(node["min"]));
        box.include(readNearTile(node["max"]));
        if (const JsonNode effect = node["effect"]; effect.text() != nameOf(Effect::Water)) {
            effect.refuse(fmt::format("\"{}\" is not one of: water", effect.text()));
        }
        contents.volumes.push_back({{}, box, Effect::Water});
    });
    return contents;
}

/// Reads the model that the entry names, and hands it to `bake`.
auto bakeModelOf(const JsonNode& entry, const QDir& folder, auto&& bake) {
    const JsonNode model = entry["model"];
    const QByteArray bytes = model.require(readFile(folder.filePath(QString::fromStdString(model.text()))));
    return model.require(within(model.text(), readVox(bytes).and_then(bake)));
}

PropKind readProp(const JsonNode& node, const QDir& folder, const std::string& setName) {
    PropKind kind{{setName, node["name"].text()}, node["name"].text()};
    node.read("label", kind.label);
    node.read("rolls", kind.rolls);
    double voxelSize = 1;
    node.read("voxelSize", voxelSize);
    node.require(requireAll({{"voxelSize", voxelSize, {0.05, 16}}}));
    return bakeModelOf(node, folder, [&](const VoxelModel& voxels) { return bakeProp(kind, voxels, voxelSize); });
}

TileKind readTile(const JsonNode& node, const QDir& folder, const std::string& setName) {
    const JsonNode name = node["name"];
    if (!isTileName(name.text())) {
        name.refuse("a tile's name cannot be empty or hold a space, @ or *; its label can");
    }
    TileKind kind{{setName, name.text()}, name.text(), node["kind"].choice<TileRole>()};
    node.read("label", kind.label);
    node.forEach("openings", [&](const JsonNode& side) { kind.openings.add(side.choice<Side>()); });
    node.read("slope", kind.slope);
    kind.contents = readCarried(node);

    TileBody body;
    node.read("roadHeight", body.roadHeight);
    node.read("surface", body.surface);
    node.read("layer", body.filter.layer);
    node.read("mask", body.filter.mask);

    return bakeModelOf(node, folder, [&](const VoxelModel& voxels) { return bakeTile(kind, voxels, body); });
}

} // namespace

Result<TileSet> loadTileSet(const QString& path, const std::string& setName) {
    TileSet set{setName};
    const auto readRoot = [&](const JsonNode& root) {
        root.requireFormat("chicane-tileset", tileSetFileVersion);
        root.read("name", set.label);
        root.forEach("tiles", [&](const JsonNode& node) {
            TileKind kind = readTile(node, QFileInfo(path).dir(), setName);
            if (std::ranges::count(set.tiles, kind.ref, &TileKind::ref) > 0) {
                node.refuse(fmt::format("two tiles are named \"{}\"", kind.ref.name));
            }
            set.tiles.push_back(std::move(kind));
        });
        root.forEach("props", [&](const JsonNode& node) {
            PropKind kind = readProp(node, QFileInfo(path).dir(), setName);
            if (std::ranges::count(set.props, kind.ref, &PropKind::ref) > 0) {
                node.refuse(fmt::format("two props are named \"{}\"", kind.ref.name));
            }
            set.props.push_back(std::move(kind));
        });
    };
    return readFile(path)
        .and_then(
            [&](const QByteArray& bytes) { return within(path.toStdString(), readJson(textOf(bytes), readRoot)); })
        .map([&] { return std::move(set); });
}

} // namespace chicane
