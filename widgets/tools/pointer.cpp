#include "widgets/tools/pointer.h"

#include "core/model/road_lines.h"

namespace chicane {
namespace {

double roundTo(double value, double step) {
    // Adding zero turns a negative zero into a plain one.
    return std::round(value / step) * step + 0.0;
}

double toHundredths(double value) {
    return std::round(value * 100) / 100 + 0.0;
}

std::optional<Placement> roadAt(const Pointer& pointer, const Vec3& point) {
    if (pointer.baked == nullptr || !pointer.snapping.road) {
        return std::nullopt;
    }
    return roadCentreNear(TileView(pointer.baked->track.tiles, *pointer.baked->assets), point);
}

} // namespace

Vec3 Pointer::snapped(const Vec3& point) const {
    const double pull = std::min(reach * 0.6, 8.0);
    const auto snap = [&](double value) {
        if (!snapping.grid) {
            return toHundredths(value);
        }
        const double line = roundTo(value, cellSize / 2);
        return std::abs(line - value) < pull ? line : roundTo(value, 1);
    };
    const Vec3 onGrid{snap(point.x), point.y, snap(point.z)};
    const std::optional<Placement> road = roadAt(*this, onGrid);
    if (road && flatDistance(road->position, onGrid) < std::clamp(reach, 2.0, 8.0)) {
        return {toHundredths(road->position.x), point.y, toHundredths(road->position.z)};
    }
    return onGrid;
}

double Pointer::snappedHeading(const Vec3& direction) const {
    return wrapDegrees(roundTo(headingDegrees(direction), snapping.angle ? 15 : 1));
}

double Pointer::headingAlongRoad(const Vec3& point, const Vec3& direction) const {
    const std::optional<Placement> road = roadAt(*this, point);
    if (!road) {
        return snappedHeading(direction);
    }
    return wrapDegrees(
        roundTo(headingDegrees(glm::dot(road->forward, direction) < 0 ? -road->forward : road->forward), 1));
}

Vec3 Grab::travel(const Pointer& pointer) const {
    Vec3 moved = pointer.dragged ? flat(pointer.atHeight(m_start.y) - m_pressed.atHeight(m_start.y)) : Vec3{0};
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        moved[std::abs(moved.x) < std::abs(moved.z) ? 0 : 2] = 0;
    }
    return moved;
}

Vec3 Grab::follow(const Pointer& pointer) const {
    if (!pointer.dragged) {
        return m_start;
    }
    if (pointer.modifiers.testFlag(Qt::AltModifier)) {
        const double height = m_start.y + (pointer.screenHeight - m_pressed.screenHeight) * m_pressed.reach;
        return {m_start.x, pointer.snapping.grid ? roundTo(height, 1) : toHundredths(height), m_start.z};
    }
    const Vec3 moved = travel(pointer);
    Vec3 place = pointer.snapped(m_start + moved);
    for (const int axis : {0, 2}) {
        place[axis] = pointer.modifiers.testFlag(Qt::ShiftModifier) && moved[axis] == 0 ? m_start[axis] : place[axis];
    }
    return place;
}

} // namespace chicane
