#include "core/baking/arcs/roadside.h"

#include "core/baking/terrain/roadside_rows.h"
#include "core/model/names.h"

#include <bit>

namespace chicane {
namespace {

/// Through the fronts of a row's items. Each station's tangent points at the road, and its width holds how far along
/// the road it is.
RoadLine lineOfRow(std::span<const CrossSection> sections, int side, double setBack) {
    std::vector<ArcStation> line;
    for (const CrossSection& section : sections) {
        const CrossSection::Point& edge = side == 0 ? section.deck.front() : section.deck.back();
        const Vec3 outwards = rightOf(section.station.tangent) * (side == 0 ? -1.0 : 1.0);
        const Vec3 place = flat(edge.top + outwards * setBack) + up * (edge.underside.y + deckThickness - roadSkin);
        // Inside a bend that is tighter than its set-back, it would run backwards.
        if (line.empty() || glm::dot(place - line.back().position, section.station.tangent) > 0) {
            line.push_back({place, -outwards,
                            line.empty() ? 0 : line.back().distance + flatDistance(line.back().position, place)});
            line.back().width = section.station.distance;
        }
    }
    line.resize(std::max<std::size_t>(2, line.size()), line.back());
    return RoadLine(std::move(line));
}

void planRow(BakedPiece& piece, std::span<const CrossSection> sections, int side, Roadside row) {
    const PieceSetting& setting = *piece.setting;
    const RowLayout layout = layoutOf(row);
    const RoadLine line = lineOfRow(sections, side, layout.setBack);
    const Vec3& start = setting.line->from.position;
    Random random(scramble(std::bit_cast<std::uint64_t>(start.x + 0.0)) + std::bit_cast<std::uint64_t>(start.z + 0.0) +
                  2 * static_cast<std::uint64_t>(row) + side);
    // Buildings must not overlap, and fences must have no gaps. What is sparse may skip a short piece.
    const double rounding = layout.spacing > 2 * layout.size.x ? random.between(0, 1)
                            : layout.isBuilding()              ? 0.02
                                                               : 0.8;
    const int count = static_cast<int>(line.length() / layout.spacing + rounding);
    const double spacing = layout.isBuilding() ? std::min(layout.spacing, line.length() / std::max(count, 1))
                                               : line.length() / std::max(count, 1);
    for (int index = 0; index < count; ++index) {
        const ArcStation front = line.at(line.length() / 2 + (index - (count - 1) / 2.0) * spacing);
        const Earthwork work = setting.isOnTerrain()
                                   ? setting.works.at(std::min(front.width / setting.line->length(), 0.999))
                                   : Earthwork::Ground;
        if (work != Earthwork::Ground) {
            continue;
        }
        const Vec3 middle = front.position - unitOr(front.tangent, {0, 0, 1}) * (layout.size.z / 2);
        const double heading = headingDegrees(front.tangent) + random.between(-1, 1) * layout.mostTurnDegrees;
        piece.roadside.push_back({row, Placement::facing(middle, heading), static_cast<std::uint32_t>(random.next())});
        if (setting.isOnTerrain()) {
            piece.slabs.push_back({Placement::facing(middle - up * bedDepth, heading),
                                   Vec2{layout.size.x, layout.size.z} / 2.0, Vec2{0},
                                   layout.isBuilding() ? Earthwork::Ground : Earthwork::Auto});
        }
    }
}

} // namespace

void planRoadside(BakedPiece& piece, std::span<const CrossSection> sections) {
    for (const int side : {0, 1}) {
        for (const auto& [name, isOn] : piece.setting->line->from.roadside.sides[side]) {
            if (const std::optional<Roadside> row = fromName<Roadside>(name);
                row && isOn && !piece.setting->line->isStunt()) {
                planRow(piece, sections, side, *row);
            }
        }
    }
}

void addRoadsideItem(Contents& contents, const Baked& baked, const RoadsideSpot& spot,
                     const std::function<bool(const Vec3&)>& isTaken) {
    constexpr double mostStep = 12;
    const Ground& ground = baked.level.ground;
    const RowLayout layout = layoutOf(spot.row);
    const Vec3 half = flat(layout.size) / 2.0;
    double lowest = infinity;
    for (const double x : {-1.0, 0.0, 1.0}) {
        for (const double z : {-1.0, 1.0}) {
            const Vec3 corner = spot.placement.toWorld(half * Vec3{x, 0, z});
            if (std::abs(ground.clearanceOf(corner)) > mostStep || ground.isUnderWater(ground.under(corner)) ||
                isTaken(corner)) {
                return;
            }
            lowest = std::min(lowest, ground.heightAt(corner));
        }
    }
    Placement placement{ground.under(spot.placement.position), spot.placement.forward};
    if (layout.isBuilding()) {
        placement.position.y = lowest;
    } else if (layout.size.x > quadSize) {
        const Vec3 left = ground.under(placement.toWorld({half.x, 0, 0}));
        const Vec3 right = ground.under(placement.toWorld({-half.x, 0, 0}));
        placement = {(left + right) / 2.0, placement.forward,
                     left.y == right.y ? up : glm::normalize(glm::cross(placement.forward, left - right))};
    }

    static const auto shapes = [] {
        std::array<std::shared_ptr<const Shape>, static_cast<std::size_t>(Roadside::Count)> all;
        for (std::size_t row = 0; row < all.size(); ++row) {
            const Vec3 size = layoutOf(static_cast<Roadside>(row)).size;
            const auto faces =
                Ground::trianglesOnBox({{-size.x / 2, -2, -size.z / 2}, {size.x / 2, size.y, size.z / 2}});
            all[row] = std::make_shared<Shape>(std::vector(faces.begin(), faces.end()));
        }
        return all;
    }();
    const auto row = static_cast<std::size_t>(spot.row);
    contents.solids.push_back({.placement = placement, .shape = shapes[row], .source = Category::ArcRoad});
    if (const auto& meshes = baked.roadsideMeshes[row]; !meshes.empty()) {
        contents.meshes.push_back(
            {placement, meshes[spot.chance % meshes.size()], meshes[spot.chance % meshes.size()], Category::Prop});
    }
    if (spot.row == Roadside::Lamps) {
        contents.lights.push_back({{placement.toWorld({0, layout.size.y - 3, 14})}, CarriedLight{}.colour, 60});
    }
}

} // namespace chicane
