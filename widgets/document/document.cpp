#include "widgets/document/document.h"

#include "core/analysis/verdict.h"
#include "core/edits/terrain/ground_riders.h"
#include "core/model/names.h"
#include "formats/track/track_file.h"

#include <QFileInfo>
#include <QRandomGenerator>

namespace chicane {

CategorySet Visibility::outOfReach() const {
    CategorySet either;
    for (const Category category : allCategories) {
        either.set(category, hidden.has(category) || locked.has(category));
    }
    return either;
}

/// Tracks share what they have not changed, so keeping both costs only the difference, and no edit needs an inverse.
class Document::Step : public QUndoCommand {
public:
    /// The files have been written already.
    Step(Document& document, const QString& name, Track after, SharedSelection selection,
         std::vector<FileVersions> files = {})
        : QUndoCommand(name),
          m_document(document),
          m_before(document.track()),
          m_after(std::move(after)),
          m_selectedBefore(document.m_selection),
          m_selectedAfter(std::move(selection)),
          m_files(std::move(files)),
          m_changesTrack(m_files.empty() || m_before != m_after) {}

    bool changesTrack() const { return m_changesTrack; }

    void undo() override { go(&FileVersions::undo, m_before, m_selectedBefore); }
    void redo() override { go(&FileVersions::redo, m_after, m_selectedAfter); }

private:
    void go(Result<> (FileVersions::*write)() const, const Track& track, const SharedSelection& selection) {
        Result<> written;
        if (std::exchange(m_hasRun, true)) {
            for (const FileVersions& file : m_files) {
                written = written.and_then([&] { return (file.*write)(); });
            }
            m_document.forgetArtFrom(m_files);
        }
        m_document.install(track, selection);
        if (!written) {
            Q_EMIT m_document.refused(QString::fromStdString(written.error().message));
        }
    }

    Document& m_document;
    Track m_before;
    Track m_after;
    SharedSelection m_selectedBefore;
    SharedSelection m_selectedAfter;
    std::vector<FileVersions> m_files;
    bool m_changesTrack;
    bool m_hasRun = false;
};

Document::Document(JobWaiter waiter) : m_waiter(std::move(waiter)), m_random(QRandomGenerator::system()->generate64()) {
    connect(&m_history, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
    connect(&m_history, &QUndoStack::indexChanged, this, [this] {
        if (std::exchange(m_wasModified, isModified()) != isModified()) {
            Q_EMIT fileStateChanged();
        }
    });
    connect(this, &Document::fileStateChanged, this, [this] { m_wasModified = isModified(); });
    connect(&m_check, &BackgroundCheck::finished, this, &Document::accept);
    reset({}, {});
}

std::shared_ptr<const Assets> Document::assetsFor(const Track& other) {
    std::shared_ptr<const Assets>& assets = m_assetsByTileSets[{other.mainTileSet, other.tileSets}];
    if (!assets) {
        // The built-in set is baked only once, but a designer's own may take a while.
        const bool isBuiltIn =
            std::ranges::all_of(other.tileSets, [](const auto& set) { return set.second.starts_with(builtInPrefix); });
        const auto load = [&](const Task&) { return m_library.assetsFor(other); };
        assets = isBuiltIn ? m_library.assetsFor(other) : resultOfJob(m_waiter, "Reading the tile sets", load);
    }
    return assets;
}

bool Document::reloadArt() {
    const auto load = [this, snapshot = track()](const Task&) { return m_library.assetsFor(snapshot); };
    const std::shared_ptr<const Assets> fresh = resultOfJob(m_waiter, "Reading the tile sets", load);
    if (fresh->tileSets == assets().tileSets && fresh->unreadSets == assets().unreadSets) {
        return false;
    }
    m_assetsByTileSets = {{{track().mainTileSet, track().tileSets}, fresh}};
    m_preview.reset();
    install(Track(track()), m_selection);
    return true;
}

void Document::forgetArtFrom(const std::vector<FileVersions>& files) {
    for (const FileVersions& file : files) {
        m_library.forget(file.path());
        m_assetsByTileSets.clear();
        m_preview.reset();
    }
}

void Document::install(const Track& track, SharedSelection selection) {
    const bool previewServes = m_preview && m_preview->staleChunks.empty() && m_preview->track == track;
    m_baked = previewServes ? std::move(*m_preview) : bakeQuickly(track, assetsFor(track), &m_baked);
    // Equal tracks may still differ in the sign of a zero.
    m_baked.track = track;
    m_baked.level.name = name();
    m_preview.reset();
    m_previewSelection.reset();
    Selection kept = pruned(*selection, track, m_visibility.outOfReach());
    m_selection = kept == *selection ? std::move(selection) : std::make_shared<Selection>(std::move(kept));
    m_lateBake = std::make_shared<LateBake>(m_baked);
    if (isQuickToCheck(m_baked)) {
        m_check.cancel();
        m_problems = check(m_baked);
    } else {
        m_check.start(m_lateBake);
    }
    Q_EMIT trackChanged();
    Q_EMIT problemsChanged();
    Q_EMIT selectionChanged();
    Q_EMIT shownChanged();
}

void Document::accept(const Checked& checked) {
    m_baked = checked.baked;
    m_baked.level.name = name();
    m_problems = checked.problems;
    Q_EMIT problemsChanged();
    Q_EMIT shownChanged();
}

bool Document::finishChecking() {
    if (!isChecking()) {
        return true;
    }
    m_check.cancel();
    const Result<Checked> checked = resultOfJob(
        m_waiter, "Preparing the track", [bake = m_lateBake](Task& task) { return finishAndCheck(*bake, task); });
    if (checked) {
        accept(*checked);
    } else {
        m_check.start(m_lateBake);
    }
    return checked.has_value();
}

Result<> Document::allowsChanging(Category category) const {
    if (m_visibility.outOfReach().has(category)) {
        return fail("The {}s are {}: change that in the outliner first", nounOf(category),
                    m_visibility.locked.has(category) ? "locked" : "hidden");
    }
    return {};
}

Result<> Document::allows(const Track& edited) const {
    for (const Category category : allCategories) {
        if (Result<> allowed = allowsChanging(category); !allowed && differIn(category, track(), edited)) {
            return allowed;
        }
    }
    return {};
}

bool Document::apply(const QString& name, const Result<Edited>& edit) {
    const auto permitted = [&](const Edited& edited) {
        return allows(edited.track).map([&] { return withGroundFollowed(edited.track); });
    };
    return record(name, edit.and_then(permitted), edit ? edit->selection : selection());
}

bool Document::apply(const QString& name, const Result<Track>& edit) {
    return apply(name, edit.map([&](const Track& edited) { return Edited{edited, selection()}; }));
}

bool Document::applyChange(const QString& name, const Result<Change>& change) {
    if (!change || change->files.empty()) {
        return apply(name, change.map([](const Change& only) { return only.track; }));
    }
    std::vector<FileVersions> written;
    Result<> done = allows(change->track);
    for (const NamedFile& file : change->files) {
        done = done.and_then([&] { return FileVersions::write(file); }).map([&](FileVersions versions) {
            written.push_back(std::move(versions));
        });
    }
    forgetArtFrom(written);
    if (const TileSet* set =
            done && change->mustBake ? assetsFor(change->track)->findSet(change->mustBake->set) : nullptr;
        set != nullptr && set->faults.contains(change->mustBake->key)) {
        done = fail("{}", set->faults.at(change->mustBake->key));
    }
    if (!done) {
        std::ranges::for_each(written, &FileVersions::takeBack);
        forgetArtFrom(written);
        return record(name, failure(done), selection());
    }
    m_history.push(new Step(*this, name, change->track, m_selection, std::move(written)));
    return true;
}

bool Document::fix(const Problem& problem, const QuickFix& quickFix) {
    return perform(QString::fromStdString(quickFix.label),
                   [&](const Baked& baked, Random& random) { return applyQuickFix(baked, problem, quickFix, random); });
}

bool Document::isModified() const {
    const auto [first, last] = std::minmax({m_history.cleanIndex(), m_history.index()});
    for (int index = first; index < last; ++index) {
        if (index < 0 || static_cast<const Step*>(m_history.command(index))->changesTrack()) {
            return true;
        }
    }
    return false;
}

bool Document::applyDespiteLocks(const QString& name, const Result<Track>& edit) {
    return record(name, edit, {});
}

bool Document::record(const QString& name, const Result<Track>& edit, const Selection& selection) {
    if (edit && *edit != track()) {
        m_history.push(new Step(*this, name, *edit, std::make_shared<Selection>(selection)));
        return true;
    }
    select(pruned(selection, track(), m_visibility.outOfReach()));
    endPreview();
    if (!edit && !edit.error().wasCancelled) {
        Q_EMIT refused(QString::fromStdString(edit.error().message));
    }
    return edit.has_value();
}

void Document::bakePreview(const Track& track) {
    // From the track's own bake if the last preview put work off, which would else pile up.
    m_preview =
        bakeEdit(m_baked, track, assetsFor(track), shown().staleChunks == m_baked.staleChunks ? &shown() : &m_baked);
}

Track Document::withGroundFollowed(const Track& edited) {
    if ((!edited.terrain && !track().terrain) || edited == track()) {
        return edited;
    }
    if (edited != shown().track) {
        bakePreview(edited);
    }
    return shown().track;
}

void Document::preview(const Track& track, std::optional<Selection> selection) {
    const bool selectionDiffers = selection != m_previewSelection;
    m_previewSelection = std::move(selection);
    if (track != shown().track) {

        bakePreview(track);
        Q_EMIT shownChanged();
    }
    if (selectionDiffers) {
        Q_EMIT selectionChanged();
    }
}

void Document::endPreview() {
    const bool hadSelection = std::exchange(m_previewSelection, std::nullopt).has_value();
    if (std::exchange(m_preview, std::nullopt)) {
        Q_EMIT shownChanged();
    }
    if (hadSelection) {
        Q_EMIT selectionChanged();
    }
}

void Document::select(Selection selection) {
    selection = withWholePieces(std::move(selection), track().tiles);
    if (selection != *m_selection) {
        m_selection = std::make_shared<Selection>(std::move(selection));
        Q_EMIT selectionChanged();
    }
}

void Document::setVisibility(const Visibility& visibility) {
    m_visibility = visibility;
    select(pruned(selection(), track(), visibility.outOfReach()));
    Q_EMIT visibilityChanged();
    Q_EMIT shownChanged();
}

void Document::setUnits(Units units) {
    if (std::exchange(m_units, units) != units) {
        Q_EMIT unitsChanged();
        Q_EMIT shownChanged();
    }
}

std::string Document::name() const {
    return nameInUse(track(), m_path);
}

QString Document::title() const {
    return m_path.isEmpty() ? QString::fromStdString(track().name) : QFileInfo(m_path).fileName();
}

void Document::reset(const Track& track, const QString& path) {
    m_path = path;
    m_history.clear();
    m_problems.clear();
    m_preview.reset();
    m_visibility = {.showsNames = m_visibility.showsNames};
    m_assetsByTileSets.clear();
    install(track, std::make_shared<Selection>());
    Q_EMIT visibilityChanged();
    Q_EMIT replaced();
    Q_EMIT fileStateChanged();
}

Result<> Document::open(const QString& path) {
    const bool isSample = path.startsWith(":/");
    const auto load = [&](Task& task) { return unlessCancelled(loadTrack(path), task); };
    return resultOfJob(m_waiter, "Opening " + QFileInfo(path).fileName(), load).map([&](const Track& track) {
        reset(track, isSample ? "" : QFileInfo(path).absoluteFilePath());
    });
}

Result<> Document::saveAs(const QString& path) {
    const auto save = [&path, snapshot = track()](Task& task) { return saveTrack(snapshot, path, &task); };
    return resultOfJob(m_waiter, "Saving " + QFileInfo(path).fileName(), save).map([&] {
        m_path = QFileInfo(path).absoluteFilePath();
        m_baked.level.name = name();
        m_history.setClean();
        Q_EMIT saved();
        Q_EMIT fileStateChanged();
    });
}

} // namespace chicane
