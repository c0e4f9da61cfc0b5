#include "widgets/panels/problem_list.h"

#include "widgets/shell/wording.h"
#include "widgets/window/theme.h"

#include <QHeaderView>
#include <QPushButton>

namespace chicane {
namespace {

constexpr int mostRows = 100;
constexpr int mendColumn = 2;

} // namespace

ProblemList::ProblemList(Document& document, ToolBox& tools)
    : m_document(document), m_tools(tools), m_errorIcon(iconNamed("error")), m_warningIcon(iconNamed("warning")) {
    setObjectName("problems");
    setFocusPolicy(Qt::NoFocus);
    setColumnCount(3);
    setHeaderHidden(true);
    setIndentation(6);
    setRootIsDecorated(false);
    setIconSize({16, 16});
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    setStyleSheet(
        "QTreeWidget::item { height: 22px; padding-left: 6px; } QTreeWidget::item:disabled { color: #9aa3b3; }"
        "QPushButton { padding: 0 10px; }");
    connect(&document, &Document::problemsChanged, this, &ProblemList::refill);
    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) { goTo(indexOfTopLevelItem(item)); });
    refill();
}

void ProblemList::addRow(const Problem& problem) {
    const Cell cell = Cell::under(problem.position);
    auto* item = new QTreeWidgetItem(this, {textOf(problem.message), QString("cell %1, %2 ").arg(cell.x).arg(cell.z)});
    item->setIcon(0, problem.severity == Severity::Error ? m_errorIcon : m_warningIcon);
    item->setToolTip(0, literalTip(textOf(describe(problem))));
    item->setForeground(1, palette().placeholderText());
    if (!problem.mend.label.empty()) {
        auto* button = new QPushButton(textOf(problem.mend.label));
        button->setFocusPolicy(Qt::NoFocus);
        // Queued, because mending refills the list.
        connect(
            button, &QPushButton::clicked, this, [this, row = topLevelItemCount() - 1] { mend(row); },
            Qt::QueuedConnection);
        setItemWidget(item, mendColumn, button);
    }
}

void ProblemList::refill() {
    const Problems& problems = m_document.problems();
    // They are those of an earlier track until the check is done.
    setEnabled(!m_document.isChecking());
    if (m_document.isChecking()) {
        Q_EMIT titleChanged("Problems (checking…)");
        return;
    }
    Q_EMIT titleChanged(problems.empty() ? "Problems" : QString("Problems (%1)").arg(problems.size()));
    if (m_listed == problems) {
        return;
    }
    m_listed = problems;
    clear();
    for (int row = 0; row < std::min<std::ptrdiff_t>(std::ssize(problems), mostRows); ++row) {
        addRow(problems[row]);
    }
    if (problems.empty() || problems.size() > mostRows) {
        const QString text = problems.empty() ? "None. The track is ready to drive and to export."
                                              : QString("And %1 more.").arg(problems.size() - mostRows);
        (new QTreeWidgetItem(this, QStringList{text}))->setFlags(Qt::NoItemFlags);
    }
}

void ProblemList::goTo(int row) {
    if (row < 0 || row >= std::min<std::ptrdiff_t>(std::ssize(m_document.problems()), mostRows)) {
        return;
    }
    const Problem problem = m_document.problems()[row];
    setCurrentItem(topLevelItem(row));
    if (problem.object) {
        m_tools.reveal(Selection::of(*problem.object));
    }
    Q_EMIT placeChosen(problem.position);
}

void ProblemList::goToNext() {
    if (m_document.finishChecking() && !m_document.problems().empty()) {
        goTo((indexOfTopLevelItem(currentItem()) + 1) % std::min<int>(std::ssize(m_document.problems()), mostRows));
    }
}

void ProblemList::mendCurrent() {
    if (!m_document.finishChecking()) {
        return;
    }
    const Problems& problems = m_document.problems();
    const auto first =
        std::ranges::find_if(problems, [](const Problem& problem) { return !problem.mend.label.empty(); });
    mend(currentItem() != nullptr ? indexOfTopLevelItem(currentItem()) : static_cast<int>(first - problems.begin()));
}

void ProblemList::mend(int row) {
    if (m_document.isChecking()) {
        return;
    }
    const Mend mend = row < std::ssize(m_document.problems()) ? m_document.problems()[row].mend : Mend{};
    if (mend.label.empty()) {
        Q_EMIT m_document.refused("There is no obvious mend for that");
        return;
    }
    m_document.perform(textOf(mend.label), mend.edit);
}

} // namespace chicane
