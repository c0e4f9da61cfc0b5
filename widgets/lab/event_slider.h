#pragma once

#include "core/analysis/lab/replay.h"

#include <QSlider>

namespace chicane {

/// The timeline's slider, with a mark for each event of the replay. The pointer names the mark that it is on.
class EventSlider final : public QSlider {
    Q_OBJECT

public:
    EventSlider();

    void setMarks(std::vector<lab::Replay::Mark> marks);
    /// What happened near this pixel, a line to an event.
    QStringList eventsAt(int x) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    int pixelOf(int tick) const;

    std::vector<lab::Replay::Mark> m_marks;
};

} // namespace chicane
