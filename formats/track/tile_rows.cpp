#include "formats/track/tile_rows.h"

#include "core/model/limits.h"

#include <charconv>
#include <unordered_map>

namespace chicane {
namespace {

/// Equal tiles side by side, which are one word.
struct Run {
    Tile tile;
    int count = 1;
};

/// A full map has a million words but few kinds of tile, so each kind's names are escaped once.
class RowWriter {
public:
    explicit RowWriter(const TileMap& tiles) : m_tiles(tiles), m_spellings(1) {
        for (const TileRef& ref : tiles.kinds()) {
            const std::string quoted = JsonText(ref.name).text();
            const auto firstOfSet = std::ranges::find(tiles.kinds(), ref.set, &TileRef::set);
            m_spellings.push_back({&*firstOfSet, JsonText(ref.set).text(), quoted.substr(1, quoted.size() - 2)});
        }
    }

    /// Writes the stretch that begins at the cell, and moves the cell past it.
    JsonText takeStretch(Cell& cell) {
        const int end = (cell.x / chunkCells + 1) * chunkCells;
        Tile tile = m_tiles.at(cell);
        const Spelling& first = m_spellings[tile.kind];
        m_line = fmt::format(R"([{}, {}, {}, {}, ")", cell.x, cell.level, cell.z, first.quotedSet);
        while (m_spellings[tile.kind].firstOfSet == first.firstOfSet) {
            Run run{tile, 0};
            for (; tile == run.tile; ++run.count) {
                ++cell.x;
                tile = cell.x < end ? m_tiles.at(cell) : Tile{};
            }
            append(run);
        }
        m_line.back() = '"';
        m_line.push_back(']');
        return JsonText::verbatim(m_line);
    }

private:
    struct Spelling {
        const TileRef* firstOfSet = nullptr; ///< Tells sets apart without comparing their names.
        std::string quotedSet;
        std::string name;
    };

    /// With a space after it.
    void append(const Run& run) {
        constexpr std::array<std::string_view, 4> headings{"@0", "@90", "@180", "@270"};
        m_line.append(m_spellings[run.tile.kind].name);
        if (run.tile.quarterTurns != 0 || run.tile.mirrored) {
            m_line.append(headings[run.tile.quarterTurns]);
        }
        if (run.tile.mirrored) {
            m_line.push_back('m');
        }
        if (run.count > 1) {
            m_line.append("*").append(std::to_string(run.count));
        }
        m_line.push_back(' ');
    }

    const TileMap& m_tiles;
    std::vector<Spelling> m_spellings; ///< By kind.
    std::string m_line;
};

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

Run readWord(const JsonNode& row, const std::string& set, std::string_view word, TileMap& tiles) {
    std::string_view name = word;
    const std::optional<int> count = takeSuffix(name, '*', 1);
    const bool mirrored = name.ends_with('m') && name.find('@') != std::string_view::npos;
    name.remove_suffix(mirrored ? 1 : 0);
    const std::optional<int> degrees = takeSuffix(name, '@', 0);
    if (!count || *count < 1 || !degrees || *degrees % 90 != 0 || !isTileName(name)) {
        row.refuse(fmt::format("\"{}\" is not like \"curve\", \"curve@90\", \"diner@0m\" or \"straight@270*5\"", word));
    }
    const Tile tile = tiles.tileFor({set, std::string(name)}, *degrees / 90, mirrored);
    row.require(validateKindCount(tiles));
    return {tile, *count};
}

/// Moves the cell past it.
void lay(const JsonNode& row, const Run& run, Cell& cell, TileMap& tiles) {
    for (int left = run.count; left > 0; --left, ++cell.x) {
        if (!tiles.size().contains(cell)) {
            row.refuse(fmt::format("cell {}, {} on level {} is outside the map of {} x {} cells and {} levels", cell.x,
                                   cell.z, cell.level, tiles.size().columns, tiles.size().rows, maxLevels));
        }
        if (tiles.at(cell)) {
            row.refuse(fmt::format("cell {}, {} on level {} already has a tile", cell.x, cell.z, cell.level));
        }
        tiles.set(cell, run.tile);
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
    RowWriter writer(tiles);
    std::vector<JsonText> rows;
    for (int level = 0; level < levels; ++level) {
        for (int z = 0; z < tiles.size().rows; ++z) {
            for (Cell cell{0, z, level}; cell.x < tiles.size().columns;) {
                if (tiles.at(cell)) {
                    rows.push_back(writer.takeStretch(cell));
                } else {
                    ++cell.x;
                }
            }
        }
    }
    return JsonText::tallList(rows);
}

void readTileRows(const JsonNode& owner, TileMap& tiles) {
    // Few of a full map's million words differ, so each is read once.
    std::map<std::string_view, std::unordered_map<std::string_view, Run>> runsBySet;
    owner.forEach("tiles", [&](const JsonNode& row) {
        const std::vector<JsonNode> parts = row.items(5);
        Cell cell{.x = parts[0].integer(), .z = parts[2].integer(), .level = parts[1].integer()};
        const std::string& set = parts[3].text();
        auto& runs = runsBySet[set];
        const std::string_view words = parts[4].text();
        for (std::size_t start = words.find_first_not_of(' '); start != std::string_view::npos;) {
            const std::size_t end = words.find(' ', start);
            const std::string_view word = words.substr(start, end - start);
            auto known = runs.find(word);
            if (known == runs.end()) {
                known = runs.emplace(word, readWord(row, set, word, tiles)).first;
            }
            lay(row, known->second, cell, tiles);
            start = words.find_first_not_of(' ', end);
        }
    });
}

} // namespace chicane
