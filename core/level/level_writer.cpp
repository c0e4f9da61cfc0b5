#include "core/level/level_fields.h"
#include "core/level/level_file.h"

#include <bit>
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

class Writer {
public:
    std::vector<std::uint8_t> bytes;
    Numbering<Mesh> meshes;
    Numbering<Shape> shapes;

    void operator()(const auto&... values) { (write(values), ...); }
    void count(std::size_t value) { write(static_cast<std::uint32_t>(value)); }
    std::vector<std::uint8_t> take() { return std::exchange(bytes, {}); }

private:
    template <typename Value>
    void write(const Value& value) {
        if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
            write(static_cast<std::uint32_t>(value));
        } else if constexpr (std::is_integral_v<Value>) {
            for (std::size_t byte = 0; byte < sizeof(Value); ++byte) {
                bytes.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * byte)));
            }
        } else {
            fields(*this, value);
        }
    }

    void write(float value) { write(std::bit_cast<std::uint32_t>(value)); }
    void write(double value) { write(std::bit_cast<std::uint64_t>(value)); }
    void write(const std::shared_ptr<const Mesh>& mesh) { write(meshes.numberOf(mesh.get())); }
    void write(const std::shared_ptr<const Shape>& shape) { write(shapes.numberOf(shape.get())); }
    void write(const std::optional<Placement>& placement) {
        (*this)(placement.has_value(), placement.value_or(Placement{}));
    }

    void write(const std::string& text) {
        count(text.size());
        bytes.insert(bytes.end(), text.begin(), text.end());
    }

    void write(const Properties& properties) {
        count(properties.size());
        for (const auto& [name, value] : properties) {
            (*this)(name, static_cast<std::uint32_t>(value.index()));
            std::visit([this](const auto& held) { write(held); }, value);
        }
    }

    void write(const std::bitset<cellsPerChunk>& bits) {
        const std::size_t start = bytes.size();
        bytes.resize(start + bits.size() / 8);
        for (std::size_t bit = 0; bit < bits.size(); ++bit) {
            bytes[start + bit / 8] |= (bits[bit] ? 1U : 0U) << (bit % 8);
        }
    }

    template <typename Item>
    void write(const std::vector<Item>& items) {
        count(items.size());
        for (const Item& item : items) {
            write(item);
        }
    }
};

using Sections = std::array<std::vector<std::uint8_t>, sectionTags.size()>;

Sections writeSections(const Level& level) {
    Writer out;
    Sections sections;
    auto& [meshes, shapes, info, chunks, beams, route, properties] = sections;

    out(level);
    info = out.take();

    out.count(level.chunks.size() - std::ranges::count(level.chunks, nullptr));
    for (std::size_t index = 0; index < level.chunks.size(); ++index) {
        if (level.chunks[index]) {
            out(static_cast<std::uint32_t>(index), *level.chunks[index]);
        }
    }
    chunks = out.take();

    out.count(level.beams.size());
    for (const auto& beam : level.beams) {
        out(beam->spec());
    }
    beams = out.take();

    out(*level.route, *level.routeHome);
    route = out.take();

    out(level.properties, *level.objects);
    properties = out.take();

    // Written last, once all are numbered, but stored first, where the reader needs them.
    out.count(out.meshes.order.size());
    for (const Mesh* mesh : out.meshes.order) {
        out(*mesh);
    }
    meshes = out.take();

    out.count(out.shapes.order.size());
    for (const Shape* shape : out.shapes.order) {
        out(shape->triangles());
    }
    shapes = out.take();
    return sections;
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
    const Sections sections = writeSections(level);
    Writer body;
    for (std::size_t index = 0; index < sections.size(); ++index) {
        body.bytes.insert(body.bytes.end(), sectionTags[index].begin(), sectionTags[index].end());
        body(std::uint32_t{0}, static_cast<std::uint64_t>(sections[index].size()));
        body.bytes.insert(body.bytes.end(), sections[index].begin(), sections[index].end());
        body.bytes.resize((body.bytes.size() + sectionAlignment - 1) / sectionAlignment * sectionAlignment);
    }
    Writer file;
    file.bytes.assign(magic.begin(), magic.end());
    file(levelFileVersion, crc32(body.bytes), static_cast<std::uint64_t>(headerBytes + body.bytes.size()));
    file.bytes.resize(headerBytes);
    file.bytes.insert(file.bytes.end(), body.bytes.begin(), body.bytes.end());
    return file.take();
}

} // namespace chicane
