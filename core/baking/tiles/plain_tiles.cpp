#include "core/baking/tiles/plain_tiles.h"

namespace chicane {
namespace {

/// What kits call a piece that has nothing but its shape.
constexpr std::array plainWords{"road",      "track",      "street", "tile",  "plain",  "straight", "corner",
                                "bend",      "curve",      "turn",   "end",   "dead",   "junction", "intersection",
                                "crossroad", "crossroads", "cross",  "split", "tsplit", "t",        "small",
                                "large",     "larger",     "wide"};

/// The lower, the plainer: first by name, and then by how little stands on it.
std::tuple<int, std::size_t, double, std::size_t> ornamentOf(const TileKind& kind) {
    const std::vector<std::string> words = wordsOfName(kind.ref.name);
    const auto isOdd = [](const std::string& word) { return std::ranges::count(plainWords, word) == 0; };
    double top = 0;
    std::size_t triangles = 0;
    for (const MeshInstance& instance : kind.contents().meshes) {
        top = std::max(top, std::round(instance.mesh->bounds.max.y));
        triangles += instance.mesh->triangleCount();
    }
    return {std::ranges::count_if(words, isOdd), words.size(), top, triangles};
}

} // namespace

std::vector<std::string> wordsOfName(std::string_view name) {
    std::vector<std::string> words;
    char last = ' ';
    for (const char letter : name) {
        const auto isLower = [](char each) { return each >= 'a' && each <= 'z'; };
        const auto isUpper = [](char each) { return each >= 'A' && each <= 'Z'; };
        if (isLower(letter) || isUpper(letter)) {
            if (!isUpper(last) && (!isLower(last) || isUpper(letter))) {
                words.emplace_back();
            }
            words.back() += isUpper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        last = letter;
    }
    return words;
}

bool suitsBrush(const TileKind& kind) {
    const bool isCorner = kind.footprint.columns == kind.footprint.rows && kind.openings.count() == 2 &&
                          kind.openings != kind.openings.turnedBy(2);
    return kind.role == TileRole::Road && kind.slope == Slope::None && (isCorner || !kind.footprint.isLarge());
}

bool haveSameShape(const TileKind& first, const TileKind& second) {
    return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int turns) {
        return first.openings.turnedBy(turns) == second.openings && first.footprint.turnedBy(turns) == second.footprint;
    });
}

void settleBrushWeights(std::span<TileKind> kinds, std::span<const TileSpec> specs) {
    std::set<std::string_view> stated;
    for (const TileSpec& spec : specs) {
        if (spec.brushWeight) {
            stated.insert(spec.name);
        }
    }
    std::vector<std::vector<TileKind*>> shapes;
    for (TileKind& kind : kinds) {
        if (kind.hasRoad() && !suitsBrush(kind)) {
            kind.brushWeight = 0;
        } else if (kind.hasRoad()) {
            const auto same =
                std::ranges::find_if(shapes, [&](const auto& shape) { return haveSameShape(*shape[0], kind); });
            (same == shapes.end() ? shapes.emplace_back() : *same).push_back(&kind);
        }
    }
    for (std::vector<TileKind*>& shape : shapes) {
        std::ranges::stable_sort(shape, {}, [](const TileKind* kind) { return ornamentOf(*kind); });
        // If the plainest has been turned down, the next stands in until the designer has chosen another.
        bool isServed = std::ranges::any_of(
            shape, [&](const TileKind* kind) { return stated.contains(kind->ref.name) && kind->brushWeight > 0; });
        for (TileKind* kind : shape) {
            if (!stated.contains(kind->ref.name)) {
                kind->brushWeight = kind == shape.front() || !isServed ? 1 : 0;
                isServed = true;
            }
        }
    }
}

} // namespace chicane
