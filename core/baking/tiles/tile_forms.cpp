#include "core/baking/tiles/tile_forms.h"

#include "core/baking/objects/ramp_bake.h"
#include "core/baking/parts/mesh_parts.h"
#include "core/baking/parts/model_fit.h"
#include "core/baking/parts/structure_bake.h"
#include "core/baking/parts/voxel_mesh.h"
#include "core/baking/parts/voxel_shape.h"
#include "core/baking/tiles/slope_bake.h"
#include "core/baking/tiles/square_grid.h"
#include "core/baking/tiles/tile_mirror.h"

#include <future>

namespace chicane {
namespace {

constexpr int lodCoarseness = 4;
/// A mesh with no more than this is its own LOD.
constexpr std::size_t fewTriangles = 400;

struct FormSource : TileSource {
    double roadHeight = 0;
    TileRole role = TileRole::Road;
    std::optional<Openings> unfenced; ///< The sides that get no barrier when it is raised; nothing if none does.
    std::optional<double> lawnDepth;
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

RampOutline outlineOf(const CarriedRamp& ramp) {
    return {Placement::facing(ramp.position, ramp.headingDegrees), ramp.length, ramp.width, ramp.height};
}

/// The part of the model between two heights, which count from the road surface.
void addBody(Contents& contents, const FormSource& source, double low, double high, bool isBuried) {
    const auto layerAt = [&](double height) {
        return static_cast<int>(std::clamp(std::round(source.roadHeight + height), 0.0, 1.0 * source.voxels->size().y));
    };
    const int bottom = layerAt(low);
    const VoxelModel voxels =
        source.voxels->part({{0, bottom, 0}, {tileVoxels, std::max(bottom + 1, layerAt(high)), tileVoxels}});
    const VoxelFrame frame{{cellSize / 2, layerAt(0) - bottom, cellSize / 2}, 1, isBuried};

    if (source.mesh && source.mesh->indices.empty()) {
        return;
    }
    const auto mesh = std::make_shared<const Mesh>(
        source.mesh ? pressedBetween(shiftedMesh(*source.mesh, -up * source.roadHeight), low, high)
                    : meshVoxels(voxels, frame));
    auto lod = mesh;
    if (!source.mesh || mesh->triangleCount() > fewTriangles) {
        lod = std::make_shared<Mesh>(meshVoxels(voxels, frame, lodCoarseness));
    }
    // Blocks are worth their look only if they save much.
    contents.meshes.push_back({{}, mesh, source.mesh && 2 * lod->triangleCount() > mesh->triangleCount() ? mesh : lod});
    auto shape = std::make_shared<Shape>(source.mesh ? Shape(trianglesOf(*mesh)) : shapeOfVoxels(voxels, frame));
    if (!shape->triangles().empty()) {
        contents.solids.push_back({{}, std::move(shape), source.spec.surface, source.spec.filter});
    }
}

/// A tile takes its cell's grass away, so one that does not cover the cell brings its own. The theme colours it.
void addLawn(Contents& contents, double depth) {
    Mesh lawn;
    addBox(lawn, {{-cellSize / 2, -depth - 1, -cellSize / 2}, {cellSize / 2, -depth, cellSize / 2}});
    addSolid(contents, {}, trianglesOf(lawn), Category::Tile);
    contents.solids.back().surface = Surface::Grass;
}

/// A mesh is cut as the voxels that stand for it.
FormSource cutBy(FormSource source, const Cutaway& cutaway) {
    // Lamps and trees stand further back than kerbs.
    constexpr double kerbHeight = 2;
    constexpr double kerbMargin = 1;
    constexpr double tallMargin = 7;
    std::array<double, std::size_t{tileVoxels} * tileVoxels> outside{};
    for (int slot = 0; slot < std::ssize(outside); ++slot) {
        outside[slot] = cutaway(SquareGrid{}.middleOf(SquareGrid{}.at(slot)));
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

Contents bakeForm(const FormSource& source, TileForm form, const Cutaway& cutaway = {}) {
    // Water needs its bed, but a raised river jump is a plain gap.
    const bool isDeck = form.raised && source.role != TileRole::Water;
    Contents contents = carriedBy(source.spec);
    addBody(contents, source, isDeck ? -deckThickness : -infinity,
            form.covered ? levelHeight - deckThickness : infinity, !form.raised);
    for (const CarriedRamp& ramp : source.spec.ramps) {
        addRamp(contents, outlineOf(ramp));
    }
    if (source.lawnDepth && !form.raised) {
        addLawn(contents, *source.lawnDepth);
    }
    if (isDeck) {
        contents.volumes.clear();
    }
    if (form.covered) {
        contents.lights.clear();
    }
    if (form.raised && source.unfenced) {
        addBarriers(contents, *source.unfenced, cutaway);
    }
    return contents;
}

/// Calls `make` at most once for each form, or once in all if they do not differ.
std::function<const Contents&(TileForm)> remembered(bool formsDiffer, const std::function<Contents(TileForm)>& make) {
    std::array<std::shared_future<Contents>, 4> forms;
    for (std::size_t index = 0; index < forms.size(); ++index) {
        forms[index] = index > 0 && !formsDiffer
                           ? forms[0]
                           : std::async(std::launch::deferred, make, TileForm{index % 2 == 1, index >= 2}).share();
    }
    return [forms](TileForm form) -> const Contents& {
        return forms[(form.raised ? 1 : 0) + (form.covered ? 2 : 0)].get();
    };
}

} // namespace

void addForms(TileKind& kind, TileSource source) {
    Openings unfenced = kind.openings;
    unfenced.add(kind.inner);
    const auto shared = std::make_shared<const FormSource>(
        FormSource{std::move(source), kind.roadHeight, kind.role,
                   kind.hasRoad() && !kind.climbs() ? std::optional(unfenced) : std::nullopt, kind.lawnDepth});
    const bool isSlope = kind.slope != Slope::None;
    kind.carried = carriedBy(shared->spec);
    for (const CarriedRamp& ramp : shared->spec.ramps) {
        kind.carried.ramps.push_back(outlineOf(ramp));
    }
    kind.carried = isSlope ? bentInto(kind.slope, kind.carried) : kind.carried;
    kind.contentsAs = remembered(!isSlope, [shared, slope = kind.slope](TileForm form) {
        return slope == Slope::None ? bakeForm(*shared, form) : bentInto(slope, bakeForm(*shared, {.raised = true}));
    });

    kind.contentsCutBy = [shared, slope = kind.slope](TileForm form, const Cutaway& cutaway) {
        const Contents cut =
            bakeForm(cutBy(*shared, cutaway), slope == Slope::None ? form : TileForm{.raised = true}, cutaway);
        return slope == Slope::None ? cut : bentInto(slope, cut);
    };
    TileKind mirror = mirrorOf(kind);
    mirror.contentsCutBy = [unmirrored = kind.contentsCutBy](TileForm form, const Cutaway& cutaway) {
        return mirrorOf(unmirrored(form, [&](const Vec3& point) { return cutaway({-point.x, point.y, point.z}); }));
    };
    mirror.contentsAs =
        remembered(!isSlope, [unmirrored = kind.contentsAs](TileForm form) { return mirrorOf(unmirrored(form)); });
    kind.mirror = std::make_shared<TileKind>(std::move(mirror));
}

void joinForms(TileKind& whole, const std::vector<TileKind>& parts) {
    const auto join = [&](TileKind& target, const auto& sideOf) {
        std::vector<std::pair<Vec3, decltype(TileKind::contentsAs)>> pieces;
        for (const TileKind& part : parts) {
            const TileKind& own = sideOf(part);
            target.carried.add(own.carried, {own.offset});
            pieces.emplace_back(own.offset, own.contentsAs);
        }
        target.contentsAs = remembered(true, [pieces](TileForm form) {
            Contents all;
            for (const auto& [offset, contentsAs] : pieces) {
                all.add(contentsAs(form), {offset});
            }
            return all;
        });
    };
    TileKind mirror = mirrorOf(whole);
    join(whole, std::identity{});
    join(mirror, [](const TileKind& part) -> const TileKind& { return *part.mirror; });
    whole.mirror = std::make_shared<TileKind>(std::move(mirror));
}

Mesh lawnMesh(Colour colour) {
    Mesh mesh{.texture = Texture::filled(1, 1, colour)};
    const std::array<glm::vec2, 4> uvs{};
    std::vector<Vec3> top;
    for (const Side side : allSides) {
        const Placement edge = Footprint{}.edge(side, 0);
        const Vec3 left = edge.toWorld({cellSize / 2, 0, 0});
        const Vec3 right = edge.toWorld({-cellSize / 2, 0, 0});
        top.push_back(left);
        // A rim up to the grass round it, which would else show a crack.
        addFace(mesh, std::array{left, right, right + up * lawnGap, left + up * lawnGap}, uvs);
    }
    addFace(mesh, top, uvs);
    return mesh;
}

} // namespace chicane
