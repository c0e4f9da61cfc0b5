#pragma once

#include "core/model/objects/wall.h"

namespace chicane {

inline constexpr Range arcRoadWidthRange{12, 300};
inline constexpr Range bankRange{-36'000, 36'000};
/// Up to this a road leans on the world's up, as the first release had it. Past it, it is a stunt.
inline constexpr double steepestPlainBankDegrees = 45;

/// What is switched on or off beside one stretch, by name. Left and right are as the road was drawn.
struct SideSwitches {
    std::array<std::map<std::string, bool>, 2> sides; ///< The left, then the right.

    SideSwitches swapped() const { return {{sides[1], sides[0]}}; }
    bool operator==(const SideSwitches&) const = default;
};

/// How a road meets terrain. Ground is a cutting or an embankment.
enum class Earthwork : std::uint8_t { Auto, Ground, Bridge, Tunnel };

/// The rows of scenery that can run beside a road.
enum class Roadside : std::uint8_t { Fence, Lamps, Hoardings, Tyres, Trees, Marshals, Grandstand, Pits, Count };

/// Its height is that of the road's lower edge, so that banking never digs into the ground. With a `face`, it is the
/// middle of the road.
struct RoadPoint : WallPoint {
    double width = roadWidth;
    double bankDegrees = 0; ///< Positive raises the left edge, for a right turn.
    // These hold from here to the next point.
    SideSwitches bands;
    SideSwitches roadside;
    Earthwork earthwork = Earthwork::Auto;
    std::string style;  ///< In place of the road's own, unless it is empty.
    bool isGap = false; ///< There is no deck, and cars jump.

    Vec3 face{0}; ///< The way that the driving face looks before it is banked. With none, that follows from the curve.
    double curlDegrees = 0; ///< At 360 the lanes close over into a pipe, and at -360 under.

    static void forEachKey(auto&& visit, auto&... point) {
        WallPoint::forEachKey(visit, point...);
        visit(Key{"width", "Width", "u", arcRoadWidthRange}, point.width...);
        visit(Key{"bank", "Bank right", "°", bankRange, Role::Roll}, point.bankDegrees...);
        visit(Key{"up", {}, {}, beamSpeedRange, Role::Face, Need::SinceVersion2}, point.face...);
        visit(Key{"curl", "Curl", "°", {-360, 360}, Role::Plain, Need::SinceVersion2}, point.curlDegrees...);
        visit(Key{.name = "gap", .need = Need::SinceVersion2}, point.isGap...);
        visit(Key{.name = "style", .need = Need::SinceVersion2}, point.style...);
        visit(Key{.name = "bands", .need = Need::SinceVersion2}, point.bands...);
        visit(Key{.name = "roadside", .need = Need::SinceVersion2}, point.roadside...);
        visit(Key{.name = "earthwork", .need = Need::SinceVersion2}, point.earthwork...);
    }

    bool operator==(const RoadPoint&) const = default;
};

/// A road that follows a curve, and not the grid.
struct ArcRoad {
    static constexpr ObjectKind about{Category::ArcRoad, "arc-road", "arcRoads", Form::Chain, 0, 0xD0D0D0, 'A'};
    static constexpr Category category = about.category;
    using Point = RoadPoint;

    std::string id;
    bool closed = false;
    std::vector<RoadPoint> points;
    UnknownKeys unknown;
    Tags tags;
    std::string style; ///< Empty for the default one.

    static void forEachKey(auto&& visit, auto&... road) {
        visit(Key{.name = "style", .label = "Style", .need = Need::SinceVersion2}, road.style...);
        visit(closedKey, road.closed...);
    }

    bool usesStyle(const std::string& name) const {
        return style == name || (!name.empty() && std::ranges::count(points, name, &RoadPoint::style) > 0);
    }

    std::size_t pieceCount() const { return points.size() < 2 ? 0 : points.size() - (closed ? 0 : 1); }
    const RoadPoint& pieceEnd(std::size_t piece) const { return points[(piece + 1) % points.size()]; }

    Placement placement() const { return placementOfFirst(points); }
    BeamSpec spec() const { return {id, roadWidth / 2, 0, closed, {points.begin(), points.end()}}; }
    bool operator==(const ArcRoad&) const = default;
};

} // namespace chicane
