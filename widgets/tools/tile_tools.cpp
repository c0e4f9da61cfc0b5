#include "widgets/tools/tile_tools.h"

#include "core/edits/map_edits.h"
#include "core/edits/tiles/tile_edits.h"
#include "drawing/track_marks.h"
#include "widgets/document/wording.h"
#include "widgets/gestures/picking.h"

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
    return paint("Paint Road", pointer, true,
                 [this](auto cells) { return paintRoad(document().track(), document().assets(), cells); });
}

QString TileTool::hint() const {
    if (brush().isRandom) {
        return howToPaint() +
               " to scatter scenery; road is left alone. Ctrl+click in the palette chooses the mix. {random} ends it.";
    }
    return howToPaint() +
           " to place the tile. {turnRight} and {turnLeft} turn it, {flipAcross} and {flipUpDown} flip it. "
           "Shift+click draws a line; right-click picks.";
}

const TileKind* TileTool::chosenKind() const {
    const TileKind* kind = brush().tiles.empty() ? nullptr : document().assets().find(brush().tiles.front());
    return kind != nullptr && brush().pose.mirrored ? kind->mirror.get() : kind;
}

int TileTool::turnsFor(const TileKind& kind, const Cell& cell) const {
    const Openings road = TileView(document().track().tiles, document().assets()).joinedOpeningsAt(cell);
    std::vector<int> fitting;
    for (int turns = 0; kind.role == TileRole::Feature && road.count() > 0 && turns < 4; ++turns) {
        if (kind.openings.turnedBy(turns).includes(road)) {
            fitting.push_back(turns);
        }
    }
    if (fitting.empty()) {
        return brush().pose.quarterTurns;
    }
    if (const Route& route = *document().baked().level.route; !route.empty()) {
        const Vec3& way = route.edges[route.nearestEdge(cell.centre())].direction;
        const std::vector<Marker>& markers = kind.contents.markers;
        const Side ahead = markers.empty() ? Side::South : nearestSide(markers.front().placement.forward);
        std::ranges::stable_sort(fitting, {},
                                 [&](int turns) { return -glm::dot(sideVector(turned(ahead, turns)), way); });
    }
    return fitting[brush().pose.quarterTurns % fitting.size()];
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
    const int turns = turnsFor(*kind, pointer.cell());
    return paint(brush().shape == BrushShape::Fill ? "Fill" : "Paint Tiles", pointer, false,
                 [&track, &assets, ref = kind->ref, turns, mirrored = brush().pose.mirrored](auto cells) {
                     return paintTiles(track, assets, ref, turns, cells, mirrored);
                 });
}

std::optional<Ghost> TileTool::ghost(const Pointer& hover) const {
    const TileKind* kind = chosenKind();
    const Cell cell = hover.cell();
    if (kind == nullptr || brush().isRandom || !document().track().size().contains(cell)) {
        return std::nullopt;
    }
    return Ghost{kind, Tile{1, static_cast<std::uint8_t>(turnsFor(*kind, cell))}.placementIn(cell)};
}

void TileTool::mark(Overlay& overlay, const Pointer* hover) const {
    BrushTool::mark(overlay, hover);
    if (const std::optional<Ghost> placed = hover == nullptr ? std::nullopt : ghost(*hover)) {
        for (const Marker& marker : placed->kind->contents.markers) {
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
