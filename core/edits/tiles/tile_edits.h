#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

#include "core/edits/tiles/poses.h"
#include <span>

namespace chicane {

/// The side of one cell that faces another.
Side sideTowards(const Cell& from, const Cell& to);

/// The cells from one to another, each sharing a side with the last. The first is left out.
std::vector<Cell> cellsTowards(const Cell& from, const Cell& to);

/// Cells off the map are passed over; if all are, the edit is refused. A track has one start, finish and market, so a
/// tile that carries a marker goes only in the last cell, and the old one becomes plain road.
Result<Track> paintTiles(Track track, const Assets& assets, const TileRef& ref, int quarterTurns,
                         std::span<const Cell> cells, bool mirrored = false);

/// The same for poses of one kind. A large piece is left out where it would reach off the map, or cover one that came
/// before it.
Result<Track> paintPoses(Track track, const Assets& assets, std::span<const Pose> poses);

/// Gives the cell the plain road tile with exactly these openings. A feature that has them all stays, and so does
/// any large piece or ramp.
Result<> fitRoad(TileMap& tiles, const Assets& assets, const TileView& view, const Cell& cell, Openings wanted);

/// Lays road through a run of neighbouring cells, choosing straights, curves and junctions, and slopes where their
/// level changes. It joins only the cells that it passes through.
/// If the track has no start yet, one goes in the middle of the stroke's first straight run. Its corners are
/// up to `widestCorner` cells across.
Result<Track> paintRoad(Track track, const Assets& assets, std::span<const Cell> stroke, int widestCorner = 1);

/// Empties the cells, with both halves of any slope, and closes the roads that led into them.
Result<Track> eraseTiles(Track track, const Assets& assets, std::span<const Cell> cells);

/// Whether plain road lies past that side, at the same height.
bool canJoinBeyond(const TileView& view, const Cell& cell, Side side);

/// Takes one opening from a road tile, or gives it one if there is road on that side to join.
Result<Track> fixOpenEnd(Track track, const Assets& assets, const Cell& cell, Side side);

/// Makes a feature, such as a start, plain road with the same openings.
Result<> makePlainRoad(TileMap& tiles, const Assets& assets, const Cell& cell);

/// Takes away every marker of this kind, whether a tile carries it or it was placed by hand.
Result<> removeMarkers(Track& track, const Assets& assets, MarkerKind marker);

/// Turns every tile that carries this marker into plain road.
Result<> removeMarkerTiles(TileMap& tiles, const Assets& assets, MarkerKind marker);

/// Replaces a road tile by the feature that carries this marker, if that fits. Returns whether it did.
/// A kit's road takes only a feature of the same kit.
bool placeMarkerTile(TileMap& tiles, const Assets& assets, const Cell& cell, MarkerKind marker, Side heading);

/// The same, but a kit's plain straight that has no such feature gets a marker of its own, in its middle.
bool placeMarkerOn(Track& track, const Assets& assets, const Cell& cell, MarkerKind marker, Side heading);

/// A new track from strokes of the road brush, each given by its corners. A closed first stroke makes a circuit;
/// an open one makes a sprint, with a finish at its end.
/// It has the built-in tile set only, so the caller adds any others that the assets are from.
Result<Track> trackFromRoads(const Assets& assets, MapSize size, const std::vector<std::vector<Cell>>& roads,
                             int widestCorner = 1);

} // namespace chicane
