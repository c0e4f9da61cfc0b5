#include "core/model/basics/unknown_keys.h"

#include <fmt/format.h>

#include <algorithm>

namespace chicane {
namespace {

/// A slip adds, drops or changes a letter, or swaps two.
bool isWithinSlips(std::string_view typed, std::string_view meant, int slips) {
    const auto common = std::ranges::mismatch(typed, meant).in1 - typed.begin();
    typed.remove_prefix(common);
    meant.remove_prefix(common);
    if (typed.empty() || meant.empty()) {
        return std::ssize(typed) + std::ssize(meant) <= slips;
    }
    const auto skipping = [&](std::size_t ofTyped, std::size_t ofMeant) {
        return isWithinSlips(typed.substr(ofTyped), meant.substr(ofMeant), slips - 1);
    };
    const bool isSwap = typed.size() > 1 && meant.size() > 1 && typed[0] == meant[1] && typed[1] == meant[0];
    return slips > 0 && (skipping(1, 1) || skipping(1, 0) || skipping(0, 1) || (isSwap && skipping(2, 2)));
}

} // namespace

std::string_view likelyMeant(std::string_view key, std::span<const std::string_view> known) {
    // Short words are too near each other to tell.
    constexpr std::size_t lettersPerSlip = 4;
    for (int slips = 1; slips <= 2; ++slips) {
        for (const std::string_view own : known) {
            if (own.size() >= lettersPerSlip * slips && isWithinSlips(key, own, slips)) {
                return own;
            }
        }
    }
    return {};
}

std::string describeMisspelling(const UnknownKeys::value_type& entry) {
    return fmt::format(R"(the key "{}" is ignored. Did you mean "{}"?)", entry.first, entry.second.likelyMeant);
}

std::vector<std::string> misspellingsIn(const UnknownKeys& keys) {
    std::vector<std::string> warnings;
    for (const auto& entry : keys) {
        if (!entry.second.likelyMeant.empty()) {
            warnings.push_back(describeMisspelling(entry));
        }
    }
    return warnings;
}

} // namespace chicane
