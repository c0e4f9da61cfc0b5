#include "widgets/document/document.h"

#include "formats/track/track_file.h"

#include <QFileInfo>
#include <QRandomGenerator>

namespace chicane {

/// Tracks share what they have not changed, so keeping both costs only the difference, and no edit needs an inverse.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& name, Track after)
        : QUndoCommand(name), m_document(document), m_before(document.track()), m_after(std::move(after)) {}

    void undo() override { m_document.install(m_before, m_document.baked().assets); }
    void redo() override { m_document.install(m_after, m_document.baked().assets); }

private:
    Document& m_document;
    Track m_before;
    Track m_after;
};

Document::Document() : m_random(QRandomGenerator::system()->generate64()) {
    connect(&m_history, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
    reset({}, {});
}

void Document::install(const Track& track, std::shared_ptr<const Assets> assets) {
    m_baked = bake(track, std::move(assets), &shown());
    m_preview.reset();
    m_problems = check(m_baked);
    Q_EMIT trackChanged();
    Q_EMIT shownChanged();
}

bool Document::apply(const QString& name, const Result<Track>& edit) {
    if (edit && *edit != track()) {
        m_history.push(new Step(*this, name, *edit));
        return true;
    }
    endPreview();
    if (!edit) {
        Q_EMIT refused(QString::fromStdString(edit.error().message));
    }
    return edit.has_value();
}

void Document::preview(const Track& track) {
    if (track != shown().track) {
        m_preview = bake(track, m_baked.assets, &shown());
        Q_EMIT shownChanged();
    }
}

void Document::endPreview() {
    if (m_preview) {
        m_preview.reset();
        Q_EMIT shownChanged();
    }
}

void Document::select(const Selection& selection) {
    if (selection != m_selection) {
        m_selection = selection;
        Q_EMIT selectionChanged();
    }
}

void Document::reset(const Track& track, const QString& path) {
    m_path = path;
    m_history.clear();
    select({});
    install(track, m_library.assetsFor(track));
    Q_EMIT replaced();
    Q_EMIT fileStateChanged();
}

Result<> Document::open(const QString& path) {
    const bool isSample = path.startsWith(":/");
    return loadTrack(path).map(
        [&](const Track& track) { reset(track, isSample ? "" : QFileInfo(path).absoluteFilePath()); });
}

Result<> Document::saveAs(const QString& path) {
    return saveTrack(track(), path).map([&] {
        m_path = QFileInfo(path).absoluteFilePath();
        m_history.setClean();
        Q_EMIT fileStateChanged();
    });
}

} // namespace chicane
