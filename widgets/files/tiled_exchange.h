#pragma once

#include "formats/tiled/tiled_map.h"
#include "widgets/document/document.h"
#include "widgets/shell/notices.h"

namespace chicane {

/// The way to Tiled and back, with a list of whatever is left behind.
class TiledExchange {
public:
    TiledExchange(Document& document, QWidget& window, Notices& notices)
        : m_document(document), m_window(window), m_notices(notices) {}

    void write();
    /// In place of the track, as a step that can be undone.
    void readBack();
    /// As a new track. It takes a Neko scene too, and returns whether it could.
    bool open(const QString& path);

private:
    QString suggestedPath() const;
    std::optional<ImportedTrack> read(const QString& path);
    /// It asks about the tiles of a foreign map, unless all have been matched before.
    Result<ImportedTrack> readMatching(const QString& path, bool asksAgain);
    void matchAgain(const QString& path);
    void report(const QString& done, const std::vector<std::string>& leftOut);

    Document& m_document;
    QWidget& m_window;
    Notices& m_notices;
    QString m_lastPath;
    bool m_wasMatched = false; ///< Of the map that was read last.
};

} // namespace chicane
