#include "core/edits/objects/route_edits.h"

#include "core/edits/objects/object_edits.h"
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

/// The links, with each to a removed waypoint replaced by that one's own, in its place, so the main way stays first.
std::vector<std::string> bypassing(const std::vector<std::string>& links, const ObjectTable<Waypoint>& waypoints,
                                   const std::set<std::string>& removed) {
    std::vector<std::string> kept;
    std::set<std::string> seen;
    for (std::vector<std::string> pending(links.rbegin(), links.rend()); !pending.empty();) {
        const std::string link = std::move(pending.back());
        pending.pop_back();
        if (!seen.insert(link).second) {
            continue;
        }
        if (!removed.contains(link)) {
            kept.push_back(link);
        } else if (const Waypoint* passed = waypoints.find(link)) {
            pending.insert(pending.end(), passed->next.rbegin(), passed->next.rend());
        }
    }
    return kept;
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

Result<Track> spliceChain(Track track, const std::string& from, const std::string& to, const std::string& first,
                          const std::string& last) {
    return changeLinks(std::move(track), from, [&](auto& links) { std::ranges::replace(links, to, first); })
        .and_then([&](Track led) { return toggleLink(std::move(led), last, to); });
}

Result<Track> removeWaypoints(Track track, const std::set<std::string>& ids) {
    const ObjectTable<Waypoint> before = track.waypoints;
    const auto isRemoved = [&](const std::string& id) { return ids.contains(id); };
    for (const Waypoint& waypoint : before) {
        if (isRemoved(waypoint.id)) {
            track.waypoints.erase(waypoint.id);
        } else if (std::ranges::any_of(waypoint.next, isRemoved)) {
            Waypoint relinked = waypoint;
            relinked.next = bypassing(waypoint.next, before, ids);
            std::erase(relinked.next, waypoint.id);
            track.waypoints.put(std::move(relinked));
        }
    }
    if (isRemoved(track.race.start)) {
        const std::vector<std::string> after = bypassing({track.race.start}, before, ids);
        track.race.start = after.empty() || track.waypoints.find(after.front()) == nullptr ? "" : after.front();
    }
    return track;
}

Result<Track> unlinkWaypoints(Track track, const std::set<std::string>& ids) {
    for (Waypoint waypoint : ObjectTable(track.waypoints)) {
        const auto isCut = [&](const std::string& link) {
            return ids.size() == 1 ? ids.contains(waypoint.id) || ids.contains(link)
                                   : ids.contains(waypoint.id) && ids.contains(link);
        };
        if (std::erase_if(waypoint.next, isCut) > 0) {
            track.waypoints.put(std::move(waypoint));
        }
    }
    return track;
}

Result<Track> makeMainWay(Track track, const std::string& id) {
    std::map<std::string, const Waypoint*> ledFrom;
    for (const Waypoint& waypoint : track.waypoints) {
        for (const std::string& link : waypoint.next) {
            ledFrom.emplace(link, &waypoint);
        }
    }
    for (std::string arm = id; ledFrom.contains(arm);) {
        const Waypoint before = *ledFrom.extract(arm).mapped();
        if (before.next.size() > 1) {
            return changeLinks(std::move(track), before.id, [&](std::vector<std::string>& links) {
                std::ranges::stable_partition(links, [&](const std::string& link) { return link == arm; });
            });
        }
        arm = before.id;
    }
    return fail("There is no fork before this waypoint");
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
