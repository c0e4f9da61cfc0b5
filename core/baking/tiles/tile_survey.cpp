#include "core/baking/tiles/tile_survey.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/baking/parts/model_fit.h"
#include "core/baking/parts/voxel_shape.h"
#include "core/baking/parts/voxeliser.h"
#include "core/baking/tiles/painted_road.h"
#include "core/baking/tiles/road_finder.h"
#include "core/baking/tiles/winding.h"

namespace chicane {
namespace {

Result<Model> fittedModelOf(const TileSpec& spec, Model model) {
    const auto turn = [&](Model whole) { return turnedModel(std::move(whole), spec.quarterTurns); };
    Result<Model> fitted = spec.grid ? fittedToGrid(std::move(model), *spec.grid).map(turn)
                                     : fittedToTile(turn(std::move(model)), spec.fit);
    if (auto* mesh = fitted ? std::get_if<Mesh>(&*fitted) : nullptr) {
        *mesh = woundUpwards(std::move(*mesh));
    }
    return fitted;
}

/// What overhangs the piece stays with the cell at its edge.
std::vector<TileSource> cellsOf(const Model& fitted, const Footprint& footprint) {
    const auto* whole = std::get_if<Mesh>(&fitted);
    if (whole == nullptr) {
        return {{.voxels = std::make_shared<VoxelModel>(std::get<VoxelModel>(fitted))}};
    }
    constexpr double far = 1e6;
    std::vector<TileSource> cells;
    for (int index = 0; index < footprint.count(); ++index) {
        const PiecePart part = PiecePart::numbered(footprint, index);
        const Vec3 before{part.column == 0 ? far : cellSize / 2, 0, part.row == 0 ? far : cellSize / 2};
        const Vec3 after{part.column + 1 == footprint.columns ? far : cellSize / 2, 0,
                         part.row + 1 == footprint.rows ? far : cellSize / 2};
        Mesh mesh = footprint.isLarge()
                        ? meshOver(*whole, {part.middle() - before, part.middle() + after}, -part.middle())
                        : *whole;
        cells.push_back({{}, std::make_shared<VoxelModel>(voxelsOfTile(mesh)), std::move(mesh)});
    }
    return cells;
}

/// A fitted model, ready to be searched.
struct Lookout {
    std::vector<TileSource> cells;
    TileFloors floors;

    static Result<Lookout> over(const Model& fitted, const TileSpec& spec) {
        const auto* mesh = std::get_if<Mesh>(&fitted);
        Shape shape = mesh != nullptr ? Shape(trianglesOf(*mesh))
                                      : shapeOfVoxels(std::get<VoxelModel>(fitted), {{cellSize / 2, 0, cellSize / 2}});
        if (shape.triangles().empty()) {
            return fail("the model is empty");
        }
        const Footprint footprint = spec.grid ? spec.grid->cells.turnedBy(spec.quarterTurns) : Footprint{};
        return Lookout{cellsOf(fitted, footprint), TileFloors(std::move(shape), footprint, spec.grid.has_value())};
    }

    FloorColours colours() const {
        const SquareGrid& squares = floors.squares();
        FloorColours all(squares.count());
        for (int slot = 0; slot < squares.count(); ++slot) {
            const Square square = squares.at(slot);
            if (const std::span<const Floor> here = floors.at(square); !here.empty()) {
                const VoxelModel& voxels =
                    *cells[PiecePart::under(squares.footprint, squares.middleOf(square)).index()].voxels;
                const int layer = std::clamp(static_cast<int>(here.front().height - 0.5), 0, voxels.size().y - 1);
                all[slot] = voxels.palette[voxels.at({square.x % tileVoxels, layer, square.y % tileVoxels})];
            }
        }
        return all;
    }

    FoundRoad roadOf(const TileSpec& spec) const {
        if (!spec.roadAt) {
            return findRoad(floors, spec.roadHeight);
        }
        const Vec3 point{spec.roadAt->x, 0, spec.roadAt->y};
        TileFloors painted = floors;
        painted.keepOnly(paintedLike(floors.squares(), colours(), point));
        const std::span<const Floor> there = floors.at(floors.squares().under(point));
        if (FoundRoad road = findRoad(painted, there.empty() ? spec.roadHeight : there.front().height);
            road.openings.count() > 0) {
            return road;
        }
        FoundRoad road = findRoad(floors, spec.roadHeight);
        if (road.openings.count() == 0) {
            road.remark =
                "the colour that was clicked reaches no side as a strip, 24 u or more wide, between other colours";
        }
        return road;
    }
};

} // namespace

Result<TileSurvey> surveyTile(const TileSpec& spec, Model model) {
    Result<Model> fitted = fittedModelOf(spec, std::move(model));
    const auto survey = [&](const Model& whole) {
        return Lookout::over(whole, spec).map([&](Lookout lookout) {
            FoundRoad road = lookout.roadOf(spec);
            // Finer than this is only the rounding of a file's numbers.
            road.height = std::round(road.height * 1e4) / 1e4;
            return TileSurvey{lookout.floors.squares().footprint, std::move(lookout.cells), std::move(road),
                              sizeOf(whole).y};
        });
    };
    Result<TileSurvey> first = fitted.and_then(survey);
    if (!first) {
        return first;
    }
    // A ramp must end on a level, to be joined.
    const double climb = std::ranges::max(first->road.course.mouths, {}, [](const Vec3& mouth) { return mouth.y; }).y;
    const double extra = climb == 0 ? 0 : std::max(1.0, std::round(climb / levelHeight)) * levelHeight - climb;
    if (std::abs(extra) < 0.02) {
        return first;
    }
    return survey(
        stretchedBetween(std::get<Mesh>(std::move(*fitted)), first->road.height, first->road.height + climb, extra));
}

std::optional<Vec2> guessRoadPoint(const TileSpec& spec, Model model) {
    const Result<Lookout> lookout = fittedModelOf(spec, std::move(model)).and_then([&](const Model& fitted) {
        return Lookout::over(fitted, spec);
    });
    if (!lookout) {
        return std::nullopt;
    }
    TileSpec trial = spec;
    for (const Vec3& point : likelyRoadPoints(lookout->floors.squares(), lookout->colours())) {
        trial.roadAt = {point.x, point.z};
        // A strip that ends inside the piece is as likely a drive or a porch, unless it is as wide as a road.
        if (const FoundRoad road = lookout->roadOf(trial);
            road.openings.count() > (road.width < cellSize / 2 ? 1 : 0) && !road.gap) {
            return trial.roadAt;
        }
    }
    return std::nullopt;
}

} // namespace chicane
