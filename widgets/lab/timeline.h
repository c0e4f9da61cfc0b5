#pragma once

#include "core/analysis/lab/replay.h"
#include "widgets/document/document.h"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QHBoxLayout;
class QLabel;
class QPushButton;

namespace chicane {

class EventSlider;

/// The last play-test, or a replay from a file, to scrub over the track and to take over from.
class Timeline final : public QWidget {
    Q_OBJECT

public:
    using SharedReplay = std::shared_ptr<const lab::Replay>;

    explicit Timeline(Document& document);

    /// Null until there is one.
    const SharedReplay& replay() const { return m_replay; }
    int tick() const;
    /// The quickest whole race from the track's own grid, if it is to be raced against.
    SharedReplay ghost() const;

    /// One that has just been made on the track as it is.
    void take(lab::Replay replay);
    void setPlaying(bool isPlaying);

    QSize sizeHint() const override { return {700, 80}; }

Q_SIGNALS:
    void changed();
    void takeOverChosen(int tick);

private:
    QPushButton* addButton(QHBoxLayout* row, const QString& name, const QString& text,
                           const std::function<void()>& run);
    void adopt(lab::Replay replay, std::optional<Baked> drivenOn);
    /// Whether that is the track and the art as they are now.
    bool isCurrent(const std::optional<Baked>& state) const;
    QString causeOfDifference() const;
    void refresh();
    void resumeBeforeChange();
    void open();
    void save();

    Document& m_document;
    SharedReplay m_replay;
    SharedReplay m_best;
    std::optional<Baked> m_drivenOn;     ///< The replay's state of the track, if that has been open.
    std::optional<Baked> m_bestDrivenOn; ///< The same for the best run.
    EventSlider* m_slider;
    QLabel* m_clock;
    QLabel* m_note;
    QCheckBox* m_racesGhost;
    QPushButton* m_play = nullptr;
    QPushButton* m_takeOver = nullptr;
    QPushButton* m_resume = nullptr;
    QPushButton* m_save = nullptr;
    QTimer m_player;
};

} // namespace chicane
