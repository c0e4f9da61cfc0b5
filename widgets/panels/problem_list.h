#pragma once

#include "widgets/tools/tool_box.h"

#include <QTreeWidget>

namespace chicane {

/// What the checks and the lab found. A click goes to the place, and buttons make a quick fix or dismiss a warning.
class ProblemList final : public QTreeWidget {
    Q_OBJECT

public:
    ProblemList(Document& document, ToolBox& tools);

    /// Whether the lab has raced the track as it is now.
    enum class Race : std::uint8_t { Awaited, Run, Off };

    /// The lab's, which follow the checks' own. Stale ones are only shown.
    void showFindings(const Problems& findings, Race race);

    bool hasAny() const { return !m_document.problems().empty() || (m_race == Race::Run && !m_findings.empty()); }
    void goToNext();
    /// The one that was last gone to, or else the first that has a quick fix.
    void fixCurrent();
    /// The one that was last gone to, or else the first warning.
    void dismissCurrent();

    QSize sizeHint() const override { return {700, 80}; }
    QSize minimumSizeHint() const override { return {100, 24}; }

Q_SIGNALS:
    void placeChosen(const chicane::Vec3& position);
    void titleChanged(const QString& title);

private:
    void refill();
    void addRow(const Problem& problem, bool isStale);
    /// Those that can be gone to and fixed, in the order of the rows.
    Problems currentProblems() const;
    void goTo(int row);
    void fix(int row);
    void dismiss(int row);
    void restore(int dismissal);
    void press(const QModelIndex& index);
    QString allClear() const;

    Document& m_document;
    ToolBox& m_tools;
    Problems m_findings;
    Race m_race = Race::Awaited;
    std::optional<std::pair<Problems, std::vector<Dismissal>>> m_listed;
    QIcon m_errorIcon;
    QIcon m_warningIcon;
};

} // namespace chicane
