#include "widgets/tools/tile_tools.h"

#include "core/edits/map_edits.h"
#include "core/edits/tiles/tile_edits.h"
#include "drawing/track_marks.h"
#include "widgets/document/wording.h"
#include "widgets/gestures/picking.h"
#include "widgets/gestures/selection_marks.h"

namespace chicane {

void BrushTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (hover == nullptr) {
        return;
    }
    const Cell cell = hover->cell();
    const bool isRefused = document().visibility().outOfReach().has(Category::Tile);
    markCells(overlay, document().track().size(), cell, cell, isRefused ? refusedColour : accentColour);
    if (m_lastCell && hover->modifiers.testFlag(Qt::ShiftModifier)) {
        overlay.lines.push_back({{m_lastCell->centre(), cell.centre()}, accentColour, 2, true});
    }
}

void BrushTool::finish() {
    m_lastCell.reset();
    Tool::finish();
}

std::unique_ptr<Gesture> BrushTool::paint(const QString& name, const Pointer& pointer, bool isRoad,
                                          BrushGesture::Edit edit) {
    BrushGesture::Stroke stroke{m_brush.shape, isRoad};
    if (m_lastCell && pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        stroke = {BrushShape::Line, isRoad, m_lastCell};
    }
    return std::make_unique<BrushGesture>(name, document().track(), stroke, std::move(edit), m_lastCell);
}

QString BrushTool::howToPaint() const {
    constexpr std::array ways{"Click or drag", "Drag a line", "Drag a rectangle", "Click an area"};
    return ways[static_cast<std::size_t>(m_brush.shape)];
}

QString RoadTool::hint() const {
    if (brush().shape == BrushShape::Rectangle) {
        return "Drag a rectangle to lay a loop of road round it.";
    }
    return "Drag to lay road; drag back to take it up. {levelUp} or {levelDown} on the way lays a slope. Shift+click "
           "carries on in a line.";
}

std::unique_ptr<Gesture> RoadTool::press(const Pointer& pointer) {
    return paint("Paint Road", pointer, true, [this](auto cells) {
        return paintRoad(document().track(), document().assets(), cells, brush().widestCorner);
    });
}

QString TileTool::hint() const {
    if (brush().isRandom) {
        return howToPaint() +
               " to scatter scenery; road is left alone. Ctrl+click in the palette chooses the mix. {random} ends it.";
    }
    return howToPaint() +
           " to place the tile. {turnRight} and {turnLeft} turn it, {flipAcross} and {flipUpDown} flip it. "
           "Road turns to fit unless Ctrl is held. Shift+click draws a line; right-click picks.";
}

const TileKind* TileTool::chosenKind() const {
    return brush().tiles.empty() ? nullptr : document().assets().find(brush().tiles.front());
}

Pose TileTool::poseFor(const TileKind& kind, const TileView& view, const Cell& cell, bool keepsTurn) const {
    const Pose chosen = Pose::of(kind, cell, brush().pose.quarterTurns, brush().pose.mirrored);
    if (keepsTurn || !kind.hasRoad()) {
        return chosen;
    }
    const Route& route = *document().baked().level.route;
    const bool hasWay = kind.role == TileRole::Feature && !route.empty();
    return fittedPose(document().track().tiles, view, chosen,
                      hasWay ? route.edges[route.nearestEdge(cell.centre())].direction : Vec3{0});
}

std::unique_ptr<Gesture> TileTool::press(const Pointer& pointer) {
    const Track& track = document().track();
    const Assets& assets = document().assets();
    if (brush().isRandom) {
        return paint("Scatter Tiles", pointer, false,
                     [&track, &assets, kinds = brush().scenery(assets), seed = document().random().next()](auto cells) {
                         return scatterTiles(track, assets, kinds, seed, cells);
                     });
    }
    const TileKind* kind = chosenKind();
    if (kind == nullptr) {
        return refusal({"Choose a tile in the palette first"});
    }
    const bool keepsTurn = pointer.modifiers.testFlag(Qt::ControlModifier);
    return paint(brush().shape == BrushShape::Fill ? "Fill" : "Paint Tiles", pointer, false,
                 [this, &track, &assets, kind, keepsTurn](std::span<const Cell> cells) {
                     // More than this is an area, where there is no road to fit.
                     constexpr std::size_t mostFitted = 500;
                     if (!kind->hasRoad() || cells.size() > mostFitted) {
                         return paintTiles(track, assets, kind->ref, brush().pose.quarterTurns, cells,
                                           brush().pose.mirrored);
                     }
                     const TileView view = viewOf(track, assets);
                     std::vector<Pose> poses;
                     for (const Cell& cell : cells) {
                         poses.push_back(poseFor(*kind, view, cell, keepsTurn));
                     }
                     return paintPoses(track, assets, poses);
                 });
}

std::optional<Ghost> TileTool::ghost(const Pointer& hover) const {
    const TileKind* kind = chosenKind();
    const Cell cell = hover.cell();
    if (kind == nullptr || brush().isRandom || !document().track().size().contains(cell)) {
        return std::nullopt;
    }
    const Pose pose = poseFor(*kind, viewOf(document().track(), document().assets()), cell,
                              hover.modifiers.testFlag(Qt::ControlModifier));
    return Ghost{pose.mirrored ? kind->mirror.get() : kind, pose.placement()};
}

void TileTool::mark(Overlay& overlay, const Pointer* hover) const {
    BrushTool::mark(overlay, hover);
    if (const std::optional<Ghost> placed = hover == nullptr ? std::nullopt : ghost(*hover)) {
        if (const Vec3 half = placed->kind->footprint.size() / 2.0; placed->kind->footprint.isLarge()) {
            markBox(overlay, placed->placement.toWorld(Box{-half, half}), accentColour);
        }
        for (const Marker& marker : placed->kind->carried.markers) {
            const Placement facing = placed->placement.toWorld(marker.placement);
            overlay.arrowheads.push_back({facing.position, facing.forward, accentColour});
        }
    }
}

bool TileTool::reorient(Reorientation reorientation) {
    brush().pose = motionOf(reorientation).ofTile(brush().pose);
    return true;
}

QString EraserTool::hint() const {
    return howToPaint() + " to erase tiles; roads that led into them are closed. Click an object to delete it.";
}

std::unique_ptr<Gesture> EraserTool::press(const Pointer& pointer) {
    const Track& track = document().track();
    CategorySet spared = document().visibility().outOfReach();
    // Waypoints lie all along the road, where they would be in the way of erasing it.
    spared.set(Category::Waypoint, true);
    const Selection object = objectUnder(document().baked(), pointer, spared);
    if (!object.empty() && brush().shape == BrushShape::Freehand) {
        return gesture("Delete " + titleCase(labelOf(object.objects.begin()->category)),
                       [&track, object](const Pointer&) { return deleteSelection(track, object); });
    }
    return paint("Erase", pointer, false,
                 [this](auto cells) { return eraseTiles(document().track(), document().assets(), cells); });
}

QString PickTool::hint() const {
    return "Click a tile to paint with it, as it is turned. A right-click does the same with any brush in hand.";
}

std::unique_ptr<Gesture> PickTool::press(const Pointer& pointer) {
    m_pick(pointer);
    return nullptr;
}

void PickTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (hover != nullptr) {
        const Cell cell = tileUnder(document().baked(), *hover).value_or(hover->cell());
        markCells(overlay, document().track().size(), cell, cell, handleColour);
    }
}

} // namespace chicane
