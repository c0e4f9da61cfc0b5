#include "widgets/play/game_settings.h"

namespace chicane {

RaceSetup LineUp::setup() const {
    constexpr std::array skills{Skill::Ace, Skill::Club, Skill::Novice, Skill::Club};
    RaceSetup setup{.racers = racerCount()};
    for (std::size_t racer = 0; racer < setup.entrants.size(); ++racer) {
        setup.entrants[racer] =
            racer < players.size() ? Entrant{.isComputer = false} : Entrant{.skill = skills[racer - players.size()]};
    }
    return setup;
}

LineUp GameSettings::lineUp() const {
    LineUp lineUp{{},
                  std::clamp(m_settings.value("game/computers").toInt(), 0, maxRacers - 1),
                  m_settings.value("game/generates").toBool()};
    for (const QString& name : m_settings.value("game/players").toStringList()) {
        const std::optional<Device> device = deviceNamed(name);
        if (device && lineUp.players.size() < maxRacers && std::ranges::count(lineUp.players, *device) == 0) {
            lineUp.players.push_back(*device);
        }
    }
    if (lineUp.players.empty()) {
        lineUp.players.emplace_back();
    }
    return lineUp;
}

void GameSettings::setLineUp(const LineUp& lineUp) {
    QStringList names;
    for (const Device& device : lineUp.players) {
        names.push_back(nameOf(device));
    }
    m_settings.setValue("game/players", names);
    m_settings.setValue("game/computers", lineUp.computers);
    m_settings.setValue("game/generates", lineUp.generatesRounds);
}

} // namespace chicane
