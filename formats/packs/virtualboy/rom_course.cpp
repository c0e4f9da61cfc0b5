#include "formats/packs/virtualboy/rom_course.h"

#include "core/level/level_queries.h"

namespace chicane::vb {
namespace {

/// Beyond this the ROM's arithmetic would overflow.
constexpr double mostRoom = 500;
constexpr int mostStationsFromRampToGap = 7;
constexpr int runUpStations = 12;
/// The ROM lets the racer sink 4 u into a gap. The rest is for its coarse steps.
constexpr double allowedSinking = 2;

class Surveyor {
public:
    Surveyor(const Level& level, const Stage& stage)
        : m_level(level), m_stage(stage), m_stations(stage.course.stations()) {}

    RomCourse survey() {
        m_course.ramps.resize(m_stage.segments.size());
        for (const Stretch& stretch : m_stations) {
            m_course.pieces.push_back(pieceOf(stretch));
            gatherRamps(stretch);
            if (isTooSteep(stretch) && (stretch.station == 0 || !isTooSteep(m_stations[stretch.station - 1]))) {
                m_course.problems.push_back({"virtualboy-too-steep", Severity::Error,
                                             "The route is too steep here for the Virtual Boy ROM, which has no loops",
                                             stretch.from});
            }
        }
        for (int first = 0; first < std::ssize(m_stations); ++first) {
            int end = first;
            while (end < std::ssize(m_stations) && isOverGap(m_stations[end])) {
                ++end;
            }
            if (end > first) {
                openGap(first, end);
                first = end;
            }
        }
        return std::move(m_course);
    }

private:
    static bool isTooSteep(const Stretch& stretch) {
        return std::abs(stretch.to.y - stretch.from.y) > steepestGrade * flatDistance(stretch.from, stretch.to);
    }

    Piece pieceOf(const Stretch& stretch) const {
        Piece piece{.room = std::clamp(stretch.halfWidth - chassisHalfSize.x, 0.0, mostRoom)};
        constexpr int steps = 8;
        for (int step = -steps; step <= steps; ++step) {
            const double across = piece.room * step / steps;
            const double speed = beamSpeedAt(stretch.middle() + rightOf(stretch.heading()) * across, stretch.heading());
            if (speed > 0) {
                piece.beamLeft = piece.beamSpeed > 0 ? piece.beamLeft : across;
                piece.beamRight = across;
                piece.beamSpeed = std::max(piece.beamSpeed, speed);
            }
        }
        const bool isLast = stretch.station + 1 == std::ssize(m_stations);
        const Stretch& next = m_stations[isLast ? 0 : stretch.station + 1];
        if ((!isLast || m_stage.isClosed) && glm::distance(stretch.to, next.from) > 1) {
            piece.exit = {{next.from, next.heading()}, next.station};
        }
        return piece;
    }

    /// Of one that runs with the route; else 0.
    double beamSpeedAt(const Vec3& ground, const Vec3& heading) const {
        const Vec3 point = ground + up * rideHeight;
        double speed = 0;
        for (const std::int32_t index : m_level.beamsNear(point)) {
            const BeamPath& beam = *m_level.beams[index];
            if (const double guess = beam.roughPlace(point); guess >= 0) {
                const double place = beam.refinePlace(guess, point);
                const CurveFrame frame = beam.frameAt(place);
                if (glm::distance(frame.position, point) <= beam.spec().radius &&
                    glm::dot(frame.tangent, heading) > 0.5) {
                    speed = std::max(speed, beam.speedAt(place));
                }
            }
        }
        return speed;
    }

    void forEachRampNear(const Stretch& stretch, auto&& visit) const {
        const double reach = m_course.pieces[stretch.station].room + glm::distance(stretch.from, stretch.to);
        forEachNear(m_level, &ChunkIndex::ramps, Box{stretch.middle(), stretch.middle()}.grown(reach), visit);
    }

    void gatherRamps(const Stretch& stretch) {
        std::vector<RampOutline>& own = m_course.ramps[m_stage.segmentOf(stretch.station)];
        forEachRampNear(stretch, [&](const RampOutline& ramp) {
            // Steeper than this, it is a wall, and the ROM has none.
            const bool isDrivable = ramp.height <= steepestGrade * ramp.length;
            if (isDrivable && std::ranges::count(own, ramp.placement, &RampOutline::placement) == 0) {
                own.push_back(ramp);
            }
        });
    }

    bool isOverGap(const Stretch& stretch) const {
        constexpr double lookFrom = 4;
        const RayHit ground = castRay(m_level, stretch.middle() + up * lookFrom, -up, lookFrom + 2);
        return m_level.route->edges[stretch.edge].kind == EdgeKind::Jump && !ground.found();
    }

    /// The last one before a gap that faces it and can be reached, with the station that its foot is in.
    std::optional<std::pair<RampOutline, int>> rampInto(int gap) const {
        std::optional<std::pair<RampOutline, int>> found;
        for (int station = std::max(0, gap - mostStationsFromRampToGap); station < gap; ++station) {
            const Stretch& stretch = m_stations[station];
            forEachRampNear(stretch, [&](const RampOutline& ramp) {
                const Vec3 foot = Placement{stretch.from, stretch.heading()}.toLocal(ramp.placement.position);
                if (glm::dot(ramp.placement.forward, stretch.heading()) > 0.85 && foot.z > -2 &&
                    foot.z < flatDistance(stretch.from, stretch.to) && std::abs(foot.y) < 4 &&
                    std::abs(foot.x) <= m_course.pieces[station].room && ramp.height <= steepestGrade * ramp.length) {
                    found = {ramp, station};
                }
            });
            if (m_course.pieces[station].exit) {
                found.reset();
            }
        }
        return found;
    }

    /// Plain ballistics from the lip, in u/s.
    double speedToClear(const RampOutline& ramp, int first, int end) const {
        const Vec3 lip = ramp.placement.toWorld({0, ramp.height, ramp.length});
        double needed = 0;
        for (const Stretch& stretch : m_stations.subspan(first, end - first)) {
            const double run = flatDistance(stretch.to, lip);
            const double drop = lip.y + run * ramp.height / ramp.length - stretch.to.y + allowedSinking;
            needed = std::max(needed, drop > 0 ? run * std::sqrt(gravity / 2 / drop) : infinity);
        }
        return needed;
    }

    /// A gap that no ramp leads into keeps its floor.
    void openGap(int first, int end) {
        const auto takeOff = rampInto(first);
        if (!takeOff) {
            return;
        }
        const auto& [ramp, station] = *takeOff;
        const double needed = speedToClear(ramp, first, end);
        double available = m_level.car.topSpeed;
        for (int before = std::max(0, station - runUpStations); before < first; ++before) {
            available = std::max(available, m_course.pieces[before].beamSpeed);
        }
        if (needed > available) {
            const std::string cause = needed < infinity
                                          ? fmt::format("needs {:.0f} u/s here, and reaches {:.0f}", needed, available)
                                          : "cannot fly high enough here";
            m_course.problems.push_back({"virtualboy-jump", Severity::Error,
                                         "To clear the gap, the Virtual Boy ROM's racer " + cause,
                                         ramp.placement.position});
        }
        const Spot rescue{ramp.placement, station,
                          std::min(1.1 * available, std::max(m_level.car.topSpeed, 1.1 * needed))};
        for (int gap = first; gap < end; ++gap) {
            m_course.pieces[gap].rescue = rescue;
        }
    }

    const Level& m_level;
    const Stage& m_stage;
    std::span<const Stretch> m_stations;
    RomCourse m_course;
};

} // namespace

RomCourse surveyForRom(const Level& level, const Stage& stage) {
    return Surveyor(level, stage).survey();
}

} // namespace chicane::vb
