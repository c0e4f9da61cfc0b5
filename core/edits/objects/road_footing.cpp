#include "core/edits/objects/road_footing.h"

#include "core/edits/objects/motion.h"
#include <ranges>

namespace chicane {

RoadFloor::RoadFloor(const ArcRoad& road, const std::function<bool(std::size_t)>& isWanted) : m_road(road) {
    const std::vector<Attitude> attitudes = attitudesOf(road);
    for (std::size_t piece = 0; piece < road.pieceCount(); ++piece) {
        const RoadPoint& from = road.points[piece];
        const RoadPoint& to = road.pieceEnd(piece);
        if ((!isWanted || isWanted(piece)) && !isStunt(from, attitudes[piece]) &&
            pieceFault(from, to) == PieceFault::None) {
            const ArcPiece curve(from, to);
            const Vec3 middle = curve.at(0.5);
            // Neither half is much longer than its chord.
            m_spans.push_back(
                {piece, curve, middle,
                 1.5 * std::max(glm::distance(middle, from.position), glm::distance(middle, to.position))});
            m_widest = std::max({m_widest, from.width, to.width});
        }
    }
}

std::optional<Footing> RoadFloor::nearest(const Vec3& point, double reach) const {
    constexpr int samples = 16;
    constexpr int refinements = 48;
    constexpr double levelWeight = 3;
    std::optional<Footing> best;
    double least = infinity;
    for (const Span& span : m_spans) {
        if (lengthSquared(flat(span.middle - point)) > squared(span.halfLength + reach)) {
            continue;
        }
        const auto missAt = [&](double t) { return lengthSquared(flat(span.curve.at(t) - point)); };
        const double rough = std::ranges::min(std::views::iota(0, samples + 1), {},
                                              [&](int sample) { return missAt(1.0 * sample / samples); });
        double low = std::max(0.0, (rough - 1) / samples);
        double high = std::min(1.0, (rough + 1) / samples);
        for (int count = 0; count < refinements; ++count) {
            const double third = (high - low) / 3;
            missAt(low + third) < missAt(high - third) ? high -= third : low += third;
        }
        const ArcStation station = stationAt(m_road.points[span.piece], m_road.pieceEnd(span.piece), low);
        const double aside = flatDistance(station.position, point);
        const double miss = aside + levelWeight * std::max(0.0, std::abs(station.position.y - point.y) -
                                                                    station.lift() - levelHeight / 2);
        if (aside <= reach && miss < least) {
            least = miss;
            best = {span.piece, low, station};
        }
    }
    return best;
}

std::optional<Footing> RoadFloor::under(const Vec3& point, double margin) const {
    constexpr double depth = 4;
    const std::optional<Footing> footing = nearest(point, m_widest / 2 + margin);
    if (!footing) {
        return std::nullopt;
    }
    const ArcStation& station = footing->station;
    const bool isOn = std::abs(glm::dot(flat(point - station.position), station.tangent)) < 1 &&
                      flatDistance(station.position, point) <= station.width / 2 + margin &&
                      point.y >= station.position.y - station.lift() - depth &&
                      point.y < station.heightBeside(point) + levelHeight - depth;
    return isOn ? footing : std::nullopt;
}

void setGradient(RoadPoint& point, double gradient) {
    point.velocity = tidied(glm::normalize(unitOr(flat(point.velocity), {0, 0, 1}) + up * gradient));
}

double gradientOf(const RoadPoint& point) {
    return point.velocity.y / std::max(glm::length(flat(point.velocity)), 1e-9);
}

void seatOn(RoadPoint& point, const ArcStation& under) {
    const double cosine = glm::dot(unitOr(flat(point.velocity), up), unitOr(flat(under.tangent), up));
    setGradient(point, cosine * under.tangent.y / std::max(glm::length(flat(under.tangent)), 1e-9));
    point.bankDegrees = std::round(10 * cosine * under.bankDegrees) / 10 + 0.0;
    const double surface = under.position.y - roadSkin;
    point.position.y = std::round(1e3 * std::max(surface - liftOf(point), surface - under.lift())) / 1e3 + 0.0;
}

} // namespace chicane
