#include "core/level/file/level_bytes.h"
#include "core/level/file/level_fields.h"
#include "core/level/level_file.h"

#include <bit>
#include <functional>
#include <map>
#include <unordered_map>
#include <utility>

namespace chicane {
namespace {

using namespace levelfile;

/// Numbers shared things in the order that they are first met.
template <typename Shared>
struct Numbering {
    std::vector<const Shared*> order;
    std::unordered_map<const Shared*, std::uint32_t> numbers;

    std::uint32_t numberOf(const Shared* shared) {
        const auto [entry, isNew] = numbers.try_emplace(shared, static_cast<std::uint32_t>(order.size()));
        if (isNew) {
            order.push_back(shared);
        }
        return entry->second;
    }
};

enum class Extent : std::uint8_t { Whole, WhatTheRaceDependsOn };

class RecordWriter : public ByteWriter {
public:
    explicit RecordWriter(Extent extent) : m_extent(extent) {}

    Numbering<Mesh> meshes;
    Numbering<Shape> shapes;

    void operator()(FieldTag tag, const auto& value) {
        field(tag, [&] { write(value); });
    }

    void looks(FieldTag tag, const auto& value) {
        if (m_extent == Extent::Whole) {
            (*this)(tag, value);
        }
    }

    template <typename Value>
    void optional(FieldTag tag, const std::optional<Value>& value) {
        if (value) {
            (*this)(tag, *value);
        }
    }

    void unless(const auto& usual, FieldTag tag, const auto& value) {
        if (value != usual) {
            (*this)(tag, value);
        }
    }

    template <typename Value>
    void looksUnless(const std::optional<Value>& /*nothing*/, FieldTag tag, const std::optional<Value>& value) {
        if (value) {
            looks(tag, *value);
        }
    }

    void looksUnless(const auto& usual, FieldTag tag, const auto& value) {
        if (value != usual) {
            looks(tag, value);
        }
    }

    void packed(const auto&... values) { (write(values), ...); }

    /// Writes a list of what `convert` makes of the items.
    void each(const auto& items, auto&& convert) {
        number(static_cast<std::uint32_t>(items.size()));
        for (const auto& item : items) {
            write(convert(item));
        }
    }

    template <typename Value>
    void write(const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            constexpr auto choices = storedChoices(Value{});
            static_assert(choices.size() == static_cast<std::size_t>(Value::Count), "A choice has no stored number");
            number(static_cast<std::uint32_t>(std::ranges::find(choices, value) - choices.begin()));
        } else if constexpr (std::is_integral_v<Value>) {
            number(value);
        } else if constexpr (requires { parts(*this, value); }) {
            parts(*this, value);
        } else {
            sized([&] { fields(*this, value); });
        }
    }

    void write(bool value) { number(value ? 1U : 0U); }
    void write(float value) { number(std::bit_cast<std::uint32_t>(value)); }
    void write(double value) { number(std::bit_cast<std::uint64_t>(value)); }
    void write(const std::shared_ptr<const Mesh>& mesh) { number(meshes.numberOf(mesh.get())); }
    void write(const std::shared_ptr<const Shape>& shape) { number(shapes.numberOf(shape.get())); }
    void write(const GroundQuad& quad) {
        number(static_cast<std::uint8_t>(static_cast<int>(quad.surface) | static_cast<int>(quad.cover) << 4));
    }
    void write(const std::string& text) { each(text, std::identity{}); }

    void write(const PropertyValue& value) { write(PropertyRecord::of({}, value)); }

    void write(const Properties& properties) {
        each(properties, [](const auto& property) { return PropertyRecord::of(property.first, property.second); });
    }

    void write(const std::bitset<cellsPerChunk>& bits) {
        std::array<std::uint8_t, cellsPerChunk / 8> bytes{};
        for (std::size_t bit = 0; bit < bits.size(); ++bit) {
            bytes[bit / 8] |= (bits[bit] ? 1U : 0U) << (bit % 8);
        }
        append(bytes);
    }

    template <typename Item>
    void write(const std::vector<Item>& items) {
        each(items, std::identity{});
    }

    template <typename Item, std::size_t Count>
    void write(const std::array<Item, Count>& items) {
        for (const Item& item : items) {
            write(item);
        }
    }

private:
    Extent m_extent;
};

/// Those that change where cars go, with nothing but what decides that.
LevelObjects actingObjects(const Level& level) {
    LevelObjects acting;
    for (const LevelObject& object : *level.objects) {
        const ObjectEffect effect = object.action.effect;
        if (effect == ObjectEffect::None || effect == ObjectEffect::Trigger || effect == ObjectEffect::Light) {
            continue;
        }
        LevelObject& bare = acting.emplace_back();
        std::tie(bare.placement, bare.shape, bare.localBox, bare.action) =
            std::tie(object.placement, object.shape, object.localBox, object.action);
        if (const std::int32_t path = std::exchange(bare.action.path, noIndex); path != noIndex) {
            bare.points = (*level.objects)[path].points;
        }
    }
    return acting;
}

ShapeRecord compactly(const Shape& shape) {
    // By their bits, since -0 equals 0 but may not race the same.
    using Bits = std::array<std::uint64_t, 3>;
    const auto bitsOf = [](const Vec3& vector) {
        return std::bit_cast<Bits>(std::array{vector.x, vector.y, vector.z});
    };
    ShapeRecord record;
    std::map<Bits, std::uint32_t> numbers;
    for (const auto& [corners, normal] : shape.triangles()) {
        if (bitsOf(normal) != bitsOf(Triangle::through(corners[0], corners[1], corners[2]).normal)) {
            return {shape.triangles()};
        }
        for (const Vec3& corner : corners) {
            const auto [entry, isNew] = numbers.try_emplace(bitsOf(corner), numbers.size());
            if (isNew) {
                record.corners.push_back(corner);
            }
            record.indices.push_back(entry->second);
        }
    }
    return record;
}

std::vector<std::uint8_t> writeSections(const Level& level, Extent extent) {
    RecordWriter out(extent);
    ByteWriter file;
    out.write(level);
    file.section("INFO", out.finish());

    std::vector<ChunkRecord<const Chunk&>> chunks;
    for (std::uint32_t index = 0; index < level.chunks.size(); ++index) {
        if (level.chunks[index]) {
            chunks.push_back({index, *level.chunks[index]});
        }
    }
    out.write(chunks);
    file.section("CHNK", out.finish());

    out.each(level.beams, [](const auto& beam) { return beam->spec(); });
    file.section("BEAM", out.finish());

    out.packed(*level.route, *level.routeHome);
    file.section("ROUT", out.finish());

    if (level.ground.isTerrain) {
        std::vector<PatchRecord<const GroundPatch&>> patches;
        level.ground.patches.forEach(
            [&](const GridPoint& place, const GroundPatch& patch) { patches.push_back({place, patch}); });
        out.packed(level.ground, patches);
        file.section("LAND", out.finish());
    }
    if (extent == Extent::Whole && *level.theme != Theme{}) {
        out.write(*level.theme);
        file.section("LOOK", out.finish());
    }
    if (extent == Extent::Whole) {
        out.packed(level.properties, *level.objects);
        file.section("PROP", out.finish());
        out.write(*level.objectTypes);
        file.section("TYPE", out.finish());
        out.write(level.arcRoads);
        file.section("ARCS", out.finish());
    } else if (const LevelObjects acting = actingObjects(level); !acting.empty()) {
        out.write(acting);
        file.section("PROP", out.finish());
    }

    // These two come last, once all are numbered.
    out.each(out.meshes.order, [](const Mesh* mesh) -> const Mesh& { return *mesh; });
    file.section("MESH", out.finish());

    out.each(out.shapes.order, [&](const Shape* shape) {
        return extent == Extent::Whole ? compactly(*shape) : ShapeRecord{shape->triangles()};
    });
    file.section("SHAP", out.finish());
    return file.finish();
}

} // namespace

std::uint32_t crc32(std::span<const std::uint8_t> bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            remainders[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) {
                remainders[byte] = (remainders[byte] >> 1) ^ ((remainders[byte] & 1) != 0 ? 0xEDB88320 : 0);
            }
        }
        return remainders;
    }();
    std::uint32_t remainder = 0xFFFFFFFF;
    for (const std::uint8_t byte : bytes) {
        remainder = table[(remainder ^ byte) & 0xFF] ^ (remainder >> 8);
    }
    return ~remainder;
}

std::vector<std::uint8_t> writeLevel(const Level& level) {
    const std::vector<std::uint8_t> sections = writeSections(level, Extent::Whole);
    ByteWriter file;
    file.append(magic);
    file.number(levelFileVersion);
    file.number(crc32(sections));
    file.number(std::uint64_t{headerBytes + sections.size()});
    file.number(std::uint64_t{0});
    file.append(sections);
    return file.finish();
}

std::uint32_t raceChecksum(const Level& level) {
    return crc32(writeSections(level, Extent::WhatTheRaceDependsOn));
}

} // namespace chicane
