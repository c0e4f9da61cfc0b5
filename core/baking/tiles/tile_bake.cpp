#include "core/baking/tiles/tile_bake.h"

#include "core/baking/objects/ramp_bake.h"
#include "core/baking/parts/mesh_parts.h"
#include "core/baking/parts/model_fit.h"
#include "core/baking/parts/structure_bake.h"
#include "core/baking/parts/voxel_mesh.h"
#include "core/baking/parts/voxel_shape.h"
#include "core/baking/tiles/centre_line.h"
#include "core/baking/tiles/road_finder.h"
#include "core/baking/tiles/slope_bake.h"
#include "core/baking/tiles/tile_mirror.h"

#include <future>

namespace chicane {
namespace {

constexpr int lodCoarseness = 4;
/// A mesh with no more than this is its own LOD.
constexpr std::size_t fewTriangles = 200;
constexpr Colour lawnColour = Colour::fromHex(0x5E9C48);

/// What a tile's forms are baked from.
struct TileSource {
    TileSpec spec;
    std::shared_ptr<const VoxelModel> voxels;
    std::optional<Mesh> mesh; ///< If it is not made of voxels.
    double roadHeight = 0;
    TileRole role = TileRole::Road;
    Openings openings;
    bool needsLawn = false;
};

Contents carriedBy(const TileSpec& spec) {
    Contents contents;
    for (const CarriedLight& light : spec.lights) {
        contents.lights.push_back({{light.position}, light.colour, light.range});
    }
    for (const CarriedMarker& marker : spec.markers) {
        contents.markers.push_back({Placement::facing(marker.position, marker.headingDegrees), marker.kind});
    }
    for (const CarriedWater& water : spec.water) {
        contents.volumes.push_back(
            {{}, {glm::min(water.min, water.max), glm::max(water.min, water.max)}, Effect::Water});
    }
    return contents;
}

/// The part of the model between two heights, which count from the road surface.
void addBody(Contents& contents, const TileSource& source, double low, double high, bool isBuried) {
    const auto layerAt = [&](double height) {
        return static_cast<int>(std::clamp(std::round(source.roadHeight + height), 0.0, 1.0 * source.voxels->size().y));
    };
    const int bottom = layerAt(low);
    const VoxelModel voxels =
        source.voxels->part({{0, bottom, 0}, {tileVoxels, std::max(bottom + 1, layerAt(high)), tileVoxels}});
    const VoxelFrame frame{{cellSize / 2, layerAt(0) - bottom, cellSize / 2}, 1, isBuried};

    const auto mesh = std::make_shared<const Mesh>(
        source.mesh ? pressedBetween(standingAt(*source.mesh, -up * source.roadHeight, 1), low, high)
                    : meshVoxels(voxels, frame));
    const bool isOwnLod = source.mesh && mesh->triangleCount() <= fewTriangles;
    contents.meshes.push_back(
        {{}, mesh, isOwnLod ? mesh : std::make_shared<Mesh>(meshVoxels(voxels, frame, lodCoarseness))});
    auto shape = std::make_shared<Shape>(source.mesh ? Shape(trianglesOf(*mesh)) : shapeOfVoxels(voxels, frame));
    if (!shape->triangles().empty()) {
        contents.solids.push_back({{}, std::move(shape), source.spec.surface, source.spec.filter});
    }
}

/// A tile takes its cell's grass away, so one that does not cover the cell brings its own.
void addLawn(Contents& contents, const TileSource& source) {
    // Under a road that has no thickness, so that wheels meet the road.
    const double depth = std::max(source.roadHeight, source.openings.count() > 0 ? 0.125 : 0);
    Mesh lawn{.texture = Texture::filled(1, 1, lawnColour)};
    addBox(lawn, {{-cellSize / 2, -depth - 1, -cellSize / 2}, {cellSize / 2, -depth, cellSize / 2}});
    addSolid(contents, {}, trianglesOf(lawn), Category::Tile);
    contents.solids.back().surface = Surface::Grass;
    addMesh(contents, {}, std::move(lawn), Category::Tile);
}

/// A mesh is cut as the voxels that stand for it.
TileSource cutBy(TileSource source, const Cutaway& cutaway) {
    // Lamps and trees stand further back than kerbs.
    constexpr double kerbHeight = 2;
    constexpr double kerbMargin = 1;
    constexpr double tallMargin = 7;
    std::array<double, std::size_t{tileVoxels} * tileVoxels> outside{};
    for (int slot = 0; slot < std::ssize(outside); ++slot) {
        outside[slot] = cutaway({squareAt(slot).x + 0.5 - cellSize / 2, 0, squareAt(slot).y + 0.5 - cellSize / 2});
    }
    VoxelModel cut(source.voxels->size());
    cut.palette = source.voxels->palette;
    std::vector<Voxel> pending;
    const auto keep = [&](const Voxel& at) {
        const double height = at.y + 0.5 - source.roadHeight;
        if (source.voxels->filled(at) && !cut.filled(at) &&
            (height < 0 || outside[at.z * tileVoxels + at.x] > (height < kerbHeight ? kerbMargin : tallMargin))) {
            cut.set(at, source.voxels->at(at));
            pending.resize(pending.size() + (height > 0 ? 1 : 0), at);
        }
    };
    // From the ground up, so that no lamp is left hanging where its post has gone.
    for (int y = 0; y <= source.roadHeight && y < cut.size().y; ++y) {
        source.voxels->forEachFilledIn(y, [&](const Voxel& at, std::uint8_t) { keep(at); });
    }
    while (!pending.empty()) {
        const Voxel at = pending.back();
        pending.pop_back();
        for (int around = 0; around < 27; ++around) {
            keep(at + Voxel{around % 3, around / 3 % 3, around / 9} - 1);
        }
    }
    source.voxels = std::make_shared<VoxelModel>(std::move(cut));
    source.mesh.reset();
    return source;
}

Contents bakeForm(const TileSource& source, TileForm form, const Cutaway& cutaway = {}) {
    // Water needs its bed, but a raised river jump is a plain gap.
    const bool isDeck = form.raised && source.role != TileRole::Water;
    Contents contents = carriedBy(source.spec);
    addBody(contents, source, isDeck ? -deckThickness : -infinity,
            form.covered ? levelHeight - deckThickness : infinity, !form.raised);
    for (const CarriedRamp& ramp : source.spec.ramps) {
        addRamp(contents,
                {Placement::facing(ramp.position, ramp.headingDegrees), ramp.length, ramp.width, ramp.height});
    }
    if (source.needsLawn && !form.raised) {
        addLawn(contents, source);
    }
    if (isDeck) {
        contents.volumes.clear();
    }
    if (form.covered) {
        contents.lights.clear();
    }
    if (form.raised && source.openings.count() > 0) {
        addBarriers(contents, source.openings, cutaway);
    }
    return contents;
}

/// Calls `make` at most once for each form.
std::function<const Contents&(TileForm)> remembered(const std::function<Contents(TileForm)>& make) {
    std::array<std::shared_future<Contents>, 4> forms;
    for (std::size_t index = 0; index < forms.size(); ++index) {
        forms[index] = std::async(std::launch::deferred, make, TileForm{index % 2 == 1, index >= 2});
    }
    return [forms](TileForm form) -> const Contents& {
        return forms[(form.raised ? 1 : 0) + (form.covered ? 2 : 0)].get();
    };
}

TileSource sourceOf(const TileSpec& spec, Model fitted) {
    if (auto* mesh = std::get_if<Mesh>(&fitted)) {
        return {spec, std::make_shared<VoxelModel>(voxelsOfTile(*mesh)), std::move(*mesh)};
    }
    return {spec, std::make_shared<VoxelModel>(std::get<VoxelModel>(std::move(fitted)))};
}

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
    kind.width = spec.roadWidth.value_or(isAsFound ? found.width : roadWidth);
    const std::vector<Vec3> line = spec.centreLine.value_or(isAsFound ? found.centreLine : std::vector<Vec3>{});
    if (line.size() >= 2 && spec.slope == Slope::None && straysFromPlain(line, kind.openings)) {
        kind.bends = line;
    }
}

Result<> validate(const TileKind& kind, const TileSource& source) {
    const double height = source.mesh ? source.mesh->bounds.max.y : source.voxels->size().y;
    if (kind.roadHeight > height + 1e-3) {
        return fail("roadHeight is {:g}, but the model is only {:g} high", kind.roadHeight, height);
    }
    if (!source.mesh && kind.roadHeight != std::round(kind.roadHeight)) {
        return fail("roadHeight is {:g}, but for voxels it must be a whole number", kind.roadHeight);
    }
    if (kind.slope != Slope::None &&
        (kind.openings != Openings{Side::North, Side::South} || !source.spec.ramps.empty())) {
        return fail("a slope must open to the north and south only, and can carry no ramp");
    }
    return {};
}

Texture planOf(const TileSource& source) {
    Texture plan = planOf(*source.voxels);
    for (int slot = 0; slot < std::ssize(plan.texels); ++slot) {
        if (source.voxels->heightAt(squareAt(slot).x, squareAt(slot).y) == 0) {
            plan.texels[slot] = lawnColour;
        }
    }
    return plan;
}

void addForms(TileKind& kind, const std::shared_ptr<const TileSource>& source) {
    const bool isSlope = kind.slope != Slope::None;
    kind.contents = bakeForm(*source, {.raised = isSlope});
    if (isSlope) {
        kind.contents = bentInto(kind.slope, kind.contents);
    }
    const auto isPlain = [isSlope](TileForm form) { return isSlope || (!form.raised && !form.covered); };
    kind.contentsAs = remembered(
        [=, plain = kind.contents](TileForm form) { return isPlain(form) ? plain : bakeForm(*source, form); });

    kind.contentsCutBy = [source, slope = kind.slope](TileForm form, const Cutaway& cutaway) {
        const Contents cut =
            bakeForm(cutBy(*source, cutaway), slope == Slope::None ? form : TileForm{.raised = true}, cutaway);
        return slope == Slope::None ? cut : bentInto(slope, cut);
    };
    TileKind mirror = mirrorOf(kind);
    mirror.contentsCutBy = [unmirrored = kind.contentsCutBy](TileForm form, const Cutaway& cutaway) {
        return mirrorOf(unmirrored(form, [&](const Vec3& point) { return cutaway({-point.x, point.y, point.z}); }));
    };
    mirror.contentsAs = remembered([=, plain = mirror.contents, unmirrored = kind.contentsAs](TileForm form) {
        return isPlain(form) ? plain : mirrorOf(unmirrored(form));
    });
    kind.mirror = std::make_shared<TileKind>(std::move(mirror));
}

} // namespace

Result<TileKind> bakeArt(const std::string& setName, const TileSpec& spec, Model model) {
    Result<Model> fitted = fittedToTile(turnedModel(std::move(model), spec.quarterTurns), spec.fit);
    if (!fitted) {
        return failure(fitted);
    }
    const auto source = std::make_shared<TileSource>(sourceOf(spec, std::move(*fitted)));
    const Shape shape = source->mesh ? Shape(trianglesOf(*source->mesh))
                                     : shapeOfVoxels(*source->voxels, {{cellSize / 2, 0, cellSize / 2}});
    if (shape.triangles().empty()) {
        return fail("the model is empty");
    }

    TileKind kind{{setName, spec.name}, spec.label};
    FoundRoad found = findRoad(shape, spec.roadHeight);
    // Finer than this is only the rounding of a file's numbers.
    found.height = std::round(found.height * 1e4) / 1e4;
    settleRoad(kind, spec, found);
    source->roadHeight = kind.roadHeight;
    source->role = kind.role;
    source->openings = kind.openings;
    source->needsLawn = found.hasBareGround;
    kind.found = std::make_shared<FoundRoad>(std::move(found));
    kind.voxels = source->voxels;
    kind.plan = planOf(*source);
    kind.objects = spec.objects;
    kind.properties = spec.properties;
    return validate(kind, *source).map([&] {
        addForms(kind, source);
        return std::move(kind);
    });
}

} // namespace chicane
