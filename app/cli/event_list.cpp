#include "app/cli/event_list.h"

#include "core/analysis/lab/replay.h"
#include "core/model/names.h"

namespace chicane::cli {

void EventList::raceToEnd(const Level& level, RaceState& state, std::uint32_t earlierTicks) {
    for (Patience patience(level, state); !state.finished() && patience.lasts(level, state);) {
        step(level, {}, state);
        for (const Event& event : m_isWanted ? state.events.all() : std::span<const Event>()) {
            add(level, event, earlierTicks + state.tick);
        }
    }
}

void EventList::add(const Level& level, const Event& event, std::uint32_t tick) {
    std::string id = event.object == noIndex ? "" : (*level.objects)[event.object].id;
    if (event.kind == EventKind::Gate && event.number < std::ssize(m_waypointIds)) {
        id = m_waypointIds[event.number];
    }
    JsonText::Members members{{"tick", tick},
                              {"kind", nameOf(event.kind)},
                              {"racer", event.racer + 1},
                              {"object", id.empty() ? JsonText::verbatim("null") : JsonText(id)}};
    switch (event.kind) {
    case EventKind::Gate:
        members.emplace_back("waypoint", event.number);
        break;
    case EventKind::Lap:
        members.emplace_back("lap", event.number);
        break;
    case EventKind::Finish:
        members.emplace_back("place", event.number);
        break;
    case EventKind::Steal:
        members.emplace_back("from", event.number + 1);
        break;
    default:
        if (event.speed > 0) {
            members.emplace_back("speed", event.speed);
        }
    }
    m_json.push_back(JsonText::object(members));
    m_text += fmt::format("{:8.2f} s  Racer {}: {}{}\n", tick * stepSeconds, event.racer + 1,
                          lab::describeEvent(level, event), id.empty() ? "" : " [" + id + ']');
}

void EventList::addTo(Report& report) const {
    if (m_isWanted) {
        report.json.emplace_back("events", JsonText::tallList(m_json));
        report.text.insert(0, m_text);
    }
}

} // namespace chicane::cli
