#pragma once

#include "widgets/play/console_race.h"
#include "widgets/play/hud.h"
#include "widgets/play/race_art.h"
#include "widgets/sound/speaker.h"
#include "widgets/viewport/scene_pane.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace chicane {

/// Runs a Game in a widget, with its pictures and sound. The editor and the player both show this.
class GameView final : public QWidget {
    Q_OBJECT

public:
    /// The renderer must outlive it.
    GameView(Programme programme, GameSettings settings, SceneRenderer& renderer);

    Game& game() { return m_game; }
    /// The cuts are those of the first level.
    void setLook(Look look, const std::vector<Vec3>& cuts);
    /// At first, as many as the screen shows.
    void setMostFramesPerSecond(double rate);
    /// How many pictures have been shown.
    int frameCount() const { return m_frameCount; }
    /// What the first player's camera sees, at high quality and with nothing written on it.
    QImage photograph(const QSize& pixels);

Q_SIGNALS:
    void left();

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void drawFrame();
    std::vector<Scene> scenes();
    Scene sceneOf(SceneBuilder& builder, SceneBuilder::Pane pane, const QSizeF& pixels);
    void paintOverPicture(QPainter& painter);
    /// With three players, the fourth quarter follows the last car.
    int paneCount() const { return m_game.viewCount() == 3 ? 4 : m_game.viewCount(); }
    QRectF shareOfPane(int pane) const;
    QRect pixelsOfPane(int pane) const;

    Game m_game;
    SceneRenderer& m_renderer;
    SceneBuilder m_sceneBuilder;
    RaceArt m_art;
    RaceMap m_minimap;
    Speaker m_speaker;
    std::optional<ConsoleRace> m_console;
    ScenePane m_pane;
    QTimer m_frameTimer;
    QElapsedTimer m_sinceFrame;
    int m_framesToSkip = 3; ///< What the renderer gives first is left over from its last user.
    int m_frameCount = 0;
};

} // namespace chicane
