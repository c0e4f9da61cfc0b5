#include "core/edits/roads/stunt_generator.h"

#include "core/edits/objects/chain_edits.h"
#include "core/edits/roads/stunt_edits.h"

#include <numeric>

namespace chicane {

namespace {

/// Before each stunt, for a car that has respawned to get up to speed.
constexpr double stuntRunUp = 110;
constexpr double gridLength = 130;

/// A straight with its stunts, and the corner after it.
struct StuntSide {
    std::vector<StuntSpec> stunts;
    StuntSpec corner;
    double slack = 0; ///< Of plain road, which closes the lap.
};

void goStraight(ArcRoad& road, double length) {
    for (int pieces = static_cast<int>(length / (0.9 * longestArcPiece)) + 1, piece = 0; piece < pieces; ++piece) {
        const RoadPoint end = road.points.back();
        road.points.push_back(pointLike(
            end, glm::round((end.position + end.velocity * (length / pieces)) * 100.0) / 100.0, end.velocity));
    }
}

/// It turns right all the way round, and what swings aside does so to the left, so it never meets itself. It gives the
/// direction of each side too.
ArcRoad roadThrough(const std::vector<StuntSide>& sides, std::vector<Vec3>& directions) {
    ArcRoad road{.id = "stunts", .points = {{{{Vec3{0}, {1, 0, 0}}}}}};
    directions.clear();
    for (const StuntSide& side : sides) {
        directions.push_back(road.points.back().velocity);
        goStraight(road, side.slack + (directions.size() == 1 ? gridLength : 0) + stuntRunUp);
        for (const StuntSpec& stunt : side.stunts) {
            road = withStuntAdded(std::move(road), stunt, true).road;
            goStraight(road, &stunt == &side.stunts.back() ? stuntRunUp / 2 : stuntRunUp);
        }
        road = withStuntAdded(std::move(road), side.corner, false).road;
    }
    return road;
}

/// Lengthens the first two neighbouring sides that can close the gap.
void closeLap(std::vector<StuntSide>& sides, const std::vector<Vec3>& directions, const Vec3& gap) {
    const auto cross = [](const Vec3& a, const Vec3& b) { return glm::cross(a, b).y; };
    for (std::size_t first = 0; first < sides.size(); ++first) {
        const std::size_t second = (first + 1) % sides.size();
        const Vec2 lengths = Vec2{cross(gap, directions[second]), cross(directions[first], gap)} /
                             cross(directions[first], directions[second]);
        if (lengths.x >= 0 && lengths.y >= 0) {
            sides[first].slack += lengths.x;
            sides[second].slack += lengths.y;
            return;
        }
    }
}

StuntSpec variedStunt(StuntPiece piece, Random& random) {
    StuntSpec spec = StuntSpec::usual(piece, {});
    for (double& size : spec.sizes) {
        size = std::round(size * random.between(0.92, 1.08));
    }
    const bool swingsOut = piece == StuntPiece::WallRide || piece == StuntPiece::QuarterPipe;
    spec.goesLeft = piece == StuntPiece::Helix || (!swingsOut && random.chance(0.5));
    return spec;
}

std::vector<StuntSide> sidesFor(const GeneratorSettings& settings, Random& random) {
    constexpr double cornerLength = 560;
    const double length = settings.length * cellSize;
    std::vector<StuntSide> sides(
        static_cast<std::size_t>(std::clamp(length / 2400 + 2 * settings.curviness + random.between(0, 1), 3.0, 5.0)));
    std::vector<double> shares(sides.size());
    std::ranges::generate(shares, [&] { return random.between(0.9, 1.15); });
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const double degrees = 360 * shares[index] / std::accumulate(shares.begin(), shares.end(), 0.0);
        sides[index].corner =
            variedStunt(degrees > 105 && random.chance(0.6) ? StuntPiece::WallRide : StuntPiece::BankedTurn, random);
        sides[index].corner.sizes[1] = degrees;
        sides[index].corner.goesLeft = false;
    }
    // Each has a loop first, and the others come round in turn.
    std::vector<StuntPiece> deck{StuntPiece::Loop};
    for (double left = length - cornerLength * static_cast<double>(sides.size()), count = 0; left > 300; ++count) {
        if (deck.empty()) {
            deck = {StuntPiece::Corkscrew, StuntPiece::Jump, StuntPiece::Pipe, StuntPiece::Helix};
            if (count > 1) {
                deck.insert(deck.end(), {StuntPiece::Loop, StuntPiece::QuarterPipe, StuntPiece::WallRide});
            }
        }
        std::swap(deck.back(), deck[random.next() % deck.size()]);
        const StuntSpec stunt = variedStunt(deck.back(), random);
        deck.pop_back();
        sides[static_cast<std::size_t>(count) % sides.size()].stunts.push_back(stunt);
        left -= 2 * (static_cast<double>(shapeOf(stunt, roadWidth, true).samples.size()) + stuntRunUp);
    }
    return sides;
}

} // namespace

Result<Track> generateStuntTrack(const GeneratorSettings& settings) {
    Random random(settings.seed);
    std::vector<StuntSide> sides = sidesFor(settings, random);
    std::vector<Vec3> directions;
    const Vec3 gap = -roadThrough(sides, directions).points.back().position;
    closeLap(sides, directions, gap);
    ArcRoad road = roadThrough(sides, directions);
    road.points.pop_back();
    road.closed = true;

    Box bounds;
    std::ranges::for_each(road.points, [&](const RoadPoint& point) { bounds.include(flat(point.position)); });
    Track track = trackAround(bounds, 5 * cellSize);
    track.name = fmt::format("Stunts {}", settings.seed);
    const Motion centring{glm::round(bounds.centre()), track.size().bounds().centre(), 0, random.chance(0.5)};
    track.markers.put(moved(PlacedMarker{"start", {gridLength - 20, 0, 0}, 90}, centring));
    return putObject(std::move(track), moved(std::move(road), centring));
}

} // namespace chicane
