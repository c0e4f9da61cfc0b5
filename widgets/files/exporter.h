#pragma once

#include "formats/packs/pack_export.h"
#include "formats/packs/pack_settings.h"
#include "widgets/document/document.h"
#include "widgets/shell/profile.h"

namespace chicane {

/// An empty path among its tracks stands for the open one, as it is on screen.
using ExportChoices = PackSettings;

/// It takes long, so it is for a worker.
Result<Pack> packOf(const Baked& open, const ExportChoices& choices, Task& task);

struct ExportReport {
    bool succeeded = false;
    QString summary;
    QStringList details;       ///< Notes and the files written, or all that stands in the way.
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
    const Document& document() const { return m_document; }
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
