#include "widgets/lab/timeline.h"

#include "core/level/level_file.h"
#include "formats/replay/replay_file.h"
#include "widgets/lab/event_slider.h"
#include "widgets/play/hud_parts.h"
#include "widgets/shell/job.h"
#include "widgets/shell/messages.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>

namespace chicane {
namespace {

constexpr const char* replayFilter = "Replays (*.replay)";
constexpr int ticksPerFrame = 3;
/// Time to see what is coming.
constexpr int leadTicks = 2 * ticksPerSecond;

} // namespace

Timeline::Timeline(Document& document)
    : m_document(document),
      m_slider(new EventSlider),
      m_clock(new QLabel),
      m_note(new QLabel),
      m_racesGhost(new QCheckBox("Ghost")) {
    m_racesGhost->setToolTip("Race against the ghost of the best run");
    m_note->setWordWrap(true);
    m_slider->setObjectName("timeline");
    m_note->setObjectName("replayNote");
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_note->setMaximumHeight(2 * m_note->fontMetrics().height());
    m_racesGhost->setChecked(true);
    m_racesGhost->setFocusPolicy(Qt::NoFocus);

    auto* scrubbing = new QHBoxLayout;
    m_play = addButton(scrubbing, "playReplay", "Play", [this] { setPlaying(!m_player.isActive()); });
    scrubbing->addWidget(m_slider, 1);
    scrubbing->addWidget(m_clock);
    auto* actions = new QHBoxLayout;
    m_takeOver = addButton(actions, "takeOver", "Take Over", [this] { Q_EMIT takeOverChosen(tick()); });
    m_resume = addButton(actions, "resume", "Resume Before the Change", [this] { resumeBeforeChange(); });
    actions->addWidget(m_racesGhost);
    actions->addSpacing(12);
    actions->addWidget(m_note, 1);
    addButton(scrubbing, "openReplay", "Open…", [this] { open(); });
    m_save = addButton(scrubbing, "saveReplay", "Save…", [this] { save(); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 8, 4);
    column->setSpacing(4);
    column->addLayout(scrubbing);
    column->addLayout(actions, 1);
    column->addStretch();

    m_player.setInterval(1000 * ticksPerFrame / ticksPerSecond);
    m_player.setTimerType(Qt::PreciseTimer);
    connect(&m_player, &QTimer::timeout, this, [this] {
        m_slider->setValue(tick() + ticksPerFrame);
        if (tick() == m_slider->maximum() || !isVisible()) {
            setPlaying(false);
        }
    });
    connect(m_slider, &QSlider::valueChanged, this, &Timeline::refresh);
    connect(&document, &Document::trackChanged, this, &Timeline::refresh);
    connect(&document, &Document::replaced, this, [this] {
        m_replay = m_best = nullptr;
        m_slider->setMaximum(0);
        m_slider->setMarks({});
        setPlaying(false);
    });
    refresh();
}

QPushButton* Timeline::addButton(QHBoxLayout* row, const QString& name, const QString& text,
                                 const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::NoFocus);
    row->addWidget(button);
    connect(button, &QPushButton::clicked, this, run);
    return button;
}

int Timeline::tick() const {
    return m_slider->value();
}

Timeline::SharedReplay Timeline::ghost() const {
    return m_racesGhost->isChecked() ? m_best : nullptr;
}

void Timeline::take(lab::Replay replay) {
    adopt(std::move(replay), m_document.baked());
}

bool Timeline::isCurrent(const std::optional<Baked>& state) const {
    return state && state->assets == m_document.baked().assets && state->track == m_document.track();
}

QString Timeline::causeOfDifference() const {
    if (!m_drivenOn && m_replay->simulation != simulationVersion) {
        return "in another version of Chicane, whose physics differ";
    }
    const bool isRetuned = m_replay->car && m_replay->car != m_document.baked().level.car;
    return isRetuned ? "with another car" : "on another state of the track";
}

void Timeline::adopt(lab::Replay replay, std::optional<Baked> drivenOn) {
    m_replay = std::make_shared<lab::Replay>(std::move(replay));
    m_drivenOn = std::move(drivenOn);
    const bool isWholeRace = m_replay->seconds && m_replay->grid == m_document.baked().level.grid;
    // A time from before an edit may be out of reach, so any run on the track as it is takes its place.
    const bool isNewer = isCurrent(m_drivenOn) && !isCurrent(m_bestDrivenOn);
    if (isWholeRace && (!m_best || isNewer || m_replay->seconds < m_best->seconds)) {
        m_best = m_replay;
        m_bestDrivenOn = m_drivenOn;
    }
    m_slider->setRange(0, m_replay->tickCount());
    m_slider->setMarks(m_replay->marks);
    m_slider->setValue(0);
    setPlaying(false);
}

void Timeline::setPlaying(bool isPlaying) {
    if (isPlaying && tick() == m_slider->maximum()) {
        m_slider->setValue(0);
    }
    isPlaying ? m_player.start() : m_player.stop();
    refresh();
}

void Timeline::refresh() {
    const bool hasInputs = m_replay && !m_replay->inputs.empty();
    const bool isOlder = m_replay && !isCurrent(m_drivenOn);
    m_play->setText(m_player.isActive() ? "Pause" : "Play");
    m_play->setEnabled(m_replay != nullptr);
    m_slider->setEnabled(m_replay != nullptr);
    m_takeOver->setEnabled(hasInputs);
    m_save->setEnabled(hasInputs);
    m_resume->setEnabled(hasInputs && isOlder);
    m_clock->setText(hud::clockText(tick() * stepSeconds) + " / " + hud::clockText(m_slider->maximum() * stepSeconds));
    QStringList notes;
    if (!m_replay) {
        notes << "Each play-test is recorded here.";
    }
    if (m_replay && !hasInputs) {
        notes << "This is the lab's run, which can only be watched. Its quick fixes are in the Lab tab.";
    }
    if (isOlder) {
        notes << "<span style='color: #ffb020'>This was driven " + causeOfDifference() + ".</span>";
    }
    if (m_best) {
        notes << "The best run is " + hud::clockText(m_best->seconds.value_or(0)) +
                     (isCurrent(m_bestDrivenOn) ? "." : ", from before an edit.");
    }
    m_note->setText(notes.join(' '));
    Q_EMIT changed();
}

void Timeline::resumeBeforeChange() {
    if (!m_document.finishChecking()) {
        return;
    }
    const std::optional<int> differs =
        runJob("Driving it again", [level = m_document.baked().level, replay = m_replay](Task&) {
            return lab::firstDifference(level, *replay);
        });
    if (differs) {
        Q_EMIT takeOverChosen(std::max(0, *differs - leadTicks));
    } else {
        Q_EMIT m_document.refused("Nothing that has changed touches this run");
    }
}

void Timeline::open() {
    const QString path =
        QFileDialog::getOpenFileName(this, "Open a Replay", QFileInfo(m_document.path()).path(), replayFilter);
    if (path.isEmpty()) {
        return;
    }
    Result<lab::Replay> replay = runJob("Reading the replay", [&path](Task&) { return loadReplay(path); });
    if (reportFailure(*this, "Cannot Open the Replay", replay.map([](const lab::Replay&) {})) &&
        m_document.finishChecking()) {
        const Baked now = m_document.baked();
        const bool isOfThisTrack =
            runJob("Reading the replay", [&](Task&) { return lab::wasDrivenOn(now.level, *replay); });
        if (isOfThisTrack) {
            // A file holds no events, but its inputs give them again.
            replay->marks = runJob("Reading the replay", [&](Task&) {
                Level level = now.level;
                level.grid = replay->grid;
                return lab::recordReplay(level, replay->setup, replay->inputs).marks;
            });
        }
        adopt(std::move(*replay), isOfThisTrack ? std::optional(now) : std::nullopt);
    }
}

void Timeline::save() {
    QFileDialog dialog(this, "Save the Replay", QFileInfo(m_document.path()).path(), replayFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("replay");
    if (dialog.exec() == QDialog::Accepted) {
        lab::Replay replay = *m_replay;
        if (m_drivenOn) {
            replay.simulation = simulationVersion;
            replay.car = m_drivenOn->level.car;
            replay.levelChecksum = raceChecksum(m_drivenOn->level);
        }
        reportFailure(*this, "Cannot Save the Replay", saveReplay(replay, dialog.selectedFiles().front()));
    }
}

} // namespace chicane
