#pragma once

#include "widgets/tools/tool_box.h"

#include <QTreeWidget>

namespace chicane {

/// What the checks found. A click goes to the place, and a button mends what has an obvious mend.
class ProblemList final : public QTreeWidget {
    Q_OBJECT

public:
    ProblemList(Document& document, ToolBox& tools);

    void goToNext();
    /// The one that was last gone to, or else the first that has a mend.
    void mendCurrent();

    QSize sizeHint() const override { return {700, 80}; }
    QSize minimumSizeHint() const override { return {100, 24}; }

Q_SIGNALS:
    void placeChosen(const chicane::Vec3& position);
    void titleChanged(const QString& title);

private:
    void refill();
    void addRow(const Problem& problem);
    void goTo(int row);
    void mend(int row);

    Document& m_document;
    ToolBox& m_tools;
    std::optional<Problems> m_listed;
    QIcon m_errorIcon;
    QIcon m_warningIcon;
};

} // namespace chicane
