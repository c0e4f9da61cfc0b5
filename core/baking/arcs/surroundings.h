#pragma once

#include "core/baking/arcs/piece_setting.h"

namespace chicane {

/// What the other roads, and the rest of its own, make of one piece. Distances are along the road from its start.
class Surroundings {
public:
    Surroundings(const PieceSetting& setting, const Baked& baked);

    /// How far the road turns to the right from this far before a place to this far after it, in radians.
    double turnAround(double distance, double window) const;

    /// From 1 where it lies on a senior road down to 0 where that no longer bends it.
    struct Pull {
        double most = 0;
        std::map<int, double> byRoad; ///< The weight of each senior road. The nearer has far more.
    };

    Pull pullAt(double distance) const;
    /// A point of its surface, brought that share of the way to the senior roads'.
    Vec3 pulled(Vec3 point, const Pull& pull) const;
    /// How far a point lies outside the lanes of the senior roads that it meets. Negative inside.
    double outsideSeniors(const Vec3& point) const;
    bool meetsTiles() const { return m_metRoads.contains(tileRoad); }
    /// Whether another road's edge comes within this of the cross-section's lanes.
    bool hasOtherRoadNear(const ArcStation& station, double reach) const;

    struct Room {
        double width = infinity;
        bool isAlongside = false; ///< Whatever limits it runs the same way, so a barrier can stand between the two.
    };

    /// The room for bands beside an edge: half of the way to the next edge of any road, and none on a road.
    /// `outwards` is level, and square to the edge.
    Room roomBeside(const ArcStation& station, const Vec3& edge, const Vec3& outwards) const;

private:
    static constexpr int tileRoad = -1;

    /// A place where its lanes overlap a senior road's.
    struct Contact {
        int road;
        double distance;
        double blend; ///< The further apart their surfaces are there, the longer it takes to leave that one.
    };

    void addTileLines(const Baked& baked);
    void findContacts();
    void noteContact(const ArcStation& own, double distance, const PieceSetting::Neighbour& senior);
    Vec3 courseAt(double distance) const;
    /// Of a senior road, carried on to the side as far as the point.
    double heightOf(int road, const Vec3& point) const;
    /// Past an open end that lies on no road, where another may begin.
    bool isPastOwnEnd(const Vec3& point) const;
    bool isKin(const RoadLine& line) const;

    const PieceSetting& m_setting;
    std::vector<PieceSetting::Neighbour> m_neighbours;
    std::vector<Contact> m_contacts;
    std::set<int> m_metRoads;
};

} // namespace chicane
