#pragma once

#include "core/baking/bake.h"

#include <string>
#include <vector>

namespace chicane {

/// An error stops an export; a warning does not.
enum class Severity : std::uint8_t { Error, Warning };

constexpr std::array<std::string_view, 2> namesOf(Severity /*kind*/) {
    return {"error", "warning"};
}

struct Problem {
    std::string rule;
    Severity severity = Severity::Error;
    std::string message;
    Vec3 position{0};

    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

/// Runs every rule. Errors come first.
Problems check(const Baked& baked);

bool hasErrors(const Problems& problems);

/// One line for people: "error at cell 3, 4: ... [rule]".
std::string describe(const Problem& problem);

} // namespace chicane
