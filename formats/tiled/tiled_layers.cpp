#include "formats/tiled/tiled_layers.h"

#include "core/model/limits.h"
#include "formats/tiled/tiled_cells.h"
#include "formats/tiled/tiled_sheets.h"
#include "formats/track/tile_rows.h"

#include <QRegularExpression>

namespace chicane::tiled {
namespace {

void visitLayers(const Layer& group, const std::function<void(const Layer&)>& visit) {
    const QRegularExpression pattern(R"(^level\s*(\d{1,6})\b)", QRegularExpression::CaseInsensitiveOption);
    group.node.forEach("layers", [&](const JsonNode& node) {
        const std::string name = textAt(node, "name");
        const QRegularExpressionMatch named = pattern.match(QString::fromStdString(name));
        Layer layer{node, textAt(node, "type"), fmt::format(R"(the layer "{}")", name)};
        node.read("offsetx", layer.offset.x);
        node.read("offsety", layer.offset.z);
        layer.offset += group.offset;
        node.require(validatePosition(layer.offset, "offset"));
        layer.namedLevel = named.hasMatch() ? named.captured(1).toInt() : group.namedLevel;
        visit(layer);
        if (layer.type == "group") {
            visitLayers(layer, visit);
        }
    });
}

Cell wholeCellsIn(const Vec3& offset) {
    return Cell::under(offset + Cell{}.centre());
}

/// Visits the cells of a tile layer that hold something.
template <typename Visit>
void forEachNumber(const Layer& layer, const Visit& visit) {
    const Cell shift = wholeCellsIn(layer.offset);
    const auto readChunk = [&](const JsonNode& chunk) {
        constexpr int furthest = 1'000'000;
        const MapSize size{chunk["width"].integer(), chunk["height"].integer()};
        chunk.require(validate(size));
        const Cell first{std::clamp(chunk["x"].integer(), -furthest, furthest) + shift.x,
                         std::clamp(chunk["y"].integer(), -furthest, furthest) + shift.z};
        const std::vector<std::uint32_t> cells =
            cellsOf(layer.node, chunk, static_cast<std::size_t>(size.columns) * size.rows);
        for (int slot = 0; slot < std::ssize(cells); ++slot) {
            if ((cells[slot] & ~flipMask) != 0) {
                visit(Cell{first.x + slot % size.columns, first.z + slot / size.columns}, cells[slot]);
            }
        }
    };
    layer.node.find("chunks") ? layer.node.forEach("chunks", readChunk) : readChunk(layer.node);
}

} // namespace

void forEachLayer(const JsonNode& map, const std::function<void(const Layer&)>& visit) {
    visitLayers({map}, visit);
}

void noteRest(const ReadProperties& properties, const std::string& owner, bool takesCustom,
              std::vector<std::string>& leftOut) {
    std::vector<std::string> names = properties.unfit;
    for (const auto& property : properties.own.items()) {
        names.push_back(fmt::format("{}{}", ownPrefix, property.key()));
    }
    for (const auto& property : properties.custom.items()) {
        if (!takesCustom) {
            names.push_back(property.key());
        }
    }
    for (const std::string& name : names) {
        leftOut.push_back(fmt::format(R"(the property "{}" of {})", name, owner));
    }
}

TileLayerReader::TileLayerReader(const JsonNode& map, const QDir& folder, std::vector<std::string>& leftOut)
    : m_leftOut(leftOut) {
    readSheets(map, folder);
    const MapSize stated{map["width"].integer(), map["height"].integer()};
    map.require(validate(stated));
    TileBounds bounds{{}, {stated.columns - 1, stated.rows - 1}};
    bool isInfinite = false;
    map.read("infinite", isInfinite);
    forEachLayer(map, [&](const Layer& layer) {
        if (isInfinite && layer.type == "tilelayer") {
            forEachNumber(layer, [&](const Cell& cell, std::uint32_t number) {
                if (m_refs.contains(number & ~flipMask)) {
                    bounds.include(cell);
                }
            });
        }
    });
    m_growth = {-bounds.low.x, -bounds.low.z};
    const MapSize size{bounds.high.x - bounds.low.x + 1, bounds.high.z - bounds.low.z + 1};
    map.require(within("with all its tiles", validate(size)));
    m_tiles = TileMap(size);
}

void TileLayerReader::readSheets(const JsonNode& map, const QDir& folder) {
    map.forEach("tilesets", [&](const JsonNode& set) {
        const std::uint32_t first = set["firstgid"].bits();
        Result<SheetTiles> sheet = readSheet(set, folder);
        m_sheetFaults[first] = sheet ? "" : sheet.error().message;
        for (auto& [number, properties] : std::move(sheet).value_or(SheetTiles{})) {
            const Json setName = properties.take("set");
            const Json name = properties.take("tile");
            if (setName.is_string() && name.is_string() && isTileName(name.get<std::string>())) {
                m_refs[first + number] = {setName, name};
                noteRest(properties, "the tile " + name.get<std::string>(), false, m_leftOut);
            }
        }
    });
}

void TileLayerReader::read(const Layer& layer, const Json& statedLevel) {
    // The name comes first, since a layer that is copied and renamed keeps the old one's properties.
    const int level = layer.namedLevel.value_or(statedLevel.is_null() ? 0 : wholeNumberOf(statedLevel));
    layer.node.require(requireAll({{"its level", static_cast<double>(level), {0, maxLevels - 1}}}));
    std::map<std::string_view, int> lost;
    forEachNumber(layer, [&](const Cell& cell, std::uint32_t number) {
        const std::string_view cause = place(layer.node, {cell.x + m_growth.x, cell.z + m_growth.z, level}, number);
        if (!cause.empty()) {
            ++lost[cause];
        }
    });
    for (const auto& [cause, count] : lost) {
        m_leftOut.push_back(fmt::format("{} of the tiles {} {}", count, cause, layer.title));
    }
    if (layer.offset != wholeCellsIn(layer.offset).centre() - Cell{}.centre()) {
        m_leftOut.push_back(fmt::format("the offset of {}, beyond the nearest whole cells", layer.title));
    }
}

std::string_view TileLayerReader::place(const JsonNode& layer, const Cell& cell, std::uint32_t number) {
    const auto ref = m_refs.find(number & ~flipMask);
    if (ref == m_refs.end()) {
        const auto next = m_sheetFaults.upper_bound(number & ~flipMask);
        if (next != m_sheetFaults.begin() && !std::prev(next)->second.empty()) {
            layer.refuse("its tiles are from a tile set that cannot be read: " + std::prev(next)->second);
        }
        return "that are not from Chicane's tile sheet, in";
    }
    if (!m_tiles.size().contains(cell)) {
        return "that are off the map, in";
    }
    const auto [known, isNew] = m_known.try_emplace(number);
    if (isNew) {
        known->second = withFlips(m_tiles.tileFor(ref->second, 0), number);
        layer.require(validateKindCount(m_tiles));
    }
    const Tile covered = m_tiles.at(cell);
    m_tiles.set(cell, known->second);
    return covered && covered != known->second ? "of the same level that lie under" : "";
}

} // namespace chicane::tiled
