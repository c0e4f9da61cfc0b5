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
    struct Glance {
        std::shared_ptr<const Route> route; ///< Of the bake that it is for; each has its own.
        lab::Lap lap;
        std::vector<lab::Jump> jumps;
        std::vector<lab::BeamRideStudy> beams;
    };

    /// Everything, once the designer pauses.
    struct Survey {
        std::shared_ptr<const Route> route;
        lab::Findings findings;
    };

    explicit LiveLab(Document& document);
    ~LiveLab() override { m_task->cancel(); }

    bool isOn() const { return m_isOn; }
    void setOn(bool isOn);

    const Glance& glance() const { return m_glance; }
    const Survey& survey() const { return m_survey; }
    bool isGlanceStale() const { return m_glance.route != m_document.shown().level.route; }
    bool isSurveyStale() const { return m_survey.route != m_document.shown().level.route; }
    /// Before the last edit, or before the drag that is under way.
    std::optional<double> earlierLapSeconds() const { return m_earlierLapSeconds; }

Q_SIGNALS:
    void changed();

private:
    void noteChange();
    void startGlance();
    void takeGlance();
    void startSurvey();
    void takeSurvey();

    Document& m_document;
    bool m_isOn = true;
    bool m_owesGlance = false;
    Glance m_glance;
    Survey m_survey;
    Track m_lastTrack;                      ///< Of the last glance that was not of a preview.
    std::optional<double> m_lastLapSeconds; ///< The same.
    std::optional<double> m_earlierLapSeconds;
    std::optional<Track> m_glancedTrack; ///< Of the glance under way; nothing for a preview.
    std::shared_ptr<Task> m_task = std::make_shared<Task>();
    QTimer m_pause;
    QTimer m_rest; ///< Between the glances of a drag, which would else keep a core from drawing.
    QThreadPool m_pool;
    QFutureWatcher<std::optional<Glance>> m_glanceWatcher;
    QFutureWatcher<std::optional<Survey>> m_surveyWatcher;
};

} // namespace chicane
