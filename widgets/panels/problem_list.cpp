#include "widgets/panels/problem_list.h"

#include "widgets/window/theme.h"

namespace chicane {

ProblemList::ProblemList(Document& document)
    : m_document(document), m_errorIcon(iconNamed("error")), m_warningIcon(iconNamed("warning")) {
    setObjectName("problems");
    setFocusPolicy(Qt::NoFocus);
    setUniformItemSizes(true);
    setStyleSheet("QListWidget { padding-left: 6px; } QListWidget::item:disabled { color: #9aa3b3; }");
    setIconSize({16, 16});
    connect(&document, &Document::trackChanged, this, &ProblemList::refill);
    connect(this, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
        if (row(item) < std::ssize(m_document.problems())) {
            Q_EMIT placeChosen(m_document.problems()[row(item)].position);
        }
    });
    refill();
}

void ProblemList::refill() {
    clear();
    for (const Problem& problem : m_document.problems()) {
        const Cell cell = Cell::under(problem.position);
        new QListWidgetItem(problem.severity == Severity::Error ? m_errorIcon : m_warningIcon,
                            QString::fromStdString(fmt::format("{}  (cell {}, {})", problem.message, cell.x, cell.z)),
                            this);
    }
    if (count() == 0) {
        (new QListWidgetItem("None. The track is ready to drive (F5) and to export.", this))->setFlags(Qt::NoItemFlags);
    }
}

} // namespace chicane
