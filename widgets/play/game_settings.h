#pragma once

#include "core/simulation/race.h"
#include "widgets/play/controls.h"

#include "widgets/shell/choices.h"
#include <QSettings>

namespace chicane {

struct LineUp {
    std::vector<Device> players{Device{}}; ///< They take the first cars.
    int computers = 0;                     ///< As many as there is room for.
    bool generatesRounds = false;          ///< Whether each round after the first is on a new track.

    int racerCount() const { return std::clamp(static_cast<int>(players.size()) + computers, 1, maxRacers); }
    RaceSetup setup() const;
};

/// What the game remembers from one run to the next.
class GameSettings {
public:
    explicit GameSettings(QSettings& settings) : m_settings(settings) {}

    bool hasLineUp() const { return m_settings.contains("game/players"); }
    LineUp lineUp() const;
    void setLineUp(const LineUp& lineUp);

    int volumePercent() const { return std::clamp(m_settings.value("game/volume", 70).toInt(), 0, 100); }
    void setVolumePercent(int percent) { m_settings.setValue("game/volume", std::clamp(percent, 0, 100)); }
    bool isMuted() const { return m_settings.value("game/muted").toBool(); }
    void setMuted(bool isMuted) { m_settings.setValue("game/muted", isMuted); }
    bool showsEvents() const { return m_settings.value("game/events").toBool(); }
    void setShowsEvents(bool shows) { m_settings.setValue("game/events", shows); }

    KeyBindings keys() const { return KeyBindings(m_settings); }
    Units units() const { return unitsIn(m_settings); }
    void takeNextUnits() {
        setUnitsIn(m_settings, static_cast<Units>((static_cast<int>(units()) + 1) % static_cast<int>(Units::Count)));
    }

private:
    QSettings& m_settings;
};

} // namespace chicane
