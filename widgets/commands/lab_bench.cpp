#include "widgets/commands/lab_bench.h"

#include "widgets/commands/menus.h"
#include "widgets/document/wording.h"
#include "widgets/lab/lab_marks.h"
#include "widgets/panels/problem_list.h"
#include "widgets/play/hud_parts.h"

#include <QDockWidget>
#include <QLabel>
#include <QStatusBar>

namespace chicane {

LabBench::LabBench(const EditorParts& parts, QDockWidget* beside)
    : m_parts(parts),
      m_lab(parts.document),
      m_panel(new LabPanel(m_lab, parts.document)),
      m_timeline(new Timeline(parts.document)),
      m_lapTime(new QLabel),
      m_labDock(parts.layout.addPanelBehind(*beside, "Lab", m_panel, 170)),
      m_timelineDock(parts.layout.addPanelBehind(*beside, "Timeline", m_timeline, 90)) {
    ToolBox& tools = parts.tools;
    m_lapTime->setObjectName("lapTime");
    m_lapTime->setContentsMargins(6, 0, 10, 0);
    m_lapTime->setToolTip("A computer driver's lap, and how the last edit changed it.\n\n"
                          "Line: the lap, from red (slow) to green (fast)\n"
                          "Red dot: the driver brakes\n"
                          "Diamond: a jump lands\n"
                          "Red squares: drivers crash, stall or respawn\n"
                          "Amber line: a shortcut\n"
                          "Grey: of an earlier state of the track");
    tools.setMoreMarks([this](Overlay& overlay, const Box& region) { mark(overlay, region); });

    parts.workspace.viewport().giveWayWhile([this] { return m_lab.isTimingEdit(); });
    const auto repaintViews = [&workspace = parts.workspace] {
        workspace.plan().update();
        // Until then, its next frame is on the way.
        if (workspace.viewport().isSettled()) {
            workspace.viewport().update();
        }
    };
    // Each goes with the workspace, which the window takes down first.
    connect(&m_lab, &LiveLab::changed, &parts.workspace, repaintViews);
    connect(m_timeline, &Timeline::changed, &parts.workspace, repaintViews);
    connect(&m_panel->chart(), &LapChart::cursorMoved, &parts.workspace, repaintViews);
    for (const auto& [dock, shows] : {std::pair(m_labDock, &m_showsLab), {m_timelineDock, &m_showsTimeline}}) {
        connect(dock, &QDockWidget::visibilityChanged, &parts.workspace, [repaintViews, flag = shows](bool isShown) {
            *flag = isShown;
            repaintViews();
        });
    }
    connect(&m_lab, &LiveLab::changed, this, &LabBench::showLapTime);
    connect(&m_lab, &LiveLab::changed, &parts.problems, [this] {
        using Race = ProblemList::Race;
        const Race race = m_lab.isFullRunStale() ? Race::Awaited : Race::Run;
        m_parts.problems.showFindings(m_lab.fullRun().findings.problems, m_lab.isOn() ? race : Race::Off);
    });
    connect(&tools, &ToolBox::changed, m_panel, [this, &tools] {
        m_panel->chart().pointAt(tools.pointer() ? std::optional(tools.pointer()->floor()) : std::nullopt);
    });
    connect(m_panel, &LabPanel::placeChosen, &parts.workspace.plan(), &PlanView::centreOn);
    connect(m_panel, &LabPanel::runChosen, this, [this](const lab::Replay& run) {
        m_timeline->take(run);
        m_parts.layout.showPanel(*m_timelineDock, true);
        m_timeline->setPlaying(true);
    });
    connect(&parts.workspace, &Workspace::raced, m_timeline, &Timeline::take);
    connect(m_timeline, &Timeline::takeOverChosen, this, &LabBench::takeOver);
    parts.workspace.setGhostSource([this] { return m_timeline->ghost(); });
}

LabBench::~LabBench() {
    m_parts.tools.setMoreMarks({});
    // They refer to the lab.
    delete m_panel;
}

void LabBench::addMenu() {
    CommandSet& commands = m_parts.commands;
    QSettings& settings = m_parts.profile.settings();
    QMenu* menu = m_parts.addMenu("&Lab");
    commands.add(menu, {"showLab", "Show the &Lap and Findings", {Qt::Key_F10}},
                 [this] { m_parts.layout.showPanel(*m_labDock, true); });
    commands.add(menu, {"showTimeline", "Show the &Timeline", {{"Ctrl+R"}}},
                 [this] { m_parts.layout.showPanel(*m_timelineDock, true); });
    menu->addSeparator();
    m_lab.setOn(settings.value("lab/on", true).toBool());
    commands.addToggle(
        menu, {"liveLab", "&Race Each Edit"},
        [this, &settings] {
            m_lab.setOn(!m_lab.isOn());
            settings.setValue("lab/on", m_lab.isOn());
        },
        [this] { return m_lab.isOn(); });
    m_showsLap = settings.value("lab/lapShown", true).toBool();
    commands.addToggle(
        menu, {"showLapLine", "Draw the Lap on the &Map"},
        [this, &settings] {
            m_showsLap = !m_showsLap;
            settings.setValue("lab/lapShown", m_showsLap);
            Q_EMIT m_lab.changed();
        },
        [this] { return m_showsLap; });
    m_parts.window.statusBar()->addPermanentWidget(m_lapTime);
}

void LabBench::mark(Overlay& overlay, const Box& region) const {
    const LiveLab::QuickRun& quickRun = m_lab.quickRun();
    const lab::Findings& findings = m_lab.fullRun().findings;
    // During a drag each result is a frame behind, and must not flicker.
    const bool isPreview = &m_parts.document.shown() != &m_parts.document.baked();
    const bool isStale = m_lab.isQuickRunStale() && !isPreview && !m_parts.tools.isDragging();
    const bool showsReplay = m_showsTimeline && m_timeline->replay();
    if (m_showsLap && !showsReplay) {
        markLap(overlay, quickRun.lap, m_parts.document.shown().level.car.topSpeed, region, isStale, isPreview);
    }
    if (m_showsLab) {
        markFindings(overlay, findings, m_lab.isFullRunStale());
        if (const lab::Lap::Sample* sample = m_panel->chart().sampleAtCursor()) {
            // Unlike any waypoint or braking point.
            overlay.handles.push_back({sample->position, Overlay::Knob::Round, Qt::cyan, true});
        }
    }
    for (const lab::Jump& jump : quickRun.jumps) {
        markJump(overlay, jump, true, isStale);
    }
    for (const lab::Jump& jump : findings.jumps) {
        if (quickRun.jumps.empty() && (m_showsLab || m_parts.tools.isCurrent("ramp"))) {
            markJump(overlay, jump, m_parts.tools.isCurrent("ramp"), m_lab.isFullRunStale());
        }
    }
    for (const lab::StuntStudy& stunt : quickRun.stunts) {
        markStunt(overlay, stunt, true, isStale);
    }
    const std::optional<Pointer>& pointer = m_parts.tools.pointer();
    const auto missOf = [&](const lab::StuntStudy& stunt) {
        return pointer ? std::min(pointer->missOf(stunt.entry), pointer->missOf(stunt.summit)) : infinity;
    };
    const auto nearest = std::ranges::min_element(findings.stunts, {}, missOf);
    for (const lab::StuntStudy& stunt : isPreview ? std::span<const lab::StuntStudy>{} : findings.stunts) {
        const bool isOfInterest = m_showsLab || m_parts.tools.current().look().worksOn == Category::ArcRoad ||
                                  m_parts.document.selection().has({Category::ArcRoad, stunt.road});
        markStunt(overlay, stunt, isOfInterest && &stunt == &*nearest && missOf(stunt) < 5 * cellSize,
                  m_lab.isFullRunStale());
    }
    for (const lab::BeamRideStudy& ride : quickRun.beams) {
        markRide(overlay, ride, isStale);
    }
    if (showsReplay) {
        markReplay(overlay, *m_timeline->replay(), m_timeline->tick());
    }
}

void LabBench::showLapTime() {
    const lab::Lap& lap = m_lab.quickRun().lap;
    // Of the times as they are shown, so that the figures add up.
    const auto shown = [](double seconds) { return std::round(100 * seconds) / 100; };
    const double change =
        lap.seconds && m_lab.earlierLapSeconds() ? shown(*lap.seconds) - shown(*m_lab.earlierLapSeconds()) : 0;
    QString text = lap.samples.empty() ? "" : "The lap is not finished";
    if (lap.seconds) {
        // A race's clock rounds down, but `chicane analyse` does not.
        text = "Lap " + hud::clockText(shown(*lap.seconds) + 0.001);
    }
    if (std::abs(change) >= 0.005) {
        text += QString::asprintf("  %+.2f s", change);
    }
    m_lapTime->setText(text);
    m_lapTime->setEnabled(!m_lab.isQuickRunStale() || m_parts.tools.isDragging());
}

void LabBench::takeOver(int tick) {
    m_timeline->setPlaying(false);
    const Result<> started =
        m_parts.workspace.resume(GameSettings(m_parts.profile.settings()), *m_timeline->replay(), tick);
    if (!started) {
        Q_EMIT m_parts.document.refused(textOf(started.error().message));
    }
}

} // namespace chicane
