#include "core/baking/arcs/wall_sweep.h"

#include "core/baking/arcs/sweep.h"
#include "core/baking/parts/mesh_parts.h"
#include "core/baking/parts/structure_bake.h"

namespace chicane {
namespace {

/// A wall on terrain reaches this far into it, so that no gap shows on a slope.
constexpr double wallFooting = 2;

bool liesOnTerrain(const Wall& wall, const Ground& ground) {
    return ground.isTerrain && std::ranges::all_of(wall.points, [&](const WallPoint& point) {
               return std::abs(ground.clearanceOf(point.position)) < 1;
           });
}

Texture wallTexture() {
    Texture texture = Texture::filled(8, 16, {});
    for (int row = 0; row < texture.height; ++row) {
        for (int column = 0; column < texture.width; ++column) {
            const bool isCoping = column >= texture.width - 2;
            texture.at(column, row) = isCoping ? Colour::fromHex(row % 2 == 0 ? 0x2F6FDE : 0x2A62C6)
                                               : concrete.scaled(row % 2 == 0 ? 1.12 : 1.05);
        }
    }
    return texture;
}

/// Up the left side, over the top and down the right.
std::array<Vec3, 4> outlineAt(const Wall& wall, const ArcStation& station) {
    const Vec3 half = station.across() * (wall.thickness / 2);
    const Vec3 top = station.position + up * wall.height;
    return {station.position - half, top - half, top + half, station.position + half};
}

void addSides(Sweep& faces, const Wall& wall, std::span<const ArcStation> stations, double step) {
    constexpr std::array<float, 5> us{0, 0.9F, 0.9F, 0, 0};
    const auto vAt = [&](const ArcStation& station) {
        return static_cast<float>((station.distance - stations.front().distance) /
                                  (stations.back().distance - stations.front().distance));
    };
    const std::vector<std::size_t> cuts = cutsOf(stations, step);
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
        const std::array from = outlineAt(wall, stations[cuts[cut - 1]]);
        const std::array to = outlineAt(wall, stations[cuts[cut]]);
        const float fromV = vAt(stations[cuts[cut - 1]]);
        const float toV = vAt(stations[cuts[cut]]);
        for (std::size_t side = 0; side < 4; ++side) {
            faces.add(std::array{from[side], from[(side + 1) % 4], to[(side + 1) % 4], to[side]},
                      std::array<glm::vec2, 4>{
                          {{us[side], fromV}, {us[side + 1], fromV}, {us[side + 1], toV}, {us[side], toV}}});
        }
    }
}

ArcSection wallSection(const Wall& wall, const Ground& ground, std::span<const ArcStation> stations, bool isFirst,
                       bool isLast) {
    constexpr double wireStep = 34;
    ArcSection section{stations[stations.size() / 2].position};
    const Placement placement{section.middle};
    const auto sweep = [&](bool isDrawn) {
        Sweep faces(ground.isTerrain, section.middle, isDrawn);
        addSides(faces, wall, stations, isDrawn ? drawnStep : 1e-3);
        // A solid is closed at both ends, so that the checks can tell its inside from its outside.
        if (std::array front = outlineAt(wall, stations.front()); isFirst || !isDrawn) {
            std::ranges::reverse(front);
            faces.add(front, glm::vec2{0});
        }
        if (isLast || !isDrawn) {
            faces.add(outlineAt(wall, stations.back()), glm::vec2{0});
        }
        return faces;
    };
    Mesh mesh = sweep(true).mesh;
    mesh.texture = wallTexture();
    addMesh(section.contents, placement, std::move(mesh), Category::Wall);
    addSolid(section.contents, placement, sweep(false).triangles, Category::Wall);
    Wireframe& top = section.contents.wireframes.emplace_back(placement);
    for (const std::size_t cut : cutsOf(stations, wireStep)) {
        top.points.push_back(stations[cut].position + up * wall.height - section.middle);
    }
    for (const ArcStation& station : stations) {
        section.bounds.include(Box{station.position, station.position}.grown(station.halfDeckWidth()));
    }
    return section;
}

} // namespace

std::vector<ArcStation> stationsOn(const Ground& ground, const Wall& wall) {
    std::vector<ArcStation> stations = stationsOf(wall);
    if (liesOnTerrain(wall, ground)) {
        for (ArcStation& station : stations) {
            station.position = ground.under(station.position) - up * wallFooting;
        }
    }
    return stations;
}

BakedPiece sweepWall(Wall wall, const Ground& ground) {
    BakedPiece piece{.stations = stationsOn(ground, wall)};
    wall.height += liesOnTerrain(wall, ground) ? wallFooting : 0;
    const std::vector<std::size_t> cuts = cutsOf(piece.stations, sectionLength);
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
        const auto stations =
            std::span<const ArcStation>(piece.stations).subspan(cuts[cut - 1], cuts[cut] - cuts[cut - 1] + 1);
        piece.sections.push_back(
            wallSection(wall, ground, stations, cut == 1 && !wall.closed, cut + 1 == cuts.size() && !wall.closed));
        piece.bounds.include(piece.sections.back().bounds);
    }
    return piece;
}

} // namespace chicane
