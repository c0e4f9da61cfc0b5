#include "formats/packs/supertuxkart/scene_objects.h"

#include "formats/packs/supertuxkart/kart_space.h"

namespace chicane::stk {
namespace {

constexpr double framesPerSecond = 25;

/// It repeats after the last of its samples, which are evenly spaced.
std::string curveXml(const std::string& channel, double seconds, const std::vector<double>& samples) {
    std::string xml = fmt::format("    <curve channel=\"{}\" interpolation=\"linear\" extend=\"cyclic\">\n", channel);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const double share = static_cast<double>(index) / static_cast<double>(samples.size() - 1);
        xml += fmt::format("      <p c=\"{:.3f} {:.3f}\"/>\n", 1 + share * seconds * framesPerSecond, samples[index]);
    }
    return xml + "    </curve>\n";
}

std::string motionXml(const LevelObjects& objects, const LevelObject& solid) {
    const ObjectAction& action = solid.action;
    const LevelObject* path = action.path == noIndex ? nullptr : &objects[action.path];
    const double trip = path == nullptr ? 2 * action.slide : path->pathLength * (path->isLoop() ? 1 : 2);
    const bool travels = trip > 0 && action.speed > 0;
    const double seconds = travels ? trip / action.speed : 1;
    const int count = travels ? std::clamp(static_cast<int>(trip / 4), 32, 400) : 1;
    std::array<std::vector<double>, 4> channels;
    for (int sample = 0; sample <= count; ++sample) {
        const Placement now = placementAt(objects, solid, seconds * sample / count);
        const Vec3 metres = metresOf(now.position);
        for (int axis = 0; axis < 3; ++axis) {
            channels[axis].push_back(metres[axis]);
        }
        const double last = channels[3].empty() ? 0 : channels[3].back();
        channels[3].push_back(last + wrapDegrees(180 - headingDegrees(now.forward) - last) - 180);
    }
    const double first = channels[3].front();
    return curveXml("LocX", seconds, channels[0]) + curveXml("LocY", seconds, channels[1]) +
           curveXml("LocZ", seconds, channels[2]) +
           (action.spinDegrees == 0 ? curveXml("RotY", seconds, channels[3])
                                    : curveXml("RotY", 360 / std::abs(action.spinDegrees),
                                               {first, first - std::copysign(360, action.spinDegrees)}));
}

} // namespace

std::optional<std::string> itemOf(const LevelObject& pickup) {
    const auto chosen = pickup.properties.find(itemProperty);
    if (chosen == pickup.properties.end()) {
        return pickup.action.returnSeconds > 0 ? "item" : "small-nitro";
    }
    for (const char* item : {"item", "small-nitro", "big-nitro", "banana"}) {
        if (chosen->second == PropertyValue(std::string(item))) {
            return item;
        }
    }
    return std::nullopt;
}

const std::string& Models::nameOf(const Mesh& mesh) {
    const auto [entry, isNew] = m_names.try_emplace(&mesh, fmt::format("model-{}.spm", m_names.size()));
    if (isNew) {
        SpmFile model;
        m_materials.draw(mesh, {}, model);
        m_files.push_back({QString::fromStdString(entry->second), model.bytes()});
    }
    return entry->second;
}

std::string objectsXml(const Level& level, Models& models) {
    std::string xml;
    for (const LevelObject& object : *level.objects) {
        if (object.action.effect == ObjectEffect::Pickup) {
            // The game drops it onto the road.
            const Vec3 metres = metresOf(object.placement.toWorld(object.localBox.centre()));
            xml += fmt::format("  <{} x=\"{:.3f}\" y=\"{:.3f}\" z=\"{:.3f}\"/>\n", itemOf(object).value_or("item"),
                               metres.x, metres.y, metres.z);
        } else if (object.action.moves() && object.mesh) {
            xml += fmt::format("  <object type=\"animation\" model=\"{}\" {} interaction=\"static\" shape=\"exact\" "
                               "fps=\"{}\">\n{}  </object>\n",
                               models.nameOf(*object.mesh), placementText({object.placement.position}), framesPerSecond,
                               motionXml(*level.objects, object));
        }
    }
    for (const LooseBody& body : level.loose) {
        xml += fmt::format(
            "  <object type=\"movable\" model=\"{}\" {} interaction=\"move\" shape=\"{}\" mass=\"{:.1f}\"/>\n",
            models.nameOf(*body.mesh), placementText(body.placement), body.rolls ? "sphere" : "box", body.mass);
    }
    return xml;
}

} // namespace chicane::stk
