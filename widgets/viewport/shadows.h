#pragma once

#include "core/level/level.h"
#include "drawing/camera.h"
#include "widgets/viewport/drawing.h"

namespace chicane {

/// The part of the world in which shadows are drawn.
struct ShadowRegion {
    Vec3 middle{0};
    double halfSide = 1;
    Vec3 towardsSun = up;

    /// Ahead of a racer's camera.
    static ShadowRegion ahead(const Camera& camera, const Vec3& towardsSun, double halfSide);
    /// Round what an editing camera looks at.
    static ShadowRegion round(const Camera& camera, const Vec3& towardsSun);

    /// How far towards the sun and away from it things cast.
    double halfDepth() const { return std::max(1200.0, 2 * halfSide); }
    /// Whether the box may cast a shadow into it.
    bool takes(const Box& box) const;
    /// Whether its map will do for another region.
    bool serves(const ShadowRegion& wanted) const;
};

/// What stands still and casts shadows. The renderer keeps its map for as long as it is given the same one, since a
/// software renderer cannot draw everything twice in each frame.
struct Shadows {
    ShadowRegion region;
    std::vector<Drawing> casters;
};

/// Keeps one view's shadows until the view has moved on or the level has changed.
class ShadowKeeper {
public:
    /// Null if they must be gathered again.
    std::shared_ptr<const Shadows> keptFor(const Level& level, const ShadowRegion& wanted, CategorySet hidden) const;
    std::shared_ptr<const Shadows> keep(const Level& level, CategorySet hidden, Shadows shadows);

private:
    std::shared_ptr<const Shadows> m_shadows;
    std::vector<std::shared_ptr<const Chunk>> m_chunks;
    std::shared_ptr<const LevelObjects> m_objects;
    std::shared_ptr<const Theme> m_theme;
    Ground m_ground;
    CategorySet m_hidden;
};

} // namespace chicane
