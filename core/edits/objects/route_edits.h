#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

#include <set>

namespace chicane {

/// Gives a track that has no waypoints one for each of the route's. `race.start` names the first.
Result<Track> makeRouteEditable(Track track, const Route& route, Random& random);

/// Drops the waypoints, so that the route follows the road again.
Result<Track> clearWaypoints(Track track);

/// Adds a waypoint that `from` leads to, beside any that it led to before. With no `from`, it stands alone.
Result<Track> addWaypoint(Track track, const std::string& from, Waypoint waypoint);

/// Puts a waypoint into the link between two others.
Result<Track> insertWaypoint(Track track, const std::string& from, const std::string& to, Waypoint waypoint);

/// Puts a chain, from its first waypoint to its last, into the link between two others.
Result<Track> spliceChain(Track track, const std::string& from, const std::string& to, const std::string& first,
                          const std::string& last);

/// Those that led to them then lead to wherever they led.
Result<Track> removeWaypoints(Track track, const std::set<std::string>& ids);

/// Cuts the links among these waypoints, or all the links of a single one.
Result<Track> unlinkWaypoints(Track track, const std::set<std::string>& ids);

/// Makes the way through this waypoint the main one at the last fork before it.
Result<Track> makeMainWay(Track track, const std::string& id);

/// Links two waypoints, or unlinks them if they are linked.
Result<Track> toggleLink(Track track, const std::string& from, const std::string& to);

} // namespace chicane
