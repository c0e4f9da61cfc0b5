#include "widgets/shell/profile.h"

namespace chicane {

Profile::Profile(const QString& settingsFolder, const QString& dataFolder)
    : m_settings(QDir(settingsFolder).filePath("settings.ini"), QSettings::IniFormat), m_data(dataFolder) {
    if (!m_settings.contains("version")) {
        m_settings.setValue("version", settingsVersion);
    }
}

QString Profile::stampFolder() const {
    m_data.mkpath("stamps");
    return m_data.filePath("stamps");
}

void Profile::noteRecentTrack(const QString& path) {
    constexpr int most = 10;
    QStringList paths = recentTracks();
    paths.removeAll(path);
    paths.prepend(path);
    m_settings.setValue("recentTracks", paths.mid(0, most));
}

} // namespace chicane
