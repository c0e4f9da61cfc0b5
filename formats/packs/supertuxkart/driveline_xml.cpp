#include "formats/packs/supertuxkart/driveline_xml.h"

#include "core/level/level_queries.h"
#include "formats/packs/supertuxkart/kart_space.h"

#include <map>

namespace chicane::stk {
namespace {

/// From one rung to the next.
struct Span {
    const Rung* from;
    bool isShunned;
    bool endsArm;
    std::optional<std::size_t> quad; ///< It has none in the air, since a rescued kart is put on a quad.
};

std::vector<Span> spansOf(const Driveline& line) {
    std::vector<Span> spans;
    std::size_t quads = 0;
    for (std::size_t index = 0; index < line.arms.size(); ++index) {
        const Arm& arm = line.arms[index];
        for (auto rung = arm.begin(); rung + 1 != arm.end(); ++rung) {
            const bool isDriven = rung->hasFloor && rung[1].hasFloor && !rung->teleports &&
                                  glm::distance(rung->point.position, rung[1].point.position) > 0.5;
            spans.push_back({&*rung, line.isShunned[index], rung + 2 == arm.end(),
                             isDriven || spans.empty() ? std::optional(quads++) : std::nullopt});
        }
    }
    return spans;
}

std::string edgesXml(const std::vector<Span>& spans) {
    std::multimap<std::int32_t, std::size_t> leaving;
    for (std::size_t index = 0; index < spans.size(); ++index) {
        leaving.emplace(spans[index].from->waypoint, index);
    }
    // The main way comes first, which the game takes for the one to measure along.
    const auto after = [&](std::size_t index) {
        const std::int32_t waypoint = spans[index].from[1].waypoint;
        if (waypoint == noIndex) {
            return std::vector{spans[index].endsArm ? 0 : index + 1};
        }
        std::vector<std::size_t> next;
        for (auto [entry, end] = leaving.equal_range(waypoint); entry != end; ++entry) {
            next.push_back(entry->second);
        }
        return next;
    };
    std::string xml;
    for (std::size_t index = 0; index < spans.size(); ++index) {
        const std::optional<std::size_t> from = spans[index].quad;
        std::vector<std::size_t> pending = from ? after(index) : std::vector<std::size_t>{};
        for (std::size_t done = 0; from && done < pending.size(); ++done) {
            if (const std::optional<std::size_t> to = spans[pending[done]].quad) {
                xml += fmt::format("  <edge from=\"{}\" to=\"{}\"/>\n", *from, *to);
            } else {
                std::ranges::copy_if(after(pending[done]), std::back_inserter(pending),
                                     [&](std::size_t next) { return std::ranges::count(pending, next) == 0; });
            }
        }
    }
    return xml;
}

/// One on each arm, of which a kart must cross one.
using CheckGroup = std::vector<const Rung*>;

/// A check line is only 5 m high, so a check is a stack of them, for karts that are on a slope beside the road.
constexpr std::array checkHeights{0.0, -19.0, 19.0};

/// How far to each side a check can reach before another part of the lap would cross it.
double roomForCheck(const Driveline& line, const Rung& rung) {
    constexpr double widest = 200;
    const double lap = line.finish ? infinity : line.arms.front().back().progress;
    double room = widest;
    for (const Arm& arm : line.arms) {
        for (const Rung& other : arm) {
            const Vec3 offset = other.point.position - rung.point.position;
            const double along = std::abs(other.progress - rung.progress);
            const double distance = glm::length(flat(offset));
            if (std::min(along, lap - along) > 1.4 * distance + rung.width &&
                std::abs(offset.y) < 2.5 * checkHeights.back()) {
                room = std::min(room, distance - other.width);
            }
        }
    }
    return room;
}

/// The game skips every check during a cannon's flight.
bool isSureToBeCrossed(const Arm& arm, Arm::const_iterator rung) {
    constexpr std::ptrdiff_t before = 8;
    const auto isPlain = [](const Rung& own) {
        return own.hasFloor && !own.isFlown && !own.point.airborne && !own.point.isOnStunt;
    };
    return rung + 2 < arm.end() && std::all_of(rung - std::min(before, rung - arm.begin()), rung + 2, isPlain);
}

CheckGroup checkGroupAt(const Driveline& line, double progress, bool needsRoom) {
    const auto bypasses = [&](const Arm& lane) {
        return progress >= lane.front().progress || progress <= lane.back().progress;
    };
    if (std::ranges::any_of(line.pitLanes, bypasses)) {
        return {};
    }
    CheckGroup group;
    for (const Arm& arm : line.arms) {
        if (arm.front().progress < progress && progress <= arm.back().progress) {
            const auto rung = std::ranges::lower_bound(arm, progress, {}, &Rung::progress);
            if (!isSureToBeCrossed(arm, rung) || (needsRoom && roomForCheck(line, *rung) < rung->reach)) {
                return {};
            }
            group.push_back(&*rung);
        }
    }
    return group;
}

std::vector<CheckGroup> checkGroupsOf(const Driveline& line, bool needsRoom = true) {
    // The game counts a lap anywhere in its first tenth, and measures that along the longest arms.
    constexpr double firstShare = 0.2;
    constexpr double lastShare = 0.9;
    constexpr int tries = 400;
    constexpr int triesBetween = 60;
    const double length = line.arms.front().back().progress;
    std::vector<CheckGroup> groups;
    for (int attempt = 0; attempt <= tries; ++attempt) {
        if (CheckGroup group =
                checkGroupAt(line, length * glm::mix(firstShare, lastShare, 1.0 * attempt / tries), needsRoom);
            !group.empty()) {
            groups.push_back(std::move(group));
            attempt += triesBetween;
        }
    }
    return groups.empty() && needsRoom ? checkGroupsOf(line, false) : groups;
}

std::string checkLineXml(const std::string& attributes, const Rung& rung, double reach, double height) {
    const Vec3 middle = rung.point.position + up * height;
    return fmt::format("    <check-line {} p1=\"{}\" p2=\"{}\"/>\n", attributes,
                       pointText(middle - rung.point.right * reach), pointText(middle + rung.point.right * reach));
}

std::string idsText(std::size_t first, std::size_t count) {
    std::string text;
    for (std::size_t id = first; id < first + count; ++id) {
        text += fmt::format("{}{}", id == first ? "" : " ", id);
    }
    return text;
}

std::string cannonXml(const Cannon& cannon) {
    std::string xml =
        fmt::format("    <cannon p1=\"{}\" p2=\"{}\" target-p1=\"{}\" target-p2=\"{}\">\n", pointText(cannon.from[0]),
                    pointText(cannon.from[1]), pointText(cannon.to[0]), pointText(cannon.to[1]));
    xml += fmt::format("      <curve channel=\"LocXYZ\" interpolation=\"linear\" extend=\"const\" speed=\"{:.1f}\">\n",
                       cannon.speed * metresPerUnit);
    std::optional<Vec3> last;
    for (const Vec3& point : cannon.curve) {
        // Or rounding would give the piece any direction.
        if (!last || glm::distance(*last, point) > 0.2) {
            xml += fmt::format("        <p c=\"{}\"/>\n", pointText(last.emplace(point)));
        }
    }
    return xml + "      </curve>\n    </cannon>\n";
}

} // namespace

NamedFiles drivelineFiles(const Driveline& line) {
    const std::vector<Span> spans = spansOf(line);
    std::string quads;
    std::size_t lastQuad = 0;
    for (const auto& [from, isShunned, endsArm, quad] : spans) {
        if (quad) {
            lastQuad = *quad;
            quads += fmt::format("  <quad p0=\"{}\" p1=\"{}\" p2=\"{}\" p3=\"{}\"{}/>\n", pointText(from->left()),
                                 pointText(from->right()), pointText(from[1].right()), pointText(from[1].left()),
                                 isShunned ? R"( ai-ignore="yes")" : "");
        }
    }
    const std::string graph =
        fmt::format("  <node-list from-quad=\"0\" to-quad=\"{}\"/>\n", lastQuad) + edgesXml(spans);
    return {{"quads.xml", xmlDocument("quads", quads)}, {"graph.xml", xmlDocument("graph", graph)}};
}

std::string checksXml(const Driveline& line) {
    const std::vector<CheckGroup> groups = checkGroupsOf(line);
    const Rung& lapLine = line.finish ? *line.finish : line.arms.front().front();
    double lapReach = std::max(lapLine.reach, roomForCheck(line, lapLine));
    for (const Arm& lane : line.pitLanes) {
        const auto distanceOf = [&](const Rung& rung) {
            return glm::distance(rung.point.position, lapLine.point.position);
        };
        const Rung& beside = *std::ranges::min_element(lane, {}, distanceOf);
        lapReach = std::max(lapReach, distanceOf(beside) + beside.width);
    }
    // Check 0 counts a lap as a kart comes onto the start of the driveline, and the next as it crosses the line. In a
    // sprint, check 0 only starts the race.
    const auto lapHeights = std::span(checkHeights).first(line.finish ? checkHeights.size() : 1);
    const std::string lapIds = line.finish ? idsText(1, lapHeights.size()) : "0 1";
    std::vector<std::string> ids;
    for (std::size_t first = 1 + lapHeights.size(); const CheckGroup& group : groups) {
        ids.push_back(idsText(first, group.size() * checkHeights.size()));
        first += group.size() * checkHeights.size();
    }
    ids.push_back(lapIds);
    const auto links = [](const char* kind, bool isActive, const std::string& own, const std::string& next) {
        return fmt::format(R"(kind="{}" active="{}" same-group="{}" other-ids="{}")", kind, isActive ? "Y" : "N", own,
                           next);
    };
    std::string xml =
        fmt::format("  <checks>\n    <check-lap {}/>\n", links("lap", true, line.finish ? "0" : lapIds, ids.front()));
    for (const double height : lapHeights) {
        xml += checkLineXml(links("lap", !line.finish, lapIds, ids.front()), lapLine, lapReach, height);
    }
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (const Rung* rung : groups[group]) {
            for (const double height : checkHeights) {
                xml += checkLineXml(links("activate", false, ids[group], ids[group + 1]), *rung,
                                    std::max(rung->reach, roomForCheck(line, *rung)), height);
            }
        }
    }
    for (const Cannon& cannon : line.cannons) {
        xml += cannonXml(cannon);
    }
    return xml + "  </checks>\n";
}

bool canCountLaps(const Driveline& line) {
    return !checkGroupsOf(line).empty();
}

std::string startsXml(const Level& level) {
    constexpr int mostKarts = 20;
    constexpr double spacing = 9;
    constexpr int mostRows = 12;
    const Placement grid = level.grid.value_or(Placement{});
    const double halfWidth = level.route->waypoints.front().width / 2;
    std::vector<Vec3> places;
    // Behind the line, and then before it if there is no more room.
    for (const double way : {-1, 1}) {
        for (int row = 0; row < mostRows; ++row) {
            const std::size_t before = places.size();
            for (const double lane : {0.5, -0.5, 1.5, -1.5}) {
                const Vec3 place =
                    grid.toWorld({lane * spacing, 0, way * spacing * (1.2 * row + 0.8 + 0.1 * std::abs(lane))});
                const RayHit floor = footingNear(level, place, 12);
                const Vec3 foot = place - up * floor.distance;
                if (floor.found() && floor.normal.y > 0.8 && (std::abs(lane) < 1 || 2 * spacing <= halfWidth) &&
                    !isInWater(level, foot + up * 0.1) &&
                    solidInWayOf(level, Placement::lyingOn(foot, floor.normal, grid.forward)) == nullptr) {
                    places.push_back(foot + up);
                }
            }
            // Whatever is beyond is cut off from the road.
            if (places.size() == before) {
                break;
            }
        }
    }
    places.resize(std::min<std::size_t>(places.size(), mostKarts));
    std::string xml;
    for (const Vec3& place : places) {
        const Vec3 metres = metresOf(place);
        xml += fmt::format("  <start x=\"{:.3f}\" y=\"{:.3f}\" z=\"{:.3f}\" h=\"{:.2f}\"/>\n", metres.x, metres.y,
                           metres.z, headingDegrees(mirrored(grid.forward)));
    }
    return xml;
}

} // namespace chicane::stk
