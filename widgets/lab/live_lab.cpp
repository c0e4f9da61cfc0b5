#include "widgets/lab/live_lab.h"

#include <QtConcurrentRun>

namespace chicane {
namespace {

constexpr int pauseMilliseconds = 400;
constexpr int restMilliseconds = 90;
constexpr std::size_t mostSelectedStudies = 4;

/// Whether it has a piece that the arcs have not.
bool isNewTo(const BakedArcs& arcs, const lab::StuntCourse& course) {
    const auto pieces = std::span(course.arc->pieces)
                            .subspan(course.stunt->firstPiece, course.stunt->endPiece - course.stunt->firstPiece);
    return std::ranges::none_of(arcs,
                                [&](const auto& arc) { return !std::ranges::search(arc->pieces, pieces).empty(); });
}

std::optional<LiveLab::QuickRun> quickRunOf(LateBake& shown, const BakedArcs& settled, const Selection& selection,
                                            bool isPreview, lab::LapMemory& memory, Task& task) {
    const Result<Baked> baked = shown.whole(task);
    if (!baked) {
        return std::nullopt;
    }
    const Level& level = baked->level;
    LiveLab::QuickRun quickRun{baked->identity};
    if (hasWholeRoute(*baked)) {
        quickRun.lap = lab::timeLaps(level, task, isPreview ? 0 : lab::ampleForkBudget, &memory).quickest;
    }
    for (const Ramp* ramp : selection.all<Ramp>(baked->track)) {
        if (quickRun.jumps.size() < mostSelectedStudies) {
            quickRun.jumps.push_back(lab::studyJump(level, level.car, ramp->outline(), quickRun.lap));
        }
    }
    for (const Beam* beam : selection.all<Beam>(baked->track)) {
        const auto path = std::ranges::find(level.beams, beam->id, [](const auto& each) { return each->spec().id; });
        if (path != level.beams.end() && quickRun.beams.size() < mostSelectedStudies) {
            quickRun.beams.push_back(lab::studyBeam(level, **path));
        }
    }
    for (const lab::StuntCourse& course :
         isPreview&& level.grid ? lab::stuntsOnRoute(*baked) : std::vector<lab::StuntCourse>{}) {
        if (quickRun.stunts.size() < mostSelectedStudies && isNewTo(settled, course)) {
            quickRun.stunts.push_back(lab::studyStunt(level, course, quickRun.lap, task));
        }
    }
    return task.isCancelled() ? std::nullopt : std::optional(std::move(quickRun));
}

} // namespace

LiveLab::LiveLab(Document& document) : m_document(document) {
    m_pool.setMaxThreadCount(1);
    m_pool.setThreadPriority(QThread::LowPriority);
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMilliseconds);
    connect(&m_pause, &QTimer::timeout, this, &LiveLab::startFullRun);
    m_rest.setSingleShot(true);
    m_rest.setInterval(restMilliseconds);
    connect(&m_rest, &QTimer::timeout, this, &LiveLab::startQuickRun);
    connect(&m_quickRunWatcher, &QFutureWatcherBase::finished, this, &LiveLab::takeQuickRun);
    connect(&m_fullRunWatcher, &QFutureWatcherBase::finished, this, &LiveLab::takeFullRun);
    connect(&document, &Document::shownChanged, this, &LiveLab::noteShown);
    connect(&document, &Document::selectionChanged, this, &LiveLab::noteChange);
    connect(&document, &Document::replaced, this, [this] {
        m_task->cancel();
        m_quickRun = {};
        m_fullRun = {};
        m_lastLapSeconds = m_earlierLapSeconds = std::nullopt;
        noteChange();
    });
    noteChange();
}

void LiveLab::setOn(bool isOn) {
    m_isOn = isOn;
    m_task->cancel();
    m_quickRun = {};
    m_fullRun = {};
    noteChange();
}

void LiveLab::noteShown() {
    // If it is the same bake, its check may have ended, which a quick run may be waiting for.
    if (std::exchange(m_lastShown, m_document.shown().identity) != m_document.shown().identity) {
        noteChange();
    }
    // At once, so that an edit's lap is driven while the window draws that edit.
    if (&m_document.shown() == &m_document.baked()) {
        startQuickRun();
    }
}

void LiveLab::noteChange() {
    m_pause.stop();
    // A quick run of a small track may finish, or a drag would never see one.
    if (!m_fullRunWatcher.isFinished() || !isQuickToCheck(m_document.shown())) {
        m_task->cancel();
    }
    m_owesQuickRun = true;
    QTimer::singleShot(0, this, &LiveLab::startQuickRun);
    Q_EMIT changed();
}

void LiveLab::startQuickRun() {
    const Baked& shown = m_document.shown();
    const bool isPreview = &shown != &m_document.baked();
    // Many chunks are left to the check, whose progress shows.
    const bool mustWait = isPreview ? m_rest.isActive() : !shown.staleChunks.empty();
    if (!m_owesQuickRun || !m_quickRunWatcher.isFinished() || mustWait) {
        return;
    }
    m_owesQuickRun = false;
    if (!m_isOn) {
        return;
    }
    m_quickRunTrack = isPreview ? std::nullopt : std::optional(shown.track);
    m_task = std::make_shared<Task>();
    m_quickRunWatcher.setFuture(
        QtConcurrent::run(&m_pool, [bake = isPreview ? std::make_shared<LateBake>(shown) : m_document.lateBake(),
                                    settled = m_document.baked().arcs, selection = m_document.shownSelection(),
                                    isPreview, &memory = isPreview ? m_dragMemory : m_memory, task = m_task] {
            return quickRunOf(*bake, settled, selection, isPreview, memory, *task);
        }));
}

void LiveLab::takeQuickRun() {
    if (std::optional<QuickRun> quickRun = m_quickRunWatcher.result(); quickRun && !m_task->isCancelled()) {
        m_quickRun = std::move(*quickRun);
        if (!m_quickRunTrack || *m_quickRunTrack != m_lastTrack) {
            m_earlierLapSeconds = m_lastLapSeconds;
        }
        if (m_quickRunTrack) {
            m_lastTrack = *m_quickRunTrack;
            m_lastLapSeconds = m_quickRun.lap.seconds;
        }
        if (m_quickRunTrack && isFullRunStale() && !m_owesQuickRun) {
            m_pause.start();
        }
        Q_EMIT changed();
    }
    if (!m_quickRunTrack) {
        m_rest.start();
    }
    startQuickRun();
}

void LiveLab::startFullRun() {
    if (!m_isOn) {
        return;
    }
    m_task = std::make_shared<Task>();
    m_fullRunWatcher.setFuture(QtConcurrent::run(&m_pool, [bake = m_document.lateBake(),
                                                           identity = m_document.baked().identity, task = m_task] {
        Result<lab::Findings> findings =
            bake->whole(*task).and_then([&](const Baked& whole) { return lab::analyse(whole, *task); });
        return task->isCancelled() ? std::nullopt
                                   : std::optional(FullRun{identity, std::move(findings).value_or(lab::Findings{})});
    }));
}

void LiveLab::takeFullRun() {
    if (std::optional<FullRun> fullRun = m_fullRunWatcher.result(); fullRun && m_isOn) {
        m_fullRun = std::move(*fullRun);
        Q_EMIT changed();
    }
}

} // namespace chicane
