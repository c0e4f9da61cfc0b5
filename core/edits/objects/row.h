#pragma once

#include "core/edits/objects/selection_edits.h"
#include "core/geometry/random.h"
#include "core/model/baked.h"
#include "core/model/selection.h"

namespace chicane {

/// A line to lay a row of objects along.
class Guide {
public:
    /// The arm of the route that is nearest to the point. Nothing if there is no racing line.
    static std::optional<Guide> ofRoute(const Level& level, const Vec3& near, bool isRacingLine);
    /// The beam, wall, arc road or path that is nearest to the point, if one is within `reach`.
    static std::optional<Guide> ofChain(const Track& track, const Vec3& near, double reach);
    static Guide straight(const Vec3& from, const Vec3& to);

    double length() const { return m_distances.back(); }
    /// How far along it the point is. Round a loop, that is the value nearest to `previous`.
    double distanceOf(const Vec3& point, std::optional<double> previous = {}) const;
    /// It faces along the line, and lies as the road does.
    Placement at(double distance) const;

private:
    void add(const Vec3& point, const Vec3& normal, bool isJump = false);

    std::vector<Vec3> m_points;
    std::vector<Vec3> m_normals;
    std::vector<double> m_distances;
    bool m_isLoop = false;
};

struct RowSpec {
    int count = 0;       ///< From end to end. With 0, there are as many as fit at the spacing.
    double spacing = 20; ///< u
    double aside = 0;    ///< To the right of the line.
};

inline constexpr int mostInRow = 2000;

/// Adds copies of an object between two distances along the guide, and selects them.
Result<Edited> layRow(Track track, const PlacedObject& like, const Guide& guide, double from, double to,
                      const RowSpec& row, Random& random);

/// The object, standing at this place.
PlacedObject standingAt(PlacedObject object, const Placement& place);

} // namespace chicane
