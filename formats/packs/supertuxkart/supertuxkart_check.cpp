#include "formats/packs/supertuxkart/supertuxkart_pack.h"

#include "core/level/level_queries.h"
#include "formats/packs/supertuxkart/driveline_xml.h"
#include "formats/packs/supertuxkart/kart_space.h"
#include "formats/packs/supertuxkart/scene.h"
#include "formats/packs/supertuxkart/scene_objects.h"
#include "formats/packs/supertuxkart/surroundings.h"

namespace chicane {
namespace {

using namespace stk;

class Losses {
public:
    explicit Losses(const Level& level)
        : m_level(level), m_line(Driveline::of(level)), m_near(Surroundings::of(level)) {}

    Problems find() {
        checkSize();
        checkRoute();
        checkBeams();
        checkObjects();
        std::ranges::stable_sort(m_problems, {}, &Problem::severity);
        return std::move(m_problems);
    }

private:
    /// A map may have thousands of a kind, so only the first few are listed.
    void warn(const std::string& rule, const std::string& message, const Vec3& place) {
        constexpr int mostOfAKind = 20;
        if (++m_counts[rule] <= mostOfAKind) {
            m_problems.push_back({"supertuxkart-" + rule, Severity::Warning, message, place});
        }
    }

    const Vec3& start() const { return m_level.route->waypoints.front().position; }

    void checkSize() {
        std::size_t triangles = 0;
        for (const Solid& solid : m_near.solids) {
            triangles += solid.shape->triangles().size();
        }
        const auto limit = [&](std::size_t count, std::size_t most, const char* what) {
            if (count > most) {
                m_problems.push_back(
                    {"supertuxkart-size", Severity::Error,
                     fmt::format("The track has {} {}, but the limit for SuperTuxKart is {}", count, what, most),
                     start()});
            }
        };
        limit(triangles, 4'000'000, "triangles to collide with near its route");
        limit(m_near.meshes.size() + m_level.objects->size(), 100'000, "things to draw near its route");
        // The game walks its driveline by recursion.
        limit(m_level.route->line.size(), 20'000, "points on its racing line");
        if (m_near.lights.size() > mostLights) {
            warn("lights",
                 fmt::format("SuperTuxKart gets only {} lights, and this is the first that is left out", mostLights),
                 m_near.lights[mostLights].placement.position);
        }
    }

    void checkRoute() {
        if (!canCountLaps(m_line)) {
            m_problems.push_back({"supertuxkart-checks", Severity::Error,
                                  "SuperTuxKart needs a stretch of plain road in the middle of the lap for a check "
                                  "line, with no jump, beam or stunt on any arm",
                                  start()});
        }
        if (m_level.playsFetch()) {
            warn("fetch", "SuperTuxKart has no fetch, so this is a sprint to the prize", m_level.prize);
        }
        if (m_level.lighting == Lighting::Blackout) {
            warn("blackout", "In SuperTuxKart the lights stay on, as at dusk", start());
        }
        for (const Vec3& place : m_line.lostArms) {
            warn("arm", "This arm does not lead on round the lap, so SuperTuxKart's driveline leaves it out", place);
        }
        for (const Arm& arm : m_line.arms) {
            for (auto rung = arm.begin(); rung + 1 != arm.end(); ++rung) {
                checkStep(*rung, rung[1]);
            }
        }
    }

    void checkStep(const Rung& from, const Rung& to) {
        const auto begins = [&](const auto& holds) { return holds(to) && !holds(from); };
        if (begins([&](const Rung& rung) {
                return footingNear(m_level, rung.point.position, 1).surface == Surface::Ice;
            })) {
            warn("ice", "SuperTuxKart has no slippery surface, so this ice grips as road does", to.point.position);
        }
        if (begins([](const Rung& rung) {
                return rung.point.isOnStunt && !rung.point.isMagnetic && rung.point.groundNormal.y < 0;
            })) {
            warn("stunt",
                 "Karts cannot carry their speed round this stunt, so in SuperTuxKart it holds them as magnetic road "
                 "does",
                 to.point.position);
        }
        if (from.teleports) {
            warn("teleporter", "SuperTuxKart has no teleporters, so a cannon flies karts to this one's exit",
                 from.point.position);
        }
    }

    void checkBeams() {
        std::vector<bool> isRidden(m_level.beams.size());
        for (const Arm& arm : m_line.arms) {
            for (const Rung& rung : arm) {
                for (const std::int32_t beam : m_level.beamsNear(rung.point.position)) {
                    isRidden[beam] =
                        isRidden[beam] ||
                        (rung.isFlown && m_level.beams[beam]->roughPlace(rung.point.position + up * rideHeight) >= 0);
                }
            }
        }
        for (std::size_t index = 0; index < isRidden.size(); ++index) {
            const BeamPath& beam = *m_level.beams[index];
            const std::vector<double> places = beam.places(cellSize / 4, 2);
            const auto inAir = std::ranges::find_if(places, [&](double place) {
                return !castRay(m_level, beam.frameAt(place).position, -up, beam.spec().radius + rideHeight).found();
            });
            if (!isRidden[index] && inAir != places.end()) {
                warn("beam",
                     "The route does not fly along this beam, so it is no cannon in SuperTuxKart, and carries no kart "
                     "through the air",
                     beam.frameAt(*inAir).position);
            }
        }
    }

    void checkObjects() {
        for (const Volume& volume : m_near.volumes) {
            if (volume.effect == Effect::Bounce) {
                warn("force-field",
                     !m_line.allowsWallAt(volume)
                         ? "SuperTuxKart cannot throw karts, or let them through one way, so this force field is only "
                           "drawn"
                         : "In SuperTuxKart this force field is a wall, which pushes karts back from either side",
                     volume.placement.position);
            }
        }
        for (const LevelObject& object : *m_level.objects) {
            const Vec3& place = object.placement.position;
            const ObjectEffect effect = object.action.effect;
            if (effect == ObjectEffect::Trigger) {
                warn("trigger", "This trigger is for your own game, and does nothing in SuperTuxKart", place);
            } else if (effect == ObjectEffect::Pickup && !itemOf(object)) {
                warn("item",
                     fmt::format(
                         "The property {} must be item, small-nitro, big-nitro or banana, so this is an item box",
                         itemProperty),
                     place);
            } else if (object.action.moves() && !object.placement.isUpright()) {
                warn("mover", "In SuperTuxKart this moving solid stands upright", place);
            } else if ((effect == ObjectEffect::Boost || effect == ObjectEffect::Slow) &&
                       object.placement.upward.y < steepestRoad) {
                warn("pad",
                     "A surface in SuperTuxKart cannot both hold karts and change their speed, so this pad only holds "
                     "them",
                     place);
            }
        }
    }

    const Level& m_level;
    Driveline m_line;
    Surroundings m_near;
    std::map<std::string, int> m_counts;
    Problems m_problems;
};

} // namespace

Problems checkSuperTuxKart(const Baked& track) {
    return hasWholeRoute(track) && track.level.grid && !track.level.route->line.empty() ? Losses(track.level).find()
                                                                                        : Problems{};
}

} // namespace chicane
