#include "widgets/panels/budget_panel.h"

#include "formats/packs/virtualboy/stage_check.h"
#include "widgets/document/wording.h"
#include "widgets/shell/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>
#include <QToolButton>
#include <QTreeWidget>

namespace chicane {
namespace {

constexpr QColor overColour{255, 110, 110};
constexpr std::array loadParts{&vb::Load::lines, &vb::Load::blocks};

} // namespace

BudgetPanel::BudgetPanel(Document& document, ToolBox& tools)
    : m_tools(tools), m_top(new QHBoxLayout), m_summary(new QLabel), m_rows(new QTreeWidget) {
    m_summary->setObjectName("budgetSummary");
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_top->setContentsMargins(8, 2, 4, 0);
    m_top->addWidget(m_summary, 1);

    m_rows->setObjectName("budgets");
    m_rows->setFocusPolicy(Qt::NoFocus);
    m_rows->setRootIsDecorated(false);
    m_rows->setUniformRowHeights(true);
    m_rows->setHeaderLabels({"In memory", QString("Lines, of %1").arg(vb::budget.lines),
                             QString("Pool blocks, of %1").arg(vb::budget.blocks), "Extent, px", "Left out"});
    m_rows->header()->setDefaultSectionSize(fontMetrics().horizontalAdvance("Pool blocks, of 350") + 24);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(m_top);
    column->addWidget(m_rows);

    // Once for a burst of changes, and after the views have had their turn.
    m_refillTimer.setSingleShot(true);
    m_refillTimer.setInterval(30);
    connect(&m_refillTimer, &QTimer::timeout, this, &BudgetPanel::refill);
    const auto refillSoon = [this] {
        if (isVisible() && !m_refillTimer.isActive()) {
            m_refillTimer.start();
        }
    };
    connect(&document, &Document::shownChanged, this, refillSoon);
    connect(&tools, &ToolBox::stageLaidOut, this, refillSoon);
    connect(m_rows, &QTreeWidget::clicked, this,
            [this](const QModelIndex& index) { Q_EMIT placeChosen(m_places[index.row()]); });
}

void BudgetPanel::addButtons(const CommandSet& commands) {
    for (const char* id : {"segments", "cutAutomatically", "lookMono", "runRom"}) {
        auto* button = new QToolButton;
        button->setObjectName(QString(id) + "Button");
        button->setFocusPolicy(Qt::NoFocus);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
        button->setDefaultAction(commands.action(id));
        button->setStyleSheet(":checked { background: #4a3c1f; color: #ffc85c; }");
        m_top->addWidget(button);
    }
}

void BudgetPanel::showEvent(QShowEvent* /*event*/) {
    refill();
}

void BudgetPanel::addProblem(const Problem& problem) {
    auto* row = new QTreeWidgetItem(m_rows, {textOf(problem.message)});
    row->setIcon(0, iconNamed(problem.severity == Severity::Error ? "error" : "warning"));
    row->setFirstColumnSpanned(true);
    m_places.push_back(problem.position);
}

void BudgetPanel::addWindow(const vb::Stage& stage, int segment) {
    const vb::Window window = stage.windowAt(segment);
    auto* row = new QTreeWidgetItem(m_rows, {textOf(vb::nameOf(window))});
    int column = 0;
    for (const auto part : loadParts) {
        row->setText(++column, QString::number(window.load.*part));
        if (window.load.*part > vb::budget.*part) {
            row->setForeground(0, overColour);
            row->setForeground(column, overColour);
        }
    }
    const Vec3 size = window.bounds.empty() ? Vec3{0} : window.bounds.size();
    row->setText(++column, QString("%1 × %2").arg(size.x, 0, 'f', 0).arg(size.z, 0, 'f', 0));
    if (const std::optional<vb::Detail> shed = stage.segments[segment].shed) {
        row->setText(++column, QString("Some %1 of segment %2").arg(textOf(nounOf(*shed))).arg(segment + 1));
        row->setForeground(column, palette().placeholderText());
    }
    m_places.push_back(stage.middleOf(segment));
}

void BudgetPanel::refill() {
    const auto& [route, stage, problems, isCutByHand] = m_tools.cutTool().layout();
    if (route && std::exchange(m_shownRoute, route) == route) {
        return;
    }
    const int scrolled = m_rows->verticalScrollBar()->value();
    m_rows->clear();
    m_places.clear();
    if (!stage) {
        m_summary->setText(textOf(stage.error().message) + ".");
        return;
    }

    for (const Problem& problem : problems) {
        addProblem(problem);
    }
    for (int segment = 0; segment < (*stage)->segmentCount(); ++segment) {
        addWindow(**stage, segment);
    }
    m_rows->doItemsLayout();
    m_rows->verticalScrollBar()->setValue(scrolled);
    const vb::Pixel& size = (*stage)->frame.size();
    m_summary->setText(QString("<b style='color: %1'>%2</b> %3, cut %4. The track is %5 × %6 px%7.")
                           .arg(hasErrors(problems) ? overColour.name() : "#6ee682",
                                hasErrors(problems) ? "It does not fit." : "It fits.",
                                counted((*stage)->segments.size(), "segment"),
                                isCutByHand ? "by hand" : "automatically")
                           .arg(size.x)
                           .arg(size.z)
                           .arg((*stage)->frame.fits() ? "" : ", so the stage moves with the racer"));
}

} // namespace chicane
