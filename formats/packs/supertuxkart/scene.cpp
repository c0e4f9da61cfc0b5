#include "formats/packs/supertuxkart/scene.h"

#include "core/baking/ground_contents.h"
#include "drawing/beam_tube.h"
#include "drawing/plan_painter.h"
#include "drawing/sky_box.h"
#include "formats/packs/supertuxkart/collision.h"
#include "formats/packs/supertuxkart/driveline_xml.h"
#include "formats/packs/supertuxkart/kart_space.h"
#include "formats/packs/supertuxkart/scene_objects.h"

namespace chicane::stk {
namespace {

std::string colourText(const Vec3& shares) {
    const glm::ivec3 bytes(glm::clamp(shares, 0.0, 1.0) * 255.0 + 0.5);
    return fmt::format("{} {} {}", bytes.r, bytes.g, bytes.b);
}

std::string skyXml(const Level& level, const Sky& sky, NamedFiles& files) {
    // In the game's order, each with what is at its top.
    constexpr std::array<std::array<Vec3, 2>, 6> sides{{{{up, {1, 0, 0}}},
                                                        {{{0, -1, 0}, {1, 0, 0}}},
                                                        {{{1, 0, 0}, up}},
                                                        {{{-1, 0, 0}, up}},
                                                        {{{0, 0, 1}, up}},
                                                        {{{0, 0, -1}, up}}}};
    QStringList names;
    for (const auto& [forward, upward] : sides) {
        names << QString("sky-%1.jpg").arg(names.size());
        files.push_back({names.back(), jpegBytes(skyBoxSide(sky, forward, upward))});
    }
    const double far = level.theme->fogDistance * metresPerUnit;
    return fmt::format("  <sky-box texture=\"{}\"/>\n  <camera far=\"{:.0f}\"/>\n", names.join(' ').toStdString(),
                       far) +
           fmt::format("  <sun xyz=\"{}\" sun-diffuse=\"{}\" sun-specular=\"{}\" ambient=\"{}\" fog=\"true\" "
                       "fog-color=\"{}\" fog-max=\"0.9\" "
                       "fog-start=\"{:.0f}\" fog-end=\"{:.0f}\"/>\n",
                       pointText(sky.towardsSun * 4000.0), colourText(sky.sun * 1.5), colourText(sky.sun),
                       colourText(sky.ambient * 0.85), colourText(sky.haze), 0.25 * far, far);
}

std::string lightsXml(std::span<const Light> lights, double strength) {
    std::string xml;
    for (const Light& light : lights.first(strength > 0 ? std::min(lights.size(), mostLights) : 0)) {
        xml += fmt::format("  <light xyz=\"{}\" color=\"{}\" energy=\"{:.2f}\" distance=\"{:.1f}\"/>\n",
                           pointText(light.placement.position), colourText(sharesOf(light.colour)), strength,
                           light.range * metresPerUnit);
    }
    return xml;
}

/// What is used once goes into the main model. For the rest, it returns elements that share a model each.
std::string placeMeshes(const std::vector<MeshInstance>& meshes, Materials& materials, Models& models, SpmFile& main) {
    std::map<const Mesh*, int> uses;
    for (const MeshInstance& instance : meshes) {
        ++uses[instance.mesh.get()];
    }
    std::string xml;
    for (const MeshInstance& instance : meshes) {
        if (uses[instance.mesh.get()] == 1 || instance.mesh->triangleCount() == 0) {
            materials.draw(*instance.mesh, instance.placement, main);
        } else {
            xml += fmt::format("    <static-object model=\"{}\" {}/>\n", models.nameOf(*instance.mesh),
                               placementText(instance.placement));
        }
    }
    return xml;
}

/// The game takes the main model's box for the whole world's, so that gets a speck at its top and its bottom.
void markBounds(const Level& level, Materials& materials, SpmFile& main) {
    constexpr double headroom = 400;
    const Box built = level.builtBounds();
    for (const double height :
         {std::min(built.min.y, level.ground.lowest), std::max(built.max.y, level.ground.highest) + headroom}) {
        const Vec3 place = up * height;
        main.addTriangle(materials.surface(Surface::Road),
                         std::array{place, place + Vec3{0, 0, 0.01}, place + Vec3{0.01, 0, 0}});
    }
}

} // namespace

NamedFiles sceneFiles(const Level& level, const Driveline& line) {
    Surroundings near = Surroundings::of(level);
    const Contents ground = groundContentsOf(level, level.theme->fogDistance);
    std::ranges::copy(ground.meshes, std::back_inserter(near.meshes));
    std::ranges::copy(ground.solids, std::back_inserter(near.solids));
    std::ranges::copy_if(*level.objects, std::back_inserter(near.meshes), [](const LevelObject& object) {
        return object.mesh && object.action.effect != ObjectEffect::Pickup && !object.action.moves();
    });

    Materials materials;
    Models models(materials);
    SpmFile main;
    std::string xml = "  <track model=\"track.spm\" x=\"0\" y=\"0\" z=\"0\">\n";
    xml += "    <static-object model=\"collision.spm\" xyz=\"0 0 0\" interaction=\"physics-only\"/>\n";
    xml += placeMeshes(near.meshes, materials, models, main);
    markBounds(level, materials, main);
    std::set<std::string> pulses;
    for (const auto& beam : level.beams) {
        pulses.insert(materials.draw(pulsedTubeOf(*beam), {}, main, true));
    }
    for (const std::string& name : pulses) {
        xml += fmt::format("    <animated-texture name=\"{}\" dx=\"-1\"/>\n", name);
    }
    xml += "  </track>\n";

    NamedFiles files{{"track.spm", main.bytes()},
                     {"collision.spm", collisionModel(level, near, line, materials).bytes()}};
    // A blackout stays at its dusk, since karts have no headlights to speak of.
    const Sky sky = Sky::of(level, -1);
    xml += skyXml(level, sky, files) + lightsXml(near.lights, sky.lamps) + objectsXml(level, models) +
           startsXml(level) + checksXml(line);
    files.push_back({"scene.xml", xmlDocument("scene", xml)});
    std::ranges::copy(models.files(), std::back_inserter(files));
    std::ranges::copy(materials.files(), std::back_inserter(files));
    return files;
}

} // namespace chicane::stk
