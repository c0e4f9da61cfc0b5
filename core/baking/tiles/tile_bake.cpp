#include "core/baking/tiles/tile_bake.h"

#include "core/baking/parts/voxel_mesh.h"
#include "core/baking/tiles/centre_line.h"
#include "core/baking/tiles/tile_mirror.h"
#include "core/baking/tiles/tile_survey.h"

namespace chicane {
namespace {

constexpr Colour lawnColour = Colour::fromHex(0x5E9C48);

/// The designer's openings decide between road and scenery, if the kind is not given.
TileRole roleOf(const TileSpec& spec, const FoundRoad& found, Openings openings) {
    if (openings.count() == 0) {
        const TileRole dry = found.openings.count() == 0 ? found.role : TileRole::Park;
        return spec.water.empty() ? dry : TileRole::Water;
    }
    const bool isSpecial = !spec.markers.empty() || !spec.ramps.empty() || !spec.water.empty() ||
                           spec.slope != Slope::None || found.role == TileRole::Feature;
    return isSpecial ? TileRole::Feature : TileRole::Road;
}

/// What was found, with the designer's word over it.
void settleRoad(TileKind& kind, const TileSpec& spec, const FoundRoad& found) {
    const bool isScenery = spec.role && spec.role != TileRole::Road && spec.role != TileRole::Feature;
    kind.openings = spec.openings.value_or(isScenery ? Openings{} : found.openings);
    kind.role = spec.role.value_or(roleOf(spec, found, kind.openings));
    kind.slope = spec.slope;
    kind.roadHeight = spec.roadHeight.value_or(found.height);
    const bool isAsFound = kind.openings == found.openings;
    kind.width =
        spec.roadWidth.value_or(isAsFound || (spec.grid && found.openings.count() > 0) ? found.width : roadWidth);
    if (kind.openings.count() > 0 && (kind.footprint.isLarge() || found.course.climb() > 0)) {
        Course course = found.course;
        course.openings = kind.openings;
        if (const std::vector<Side> ends = kind.openings.sides();
            ends.size() == 2 && spec.centreLine && spec.centreLine->size() > 1) {
            std::vector<Vec3>& line = course.ways[{ends[0], ends[1]}] = *spec.centreLine;
            if (flatDistance(line.back(), course.mouth(ends[0])) < flatDistance(line.front(), course.mouth(ends[0]))) {
                std::ranges::reverse(line);
            }
        }
        kind.course = std::make_shared<Course>(std::move(course));
        kind.role = kind.climbs() ? TileRole::Feature : kind.role;
        return;
    }
    const std::vector<Vec3> line = spec.centreLine.value_or(isAsFound ? found.centreLine : std::vector<Vec3>{});
    if (line.size() >= 2 && spec.slope == Slope::None && straysFromPlain(line, kind.openings)) {
        kind.bends = line;
    }
}

Result<> validate(const TileKind& kind, const TileSpec& spec, double height) {
    if (kind.roadHeight > height + 1e-3) {
        return fail("roadHeight is {:g}, but the model is only {:g} high", kind.roadHeight, height);
    }
    if (!kind.isMesh && kind.roadHeight != std::round(kind.roadHeight)) {
        return fail("roadHeight is {:g}, but for voxels it must be a whole number", kind.roadHeight);
    }
    if (kind.slope != Slope::None && (kind.openings != Openings{Side::North, Side::South} || !spec.ramps.empty())) {
        return fail("a slope must open to the north and south only, and can carry no ramp");
    }
    if (kind.slope != Slope::None && kind.course) {
        return fail("only level road of one cell can be bent into a slope");
    }
    return {};
}

Texture planOf(const TileSource& source) {
    Texture plan = planOf(*source.voxels);
    for (int slot = 0; slot < std::ssize(plan.texels); ++slot) {
        if (const Square square = SquareGrid{}.at(slot); source.voxels->heightAt(square.x, square.y) == 0) {
            plan.texels[slot] = lawnColour;
        }
    }
    return plan;
}

/// What a piece carries goes with the part that it stands over.
TileSpec shareOf(TileSpec spec, const PiecePart& part) {
    const auto keepOwn = [&]<typename Carried>(std::vector<Carried>& list, auto... places) {
        std::erase_if(list, [&](const Carried& each) {
            return PiecePart::under(part.footprint, ((each.*places) + ...) / double{sizeof...(places)}) != part;
        });
        for (Carried& each : list) {
            ((each.*places -= part.middle()), ...);
        }
    };
    keepOwn(spec.ramps, &CarriedRamp::position);
    keepOwn(spec.lights, &CarriedLight::position);
    keepOwn(spec.markers, &CarriedMarker::position);
    keepOwn(spec.water, &CarriedWater::min, &CarriedWater::max);
    keepOwn(spec.objects, &CarriedObject::position);
    if (part.index() > 0) {
        spec.properties.clear();
    }
    return spec;
}

void dress(TileKind& kind, TileSource source, bool isBare) {
    if (isBare) {
        // A kit's ground is thin, and lies in the grass. Another model's bare cells are pits, as deep as it is.
        kind.lawnDepth = kind.isFromKit ? lawnGap : std::max(kind.roadHeight, kind.hasRoad() ? lawnGap : 0);
    }
    kind.voxels = source.voxels;
    kind.plan = planOf(source);
    kind.objects = source.spec.objects;
    kind.properties = source.spec.properties;
    addForms(kind, std::move(source));
}

TileKind partOf(TileKind kind, const PiecePart& part) {
    kind.ref.part = part;
    kind.offset = part.middle();
    kind.footprint = {};
    // The brush changes no part on its own.
    kind.role = kind.role == TileRole::Road ? TileRole::Feature : kind.role;
    for (const Side side : allSides) {
        if (PiecePart::under(part.footprint, part.middle() + sideVector(side) * cellSize) != part) {
            kind.inner.add(side);
        }
        if (kind.course && PiecePart::under(part.footprint, kind.course->mouth(side)) != part) {
            kind.openings.remove(side);
        }
    }
    return kind;
}

/// The whole keeps what its parts hold, for pictures of it.
void cutIntoParts(TileKind& whole, const TileSpec& spec, TileSurvey& survey) {
    std::vector<TileKind> parts;
    for (int index = 0; index < whole.footprint.count(); ++index) {
        const PiecePart part = PiecePart::numbered(whole.footprint, index);
        survey.cells[index].spec = shareOf(spec, part);
        dress(parts.emplace_back(partOf(whole, part)), std::move(survey.cells[index]), whole.found->isBare[index]);
    }

    joinForms(whole, parts);
    whole.parts = std::move(parts);
}

} // namespace

Result<TileKind> bakeArt(const std::string& setName, const TileSpec& spec, Model model) {
    Result<TileSurvey> survey = surveyTile(spec, std::move(model));
    if (!survey) {
        return failure(survey);
    }
    TileKind kind{{setName, spec.name}, spec.label};
    kind.footprint = survey->footprint;
    kind.isMesh = survey->cells.front().mesh.has_value();
    kind.isFromKit = spec.grid.has_value();
    kind.brushWeight = spec.brushWeight.value_or(1);
    kind.found = std::make_shared<FoundRoad>(std::move(survey->road));
    settleRoad(kind, spec, *kind.found);
    return validate(kind, spec, survey->height).map([&] {
        if (kind.footprint.isLarge()) {
            cutIntoParts(kind, spec, *survey);
        } else {
            survey->cells.front().spec = spec;
            dress(kind, std::move(survey->cells.front()), kind.found->isBare.front());
        }
        return std::move(kind);
    });
}

} // namespace chicane
