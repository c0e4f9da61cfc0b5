#include "core/edits/route_edits.h"

#include "core/edits/object_edits.h"
#include "core/model/limits.h"

namespace chicane {
namespace {

template <typename Change>
Result<Track> changeLinks(Track track, const std::string& id, Change&& change) {
    const Waypoint* old = track.waypoints.find(id);
    if (old == nullptr) {
        return fail("There is no waypoint {}", id);
    }
    Waypoint waypoint = *old;
    change(waypoint.next);
    track.waypoints.put(std::move(waypoint));
    return track;
}

/// Replaces the link to a waypoint by that waypoint's own links, in its place, so that the main way stays first.
Waypoint bypassing(Waypoint waypoint, const Waypoint& removed) {
    std::vector<std::string> links;
    for (const std::string& link : waypoint.next) {
        for (const std::string& target : link == removed.id ? removed.next : std::vector{link}) {
            if (target != waypoint.id && target != removed.id && std::ranges::find(links, target) == links.end()) {
                links.push_back(target);
            }
        }
    }
    waypoint.next = std::move(links);
    return waypoint;
}

} // namespace

Result<Track> makeRouteEditable(Track track, const Route& route, Random& random) {
    if (!track.waypoints.empty() || route.empty()) {
        return track;
    }
    if (const Result<> fits = validateObjectCount(objectCount(track) + route.waypoints.size()); !fits) {
        return failure(fits);
    }
    std::vector<std::string> ids;
    for (std::size_t index = 0; index < route.waypoints.size(); ++index) {
        ids.push_back(freshId(track, random));
        track.waypoints.put({ids.back()});
    }
    for (std::size_t index = 0; index < route.waypoints.size(); ++index) {
        const RouteWaypoint& derived = route.waypoints[index];
        Waypoint waypoint{ids[index], derived.position, derived.width};
        for (const std::int32_t edge : derived.edgesOut) {
            waypoint.next.push_back(ids[route.edges[edge].to]);
        }
        track.waypoints.put(std::move(waypoint));
    }
    track.race.start = ids.front();
    return track;
}

Result<Track> clearWaypoints(Track track) {
    track.waypoints = {};
    track.race.start.clear();
    return track;
}

Result<Track> addWaypoint(Track track, const std::string& from, Waypoint waypoint) {
    const std::string id = waypoint.id;
    if (track.waypoints.empty()) {
        track.race.start = id;
    }
    return putObject(std::move(track), std::move(waypoint)).and_then([&](Track added) -> Result<Track> {
        return from.empty() ? added : toggleLink(std::move(added), from, id);
    });
}

Result<Track> insertWaypoint(Track track, const std::string& from, const std::string& to, Waypoint waypoint) {
    waypoint.next = {to};
    return putObject(std::move(track), waypoint).and_then([&](Track added) {
        return changeLinks(std::move(added), from, [&](auto& links) { std::ranges::replace(links, to, waypoint.id); });
    });
}

Result<Track> removeWaypoint(Track track, const std::string& id) {
    const ObjectTable<Waypoint> before = track.waypoints;
    const Waypoint* removed = before.find(id);
    if (removed == nullptr) {
        return track;
    }
    for (const Waypoint& waypoint : before) {
        if (std::ranges::find(waypoint.next, id) != waypoint.next.end()) {
            track.waypoints.put(bypassing(waypoint, *removed));
        }
    }
    track.waypoints.erase(id);
    if (track.race.start == id) {
        const bool hasSuccessor = !removed->next.empty() && track.waypoints.find(removed->next.front()) != nullptr;
        track.race.start = hasSuccessor ? removed->next.front() : "";
    }
    return track;
}

Result<Track> toggleLink(Track track, const std::string& from, const std::string& to) {
    if (from == to) {
        return fail("A waypoint cannot lead to itself");
    }
    return changeLinks(std::move(track), from, [&](std::vector<std::string>& links) {
        if (std::erase(links, to) == 0) {
            links.push_back(to);
        }
    });
}

} // namespace chicane
