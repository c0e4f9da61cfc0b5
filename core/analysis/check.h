#pragma once

#include "core/baking/bake.h"

#include <functional>
#include <string>
#include <vector>

namespace chicane {

/// An error stops an export; a warning does not.
enum class Severity : std::uint8_t { Error, Warning };

constexpr std::array<std::string_view, 2> namesOf(Severity /*kind*/) {
    return {"error", "warning"};
}

/// An ordinary edit that does away with a problem.
struct Mend {
    std::string label; ///< Empty if no mend is obvious.
    /// It must be given the bake that the problem was found in.
    std::function<Result<Track>(const Baked&, Random&)> edit;

    bool operator==(const Mend& other) const { return label == other.label; }
};

struct Problem {
    std::string rule;
    Severity severity = Severity::Error;
    std::string message;
    Vec3 position{0};
    std::optional<ObjectRef> object;
    Mend mend;

    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

/// Runs every rule on a whole bake. Errors come first.
Problems check(const Baked& baked);

/// Whether the bake is whole, and small enough to be checked between two frames.
bool isQuickToCheck(const Baked& baked);

bool hasErrors(const Problems& problems);

/// The errors of a merged track that are more than its two sides had between them.
Problems errorsBeyond(const Problems& merged, const Problems& ours, const Problems& theirs);

/// What the track's file, or the art that it names, lacks or misspells. It needs no whole bake.
std::vector<std::string> readingWarnings(const Track& track, std::shared_ptr<const Assets> assets);

/// One line for people: "error at cell 3, 4: ... [rule]".
std::string describe(const Problem& problem);

} // namespace chicane
