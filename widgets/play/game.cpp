#include "widgets/play/game.h"

namespace chicane {
namespace {

/// A key that was held for driving must not dismiss the scoreboard.
constexpr double leastScoreboardSeconds = 1;
constexpr int volumeStepPercent = 10;

} // namespace

Game::Game(Programme programme, GameSettings settings)
    : m_programme(std::move(programme)),
      m_settings(settings),
      m_controls(settings.keys()),
      m_lineUp(m_programme.lineUp.value_or(settings.lineUp())) {
    std::erase_if(m_lineUp.players, [this](const Device& device) { return !m_controls.isPresent(device); });
    if (!m_programme.lineUp) {
        openLobby();
        return;
    }
    if (m_lineUp.players.empty() && !m_programme.lineUp->players.empty()) {
        m_lineUp.players.emplace_back();
    }
    startMatch();
}

void Game::enter(Phase phase) {
    m_phase = phase;
    m_phaseSeconds = 0;
}

void Game::openLobby() {
    if (!m_session && !m_settings.hasLineUp()) {
        m_lineUp.players.clear();
        m_lineUp.computers = maxRacers - 1;
    }
    keepRace();
    m_programme.resumed.reset();
    // Computer drivers race behind it.
    m_session.emplace(m_programme.levels[m_firstLevel], RaceSetup{});
    enter(Phase::Lobby);
}

void Game::startMatch() {
    m_match = Match::on(m_programme.levels[m_firstLevel]);
    startRound(levelOfRound());
}

Level Game::levelOfRound() const {
    if (m_match.roundsDone == 0) {
        return m_programme.levels[m_firstLevel];
    }
    const bool generates = m_lineUp.generatesRounds && m_programme.generate;
    if (std::optional<Level> generated = generates ? m_programme.generate() : std::nullopt) {
        return std::move(*generated);
    }
    const std::vector<Level> levels = fetchLevelsFrom(m_programme.levels, m_firstLevel);
    return levels[m_match.roundsDone % levels.size()];
}

void Game::startRound(Level level) {
    RaceSetup setup = m_lineUp.setup();
    setup.seed = m_match.roundsDone;
    keepRace();
    if (m_programme.resumed && m_match.roundsDone == 0) {
        m_session.emplace(std::move(level), m_programme.resumed->setup, m_programme.resumed->inputs);
    } else {
        m_session.emplace(std::move(level), setup);
    }
    m_splitsSeen = {};
    m_splits = {};
    enter(Phase::Racing);
}

void Game::keepRace() const {
    if (!m_programme.keep || !m_session || !m_session->hasStarted() || m_session->player().isComputer ||
        !isOnFirstLevel()) {
        return;
    }
    const Recording& recording = m_session->recording();
    std::vector<Inputs> inputs(recording.ticks.size());
    std::ranges::transform(recording.ticks, inputs.begin(), &Recording::Tick::inputs);
    m_programme.keep(lab::recordReplay(m_session->level(), recording.setup, std::move(inputs)));
}

void Game::carryOn() {
    if (!m_match.isOver()) {
        startRound(levelOfRound());
    } else if (m_programme.levels.size() > 1) {
        m_firstLevel = (m_firstLevel + 1) % m_programme.levels.size();
        m_bestLaps = {};
        openLobby();
    } else {
        startMatch();
    }
}

void Game::join(const Device& device) {
    if (m_lineUp.players.size() < maxRacers && std::ranges::count(m_lineUp.players, device) == 0) {
        m_lineUp.players.push_back(device);
        m_happenings.push_back({Cue::Pickup});
    }
}

void Game::pressKey(int key) {
    const Device keyboard;
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (key == Qt::Key_Escape && (m_programme.isEmbedded || m_phase == Phase::Lobby)) {
        enter(Phase::Left);
    } else if (key == Qt::Key_V) {
        m_settings.setShowsEvents(!m_settings.showsEvents());
    } else if (key == Qt::Key_U) {
        m_settings.takeNextUnits();
    } else if (key == Qt::Key_M) {
        m_settings.setMuted(!m_settings.isMuted());
        m_secondsSinceVolumeChanged = 0;
    } else if (key == Qt::Key_Minus || key == Qt::Key_Plus || key == Qt::Key_Equal) {
        m_settings.setVolumePercent(m_settings.volumePercent() + (key == Qt::Key_Minus ? -1 : 1) * volumeStepPercent);
        m_secondsSinceVolumeChanged = 0;
    } else if (m_phase == Phase::Lobby && key == Qt::Key_Space) {
        join(std::ranges::count(m_lineUp.players, keyboard) == 0 ? keyboard : Device{Device::Kind::Arrows});
    } else if (m_phase == Phase::Lobby && key == Qt::Key_G) {
        m_lineUp.generatesRounds = !m_lineUp.generatesRounds;
    } else if (m_phase == Phase::Lobby && key == Qt::Key_Backspace) {
        actInLobby(m_lineUp.players.empty() ? keyboard : m_lineUp.players.back(), Action::Back);
    } else if (key == Qt::Key_Backspace) {
        act(keyboard, Action::Restart);
    } else if (key == Qt::Key_Q) {
        act(keyboard, Action::Back);
    } else if (m_phase != Phase::Lobby && (key == Qt::Key_P || key == Qt::Key_Escape)) {
        act(keyboard, m_phase == Phase::Scoreboard ? Action::Back : Action::Start);
    } else if (isEnter && m_phase != Phase::Racing) {
        act(keyboard, Action::Start);
    } else {
        m_controls.pressKey(key);
    }
}

void Game::actInLobby(const Device& device, Action action) {
    const std::size_t levelCount = m_programme.levels.size();
    const int room = maxRacers - std::max<int>(1, m_lineUp.players.size());
    if (action == Action::Confirm) {
        join(device);
    } else if (action == Action::Back) {
        std::erase(m_lineUp.players, Device(device));
    } else if (action == Action::Up || action == Action::Down) {
        m_lineUp.computers = std::clamp(std::min(m_lineUp.computers, room) + (action == Action::Up ? 1 : -1), 0, room);
    } else if ((action == Action::Left || action == Action::Right) && levelCount > 1) {
        m_firstLevel = (m_firstLevel + (action == Action::Right ? 1 : levelCount - 1)) % levelCount;
        m_bestLaps = {};
        openLobby();
    } else if (action == Action::Start) {
        if (m_lineUp.players.empty()) {
            join(device);
        }
        m_settings.setLineUp(m_lineUp);
        startMatch();
    }
}

void Game::act(const Device& device, Action action) {
    if (m_phase == Phase::Lobby) {
        actInLobby(device, action);
    } else if (action == Action::Restart) {
        m_phase == Phase::Scoreboard ? startMatch() : startRound(m_session->level());
    } else if (m_phase == Phase::Racing && action == Action::Start) {
        enter(Phase::Paused);
    } else if (m_phase == Phase::Paused && (action == Action::Start || action == Action::Confirm)) {
        enter(Phase::Racing);
    } else if (m_phase == Phase::Paused && action == Action::Back) {
        openLobby();
    } else if (m_phase == Phase::Scoreboard && m_phaseSeconds > leastScoreboardSeconds) {
        if (action == Action::Start || action == Action::Confirm) {
            carryOn();
        } else if (action == Action::Back) {
            openLobby();
        }
    }
    for (int racer = 0; racer < std::ssize(m_lineUp.players) && m_phase == Phase::Racing; ++racer) {
        if (std::ranges::count(devicesOf(racer), device) > 0) {
            m_wantsRespawn[racer] = m_wantsRespawn[racer] || action == Action::Respawn;
            if (action == Action::Camera) {
                m_cameras[racer].takeNextMount();
            }
        }
    }
}

std::vector<Device> Game::devicesOf(int racer) const {
    const Device& own = m_lineUp.players[racer];
    const auto isKeyboard = [](const Device& device) { return device.kind != Device::Kind::Pad; };
    if (!isKeyboard(own) || std::ranges::count_if(m_lineUp.players, isKeyboard) > 1) {
        return {own};
    }
    std::vector<Device> devices{{Device::Kind::Wasd}, {Device::Kind::Arrows}};
    if (m_lineUp.players.size() == 1) {
        devices.push_back({Device::Kind::Pad});
    }
    return devices;
}

Input Game::inputOf(int racer) const {
    Input sum{.respawn = m_wantsRespawn[racer]};
    for (const Device& device : devicesOf(racer)) {
        const Input input = m_controls.inputOf(device);
        sum.throttle = std::clamp(sum.throttle + input.throttle, -1.0, 1.0);
        sum.steer = std::clamp(sum.steer + input.steer, -1.0, 1.0);
        sum.handbrake = sum.handbrake || input.handbrake;
    }
    return sum;
}

bool Game::honks(int racer) const {
    return m_phase == Phase::Racing && racer < std::ssize(m_lineUp.players) &&
           std::ranges::any_of(devicesOf(racer), [this](const Device& device) { return m_controls.honks(device); });
}

void Game::advance(double seconds) {
    for (const auto& [device, action] : m_controls.poll()) {
        act(device, action);
    }
    const auto isGone = [this](const Device& device) { return !m_controls.isPresent(device); };
    if (m_phase == Phase::Lobby) {
        std::erase_if(m_lineUp.players, isGone);
    } else if (m_phase == Phase::Racing && std::ranges::any_of(m_lineUp.players, isGone)) {
        enter(Phase::Paused);
    }
    m_phaseSeconds += seconds;
    m_secondsSinceVolumeChanged += seconds;
    if (m_phase != Phase::Paused && m_phase != Phase::Left) {
        race(seconds);
    }

    if (m_phase == Phase::Racing && m_session->isOver()) {
        m_match.addRound(m_session->state());
        enter(Phase::Scoreboard);
    } else if (m_phase == Phase::Scoreboard && !m_match.isOver() && m_phaseSeconds > secondsBetweenRounds) {
        startRound(levelOfRound());
    } else if (m_phase == Phase::Lobby && m_session->isOver()) {
        openLobby();
    }
    for (int racer = 0; racer < m_session->state().racerCount; ++racer) {
        m_cameras[racer].follow(m_session->shownBody(racer),
                                m_session->state().slots[racer].car.roadUpTicks > 0 ||
                                    m_session->state().slots[racer].car.grounded(),
                                m_session->takeTeleport(racer) ? infinity : seconds);
    }
    for (int racer = 0; racer < viewCount(); ++racer) {
        m_cameras[racer].seeOverBarriers(m_session->level(), seconds);
    }
}

void Game::race(double seconds) {
    Inputs inputs{};
    for (int racer = 0; racer < std::ssize(m_lineUp.players) && m_phase == Phase::Racing; ++racer) {
        inputs[racer] = inputOf(racer);
    }
    if (m_session->advance(seconds, inputs)) {
        m_controls.forgetTaps();
        m_wantsRespawn = {};
    }
    const std::vector<Happening> happenings = m_session->takeHappenings();
    if (m_phase != Phase::Lobby) {
        m_happenings.insert(m_happenings.end(), happenings.begin(), happenings.end());
        noteSplits();
    }
}

void Game::noteSplits() {
    constexpr double shownSeconds = 3;
    for (int racer = 0; racer < std::ssize(m_lineUp.players); ++racer) {
        const Racer& who = m_session->state().slots[racer];
        auto& best = m_bestLaps[racer];
        for (int& split = m_splitsSeen[racer]; split < who.splitCount; ++split) {
            const int lap = split / splitsPerLap;
            const auto ticksTo = [&](int part) {
                return who.splitTicks[lap * splitsPerLap + part] - who.lapStartTick(lap);
            };
            const int part = split % splitsPerLap;
            if (best) {
                m_splits[racer] = {(double{1} * ticksTo(part) - (*best)[part]) * stepSeconds,
                                   m_session->seconds() + shownSeconds};
            }
            if (part == splitsPerLap - 1 && (!best || ticksTo(part) < best->back())) {
                best = {ticksTo(0), ticksTo(1), ticksTo(2)};
            }
        }
    }
}

} // namespace chicane
