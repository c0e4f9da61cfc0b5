#include "widgets/play/game_view.h"

#include "widgets/play/race_sound.h"
#include "widgets/play/screens.h"

#include <QKeyEvent>
#include <QScreen>

namespace chicane {

GameView::GameView(Programme programme, GameSettings settings, SceneRenderer& renderer)
    : m_game(std::move(programme), settings),
      m_renderer(renderer),
      m_pane(*this, [this](QPainter& painter) { paintOverPicture(painter); }) {
    setObjectName("game");
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    m_frameTimer.setTimerType(Qt::PreciseTimer);
    connect(&m_frameTimer, &QTimer::timeout, this, &GameView::drawFrame);
    setMostFramesPerSecond(std::max(60.0, screen()->refreshRate()));
}

void GameView::setMostFramesPerSecond(double rate) {
    m_frameTimer.start(static_cast<int>(1000 / rate));
}

void GameView::setLook(Look look, const std::vector<Vec3>& cuts) {
    m_console.reset();
    m_pane.clear();
    if (look != Look::Colour) {
        m_console.emplace(look, cuts);
    }
}

QRectF GameView::shareOfPane(int pane) const {
    const int columns = paneCount() > 2 ? 2 : 1;
    const int row = pane / columns;
    const QSizeF size{1.0 / columns, paneCount() > 1 ? 0.5 : 1};
    return {{pane % columns * size.width(), row * size.height()}, size};
}

QRect GameView::pixelsOfPane(int pane) const {
    return QTransform::fromScale(width(), height()).mapRect(shareOfPane(pane)).toRect();
}

Scene GameView::sceneOf(SceneBuilder& builder, SceneBuilder::Pane pane, const QSizeF& pixels) {
    const PlaySession& session = m_game.session();
    // The lobby shows a blackout as it is before the start.
    const Sky sky = Sky::of(session.level(), m_game.phase() == Game::Phase::Lobby ? 0 : session.seconds());
    const int racer = std::min(pane.index, session.state().racerCount - 1);
    RaceCamera follower = m_game.cameraOf(racer);
    while (pane.index >= m_game.viewCount() && follower.mount() != RaceCamera::Mount::Overhead) {
        follower.takeNextMount();
    }
    Scene scene = builder.sceneOfRace(session.level(), session.state(), follower.camera(session.level(), pixels), sky,
                                      std::max(0.0, session.seconds()), pane);
    m_art.addTo(scene, session, follower.isOnBoard() ? racer : noIndex);
    const auto& ghost = m_game.programme().ghost;
    if (ghost && m_game.phase() != Game::Phase::Lobby && ghost->grid == session.level().grid) {
        m_art.addGhost(scene, session, *ghost);
    }
    return scene;
}

std::vector<Scene> GameView::scenes() {
    m_sceneBuilder.setQuality(m_renderer.quality());
    std::vector<Scene> all;
    for (int pane = 0; pane < paneCount(); ++pane) {
        all.emplace_back(sceneOf(m_sceneBuilder, {pane, paneCount()}, pixelsOfPane(pane).size())).area =
            shareOfPane(pane);
    }
    return all;
}

QImage GameView::photograph(const QSize& pixels) {
    SceneBuilder builder;
    builder.setQuality(Quality::High);
    return SceneRenderer::photograph(sceneOf(builder, {}, pixels), pixels);
}

void GameView::drawFrame() {
    if (!isVisible() || size().isEmpty()) {
        return;
    }
    const double seconds = m_sinceFrame.isValid() ? m_sinceFrame.nsecsElapsed() * 1e-9 : 0;
    m_sinceFrame.start();
    const auto fireworksBy = [](double time) { return static_cast<int>(std::ceil(time / secondsBetweenFireworks)); };
    const int fireworksBefore = fireworksBy(m_game.phaseSeconds());
    m_game.advance(seconds);

    std::vector<Happening> happenings = m_game.takeHappenings();
    if (m_game.phase() == Game::Phase::Scoreboard && m_game.match().isOver() &&
        fireworksBy(m_game.phaseSeconds()) > fireworksBefore) {
        // They die away, so that a scoreboard left standing does not bang for ever.
        happenings.push_back({Cue::Firework, noIndex, std::max(0.0, 1 - m_game.phaseSeconds() / 8)});
    }
    const std::vector<Scene> shown = scenes();
    const GameSettings& settings = m_game.settings();
    m_speaker.play(soundscapeOf(m_game, std::span(shown).first(m_game.viewCount()), happenings),
                   settings.isMuted() ? 0 : squared(settings.volumePercent() / 100.0));

    if (m_console) {
        m_console->follow(m_game);
        ++m_frameCount;
        repaint();
        return;
    }
    // Two thirds of a software renderer's time go to pixels. The display over the picture stays sharp.
    const double resolution = m_renderer.quality() == Quality::Low ? (paneCount() > 2 ? 2.0 / 3 : 0.75) : 1;
    std::optional<SceneRenderer::Picture> picture =
        m_renderer.render(shown, size() * (devicePixelRatioF() * resolution));
    m_framesToSkip = std::max(0, m_framesToSkip - 1);
    if (picture && m_framesToSkip == 0) {
        ++m_frameCount;
        m_pane.show(std::move(*picture)).repaint();
    }
}

void GameView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_console) {
        painter.fillRect(rect(), Qt::black);
        for (int racer = 0; racer < m_game.viewCount(); ++racer) {
            m_console->paint(painter, pixelsOfPane(racer), m_game, racer);
        }
        if (m_game.phase() != Game::Phase::Racing) {
            paintScreen(painter, rect(), m_game);
        }
        return;
    }
    m_pane.paint(painter);
}

void GameView::paintOverPicture(QPainter& painter) {
    const std::vector<Camera> cameras = m_pane.picture() ? m_pane.picture()->cameras : std::vector<Camera>{};
    const bool showsHud = m_game.phase() == Game::Phase::Racing || m_game.phase() == Game::Phase::Paused;
    for (int racer = 0; showsHud && racer < std::min<int>(m_game.viewCount(), cameras.size()); ++racer) {
        paintHud(painter, pixelsOfPane(racer), m_game, racer, cameras[racer], m_minimap);
    }
    paintScreen(painter, rect(), m_game);
}

void GameView::keyPressEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat()) {
        m_game.pressKey(positionOf(*event));
    }
    if (m_game.phase() == Game::Phase::Left) {
        Q_EMIT left();
    }
}

void GameView::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat()) {
        m_game.controls().releaseKey(positionOf(*event));
    }
}

void GameView::focusOutEvent(QFocusEvent* /*event*/) {
    m_game.releaseAllKeys();
}

} // namespace chicane
