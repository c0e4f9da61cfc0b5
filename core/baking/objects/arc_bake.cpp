#include "core/baking/objects/arc_bake.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/baking/parts/structure_bake.h"

namespace chicane {
namespace {

constexpr double sectionLength = 2 * cellSize;
/// Texels along a section, so that a stripe is about as long as those of the tiles.
constexpr int stripesPerSection = 16;
constexpr int roadTexels = 68;

/// A corner of a cross-section. Those of one go up the left side, over the top and down the right.
struct ProfilePoint {
    Vec3 position;
    float u; ///< Of the face that begins here, and at its far side.
    float farU;
};
using Profile = std::vector<ProfilePoint>;

Texture roadTexture() {
    Texture texture = Texture::filled(roadTexels, stripesPerSection, Colour::fromHex(0x4D515E));
    for (int row = 0; row < texture.height; ++row) {
        const bool isOdd = row % 2 == 1;
        for (int column = 0; column < roadTexels; ++column) {
            const int fromEdge = std::min(column, roadTexels - 1 - column);
            if (fromEdge < 9) {
                texture.at(column, row) = Colour::fromHex(0xC4BDAF).scaled(isOdd ? 0.96 : 1);
            } else if (fromEdge < 12) {
                texture.at(column, row) = Colour::fromHex(isOdd ? 0xE5453A : 0xF4F1E8);
            } else if (fromEdge == roadTexels / 2 - 1 && isOdd) {
                texture.at(column, row) = Colour::fromHex(0xFAC83C);
            }
        }
        texture.at(0, row) = barrierStripes[row % 2];
        texture.at(roadTexels - 1, row) = concrete;
    }
    return texture;
}

Texture wallTexture() {
    Texture texture = Texture::filled(8, stripesPerSection, {});
    for (int row = 0; row < texture.height; ++row) {
        for (int column = 0; column < texture.width; ++column) {
            const bool isCoping = column >= texture.width - 2;
            texture.at(column, row) = isCoping ? Colour::fromHex(row % 2 == 0 ? 0x2F6FDE : 0x2A62C6)
                                               : concrete.scaled(row % 2 == 0 ? 1.12 : 1.05);
        }
    }
    return texture;
}

Profile profileOf(const ArcRoad& /*road*/, const ArcStation& station, const Ground& ground) {
    constexpr float texel = 1.0F / roadTexels;
    constexpr float stripes = texel / 2;
    constexpr float plain = 1 - stripes;
    const Vec3 across = station.across();
    const Vec3 left = station.position - across * station.halfDeckWidth();
    const Vec3 right = station.position + across * station.halfDeckWidth();
    // A barrier grows as its edge leaves the ground.
    const auto barrierAt = [&](const Vec3& edge) {
        return up * std::clamp(2 * (ground.clearanceOf(edge) - 0.5), 0.0, barrierHeight);
    };
    const Vec3 inset = across * barrierThickness;
    return {{left - up * deckThickness, plain, plain},
            {left, stripes, stripes},
            {left + barrierAt(left), stripes, stripes},
            {left + inset + barrierAt(left), stripes, stripes},
            {left + inset, 1.5F * texel, 1 - 1.5F * texel},
            {right - inset, stripes, stripes},
            {right - inset + barrierAt(right), stripes, stripes},
            {right + barrierAt(right), stripes, stripes},
            {right, plain, plain},
            {right - up * deckThickness, plain, plain}};
}

Profile profileOf(const Wall& wall, const ArcStation& station, const Ground& /*ground*/) {
    constexpr float coping = 0.9F;
    const Vec3 half = station.across() * (wall.thickness / 2);
    const Vec3 top = station.position + up * wall.height;
    return {{station.position - half, 0, coping},
            {top - half, coping, coping},
            {top + half, coping, 0},
            {station.position + half, 0, 0}};
}

/// The convex parts of a cross-section, each by the indexes of its corners.
std::vector<std::array<int, 4>> capsOf(const Profile& profile) {
    if (profile.size() == 4) {
        return {{0, 1, 2, 3}};
    }
    return {{0, 1, 8, 9}, {1, 2, 3, 4}, {5, 6, 7, 8}};
}

/// A twisted quad creases along its diagonal, so it is cut into strips whose creases a wheel cannot feel.
int stripsIn(const std::array<Vec3, 4>& quad, int most) {
    constexpr double creaseRadians = 0.008;
    const auto& [a, b, c, d] = quad;
    if (glm::distance(a, b) < 2 * shoulderWidth) {
        return 1;
    }
    const Vec3 twist = glm::cross(Triangle::through(a, b, d).normal, Triangle::through(b, c, d).normal);
    return static_cast<int>(std::clamp(std::ceil(glm::length(twist) / creaseRadians), 1.0, static_cast<double>(most)));
}

/// Builds the faces of one section, round an origin of its own.
class Sweep {
public:
    Sweep(const Ground& ground, const Vec3& origin, int mostStrips)
        : m_ground(ground), m_origin(origin), m_mostStrips(mostStrips) {}

    Mesh mesh;
    std::vector<Triangle> triangles;

    void join(const Profile& from, float fromV, const Profile& to, float toV) {
        for (std::size_t index = 0; index < from.size(); ++index) {
            const std::size_t next = (index + 1) % from.size();
            const std::array quad{from[index].position, from[next].position, to[next].position, to[index].position};
            const int strips = stripsIn(quad, m_mostStrips);
            for (int strip = 0; strip < strips; ++strip) {
                const double near = static_cast<double>(strip) / strips;
                const double far = (strip + 1.0) / strips;
                const float nearU = glm::mix(from[index].u, from[index].farU, near);
                const float farU = glm::mix(from[index].u, from[index].farU, far);
                add({glm::mix(quad[0], quad[1], near), glm::mix(quad[0], quad[1], far), glm::mix(quad[3], quad[2], far),
                     glm::mix(quad[3], quad[2], near)},
                    {{{nearU, fromV}, {farU, fromV}, {farU, toV}, {nearU, toV}}});
            }
        }
    }

    void close(const Profile& profile, bool atFront) {
        for (std::array<int, 4> cap : capsOf(profile)) {
            if (atFront) {
                std::ranges::reverse(cap);
            }
            const glm::vec2 uv{profile[0].u, 0};
            add({profile[cap[0]].position, profile[cap[1]].position, profile[cap[2]].position,
                 profile[cap[3]].position},
                {uv, uv, uv, uv});
        }
    }

private:
    void add(std::array<Vec3, 4> corners, const std::array<glm::vec2, 4>& uvs) {
        // Of a road on the ground, only the top shows.
        const bool isLow =
            std::ranges::all_of(corners, [&](const Vec3& corner) { return m_ground.clearanceOf(corner) < 0.1; });
        if (isLow && glm::cross(corners[2] - corners[0], corners[3] - corners[1]).y <= 1e-6) {
            return;
        }
        for (Vec3& corner : corners) {
            corner -= m_origin;
        }
        addFace(mesh, corners, uvs);
        addPolygon(triangles, corners);
    }

    const Ground& m_ground;
    Vec3 m_origin;
    int m_mostStrips;
};

/// The first and last station, and others that cut the distance between them into parts of about this length.
std::vector<std::size_t> cutsOf(std::span<const ArcStation> stations, double length) {
    const double total = stations.back().distance - stations.front().distance;
    const double part = total / std::max(1.0, std::round(total / length));
    std::vector<std::size_t> cuts{0};
    for (std::size_t index = 1; index + 1 < stations.size(); ++index) {
        const auto partOf = [&](std::size_t station) {
            return std::floor((stations[station].distance - stations.front().distance) / part + 1e-6);
        };
        if (partOf(index) > partOf(index - 1)) {
            cuts.push_back(index);
        }
    }
    cuts.push_back(stations.size() - 1);
    return cuts;
}

template <Chain Object>
Contents sectionOf(const Object& chain, const Ground& ground, std::span<const ArcStation> stations, bool isFirst,
                   bool isLast) {
    constexpr int mostDrawnStrips = 4;
    constexpr int mostSolidStrips = 24;
    constexpr double drawnStep = 7;
    constexpr double wireStep = 34;
    const Placement placement{stations[stations.size() / 2].position};
    const auto sweep = [&](double step, int mostStrips, bool closesFront, bool closesBack) {
        Sweep faces(ground, placement.position, mostStrips);
        const auto vAt = [&](std::size_t index) {
            return static_cast<float>((stations[index].distance - stations.front().distance) /
                                      (stations.back().distance - stations.front().distance));
        };
        const std::vector<std::size_t> cuts = cutsOf(stations, step);
        for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
            faces.join(profileOf(chain, stations[cuts[cut - 1]], ground), vAt(cuts[cut - 1]),
                       profileOf(chain, stations[cuts[cut]], ground), vAt(cuts[cut]));
        }
        if (closesFront) {
            faces.close(profileOf(chain, stations.front(), ground), true);
        }
        if (closesBack) {
            faces.close(profileOf(chain, stations.back(), ground), false);
        }
        return faces;
    };
    Contents contents;
    Mesh mesh = sweep(drawnStep, mostDrawnStrips, isFirst, isLast).mesh;
    mesh.texture = std::is_same_v<Object, Wall> ? wallTexture() : roadTexture();
    addMesh(contents, placement, std::move(mesh), Object::category);
    // Closed at both ends, so that the checks can tell its inside from its outside.
    addSolid(contents, placement, sweep(1e-3, mostSolidStrips, true, true).triangles, Object::category);
    // A road's edges are drawn from the route.
    if constexpr (std::is_same_v<Object, Wall>) {
        Wireframe& top = contents.wireframes.emplace_back(placement);
        for (const std::size_t cut : cutsOf(stations, wireStep)) {
            top.points.push_back(stations[cut].position + up * chain.height - placement.position);
        }
    }
    return contents;
}

std::vector<Vec3> columnTopsOf(const std::vector<ArcStation>& stations, const Ground& ground) {
    constexpr double spacing = 50;
    constexpr double inset = 4;
    std::vector<Vec3> tops;
    for (const std::size_t cut : cutsOf(stations, spacing)) {
        for (const double side : {-1.0, 1.0}) {
            const ArcStation& station = stations[cut];
            const Vec3 top =
                station.position + station.across() * (side * (station.halfDeckWidth() - inset)) - up * 1.5;
            if (ground.clearanceOf(top) > deckThickness) {
                tops.push_back(top);
            }
        }
    }
    return tops;
}

template <Chain Object>
BakedArc bakeArc(const Object& chain, const Ground& ground) {
    constexpr double gateSpacing = cellSize / 2;
    BakedArc arc{chain, stationsOf(chain)};
    const std::vector<std::size_t> cuts = cutsOf(arc.stations, sectionLength);
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
        const auto stations =
            std::span<const ArcStation>(arc.stations).subspan(cuts[cut - 1], cuts[cut] - cuts[cut - 1] + 1);
        arc.sections.push_back(
            sectionOf(chain, ground, stations, cut == 1 && !chain.closed, cut + 1 == cuts.size() && !chain.closed));
    }
    for (const ArcStation& station : arc.stations) {
        arc.bounds.include(Box{station.position, station.position}.grown(station.halfDeckWidth()));
    }
    if constexpr (std::is_same_v<Object, ArcRoad>) {
        arc.gates = cutsOf(arc.stations, gateSpacing);
        arc.columnTops = columnTopsOf(arc.stations, ground);
    }
    return arc;
}

bool arcComesBefore(const std::shared_ptr<const BakedArc>& first, const std::shared_ptr<const BakedArc>& second) {
    const auto keyOf = [](const ArcStation& at) {
        return std::tuple(at.position.x, at.position.z, at.position.y, at.width, at.bankDegrees);
    };
    return std::ranges::lexicographical_compare(first->stations, second->stations, {}, keyOf, keyOf);
}

} // namespace

BakedArcs bakeArcs(const Track& track, const Ground& ground, const BakedArcs& earlier) {
    std::map<ObjectRef, std::shared_ptr<const BakedArc>> known;
    for (const auto& arc : earlier) {
        known[std::visit([](const auto& chain) { return refOf(chain); }, arc->source)] = arc;
    }
    BakedArcs arcs;
    const auto add = [&]<typename Object>(const Object& chain) {
        const auto same = known.find(refOf(chain));
        if (same != known.end() && std::get<Object>(same->second->source) == chain) {
            arcs.push_back(known.extract(same).mapped());
        } else if (chain.spec().sound()) {
            arcs.push_back(std::make_shared<BakedArc>(bakeArc(chain, ground)));
        }
    };
    std::ranges::for_each(track.arcRoads, add);
    std::ranges::for_each(track.walls, add);
    std::ranges::stable_sort(arcs, arcComesBefore);
    return arcs;
}

} // namespace chicane
