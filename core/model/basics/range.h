#pragma once

#include "core/model/basics/result.h"

#include <initializer_list>

namespace chicane {

struct Range {
    double least;
    double most;

    /// False for NaN.
    bool holds(double value) const { return value >= least && value <= most; }
};

struct Quantity {
    std::string_view name;
    double value;
    Range range;
};

/// The error names the first that is out of its range.
inline Result<> requireAll(std::initializer_list<Quantity> quantities) {
    for (const auto& [name, value, range] : quantities) {
        if (!range.holds(value)) {
            return fail("{} is {}, but must be from {} to {}", name, value, range.least, range.most);
        }
    }
    return {};
}

} // namespace chicane
