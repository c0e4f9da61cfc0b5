#include "widgets/lab/lab_panel.h"

#include "widgets/document/wording.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>

namespace chicane {

LabPanel::LabPanel(const LiveLab& lab, Document& document)
    : m_lab(lab),
      m_document(document),
      m_chart(new LapChart(lab, document)),
      m_list(new QListWidget),
      m_watch(new QPushButton("Watch")),
      m_fix(new QPushButton),
      m_wall(new QPushButton("Add a Wall")) {
    m_list->setObjectName("findings");
    m_list->setWordWrap(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_watch->setObjectName("watchFinding");
    m_fix->setObjectName("fixFinding");
    m_wall->setObjectName("wallFinding");
    for (QWidget* part : std::array<QWidget*, 4>{m_list, m_watch, m_fix, m_wall}) {
        part->setFocusPolicy(Qt::NoFocus);
    }
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {m_watch, m_fix, m_wall}) {
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* findings = new QVBoxLayout;
    findings->addWidget(m_list, 1);
    findings->addLayout(buttons);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(m_chart, 3);
    row->addLayout(findings, 2);

    connect(&lab, &LiveLab::changed, this, &LabPanel::refill);
    connect(m_chart, &LapChart::placeChosen, this, &LabPanel::placeChosen);
    connect(m_list, &QListWidget::currentRowChanged, this, &LabPanel::showButtons);
    connect(m_list, &QListWidget::clicked, this, [this] {
        if (const Problem* problem = chosenProblem()) {
            Q_EMIT placeChosen(Vec3(problem->position));
        }
    });
    connect(m_watch, &QPushButton::clicked, this, &LabPanel::watch);
    connect(m_fix, &QPushButton::clicked, this, [this] { perform(chosenProblem()->fix); });
    connect(m_wall, &QPushButton::clicked, this, [this] { perform(chosenShortcut()->wall); });
    refill();
}

void LabPanel::refill() {
    constexpr std::size_t mostRows = 100;
    const LiveLab::FullRun& fullRun = m_lab.fullRun();
    QStringList rows;
    for (std::size_t index = 0; index < std::min(fullRun.findings.problems.size(), mostRows); ++index) {
        rows << m_document.inUnits(textOf(fullRun.findings.problems[index].message));
    }
    if (m_lab.isOn() && m_lab.isFullRunStale()) {
        rows << (rows.isEmpty() ? "Racing…" : "These are stale. Racing again…");
    } else if (m_lab.isOn() && rows.isEmpty() && fullRun.findings.lap.seconds) {
        rows << "No jump falls short, and no trouble spot or shortcut was found.";
    }
    if (std::exchange(m_listed, rows) != rows) {
        m_list->clear();
        m_list->addItems(rows);
        m_list->setCurrentRow(fullRun.findings.problems.empty() ? -1 : 0);
    }
    m_list->setEnabled(!m_lab.isFullRunStale() && !fullRun.findings.problems.empty());
    showButtons();
}

const Problem* LabPanel::chosenProblem() const {
    const Problems& problems = m_lab.fullRun().findings.problems;
    const int row = m_list->currentRow();
    return m_lab.isFullRunStale() || row < 0 || row >= std::ssize(problems) ? nullptr : &problems[row];
}

const lab::Shortcut* LabPanel::chosenShortcut() const {
    const std::vector<lab::Shortcut>& shortcuts = m_lab.fullRun().findings.shortcuts;
    const Problem* problem = chosenProblem();
    const auto found =
        problem == nullptr ? shortcuts.end() : std::ranges::find(shortcuts, problem->position, &lab::Shortcut::from);
    return found == shortcuts.end() ? nullptr : &*found;
}

void LabPanel::showButtons() {
    const Problem* problem = chosenProblem();
    const bool hasFix = problem != nullptr && !problem->fix.label.empty();
    const lab::Shortcut* shortcut = chosenShortcut();
    m_fix->setText(hasFix ? textOf(problem->fix.label) : "");
    m_fix->setVisible(hasFix);
    m_watch->setVisible(shortcut != nullptr);
    m_wall->setVisible(shortcut != nullptr && !shortcut->wall.label.empty());
}

void LabPanel::perform(const QuickFix& fix) {
    // Copies, because the edit takes the findings away.
    m_document.fix(Problem(*chosenProblem()), QuickFix(fix));
}

void LabPanel::watch() {
    const lab::Shortcut& shortcut = *chosenShortcut();
    std::vector<Inputs> inputs(shortcut.inputs.size());
    std::ranges::transform(shortcut.inputs, inputs.begin(), [](const Input& input) { return Inputs{input}; });
    const lab::Replay run = lab::replayFrom(m_document.baked().level, shortcut.start, inputs);
    Q_EMIT placeChosen(Vec3(shortcut.from));
    Q_EMIT runChosen(run);
}

} // namespace chicane
