#pragma once

#include "core/model/attitude.h"
#include "core/model/track.h"

namespace chicane {

/// Keeps an arc road clear of the grass that it lies on, for wheels and for the eye.
inline constexpr double roadSkin = 0.05;

/// Beside an arc road's lanes, as wide as a tile's pavement. A barrier stands outside it. Whatever its style, a banked
/// road tilts as far as that, and is level beyond.
inline constexpr double shoulderWidth = 10;
inline constexpr double barrierThickness = 1;

/// A cross-section of a wall or an arc road.
struct ArcStation {
    Vec3 position; ///< The middle of the wall's foot, or of the road's surface.
    Vec3 tangent;
    double distance = 0; ///< From the first point.
    double width = 0;
    double bankDegrees = 0;

    // On a piece that is not plain. Its bank is then only how far it tilts from side to side.
    Vec3 right{0};
    double ownShare = 0; ///< Of the road's own up in that of its barriers and deck, as against the world's.
    double curlDegrees = 0;

    bool isPlain() const { return right == Vec3{0}; }

    /// Along the surface, to the right.
    Vec3 across() const { return isPlain() ? plainAcross(tangent, bankDegrees) : right; }

    /// The way that the driving face looks.
    Vec3 normal() const { return unitOr(glm::cross(across(), tangent), up); }

    Placement placement() const { return {position, tangent, normal()}; }

    double halfDeckWidth() const { return width / 2 + shoulderWidth + barrierThickness; }
    /// How far the middle lies above the lower edge of the deck.
    double lift() const { return halfDeckWidth() * std::abs(portable::sinDegrees(bankDegrees)); }

    ArcStation mixedWith(const ArcStation& other, double share) const {
        return {glm::mix(position, other.position, share),
                unitOr(glm::mix(tangent, other.tangent, share), tangent),
                glm::mix(distance, other.distance, share),
                glm::mix(width, other.width, share),
                glm::mix(bankDegrees, other.bankDegrees, share),
                isPlain() && other.isPlain() ? right : unitOr(glm::mix(across(), other.across(), share), across()),
                glm::mix(ownShare, other.ownShare, share),
                glm::mix(curlDegrees, other.curlDegrees, share)};
    }
    bool operator==(const ArcStation&) const = default;

    /// The height of the surface, carried on to the side of the road as far as the point.
    double heightBeside(const Vec3& point) const;
};

/// From end to end, so close together that a car feels no corner between them. The chain must be sound.
std::vector<ArcStation> stationsOf(const ArcRoad& road);
std::vector<ArcStation> stationsOf(const Wall& wall);
/// Those of one piece, with distances from its start.
std::vector<ArcStation> stationsBetween(const RoadPoint& from, const RoadPoint& to, const Attitude& attitude = {});
/// At any t of a piece that is plain. It has no distance.
ArcStation stationAt(const RoadPoint& from, const RoadPoint& to, double t);

/// The first and last station, and others that cut the distance between them into parts of about this length.
std::vector<std::size_t> cutsOf(std::span<const ArcStation> stations, double length);

/// How much of a change of width or bank has been made at this t of a piece. It starts and stops gently.
inline double easedShare(double t) {
    return t * t * (3 - 2 * t);
}

/// How far the middle of the road lies above a point, so that its lower edge does not.
inline double liftOf(const RoadPoint& point) {
    return point.face != Vec3{0} ? 0 : ArcStation{.width = point.width, .bankDegrees = point.bankDegrees}.lift();
}

/// An end of an open arc road, facing away from the road.
Placement endOf(const ArcRoad& road, bool atFront);
/// Whether cars can drive from one end of road straight onto another.
bool endsMeet(const Placement& first, const Placement& second);
/// The edge of a cell that an end lies on squarely, level and unbanked; the cell is the one that it leads into.
std::optional<TileEdge> tileEdgeAt(const ArcRoad& road, bool atFront);

/// One in which the track's arc roads join its tiles.
TileView viewOf(const Track& track, const Assets& assets);

} // namespace chicane
