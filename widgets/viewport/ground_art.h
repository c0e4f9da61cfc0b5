#pragma once

#include "core/baking/terrain/ground_look.h"
#include "core/level/level.h"
#include "drawing/camera.h"

#include <functional>
#include <map>

namespace chicane {

/// Chooses the LODs of terrain that a camera sees, and keeps their meshes until their ground changes.
class GroundArt {
public:
    struct Detail {
        double lodDistance; ///< A node is split while it is nearer than this many of its own sides.
        double sprigRange;
        std::size_t mostSprigs;
    };

    struct InView {
        std::vector<MeshInstance> land;
        std::vector<MeshInstance> water;
        std::vector<const MeshInstance*> sprigs; ///< The nearest. They last until the next call.
    };

    /// What `takes` the bounds of, in the LODs that suit the camera.
    InView within(const Camera& camera, const Level& level, const Detail& detail,
                  const std::function<bool(const Box&)>& takes);

private:
    struct Kept {
        Box bounds;
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const Mesh> water; ///< Null if it has none.
        std::optional<std::vector<MeshInstance>> sprigs;
        int lastSeen = 0;
    };

    void forgetStale(const Level& level);

    Ground m_ground;
    std::shared_ptr<const Theme> m_theme;
    std::map<GroundNode, Kept> m_nodes;
    int m_calls = 0;
};

} // namespace chicane
