#include "formats/track/tile_rows.h"

#include "core/model/limits.h"

#include <charconv>

namespace chicane {
namespace {

/// Writes the stretch that begins at the cell, and moves the cell past it.
JsonText takeStretch(const TileMap& tiles, Cell& cell) {
    const Cell first = cell;
    const int end = (first.x / chunkCells + 1) * chunkCells;
    const std::string& set = tiles.refOf(tiles.at(first)).set;
    std::string words;
    for (Tile tile = tiles.at(cell); cell.x < end && tile && tiles.refOf(tile).set == set; tile = tiles.at(cell)) {
        const int start = cell.x;
        while (cell.x < end && tiles.at(cell) == tile) {
            ++cell.x;
        }
        words.append(words.empty() ? "" : " ").append(tiles.refOf(tile).name);
        if (tile.quarterTurns != 0 || tile.mirrored) {
            words.append("@").append(std::to_string(tile.quarterTurns * 90)).append(tile.mirrored ? "m" : "");
        }
        if (cell.x - start > 1) {
            words.append("*").append(std::to_string(cell.x - start));
        }
    }
    return JsonText::list({first.x, first.level, first.z, set, words});
}

/// Cuts a mark and the number after it off the end of the word. Nothing if what follows the mark is not a number.
std::optional<int> takeSuffix(std::string_view& word, char mark, int absent) {
    const std::size_t at = word.rfind(mark);
    if (at == std::string_view::npos) {
        return absent;
    }
    int number = 0;
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + at + 1, end, number);
    word = word.substr(0, at);
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

void readWord(const JsonNode& row, std::string_view word, TileRef& ref, Cell& cell, TileMap& tiles) {
    std::string_view name = word;
    const std::optional<int> count = takeSuffix(name, '*', 1);
    const bool mirrored = name.ends_with('m') && name.find('@') != std::string_view::npos;
    name.remove_suffix(mirrored ? 1 : 0);
    const std::optional<int> degrees = takeSuffix(name, '@', 0);
    if (!count || *count < 1 || !degrees || *degrees % 90 != 0 || !isTileName(name)) {
        row.refuse(fmt::format("\"{}\" is not like \"curve\", \"curve@90\", \"diner@0m\" or \"straight@270*5\"", word));
    }
    ref.name = name;
    const Tile tile = tiles.tileFor(ref, *degrees / 90, mirrored);
    row.require(validateKindCount(tiles));
    for (int left = *count; left > 0; --left, ++cell.x) {
        if (!tiles.size().contains(cell)) {
            row.refuse(fmt::format("cell {}, {} on level {} is outside the map of {} x {} cells and {} levels", cell.x,
                                   cell.z, cell.level, tiles.size().columns, tiles.size().rows, maxLevels));
        }
        if (tiles.at(cell)) {
            row.refuse(fmt::format("cell {}, {} on level {} already has a tile", cell.x, cell.z, cell.level));
        }
        tiles.set(cell, tile);
    }
}

} // namespace

bool isTileName(std::string_view name) {
    return !name.empty() && name.find_first_of(" \t\r\n@*") == std::string_view::npos;
}

JsonText writeTileRows(const TileMap& tiles) {
    int levels = 0;
    for (int chunk = 0; chunk < tiles.size().chunkCount(); ++chunk) {
        levels = std::max(levels, tiles.levelsIn(chunk));
    }
    std::vector<JsonText> rows;
    for (int level = 0; level < levels; ++level) {
        for (int z = 0; z < tiles.size().rows; ++z) {
            for (Cell cell{0, z, level}; cell.x < tiles.size().columns;) {
                if (tiles.at(cell)) {
                    rows.push_back(takeStretch(tiles, cell));
                } else {
                    ++cell.x;
                }
            }
        }
    }
    return JsonText::tallList(rows);
}

void readTileRow(const JsonNode& row, TileMap& tiles) {
    const std::vector<JsonNode> parts = row.items(5);
    Cell cell{.x = parts[0].integer(), .z = parts[2].integer(), .level = parts[1].integer()};
    TileRef ref{parts[3].text()};
    const std::string_view words = parts[4].text();
    for (std::size_t start = words.find_first_not_of(' '); start != std::string_view::npos;) {
        const std::size_t end = words.find(' ', start);
        readWord(row, words.substr(start, end - start), ref, cell, tiles);
        start = words.find_first_not_of(' ', end);
    }
}

} // namespace chicane
