#include "core/edits/art_edits.h"

#include "core/baking/parts/figure_bake.h"
#include "core/baking/parts/model_fit.h"
#include "core/baking/tiles/tile_bake.h"
#include "core/model/names.h"

#include <fmt/ranges.h>

namespace chicane {
namespace {

/// Its own, unless that would make it a speck or too large.
double propScaleFor(const Model& model) {
    constexpr double least = 4;
    const Vec3 size = sizeOf(model);
    const double side = std::max({size.x, size.y, size.z});
    if (side > largestPropSide) {
        return largestPropSide / 2 / side;
    }
    return side < least && std::holds_alternative<Mesh>(model) ? std::round(4 * least / side) : 1;
}

Result<> addTile(TileSetSpec& set, TileSpec tile, const Model& model) {
    return bakeArt({}, tile, model).map([&](const TileKind& kind) {
        if (const std::optional<Placement>& gantry = kind.found->gantry) {
            tile.markers.push_back({gantry->position, 90.0 * static_cast<int>(nearestSide(gantry->forward))});
        }
        set.tiles.push_back(std::move(tile));
    });
}

template <typename Spec>
Result<> addFigure(std::vector<Spec>& list, Spec spec, const Model& model) {
    return bakeArt({}, spec, model).map([&](const auto&) { list.push_back(std::move(spec)); });
}

} // namespace

ArtUse likelyUseOf(const Model& model) {
    if (isTileWide(model)) {
        return {};
    }
    const Vec3 size = sizeOf(model);
    const bool isSquare = std::abs(size.x - size.z) <= 0.02 * size.x;
    return isSquare && size.y < 0.4 * size.x ? ArtUse{ArtKind::Tile, Fit::Scale} : ArtUse{ArtKind::Prop};
}

std::string freeArtName(const TileSetSpec& set, ArtKind kind, std::string_view words) {
    std::string stem(words.empty() ? "unnamed" : words);
    const auto isUnfit = [](char letter) {
        return static_cast<unsigned char>(letter) <= ' ' ||
               std::string_view(R"(@*/\:?"<>|)").find(letter) != std::string::npos;
    };
    std::ranges::replace_if(stem, isUnfit, '-');
    for (int number = 1;; ++number) {
        std::string name = number == 1 ? stem : fmt::format("{}-{}", stem, number);
        bool isTaken = false;
        visitArt(set, {kind, name}, [&](const ArtSpec&) { isTaken = true; });
        if (!isTaken) {
            return name;
        }
    }
}

Result<ArtKey> addArt(TileSetSpec& set, ArtSpec entry, const Model& model, ArtUse use) {
    entry.name = freeArtName(set, use.kind, entry.label);
    const auto key = [&] { return ArtKey{use.kind, entry.name}; };
    if (use.kind == ArtKind::Tile) {
        return addTile(set, {entry, isTileWide(model) ? Fit::None : use.fit}, model).map(key);
    }
    if (use.kind == ArtKind::Prop) {
        return addFigure(set.props, PropSpec{entry, propScaleFor(model)}, model).map(key);
    }
    entry.quarterTurns = sizeOf(model).x > sizeOf(model).z ? 1 : 0;
    return addFigure(set.cars, CarBodySpec{entry}, model).map(key);
}

void removeArt(TileSetSpec& set, const ArtKey& key) {
    forEachArtList(set, [&](auto& list) {
        std::erase_if(list, [&](const auto& entry) { return entry.kind == key.kind && entry.name == key.name; });
    });
}

std::vector<CarriedRamp> rampsFor(const TileKind& kind) {
    CarriedRamp ramp{.width = kind.width};
    const auto withLipAt = [&](const Vec3& lip, Side heading) {
        ramp.position = lip - sideVector(heading) * ramp.length + 0.0;
        ramp.headingDegrees = 90.0 * static_cast<int>(heading);
        return ramp;
    };
    if (const std::optional<FoundRoad::Gap>& gap = kind.found->gap; gap && kind.contents.ramps.empty()) {
        const Side across = nearestSide(gap->to - gap->from);
        return {withLipAt(gap->from, across), withLipAt(gap->to, opposite(across))};
    }
    return {withLipAt(Vec3{0}, kind.openings.count() == 0 ? Side::South : kind.openings.sides().front())};
}

TileSpec copyForPainting(TileSpec spec, const TileKind& kind) {
    const bool isFoundAlike = kind.found->openings == kind.openings;
    if (isFoundAlike) {
        spec.openings.reset();
        spec.roadWidth.reset();
        spec.centreLine.reset();
    }
    if (isFoundAlike && kind.found->role == kind.role) {
        spec.role.reset();
    }
    return spec;
}

std::string describe(const TileKind& kind) {
    std::vector<std::string_view> sides;
    std::ranges::transform(kind.openings.sides(), std::back_inserter(sides), nameOf<Side>);
    if (sides.empty()) {
        return fmt::format("{}, with no road", nameOf(kind.role));
    }
    const std::string_view last = sides.back();
    sides.pop_back();
    std::string text = fmt::format("{}, {:g} wide, open to the {}{}{}", nameOf(kind.role), kind.width,
                                   fmt::join(sides, ", "), sides.empty() ? "" : " and ", last);
    if (kind.found->radius < infinity) {
        text += fmt::format(", radius {:.1f}", kind.found->radius);
    }
    if (kind.found->gap && kind.contents.ramps.empty()) {
        text += ", with a gap that needs ramps";
    }
    return text;
}

} // namespace chicane
