#pragma once

#include <QDir>
#include <QSettings>

namespace chicane {

inline constexpr int settingsVersion = 1;

/// What the editor keeps for one user from one run to the next.
class Profile {
public:
    Profile(const QString& settingsFolder, const QString& dataFolder);

    QSettings& settings() { return m_settings; }
    QString recoveryFolder() const { return m_data.filePath("recovery"); }
    QString emulatorFolder() const { return m_data.filePath("emulator"); }
    /// For what is exported only to be tried in SuperTuxKart or a browser.
    QString trialFolder() const { return m_data.filePath("trials"); }
    /// Where stamps are saved unless the user says otherwise. It is made if need be.
    QString stampFolder() const;

    /// Latest first.
    QStringList recentTracks() const { return m_settings.value("recentTracks").toStringList(); }
    void noteRecentTrack(const QString& path);
    void clearRecentTracks() { m_settings.remove("recentTracks"); }

private:
    QSettings m_settings;
    QDir m_data;
};

} // namespace chicane
