#include "formats/tiled/tiled_notes.h"

#include "formats/json/json_comments.h"

#include <QByteArray>

namespace chicane::tiled {
namespace {

/// The shift in whole cells that the most objects share, and how many do.
std::pair<Cell, std::size_t> commonestShift(const std::vector<Vec3>& moves) {
    constexpr double rounding = 0.1;
    std::map<std::pair<int, int>, std::size_t> counts;
    std::pair<Cell, std::size_t> best;
    for (const Vec3& move : moves) {
        const Cell cell = Cell::under(move + Cell{}.centre());
        if (flatDistance(move, cell.centre() - Cell{}.centre()) < rounding &&
            ++counts[{cell.x, cell.z}] > best.second) {
            best = {cell, counts[{cell.x, cell.z}]};
        }
    }
    return best;
}

bool isOneComment(const std::string& text) {
    const std::string document = text + "\n0";
    return JsonTree().parse(document) && commentsIn(document) == Comments{{{}, {text}}};
}

} // namespace

TileBounds TileBounds::of(const TileMap& tiles) {
    TileBounds bounds;
    tiles.forEach([&](const Cell& cell, Tile) { bounds.include(cell); });
    return bounds;
}

void TileBounds::include(const Cell& cell) {
    low = {std::min(low.x, cell.x), std::min(low.z, cell.z)};
    high = {std::max(high.x, cell.x), std::max(high.z, cell.z)};
}

Json writtenMapJson(const Track& track) {
    Json written{{"size", {track.size().columns, track.size().rows}}};
    if (const TileBounds bounds = TileBounds::of(track.tiles); !bounds.empty()) {
        written["tiles"] = {bounds.low.x, bounds.low.z, bounds.high.x, bounds.high.z};
    }
    return written.dump();
}

std::optional<WrittenMap> writtenMapFrom(const Json& text) {
    WrittenMap written;
    const auto read = [&](const JsonNode& root) {
        const auto cellAt = [](const JsonNode& list, std::size_t count, std::size_t first) {
            const auto at = [&](std::size_t index) {
                return std::clamp(list.items(count)[index].integer(), 0, maxMapCells);
            };
            return Cell{at(first), at(first + 1)};
        };
        const Cell size = cellAt(root["size"], 2, 0);
        written.size = {std::max(1, size.x), std::max(1, size.z)};
        if (const std::optional<JsonNode> tiles = root.find("tiles")) {
            written.tiles = {cellAt(*tiles, 4, 0), cellAt(*tiles, 4, 2)};
        }
    };
    return text.is_string() && readJson(text.get<std::string>(), read) ? std::optional(written) : std::nullopt;
}

std::optional<Cell> shiftOfMap(const std::optional<WrittenMap>& written, const WrittenMap& now,
                               const std::vector<Vec3>& moves) {
    const auto [ofObjects, count] = commonestShift(moves);
    const bool mostAgree = 2 * count > moves.size();
    if (!written) {
        return mostAgree && count > 1 ? ofObjects : Cell{};
    }
    std::optional<Cell> ofTiles;
    if (const TileBounds& old = written->tiles; !old.empty() && !now.tiles.empty()) {
        const Cell low{now.tiles.low.x - old.low.x, now.tiles.low.z - old.low.z};
        const Cell high{now.tiles.high.x - old.high.x, now.tiles.high.z - old.high.z};
        ofTiles = low == high ? std::optional(low) : std::nullopt;
    }
    if (written->size == now.size) {
        return ofTiles && (moves.empty() || (mostAgree && ofTiles == ofObjects)) ? *ofTiles : Cell{};
    }
    return mostAgree && (count > 1 || !ofTiles) ? ofObjects : ofTiles;
}

Json commentsJson(const Comments& comments) {
    Json list = Json::array();
    for (const auto& [place, texts] : comments) {
        Json path = Json::array();
        for (const CommentStep& step : place.path) {
            path.push_back({step.name, step.index, step.isNamedItem, step.row ? Json(*step.row) : Json::array()});
        }
        for (const std::string& text : texts) {
            // A comment need not be UTF-8.
            list.push_back({path, place.side, QByteArray::fromStdString(text).toPercentEncoding(" /*").toStdString()});
        }
    }
    return list.dump();
}

std::optional<Comments> commentsFrom(const Json& text) {
    Comments comments;
    const auto readComment = [&](const JsonNode& entry) {
        const std::vector<JsonNode> parts = entry.items(3);
        CommentPlace place{.side = static_cast<CommentSide>(parts[1].bits() % 4)};
        for (const JsonNode& step : parts[0].items()) {
            const std::vector<JsonNode> fields = step.items(4);
            place.path.push_back({fields[0].text(), fields[1].integer(), fields[2].flag()});
            if (const std::vector<JsonNode> row = fields[3].items(); row.size() == 3) {
                const auto at = [&](int index) { return std::clamp(row[index].integer(), 0, maxMapCells); };
                place.path.back().row = {at(0), at(1), at(2)};
            }
        }
        std::string comment = QByteArray::fromPercentEncoding(QByteArray::fromStdString(parts[2].text())).toStdString();
        if (!isOneComment(comment)) {
            entry.refuse("it is no comment");
        }
        comments[place].push_back(std::move(comment));
    };
    const auto read = [&](const JsonNode& root) { std::ranges::for_each(root.items(), readComment); };
    return text.is_null() || (text.is_string() && readJson(text.get<std::string>(), read)) ? std::optional(comments)
                                                                                           : std::nullopt;
}

} // namespace chicane::tiled
