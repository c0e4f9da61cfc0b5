#include "widgets/viewport/viewport.h"

#include "widgets/viewport/residents.h"

#include "widgets/shell/key_bindings.h"
#include <QKeyEvent>
#include <QPainter>

namespace chicane {
namespace {

constexpr int frameMilliseconds = 16;
constexpr int mostMillisecondsOfGivingWay = 60;
/// The picture comes a frame late, and a new mesh or size takes Qt3D one more.
constexpr int framesToSettle = 3;
/// The first picture also waits for the shaders.
constexpr int framesToStart = 5;
constexpr double leastDistance = 30;

/// Far enough to see a mountain whole, and else as far as the tiles can be drawn.
double mostDistanceOver(const Ground& ground) {
    return ground.isTerrain ? 16'000 : 4000;
}

/// To the right, upwards and ahead.
constexpr std::array<std::pair<int, Vec3>, 6> flightKeys{{{Qt::Key_D, {1, 0, 0}},
                                                          {Qt::Key_A, {-1, 0, 0}},
                                                          {Qt::Key_E, {0, 1, 0}},
                                                          {Qt::Key_Q, {0, -1, 0}},
                                                          {Qt::Key_W, {0, 0, 1}},
                                                          {Qt::Key_S, {0, 0, -1}}}};

} // namespace

Viewport::Viewport(Document& document, ToolBox& tools, SceneRenderer* renderer)
    : EditingView(tools),
      m_document(document),
      m_renderer(renderer),
      m_pane(*this, [this](QPainter& painter) { paintMarks(painter); }) {
    setObjectName("viewport");
    m_frameTimer.setTimerType(Qt::PreciseTimer);
    m_frameTimer.setInterval(frameMilliseconds);
    connect(&m_frameTimer, &QTimer::timeout, this, &Viewport::drawFrame);
    connect(&document, &Document::shownChanged, this, &Viewport::redraw);
    connect(&document, &Document::trackChanged, this, [this] {
        m_sinceEdit.start();
        setTouring(false);
        // A whole landscape may have come or gone.
        if (std::abs(ground().clearanceOf(m_orbit.target)) > m_orbit.distance / 2 &&
            (ground().isTerrain || m_orbit.target.y > maxLevels * levelHeight)) {
            m_orbit.target = ground().under(m_orbit.target);
        }
    });
    connect(&tools, &ToolBox::currentChanged, this, &Viewport::redraw);
    connect(&tools, &ToolBox::changed, this, [this] { m_pane.update(); });
    m_waterTimer.setSingleShot(true);
    m_waterTimer.setInterval(2 * frameMilliseconds);
    connect(&m_waterTimer, &QTimer::timeout, this, [this] {
        m_framesOwed = std::max(m_framesOwed, 1);
        drawFrame();
    });
}

void Viewport::frame(const Box& box) {
    const Vec2 halfExtent = m_orbit.camera(size(), ground()).halfExtent();
    m_orbit.target = box.centre();
    m_orbit.distance = std::clamp(0.5 * glm::length(box.size()) / std::min(halfExtent.x, halfExtent.y), leastDistance,
                                  mostDistanceOver(ground()));
    redraw();
}

Eye Viewport::eye() const {
    const Camera camera = m_orbit.camera(size(), ground());
    return {camera.eye, camera.axes()[2] * (handleReachPixels * 2 * camera.halfExtent().y / camera.pixels.height())};
}

void Viewport::lookAt(const Box& area) {
    m_orbit.target = ground().under(area.centre());
    m_orbit.distance = std::clamp(1.25 * area.size().z, leastDistance, mostDistanceOver(ground()));
    redraw();
}

void Viewport::setTouring(bool isTouring) {
    if (isTouring != m_tour.has_value()) {
        m_tour = isTouring ? std::optional(RouteTour(m_document.baked().level)) : std::nullopt;
        m_sinceFrame.invalidate();
        redraw();
        Q_EMIT tourChanged();
    }
}

void Viewport::setGridShown(bool shown) {
    m_gridShown = shown;
    redraw();
}

void Viewport::setLook(Look look) {
    m_look = look;
    m_pane.clear();
    redraw();
}

void Viewport::setQuality(std::optional<Quality> quality) {
    m_pane.clear();
    if (hasOpenGl()) {
        m_renderer->setQuality(quality);
    }
    redraw();
}

Camera Viewport::camera() const {
    return m_tour ? m_tour->camera(size()) : m_orbit.camera(size(), ground());
}

QImage Viewport::photograph(Camera camera, const QSize& pixels) const {
    camera.pixels = pixels;
    SceneBuilder builder;
    builder.setQuality(Quality::High);
    return SceneRenderer::photograph(
        builder.sceneAtRest(m_document.shown().level, camera, m_document.visibility().hidden, std::nullopt), pixels);
}

void Viewport::redraw() {
    if (m_look != Look::Colour) {
        update();
    }
    m_framesOwed = m_pane.picture() ? framesToSettle : framesToStart;
    if (hasOpenGl() && !m_frameTimer.isActive()) {
        m_frameTimer.start();
    }
}

Scene Viewport::nextScene() {
    m_sceneBuilder.setQuality(m_renderer->quality());
    Scene scene = m_sceneBuilder.sceneAtRest(m_document.shown().level, camera(), m_document.visibility().hidden,
                                             m_tour ? std::nullopt : tools().levelInFocus());
    scene.showsGrid = m_gridShown && !m_tour;
    scene.seconds = m_waterSeconds;
    // Only a GPU can keep water moving without slowing the editing.
    const auto isWater = [](const Drawing& drawing) {
        return drawing.finish == Finish::Water || drawing.finish == Finish::Ripples;
    };
    if (m_renderer->quality() == Quality::High && isActiveWindow() && std::ranges::any_of(scene.drawings, isWater)) {
        m_waterTimer.start();
    }
    return scene;
}

bool Viewport::flies(int key) const {
    return isRightButtonDown() && std::ranges::count(flightKeys, key, &std::pair<int, Vec3>::first) > 0;
}

void Viewport::fly(double seconds) {
    constexpr double lowestEye = 4;
    constexpr double longestFrameSeconds = 0.1;
    if (!isRightButtonDown()) {
        m_flightKeys.clear();
    }
    if (m_flightKeys.empty()) {
        return;
    }
    Vec3 eye = m_orbit.eye();
    // Faster from higher up, so that the ground passes at much the same rate.
    const double stride = (80 + 1.5 * ground().clearanceOf(eye)) * std::min(seconds, longestFrameSeconds);
    for (const auto& [key, way] : flightKeys) {
        if (m_flightKeys.contains(key)) {
            eye += (rightOf(m_orbit.forward()) * way.x + up * way.y + m_orbit.forward() * way.z) * stride;
        }
    }
    eye.y = ground().heightAt(eye) + std::clamp(ground().clearanceOf(eye), lowestEye, mostDistanceOver(ground()));
    m_orbit.lookFrom(eye, ground(), mostDistanceOver(ground()));
    m_framesOwed = framesToSettle;
}

bool Viewport::event(QEvent* event) {
    const bool isKey =
        event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->modifiers() == Qt::NoModifier;
    if (m_tour && (isKey || event->type() == QEvent::MouseButtonPress || event->type() == QEvent::Hide)) {
        setTouring(false);
        return true;
    }
    if (event->type() == QEvent::ShortcutOverride && flies(positionOf(*static_cast<QKeyEvent*>(event)))) {
        event->accept();
        return true;
    }
    return EditingView::event(event);
}

void Viewport::drawFrame() {
    if (!isVisible() || size().isEmpty() || m_framesOwed == 0) {
        m_frameTimer.stop();
        return;
    }
    const bool givesWay = m_renderer->isSoftware() && m_sinceEdit.isValid() &&
                          !m_sinceEdit.hasExpired(mostMillisecondsOfGivingWay) && m_givesWay && m_givesWay();
    // And once more, so that the window can show what it waited for.
    if (std::exchange(m_gaveWay, givesWay) || givesWay) {
        return;
    }
    m_framesOwed = std::max(0, m_framesOwed - 1);
    const double seconds = m_sinceFrame.isValid() ? m_sinceFrame.nsecsElapsed() * 1e-9 : 0;
    m_sinceFrame.start();
    fly(seconds);
    m_waterSeconds += m_tour || m_renderer->quality() == Quality::High ? std::min(seconds, 0.1) : 0;
    if (m_tour) {
        m_tour->advance(std::min(seconds, 0.25));
        m_framesOwed = m_pane.picture() ? framesToSettle : m_framesOwed;
        setTouring(!m_tour->isOver());
    }
    ++m_frameCount;
    if (m_look != Look::Colour) {
        update();
        return;
    }
    std::optional<SceneRenderer::Picture> picture =
        m_renderer->render(std::array{nextScene()}, size() * devicePixelRatioF());
    // Until it has settled, what comes back may still be of a play-test.
    if (picture && (m_pane.picture() || m_framesOwed == 0)) {
        m_pane.show(std::move(*picture)).update();
    }
}

void Viewport::paintAsConsole(QPainter& painter) {
    const Camera camera = m_orbit.camera(size(), ground());
    const Result<CutTool::SharedStage>& stage = tools().cutTool().stage();
    std::vector<vb::Line> lines;
    Caption caption{Qt::AlignLeft | Qt::AlignBottom, "NO STAGE"};
    if (stage) {
        Residents residents(*tools().cutTool().layout().route, *stage);
        residents.placeAt(m_orbit.target);
        lines = residents.lines();
        caption.text = residents.caption();
    }
    // The screen shows the part of the view that it covers, so the pointer still finds what is under it.
    Camera narrowed = camera;
    const double share = consoleScreenIn(rect(), Look::Mono).height() / height();
    narrowed.fieldOfViewDegrees = std::atan(camera.halfExtent().y * share) * 360 / pi;
    paintConsole(painter, rect(), m_look, consolePicture(m_look, narrowed, lines, {&caption, 1}));
    if (underMouse() && m_look != Look::SideBySide) {
        paintOverlay(painter, tools().overlay(Box{camera.eye, camera.eye}.grown(camera.farDistance), eye()), camera);
    }
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_look != Look::Colour) {
        paintAsConsole(painter);
        return;
    }
    if (!m_pane.picture()) {
        painter.fillRect(rect(), palette().base());
        if (!hasOpenGl()) {
            painter.setPen(palette().color(QPalette::Text));
            painter.drawText(rect().adjusted(32, 0, -32, 0), Qt::AlignCenter | Qt::TextWordWrap,
                             "The 3D view and driving need OpenGL 3.3, which this display does not offer.\n\n"
                             "The plan, the checks and the exports work without it. On Debian, the package "
                             "libgl1-mesa-dri provides OpenGL even with no graphics card.");
        }
        return;
    }
    m_pane.paint(painter);
}

void Viewport::paintMarks(QPainter& painter) {
    if (m_tour || !m_pane.picture()) {
        return;
    }
    Camera camera = m_pane.picture()->cameras.front();
    camera.pixels = size();

    paintOverlay(painter,
                 tools().overlay(
                     Box{camera.eye, camera.eye}.grown(camera.farDistance * (ground().isTerrain ? 0.5 : 0.33)), eye()),
                 camera);
}

std::optional<Pointer> Viewport::pointerAt(const QPointF& pixel) const {
    const Camera camera = m_orbit.camera(size(), ground());
    if (!hasOpenGl()) {
        return std::nullopt;
    }
    Vec3 ray = camera.rayThrough(pixel);
    // Just on the horizon, the line of sight would never reach the ground, even backwards.
    ray.y = std::abs(ray.y) < 1e-4 ? 1e-4 : ray.y;
    const Vec3 origin = flat(camera.eye - ray * (camera.eye.y / ray.y));
    const std::optional<Vec3> seen = ground().firstHit(camera.eye, ray, camera.farDistance);
    const double reach = eye().reachAt(seen.value_or(camera.target));
    return Pointer{.origin = origin,
                   .towardsViewer = ray / ray.y,
                   .reach = reach,
                   .eye = eye(),
                   .seesGround = seen.has_value(),
                   .baked = &m_document.baked()};
}

void Viewport::dragView(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, const QPointF& from,
                        const QPointF& to) {
    constexpr double degreesPerPixel = 0.35;
    if (button == Qt::RightButton) {
        const Vec3 eye = m_orbit.eye();
        m_orbit.headingDegrees -= (to.x() - from.x()) * degreesPerPixel;
        m_orbit.pitchDegrees = std::clamp(m_orbit.pitchDegrees + (to.y() - from.y()) * degreesPerPixel, 6.0, 88.0);
        // Shift too, since many window managers keep Alt+drag for themselves.
        if (!modifiers.testAnyFlags(Qt::AltModifier | Qt::ShiftModifier)) {
            m_orbit.lookFrom(eye, ground(), mostDistanceOver(ground()));
        }
    } else if (const auto held = pointerAt(from), now = pointerAt(to);
               held && now && held->seesGround && now->seesGround) {
        // Level, since hills would make it lurch.
        const double height = ground().isTerrain ? m_orbit.target.y : 0;
        m_orbit.target += held->atHeight(height) - now->atHeight(height);
        if (ground().isTerrain && ground().clearanceOf(m_orbit.eye()) > 0) {
            m_orbit.lookFrom(m_orbit.eye(), ground(), mostDistanceOver(ground()));
        }
    }
    redraw();
}

void Viewport::zoomAt(const QPointF& pixel, double factor) {
    const double distance = std::clamp(m_orbit.distance / factor, leastDistance, mostDistanceOver(ground()));
    if (const std::optional<Pointer> anchor = pointerAt(pixel); anchor && anchor->seesGround) {
        m_orbit.target = glm::mix(ground().isTerrain ? anchor->ground() : anchor->atHeight(m_orbit.target.y),
                                  m_orbit.target, distance / m_orbit.distance);
    }
    m_orbit.distance = distance;
    redraw();
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

void Viewport::showEvent(QShowEvent* /*event*/) {
    m_pane.clear();
    redraw();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    if (flies(positionOf(*event))) {
        forgetRightClick();
        m_flightKeys.insert(positionOf(*event));
        redraw();
    } else {
        EditingView::keyPressEvent(event);
    }
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {

    if (!event->isAutoRepeat()) {
        m_flightKeys.erase(positionOf(*event));
    }
    EditingView::keyReleaseEvent(event);
}

} // namespace chicane
