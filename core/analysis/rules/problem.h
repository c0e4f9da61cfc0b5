#pragma once

#include "core/baking/bake.h"
#include "core/model/basics/result.h"

#include <functional>

namespace chicane {

/// An error stops an export; a warning does not.
enum class Severity : std::uint8_t { Error, Warning };

constexpr std::array<std::string_view, 2> namesOf(Severity /*kind*/) {
    return {"error", "warning"};
}

/// An ordinary edit that does away with a problem.
struct QuickFix {
    std::string label; ///< Empty if no quick fix is obvious.
    /// It must be given the bake that the problem was found in.
    std::function<Result<Track>(const Baked&, Random&)> edit;

    bool operator==(const QuickFix& other) const { return label == other.label; }
};

struct Problem {
    std::string rule;
    Severity severity = Severity::Error;
    std::string message;
    Vec3 position{0};
    std::optional<ObjectRef> object;
    QuickFix fix;
    std::vector<QuickFix> otherFixes; ///< Where there is more than one good way.

    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

} // namespace chicane
