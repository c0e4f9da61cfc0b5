#include "core/edits/art_edits.h"

#include "core/baking/tiles/plain_tiles.h"
#include "core/model/names.h"

#include <fmt/ranges.h>

namespace chicane {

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
    if (const std::optional<FoundRoad::Gap>& gap = kind.found->gap; gap && kind.carried.ramps.empty()) {
        const Side across = nearestSide(gap->to - gap->from);
        return {withLipAt(gap->from, across), withLipAt(gap->to, opposite(across))};
    }
    return {withLipAt(Vec3{0}, kind.openings.count() == 0 ? Side::South : kind.openings.sides().front())};
}

TileSpec copyForPainting(TileSpec spec, const TileKind& kind) {
    const bool isFoundAlike = kind.found->openings == kind.openings;
    if (isFoundAlike) {
        spec.openings.reset();
    }
    if (isFoundAlike && std::abs(kind.found->width - kind.width) < 1) {
        spec.roadWidth.reset();
        spec.centreLine.reset();
    }
    if (isFoundAlike && kind.found->role == kind.role) {
        spec.role.reset();
    }
    return spec;
}

void makePlainTile(TileSetSpec& spec, const TileSet& set, const TileKind& kind) {
    for (const TileKind& other : set.tiles) {
        const auto entry = std::ranges::find(spec.tiles, other.ref.name, &ArtSpec::name);
        const bool isRival = other.role == TileRole::Road && other.brushWeight > 0 && haveSameShape(other, kind);
        if (entry != spec.tiles.end() && (isRival || other.ref == kind.ref)) {
            entry->brushWeight = other.ref == kind.ref ? 1 : 0;
        }
    }
}

void pointAtRoad(TileSpec& spec, const Vec3& point) {
    spec.roadAt = glm::round(Vec2{point.x, point.z}) + 0.0;
    spec.role.reset();
    spec.openings.reset();
    spec.roadHeight.reset();
}

std::string describe(const TileKind& kind) {
    const std::string size =
        kind.footprint.isLarge() ? fmt::format(" of {} x {} cells", kind.footprint.columns, kind.footprint.rows) : "";
    std::vector<std::string_view> sides;
    std::ranges::transform(kind.openings.sides(), std::back_inserter(sides), nameOf<Side>);
    if (sides.empty()) {
        const std::string& why = kind.found->remark;
        return fmt::format("{}{}, with no road{}{}", nameOf(kind.role), size, why.empty() ? "" : ": ", why);
    }
    const std::string_view last = sides.back();
    sides.pop_back();
    std::string text = fmt::format("{}{}, {:g} wide, open to the {}{}{}", nameOf(kind.role), size, kind.width,
                                   fmt::join(sides, ", "), sides.empty() ? "" : " and ", last);
    if (kind.found->radius < infinity) {
        text += fmt::format(", radius {:.1f}", kind.found->radius);
    }
    if (kind.found->gap && kind.carried.ramps.empty()) {
        text += ", with a gap that needs ramps";
    }
    if (kind.climbs()) {
        text += fmt::format(", climbing {} level{}", kind.course->climb(), kind.course->climb() == 1 ? "" : "s");
    }
    return kind.found->openings.count() == 0 || kind.found->remark.empty() ? text : text + "; " + kind.found->remark;
}

} // namespace chicane
