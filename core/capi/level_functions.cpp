#include "core/capi/handles.h"
#include "core/level/level_file.h"
#include "core/level/level_queries.h"
#include "core/level/romfs_reader.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace chicane::capi {
namespace {

static_assert(sizeof(chicane_vertex) == sizeof(Vertex) && sizeof(chicane_vec3) == sizeof(Vec3) && sizeof(Colour) == 4);
static_assert(CHICANE_SHAPE_PATH + 1 == static_cast<int>(ObjectShape::Count));
static_assert(CHICANE_EFFECT_LIGHT + 1 == static_cast<int>(ObjectEffect::Count));
static_assert(CHICANE_PROPERTY_LINK + 1 == static_cast<int>(PropertyType::Count));
static_assert(CHICANE_SURFACE_MAGNETIC + 1 == static_cast<int>(Surface::Count));

chicane_level* load(std::span<const std::uint8_t> bytes, const std::string& place, chicane_error* error) {
    LevelReading reading = readLevel(bytes);
    if (!reading.level) {
        return failWith(error, place + reading.error);
    }
    return new chicane_level{std::make_shared<ListedLevel>(std::move(*reading.level))};
}

/// Null if there is no such object.
const Properties* propertiesOf(const Level& level, std::int32_t object) {
    if (object == CHICANE_TRACK) {
        return &level.properties;
    }
    return isIndexOf(object, *level.objects) ? &(*level.objects)[object].properties : nullptr;
}

chicane_property describe(const chicane_level* handle, std::int32_t object, const Properties::value_type& entry) {
    const Level& level = handle->listed->level;
    const auto& [name, value] = entry;
    chicane_property property{name.c_str(), "", "", 0, CHICANE_PROPERTY_TEXT};
    if (const bool* flag = std::get_if<bool>(&value)) {
        property.number = *flag ? 1 : 0;
        property.type = CHICANE_PROPERTY_FLAG;
    } else if (const double* number = std::get_if<double>(&value)) {
        property.number = *number;
        property.type = CHICANE_PROPERTY_NUMBER;
    } else {
        property.text = std::get<std::string>(value).c_str();
    }
    const std::int32_t type = object == CHICANE_TRACK ? noIndex : (*level.objects)[object].type;
    const PropertySpec* spec = type == noIndex ? nullptr : (*level.objectTypes)[type].findProperty(name);
    if (spec == nullptr) {
        return property;
    }
    property.type = static_cast<std::int32_t>(spec->type);
    property.unit = spec->unit.c_str();
    if (spec->type == PropertyType::Colour && property.text[0] == '#') {
        property.number = static_cast<double>(std::strtol(property.text + 1, nullptr, 16));
    } else if (spec->type == PropertyType::Choice) {
        property.number = static_cast<double>(std::ranges::find(spec->choices, property.text) - spec->choices.begin());
    } else if (spec->type == PropertyType::Link) {
        property.number = chicane_level_find_object(handle, property.text);
    }
    return property;
}

} // namespace

ListedLevel::ListedLevel(Level loaded) : level(std::move(loaded)) {
    const auto list = [&](const std::shared_ptr<const Mesh>& mesh) {
        if (mesh && meshNumbers.try_emplace(mesh.get(), static_cast<std::int32_t>(meshes.size())).second) {
            meshes.push_back(mesh.get());
        }
    };
    for (const auto& chunk : level.chunks) {
        for (const MeshInstance& instance :
             chunk ? std::span(chunk->contents.meshes) : std::span<const MeshInstance>()) {
            instances.push_back(&instance);
            list(instance.mesh);
        }
    }
    for (const LevelObject& object : *level.objects) {
        objectsById.emplace(object.id, static_cast<std::int32_t>(&object - level.objects->data()));
        list(object.mesh);
    }
    for (const LooseBody& loose : level.loose) {
        list(loose.mesh);
    }
    std::ranges::for_each(level.carArt.bodies, list);
    list(level.carArt.wheel);
}

} // namespace chicane::capi

using namespace chicane;
using namespace chicane::capi;

chicane_level* chicane_level_load(const void* bytes, size_t size, chicane_error* error) {
    return load({static_cast<const std::uint8_t*>(bytes), size}, "", error);
}

chicane_level* chicane_level_load_file(const char* path, chicane_error* error) {
    const std::string place = std::string(path) + ": ";
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path, "rb"), std::fclose);
    std::vector<std::uint8_t> bytes;
    std::array<std::uint8_t, 16384> block{};
    constexpr std::size_t mostBytes = std::size_t{1} << 30;
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0 && bytes.size() <= mostBytes) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        bytes.insert(bytes.end(), block.begin(), block.begin() + count);
    }
    if (!file || std::ferror(file.get()) != 0) {
        return failWith(error, place + std::generic_category().message(errno));
    }
    return bytes.size() > mostBytes ? failWith(error, place + "it is larger than the limit of 1 GiB")
                                    : load(bytes, place, error);
}

chicane_level* chicane_level_load_romfs(const void* bytes, size_t size, const char* path, chicane_error* error) {
    const romfs::Lookup found = romfs::findFile({static_cast<const std::uint8_t*>(bytes), size}, path);
    switch (found.outcome) {
    case romfs::Lookup::Outcome::NotAnImage:
        return failWith(error, "this is not a Switch pack");
    case romfs::Lookup::Outcome::NoSuchFile:
        return failWith(error, std::string("the pack has no file ") + path);
    case romfs::Lookup::Outcome::Damaged:
        return failWith(error, "the pack is damaged");
    case romfs::Lookup::Outcome::Found:
        break;
    }
    return load(found.bytes, std::string(path) + ": ", error);
}

void chicane_level_destroy(chicane_level* level) {
    delete level;
}

const char* chicane_level_name(const chicane_level* level) {
    return level->listed->level.name.c_str();
}

int32_t chicane_level_mesh_count(const chicane_level* level) {
    return static_cast<int32_t>(level->listed->meshes.size());
}

bool chicane_level_mesh(const chicane_level* level, int32_t index, chicane_mesh* mesh) {
    if (!isIndexOf(index, level->listed->meshes)) {
        return false;
    }
    const Mesh& own = *level->listed->meshes[index];
    *mesh = {reinterpret_cast<const chicane_vertex*>(own.vertices.data()),
             own.indices.data(),
             reinterpret_cast<const uint8_t*>(own.texture.texels.data()),
             static_cast<int32_t>(own.vertices.size()),
             static_cast<int32_t>(own.indices.size()),
             own.texture.width,
             own.texture.height,
             own.translucent};
    return true;
}

bool chicane_level_mesh_part(const chicane_level* level, int32_t mesh, int32_t index, chicane_mesh_part* part) {
    if (!isIndexOf(mesh, level->listed->meshes)) {
        return false;
    }
    const Mesh& own = *level->listed->meshes[mesh];
    int32_t count = 0;
    own.forEachPart([&](const MeshPart& each, std::span<const std::uint32_t> indices) {
        if (count++ == index) {
            *part = {own.opacity.empty() ? nullptr : own.opacity.data(),
                     static_cast<int32_t>(indices.data() - own.indices.data()), static_cast<int32_t>(indices.size()),
                     each.isTwoSided, each.isBlended};
        }
    });
    return index >= 0 && index < count;
}

int32_t chicane_level_instance_count(const chicane_level* level) {
    return static_cast<int32_t>(level->listed->instances.size());
}

bool chicane_level_instance(const chicane_level* level, int32_t index, chicane_instance* instance) {
    if (!isIndexOf(index, level->listed->instances)) {
        return false;
    }
    const MeshInstance& own = *level->listed->instances[index];
    *instance = {toC(own.placement), level->listed->numberOf(own.mesh)};
    return true;
}

int32_t chicane_level_object_count(const chicane_level* level) {
    return static_cast<int32_t>(level->listed->level.objects->size());
}

bool chicane_level_object(const chicane_level* level, int32_t index, chicane_object* object) {
    const ListedLevel& listed = *level->listed;
    if (!isIndexOf(index, *listed.level.objects)) {
        return false;
    }
    const LevelObject& own = (*listed.level.objects)[index];
    *object = {own.id.c_str(),
               own.name.c_str(),
               own.type == noIndex ? "" : (*listed.level.objectTypes)[own.type].name.c_str(),
               own.model.c_str(),
               reinterpret_cast<const chicane_vec3*>(own.points.data()),
               toC(own.placement),
               toC(own.localBox.size()),
               static_cast<int32_t>(own.points.size()),
               static_cast<int32_t>(own.shape),
               static_cast<int32_t>(own.action.effect),
               listed.numberOf(own.mesh)};
    return true;
}

int32_t chicane_level_find_object(const chicane_level* level, const char* id) {
    const auto found = level->listed->objectsById.find(id);
    return found == level->listed->objectsById.end() ? noIndex : found->second;
}

int32_t chicane_level_property_count(const chicane_level* level, int32_t object) {
    const Properties* properties = propertiesOf(level->listed->level, object);
    return properties == nullptr ? 0 : static_cast<int32_t>(properties->size());
}

bool chicane_level_property(const chicane_level* level, int32_t object, int32_t index, chicane_property* property) {
    const Properties* properties = propertiesOf(level->listed->level, object);
    if (properties == nullptr || !isIndexOf(index, *properties)) {
        return false;
    }
    *property = describe(level, object, *std::next(properties->begin(), index));
    return true;
}

bool chicane_level_find_property(const chicane_level* level, int32_t object, const char* name,
                                 chicane_property* property) {
    const Properties* properties = propertiesOf(level->listed->level, object);
    if (properties == nullptr || !properties->contains(name)) {
        return false;
    }
    *property = describe(level, object, *properties->find(name));
    return true;
}

bool chicane_level_cast_ray(const chicane_level* level, chicane_vec3 origin, chicane_vec3 direction, double limit,
                            chicane_hit* hit) {
    // A query costs as much as its box covers, so a long ray goes in short lengths.
    constexpr double stride = 2 * cellSize;
    constexpr double furthest = 200'000;
    const Vec3 from{origin.x, origin.y, origin.z};
    const Vec3 way = unitOr({direction.x, direction.y, direction.z}, Vec3{0});
    const bool isSound = way != Vec3{0} && std::isfinite(lengthSquared(from + way));
    for (int count = 0; isSound && count * stride < limit && count * stride < furthest; ++count) {
        const double start = count * stride;
        if (const RayHit found =
                castRay(level->listed->level, from + way * start, way, std::min(stride + 1, limit - start));
            found.found()) {
            const double distance = start + found.distance;
            *hit = {toC(from + way * distance), toC(found.normal), distance, static_cast<int32_t>(found.surface)};
            return true;
        }
    }
    return false;
}
