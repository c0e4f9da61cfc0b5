#include "core/level/file/record_reader.h"
#include "core/level/file/version_1.h"
#include "core/level/level_file.h"

namespace chicane {
namespace {

using namespace levelfile;

bool isWhole(const Mesh& mesh) {
    const Texture& texture = mesh.texture;
    const auto namesVertex = [&](std::uint32_t index) { return index < mesh.vertices.size(); };
    std::uint64_t inParts = 0;
    for (const MeshPart& part : mesh.parts) {
        inParts += part.triangles;
    }
    return (mesh.parts.empty() || inParts == mesh.triangleCount()) &&
           (mesh.opacity.empty() || mesh.opacity.size() == texture.texels.size()) && mesh.indices.size() % 3 == 0 &&
           std::ranges::all_of(mesh.indices, namesVertex) && texture.width > 0 && texture.height > 0 &&
           std::ssize(texture.texels) == std::int64_t{texture.width} * texture.height;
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

void readMeshes(RecordReader& in, Level& /*level*/) {
    in.each<Mesh>([&](Mesh mesh) {
        in.require(isWhole(mesh), "a mesh is not whole");
        in.meshes.push_back(std::make_shared<Mesh>(std::move(mesh)));
    });
}

void readShapes(RecordReader& in, Level& /*level*/) {
    const auto hasNormal = [](const Triangle& triangle) { return std::abs(lengthSquared(triangle.normal) - 1) < 1e-6; };
    in.each<ShapeRecord>([&](ShapeRecord shape) {
        const auto isCorner = [&](std::uint32_t index) { return index < shape.corners.size(); };
        if (!in.require(shape.indices.size() % 3 == 0 && std::ranges::all_of(shape.indices, isCorner),
                        "a shape names a corner that it lacks")) {
            return;
        }
        for (auto index = shape.indices.begin(); index != shape.indices.end(); index += 3) {
            shape.triangles.push_back(
                Triangle::through(shape.corners[index[0]], shape.corners[index[1]], shape.corners[index[2]]));
        }
        if (in.require(!shape.triangles.empty() && std::ranges::all_of(shape.triangles, hasNormal),
                       "a shape is not whole")) {
            in.shapes.push_back(std::make_shared<Shape>(std::move(shape.triangles)));
        }
    });
}

void readInfo(RecordReader& in, Level& level) {
    in.read(level);
    in.require(level.laps >= 1 && level.laps <= maxLaps && level.rounds >= 1 && level.rounds <= maxRounds &&
                   isValid(level.car),
               "its rules are out of range");
    if (in.require(level.size.valid(), "its map is larger than 1024 x 1024 cells")) {
        level.chunks.resize(level.size.chunkCount());
    }
}

void readChunks(RecordReader& in, Level& level) {
    std::set<int> present;
    in.each<ChunkRecord<Chunk>>([&](ChunkRecord<Chunk> record) {
        auto& [index, chunk] = record;
        const auto hasSubstance = [](const LooseBody& body) { return body.radius > 1e-3 && body.mass > 1e-3; };
        in.require(std::ranges::all_of(chunk.contents.loose, hasSubstance), "a loose body has no size or mass");
        const auto hasFewCorners = [](const LooseBody& body) { return body.hull.size() <= LooseBody::mostCorners; };
        in.require(std::ranges::all_of(chunk.contents.loose, hasFewCorners), "a loose body has too many corners");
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

void readBeams(RecordReader& in, Level& level) {
    in.each<BeamSpec>([&](BeamSpec spec) {
        if (in.require(spec.sound() && spec.radius > 0 && spec.grip >= 0, "a beam is degenerate")) {
            level.beams.push_back(std::make_shared<BeamPath>(std::move(spec)));
        }
    });
}

void readRoute(RecordReader& in, Level& level) {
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

void readGround(RecordReader& in, Level& level) {
    Ground& ground = level.ground = in.next<Ground>();
    ground.isTerrain = true;
    ground.size = level.size;
    in.each<PatchRecord<GroundPatch>>([&](PatchRecord<GroundPatch> record) {
        const auto hasNormal = [](const Triangle& triangle) {
            return std::abs(lengthSquared(triangle.normal) - 1) < 1e-6;
        };
        if (in.require(glm::clamp(record.place, GridPoint{0}, patchOf(ground.lastQuad())) == record.place &&
                           std::ranges::all_of(record.patch.collars, hasNormal),
                       "a patch of ground is not whole")) {
            record.patch.measure();
            ground.patches.set(record.place, std::make_shared<GroundPatch>(std::move(record.patch)));
        }
    });
}

void readTheme(RecordReader& in, Level& level) {
    level.theme = std::make_shared<Theme>(in.next<Theme>());
    in.require(level.theme->fogDistance >= 1 && level.theme->fogDistance <= 1e5, "its fog is out of range");
}

void readTypes(RecordReader& in, Level& level) {
    level.objectTypes = std::make_shared<std::vector<ObjectType>>(in.next<std::vector<ObjectType>>());
}

void readArcRoads(RecordReader& in, Level& level) {
    level.arcRoads = in.next<std::vector<ArcRoadFacts>>();
}

void readProperties(RecordReader& in, Level& level) {
    in.read(level.properties);
    auto objects = in.next<LevelObjects>();
    const auto isAbsentOrIn = [](std::int32_t index, const auto& list) {
        return index >= noIndex && index < std::ssize(list);
    };
    for (LevelObject& object : objects) {
        const std::int32_t path = object.action.path;
        in.require(isAbsentOrIn(object.waypoint, level.route->waypoints), "an object names a waypoint that it lacks");
        in.require(isAbsentOrIn(object.type, *level.objectTypes), "an object names a type that it lacks");
        in.require(isAbsentOrIn(path, objects) &&
                       (path == noIndex || (objects[path].points.size() >= 2 && objects[path].pathLength > 1e-6)),
                   "an object names a path that it lacks");
        const Vec3 size = object.localBox.size();
        in.require(std::min({size.x, size.y, size.z}) >= 0 && object.action.returnSeconds >= 0 &&
                       (object.action.slide == 0 || object.action.slide > 1e-6),
                   "an object is out of range");
        object.source = object.category;
        object.lod = object.mesh;
    }
    if (in.error().empty()) {
        level.objectIndex = std::make_shared<ObjectIndex>(objects);
        level.objects = std::make_shared<LevelObjects>(std::move(objects));
    }
}

/// The sections may stand in any order, among others.
LevelReading readSections(Bytes bytes) {
    using Step = std::pair<std::string_view, void (*)(RecordReader&, Level&)>;
    // Each may refer to those before it.
    constexpr std::array steps{Step{"MESH", readMeshes}, Step{"SHAP", readShapes},     Step{"INFO", readInfo},
                               Step{"CHNK", readChunks}, Step{"BEAM", readBeams},      Step{"ROUT", readRoute},
                               Step{"TYPE", readTypes},  Step{"PROP", readProperties}, Step{"ARCS", readArcRoads},
                               Step{"LAND", readGround}, Step{"LOOK", readTheme}};
    RecordReader in(bytes);
    Level level;
    for (const Step& step : steps) {
        in.within(bytes, [&] {
            Section section;
            while (section.tag != step.first && !in.rest().empty()) {
                section = in.takeSection();
            }
            if (section.tag == step.first) {
                in.within(section.contents, [&] { step.second(in, level); });
            } else {
                in.require(step.first == "LAND" || step.first == "LOOK", "a section is missing");
            }
        });
    }
    if (!in.error().empty()) {
        return {std::nullopt, in.error()};
    }
    indexBeams(level);
    gatherLooseBodies(level);
    return {std::move(level), {}};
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
    ByteReader in(bytes);
    if (bytes.size() < headerBytes || !std::ranges::equal(in.take(magic.size()), magic)) {
        return {std::nullopt, "this is not a Chicane level"};
    }
    const auto version = in.number<std::uint32_t>();
    if (version > levelFileVersion) {
        return {std::nullopt, "the level was made by a newer Chicane (format version " + std::to_string(version) + ")"};
    }
    const auto checksum = in.number<std::uint32_t>();
    in.require(version > 0, "it has no version");
    in.require(in.number<std::uint64_t>() == bytes.size(), "it is not as long as it says");
    in.require(checksum == crc32(bytes.subspan(headerBytes)), "its checksum is wrong");
    in.number<std::uint64_t>();

    const std::vector<std::uint8_t> migrated = version == 1 ? migrateVersion1(in) : std::vector<std::uint8_t>();
    if (!in.error().empty()) {
        return {std::nullopt, in.error()};
    }
    return readSections(version == 1 ? Bytes(migrated) : in.rest());
}

} // namespace chicane
