#include "widgets/panels/problem_list.h"

#include "core/model/titles.h"
#include "widgets/document/wording.h"
#include "widgets/shell/theme.h"

#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTimer>

namespace chicane {
namespace {

constexpr int mostRows = 100;
constexpr int lineHeight = 22; ///< px
constexpr int fixColumn = 2;
constexpr int dismissColumn = 3;
/// A dismissed warning's row holds its index among the track's.
constexpr int dismissalRole = Qt::UserRole;

/// Draws a cell as a button. A hundred real ones would take longer to make than an edit does.
class ButtonDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QString label = index.data().toString();
        if (label.isEmpty()) {
            return;
        }
        const bool isEnabled = option.state.testFlag(QStyle::State_Enabled);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(option.state.testFlag(QStyle::State_MouseOver) && isEnabled ? QColor(92, 74, 36)
                                                                                      : QColor(58, 64, 77));
        const double margin = (option.rect.height() - lineHeight) / 2.0 + 1.5;
        painter->drawRoundedRect(QRectF(option.rect).adjusted(4, margin, -4, -margin), 4, 4);
        const QColor ink = index.column() == fixColumn ? QColor(255, 200, 92) : option.palette.text().color();
        painter->setPen(isEnabled ? ink : option.palette.placeholderText().color());
        painter->drawText(option.rect, Qt::AlignCenter, label);
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QString label = index.data().toString();
        return {label.isEmpty() ? 0 : option.fontMetrics.horizontalAdvance(label) + 28, 0};
    }
};

/// Makes a row as tall as its wrapped message, whose end says what to do. A tree view would cut that off.
class MessageDelegate final : public QStyledItemDelegate {
public:
    explicit MessageDelegate(QTreeView& view) : QStyledItemDelegate(&view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int iconAndMargins = 44;
        constexpr int narrowest = 160;
        const QRect room(0, 0, std::max(m_view.columnWidth(0) - iconAndMargins, narrowest), 0);
        const QFontMetrics& font = option.fontMetrics;
        return {0, font.boundingRect(room, Qt::TextWordWrap, index.data().toString()).height() +
                       std::max(0, lineHeight - font.height())};
    }

private:
    const QTreeView& m_view;
};

} // namespace

ProblemList::ProblemList(Document& document, ToolBox& tools)
    : m_document(document), m_tools(tools), m_errorIcon(iconNamed("error")), m_warningIcon(iconNamed("warning")) {
    setObjectName("problems");
    setFocusPolicy(Qt::NoFocus);
    setColumnCount(4);
    setHeaderHidden(true);
    setIndentation(6);
    setRootIsDecorated(false);
    setIconSize({16, 16});
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (const int column : {fixColumn, dismissColumn}) {
        setItemDelegateForColumn(column, new ButtonDelegate(this));
    }
    setItemDelegateForColumn(0, new MessageDelegate(*this));
    setWordWrap(true);
    setVerticalScrollMode(ScrollPerPixel);
    connect(header(), &QHeaderView::sectionResized, this, [this] { scheduleDelayedItemsLayout(); });
    viewport()->setAttribute(Qt::WA_Hover);
    setStyleSheet("QTreeWidget::item { padding-left: 6px; } QTreeWidget::item:disabled { color: #9aa3b3; }");
    connect(&document, &Document::problemsChanged, this, &ProblemList::refill);
    connect(&document, &Document::unitsChanged, this, &ProblemList::refill);
    connect(&document, &Document::replaced, this, [this] {
        m_listed.reset();
        clear();
        refill();
    });
    connect(this, &QTreeWidget::clicked, this, &ProblemList::press);
    refill();
}

void ProblemList::press(const QModelIndex& index) {
    const int button = index.data().toString().isEmpty() ? 0 : index.column();
    const QVariant dismissal = index.siblingAtColumn(0).data(dismissalRole);
    // Queued, because an edit refills the list.
    QTimer::singleShot(0, this, [this, button, dismissal, row = index.row()] {
        if (dismissal.isValid() && button == dismissColumn) {
            restore(dismissal.toInt());
        } else if (dismissal.isValid()) {
            Q_EMIT placeChosen(m_document.track().dismissed.at(dismissal.toInt()).position);
        } else if (button == dismissColumn) {
            dismiss(row);
        } else {
            button == fixColumn ? fix(row) : goTo(row);
        }
    });
}

void ProblemList::showFindings(const Problems& findings, Race race) {
    const bool differs =
        findings != m_findings || (race != m_race && (!findings.empty() || m_document.problems().empty()));
    // Equal findings may still have other quick fixes.
    m_findings = findings;
    m_race = race;
    if (differs) {
        m_listed.reset();
        refill();
    }
}

Problems ProblemList::currentProblems() const {
    Problems problems = m_document.problems();
    if (m_race == Race::Run) {
        problems.insert(problems.end(), m_findings.begin(), m_findings.end());
    }
    return problems;
}

void ProblemList::addRow(const Problem& problem, bool isStale) {
    auto* item =
        new QTreeWidgetItem(this, {m_document.inUnits(textOf(problem.message)), textOf(placeOf(problem.position) + " "),
                                   problem.otherFixes.empty() ? textOf(problem.fix.label) : "Fix It…",
                                   problem.severity == Severity::Warning ? "Dismiss" : ""});
    item->setIcon(0, problem.severity == Severity::Error ? m_errorIcon : m_warningIcon);
    item->setToolTip(0, literalTip(textOf(describe(problem))));
    item->setForeground(1, palette().placeholderText());
    if (isStale) {
        item->setText(1, "stale ");
        item->setFlags(Qt::NoItemFlags);
    }
}

void ProblemList::refill() {
    // They are those of an earlier track until the check is done.
    setEnabled(!m_document.isChecking());
    if (m_document.isChecking()) {
        Q_EMIT titleChanged("Problems (checking…)");
        return;
    }
    Problems problems = m_document.problems();
    problems.insert(problems.end(), m_findings.begin(), m_findings.end());
    Q_EMIT titleChanged(problems.empty() ? "Problems" : QString("Problems (%1)").arg(problems.size()));
    const std::vector<Dismissal>& dismissed = m_document.track().dismissed;
    if (std::exchange(m_listed, std::pair(problems, dismissed)) == std::pair(problems, dismissed)) {
        return;
    }
    // The lab's findings come late, and must not lose the designer's place among the checks'.
    const QString current = currentItem() != nullptr ? currentItem()->toolTip(0) : QString();
    clear();
    for (int row = 0; row < std::min<std::ptrdiff_t>(std::ssize(problems), mostRows); ++row) {
        addRow(problems[row], m_race != Race::Run && row >= std::ssize(m_document.problems()));
        if (topLevelItem(row)->toolTip(0) == current) {
            setCurrentItem(topLevelItem(row));
        }
    }
    if (problems.empty() || problems.size() > mostRows) {
        const QString text = problems.empty() ? allClear() : QString("And %1 more.").arg(problems.size() - mostRows);
        (new QTreeWidgetItem(this, QStringList{text}))->setFlags(Qt::NoItemFlags);
    }
    for (int index = 0; index < std::min<std::ptrdiff_t>(std::ssize(dismissed), mostRows); ++index) {
        const Dismissal& dismissal = dismissed[index];
        auto* item = new QTreeWidgetItem(
            this, {"Dismissed: " + textOf(dismissal.message.empty() ? dismissal.rule : dismissal.message),
                   textOf(placeOf(dismissal.position) + " "), "", "Restore"});
        item->setData(0, dismissalRole, index);
        item->setToolTip(0, literalTip(item->text(0)));
        for (const int column : {0, 1}) {
            item->setForeground(column, palette().placeholderText());
        }
    }
}

QString ProblemList::allClear() const {
    if (m_race != Race::Run) {
        return m_race == Race::Off ? "None found, but no driver has tried the track: Lab > Race Each Edit is off."
                                   : "None so far. Drivers are trying the track…";
    }
    const bool mayBeUnfinished =
        std::ranges::count(m_document.track().dismissed, "unfinished-race", &Dismissal::rule) > 0;
    return mayBeUnfinished ? "None but those that you have dismissed."
                           : "None. Drivers have finished the track, so it is ready to drive and to export.";
}

void ProblemList::goTo(int row) {
    const Problems problems = currentProblems();
    if (row < 0 || row >= std::min<std::ptrdiff_t>(std::ssize(problems), mostRows)) {
        return;
    }
    const Problem& problem = problems[row];
    setCurrentItem(topLevelItem(row));
    if (problem.object) {
        m_tools.reveal(Selection::of(*problem.object));
    }
    Q_EMIT placeChosen(problem.position);
}

void ProblemList::goToNext() {
    if (m_document.finishChecking() && !currentProblems().empty()) {
        goTo((indexOfTopLevelItem(currentItem()) + 1) % std::min<int>(std::ssize(currentProblems()), mostRows));
    }
}

void ProblemList::fixCurrent() {
    if (!m_document.finishChecking()) {
        return;
    }
    const Problems problems = currentProblems();
    const auto first =
        std::ranges::find_if(problems, [](const Problem& problem) { return !problem.fix.label.empty(); });
    fix(currentItem() != nullptr ? indexOfTopLevelItem(currentItem()) : static_cast<int>(first - problems.begin()));
}

void ProblemList::fix(int row) {
    if (m_document.isChecking()) {
        return;
    }
    const Problems problems = currentProblems();
    const QuickFix fix = row < std::ssize(problems) ? problems[row].fix : QuickFix{};
    if (fix.label.empty()) {
        Q_EMIT m_document.refused("There is no obvious quick fix for that");
        return;
    }
    if (problems[row].otherFixes.empty()) {
        m_document.fix(problems[row], fix);
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Its fixes are for the track as it is now.
    connect(&m_document, &Document::trackChanged, menu, &QMenu::close);
    std::vector fixes{fix};
    fixes.insert(fixes.end(), problems[row].otherFixes.begin(), problems[row].otherFixes.end());
    for (const QuickFix& each : fixes) {
        menu->addAction(textOf(each.label), this,
                        [this, each, problem = problems[row]] { m_document.fix(problem, each); });
    }
    menu->popup(viewport()->mapToGlobal(visualRect(model()->index(row, fixColumn)).bottomLeft()));
    menu->setActiveAction(menu->actions().front());
}

void ProblemList::dismissCurrent() {
    if (m_document.finishChecking()) {
        const Problems problems = currentProblems();
        const auto first = std::ranges::find(problems, Severity::Warning, &Problem::severity);
        dismiss(currentItem() != nullptr ? indexOfTopLevelItem(currentItem())
                                         : static_cast<int>(first - problems.begin()));
    }
}

void ProblemList::dismiss(int row) {
    const Problems problems = currentProblems();
    if (!m_document.isChecking()) {
        m_document.apply("Dismiss Warning", row < std::ssize(problems)
                                                ? chicane::dismiss(m_document.track(), problems[row])
                                                : fail("There is no warning to dismiss"));
    }
}

void ProblemList::restore(int dismissal) {
    Track track = m_document.track();
    if (dismissal < std::ssize(track.dismissed)) {
        track.dismissed.erase(track.dismissed.begin() + dismissal);
        m_document.apply("Restore Warning", Result<Track>(track));
    }
}

} // namespace chicane
