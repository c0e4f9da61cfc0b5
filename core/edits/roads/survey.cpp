#include "core/edits/roads/survey.h"

#include "core/edits/objects/object_edits.h"
#include "core/edits/roads/trace.h"
#include "core/model/arc_path.h"
#include <ranges>

namespace chicane {
namespace {

constexpr double metre = unitsPerMetre;
constexpr double surveySpacing = 5 * metre;
constexpr double usualWidth = 12 * metre;

/// Without repeated points, or any laps after the first.
Trace traceOf(const CircuitSurvey& survey) {
    Trace trace;
    for (const CircuitSurvey::Point& point : survey.points) {
        const Vec3 position = Vec3{point.east, point.height, -point.north} * metre;
        if (trace.samples.empty() || flatDistance(position, trace.samples.back().position) > 0.2 * metre) {
            // For now its width holds its place in the survey.
            trace.samples.push_back({position, static_cast<double>(&point - survey.points.data())});
        }
    }
    if (trace.samples.size() < 3) {
        return trace;
    }
    constexpr double sameLine = 8 * metre;
    constexpr double shortestLap = 100 * metre;
    const Vec3 start = trace.samples.front().position;
    const auto away = std::ranges::find_if(
        trace.samples, [&](const Trace::Sample& each) { return flatDistance(each.position, start) > sameLine; });
    const Vec3 ahead = away == trace.samples.end() ? up : glm::normalize(flat(away->position - start));
    double longestLink = 0;
    double passed = 0;
    for (std::ptrdiff_t index = 0; index + 1 < std::ssize(trace.samples); passed += trace.linkLength(index++)) {
        const Vec3 from = trace.at(index).position;
        const Vec3 to = trace.at(index + 1).position;
        longestLink = std::max(longestLink, trace.linkLength(index));
        if (passed > shortestLap && glm::dot(from - start, ahead) < 0 && glm::dot(to - start, ahead) > -0.2 * metre &&
            flatDistanceToSegment(from, to, start) < sameLine &&
            glm::dot(flat(to - from), ahead) > 0.7 * trace.linkLength(index)) {
            trace.samples.resize(index + 1);
            trace.closed = true;
            return trace;
        }
    }
    const double gap = flatDistance(start, trace.samples.back().position);
    trace.closed = survey.isClosed || (gap <= std::max(1.5 * longestLink, 40 * metre) && gap < passed / 2.5);
    if (trace.closed && gap < 0.2 * metre) {
        trace.samples.pop_back();
    }
    return trace;
}

/// An arc road is as wide on both sides, so its line is the middle between the survey's edges.
Trace betweenEdges(const Trace& line, const CircuitSurvey& survey) {
    Trace trace = line;
    std::array edges{line, line};
    for (std::ptrdiff_t index = 0; index < std::ssize(line.samples); ++index) {
        const CircuitSurvey::Point& point = survey.points[static_cast<std::size_t>(line.at(index).width)];
        const Vec3 right = rightOf(line.directionAt(index));
        const bool hasWidth = point.right + point.left > 0;
        edges[0].samples[index].position -= right * (point.left * metre);
        edges[1].samples[index].position += right * (point.right * metre);
        trace.samples[index] = {(edges[0].at(index).position + edges[1].at(index).position) / 2.0,
                                hasWidth ? (point.right + point.left) * metre : usualWidth};
    }
    // Where that middle veers from the survey's line, the widths were measured aslant of it.
    // Its direction is steadied, since a survey's widths jitter from point to point.
    const Trace middle = smoothed(trace, 0.5, 0);
    for (std::ptrdiff_t index = 0; index < std::ssize(line.samples); ++index) {
        const Vec3 right = rightOf(middle.directionAt(index));
        const auto reachTo = [&](const Trace& edge) {
            const Vec3 own = edge.at(index).position - middle.at(index).position;
            double reach = glm::dot(own, right);
            for (const std::ptrdiff_t link : {index - 2, index - 1, index, index + 1}) {
                const Vec3 from = edge.at(link).position - middle.at(index).position;
                const Vec3 to = edge.at(link + 1).position - middle.at(index).position;
                const double before = glm::cross(from, right).y;
                const double after = glm::cross(to, right).y;
                if (before * after < 0 && std::abs(before - after) > flatDistance(from, to) / 2) {
                    reach = glm::dot(glm::mix(from, to, before / (before - after)), right);
                }
            }
            return reach;
        };
        if (edges[0].at(index).position != edges[1].at(index).position && line.linkLength(index) < 2 * surveySpacing) {
            trace.samples[index].position =
                middle.at(index).position + right * ((reachTo(edges[0]) + reachTo(edges[1])) / 2);
            trace.samples[index].width = reachTo(edges[1]) - reachTo(edges[0]);
        }
    }
    return trace;
}

/// Calls `visit` with each two samples that are near each other on the map but not along the road, the earlier first.
void forEachEncounter(const Trace& trace, const auto& visit) {
    constexpr std::ptrdiff_t fewestBetween = 14;
    constexpr std::size_t mostInCell = 200;
    const std::ptrdiff_t count = std::ssize(trace.samples);
    std::map<Cell, std::vector<std::ptrdiff_t>> byCell;
    for (std::ptrdiff_t later = 0; later < count; ++later) {
        const Cell cell = Cell::under(trace.at(later).position);
        for (int around = 0; around < 9; ++around) {
            for (const std::ptrdiff_t earlier : byCell[{cell.x + around % 3 - 1, cell.z + around / 3 - 1}]) {
                if (later - earlier > fewestBetween && (!trace.closed || count - (later - earlier) > fewestBetween)) {
                    visit(earlier, later);
                }
            }
        }
        if (byCell[cell].size() < mostInCell) {
            byCell[cell].push_back(later);
        }
    }
}

/// Where it crosses itself with too little headroom, the higher or else the later leg rises over the other.
void addBridges(Trace& trace) {
    constexpr double clearance = 21;
    constexpr double rampLength = 420;
    const std::ptrdiff_t count = std::ssize(trace.samples);
    std::vector<std::pair<std::ptrdiff_t, std::ptrdiff_t>> crossings;
    forEachEncounter(trace, [&](std::ptrdiff_t earlier, std::ptrdiff_t later) {
        const auto parts = [&](std::ptrdiff_t link, std::ptrdiff_t other) {
            const Vec3 right = rightOf(trace.at(link + 1).position - trace.at(link).position);
            const auto isRight = [&](std::ptrdiff_t index) {
                return glm::dot(trace.at(index).position - trace.at(link).position, right) > 0;
            };
            return isRight(other) != isRight(other + 1);
        };
        if (parts(earlier, later) && parts(later, earlier)) {
            crossings.emplace_back(earlier, later);
        }
    });
    for (auto [under, over] : crossings) {
        if (trace.at(under).position.y > trace.at(over).position.y + 1) {
            std::swap(under, over);
        }
        const double rise = clearance - (trace.at(over).position.y - trace.at(under).position.y);
        const double sine = std::abs(glm::dot(rightOf(trace.directionAt(under)), trace.directionAt(over)));
        const double span = (trace.at(under).width + trace.at(over).width + 30) / 2 / std::max(sine, 0.25);
        const auto linksTo = [&](std::ptrdiff_t index) {
            return std::min(std::abs(index - over), trace.closed ? count - std::abs(index - over) : count);
        };
        const double spacing = trace.length() / static_cast<double>(trace.linkCount());
        const double ramp =
            std::clamp(static_cast<double>(linksTo(under)) * spacing - 2 * span, rampLength / 4, rampLength);
        for (std::ptrdiff_t index = 0; index < count && rise > 0; ++index) {
            trace.samples[index].position.y +=
                rise *
                easedShare(std::clamp(1 - (static_cast<double>(linksTo(index)) * spacing - span) / ramp, 0.0, 1.0));
        }
    }
}

/// A width that is only a guess gives way where two legs run side by side, so that a barrier fits between them.
void narrowWhereClose(Trace& trace) {
    constexpr double between = 12;
    constexpr double narrowest = 8 * metre;
    constexpr double flarePerSample = 0.8;
    std::vector<double> widths(trace.samples.size(), usualWidth);
    forEachEncounter(trace, [&](std::ptrdiff_t earlier, std::ptrdiff_t later) {
        const Vec3 gap = trace.at(later).position - trace.at(earlier).position;
        for (const std::ptrdiff_t index : {earlier, later}) {
            widths[index] = std::abs(gap.y) < levelHeight
                                ? std::min(widths[index], std::max(narrowest, glm::length(flat(gap)) - between))
                                : widths[index];
        }
    });
    const std::ptrdiff_t count = std::ssize(widths);
    const auto reach = static_cast<std::ptrdiff_t>((usualWidth - narrowest) / flarePerSample);
    for (std::ptrdiff_t index = 0; index < count; ++index) {
        for (std::ptrdiff_t step = -reach; step <= reach; ++step) {
            double& width = trace.samples[index].width;
            width = std::min(width, widths[((index + step) % count + count) % count] +
                                        flarePerSample * static_cast<double>(std::abs(step)));
        }
    }
}

Trace prepared(Trace trace, bool hasWidths) {
    constexpr double heightSpread = 8;
    std::vector<double> links(trace.linkCount());
    std::ranges::transform(std::views::iota(std::ptrdiff_t{0}, std::ssize(links)), links.begin(),
                           [&](std::ptrdiff_t index) { return trace.linkLength(index); });
    std::ranges::sort(links);
    if (links[links.size() * 9 / 10] > 1.6 * surveySpacing) {
        trace = resampled(smoothed(resampled(withCornersRounded(trace, 4 * metre), surveySpacing / 2), 2, 0),
                          surveySpacing);
    } else if (links[links.size() / 2] < 0.7 * surveySpacing) {
        // As close as this, a logger's jitter is a large part of each step.
        trace = resampled(smoothed(resampled(trace, metre), hasWidths ? 1 : 3, 0), surveySpacing);
    }
    trace = smoothed(trace, 0, heightSpread);
    addBridges(trace);
    if (!hasWidths) {
        narrowWhereClose(trace);
    }
    return trace;
}

double numberAt(const Track& track, const char* key) {
    const auto found = track.properties.find(key);
    return found != track.properties.end() && std::holds_alternative<double>(found->second)
               ? std::get<double>(found->second)
               : 0;
}

} // namespace

Result<Track> trackFromSurvey(const CircuitSurvey& survey) {
    constexpr double shortest = 30 * metre;
    constexpr double margin = 3 * cellSize;
    const Trace line = traceOf(survey);
    if (line.samples.size() < 2 || line.length() < shortest) {
        return fail("its line is only {:.3g} m long, and a road needs {} m",
                    line.samples.size() < 2 ? 0 : line.length() / metre, shortest / metre);
    }
    if (!(line.length() < mostArcLength)) {
        return fail("its line is {:.0f} km long, and a track holds at most {:.0f} km of arc road",
                    line.length() / metre / 1000, std::floor(mostArcLength / metre / 1000));
    }
    const bool hasWidths = std::ranges::any_of(
        survey.points, [](const CircuitSurvey::Point& point) { return point.left + point.right > 0; });
    Trace trace = prepared(betweenEdges(line, survey), hasWidths);

    Box bounds;
    std::ranges::for_each(trace.samples, [&](const Trace::Sample& sample) { bounds.include(sample.position); });
    const Vec3 cells = glm::ceil((bounds.size() + 2 * margin) / cellSize);
    if (std::max(cells.x, cells.z) > maxMapCells || bounds.size().y > heightRange.most) {
        return fail("it spans {:.0f} x {:.0f} m and climbs {:.0f} m, and a map holds at most {:.0f} m each way and "
                    "{:.0f} m of height",
                    bounds.size().x / metre, bounds.size().z / metre, bounds.size().y / metre,
                    (maxMapCells * cellSize - 2 * margin) / metre, heightRange.most / metre);
    }
    Track track{.name = survey.name, .tiles = TileMap({static_cast<int>(cells.x), static_cast<int>(cells.z)})};
    const Vec3 offset = glm::round(flat(track.size().bounds().centre() - bounds.centre())) - up * bounds.min.y;
    for (Trace::Sample& sample : trace.samples) {
        sample.position += offset;
    }
    track.properties = {{surveyOffsetX, offset.x}, {surveyOffsetZ, offset.z}};
    track.car = {CarPreset::Formula, specOf(CarPreset::Formula)};
    track.race.mode = trace.closed ? RaceMode::Circuit : RaceMode::Sprint;

    // Within half a metre, with room for what rounding and baking add.
    constexpr double tolerance = 0.3 * metre;
    const ArcRoad road{
        .id = "circuit", .closed = trace.closed, .points = fitRoadPoints(trace, tolerance), .style = "circuit"};
    const auto markerAt = [&](const char* id, std::ptrdiff_t index, MarkerKind kind) {
        return PlacedMarker{id, glm::round(trace.at(index).position * 100.0) / 100.0 + 0.0,
                            std::round(headingDegrees(trace.directionAt(index)) * 10) / 10, kind};
    };
    // An open road has room for the grid before its start, and to stop after its finish.
    const std::ptrdiff_t lead = trace.closed ? 0 : std::min<std::ptrdiff_t>(4, std::ssize(trace.samples) / 3);
    track.markers.put(markerAt("start", lead, MarkerKind::Grid));
    if (!trace.closed) {
        track.markers.put(markerAt("finish",
                                   std::ssize(trace.samples) - 1 - std::min(8 * lead, std::ssize(trace.samples) / 4),
                                   MarkerKind::Finish));
    }
    return putObject(std::move(track), road);
}

Vec2 surveyedPlaceOf(const Track& track, const Vec3& position) {
    return Vec2{position.x - numberAt(track, surveyOffsetX), numberAt(track, surveyOffsetZ) - position.z} / metre;
}

} // namespace chicane
