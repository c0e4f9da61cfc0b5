#pragma once

#include "core/level/level.h"
#include "core/simulation/race_state.h"
#include "widgets/viewport/beam_art.h"
#include "widgets/viewport/camera.h"
#include "widgets/viewport/ground_art.h"
#include "widgets/viewport/lighting.h"

#include <QRectF>

#include <map>

namespace chicane {

enum class Finish : std::uint8_t { Solid, Beam, Shadow, Sheet, Land };

struct Drawing {
    std::shared_ptr<const Mesh> mesh;
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Finish finish = Finish::Solid;
    double brightness = 1;
    double glow = 1; ///< How much its glowing texels do so.
};

/// All that one picture shows. It is plain data, so only the renderer knows which 3D library draws it.
struct Scene {
    Camera camera;
    QRectF area{0, 0, 1, 1}; ///< The part of the picture that it fills.
    Sky sky;
    LightMap lights;
    std::vector<Bolt> bolts; ///< Those near the eye, in view or not.
    std::vector<Drawing> drawings;
    MapSize map;
    Ground ground;
    std::shared_ptr<const Theme> theme = std::make_shared<Theme>();
    std::vector<std::shared_ptr<const Chunk>> chunks; ///< For where the grass is.
    double seconds = 0;
    double grassBrightness = 1;
    bool showsGrid = false;
    /// It keeps thin markings from breaking up far off, and costs a software renderer a quarter of its frames.
    bool blendsTexels = false;
};

/// Chooses what to draw of a level: only what is in view, and LODs once the triangle budget is spent.
class SceneBuilder {
public:
    /// With a level in focus, what stands on the others is dimmed.
    Scene sceneAtRest(const Level& level, const Camera& camera, CategorySet hidden, std::optional<int> focus);
    /// Less the loose bodies, which are wherever the race has put them.
    /// The scenes of a split screen share one budget.
    Scene sceneOfRace(const Level& level, const RaceState& state, const Camera& camera, const Sky& sky, double seconds,
                      int sceneCount);

private:
    void addTerrain(const Level& level, const GroundArt::Detail& detail, Scene& scene);
    void addBeams(const Level& level, Scene& scene);
    BeamArt m_beams;
    GroundArt m_ground;
};

} // namespace chicane
