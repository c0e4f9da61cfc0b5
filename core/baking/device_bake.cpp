#include "core/baking/device_bake.h"

#include "core/baking/mesh_parts.h"

#include <utility>

namespace chicane {
namespace {

constexpr double frameThickness = 1.6;

/// Bars of light. A texel's glow is how opaque it is.
Texture sheetTexture(Colour colour) {
    Texture texture = Texture::filled(1, 16, colour);
    for (int row = 0; row < texture.height; ++row) {
        texture.at(0, row).glow = row % 4 == 1 ? 170 : 85;
    }
    return texture;
}

/// A glowing frame round a sheet of light, both leaning as the volume does.
void addLooks(Contents& contents, Volume sheet, Colour colour, bool isLit, Category source) {
    const Placement placement = std::exchange(sheet.placement, {});
    sheet.localBox.min.y = 0;
    const auto [low, high] = sheet.localBox;
    // Lying on the road, it must not look like a kerb.
    const double depth = glm::mix(frameThickness / 2, 0.3, sheet.leanDegrees / 90);
    Mesh frame{.texture = Texture::filled(1, 1, colour)};
    addBox(frame, {{low.x - frameThickness, 0, -depth}, {low.x, high.y, depth}});
    addBox(frame, {{high.x, 0, -depth}, {high.x + frameThickness, high.y, depth}});
    addBox(frame,
           {{low.x - frameThickness, high.y, -depth}, {high.x + frameThickness, high.y + frameThickness, depth}});
    frame.bounds = {};
    for (Vertex& vertex : frame.vertices) {
        vertex.position = sheet.toWorld(Vec3(vertex.position));
        vertex.normal = sheet.toWorld(Vec3(vertex.normal));
        frame.bounds.include(Vec3(vertex.position));
    }
    addMesh(contents, placement, std::move(frame), source);

    std::array<Vec3, 4> corners = sheet.corners();
    contents.wireframes.push_back({placement, {corners[0], corners[1], corners[2], corners[3], corners[0]}});
    if (isLit) {
        for (Vec3& corner : corners) {
            corner += sheet.facing() * 0.2;
        }
        Mesh light{.texture = sheetTexture(colour), .translucent = true};
        addFace(light, corners, std::array<glm::vec2, 4>{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}});
        addMesh(contents, placement, std::move(light), source);
    }
}

} // namespace

Colour colourOf(Effect effect) {
    constexpr std::array<std::uint32_t, 3> colours{0x2F9BE0, 0xFF4FB8, 0x9A7BFF};
    return Colour::fromHex(colours[static_cast<std::size_t>(effect)], true);
}

std::vector<Volume> volumesOf(const ForceField& field) {
    Volume back = field.face();
    back.placement.forward = 0.0 - back.placement.forward;
    back.leanDegrees = 0 - back.leanDegrees;
    return field.twoWay ? std::vector{field.face(), back} : std::vector{field.face()};
}

std::vector<Volume> volumesOf(const Teleporter& teleporter) {
    return teleporter.twoWay ? std::vector{sheetOf(teleporter, 0), sheetOf(teleporter, 1)}
                             : std::vector{sheetOf(teleporter, 0)};
}

Volume sheetOf(const Teleporter& teleporter, std::size_t gate) {
    // It goes on below its foot, for the low side of a banked road.
    constexpr double depthBelow = 6;
    const auto [from, to] = teleporter.leapFrom(gate);
    return {.placement = from,
            .localBox = {{-teleporter.width / 2, -depthBelow, -0.5}, {teleporter.width / 2, teleporter.height, 0.5}},
            .effect = Effect::Teleport,
            .exit = {from.toLocal(to.position), from.turnBack(to.forward)}};
}

void addForceField(Contents& contents, const ForceField& field) {
    addLooks(contents, field.face(), colourOf(Effect::Bounce), true, field.category);
    std::ranges::copy(volumesOf(field), std::back_inserter(contents.volumes));
}

void addTeleporterGate(Contents& contents, const Teleporter& teleporter, std::size_t gate) {
    const bool takesCars = gate == 0 || teleporter.twoWay;
    addLooks(contents, sheetOf(teleporter, gate), colourOf(Effect::Teleport), takesCars, teleporter.category);
    if (takesCars) {
        contents.volumes.push_back(sheetOf(teleporter, gate));
    }
}

} // namespace chicane
