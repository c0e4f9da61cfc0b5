#include "core/edits/roads/circuit_generator.h"

#include "core/edits/objects/motion.h"
#include "core/edits/objects/object_edits.h"
#include "core/model/arc_path.h"

namespace chicane {
namespace {

constexpr double circuitWidth = 40;
constexpr double hairpinRadians = 135 * pi / 180;
constexpr double shortestMainStraight = 720;

/// A polygon whose corners are rounded. Its first side is the main straight, which runs along z = 0 with all else to
/// the north.
struct Corner {
    Vec3 position;
    double reach = 0; ///< From it to where its arc begins and ends.
};

RoadPoint circuitPoint(const Vec3& position, const Vec3& direction, double width) {
    return {{{glm::round(position * 100.0) / 100.0 + 0.0, glm::round(direction * 1e6) / 1e6 + 0.0}}, width};
}

class Layout {
public:
    Layout(Random& random, double length, double curviness) {
        const int count = static_cast<int>(4 + (3 + 4 * curviness) * std::sqrt(length / 4000) + random.between(0, 2));
        // Round a middle, so that no sides cross. Corners that lie far in make the hairpins.
        const double straightDegrees = random.between(95, 120);
        const Vec3 stretch{random.between(1.2, 1.7), 1, 1};
        const Vec3 first = headingVector(-straightDegrees / 2) * stretch;
        m_corners = {{first}, {first * Vec3{-1, 1, 1}}};
        for (int index = 2; index < count; ++index) {
            const double share = (index - 1 + random.between(-0.35, 0.35)) / (count - 1);
            const double radius =
                random.chance(0.2 + 0.2 * curviness) ? random.between(0.1, 0.5) : random.between(0.7, 1.25);
            m_corners.push_back(
                {headingVector(straightDegrees / 2 + share * (360 - straightDegrees)) * radius * stretch});
        }
        // Rounding the corners shortens it, by more or less as its size changes.
        double scale = length / 8;
        const std::uint64_t roundingSeed = random.next();
        for (int pass = 0; pass < 4; ++pass) {
            for (Corner& corner : m_corners) {
                corner.position = (corner.position - Vec3{0, 0, pass == 0 ? first.z : 0}) * scale;
            }
            scale = length / roundCorners(Random(roundingSeed));
        }
    }

    ArcRoad road() const {
        ArcRoad road{.id = "circuit", .closed = true, .style = "circuit"};
        for (std::size_t index = 0; index < m_corners.size(); ++index) {
            const Vec3 along = glm::normalize(sideAfter(index));
            const double straight = glm::length(sideAfter(index)) - m_corners[index].reach - next(index).reach;
            const int pieces = straight < 1 ? 0 : static_cast<int>(straight / (0.9 * longestArcPiece)) + 1;
            for (int piece = 0; piece <= pieces; ++piece) {
                road.points.push_back(
                    circuitPoint(m_corners[index].position +
                                     along * (m_corners[index].reach + straight * piece / std::max(pieces, 1)),
                                 along, circuitWidth));
            }
        }
        return road;
    }

    bool isWorthRacing(int hairpinsWanted) const {
        constexpr double tightestRadius = 46;
        int hairpins = 0;
        for (std::size_t index = 0; index < m_corners.size(); ++index) {
            const double radius = m_corners[index].reach / tangentOfHalfTurn(index);
            if (radius < tightestRadius || m_corners[index].position.z > 1e-6 || turnAt(index) < 0.25) {
                return false;
            }
            hairpins += turnAt(index) > hairpinRadians ? 1 : 0;
        }
        return hairpins >= hairpinsWanted &&
               glm::length(sideAfter(0)) - m_corners[0].reach - m_corners[1].reach >= shortestMainStraight;
    }

private:
    const Corner& next(std::size_t index) const { return m_corners[(index + 1) % m_corners.size()]; }
    Vec3 sideAfter(std::size_t index) const {
        return next(index).position - m_corners[index % m_corners.size()].position;
    }
    double turnAt(std::size_t index) const {
        const Vec3 in = sideAfter(index + m_corners.size() - 1);
        return portable::atan2(glm::length(glm::cross(in, sideAfter(index))), glm::dot(in, sideAfter(index)));
    }
    double tangentOfHalfTurn(std::size_t index) const {
        return portable::sin(turnAt(index) / 2) / (portable::cos(turnAt(index) / 2) + 1e-9);
    }

    /// Returns the length of the lap.
    double roundCorners(Random random) {
        const std::size_t count = m_corners.size();
        for (std::size_t index = 0; index < count; ++index) {
            const double radius = turnAt(index) > hairpinRadians ? random.between(52, 75)
                                  : index < 2                    ? random.between(70, 140)
                                                                 : random.between(110, 520);
            m_corners[index].reach = radius * tangentOfHalfTurn(index);
        }
        // Where two bends want more of a side than there is, one flows into the other.
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t after = (index + 1) % count;
            const double excess = m_corners[index].reach + m_corners[after].reach - glm::length(sideAfter(index));
            const auto give = [&](std::size_t at) {
                return m_corners[at].reach * (turnAt(at) > hairpinRadians ? 0.05 : 1);
            };
            const double share = give(index) / (give(index) + give(after) + 1e-9);
            if (excess > -20) {
                m_corners[index].reach -= excess * share;
                m_corners[after].reach -= excess * (1 - share);
            }
        }
        double length = 0;
        for (std::size_t index = 0; index < count; ++index) {
            length += glm::length(sideAfter(index)) +
                      m_corners[index].reach * (turnAt(index) / (tangentOfHalfTurn(index) + 1e-9) - 2);
        }
        return std::max(length, 1.0);
    }

    std::vector<Corner> m_corners;
};

/// Outside the main straight, which is the road's first piece.
ArcRoad pitLaneBeside(const ArcRoad& road) {
    constexpr double width = 24;
    constexpr double aside = (circuitWidth + width) / 2 + 16;
    constexpr double slipLength = 190;
    constexpr double longest = 1300;
    const Vec3 along = road.points[0].velocity;
    const Vec3 middle = (road.points[0].position + road.points[1].position) / 2.0;
    const double half = std::min(glm::distance(road.points[0].position, road.points[1].position) - 80, longest) / 2;
    const auto pointAt = [&](double ahead, double south) {
        return circuitPoint(middle + along * ahead + Vec3{0, 0, south}, along, width);
    };
    return {.id = "pit-lane",
            .points = {pointAt(-half, 0), pointAt(slipLength - half, aside), pointAt(half - slipLength, aside),
                       pointAt(half, 0)},
            .tags = {"Pit lane"},
            .style = "street"};
}

Result<Track> trackWith(ArcRoad road, bool runsClockwise, std::uint64_t seed) {
    constexpr double margin = 3 * cellSize;
    Box bounds;
    std::ranges::for_each(stationsOf(road), [&](const ArcStation& station) { bounds.include(station.position); });
    Track track = trackAround(bounds, margin);
    track.name = fmt::format("Circuit {}", seed);
    const Motion centring{glm::round(flat(bounds.centre())), track.size().bounds().centre(), 0, runsClockwise};
    road = moved(road, centring);
    const Vec3 line = glm::round((road.points[0].position + road.points[1].position) / 2.0);
    track.markers.put({"start", {line.x, 0, road.points[0].position.z}, runsClockwise ? 270.0 : 90.0});
    track.arcRoads.put(pitLaneBeside(road));
    return putObject(std::move(track), std::move(road));
}

} // namespace

bool keepsClearOfItself(const ArcRoad& road, double clearance) {
    const double nearAlongRoad = 135 + clearance;
    const std::vector<ArcStation> stations = stationsOf(road);
    const std::vector<std::size_t> cuts = cutsOf(stations, 30);
    for (const std::size_t first : cuts) {
        for (const std::size_t second : cuts) {
            const double along = stations[second].distance - stations[first].distance;
            if (std::min(along, road.closed ? stations.back().distance - along : infinity) > nearAlongRoad &&
                lengthSquared(stations[first].position - stations[second].position) < squared(clearance)) {
                return false;
            }
        }
    }
    return true;
}

Track trackAround(const Box& bounds, double margin) {
    const Vec3 cells = glm::ceil((bounds.size() + 2 * margin) / cellSize);
    return {.tiles = TileMap({static_cast<int>(cells.x), static_cast<int>(cells.z)})};
}

Result<Track> generateCircuit(const GeneratorSettings& settings) {
    // For the verges of two parts, and a barrier.
    constexpr double clearance = circuitWidth + 45;
    constexpr int mostTries = 200'000;
    Random random(settings.seed);
    const double length = settings.length * cellSize;
    for (int tries = 0; tries < mostTries; ++tries) {
        const Layout layout(random, length, settings.curviness);
        if (!layout.isWorthRacing(tries < mostTries / 4 ? 2 : 1)) {
            continue;
        }
        if (const ArcRoad road = layout.road();
            road.spec().sound() && validate(road) && keepsClearOfItself(road, clearance)) {
            return trackWith(road, random.chance(0.6), settings.seed);
        }
    }
    return fail("no circuit of this length has room for so many bends: make it longer or less curvy");
}

} // namespace chicane
