#include "core/baking/arcs/start_paint.h"

#include "core/baking/objects/object_bake.h"
#include "core/baking/parts/mesh_parts.h"
#include "core/baking/roads/road_graph.h"
#include "core/simulation/respawn.h"

namespace chicane {
namespace {

constexpr glm::vec2 whiteTexel{0.25, 0.5};
constexpr glm::vec2 blackTexel{0.75, 0.5};

class RoadPainter {
public:
    RoadPainter(const RoadGraph& roads, const Vec3& origin) : m_roads(roads), m_origin(origin) {
        mesh.texture = {2, 1, {Colour::fromHex(0xF4F1E8), Colour::fromHex(0x20222A)}};
    }

    Mesh mesh;

    /// A small rectangle of a frame's own x and z, laid on the road. It is left out where there is none.
    void paint(const Placement& frame, const Vec2& low, const Vec2& high, const glm::vec2& texel) {
        constexpr double thickness = 0.08;
        std::array<Vec3, 4> corners{{{low.x, 0, low.y}, {low.x, 0, high.y}, {high.x, 0, high.y}, {high.x, 0, low.y}}};
        for (Vec3& corner : corners) {
            corner = frame.toWorld(corner);
            std::optional<double> height;
            // On a bank or a slope, the road may be well above the marker or below it.
            for (const double lift : {2.0, 12.0, -8.0, 22.0}) {
                height = height ? height : m_roads.surfaceHeightAt(corner + up * lift);
            }
            if (!height) {
                return;
            }
            corner = Vec3{corner.x, *height + thickness, corner.z} - m_origin;
        }
        addFace(mesh, corners, std::array{texel, texel, texel, texel});
    }

    void paintLine(const Placement& frame, double width) {
        const int checks = 2 * static_cast<int>(std::ceil(width / 5));
        const double side = width / checks;
        for (int check = 0; check < checks; ++check) {
            for (const int row : {0, 1}) {
                const Vec2 low{check * side - width / 2, (row - 1) * side};
                paint(frame, low, low + side, (check + row) % 2 == 0 ? whiteTexel : blackTexel);
            }
        }
    }

    /// A bar before the car's nose, with a short line back along each side.
    void paintBox(const Placement& slot) {
        constexpr double half = chassisHalfSize.x + 1.5;
        constexpr double front = chassisHalfSize.z + 1;
        constexpr double stroke = 0.6;
        paint(slot, {-half, front - stroke}, {half, front}, whiteTexel);
        for (const double x : {-half, half - stroke}) {
            paint(slot, {x, front - 6}, {x + stroke, front - stroke}, whiteTexel);
        }
    }

private:
    const RoadGraph& m_roads;
    Vec3 m_origin;
};

} // namespace

bool addMarkerOnArcRoad(Contents& contents, const Baked& baked, const PlacedMarker& marker) {
    const RoadGraph roads(baked);
    const std::optional<RoadSpot> spot = roads.centreNear(marker.position);
    if (!spot || !spot->isFreeForm) {
        return false;
    }
    const bool facesBack = glm::dot(spot->direction, marker.placement().forward) < 0;
    const RoadSpot facing = facesBack ? spot->reversed() : *spot;
    const Placement line{spot->position, unitOr(flat(facing.direction), {0, 0, 1})};
    RoadPainter painter(roads, line.position);
    painter.paintLine(line, spot->width * glm::length(flat(spot->across())));
    for (int racer = 0; racer < maxRacers && marker.kind == MarkerKind::Grid; ++racer) {
        painter.paintBox(placeOnGrid(marker.placement(), racer, maxRacers));
    }
    if (!painter.mesh.indices.empty()) {
        addMesh(contents, {line.position}, std::move(painter.mesh), Category::Marker);
    }
    addMesh(contents, line, gantryOf(marker.kind, spot->width + 8, std::abs(spot->across().y) * (spot->width / 2 + 7)),
            Category::Marker);
    contents.markers.push_back({marker.placement(), marker.kind});
    return true;
}

} // namespace chicane
