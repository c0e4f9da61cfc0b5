#pragma once

#include "core/analysis/lab/replay.h"
#include "core/simulation/fetch.h"
#include "widgets/play/game_settings.h"
#include "widgets/play/play_session.h"
#include "widgets/play/race_camera.h"

#include <functional>

namespace chicane {

/// What is played, and how it begins.
struct Programme {
    std::vector<Level> levels; ///< At least one, each with a grid.
    /// Makes a fetch track for a round. Only the editor can.
    std::function<std::optional<Level>()> generate;
    /// Nothing to begin in the lobby.
    std::optional<LineUp> lineUp;
    /// In the editor Esc leaves at once. In the player it pauses, and leaves only from the lobby.
    bool isEmbedded = true;
    /// A race on the first level to take over at its end, and to go back to at each restart.
    std::optional<lab::Replay> resumed;
    std::shared_ptr<const lab::Replay> ghost;
    /// Given each race that people drive on the first level, when it is left.
    std::function<void(lab::Replay)> keep;
};

/// The game from its lobby to its last scoreboard. It draws nothing and plays no sound.
class Game {
public:
    enum class Phase : std::uint8_t { Lobby, Racing, Paused, Scoreboard, Left };

    /// A player's time at the last third of a lap, against their best lap's.
    struct Split {
        double secondsLost = 0;
        double shownUntil = 0;
    };

    static constexpr double secondsBetweenRounds = 6;

    Game(Programme programme, GameSettings settings);

    Phase phase() const { return m_phase; }
    const Programme& programme() const { return m_programme; }
    const GameSettings& settings() const { return m_settings; }
    const LineUp& lineUp() const { return m_lineUp; }
    const Match& match() const { return m_match; }
    const PlaySession& session() const { return *m_session; }
    Controls& controls() { return m_controls; }
    /// One for each player, and one in the lobby.
    int viewCount() const { return m_phase == Phase::Lobby ? 1 : std::max<int>(1, m_lineUp.players.size()); }
    const RaceCamera& cameraOf(int racer) const { return m_cameras[racer]; }
    const std::optional<Split>& splitOf(int racer) const { return m_splits[racer]; }
    double phaseSeconds() const { return m_phaseSeconds; }
    double secondsSinceVolumeChanged() const { return m_secondsSinceVolumeChanged; }
    bool honks(int racer) const;

    void pressKey(int key);
    /// If it is racing.
    void pause() { m_phase = m_phase == Phase::Racing ? Phase::Paused : m_phase; }
    /// As when the window loses the keyboard.
    void releaseAllKeys() { m_controls.releaseAllKeys(); }
    void advance(double seconds);
    /// Hands the present race to the programme, as going on to another does.
    void keepRace() const;
    bool isOnFirstLevel() const { return m_session->level().route == m_programme.levels.front().route; }
    std::vector<Happening> takeHappenings() { return std::exchange(m_happenings, {}); }

private:
    void enter(Phase phase);
    void openLobby();
    void startMatch();
    Level levelOfRound() const;
    void startRound(Level level);
    void carryOn();
    void act(const Device& device, Action action);
    void actInLobby(const Device& device, Action action);
    void join(const Device& device);
    void race(double seconds);
    void noteSplits();

    /// A lone player at the keyboard has both sets of keys.
    std::vector<Device> devicesOf(int racer) const;
    Input inputOf(int racer) const;

    Programme m_programme;
    GameSettings m_settings;
    Controls m_controls;
    LineUp m_lineUp;
    Phase m_phase = Phase::Lobby;
    double m_phaseSeconds = 0;
    double m_secondsSinceVolumeChanged = infinity;
    std::size_t m_firstLevel = 0;
    Match m_match;
    std::optional<PlaySession> m_session;
    std::array<RaceCamera, maxRacers> m_cameras;
    std::array<bool, maxRacers> m_wantsRespawn{};
    std::vector<Happening> m_happenings;

    /// Ticks from the start of the lap. They outlast a restart, and not a change of track.
    std::array<std::optional<std::array<std::uint32_t, splitsPerLap>>, maxRacers> m_bestLaps;
    std::array<int, maxRacers> m_splitsSeen{};
    std::array<std::optional<Split>, maxRacers> m_splits;
};

} // namespace chicane
