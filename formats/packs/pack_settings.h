#pragma once

#include "core/model/basics/result.h"

#include <QStringList>

namespace chicane {

inline constexpr int packSettingsVersion = 1;

/// How to make a pack, as a `.pack` file keeps it. In the file, paths are relative to it; here they are absolute.
struct PackSettings {
    QString name;
    QString folder;
    QStringList targets; ///< By id.
    QStringList tracks;  ///< In the pack's order.
    QString author;
    std::vector<std::string> warnings; ///< About the file that it was read from.

    bool operator==(const PackSettings&) const = default;
};

bool isPackSettingsPath(const QString& path);
Result<PackSettings> loadPackSettings(const QString& path);
Result<> savePackSettings(const PackSettings& settings, const QString& path);

} // namespace chicane
