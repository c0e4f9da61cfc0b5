#pragma once

#include "core/level/level.h"
#include "core/simulation/race_state.h"
#include "drawing/camera.h"
#include "widgets/viewport/beam_art.h"
#include "widgets/viewport/ground_art.h"
#include "widgets/viewport/light_map.h"

#include <QRectF>

#include "drawing/sky.h"
#include "widgets/viewport/quality.h"
#include "widgets/viewport/shadows.h"
#include <map>

namespace chicane {

/// All that one picture shows. It is plain data, so only the renderer knows which 3D library draws it.
struct Scene {
    Camera camera;
    QRectF area{0, 0, 1, 1}; ///< The part of the picture that it fills.
    Sky sky;
    LightMap lights;
    std::vector<Bolt> bolts; ///< Those near the eye, in view or not.
    std::vector<Drawing> drawings;
    std::shared_ptr<const Shadows> shadows; ///< Null for none.
    double shadowRange = 1;                 ///< At this depth they have faded out.
    MapSize map;
    Ground ground;
    std::shared_ptr<const Theme> theme = std::make_shared<Theme>();
    std::vector<std::shared_ptr<const Chunk>> chunks; ///< For where the grass is.
    double seconds = 0;
    double grassBrightness = 1;
    bool showsGrid = false;
    bool castsMovingShadows = false; ///< Then the shadow maps are drawn in every frame.
    /// It keeps thin markings from breaking up far off, and costs a software renderer a quarter of its frames.
    bool blendsTexels = false;
};

/// Chooses what to draw of a level: only what is in view, and on a software renderer LODs once the triangle budget is
/// spent.
class SceneBuilder {
public:
    /// Which part of a split screen a scene is for. They share one budget.
    struct Pane {
        int index = 0;
        int count = 1;
    };

    void setQuality(Quality quality);
    /// With a level in focus, what stands on the others is dimmed.
    Scene sceneAtRest(const Level& level, const Camera& camera, CategorySet hidden, std::optional<int> focus);
    /// Less the loose bodies, which are wherever the race has put them.
    Scene sceneOfRace(const Level& level, const RaceState& state, Camera camera, const Sky& sky, double seconds,
                      Pane pane);

private:
    Shadows gatherShadows(const Level& level, const Camera& camera, const ShadowRegion& region,
                          const GroundArt::Detail& detail, CategorySet hidden, bool isRacing);
    void addTerrain(const Level& level, const GroundArt::Detail& detail, Scene& scene);
    void addBeams(const Level& level, Scene& scene);
    void addLamps(const Level& level, Scene& scene) const;
    void addRipples(const Level& level, Scene& scene);

    Quality m_quality = Quality::Medium;
    BeamArt m_beams;
    GroundArt m_ground;
    Sprites m_sprites;
    std::array<ShadowKeeper, maxRacers> m_shadows;
    std::map<std::pair<double, double>, std::shared_ptr<const Mesh>> m_ripples; ///< By width and length.
};

} // namespace chicane
