#pragma once

#include "drawing/overlay.h"
#include "widgets/lab/lab_panel.h"
#include "widgets/lab/timeline.h"

class QDockWidget;
class QLabel;

namespace chicane {

struct EditorParts;

/// Joins the lab and the timeline to the window: their panels, commands, marks on the map and place in the status bar.
class LabBench final : public QObject {
    Q_OBJECT

public:
    /// Its panels go behind the given one's tab.
    LabBench(const EditorParts& parts, QDockWidget* beside);
    ~LabBench() override;

    LiveLab& lab() { return m_lab; }
    void addMenu();

private:
    void mark(Overlay& overlay, const Box& region) const;
    void showLapTime();
    void takeOver(int tick);

    const EditorParts& m_parts;
    LiveLab m_lab;
    LabPanel* m_panel;
    Timeline* m_timeline;
    QLabel* m_lapTime;
    QDockWidget* m_labDock;
    QDockWidget* m_timelineDock;
    bool m_showsLap = true;
    bool m_showsLab = false;
    bool m_showsTimeline = false;
};

} // namespace chicane
