#pragma once

#include "core/level/level.h"
#include "widgets/viewport/camera.h"

#include <map>

namespace chicane {

enum class Finish : std::uint8_t { Solid, Beam, Shadow, Sheet };

struct Drawing {
    std::shared_ptr<const Mesh> mesh;
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Finish finish = Finish::Solid;
    double brightness = 1;
};

/// All that one picture shows. It is plain data, so only the renderer knows which 3D library draws it.
struct Scene {
    Camera camera;
    std::vector<Drawing> drawings;
    MapSize map;
    std::vector<std::shared_ptr<const Chunk>> chunks; ///< For where the grass is.
    double seconds = 0;
    double grassBrightness = 1;
    bool showsGrid = false;
};

/// Chooses what to draw of a level: only what is in view, and stand-ins once the triangle budget is spent.
class SceneBuilder {
public:
    /// With a level in focus, what stands on the others is dimmed.
    Scene sceneAtRest(const Level& level, const Camera& camera, CategorySet hidden, std::optional<int> focus);
    /// Less the loose bodies, which are wherever the race has put them.
    Scene sceneOfRace(const Level& level, const Camera& camera);

private:
    void addBeams(const Level& level, Scene& scene);
    std::map<std::shared_ptr<const BeamPath>, std::shared_ptr<const Mesh>> m_tubes;
};

} // namespace chicane
