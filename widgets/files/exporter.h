#pragma once

#include "formats/packs/pack.h"
#include "widgets/document/document.h"
#include "widgets/shell/profile.h"

namespace chicane {

struct ExportChoices {
    QString name;
    QString folder;
    QStringList targets;     ///< By id.
    QStringList otherTracks; ///< Files that go into the pack after the open track.
};

struct ExportReport {
    bool succeeded = false;
    QString summary;
    QStringList details;       ///< The files written, or all that stands in the way.
    std::optional<Vec3> place; ///< Of the first obstacle, if that is in the open track.
};

/// Exports the open track as it is on screen, and remembers how for each track file.
class Exporter final : public QObject {
    Q_OBJECT

public:
    Exporter(Document& document, Profile& profile);

    /// Nothing if this track has never been exported.
    const std::optional<ExportChoices>& lastChoices() const { return m_last; }
    /// Those, or else a likely guess.
    ExportChoices suggestedChoices() const;
    ExportReport run(const ExportChoices& choices);

private:
    QString settingsKey() const;
    void recall();
    void remember();

    Document& m_document;
    Profile& m_profile;
    std::optional<ExportChoices> m_last;
    QString m_lastPath; ///< Of the track that they are for.
};

} // namespace chicane
