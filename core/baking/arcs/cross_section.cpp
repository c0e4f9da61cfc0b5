#include "core/baking/arcs/cross_section.h"

#include "core/baking/parts/structure_bake.h"

namespace chicane {
namespace {

constexpr double tiltedWidth = shoulderWidth + barrierThickness;

/// Between two roads that are nearer than twice this, a barrier would only be hit.
constexpr double leastRoom = 5;

/// A wall between two points of the deck. Given the middle of the road, it carries half of an arch over to there.
std::vector<Vec3> uprightOutline(const Vec3& inner, const Vec3& outer, const Vec3& height, int side,
                                 const std::optional<Vec3>& middle, const Vec3& upward = up) {
    std::vector<Vec3> inside{inner, inner + height};
    std::vector<Vec3> outside{outer, outer + height};
    if (middle) {
        constexpr int facets = 4;
        const double arch = glm::distance(inner, *middle) / 3;
        for (int facet = 1; facet <= facets; ++facet) {
            const double in = portable::cosDegrees(90.0 * facet / facets);
            const double over = portable::sinDegrees(90.0 * facet / facets);
            inside.push_back(glm::mix(*middle, inner, in) + height + upward * (arch * over));
            outside.push_back(glm::mix(*middle, outer, in) + height +
                              upward * ((arch + glm::distance(inner, outer)) * over));
        }
    }
    inside.insert(inside.end(), outside.rbegin(), outside.rend());
    if (side == 0) {
        std::ranges::reverse(inside);
    }
    return inside;
}

/// Of its barriers and its deck.
Vec3 upwardOf(const ArcStation& station) {
    return station.ownShare == 0 ? up : unitOr(glm::mix(up, station.normal(), station.ownShare), up);
}

/// Lays out the bands of one side, from the edge of the lanes outwards.
class Flank {
public:
    Flank(const CrossSection& section, int side, const Vec3& edgeCourse, const PieceSetting& setting,
          const Surroundings& surroundings)
        : m_station(section.station),
          m_pull(section.pull),
          m_side(side),
          m_sense(side == 0 ? -1 : 1),
          m_setting(setting),
          m_surroundings(surroundings),

          m_outwards(m_station.across() * m_sense),
          m_half(m_station.width / 2) {
        m_station.ownShare > 0 ? followRoad() : keepUpright(edgeCourse);
        if (setting.line->from.curlDegrees != 0 || setting.line->to.curlDegrees != 0) {
            curlLanes();
        }
        points.push_back(pointAt(0, lanePaint));
        layBands();
    }

    /// Each has the paint of the strip that ends at it.
    std::vector<CrossSection::Point> points;
    std::vector<CrossSection::Upright> uprights;

    bool hasRoomForWall() const {
        return m_room.width >= std::min(leastRoom, m_setting.style->reach()) ||
               !m_surroundings.hasOtherRoadNear(m_station, 2 * leastRoom);
    }

private:
    void keepUpright(const Vec3& edgeCourse) {
        // Inside a bend that is tighter than the road is wide, the edge stops at the bend's centre and does not fold.
        const double inwardTurn = m_sense * m_surroundings.turnAround(m_station.distance, 1) / 2;
        const double radius = inwardTurn > 1e-6 ? 0.95 / inwardTurn : infinity;
        m_half = std::min(m_half, radius);
        m_room = m_surroundings.roomBeside(m_station, m_station.position + m_outwards * m_half,
                                           rightOf(edgeCourse) * m_sense);
        if (radius - m_half < m_room.width) {
            m_room = {radius - m_half};
        }
    }

    void followRoad() {
        m_upward = upwardOf(m_station);
        m_levelRight = unitOr(glm::mix(m_levelRight, m_station.right, m_station.ownShare), m_station.right);
        m_room = {m_setting.style->reach()};
    }

    /// The lanes grow as they curl, so that a pipe is as wide as the road was. The bands dwindle to nothing.
    void curlLanes() {
        constexpr int facets = 16;
        const double share = std::abs(m_station.curlDegrees) / 360;
        const double length = m_half * (1 + (pi - 1) * share);
        const Vec3 normal = m_station.normal();
        const auto turned = [&, outwards = m_outwards](const Vec3& vector, double radians) {
            const Vec2 own{glm::dot(vector, outwards), glm::dot(vector, normal)};
            const Vec2 change = Vec2{-own.y, own.x} * portable::sin(radians) + own * (portable::cos(radians) - 1);
            return vector + outwards * change.x + normal * change.y;
        };
        const double whole = m_station.curlDegrees * pi / 360;
        Vec3 edge = m_origin;
        for (int facet = 1; facet <= facets; ++facet) {
            const double radians = whole * facet / facets;
            edge = m_origin + turned(m_outwards, radians / 2) * (length * facet / facets * portable::sinc(radians / 2));
            if (facet < facets) {
                points.push_back({edge, edge - turned(m_upward, radians) * deckThickness, lanePaint});
            }
        }
        m_outwards = turned(m_outwards, whole);
        m_levelRight = turned(m_levelRight, whole);
        m_upward = turned(m_upward, whole);
        m_origin = edge - m_outwards * m_half;
        m_bandScale = 1 - share;
    }

    CrossSection::Point pointAt(double offset, Paint paint) const {
        const double tilted = std::min(offset * m_bandScale, tiltedWidth);
        const Vec3 base = m_surroundings.pulled(m_origin + m_outwards * (m_half + tilted) +
                                                    m_levelRight * (m_sense * (offset * m_bandScale - tilted)),
                                                m_pull);
        return {base + m_upward * (m_rise * m_bandScale), base - m_upward * deckThickness, paint};
    }

    /// From 0 to 1, where its style alone decides.
    double usualShareOf(const RoadBand& band) const {
        constexpr double degree = pi / 180;
        constexpr double kerbWindow = 40;
        constexpr double runOffWindow = pieceHorizon - 5;
        switch (band.where) {
        case BandPlace::Always:
            return 1;
        case BandPlace::Bends:
            return m_station.ownShare > 0 ||
                           std::abs(m_surroundings.turnAround(m_station.distance, kerbWindow)) > 9 * degree
                       ? 1
                       : 0;
        case BandPlace::Outside:
            return easedShare(std::clamp(
                       (-m_sense * m_surroundings.turnAround(m_station.distance, runOffWindow) - 8 * degree) /
                           (40 * degree),
                       0.0, 1.0)) *
                   groundShare();
        case BandPlace::Ground:
            return groundShare();
        case BandPlace::Raised:
            // It grows as its edge leaves the ground.
            return std::clamp(m_setting.isOnTerrain()
                                  ? 1.75 - partsTo(Earthwork::Bridge)
                                  : 2 * (pointAt(tiltedWidth, 0).top.y - m_rise - 0.5) / barrierHeight,
                              m_station.ownShare, 1.0);
        case BandPlace::Never:
            break;
        }
        return 0;
    }

    double partsTo(Earthwork work) const {
        return m_setting.works.distanceTo(work, m_station.distance / m_setting.line->length());
    }

    double groundShare() const {
        if (m_setting.isOnTerrain()) {
            return easedShare(std::min(partsTo(Earthwork::Bridge), partsTo(Earthwork::Tunnel)) / PieceWorks::margin);
        }
        constexpr double highest = 12;
        const double clearance = m_surroundings.pulled(m_station.position, m_pull).y - m_station.lift();
        return easedShare(std::clamp(1 - (clearance - 1) / highest, 0.0, 1 - m_station.ownShare));
    }

    double shareOf(const RoadBand& band) const {
        constexpr double taperLength = 30;
        const auto shareAfter = [&](const RoadPoint& point) {
            const auto found = point.bands.sides[m_side].find(band.name);
            return found == point.bands.sides[m_side].end() ? usualShareOf(band) : found->second ? 1 : 0;
        };
        const double own = shareAfter(m_setting.line->from);
        const double tapered = m_station.distance / std::min(taperLength, m_setting.line->length());
        const auto after = std::ranges::find(m_setting.kin, 0.0, &PieceSetting::Kin::offset);
        if (tapered >= 1 || band.stands() || after == m_setting.kin.begin()) {
            return own;
        }
        return glm::mix(shareAfter((after - 1)->line->from), own, easedShare(tapered));
    }

    void layBands() {
        double offset = 0;
        double lent = 0;
        for (Paint paint = firstBandPaint; const RoadBand& band : m_setting.style->bands) {
            const double share = shareOf(band);
            const double width = band.stands() ? band.width : band.width * share + std::exchange(lent, 0);
            lent += band.where == BandPlace::Bends && !band.stands() ? band.width * (1 - share) : 0;
            if (band.shape == BandShape::Curve) {
                addCurve(offset, width, band.height * share, paint);
            } else {
                points.push_back(pointAt(std::min(offset + width, m_room.width), paint));
            }
            if (band.stands()) {
                addUpright(band, offset, share, paint);
            }
            offset += width;
            ++paint;
        }
    }

    /// It begins flush with what is inside it. Where there is too little room, it is lower as well as narrower.
    void addCurve(double offset, double width, double height, Paint paint) {
        constexpr int facets = 8;
        const double fitted = std::clamp(m_room.width - offset, 0.0, width);
        const double foot = m_rise;
        for (int facet = 1; facet <= facets; ++facet) {
            const double share = 1.0 * facet / facets;
            m_rise = foot + height * squared(share * fitted / std::max(width, 1e-9));
            points.push_back(pointAt(std::min(offset, m_room.width) + fitted * share, paint));
        }
    }

    void addUpright(const RoadBand& band, double offset, double share, Paint paint) {

        const bool fits = offset + band.width <= m_room.width + 1e-6;
        offset = std::max(0.0, std::min(offset, m_room.width - band.width));
        const Vec3 inner = pointAt(offset, paint).top;
        const Vec3 outer = pointAt(offset + band.width, paint).top;
        const Vec3 height = m_upward * (m_bandScale * band.height * (band.shape == BandShape::Roof ? 1 : share));
        const Vec3 middle = m_surroundings.pulled(m_station.position, m_pull) + m_upward * m_rise;
        std::vector<Vec3> inside =
            uprightOutline(inner, outer, height, m_side,
                           band.shape == BandShape::Roof ? std::optional(middle) : std::nullopt, m_upward);
        const bool hasPlace = fits || (m_room.isAlongside && m_room.width >= leastRoom);
        // One that grows from nothing is there at the station that it grows from.
        const bool grows =
            band.where == BandPlace::Raised && !m_setting.line->from.bands.sides[m_side].contains(band.name);
        uprights.push_back(
            {std::move(inside), paint, hasPlace && (share > 0 || (grows && band.shape == BandShape::Barrier))});
    }

    const ArcStation& m_station;
    const Surroundings::Pull& m_pull;
    int m_side;
    double m_sense;
    const PieceSetting& m_setting;
    const Surroundings& m_surroundings;

    Vec3 m_outwards;
    double m_half;
    Surroundings::Room m_room;
    double m_rise = 0;
    Vec3 m_origin = m_station.position; ///< Half of the road's width in from the edge.
    Vec3 m_levelRight = rightOf(m_station.tangent);
    Vec3 m_upward = up;
    double m_bandScale = 1;
};

} // namespace

CrossSection crossSectionAt(std::span<const ArcStation> stations, std::size_t index, const PieceSetting& setting,
                            const Surroundings& surroundings) {
    const ArcStation& station = stations[index];
    CrossSection section{station, surroundings.pullAt(station.distance)};
    section.pull.most *= station.curlDegrees == 0 ? 1 - station.ownShare : 0;
    const auto flankOn = [&](int side) {
        // Where the road flares, its edge does not run the way that its middle does.
        const bool isInner = index > 0 && index + 1 < stations.size();
        const double flare = isInner ? (stations[index + 1].width - stations[index - 1].width) / 2 /
                                           (stations[index + 1].distance - stations[index - 1].distance)
                                     : 0;
        return Flank(section, side, station.tangent + rightOf(station.tangent) * (side == 0 ? -flare : flare), setting,
                     surroundings);
    };
    Flank left = flankOn(0);
    Flank right = flankOn(1);

    section.deck.assign(left.points.rbegin(), left.points.rend());
    if (setting.style->centreLine) {
        const double half = !station.isPlain()
                                ? 1
                                : std::min({1.0, glm::distance(flat(left.points[0].top), flat(station.position)),
                                            glm::distance(flat(right.points[0].top), flat(station.position))});
        for (const auto& [offset, paint] : {std::pair(-half, centreLinePaint), {half, lanePaint}}) {
            const Vec3 top = surroundings.pulled(station.position + station.across() * offset, section.pull);
            section.deck.push_back({top, top - upwardOf(station) * deckThickness, paint});
        }
    } else if (setting.line->from.curlDegrees != 0 || setting.line->to.curlDegrees != 0) {
        section.deck.push_back({station.position, station.position - upwardOf(station) * deckThickness, lanePaint});
    }
    for (std::size_t point = 0; point < right.points.size(); ++point) {
        section.deck.push_back(right.points[point]);
        section.deck.back().paint = point + 1 < right.points.size() ? right.points[point + 1].paint : structurePaint;
    }
    section.uprights = std::move(left.uprights);
    std::ranges::move(right.uprights, std::back_inserter(section.uprights));
    section.hasRoomForWall = {left.hasRoomForWall(), right.hasRoomForWall()};
    return section;
}

void addLining(CrossSection& section, bool isPresent) {
    constexpr double wallHeight = 17;
    constexpr double thickness = 2.5;
    const std::array feet{section.deck.front().top, section.deck.back().top};
    for (const int side : {0, 1}) {
        const Vec3 outer = feet[side] + rightOf(section.station.tangent) * (side == 0 ? -thickness : thickness);
        section.uprights.push_back({uprightOutline(feet[side], outer, up * wallHeight, side, (feet[0] + feet[1]) / 2.0),
                                    liningPaint, isPresent && section.hasRoomForWall[side]});
    }
}

} // namespace chicane
