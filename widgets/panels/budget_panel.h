#pragma once

#include "widgets/shell/command_set.h"
#include "widgets/tools/tool_box.h"

#include <QTimer>
#include <QWidget>

class QHBoxLayout;
class QLabel;
class QTreeWidget;

namespace chicane {

/// Whether the track fits a Virtual Boy: what stands in the way, then a row for each window of three segments.
class BudgetPanel final : public QWidget {
    Q_OBJECT

public:
    BudgetPanel(Document& document, ToolBox& tools);

    void addButtons(const CommandSet& commands);
    QSize sizeHint() const override { return {700, 190}; }

Q_SIGNALS:
    void placeChosen(const chicane::Vec3& position);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refill();
    void addProblem(const Problem& problem);
    void addWindow(const vb::Stage& stage, int segment);

    ToolBox& m_tools;
    QHBoxLayout* m_top;
    QLabel* m_summary;
    QTreeWidget* m_rows;
    std::vector<Vec3> m_places;                ///< Beside the rows.
    std::shared_ptr<const Route> m_shownRoute; ///< Tells one layout from another.
    QTimer m_refillTimer;
};

} // namespace chicane
