#include "widgets/tools/tile_tools.h"

#include "core/edits/object_edits.h"
#include "core/edits/tile_edits.h"
#include "formats/pictures/track_marks.h"
#include "widgets/tools/picking.h"

namespace chicane {
namespace {

void markCell(Overlay& overlay, const MapSize& map, const Cell& cell, QColor edge) {
    edge = map.contains(cell) ? edge : refusedColour;
    QColor fill = edge;
    fill.setAlpha(45);
    Overlay::Patch patch{{}, fill, edge};
    for (const Side side : allSides) {
        patch.corners.push_back(cell.centre() + (sideVector(side) + sideVector(turned(side, 1))) * (cellSize / 2));
    }
    overlay.patches.push_back(patch);
}

/// Collects the cells that the pointer passes through, with no gaps however fast it moves.
class StrokeGesture final : public Gesture {
public:
    using Edit = std::function<Result<Track>(std::span<const Cell>)>;
    /// Whether going back over the last cell takes it out of the stroke.
    enum class Retreat : std::uint8_t { Keeps, Unpaints };

    StrokeGesture(QString name, const MapSize& map, Retreat retreat, Edit edit)
        : Gesture(std::move(name)), m_map(map), m_retreat(retreat), m_edit(std::move(edit)) {}

    Result<Track> drag(const Pointer& pointer) override {
        Cell target = cellFor(pointer.ground);
        // One cell past the edge is enough to leave the map, and keeps a stroke near the horizon short.
        target = {std::clamp(target.x, -1, m_map.columns), std::clamp(target.z, -1, m_map.rows)};
        if (m_cells.empty()) {
            m_cells.push_back(target);
        }
        for (const Cell& cell : cellsTowards(m_cells.back(), target)) {
            if (m_retreat == Retreat::Unpaints && m_cells.size() > 1 && cell == m_cells[m_cells.size() - 2]) {
                m_cells.pop_back();
            } else {
                m_cells.push_back(cell);
            }
        }
        return m_edit(m_cells);
    }

    void mark(Overlay& overlay) const override { markCell(overlay, m_map, m_cells.back(), accentColour); }

private:
    /// The stroke keeps its row and column until the pointer is clearly out of them, so that an unsteady hand near
    /// a grid line does not put kinks in a road.
    Cell cellFor(const Vec3& ground) const {
        constexpr double slack = cellSize / 5;
        if (m_cells.empty()) {
            return Cell::under(ground);
        }
        return Cell::under(ground - glm::clamp(ground - m_cells.back().centre(), -slack, slack));
    }

    MapSize m_map;
    Retreat m_retreat;
    Edit m_edit;
    std::vector<Cell> m_cells;
};

} // namespace

QString RoadTool::hint() const {
    return "Drag to lay road; drag back to take it up. Curves, junctions and the start come by themselves.";
}

std::unique_ptr<Gesture> RoadTool::press(const Pointer& /*pointer*/) {
    return std::make_unique<StrokeGesture>(
        "Paint Road", document().track().size(), StrokeGesture::Retreat::Unpaints,
        [this](auto cells) { return paintRoad(document().track(), document().assets(), cells); });
}

void RoadTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (hover != nullptr) {
        markCell(overlay, document().track().size(), Cell::under(hover->ground), accentColour);
    }
}

void TileTool::choose(const TileRef& ref) {
    m_quarterTurns = ref == m_ref ? m_quarterTurns : 0;
    m_ref = ref;
}

QString TileTool::hint() const {
    return "Click or drag to place the tile from the palette. Z and Shift+Z turn it.";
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
        return m_quarterTurns;
    }
    if (const Route& route = *document().baked().level.route; !route.empty()) {
        const Vec3& way = route.edges[route.nearestEdge(cell.centre())].direction;
        std::ranges::stable_sort(fitting, {},
                                 [&](int turns) { return -glm::dot(sideVector(turned(Side::South, turns)), way); });
    }
    return fitting[m_quarterTurns % fitting.size()];
}

std::unique_ptr<Gesture> TileTool::press(const Pointer& pointer) {
    const TileKind* kind = document().assets().find(m_ref);
    if (kind == nullptr) {
        return gesture({}, [](const Pointer&) -> Result<Track> { return fail("Choose a tile in the palette first"); });
    }
    const int turns = turnsFor(*kind, Cell::under(pointer.ground));
    return std::make_unique<StrokeGesture>(
        "Paint Tiles", document().track().size(), StrokeGesture::Retreat::Keeps,
        [this, turns](auto cells) { return paintTiles(document().track(), document().assets(), m_ref, turns, cells); });
}

std::optional<Ghost> TileTool::ghost(const Pointer& hover) const {
    const TileKind* kind = document().assets().find(m_ref);
    const Cell cell = Cell::under(hover.ground);
    if (kind == nullptr || !document().track().size().contains(cell)) {
        return std::nullopt;
    }
    return Ghost{kind, Tile{1, static_cast<std::uint16_t>(turnsFor(*kind, cell))}.placementIn(cell)};
}

void TileTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (hover == nullptr) {
        return;
    }
    markCell(overlay, document().track().size(), Cell::under(hover->ground), accentColour);
    if (const std::optional<Ghost> placed = ghost(*hover)) {
        for (const Marker& marker : placed->kind->contents.markers) {
            const Placement facing = placed->placement.toWorld(marker.placement);
            overlay.arrowheads.push_back({facing.position, facing.forward, accentColour});
        }
    }
}

void TileTool::run(ToolCommand command) {
    if (command == ToolCommand::TurnRight || command == ToolCommand::TurnLeft) {
        m_quarterTurns = (m_quarterTurns + (command == ToolCommand::TurnRight ? 3 : 1)) % 4;
    }
}

QString EraserTool::hint() const {
    return "Click or drag to erase tiles; roads that led into them are closed. Click a ramp or a beam to delete it.";
}

std::unique_ptr<Gesture> EraserTool::press(const Pointer& pointer) {
    const Track& track = document().track();
    if (const Ramp* ramp = rampUnder(track, pointer)) {
        return gesture("Delete Ramp", [track, id = ramp->id](const Pointer&) { return removeRamp(track, id); });
    }
    if (const std::optional<CurveHit> beam = curveUnder(document().baked().level, pointer)) {
        return gesture("Delete Beam", [track, id = beam->id](const Pointer&) { return removeBeam(track, id); });
    }
    return std::make_unique<StrokeGesture>(
        "Erase", document().track().size(), StrokeGesture::Retreat::Keeps,
        [this](auto cells) { return eraseTiles(document().track(), document().assets(), cells); });
}

void EraserTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (hover != nullptr) {
        markCell(overlay, document().track().size(), Cell::under(hover->ground), handleColour);
    }
}

} // namespace chicane
