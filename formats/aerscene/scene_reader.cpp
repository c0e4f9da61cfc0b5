#include "core/model/limits.h"
#include "formats/aerscene/aerscene.h"
#include "formats/json/json_reader.h"

namespace chicane {
namespace {

/// The format has no widths, except in a scene of ours. Its craft are far faster than cars, and its corners are laid
/// out for that.
constexpr double gateWidth = 120;
constexpr double marginCells = 4;

struct SceneWaypoint {
    struct Link {
        std::size_t to;
        double storedLength;
        Vec3 storedDirection;
    };

    Vec3 position;
    std::vector<Link> links;
    double width = gateWidth;
};

Vec3 groundVector(const JsonNode& node) {
    return {0 - node["x"].number(), 0, node["y"].number()};
}

bool isWaypoint(const JsonNode& object) {
    bool isActive = true;
    bool exists = false;
    object.read("isActive", isActive);
    if (const std::optional<JsonNode> component = object.find("waypoint")) {
        component->read("exist", exists);
    }
    return isActive && exists;
}

SceneWaypoint readWaypoint(const JsonNode& node, std::size_t own, std::size_t count) {
    SceneWaypoint waypoint{groundVector(node["position"])};
    bool forks = false;
    node.read("hasTwoNext", forks);
    for (const std::string& suffix : forks ? std::vector<std::string>{"", "2"} : std::vector<std::string>{""}) {
        const JsonNode link = node["nextWaypoint" + suffix];
        const std::size_t to = link.bits();
        if (to >= count) {
            link.refuse(fmt::format("there is no waypoint {}; the scene has {}, counted from 0", to, count));
        }
        // The end of an open route leads to itself.
        if (to != own && std::ranges::count(waypoint.links, to, &SceneWaypoint::Link::to) == 0) {
            waypoint.links.push_back(
                {to, node["lengthNext" + suffix].number(), groundVector(node["normalizedNextVector" + suffix])});
        }
    }
    return waypoint;
}

void noteMismatches(const std::vector<SceneWaypoint>& waypoints, std::vector<std::string>& notes) {
    for (std::size_t index = 0; index < waypoints.size(); ++index) {
        for (const SceneWaypoint::Link& link : waypoints[index].links) {
            const Vec3 span = waypoints[link.to].position - waypoints[index].position;
            if (std::abs(glm::length(span) - link.storedLength) > 0.01) {
                notes.push_back(fmt::format("the stored length from waypoint {} to {}, {:g}: it is really {:g}", index,
                                            link.to, link.storedLength, glm::length(span)));
            }
            if (glm::distance(unitOr(span, link.storedDirection), link.storedDirection) > 1e-3) {
                notes.push_back(fmt::format("the stored vector from waypoint {} to {}, which does not point there",
                                            index, link.to));
            }
        }
    }
}

Result<> placeOnMap(const std::vector<SceneWaypoint>& waypoints, Track& track) {
    Box bounds;
    for (const SceneWaypoint& waypoint : waypoints) {
        bounds.include(waypoint.position);
    }
    const Vec3 firstCell = glm::floor(bounds.min / cellSize) - marginCells;
    const Vec3 cells = glm::ceil(bounds.max / cellSize) + marginCells - firstCell;
    if (std::max(cells.x, cells.z) > maxMapCells) {
        return fail("the waypoints span {:g} x {:g} cells, but a map is at most {} x {}", cells.x, cells.z, maxMapCells,
                    maxMapCells);
    }
    const Vec3 offset = 0.0 - flat(firstCell) * cellSize;
    const auto idOf = [](std::size_t index) { return fmt::format("aer{:03}", index); };
    std::vector<Waypoint> placed;
    for (const SceneWaypoint& waypoint : waypoints) {
        Waypoint& own = placed.emplace_back(Waypoint{idOf(placed.size()), waypoint.position + offset, waypoint.width});
        for (const SceneWaypoint::Link& link : waypoint.links) {
            own.next.push_back(idOf(link.to));
        }
    }
    const bool isClosed =
        std::ranges::any_of(placed, [&](const Waypoint& own) { return std::ranges::count(own.next, idOf(0)) > 0; });
    track.tiles = TileMap({static_cast<int>(cells.x), static_cast<int>(cells.z)});
    track.waypoints = ObjectTable<Waypoint>(std::move(placed));
    track.race.mode = isClosed ? RaceMode::Circuit : RaceMode::Sprint;
    track.race.start = idOf(0);
    track.properties = {{sceneOffsetX, offset.x}, {sceneOffsetZ, offset.z}};
    return validateTotals(track);
}

void readScene(const JsonNode& root, ImportedTrack& imported) {
    const JsonNode list = root["objects"];
    const std::vector<JsonNode> objects = list.items();
    const auto count = static_cast<std::size_t>(std::ranges::count_if(objects, isWaypoint));
    if (count < 2) {
        list.refuse("a route needs two active waypoints or more");
    }
    std::vector<SceneWaypoint> waypoints;
    for (const JsonNode& object : objects) {
        // Links count the active waypoints in order, whatever each says that its index is.
        if (isWaypoint(object)) {
            waypoints.push_back(readWaypoint(object["waypoint"], waypoints.size(), count));
            if (const std::optional<JsonNode> ours = object.find("chicane")) {
                ours->read("width", waypoints.back().width);
                ours->require(validate(Waypoint{.width = waypoints.back().width}));
            }
        }
    }
    root.read("name", imported.track.name);
    list.require(placeOnMap(waypoints, imported.track));
    noteMismatches(waypoints, imported.leftOut);
    if (objects.size() > count) {
        imported.leftOut.push_back(
            fmt::format("the objects that are not waypoints, {} in all", objects.size() - count));
    }
}

} // namespace

bool isAerscenePath(const QString& path) {
    return path.endsWith(".aerscene", Qt::CaseInsensitive);
}

Result<ImportedTrack> readAerscene(std::string_view text) {
    ImportedTrack imported;
    return readJson(text, [&](const JsonNode& root) { readScene(root, imported); }).map([&] {
        return std::move(imported);
    });
}

Result<ImportedTrack> loadAerscene(const QString& path) {
    return readFile(path).and_then(
        [&](const QByteArray& bytes) { return within(path.toStdString(), readAerscene(textOf(bytes))); });
}

} // namespace chicane
