#include "formats/packs/supertuxkart/collision.h"

#include "core/baking/objects/object_looks.h"
#include "core/level/level_queries.h"
#include "formats/packs/supertuxkart/kart_space.h"

namespace chicane::stk {
namespace {

/// What is left of a convex polygon inside a box.
std::vector<Vec3> clipped(std::vector<Vec3> polygon, const Box& box) {
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const auto depthOf = [&](const Vec3& point) {
            return side % 2 == 0 ? point[axis] - box.min[axis] : box.max[axis] - point[axis];
        };
        std::vector<Vec3> kept;
        for (std::size_t index = 0; index < polygon.size(); ++index) {
            const Vec3& from = polygon[index];
            const Vec3& to = polygon[(index + 1) % polygon.size()];
            if (depthOf(from) >= 0) {
                kept.push_back(from);
            }
            if (depthOf(from) * depthOf(to) < 0) {
                kept.push_back(glm::mix(from, to, depthOf(from) / (depthOf(from) - depthOf(to))));
            }
        }
        polygon = std::move(kept);
    }
    return polygon;
}

class CollisionBuilder {
public:
    CollisionBuilder(const Level& level, const Driveline& line, Materials& materials)
        : m_level(level), m_line(line), m_materials(materials) {
        for (const Arm& arm : line.arms) {
            for (const Rung& rung : arm) {
                if (rung.point.isOnStunt && rung.hasFloor && !rung.point.isMagnetic &&
                    rung.point.groundNormal.y < steepestRoad) {
                    m_steepRungs.push_back(&rung);
                }
            }
        }
    }

    void add(const Solid& solid) {
        const std::string own = m_materials.surface(solid.surface);
        std::vector<const Rung*> steep;
        std::ranges::copy_if(m_steepRungs, std::back_inserter(steep), [&, bounds = solid.bounds()](const Rung* rung) {
            return solid.source == Category::ArcRoad && bounds.grown(rung->width).contains(rung->point.position);
        });
        for (const Triangle& local : solid.shape->triangles()) {
            const Triangle triangle = inWorld(solid.placement, local);
            const Vec3 middle = (triangle.corners[0] + triangle.corners[1] + triangle.corners[2]) / 3.0;
            const auto holds = [&](const Rung* rung) {
                return glm::dot(triangle.normal, rung->point.groundNormal) > 0.6 &&
                       glm::distance(middle, rung->point.position) < rung->width;
            };
            if (m_level.ground.isTerrain && m_level.ground.isUnderWater(middle + up * wadingDepth)) {
                m_model.addTriangle(m_materials.rescue(), triangle.corners);
            } else {
                m_model.addTriangle(std::ranges::any_of(steep, holds) ? m_materials.surface(Surface::Magnetic) : own,
                                    triangle.corners);
            }
        }
    }

    void add(const Volume& volume) {
        if (volume.effect == Effect::Water) {
            // A little under its surface, so that a kart is seen to go in.
            const Box& box = volume.localBox;
            addShape(volume.placement, ObjectShape::Box, {box.min, box.max - up * std::min(1.0, box.size().y / 2)},
                     m_materials.rescue());
        } else if (volume.effect == Effect::Bounce && m_line.allowsWallAt(volume)) {
            addShape(volume.placement, ObjectShape::Box, volume.localBox, m_materials.pushBack());
        }
    }

    void add(const LevelObject& object) {
        const double speed = object.action.speed * metresPerUnit;
        if (object.action.effect == ObjectEffect::Respawn) {
            addShape(object.placement, object.shape, object.localBox, m_materials.rescue());
        } else if (object.action.effect == ObjectEffect::Boost) {
            coat(object.placement, object.localBox, m_materials.boostTo(speed));
        } else if (object.action.effect == ObjectEffect::Slow) {
            coat(object.placement, object.localBox, m_materials.slowTo(speed));
        }
    }

    /// Where a beam lies on the road, it speeds karts up.
    void add(const std::shared_ptr<const BeamPath>& beam) {
        const double radius = beam->spec().radius;
        const std::vector<double> places = beam->places(2 * radius, 2);
        for (std::size_t index = 1; index < places.size(); ++index) {
            const Vec3 from = beam->frameAt(places[index - 1]).position;
            const Vec3 way = flat(beam->frameAt(places[index]).position - from);
            if (const double speed = beam->speedAt(places[index]); speed > m_level.car.topSpeed) {
                coat({from, unitOr(way, {0, 0, 1})},
                     {{-0.8 * radius, -radius, -1}, {0.8 * radius, 0, glm::length(way) + 1}},
                     m_materials.boostTo(speed * metresPerUnit));
            }
        }
    }

    /// Karts are slower than cars at the easier levels, fall faster, and are slowed by the air.
    void add(const RunUp& runUp) {
        constexpr double spare = 1.12;
        constexpr double height = 14;
        const std::string material =
            m_materials.runUp(spare * runUp.speed * std::sqrt(metresPerUnit * kartGravity / gravity));
        for (auto rung = runUp.rungs.begin(); rung + 1 != runUp.rungs.end(); ++rung) {
            const Vec3 way = flat(rung[1].point.position - rung->point.position);
            const double side = rung->width / 2;
            coat({rung->point.position, unitOr(way, {0, 0, 1})},
                 {{-side, -height, 0}, {side, height, glm::length(way)}}, material);
        }
    }

    SpmFile finish() { return std::move(m_model); }

private:
    static constexpr double wadingDepth = 2;

    static Triangle inWorld(const Placement& frame, const Triangle& local) {
        const auto& [a, b, c] = local.corners;
        return {{frame.toWorld(a), frame.toWorld(b), frame.toWorld(c)}, frame.turn(local.normal)};
    }

    void addShape(const Placement& frame, ObjectShape shape, const Box& box, const std::string& material) {
        for (const Triangle& triangle : trianglesOfShape(shape, box)) {
            m_model.addTriangle(material, inWorld(frame, triangle).corners);
        }
    }

    /// Lays a skin over the floor in a box, since the game goes by the first material under a kart.
    void coat(const Placement& frame, Box box, const std::string& material) {
        constexpr double lift = 0.06;
        box.min.y -= rideHeight;
        forEachTriangleNear(
            m_level, frame.toWorld(box), m_level.car.filter,
            [&](const Triangle& triangle,
                Surface /*surface*/) { // A skin would let go of a kart that the road holds upside down.
                if (glm::dot(triangle.normal, frame.upward) < 0.5 || frame.upward.y < steepestRoad) {
                    return;
                }
                const auto& [a, b, c] = triangle.corners;
                const std::vector<Vec3> part = clipped({frame.toLocal(a), frame.toLocal(b), frame.toLocal(c)}, box);
                const auto lifted = [&](std::size_t index) {
                    return frame.toWorld(part[index]) + triangle.normal * lift;
                };
                for (std::size_t index = 2; index < part.size(); ++index) {
                    m_model.addTriangle(material, std::array{lifted(0), lifted(index - 1), lifted(index)});
                }
            });
    }

    const Level& m_level;
    const Driveline& m_line;
    Materials& m_materials;
    std::vector<const Rung*> m_steepRungs;
    SpmFile m_model;
};

} // namespace

SpmFile collisionModel(const Level& level, const Surroundings& near, const Driveline& line, Materials& materials) {
    CollisionBuilder builder(level, line, materials);
    const auto add = [&](const auto& thing) { builder.add(thing); };
    std::ranges::for_each(near.solids, add);
    std::ranges::for_each(near.volumes, add);
    std::ranges::for_each(*level.objects, add);
    std::ranges::for_each(level.beams, add);
    std::ranges::for_each(line.runUps, add);
    return builder.finish();
}

} // namespace chicane::stk
