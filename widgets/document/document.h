#pragma once

#include "core/edits/objects/selection_edits.h"
#include "formats/library/asset_library.h"
#include "widgets/document/background_check.h"
#include "widgets/document/change.h"
#include "widgets/document/job_waiter.h"

#include "widgets/document/units.h"
#include <QUndoStack>

namespace chicane {

/// What the designer has put out of the way. It is not part of the track.
struct Visibility {
    CategorySet hidden;
    CategorySet locked;
    bool showsNames = true;

    /// What can be neither picked nor changed.
    CategorySet outOfReach() const;
};

/// The track being edited, with its history. Every change goes through `apply`.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(JobWaiter waiter = workAtOnce);
    /// The history signals as it goes, when nothing may look at this any more.
    ~Document() override { m_history.disconnect(); }

    const Track& track() const { return m_baked.track; }
    /// On a large track it is not whole, and the problems are the last ones found, while `isChecking`.
    const Baked& baked() const { return m_baked; }
    /// For another thread, which needs that bake whole.
    const std::shared_ptr<LateBake>& lateBake() const { return m_lateBake; }
    const Problems& problems() const { return m_problems; }
    bool isChecking() const { return m_check.isRunning(); }
    double checkedShare() const { return m_check.share(); }
    /// Waits for that, with a progress bar. Returns false if the user cancels.
    bool finishChecking();

    const Assets& assets() const { return *m_baked.assets; }
    /// The art for any track, read once for each choice of tile sets.
    std::shared_ptr<const Assets> assetsFor(const Track& other);
    /// Reads whatever of it has changed on disk. Returns whether anything had.
    bool reloadArt();

    /// Makes the edit one named step of the history, or says why it was refused. An edit that changes nothing leaves
    /// no step. Returns whether it was accepted.
    bool apply(const QString& name, const Result<Edited>& edit);
    bool apply(const QString& name, const Result<Track>& edit);
    /// Its files are written at once, and not when the track is saved.
    bool applyChange(const QString& name, const Result<Change>& change);
    /// For an edit of the whole track, which what is hidden or locked must follow too.
    bool applyDespiteLocks(const QString& name, const Result<Track>& edit);
    /// Refused if the edit changes anything that is hidden or locked.
    Result<> allows(const Track& edited) const;
    Result<> allowsChanging(Category category) const;

    /// Works out an edit that may take long as a job, which can be cancelled. `edit` takes a Baked and a Random.
    template <typename Edit>
    auto compute(const QString& name, const Edit& edit) {
        return resultOfJob(m_waiter, name, [&edit, baked = m_baked, seed = m_random.next()](Task& task) {
            Random random(seed);
            return unlessCancelled(edit(baked, random), task);
        });
    }

    template <typename Edit>
    bool perform(const QString& name, const Edit& edit) {
        return apply(name, compute(name, edit));
    }

    /// `edit` takes the selection too, between the two.
    template <typename Edit>
    bool performOnSelection(const QString& name, const Edit& edit) {
        return perform(name, [&edit, selected = m_selection](const Baked& baked, Random& random) {
            return edit(baked, *selected, random);
        });
    }

    /// One of a problem's quick fixes, unless that would make the track worse.
    bool fix(const Problem& problem, const QuickFix& quickFix);

    QUndoStack& history() { return m_history; }

    /// What the views draw: the track, or what a gesture would make of it.
    const Baked& shown() const { return m_preview ? *m_preview : m_baked; }
    const Selection& shownSelection() const { return m_previewSelection ? *m_previewSelection : *m_selection; }
    void preview(const Track& track, std::optional<Selection> selection);
    void endPreview();

    /// During a gesture it may name an object that only the preview has.
    const Selection& selection() const { return *m_selection; }
    void select(Selection selection);

    const Visibility& visibility() const { return m_visibility; }
    void setVisibility(const Visibility& visibility);
    /// Those in which its lengths and speeds are shown.
    Units units() const { return m_units; }
    void setUnits(Units units);
    QString inUnits(const QString& text) const { return chicane::inUnits(m_units, text); }
    /// Its file's, until it is given one.
    std::string name() const;

    /// For ids and scenery.
    Random& random() { return m_random; }
    std::string newId() { return freshId(track(), m_random); }

    /// Empty until it has been saved, and for a sample.
    const QString& path() const { return m_path; }
    /// The file's name, or else the track's.
    QString title() const;
    bool isModified() const;
    void reset(const Track& track, const QString& path);
    Result<> open(const QString& path);
    Result<> saveAs(const QString& path);

Q_SIGNALS:
    void shownChanged();
    void trackChanged();
    /// The problems, or whether they are still being looked for.
    void problemsChanged();
    /// Another track has taken this one's place.
    void replaced();
    void saved();
    /// The selection, or the one that is shown.
    void selectionChanged();
    void visibilityChanged();
    void unitsChanged();
    /// The path or the modified mark.
    void fileStateChanged();
    void refused(const QString& reason);
    /// What has been done that may not show, such as an undo of something out of view.
    void told(const QString& news);

private:
    class Step;
    using SharedSelection = std::shared_ptr<const Selection>;

    bool record(const QString& name, const Result<Track>& edit, const Selection& selection);
    void bakePreview(const Track& track);
    /// It leaves the result baked, as the preview.
    Track withGroundFollowed(const Track& edited);
    void install(const Track& track, SharedSelection selection);
    void forgetArtFrom(const std::vector<FileVersions>& files);
    void accept(const Checked& checked);

    JobWaiter m_waiter;
    AssetLibrary m_library;
    /// By a track's main set, and all its sets.
    std::map<std::pair<std::string, std::map<std::string, std::string>>, std::shared_ptr<const Assets>>
        m_assetsByTileSets;
    Baked m_baked;
    std::shared_ptr<LateBake> m_lateBake;
    Problems m_problems;
    SharedSelection m_selection = std::make_shared<Selection>();
    std::optional<Baked> m_preview;
    std::optional<Selection> m_previewSelection;
    Visibility m_visibility;
    Units m_units = Units::Metric;
    Random m_random;
    QString m_path;
    bool m_wasModified = false;
    QUndoStack m_history;
    BackgroundCheck m_check;
};

} // namespace chicane
