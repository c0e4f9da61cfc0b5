#include "formats/track/tile_rows.h"

#include "core/model/limits.h"

#include <fmt/compile.h>

#include <QHash>

#include <charconv>

namespace chicane {
namespace {

/// Equal tiles side by side, which are one word.
struct Run {
    Tile tile;
    int count = 1;
};

int nextChunkStart(int x) {
    return (x / chunkCells + 1) * chunkCells;
}

/// A full map has a million words but few kinds of tile, so each kind is spelt once in each of its poses.
class RowWriter {
public:
    explicit RowWriter(const TileMap& tiles) : m_spellings(1) {
        for (const TileRef& ref : tiles.kinds()) {
            const auto firstOfSet = std::ranges::find(tiles.kinds(), ref.set, &TileRef::set);
            m_spellings.push_back({&*firstOfSet, JsonText(ref.set).text() + R"(, ")", wordsFor(ref)});
        }
    }

    /// Writes a line of the tiles that begin at the cell, up to a gap or another set, and returns how many it took.
    std::size_t writeStretch(const Cell& cell, std::span<const Tile> tiles, std::string& line) const {
        const Spelling& first = m_spellings[tiles.front().kind];
        std::array<char, 32> place{};
        line.append(place.data(),
                    fmt::format_to(place.data(), FMT_COMPILE("[{}, {}, {}, "), cell.x, cell.level, cell.z))
            .append(first.opening);
        std::size_t taken = 0;
        while (taken < tiles.size() && m_spellings[tiles[taken].kind].firstOfSet == first.firstOfSet) {
            Run run{tiles[taken++]};
            for (; taken < tiles.size() && tiles[taken] == run.tile; ++taken) {
                ++run.count;
            }
            append(run, line);
        }
        line.back() = '"';
        line.push_back(']');
        return taken;
    }

private:
    using Words = std::array<std::string, 8>; ///< By quarter turns, plain and then mirrored, each with a space.

    struct Spelling {
        const TileRef* firstOfSet = nullptr; ///< Tells sets apart without comparing their names.
        std::string opening;                 ///< The set's name, and what follows it up to the first word.
        Words words;
    };

    static Words wordsFor(const TileRef& ref) {
        constexpr std::array poses{"@0", "@90", "@180", "@270", "@0m", "@90m", "@180m", "@270m"};
        const std::string quoted = JsonText(ref.name).text();
        const std::string name = quoted.substr(1, quoted.size() - 2);
        const std::string part = ref.part.footprint.isLarge() ? ':' + textOfPart(ref.part) : "";
        Words words;
        std::ranges::transform(poses, words.begin(),
                               [&](const char* pose) { return fmt::format("{}{}{} ", name, pose, part); });
        words.front() = part.empty() ? name + ' ' : words.front();
        return words;
    }

    void append(const Run& run, std::string& line) const {
        line.append(m_spellings[run.tile.kind].words[run.tile.quarterTurns + (run.tile.mirrored ? 4 : 0)]);
        if (run.count > 1) {
            line.back() = '*';
            const fmt::format_int count(run.count);
            line.append(count.data(), count.size()).push_back(' ');
        }
    }

    std::vector<Spelling> m_spellings; ///< By kind.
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

Run readWord(const JsonNode& row, std::string_view set, std::string_view word, TileMap& tiles) {
    std::string_view name = word;
    const std::optional<int> count = takeSuffix(name, '*', 1);
    const std::size_t colon = name.find(':', name.find('@'));
    const std::optional<PiecePart> part =
        colon == std::string_view::npos ? PiecePart{} : partNamed(name.substr(colon + 1));
    name = name.substr(0, colon);
    if (!part) {
        row.refuse(
            fmt::format(R"("{}" is not like "wide-curve@90:1,0/2x2", a part of a piece of at most {} cells a side)",
                        word, maxPieceCells));
    }
    const bool mirrored = name.ends_with('m') && name.find('@') != std::string_view::npos;
    name.remove_suffix(mirrored ? 1 : 0);
    const std::optional<int> degrees = takeSuffix(name, '@', 0);
    if (!count || *count < 1 || !degrees || *degrees % 90 != 0 || !isTileName(name)) {
        row.refuse(fmt::format("\"{}\" is not like \"curve\", \"curve@90\", \"diner@0m\" or \"straight@270*5\"", word));
    }
    const Tile tile = tiles.tileFor({std::string(set), std::string(name), *part}, *degrees / 90, mirrored);
    row.require(validateKindCount(tiles));
    return {tile, *count};
}

/// Few of a full map's million words differ, so each is read once.
class RunsByWord {
public:
    const Run& at(std::string_view word, const auto& read) {
        // Hashing the whole word is slow, so a few of its letters choose a place to look first.
        const auto letter = [&](std::size_t index) {
            return static_cast<std::size_t>(static_cast<unsigned char>(word[index]));
        };
        const std::size_t last = word.size() - 1;
        auto& [recentWord, recentRun] = m_recent[(letter(0) * 31 + letter(last) * 131 + letter(last - last / 4) * 7 +
                                                  letter(last == 0 ? 0 : last - 1) * 523 + last) %
                                                 m_recent.size()];
        if (recentWord != word) {
            auto known = m_all.find(word);
            recentRun = *(known == m_all.end() ? m_all.insert(word, read()) : known);
            recentWord = word;
        }
        return recentRun;
    }

private:
    std::array<std::pair<std::string_view, Run>, 1024> m_recent;
    QHash<QByteArrayView, Run> m_all;
};

class RowReader {
public:
    explicit RowReader(TileMap& tiles) : m_tiles(tiles), m_stretch(tiles.size().columns) {}

    void read(const JsonNode& row) {
        const std::array<JsonNode, 5> parts = row.items<5>();
        const Cell first{.x = parts[0].integer(), .z = parts[2].integer(), .level = parts[1].integer()};
        const std::string_view set = parts[3].textView();
        const std::string_view words = parts[4].textView();
        const int room = m_tiles.size().contains(first) ? m_tiles.size().columns - first.x : 0;
        if (m_runs == nullptr || set != m_set) {
            m_runs = &m_runsBySet[m_set = set];
        }
        int length = 0;
        for (std::size_t start = words.find_first_not_of(' '); start != std::string_view::npos;) {
            const std::size_t end = words.find(' ', start);
            const std::string_view word = words.substr(start, end - start);
            const Run& run = m_runs->at(word, [&] { return readWord(row, set, word, m_tiles); });
            if (run.count > room - length) {
                refuseOutside(row, {first.x + room, first.z, first.level});
            }
            std::fill_n(m_stretch.begin() + length, run.count, run.tile);
            length += run.count;
            start = words.find_first_not_of(' ', end);
        }
        requireFree(row, first, length);
        m_tiles.setStretch(first, std::span(m_stretch).first(length));
    }

private:
    [[noreturn]] void refuseOutside(const JsonNode& row, const Cell& cell) const {
        row.refuse(fmt::format("cell {}, {} on level {} is outside the map of {} x {} cells and {} levels", cell.x,
                               cell.z, cell.level, m_tiles.size().columns, m_tiles.size().rows, maxLevels));
    }

    void requireFree(const JsonNode& row, Cell cell, int length) const {
        for (const int end = cell.x + length; cell.x < end; cell.x = nextChunkStart(cell.x)) {
            const std::span<const Tile> present = m_tiles.stretchFrom(cell);
            const int x =
                cell.x + (std::ranges::find_if(present.first(std::min<std::size_t>(present.size(), end - cell.x)),
                                               [](Tile tile) { return tile.kind != 0; }) -
                          present.begin());
            if (x < std::min<int>(end, cell.x + std::ssize(present))) {
                row.refuse(fmt::format("cell {}, {} on level {} already has a tile", x, cell.z, cell.level));
            }
        }
    }

    TileMap& m_tiles;
    std::map<std::string_view, RunsByWord> m_runsBySet;
    std::string_view m_set; ///< Of the last row, with its runs.
    RunsByWord* m_runs = nullptr;
    std::vector<Tile> m_stretch;
};

} // namespace

std::string textOfPart(const PiecePart& part) {
    return fmt::format("{},{}/{}x{}", part.column, part.row, part.footprint.columns, part.footprint.rows);
}

std::optional<PiecePart> partNamed(std::string_view text) {
    static_assert(maxPieceCells < 10);
    const auto digitAt = [&](std::size_t index) { return index < text.size() ? text[index] - '0' : -1; };
    const PiecePart part{{digitAt(4), digitAt(6)}, digitAt(0), digitAt(2)};
    return part.valid() && textOfPart(part) == text ? std::optional(part) : std::nullopt;
}

bool isTileName(std::string_view name) {
    return !name.empty() && name.find_first_of(" \t\r\n@*") == std::string_view::npos;
}

void writeTileRows(TallDocument& owner, const TileMap& tiles) {
    int levels = 0;
    for (int chunk = 0; chunk < tiles.size().chunkCount(); ++chunk) {
        levels = std::max(levels, tiles.levelsIn(chunk));
    }
    const RowWriter writer(tiles);
    owner.beginList("tiles");
    for (int level = 0; level < levels; ++level) {
        for (int z = 0; z < tiles.size().rows; ++z) {
            for (Cell cell{0, z, level}; cell.x < tiles.size().columns;) {
                const int end = nextChunkStart(cell.x);
                for (std::span<const Tile> ahead = tiles.stretchFrom(cell); !ahead.empty();) {
                    const std::size_t taken = ahead.front() ? writer.writeStretch(cell, ahead, owner.beginItem()) : 1;
                    ahead = ahead.subspan(taken);
                    cell.x += taken;
                }
                cell.x = end;
            }
        }
    }
    owner.endList();
}

void readTileRows(const JsonNode& owner, TileMap& tiles) {
    RowReader reader(tiles);
    owner.forEach("tiles", [&](const JsonNode& row) { reader.read(row); });
    if (const std::optional<Cell> cell = tiles.brokenPiece()) {
        const TileRef& ref = tiles.refOf(tiles.at(*cell));
        owner["tiles"].refuse(
            fmt::format(R"(cell {}, {} on level {} is a part of "{}", which lacks some of its {} x {} cells)", cell->x,
                        cell->z, cell->level, ref.name, ref.part.footprint.columns, ref.part.footprint.rows));
    }
}

} // namespace chicane
