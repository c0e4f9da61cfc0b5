#pragma once

#include "core/analysis/lab/lab.h"
#include "widgets/document/document.h"

#include <QFutureWatcher>
#include <QThreadPool>
#include <QTimer>

namespace chicane {

/// Keeps the lab's results in step with the document, on a thread of its own.
class LiveLab final : public QObject {
    Q_OBJECT

public:
    /// The lap, and what is selected: quick enough to follow a drag.
    struct QuickRun {
        std::shared_ptr<const void> bake; ///< The identity of the one that it is for.
        lab::Lap lap;
        std::vector<lab::Jump> jumps;
        std::vector<lab::BeamRideStudy> beams;
        std::vector<lab::StuntStudy> stunts; ///< Those that a drag is changing.
    };

    /// Everything, once the designer pauses.
    struct FullRun {
        std::shared_ptr<const void> bake;
        lab::Findings findings;
    };

    explicit LiveLab(Document& document);
    ~LiveLab() override { m_task->cancel(); }

    bool isOn() const { return m_isOn; }
    void setOn(bool isOn);

    const QuickRun& quickRun() const { return m_quickRun; }
    const FullRun& fullRun() const { return m_fullRun; }
    bool isQuickRunStale() const { return m_quickRun.bake != m_document.shown().identity; }
    bool isFullRunStale() const { return m_fullRun.bake != m_document.shown().identity; }
    /// Before the last edit, or before the drag that is under way.
    std::optional<double> earlierLapSeconds() const { return m_earlierLapSeconds; }
    /// Whether the lap of an edit that is done, and no longer a drag, is being driven.
    bool isTimingEdit() const { return m_quickRunTrack && !m_quickRunWatcher.isFinished(); }

Q_SIGNALS:
    void changed();

private:
    void noteShown();
    void noteChange();
    void startQuickRun();
    void takeQuickRun();
    void startFullRun();
    void takeFullRun();

    Document& m_document;
    bool m_isOn = true;
    bool m_owesQuickRun = false;
    std::shared_ptr<const void> m_lastShown;
    QuickRun m_quickRun;
    FullRun m_fullRun;
    Track m_lastTrack;                      ///< Of the last quick run that was not of a preview.
    std::optional<double> m_lastLapSeconds; ///< The same.
    std::optional<double> m_earlierLapSeconds;
    std::optional<Track> m_quickRunTrack; ///< Of the quick run under way; nothing for a preview.
    std::shared_ptr<Task> m_task = std::make_shared<Task>();
    QTimer m_pause;
    QTimer m_rest; ///< Between the quick runs of a drag, which would else keep a core from drawing.
    // Only the pool's one thread uses these. A drag's laps are a little inexact, so an edit's never begin from them.
    lab::LapMemory m_memory;
    lab::LapMemory m_dragMemory{.tolerance = 0.02};
    QThreadPool m_pool;
    QFutureWatcher<std::optional<QuickRun>> m_quickRunWatcher;
    QFutureWatcher<std::optional<FullRun>> m_fullRunWatcher;
};

} // namespace chicane
