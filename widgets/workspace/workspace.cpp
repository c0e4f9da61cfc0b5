#include "widgets/workspace/workspace.h"

#include "core/baking/route/route_queries.h"
#include "core/edits/tiles/generator.h"

namespace chicane {

Workspace::Workspace(Document& document, ToolBox& tools, SceneRenderer* renderer)
    : m_document(document),
      m_tools(tools),
      m_plan(new PlanView(document, tools)),
      m_viewport(new Viewport(document, tools, renderer)) {
    addWidget(m_plan);
    addWidget(m_viewport);
    setChildrenCollapsible(false);
    setHandleWidth(3);
    splitAsUsual();
    connect(m_plan, &PlanView::viewMoved, this, [this] { m_viewport->lookAt(m_plan->projection().visible()); });
}

void Workspace::showViews(Views views) {
    m_views = views;
    arrange();
}

void Workspace::setGridShown(bool shown) {
    m_gridShown = shown;
    m_plan->setGridShown(shown);
    m_viewport->setGridShown(shown);
}

void Workspace::setLook(Look look) {
    m_viewport->setLook(look);
    if (isPlaying()) {
        m_game->setLook(look, m_document.track().cuts);
    }
}

void Workspace::focusView() {
    if (isPlaying()) {
        m_game->setFocus();
        return;
    }
    (m_plan->isHidden() ? static_cast<QWidget*>(m_viewport) : m_plan)->setFocus();
}

void Workspace::arrange() {
    m_plan->setVisible(!isPlaying() && m_views != Views::ThreeD);
    m_viewport->setVisible(!isPlaying() && m_views != Views::Plan);
    focusView();
}

Vec3 Workspace::placeOfInterest() const {
    return m_tools.pointer() ? m_tools.pointer()->surface() : m_plan->projection().centre;
}

Result<> Workspace::play(GameSettings settings, std::optional<LineUp> lineUp, std::optional<Vec3> from) {
    return start(settings, {.lineUp = std::move(lineUp)}, from);
}

Result<> Workspace::resume(GameSettings settings, lab::Replay replay, int tick) {
    const auto people =
        std::ranges::count(std::span(replay.setup.entrants).first(replay.setup.racers), false, &Entrant::isComputer);
    LineUp lineUp = settings.lineUp();
    lineUp.players.resize(std::clamp<std::size_t>(people, 1, lineUp.players.size()));
    lineUp.computers = replay.setup.racers - static_cast<int>(lineUp.players.size());
    replay.inputs.resize(std::min<std::size_t>(replay.inputs.size(), tick));
    return start(settings, {.lineUp = lineUp, .resumed = std::move(replay)}, std::nullopt);
}

Result<> Workspace::start(GameSettings settings, Programme programme, std::optional<Vec3> from) {
    m_tools.cancelGesture();
    // Taking the keyboard from the inspector makes it hand over what was typed.
    focusView();
    if (!m_viewport->hasOpenGl()) {
        return fail("Driving needs OpenGL 3.3, which this display does not offer");
    }
    if (!m_document.finishChecking()) {
        return {};
    }
    Level level = m_document.baked().level;
    if (from) {
        level.grid = gridAt(level, *from);
    } else if (programme.resumed) {
        level.grid = programme.resumed->grid;
    }
    if (!level.grid) {
        return fail("There is nowhere to start from: paint a road of three cells or more, or place waypoints");
    }
    m_tools.mouseLeft();
    programme.generate = [own = m_document.track(), assets = m_document.baked().assets,
                          random = Random(m_document.random().next())]() mutable -> std::optional<Level> {
        Result<Track> track = generateTrack(*assets, {random.next() % 100'000, RaceMode::Fetch, 32});
        if (!track) {
            return std::nullopt;
        }
        track->car = own.car;
        track->race.lighting = own.race.lighting;
        track->timeOfDay = own.timeOfDay;
        return bake(*track, assets).level;
    };
    programme.levels = {std::move(level)};
    programme.ghost = m_ghostSource ? m_ghostSource() : nullptr;
    programme.keep = [this](const lab::Replay& replay) { Q_EMIT raced(replay); };
    m_game = new GameView(std::move(programme), settings, m_viewport->renderer());
    m_game->setLook(m_viewport->look(), m_document.track().cuts);
    addWidget(m_game);
    connect(m_game, &GameView::left, this, &Workspace::stopPlaying);
    arrange();
    Q_EMIT playingChanged(true);
    return {};
}

void Workspace::stopPlaying() {
    if (isPlaying()) {
        m_game->game().keepRace();
        // It may be in the middle of the key press that led here. Hidden, it draws no more.
        m_game->hide();
        m_game->setParent(window());
        std::exchange(m_game, nullptr)->deleteLater();
        Q_EMIT playingChanged(false);
        arrange();
    }
}

} // namespace chicane
