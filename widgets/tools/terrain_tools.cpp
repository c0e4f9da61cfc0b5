#include "widgets/tools/terrain_tools.h"

#include "core/edits/roads/roadside_edits.h"
#include "widgets/document/wording.h"

namespace chicane {
namespace {

constexpr double flankReach = 90;

/// Its edge, and where it begins to fade, both on the ground.
void markBrush(Overlay& overlay, const TerrainBrush& brush, const Vec3& centre) {
    for (const double share : {1.0, 1 - brush.falloff}) {
        Overlay::Line ring{{}, share == 1 ? accentColour : handleColour, share == 1 ? 2.0 : 1.0};
        for (int degrees = 0; degrees <= 360; degrees += 6) {
            ring.points.push_back(overlay.ground.under(centre + headingVector(degrees) * (share * brush.radius)));
        }
        overlay.lines.push_back(std::move(ring));
    }
    if (const Vec3 ground = overlay.ground.under(centre); std::abs(ground.y) >= 0.5) {
        overlay.labels.push_back(
            {ground, "Height " + QString(ground.y < 0 ? "-" : "") + lengthText(std::abs(ground.y)), handleColour});
    }
}

class SculptGesture final : public Gesture {
public:
    SculptGesture(QString name, Document& document, const TerrainBrush& brush, const Vec3& start)
        : Gesture(std::move(name)),
          m_stroke(document.baked(), brush, start, document.random().next()),
          m_brush(brush),
          m_start(start),
          m_point(start) {}

    Result<Track> drag(const Pointer& pointer) override {
        m_point = pointer.dragged ? pointer.ground() : m_start;
        return m_stroke.extendTo(m_point);
    }

    void mark(Overlay& overlay) const override {
        markBrush(overlay, m_brush, m_point);
        if (const double run = flatDistance(m_start, m_point); m_brush.mode == Sculpting::Ramp && run > quadSize) {
            overlay.lines.push_back({{m_start, m_point}, accentColour, 2});
            overlay.labels.push_back(
                {m_point, QString("%1%").arg(100 * (m_point.y - m_start.y) / run, 0, 'f', 0), handleColour});
        }
    }

private:
    TerrainStroke m_stroke;
    TerrainBrush m_brush;
    Vec3 m_start;
    Vec3 m_point;
};

/// As Shift makes it.
TerrainBrush inverted(TerrainBrush brush) {
    const Sculpting mode = brush.mode;
    brush.mode = mode == Sculpting::Raise ? Sculpting::Lower : mode == Sculpting::Lower ? Sculpting::Raise : mode;
    brush.surface = Surface::Grass;
    brush.cover = Cover::None;
    return brush;
}

QString stepNameOf(const TerrainBrush& brush) {
    switch (brush.mode) {
    case Sculpting::Ramp:
        return "Slope the Ground";
    case Sculpting::Noise:
        return "Roughen the Ground";
    case Sculpting::Paint:
        return "Paint " + labelOf(brush.surface);
    case Sculpting::Lake:
        return "Make a Lake";
    case Sculpting::Scatter:
        return brush.cover == Cover::None ? "Clear the Scenery" : "Scatter " + labelOf(brush.cover);
    default:
        return labelOf(brush.mode) + " the Ground";
    }
}

} // namespace

QString TerrainTool::hint() const {
    constexpr std::array hints{
        "Drag to raise the ground; Shift lowers it. Roads keep their height until you click Lay Roads.",
        "Drag to lower the ground; Shift raises it.",
        "Drag to smooth the ground.",
        "Drag to level the ground at the height where you begin.",
        "Drag from the foot of a slope to its top.",
        "Drag to roughen the ground.",
        "Drag to paint a surface that cars feel; Shift paints grass.",
        "Click the side of a hollow to fill it up to there, or drag to dig a pond. Shift+click drains a lake.",
        "Drag to scatter it; Shift clears. It keeps off roads, water and cliffs."};
    return QString(hints[static_cast<std::size_t>(brush.mode)]) + " {levelDown} and {levelUp} size the brush.";
}

std::unique_ptr<Gesture> TerrainTool::press(const Pointer& pointer) {
    const bool inverts = pointer.modifiers.testFlag(Qt::ShiftModifier);
    if (!document().track().size().bounds().grown(brush.radius).contains(flat(pointer.ground()))) {
        return refusal({"That is off the map"});
    }
    if (inverts && brush.mode == Sculpting::Lake) {
        return gesture("Drain a Lake", [drained = removeLake(document().baked(), pointer.ground())](const Pointer&) {
            return drained;
        });
    }
    const TerrainBrush used = inverts ? inverted(brush) : brush;
    return std::make_unique<SculptGesture>(stepNameOf(used), document(), used, pointer.ground());
}

void TerrainTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (hover != nullptr) {
        markBrush(overlay, brush, hover->ground());
    }
}

QString SceneryTool::hint() const {
    return row ? "Click or drag beside an arc road to run the row along that side, from point to point. Shift takes it "
                 "away."
               : TerrainTool::hint();
}

std::unique_ptr<Gesture> SceneryTool::press(const Pointer& pointer) {
    if (!row) {
        return TerrainTool::press(pointer);
    }
    const bool isOn = !pointer.modifiers.testFlag(Qt::ShiftModifier);
    const Result<Track> untouched = fail("A row runs beside an arc road: click near the edge of one");
    return gesture((isOn ? "Add " : "Remove ") + labelOf(*row), [this, isOn, own = *row, edit = untouched,
                                                                 last = pointer.ground()](const Pointer& at) mutable {
        // However fast the pointer moves, it skips no piece.
        const int strides = static_cast<int>(std::min(flatDistance(last, at.ground()) / quadSize, 100.0)) + 1;
        for (int stride = 1; stride <= strides; ++stride) {
            if (const auto flank =
                    flankNear(document().track(), glm::mix(last, at.ground(), 1.0 * stride / strides), flankReach)) {
                Track track = edit.value_or(document().track());
                edit = setRoadside(std::move(track), *flank, own, isOn);
            }
        }
        last = at.ground();
        return edit;
    });
}

void SceneryTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (!row) {
        TerrainTool::mark(overlay, hover);
    } else if (const auto flank =
                   hover == nullptr ? std::nullopt : flankNear(document().track(), hover->ground(), flankReach)) {
        const ArcRoad& road = *document().track().arcRoads.find(flank->road);
        Overlay::Line edge{{}, accentColour, 4};
        for (const ArcStation& station : stationsBetween(road.points[flank->piece], road.pieceEnd(flank->piece))) {
            edge.points.push_back(station.position +
                                  station.across() * (station.halfDeckWidth() * (flank->side == 0 ? -1 : 1)));
        }
        overlay.lines.push_back(std::move(edge));
    }
}

} // namespace chicane
