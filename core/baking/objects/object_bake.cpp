#include "core/baking/objects/object_bake.h"

#include "core/baking/objects/object_looks.h"
#include "core/baking/objects/ramp_bake.h"
#include "core/baking/objects/typed_bake.h"
#include "core/baking/parts/mesh_parts.h"
#include "core/model/typed_values.h"

namespace chicane {

namespace {

constexpr int checksAcross = 16;
constexpr double frameThickness = 1.6;
/// A ball as high as a car weighs a twentieth as much.
constexpr double massPerCubedRadius = 0.08;

Texture chequered(Colour light, int rows) {
    Texture texture = Texture::filled(checksAcross, rows, light);
    for (int y = 0; y < rows; ++y) {
        for (int x = y % 2; x < checksAcross; x += 2) {
            texture.at(x, y) = Colour::fromHex(0x20222A);
        }
    }
    return texture;
}

/// Bars of light. A texel's glow is how opaque it is.
Texture sheetTexture(Colour colour) {
    Texture texture = Texture::filled(1, 16, colour);
    for (int row = 0; row < texture.height; ++row) {
        texture.at(0, row).glow = row % 4 == 1 ? 170 : 85;
    }
    return texture;
}

/// A glowing frame round a sheet of light.
void addSheet(Contents& contents, const Hull& sheet, Colour colour, bool isLit, Category source) {
    const auto [low, high] = sheet.box;
    // Lying on the road, it must not look like a kerb.
    const double depth = glm::mix(frameThickness / 2, 0.3, std::abs(sheet.placement.forward.y));
    Mesh frame{.texture = Texture::filled(1, 1, colour)};
    addBox(frame, {{low.x - frameThickness, 0, -depth}, {low.x, high.y, depth}});
    addBox(frame, {{high.x, 0, -depth}, {high.x + frameThickness, high.y, depth}});
    addBox(frame,
           {{low.x - frameThickness, high.y, -depth}, {high.x + frameThickness, high.y + frameThickness, depth}});
    addMesh(contents, sheet.placement, std::move(frame), source);

    std::array<Vec3, 4> corners{{{low.x, 0, 0}, {high.x, 0, 0}, {high.x, high.y, 0}, {low.x, high.y, 0}}};
    contents.wireframes.push_back({sheet.placement, {corners[0], corners[1], corners[2], corners[3], corners[0]}});
    if (isLit) {
        for (Vec3& corner : corners) {
            corner.z = 0.2;
        }
        Mesh light{.texture = sheetTexture(colour), .translucent = true};
        addFace(light, corners, std::array<glm::vec2, 4>{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}});
        addMesh(contents, sheet.placement, std::move(light), source);
    }
}

/// The mesh's furthest vertex towards each face, edge and corner of a cube.
std::vector<Vec3> outermostCornersOf(const Mesh& mesh, const Vec3& middle) {
    std::vector<Vec3> corners;
    const Vec3 size = glm::max(mesh.bounds.size(), 0.1);
    for (int index = 0; index < 27 && !mesh.vertices.empty(); ++index) {
        const Vec3 way = Vec3(glm::ivec3{index % 3, index / 3 % 3, index / 9} - 1) / size;
        const auto reachOf = [&](const Vertex& vertex) { return glm::dot(Vec3(vertex.position), way); };
        const Vec3 corner = Vec3(std::ranges::max(mesh.vertices, {}, reachOf).position) - middle;
        if (way != Vec3{0} && std::ranges::count(corners, corner) == 0) {
            corners.push_back(corner);
        }
    }
    return corners;
}

LooseBody looseBodyOf(const PropKind& kind, const Placement& placement) {
    const double radius = std::max(kind.mesh->bounds.size().y / 2, 0.1);
    return {{placement, kind.mesh, kind.mesh, Category::Prop},
            radius,
            std::max(0.5, massPerCubedRadius * radius * radius * radius),
            kind.rolls,
            kind.rolls ? std::vector<Vec3>{} : outermostCornersOf(*kind.mesh, up * radius)};
}

Wireframe outlineOf(const Box& box, const Placement& placement) {
    return {placement, {{box.min.x, 0, 0}, {box.min.x, box.max.y, 0}, {box.max.x, box.max.y, 0}, {box.max.x, 0, 0}}};
}

} // namespace

Colour colourOf(MarkerKind kind) {
    constexpr std::array<std::uint32_t, 3> colours{0x5CE678, 0xF5F7FA, 0xFFC21F};
    return Colour::fromHex(colours[static_cast<std::size_t>(kind)]);
}

Colour colourOf(Effect effect) {
    constexpr std::array<std::uint32_t, 3> colours{0x2F9BE0, 0xFF4FB8, 0x9A7BFF};
    return Colour::fromHex(colours[static_cast<std::size_t>(effect)], true);
}

std::shared_ptr<const Mesh> placeholderMesh() {
    static const std::shared_ptr<const Mesh> shared = [] {
        constexpr double half = cellSize / 2 - 2;
        Mesh mesh{.texture = chequered(Colour::fromHex(0xD640C4), checksAcross)};
        addBox(mesh, {{-half, 0, -half}, {half, 0.3, half}});
        return std::make_shared<const Mesh>(std::move(mesh));
    }();
    return shared;
}

void ObjectBaker::add(const Ramp& ramp) {
    addRamp(m_contents, ramp.outline());
}

Mesh gantryOf(MarkerKind kind, double width, double fall) {
    const double half = width / 2;
    Mesh mesh{.texture = chequered(colourOf(kind), 2)};
    addBox(mesh, {{-half - 3, 21 + fall, -0.4}, {half + 3, 26 + fall, 0.4}});
    for (const double x : {-half - 3, half + 2}) {
        addBox(mesh, {{x, -fall, -0.5}, {x + 1, 21 + fall, 0.5}}, 0);
    }
    return mesh;
}

void ObjectBaker::add(const PlacedMarker& marker) {
    Mesh mesh = gantryOf(marker.kind, roadWidth, 0);
    addBox(mesh, {{-roadWidth / 2, 0, -3}, {roadWidth / 2, 0.15, 3}});
    addMesh(m_contents, marker.placement(), std::move(mesh), Category::Marker);
    m_contents.markers.push_back({marker.placement(), marker.kind});
}

void ObjectBaker::add(const ForceField& field) {
    addSheet(m_contents, field.hulls(m_assets)[0], colourOf(Effect::Bounce), true, field.category);
    std::ranges::copy(field.volumes(), std::back_inserter(m_contents.volumes));
}

void ObjectBaker::add(const Teleporter& teleporter, std::size_t gate) {
    const std::vector<Volume> sheets = teleporter.volumes();
    const Hull hull{teleporter.teleportFrom(gate).first, teleporter.hullOf({}).box};
    addSheet(m_contents, hull, colourOf(Effect::Teleport), gate < sheets.size(), teleporter.category);
    if (gate < sheets.size()) {
        m_contents.volumes.push_back(sheets[gate]);
    }
}

void ObjectBaker::add(const PlacedObject& object) {
    const KnownType* type = m_baked.types->named(object.type);
    if (type == nullptr || (type->effect != ObjectEffect::Light && type->effect != ObjectEffect::Solid)) {
        return;
    }
    const Properties values = filledIn(object.tags.properties, *type);
    const Box box = object.boxAs(*type);
    if (type->effect == ObjectEffect::Light) {
        Colour colour = colourFromText(std::get<std::string>(values.at("colour"))).value_or(Colour{});
        colour.glow = 255;
        m_contents.lights.push_back(
            {{object.placement().toWorld(box.centre())}, colour, std::get<double>(values.at("range"))});
    } else if (!actionOf(*type, values).moves() && std::get<std::string>(values.at("path")).empty()) {
        std::shared_ptr<const Shape>& shape = m_shapes[{type->shape, {box.size().x, box.size().y, box.size().z}}];
        shape = shape ? shape : std::make_shared<Shape>(trianglesOfShape(type->shape, box));
        m_contents.solids.push_back({.placement = object.placement(), .shape = shape, .source = Category::Object});
        m_contents.wireframes.push_back(outlineOf(box, object.placement()));
    }
}

const PropKind& ObjectBaker::scaled(const PropKind& kind, double scale) {
    const auto [entry, isNew] = m_scaled.try_emplace({&kind, scale}, kind);
    if (isNew && scale != 1) {
        std::vector<Triangle> triangles = kind.shape->triangles();
        for (Triangle& triangle : triangles) {
            for (Vec3& corner : triangle.corners) {
                corner *= scale;
            }
        }
        entry->second.mesh = std::make_shared<Mesh>(scaledMesh(*kind.mesh, scale));
        entry->second.shape = std::make_shared<Shape>(std::move(triangles));
    }
    return entry->second;
}

void ObjectBaker::add(const Prop& prop) {
    const auto [placement, bounds] = prop.hulls(m_assets)[0];
    const PropKind* model = m_assets.findProp(prop.model);
    if (model == nullptr) {
        Mesh box{.texture = placeholderMesh()->texture};
        addBox(box, bounds, 0.25);
        addMesh(m_contents, placement, std::move(box), Category::Prop);
        return;
    }
    const PropKind& kind = scaled(*model, prop.scale);
    if (prop.body == PropBody::Loose) {
        m_contents.loose.push_back(looseBodyOf(kind, placement));
        return;
    }
    m_contents.meshes.push_back({placement, kind.mesh, kind.mesh, Category::Prop});
    if (prop.body == PropBody::Solid) {
        m_contents.solids.push_back({.placement = placement, .shape = kind.shape, .source = Category::Prop});
        m_contents.wireframes.push_back(outlineOf(kind.mesh->bounds, placement));
    }
}

} // namespace chicane
