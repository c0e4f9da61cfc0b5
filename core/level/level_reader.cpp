#include "core/level/level_fields.h"
#include "core/level/level_file.h"

#include <bit>
#include <utility>

namespace chicane {
namespace {

using namespace levelfile;

/// Far past any map, and small enough that products of coordinates stay finite.
constexpr double largestNumber = 1e9;

/// After the first fault it reads zeros, so callers check once, at the end.
class Reader {
public:
    explicit Reader(std::span<const std::uint8_t> bytes) : m_rest(bytes) {}

    std::vector<std::shared_ptr<const Mesh>> meshes;
    std::vector<std::shared_ptr<const Shape>> shapes;

    void operator()(auto&... values) { (read(values), ...); }
    const std::string& error() const { return m_error; }

    bool require(bool holds, std::string_view fault) {
        if (!holds && m_error.empty()) {
            m_error = std::string("the level is damaged: ").append(fault);
            m_rest = {};
        }
        return m_error.empty();
    }

    std::span<const std::uint8_t> take(std::uint64_t size) {
        if (!require(size <= m_rest.size(), "it ends too soon")) {
            return {};
        }
        const auto taken = m_rest.first(size);
        m_rest = m_rest.subspan(size);
        return taken;
    }

    template <typename Value>
    Value next() {
        Value value{};
        read(value);
        return value;
    }

    /// Reads a count, then calls readItem that often. Memory is taken only for items that are really there.
    void repeat(auto&& readItem) {
        for (auto left = next<std::uint32_t>(); left > 0 && m_error.empty(); --left) {
            readItem();
        }
    }

    void section(std::string_view tag, auto&& readContents) {
        require(std::ranges::equal(take(tag.size()), tag), "a section is missing");
        next<std::uint32_t>();
        const auto size = next<std::uint64_t>();
        const auto contents = take(size);
        take((sectionAlignment - size % sectionAlignment) % sectionAlignment);
        if (m_error.empty()) {
            const auto after = std::exchange(m_rest, contents);
            readContents();
            m_rest = m_error.empty() ? after : m_rest;
        }
    }

private:
    template <typename Value>
    void read(Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            const auto number = next<std::uint32_t>();
            const bool known = require(number < static_cast<std::uint32_t>(Value::Count), "it has an unknown kind");
            value = static_cast<Value>(known ? number : 0);
        } else if constexpr (std::is_floating_point_v<Value>) {
            using Bits = std::conditional_t<sizeof(Value) == 8, std::uint64_t, std::uint32_t>;
            value = std::bit_cast<Value>(next<Bits>());
            require(std::abs(value) <= largestNumber, "a number is out of range");
        } else if constexpr (std::is_integral_v<Value>) {
            std::uint64_t number = 0;
            int shift = 0;
            for (const std::uint8_t byte : take(sizeof(Value))) {
                number |= static_cast<std::uint64_t>(byte) << shift;
                shift += 8;
            }
            value = static_cast<Value>(number);
        } else {
            fields(*this, value);
        }
    }

    void read(bool& value) { value = next<std::uint32_t>() != 0; }
    void read(std::shared_ptr<const Mesh>& mesh) { mesh = lookUp(meshes); }
    void read(std::shared_ptr<const Shape>& shape) { shape = lookUp(shapes); }

    void read(Placement& placement) {
        fields(*this, placement);
        require(std::abs(lengthSquared(placement.forward) - 1) < 1e-6, "a heading is not a direction");
    }

    void read(std::optional<Placement>& placement) {
        const bool present = next<bool>();
        const auto value = next<Placement>();
        placement = present ? std::optional(value) : std::nullopt;
    }

    void read(std::string& text) {
        const auto bytes = take(next<std::uint32_t>());
        text.assign(bytes.begin(), bytes.end());
    }

    void read(Properties& properties) {
        repeat([&] {
            PropertyValue& value = properties[next<std::string>()];
            const auto type = next<std::uint32_t>();
            if (type == 0) {
                value = next<bool>();
            } else if (type == 1) {
                // The game's own numbers may be of any size.
                value = std::bit_cast<double>(next<std::uint64_t>());
            } else if (require(type == 2, "a property has an unknown type")) {
                value = next<std::string>();
            }
        });
    }

    void read(std::bitset<cellsPerChunk>& bits) {
        const auto bytes = take(bits.size() / 8);
        for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
            bits[bit] = ((bytes[bit / 8] >> (bit % 8)) & 1) != 0;
        }
    }

    template <typename Item>
    void read(std::vector<Item>& items) {
        repeat([&] { items.push_back(next<Item>()); });
    }

    template <typename Shared>
    Shared lookUp(const std::vector<Shared>& table) {
        const auto number = next<std::uint32_t>();
        return require(number < table.size(), "it refers to a mesh or shape that it lacks") ? table[number] : nullptr;
    }

    std::span<const std::uint8_t> m_rest;
    std::string m_error;
};

bool isWhole(const Mesh& mesh) {
    const Texture& texture = mesh.texture;
    const auto namesVertex = [&](std::uint32_t index) { return index < mesh.vertices.size(); };
    return mesh.indices.size() % 3 == 0 && std::ranges::all_of(mesh.indices, namesVertex) && texture.width > 0 &&
           texture.height > 0 && std::ssize(texture.texels) == std::int64_t{texture.width} * texture.height;
}

bool isWhole(const Route& route) {
    const auto within = [](std::int32_t index, const auto& list) { return index >= 0 && index < std::ssize(list); };
    const auto edgeIsWhole = [&](const RouteEdge& edge) {
        return within(edge.from, route.waypoints) && within(edge.to, route.waypoints) &&
               within(edge.firstLinePoint, route.line);
    };
    const auto pointIsWhole = [&](const LinePoint& point) {
        return (point.next == noIndex || within(point.next, route.line)) && point.roomLeft >= 0 && point.roomRight >= 0;
    };
    return route.line.size() >= route.waypoints.size() && std::ranges::all_of(route.edges, edgeIsWhole) &&
           std::ranges::all_of(route.line, pointIsWhole);
}

void readMesh(Reader& in) {
    auto mesh = in.next<Mesh>();
    in.require(isWhole(mesh), "a mesh is not whole");
    in.meshes.push_back(std::make_shared<Mesh>(std::move(mesh)));
}

void readShape(Reader& in) {
    auto triangles = in.next<std::vector<Triangle>>();
    const auto hasNormal = [](const Triangle& triangle) { return std::abs(lengthSquared(triangle.normal) - 1) < 1e-6; };
    if (in.require(!triangles.empty() && std::ranges::all_of(triangles, hasNormal), "a shape is not whole")) {
        in.shapes.push_back(std::make_shared<Shape>(std::move(triangles)));
    }
}

void readInfo(Reader& in, Level& level) {
    in(level);
    in.require(level.laps >= 1 && level.laps <= maxLaps && level.rounds >= 1 && level.rounds <= maxRounds &&
                   isValid(level.car),
               "its rules are out of range");
    if (in.require(level.size.valid(), "its map is larger than 1024 x 1024 cells")) {
        level.chunks.resize(level.size.chunkCount());
    }
}

void readChunks(Reader& in, Level& level) {
    std::set<int> present;
    in.repeat([&] {
        const auto index = in.next<std::uint32_t>();
        auto chunk = in.next<Chunk>();
        const auto hasSubstance = [](const LooseBody& body) { return body.radius > 1e-3 && body.mass > 1e-3; };
        in.require(std::ranges::all_of(chunk.contents.loose, hasSubstance), "a loose body has no size or mass");
        if (in.require(index < level.chunks.size(), "a chunk is off the map")) {
            chunk.meshBounds = meshBoundsOf(chunk.contents);
            level.chunks[index] = std::make_shared<Chunk>(std::move(chunk));
            present.insert(static_cast<int>(index));
        }
    });
    if (!in.require(coveredCells(level) <= maxCoveredCells, "it covers more than the limit of 16 million cells")) {
        return;
    }
    level.indexes.resize(level.chunks.size());
    for (const int chunk : withNeighbours(level.size, present)) {
        indexChunk(level, chunk);
    }
}

void readBeam(Reader& in, Level& level) {
    auto spec = in.next<BeamSpec>();
    if (in.require(spec.sound() && spec.radius > 0 && spec.grip >= 0, "a beam is degenerate")) {
        level.beams.push_back(std::make_shared<BeamPath>(std::move(spec)));
    }
}

void readRoute(Reader& in, Level& level) {
    for (std::shared_ptr<const Route>* place : {&level.route, &level.routeHome}) {
        auto route = in.next<Route>();
        if (in.require(isWhole(route), "the route has a broken link")) {
            linkRoute(route);
            *place = std::make_shared<Route>(std::move(route));
        }
    }
    in.require(!level.playsFetch() || (level.routeHome->edges.size() == level.route->edges.size() &&
                                       !level.routeHome->waypoints.front().edgesOut.empty()),
               "the way home is not the route reversed");
}

void readProperties(Reader& in, Level& level) {
    in(level.properties);
    auto objects = in.next<std::vector<TaggedObject>>();
    const auto isWhole = [&](const TaggedObject& object) {
        return object.waypoint >= noIndex && object.waypoint < std::ssize(level.route->waypoints);
    };
    in.require(std::ranges::all_of(objects, isWhole), "an object names a waypoint that it lacks");
    level.objects = std::make_shared<std::vector<TaggedObject>>(std::move(objects));
}

} // namespace

std::int64_t coveredCells(const Level& level) {
    std::int64_t cells = 0;
    const auto count = [&](const auto& primitives) {
        for (const auto& primitive : primitives) {
            // A tile ends exactly where the next cell begins.
            const Box inner = primitive.bounds().grown(-1e-6);
            const Cell first = level.size.nearest(Cell::under(inner.min));
            const Cell last = level.size.nearest(Cell::under(glm::max(inner.min, inner.max)));
            cells += std::int64_t{last.x - first.x + 1} * (last.z - first.z + 1);
        }
    };
    for (const auto& chunk : level.chunks) {
        if (chunk) {
            count(chunk->contents.solids);
            count(chunk->contents.volumes);
            count(chunk->contents.ramps);
        }
    }
    return cells;
}

LevelReading readLevel(std::span<const std::uint8_t> bytes) {
    Reader in(bytes);
    if (bytes.size() < headerBytes || !std::ranges::equal(in.take(magic.size()), magic)) {
        return {std::nullopt, "this is not a Chicane level"};
    }
    const auto version = in.next<std::uint32_t>();
    if (version > levelFileVersion) {
        return {std::nullopt, "the level was made by a newer Chicane (format version " + std::to_string(version) + ")"};
    }
    const auto checksum = in.next<std::uint32_t>();
    in.require(in.next<std::uint64_t>() == bytes.size(), "it is not as long as it says");
    in.require(checksum == crc32(bytes.subspan(headerBytes)), "its checksum is wrong");
    in.next<std::uint64_t>();

    Level level;
    const auto& [meshes, shapes, info, chunks, beams, route, properties] = sectionTags;
    in.section(meshes, [&] { in.repeat([&] { readMesh(in); }); });
    in.section(shapes, [&] { in.repeat([&] { readShape(in); }); });
    in.section(info, [&] { readInfo(in, level); });
    in.section(chunks, [&] { readChunks(in, level); });
    in.section(beams, [&] { in.repeat([&] { readBeam(in, level); }); });
    in.section(route, [&] { readRoute(in, level); });
    in.section(properties, [&] { readProperties(in, level); });
    if (!in.error().empty()) {
        return {std::nullopt, in.error()};
    }
    indexBeams(level);
    gatherLooseBodies(level);
    return {std::move(level), {}};
}

} // namespace chicane
