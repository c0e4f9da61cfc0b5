#include "widgets/lab/live_lab.h"

#include <QtConcurrentRun>

namespace chicane {
namespace {

constexpr int pauseMilliseconds = 400;
constexpr int restMilliseconds = 90;
constexpr std::size_t mostSelectedStudies = 4;

std::optional<LiveLab::Glance> glanceAt(const Baked& shown, const Selection& selection, Task& task) {
    const Result<Baked> baked = finishBake(shown, task);
    if (!baked) {
        return std::nullopt;
    }
    const Level& level = baked->level;
    LiveLab::Glance glance{shown.level.route};
    if (lab::canBeRaced(level)) {
        glance.lap = lab::driveLap(level, level.car, task);
    }
    for (const Ramp* ramp : selection.all<Ramp>(baked->track)) {
        if (glance.jumps.size() < mostSelectedStudies) {
            glance.jumps.push_back(lab::studyJump(level, level.car, ramp->outline(), glance.lap));
        }
    }
    for (const Beam* beam : selection.all<Beam>(baked->track)) {
        const auto path = std::ranges::find(level.beams, beam->id, [](const auto& each) { return each->spec().id; });
        if (path != level.beams.end() && glance.beams.size() < mostSelectedStudies) {
            glance.beams.push_back(lab::studyBeam(level, **path));
        }
    }
    return task.isCancelled() ? std::nullopt : std::optional(std::move(glance));
}

} // namespace

LiveLab::LiveLab(Document& document) : m_document(document) {
    m_pool.setMaxThreadCount(1);
    m_pool.setThreadPriority(QThread::LowPriority);
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMilliseconds);
    connect(&m_pause, &QTimer::timeout, this, &LiveLab::startSurvey);
    m_rest.setSingleShot(true);
    m_rest.setInterval(restMilliseconds);
    connect(&m_rest, &QTimer::timeout, this, &LiveLab::startGlance);
    connect(&m_glanceWatcher, &QFutureWatcherBase::finished, this, &LiveLab::takeGlance);
    connect(&m_surveyWatcher, &QFutureWatcherBase::finished, this, &LiveLab::takeSurvey);
    connect(&document, &Document::shownChanged, this, &LiveLab::noteChange);
    connect(&document, &Document::selectionChanged, this, &LiveLab::noteChange);
    connect(&document, &Document::replaced, this, [this] {
        m_task->cancel();
        m_glance = {};
        m_survey = {};
        m_lastLapSeconds = m_earlierLapSeconds = std::nullopt;
        noteChange();
    });
    noteChange();
}

void LiveLab::setOn(bool isOn) {
    m_isOn = isOn;
    m_task->cancel();
    m_glance = {};
    m_survey = {};
    noteChange();
}

void LiveLab::noteChange() {
    m_pause.stop();
    // A glance at a small track may finish, or a drag would never see one.
    if (!m_surveyWatcher.isFinished() || !isQuickToCheck(m_document.shown())) {
        m_task->cancel();
    }
    m_owesGlance = true;
    QTimer::singleShot(0, this, &LiveLab::startGlance);
    Q_EMIT changed();
}

void LiveLab::startGlance() {
    const Baked& shown = m_document.shown();
    const bool isPreview = &shown != &m_document.baked();
    // The check of a large track comes first, and its end counts as a change.
    const bool mustWait = isPreview ? m_rest.isActive() : m_document.isChecking();
    if (!m_owesGlance || !m_glanceWatcher.isFinished() || mustWait) {
        return;
    }
    m_owesGlance = false;
    if (!m_isOn) {
        return;
    }
    m_glancedTrack = isPreview ? std::nullopt : std::optional(shown.track);
    m_task = std::make_shared<Task>();
    m_glanceWatcher.setFuture(
        QtConcurrent::run(&m_pool, [snapshot = shown, selection = m_document.shownSelection(), task = m_task] {
            return glanceAt(snapshot, selection, *task);
        }));
}

void LiveLab::takeGlance() {
    if (std::optional<Glance> glance = m_glanceWatcher.result(); glance && !m_task->isCancelled()) {
        m_glance = std::move(*glance);
        if (!m_glancedTrack || *m_glancedTrack != m_lastTrack) {
            m_earlierLapSeconds = m_lastLapSeconds;
        }
        if (m_glancedTrack) {
            m_lastTrack = *m_glancedTrack;
            m_lastLapSeconds = m_glance.lap.seconds;
        }
        if (m_glancedTrack && isSurveyStale() && !m_owesGlance) {
            m_pause.start();
        }
        Q_EMIT changed();
    }
    if (!m_glancedTrack) {
        m_rest.start();
    }
    startGlance();
}

void LiveLab::startSurvey() {
    if (!m_isOn) {
        return;
    }
    m_task = std::make_shared<Task>();
    m_surveyWatcher.setFuture(QtConcurrent::run(&m_pool, [shown = m_document.baked(), task = m_task] {
        Result<lab::Findings> findings =
            finishBake(shown, *task).and_then([&](const Baked& whole) { return lab::analyse(whole, *task); });
        return task->isCancelled()
                   ? std::nullopt
                   : std::optional(Survey{shown.level.route, std::move(findings).value_or(lab::Findings{})});
    }));
}

void LiveLab::takeSurvey() {
    if (std::optional<Survey> survey = m_surveyWatcher.result(); survey && m_isOn) {
        m_survey = std::move(*survey);
        Q_EMIT changed();
    }
}

} // namespace chicane
