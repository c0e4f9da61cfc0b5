#pragma once

#include "app/cli/commands.h"
#include "core/simulation/race.h"

namespace chicane::cli {

/// What `race --events` lists.
class EventList {
public:
    /// The ids are those of the route's waypoints, which a pack does not have.
    EventList(bool isWanted, std::vector<std::string> waypointIds)
        : m_isWanted(isWanted), m_waypointIds(std::move(waypointIds)) {}

    /// Ticks count on from those of earlier rounds.
    void raceToEnd(const Level& level, RaceState& state, std::uint32_t earlierTicks);
    void addTo(Report& report) const;

private:
    void add(const Level& level, const Event& event, std::uint32_t tick);

    bool m_isWanted;
    std::vector<std::string> m_waypointIds;
    std::vector<JsonText> m_json;
    std::string m_text;
};

} // namespace chicane::cli
