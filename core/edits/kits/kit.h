#pragma once

#include "core/edits/kits/kit_grid.h"
#include "core/model/art/tile_set.h"
#include "core/model/basics/task.h"

namespace chicane {

/// One model, and what it is to become.
struct KitPiece {
    ArtSpec entry;                      ///< Its name, its label, and the whole path of its file.
    std::shared_ptr<const Model> model; ///< Null if it cannot be read.
    /// Nothing if it is left out.
    std::variant<std::monostate, TileSpec, PropSpec, CarBodySpec> spec;
    std::optional<TileKind> tile; ///< What a tile's spec gives.
    std::string fault;            ///< Why it cannot be read, or used so.
    std::vector<std::string> warnings;

    std::optional<ArtKind> kind() const {
        return spec.index() == 0 ? std::nullopt : std::optional(static_cast<ArtKind>(spec.index() - 1));
    }
};

/// What overrules the sorting of a kit.
struct KitChoices {
    std::optional<ArtKind> kind;
    std::optional<Fit> fit; ///< Each tile is then fitted on its own.
    std::optional<double> cellWidth;
};

/// Models that are imported together, and share one scale.
struct Kit {
    std::vector<KitPiece> pieces;
    std::array<KitGrid, 2> grids;       ///< Of its voxel models, and of its meshes.
    std::array<double, 2> scales{1, 1}; ///< The same, for props.

    /// That of most of its models.
    const KitGrid& grid() const;

    /// Finds the grid, and gives each piece the use that it looks like. It returns false if it was cancelled.
    bool sort(const KitChoices& choices, Task& task);
    /// Gives one piece another use.
    void use(KitPiece& piece, std::optional<ArtKind> kind, std::optional<Fit> fit = {}) const;
    /// After a change of a piece's spec.
    static void bake(KitPiece& piece);
    /// For each piece, how often the road brush would lay it.
    std::vector<double> brushWeights() const;
};

/// Adds what the piece is to become, with this path, unless the set already uses that model so.
std::optional<ArtKey> addPiece(TileSetSpec& set, const KitPiece& piece, const std::string& modelPath);

} // namespace chicane
