#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace chicane {

/// One step from a JSON value into it. What it names outlasts changes to the order and the layout of the file.
struct CommentStep {
    std::string name; ///< A key, or an item's id, name or position.
    int index = -1;   ///< For an item that has no id or name, in case its position has changed.
    bool isNamedItem = false;
    /// For a row of tiles, its first cell's level, z and x.
    std::optional<std::array<int, 3>> row;

    auto operator<=>(const CommentStep&) const = default;
};

/// Opening and Closing are just inside the brackets of a list or an object. Where two meet, this is their order.
enum class CommentSide : std::uint8_t { Opening, After, Closing, Before };

/// What a comment stands by.
struct CommentPlace {
    std::vector<CommentStep> path;
    CommentSide side = CommentSide::Before;

    auto operator<=>(const CommentPlace&) const = default;
};

/// A file's comments, with their marks, to be written back.
using Comments = std::map<CommentPlace, std::vector<std::string>>;

} // namespace chicane
