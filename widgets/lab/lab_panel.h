#pragma once

#include "core/analysis/lab/replay.h"
#include "widgets/lab/lap_chart.h"

class QListWidget;
class QPushButton;

namespace chicane {

/// The chart of the lap, and what the lab found, with buttons to watch and to fix it.
class LabPanel final : public QWidget {
    Q_OBJECT

public:
    LabPanel(const LiveLab& lab, Document& document);

    LapChart& chart() const { return *m_chart; }
    QSize sizeHint() const override { return {700, 80}; }

Q_SIGNALS:
    void placeChosen(const chicane::Vec3& position);
    void runChosen(const chicane::lab::Replay& run);

private:
    void refill();
    void showButtons();
    /// Null if none is chosen, or it is stale.
    const Problem* chosenProblem() const;
    const lab::Shortcut* chosenShortcut() const;
    void watch();
    void perform(const QuickFix& fix);

    const LiveLab& m_lab;
    Document& m_document;
    LapChart* m_chart;
    QListWidget* m_list;
    QPushButton* m_watch;
    QPushButton* m_fix;
    QPushButton* m_wall;
    QStringList m_listed;
};

} // namespace chicane
