#include "core/baking/arcs/surroundings.h"

#include "core/baking/roads/tile_roads.h"

namespace chicane {
namespace {

/// Less than this over or under a road, another cannot pass it by.
constexpr double crowdingHeight = levelHeight - 4;
/// Edges that are nearer than this to each other are the same edge.
constexpr double sameEdge = 0.3;
/// How far along a road it takes to leave the surface of one that it meets.
constexpr Range blendRange{20, pieceHorizon - 5};

double flatDistanceTo(const Box& box, const Vec3& point) {
    return flatDistance(glm::clamp(point, box.min, box.max), point);
}

/// The radius of the largest circle that touches an edge at the origin, on its outward side, and stays clear of a
/// segment of another. Its centre is then as far from both.
double radiusClearOf(const Vec3& outwards, const Vec3& a, const Vec3& b) {
    const auto radiusThrough = [&](const Vec3& point) {
        const double out = glm::dot(point, outwards);
        return out > sameEdge ? lengthSquared(point) / (2 * out) : infinity;
    };
    const Vec3 side = rightOf(b - a);
    const Vec3 normal = glm::dot(side, a) < 0 ? side : -side;
    const double gap = -glm::dot(normal, a);
    const double cosine = glm::dot(normal, outwards);
    if (cosine < 1 - 1e-9 && (gap > sameEdge || std::abs(cosine) < 0.98)) {
        const double radius = gap / (1 - cosine);
        const double along = glm::dot((outwards - normal) * radius - a, b - a);
        if (along >= 0 && along <= lengthSquared(b - a)) {
            return radius;
        }
    }
    return std::min(radiusThrough(a), radiusThrough(b));
}

std::vector<ArcStation> stationsThrough(const TileRoads& tiles, const RoadEdge& way) {
    constexpr int steps = 12;
    const Vec3 first = tiles.spotAt(way.entry.piece, way.entry.port).position;
    const Vec3 last = tiles.spotAt(way.entry.piece, way.exit).position;
    std::vector<ArcStation> stations;
    for (int step = 0; step <= steps; ++step) {
        const RoadSpot spot = tiles.nearest(way, glm::mix(first, last, 1.0 * step / steps));
        const Vec3 position = spot.position + up * roadSkin;
        stations.push_back(
            {position, spot.direction,
             step == 0 ? 0 : stations.back().distance + glm::distance(stations.back().position, position), spot.width});
    }
    return stations;
}

} // namespace

Surroundings::Surroundings(const PieceSetting& setting, const Baked& baked)
    : m_setting(setting), m_neighbours(setting.neighbours) {
    addTileLines(baked);
    findContacts();
}

void Surroundings::addTileLines(const Baked& baked) {
    const TileRoads tiles(baked);
    for (const PieceSetting::NearTile& near : m_setting.tiles) {
        const RoadPiece piece{near.cell};
        const Ports ports = tiles.portsOf(piece);
        for (Port port = 0; port < 4; ++port) {
            for (Port exit = port + 1; exit < 4; ++exit) {
                const bool isStraight = exit == across(port);
                const bool isWay = ports.count() == 1 ? isStraight && (ports[port] || ports[exit])
                                                      : ports[port] && ports[exit] && (isStraight || !ports.all());
                if (isWay) {
                    m_neighbours.push_back(
                        {std::make_shared<RoadLine>(stationsThrough(tiles, {{piece, port}, exit})), tileRoad, true});
                }
            }
        }
    }
}

void Surroundings::findContacts() {
    const double length = m_setting.line->length();
    for (const PieceSetting::Neighbour& senior : m_neighbours) {
        for (const auto& [line, offset] : m_setting.kin) {
            if (!senior.isSenior || line->isStunt() ||
                !line->bounds.grown(levelHeight).overlaps(senior.line->bounds.grown(levelHeight))) {
                continue;
            }
            // Closer than its stations, so that no narrow road slips between two.
            const int steps = static_cast<int>(line->length() / 4) + 1;
            for (int step = 0; step <= steps; ++step) {
                const double along = line->length() * step / steps;
                if (offset + along > -pieceHorizon && offset + along < length + pieceHorizon) {
                    noteContact(line->at(along), offset + along, senior);
                }
            }
        }
    }
}

void Surroundings::noteContact(const ArcStation& own, double distance, const PieceSetting::Neighbour& senior) {

    constexpr double blendPerMisfit = 8;
    bool overlaps = false;
    double misfit = 0;
    for (const double share : {-0.5, 0.0, 0.5}) {
        const Vec3 point = own.position + own.across() * (share * own.width);
        const std::optional<ArcStation> under =
            flatDistanceTo(senior.line->bounds, point) < 1 ? senior.line->abreastOf(point) : std::nullopt;
        // Roads that only meet end to end do not overlap.
        if (under && outsideOf(*under, point) < 0 && areLevel(*under, own) && under->distance > 1 &&
            under->distance < senior.line->length() - 1) {
            overlaps = true;
            misfit = std::max(misfit, std::abs(under->heightBeside(point) - point.y));
        }
    }
    if (overlaps) {
        m_contacts.push_back(
            {senior.road, distance, std::min(blendRange.least + blendPerMisfit * misfit, blendRange.most)});
        m_metRoads.insert(senior.road);
    }
}

Vec3 Surroundings::courseAt(double distance) const {
    const auto after = std::ranges::upper_bound(m_setting.kin.begin() + 1, m_setting.kin.end(), distance, {},
                                                &PieceSetting::Kin::offset);
    return flat((after - 1)->line->at(distance - (after - 1)->offset).tangent);
}

double Surroundings::turnAround(double distance, double window) const {
    const auto turn = [](const Vec3& from, const Vec3& to) {
        return portable::atan2(-glm::cross(from, to).y, glm::dot(from, to));
    };
    const Vec3 here = courseAt(distance);
    return turn(courseAt(distance - window), here) + turn(here, courseAt(distance + window));
}

Surroundings::Pull Surroundings::pullAt(double distance) const {
    // Contacts are this far apart, and the pull is whole between them.
    constexpr double spread = 5;
    Pull pull;
    for (const Contact& contact : m_contacts) {
        const double away = std::max(0.0, std::abs(distance - contact.distance) - spread);
        pull.most = std::max(pull.most, easedShare(std::max(0.0, 1 - away / contact.blend)));
        if (away < blendRange.most) {
            double& say = pull.byRoad[contact.road];
            say = std::max(say, squared((blendRange.most - away) / (away + 1e-6)));
        }
    }
    return pull;
}

double Surroundings::heightOf(int road, const Vec3& point) const {
    // A road that crosses itself may pass here on another level too.
    constexpr double heightWeight = 0.5;
    double least = infinity;
    double height = point.y;
    for (const PieceSetting::Neighbour& senior : m_neighbours) {
        if (senior.isSenior && senior.road == road && flatDistanceTo(senior.line->bounds, point) <= least) {
            const ArcStation nearest = senior.line->nearestTo(point);
            const double miss =
                flatDistance(nearest.position, point) +
                heightWeight * std::max(0.0, std::abs(nearest.position.y - point.y) - crowdingHeight - nearest.lift());
            if (miss < least) {
                least = miss;
                height = nearest.heightBeside(point);
            }
        }
    }
    return height;
}

Vec3 Surroundings::pulled(Vec3 point, const Pull& pull) const {
    if (pull.most == 0) {
        return point;
    }
    double rise = 0;
    double weights = 0;
    for (const auto& [road, weight] : pull.byRoad) {
        rise += weight * (heightOf(road, point) - point.y);
        weights += weight;
    }
    point.y += weights > 0 ? pull.most * rise / weights : 0;
    return point;
}

double Surroundings::outsideSeniors(const Vec3& point) const {
    constexpr double furthest = 12;
    double least = furthest;
    for (const PieceSetting::Neighbour& senior : m_neighbours) {
        if (senior.isSenior && m_metRoads.contains(senior.road) &&
            flatDistanceTo(senior.line->bounds, point) < furthest) {
            if (const std::optional<ArcStation> under = senior.line->abreastOf(point);
                under && std::abs(under->heightBeside(point) - point.y) < 2) {
                least = std::min(least, outsideOf(*under, point));
            }
        }
    }
    return least;
}

bool Surroundings::isKin(const RoadLine& line) const {
    return std::ranges::any_of(m_setting.kin, [&](const PieceSetting::Kin& kin) { return kin.line.get() == &line; });
}

bool Surroundings::hasOtherRoadNear(const ArcStation& station, double reach) const {
    return std::ranges::any_of(m_neighbours, [&](const PieceSetting::Neighbour& other) {
        if (flatDistanceTo(other.line->bounds, station.position) > station.width / 2 + reach || isKin(*other.line) ||
            isPastOwnEnd(other.line->at(other.line->length() / 2).position)) {
            return false;
        }
        const ArcStation nearest = other.line->nearestTo(station.position);
        return outsideOf(nearest, station.position) < station.width / 2 + reach &&
               std::abs(nearest.position.y - station.position.y) < crowdingHeight + nearest.lift() + station.lift();
    });
}

bool Surroundings::isPastOwnEnd(const Vec3& point) const {
    const auto isPast = [&](const ArcStation& end, double sense) {
        return sense * glm::dot(flat(point - end.position), end.tangent) > -1 && pullAt(end.distance).most < 1;
    };
    return (m_setting.isFirst && isPast(m_setting.line->stations.front(), -1)) ||
           (m_setting.isLast && isPast(m_setting.line->stations.back(), 1));
}

Surroundings::Room Surroundings::roomBeside(const ArcStation& station, const Vec3& edge, const Vec3& outwards) const {
    constexpr double alongsideCosine = 0.8;
    Room room{m_setting.style->reach()};
    for (const PieceSetting::Neighbour& other : m_neighbours) {
        if (flatDistanceTo(other.line->bounds, edge + outwards * room.width) > room.width + 1) {
            continue;
        }
        // Where two roads share an edge, the senior has the bands.
        const double inset = other.isSenior && pullAt(station.distance).most == 1 ? sameEdge : -sameEdge;
        if (const std::optional<ArcStation> under =
                flatDistanceTo(other.line->bounds, edge) < 1 ? other.line->abreastOf(edge) : std::nullopt;
            under && outsideOf(*under, edge) < inset && !isPastOwnEnd(under->position) &&
            (areLevel(*under, station) || std::abs(under->heightBeside(edge) - edge.y) < crowdingHeight)) {
            return {0};
        }
        for (const std::vector<Vec3>& line : other.line->edges) {
            for (std::size_t index = 1; index < line.size(); ++index) {
                const Vec3 a = line[index - 1] - edge;
                const Vec3 b = line[index] - edge;
                if (std::max(glm::dot(a, outwards), glm::dot(b, outwards)) <= sameEdge ||
                    std::abs(a.y) > crowdingHeight + station.lift()) {
                    continue;
                }
                const double radius = radiusClearOf(outwards, flat(a), flat(b));
                if (radius < room.width && !(isPastOwnEnd(line[index - 1]) && isPastOwnEnd(line[index]))) {
                    // Inside a bend of its own, what limits it runs the same way but is not across from it.
                    const bool isAcross = glm::dot(unitOr(flat(nearestOnSegment(a, b, outwards * radius)), outwards),
                                                   outwards) > alongsideCosine + 0.1;
                    room = {radius, isAcross && std::abs(glm::dot(rightOf(b - a), outwards)) > alongsideCosine};
                }
            }
        }
    }
    return room;
}

} // namespace chicane
