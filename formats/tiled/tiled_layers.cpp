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

TileLayerReader::TileLayerReader(const JsonNode& map, const QDir& folder, const TileMatches* matches,
                                 std::vector<std::string>& leftOut)
    : m_leftOut(leftOut), m_matches(matches) {
    readSheets(map, folder);
    const MapSize stated{map["width"].integer(), map["height"].integer()};
    map.require(validate(stated));
    TileBounds bounds{{}, {stated.columns - 1, stated.rows - 1}};
    bool isInfinite = false;
    map.read("infinite", isInfinite);
    forEachLayer(map, [&](const Layer& layer) {
        if (isInfinite && layer.type == "tilelayer") {
            forEachNumber(layer, [&](const Cell& cell, std::uint32_t number) {
                if (m_matches != nullptr || m_refs.contains(number & ~flipMask)) {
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
        Result<Sheet>& sheet = m_sheets.insert_or_assign(first, Sheet::read(set, folder)).first->second;
        if (!sheet) {
            return;
        }
        for (auto& [number, entry] : sheet->tiles) {
            ReadProperties& properties = entry.properties;
            const Json setName = properties.take("set");
            const Json name = properties.take("tile");
            const Json stated = properties.take("part");
            const std::optional<PiecePart> part =
                stated.is_string() ? partNamed(stated.get<std::string>()) : PiecePart{};
            if (setName.is_string() && name.is_string() && isTileName(name.get<std::string>()) && part) {
                m_refs[first + number] = {setName, name, *part};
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

std::pair<const std::uint32_t, Result<Sheet>>* TileLayerReader::sheetOf(std::uint32_t number) {
    const auto next = m_sheets.upper_bound(number);
    return next == m_sheets.begin() ? nullptr : &*std::prev(next);
}

/// No tile for bare ground, and nothing for one that is neither ours nor matched.
std::optional<Tile> TileLayerReader::tileOf(const JsonNode& layer, std::uint32_t number) {
    const std::uint32_t plain = number & ~flipMask;
    TileMatch match;
    if (const auto ref = m_refs.find(plain); ref != m_refs.end()) {
        match.tile = ref->second;
    } else {
        const auto* sheet = sheetOf(plain);
        if (sheet != nullptr && !sheet->second) {
            layer.refuse("its tiles are from a tile set that cannot be read: " + sheet->second.error().message);
        }
        if (sheet == nullptr || m_matches == nullptr) {
            return std::nullopt;
        }
        ++m_foreignCounts[plain];
        if (m_foreignCounts.size() > TileMap::maxKinds) {
            layer.refuse(fmt::format("the map has more than the limit of {} different tiles", TileMap::maxKinds));
        }
        const auto found = m_matches->tiles.find({sheet->second->name, plain - sheet->first});
        match = found == m_matches->tiles.end() ? TileMatch{} : found->second;
    }
    const auto [known, isNew] = m_known.try_emplace(number);
    if (isNew && match.tile) {
        // The match's turn comes first, so a mirror reverses it.
        Tile& tile = known->second = withFlips(m_tiles.tileFor(*match.tile, 0), number);
        tile.quarterTurns = (tile.quarterTurns + (tile.mirrored ? -match.quarterTurns : match.quarterTurns)) & 3;
        layer.require(validateKindCount(m_tiles));
    }
    return known->second;
}

std::string_view TileLayerReader::place(const JsonNode& layer, const Cell& cell, std::uint32_t number) {
    const std::optional<Tile> tile = tileOf(layer, number);
    if (!tile) {
        return "that are not from Chicane's tile sheet, in";
    }
    if (!*tile) {
        return "";
    }
    if (!m_tiles.size().contains(cell)) {
        return "that are off the map, in";
    }
    const Tile covered = m_tiles.at(cell);
    m_tiles.set(cell, *tile);
    if (m_tiles.at(cell) != *tile) {
        return "whose pieces reach off the map, in";
    }
    // A 2D game lays its road over its ground on purpose.
    return covered && covered != *tile && m_matches == nullptr ? "of the same level that lie under" : "";
}

std::vector<ForeignTile> TileLayerReader::foreignTiles() {
    std::vector<ForeignTile> tiles;
    for (const auto& [number, count] : m_foreignCounts) {
        auto& [first, sheet] = *sheetOf(number);
        const auto entry = sheet->tiles.find(number - first);
        const QImage picture = sheet->pictureOf(number - first);
        tiles.push_back({{sheet->name, number - first},
                         entry == sheet->tiles.end() ? "" : entry->second.type,
                         picture.isNull()
                             ? picture
                             : picture.scaled(tileVoxels, tileVoxels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation),
                         count});
    }
    return tiles;
}

} // namespace chicane::tiled
