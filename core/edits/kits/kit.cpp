#include "core/edits/kits/kit.h"

#include "core/baking/parts/figure_bake.h"
#include "core/baking/parts/model_fit.h"
#include "core/baking/tiles/plain_tiles.h"
#include "core/baking/tiles/tile_bake.h"
#include "core/baking/tiles/tile_survey.h"
#include "core/edits/art_edits.h"
#include "core/model/basics/parallel.h"
#include "core/model/limits.h"

namespace chicane {
namespace {

double longestSideOf(const Model& model) {
    const Vec3 size = sizeOf(model);
    return std::max({size.x, size.y, size.z});
}

/// Its own, unless that would make it a speck or a giant.
double scaleAlone(const Model& model) {
    constexpr double least = 4;
    constexpr double most = 128;
    const double side = longestSideOf(model);
    if (side > most) {
        return most / 2 / side;
    }
    return side > 0 && side < least && std::holds_alternative<Mesh>(model) ? std::round(4 * least / side) : 1;
}

/// A shape does not tell a car from a bench, so its name must say so too.
bool looksLikeCar(const KitPiece& piece) {
    constexpr std::array carWords{"car",   "vehicle", "truck", "van",       "taxi", "kart",
                                  "sedan", "suv",     "bus",   "hatchback", "racer"};
    const Vec3 size = sizeOf(*piece.model);
    const double length = std::max(size.x, size.z);
    const double width = std::min(size.x, size.z);
    return std::ranges::any_of(wordsOfName(piece.entry.label),
                               [&](const std::string& word) { return std::ranges::count(carWords, word) > 0; }) &&
           length > 1.2 * width && length < 4 * width && size.y < length && size.y > 0.15 * length;
}

ArtKind likelyKindOf(const KitPiece& piece, const KitGrid& grid) {
    const Model& model = *piece.model;
    const Vec3 size = sizeOf(model);
    if (std::holds_alternative<VoxelModel>(model)) {
        const bool isSquare = std::abs(size.x - size.z) <= 0.02 * size.x;
        if (isTileWide(model) || (isSquare && (size.y < 0.4 * size.x || size.x == grid.cellWidth))) {
            return ArtKind::Tile;
        }
    }
    if (grid.cellWidth > 0 && coversCells(model, fitOnGrid(model, grid))) {
        return ArtKind::Tile;
    }
    return looksLikeCar(piece) ? ArtKind::Car : ArtKind::Prop;
}

TileSpec tileSpecOf(const KitPiece& piece, const KitGrid& grid, std::optional<Fit> fit) {
    const Model& model = *piece.model;
    TileSpec spec{piece.entry};
    const Vec3 size = sizeOf(model);
    if (!fit && grid.cellWidth > 0) {
        spec.grid = fitOnGrid(model, grid);
    }
    // Voxels that fill one cell stay voxels, whose stairs are smoothed for the wheels.
    const bool staysVoxels = std::holds_alternative<VoxelModel>(model) &&
                             (size.x == size.z ? size.x != 2 * grid.cellWidth && size.x != 3 * grid.cellWidth
                                               : spec.grid && !spec.grid->cells.isLarge());
    if (staysVoxels || !spec.grid) {
        spec.grid.reset();
        spec.fit = isTileWide(model) ? Fit::None : fit.value_or(Fit::Scale);
    }
    return spec;
}

/// A yard with a bush in each corner looks like a junction, but is wider than the kit's roads are.
void findYards(std::span<KitPiece> pieces) {
    constexpr double slack = 6;
    double widest = 0;
    for (const KitPiece& piece : pieces) {
        widest = piece.tile && piece.tile->openings.count() == 2 ? std::max(widest, piece.tile->width) : widest;
    }
    for (KitPiece& piece : pieces) {
        if (piece.tile && piece.tile->openings.count() > 2 && widest > 0 && piece.tile->width > widest + slack) {
            std::get<TileSpec>(piece.spec).role = TileRole::Park;
            Kit::bake(piece);
        }
    }
}

/// Scenery must stand on the same ground as the kit's road does.
void levelScenery(std::span<KitPiece> pieces) {
    const auto bottomOf = [](const KitPiece& piece) -> std::optional<double> {
        const auto* spec = std::get_if<TileSpec>(&piece.spec);
        const auto* mesh = std::get_if<Mesh>(piece.model.get());
        return piece.tile && spec->grid && mesh != nullptr ? std::optional(mesh->bounds.min.y * spec->grid->scale)
                                                           : std::nullopt;
    };
    std::vector<double> heights;
    for (const KitPiece& piece : pieces) {
        if (const std::optional<double> bottom = bottomOf(piece); bottom && piece.tile && piece.tile->hasRoad()) {
            heights.push_back(*bottom + piece.tile->roadHeight);
        }
    }
    std::ranges::sort(heights);
    forEachInParallel(heights.empty() ? 0 : pieces.size(), [&](std::size_t index) {
        KitPiece& piece = pieces[index];
        if (const std::optional<double> bottom = bottomOf(piece); bottom && piece.tile && !piece.tile->hasRoad()) {
            auto& spec = std::get<TileSpec>(piece.spec);
            const double top = sizeOf(*piece.model).y * spec.grid.value_or(GridFit{}).scale;
            const double height =
                std::floor(std::clamp(heights[heights.size() / 2] - *bottom, 0.0, top) * 1e3 + 0.5) / 1e3;
            if (height != piece.tile->roadHeight) {
                spec.roadHeight = height;
                Kit::bake(piece);
            }
        }
    });
}

} // namespace

const KitGrid& Kit::grid() const {
    const auto isMesh = [](const KitPiece& piece) { return std::get_if<Mesh>(piece.model.get()) != nullptr; };
    return grids[2 * std::ranges::count_if(pieces, isMesh) >= std::ssize(pieces) ? 1 : 0];
}

bool Kit::sort(const KitChoices& choices, Task& task) {
    for (std::size_t type = 0; type < grids.size(); ++type) {
        std::vector<const Model*> models;
        for (const KitPiece& piece : pieces) {
            if (piece.model && piece.model->index() == type) {
                models.push_back(piece.model.get());
            }
        }
        // A lone prop is not its own grid.
        grids[type] = choices.kind == ArtKind::Prop && !choices.cellWidth
                          ? KitGrid{}
                          : gridOf(models, &grids[type] == &grid() ? choices.cellWidth : std::nullopt);
        if (!models.empty()) {
            const Model& largest =
                *std::ranges::max(models, {}, [](const Model* model) { return longestSideOf(*model); });
            scales[type] = grids[type].cellWidth > 0 ? cellSize / grids[type].cellWidth : scaleAlone(largest);
        }
    }
    std::atomic<std::size_t> done = 0;
    forEachInParallel(pieces.size(), [&](std::size_t index) {
        KitPiece& piece = pieces[index];
        if (piece.model && task.carryOn(static_cast<double>(done++) / static_cast<double>(pieces.size()))) {
            use(piece, choices.kind ? *choices.kind : likelyKindOf(piece, grids[piece.model->index()]), choices.fit);
        }
    });
    if (!task.isCancelled()) {
        findYards(pieces);
        levelScenery(pieces);
    }
    return !task.isCancelled();
}

void Kit::use(KitPiece& piece, std::optional<ArtKind> kind, std::optional<Fit> fit) const {
    const Model& model = *piece.model;
    piece.spec = {};
    if (kind == ArtKind::Tile) {
        piece.spec = tileSpecOf(piece, grids[model.index()], fit);
    } else if (kind == ArtKind::Prop) {
        const double scale = scales[model.index()];
        piece.spec = PropSpec{piece.entry, longestSideOf(model) * scale > largestPropSide ? scaleAlone(model) : scale};
    } else if (kind == ArtKind::Car) {
        piece.spec.emplace<CarBodySpec>(CarBodySpec{piece.entry}).quarterTurns =
            sizeOf(model).x > sizeOf(model).z ? 1 : 0;
    }
    bake(piece);
    auto* spec = std::get_if<TileSpec>(&piece.spec);
    if (piece.tile && !piece.tile->hasRoad()) {
        spec->roadAt = guessRoadPoint(*spec, model);
        if (spec->roadAt) {
            bake(piece);
        }
    }
    if (const std::optional<Placement> gantry = piece.tile ? piece.tile->found->gantry : std::nullopt) {
        spec->markers.push_back({gantry->position, 90.0 * static_cast<int>(nearestSide(gantry->forward))});
        bake(piece);
    }
}

void Kit::bake(KitPiece& piece) {
    piece.tile.reset();
    piece.fault.clear();
    std::visit(
        [&]<typename Spec>([[maybe_unused]] const Spec& spec) {
            if constexpr (!std::is_same_v<Spec, std::monostate>) {
                auto baked = validate(spec).and_then([&] { return bakeArt({}, spec, *piece.model); });
                if (!baked) {
                    piece.fault = baked.error().message;
                } else if constexpr (std::is_same_v<Spec, TileSpec>) {
                    piece.tile = std::move(*baked);
                }
            }
        },
        piece.spec);
}

std::vector<double> Kit::brushWeights() const {
    std::vector<TileKind> kinds;
    std::vector<TileSpec> specs;
    for (const KitPiece& piece : pieces) {
        kinds.push_back(piece.tile.value_or(TileKind{.role = TileRole::Feature}));
        specs.push_back(piece.tile ? std::get<TileSpec>(piece.spec) : TileSpec{});
    }
    settleBrushWeights(kinds, specs);
    std::vector<double> weights;
    std::ranges::transform(kinds, std::back_inserter(weights),
                           [](const TileKind& kind) { return kind.role == TileRole::Road ? kind.brushWeight : 0; });
    return weights;
}

std::optional<ArtKey> addPiece(TileSetSpec& set, const KitPiece& piece, const std::string& modelPath) {
    std::optional<ArtKey> key;
    forEachArtList(set, [&]<typename Spec>(std::vector<Spec>& list) {
        const Spec* spec = piece.fault.empty() ? std::get_if<Spec>(&piece.spec) : nullptr;
        if (spec == nullptr) {
            return;
        }
        auto entry = std::ranges::find(list, modelPath, &ArtSpec::model);
        if (entry == list.end()) {
            const std::string name = freeArtName(set, Spec::kind, spec->label);
            entry = list.insert(list.end(), *spec);
            entry->name = name;
            entry->model = modelPath;
        }
        key = {Spec::kind, entry->name};
    });
    return key;
}

} // namespace chicane
