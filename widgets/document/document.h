#pragma once

#include "core/analysis/check.h"
#include "formats/track/asset_library.h"

#include <QObject>
#include <QUndoStack>

namespace chicane {

struct Selection {
    enum class Kind : std::uint8_t { None, Waypoint, Ramp, Beam };

    Kind kind = Kind::None;
    std::string id;
    std::size_t point = 0; ///< Of a beam.

    bool is(Kind wanted, const std::string& wantedId) const { return kind == wanted && id == wantedId; }
    bool operator==(const Selection&) const = default;
};

/// The track being edited, with its history. Every change goes through `apply`.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    const Track& track() const { return m_baked.track; }
    const Baked& baked() const { return m_baked; }
    const Assets& assets() const { return *m_baked.assets; }
    std::shared_ptr<const Assets> builtInAssets() { return m_library.assetsFor({}); }
    const Problems& problems() const { return m_problems; }
    /// What the views draw: the track, or what a gesture would make of it.
    const Baked& shown() const { return m_preview ? *m_preview : m_baked; }

    /// Makes the edit one named step of the history, or says why it was refused. An edit that changes nothing leaves
    /// no step. Returns whether it was accepted.
    bool apply(const QString& name, const Result<Track>& edit);
    void preview(const Track& track);
    void endPreview();
    QUndoStack& history() { return m_history; }

    /// Its object may have gone since, through an undo.
    const Selection& selection() const { return m_selection; }
    void select(const Selection& selection);

    /// For ids and scenery.
    Random& random() { return m_random; }
    std::string newId() { return freshId(track(), m_random); }

    /// Empty until it has been saved, and for a sample.
    const QString& path() const { return m_path; }
    bool isModified() const { return !m_history.isClean(); }
    void reset(const Track& track, const QString& path);
    Result<> open(const QString& path);
    Result<> saveAs(const QString& path);

Q_SIGNALS:
    void shownChanged();
    void trackChanged();
    /// Another track has taken this one's place.
    void replaced();
    void selectionChanged();
    /// The path or the modified mark.
    void fileStateChanged();
    void refused(const QString& reason);

private:
    class Step;

    void install(const Track& track, std::shared_ptr<const Assets> assets);

    AssetLibrary m_library;
    Baked m_baked;
    std::optional<Baked> m_preview;
    Problems m_problems;
    Selection m_selection;
    Random m_random;
    QString m_path;
    QUndoStack m_history;
};

} // namespace chicane
