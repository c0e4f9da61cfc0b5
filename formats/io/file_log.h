#pragma once

#include "formats/io/files.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <map>

namespace chicane {

/// The files that something was made from, and those that it looked for in vain, as they were at the time.
class FileLog {
public:
    Result<QByteArray> read(const QString& path) {
        note(path);
        return readFile(path);
    }
    bool exists(const QString& path) {
        note(path);
        return QFileInfo(path).isFile();
    }
    void add(const FileLog& other) { m_states.insert(other.m_states.begin(), other.m_states.end()); }

    bool has(const QString& path) const { return m_states.contains(QDir::cleanPath(path)); }
    bool isCurrent() const {
        return std::ranges::all_of(m_states, [](const auto& file) { return stateOf(file.first) == file.second; });
    }
    QStringList paths() const {
        QStringList all;
        for (const auto& [path, state] : m_states) {
            all.push_back(path);
        }
        return all;
    }

private:
    using State = std::pair<QDateTime, qint64>;

    static State stateOf(const QString& path) {
        const QFileInfo file(path);
        return {file.metadataChangeTime(), file.size()};
    }
    /// Before it is read, so that a write in the meantime shows as a change.
    void note(const QString& path) { m_states.try_emplace(QDir::cleanPath(path), stateOf(path)); }

    std::map<QString, State> m_states;
};

} // namespace chicane
