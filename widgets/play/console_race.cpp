#include "widgets/play/console_race.h"

#include "widgets/play/hud_parts.h"

namespace chicane {
namespace {

/// A wedge.
void addCar(std::vector<vb::Line>& lines, const Body& body, vb::Shade shade) {
    const auto at = [&](const Vec3& local) { return body.position + body.orientation * (local - up * rideHeight); };
    for (const double side : {-1.0, 1.0}) {
        const std::array corners{Vec3{3 * side, 0, -6}, Vec3{2 * side, 0, 6}, Vec3{2 * side, 4, -5}};
        for (std::size_t index = 0; index < corners.size(); ++index) {
            lines.push_back({at(corners[index]), at(corners[(index + 1) % corners.size()]), shade});
            lines.push_back({at(corners[index]), at(corners[index] * Vec3{0, 1, 1}), shade});
        }
    }
}

void addPrize(std::vector<vb::Line>& lines, const Vec3& middle) {
    for (const Side side : allSides) {
        for (const double height : {-prizeRadius, prizeRadius}) {
            lines.push_back({middle + sideVector(side) * prizeRadius, middle + up * height, vb::Shade::Bright});
        }
    }
}

std::vector<Caption> captionsOf(const PlaySession& session, const Racer& who) {
    const RaceState& state = session.state();
    std::vector<Caption> captions{
        {Qt::AlignLeft | Qt::AlignTop,
         session.level().playsFetch()
             ? QString("SCORE %1").arg(who.score)
             : QString("LAP %1/%2").arg(std::min(who.lapsDone() + 1, state.laps)).arg(state.laps)},
        {Qt::AlignRight | Qt::AlignTop, hud::clockText(state.tick * stepSeconds)},
        {Qt::AlignRight | Qt::AlignBottom, QString("%1 U/S").arg(glm::length(who.car.body.velocity), 0, 'f', 0)}};
    if (!session.hasStarted() && session.lightsLit() > 0) {
        captions.push_back({Qt::AlignCenter, QString::number(PlaySession::startLights + 1 - session.lightsLit())});
    }
    return captions;
}

} // namespace

void ConsoleRace::follow(const Game& game) {
    const Level& level = game.session().level();
    const RaceState& state = game.session().state();
    bool isNewRace = state.tick < std::exchange(m_tick, state.tick) || state.tick == 0;
    if (std::exchange(m_route, level.route) != level.route) {
        const bool isFirst = level.route == game.programme().levels.front().route;
        isNewRace = true;
        m_residents.clear();
        if (Result<vb::Stage> stage = vb::layOutStage(level, isFirst ? m_cuts : std::span<const Vec3>{})) {
            const auto shared = std::make_shared<const vb::Stage>(std::move(*stage));
            while (m_residents.size() < maxRacers) {
                m_residents.emplace_back(*level.route, shared);
            }
        }
    }
    for (int racer = 0; racer < state.racerCount && !m_residents.empty(); ++racer) {
        const Racer& who = state.slots[racer];
        // The tracker takes a respawn to be backwards along the route, which on the way home it is not.
        if (isNewRace || who.isHomeward) {
            m_residents[racer].placeAt(who.car.body.position);
        } else {
            m_residents[racer].follow(who.car.body.position, who.car.grounded() && !who.car.ride.held());
        }
    }
}

void ConsoleRace::paint(QPainter& painter, const QRect& area, const Game& game, int racer) const {
    const PlaySession& session = game.session();
    const RaceCamera& follower = game.cameraOf(racer);
    std::vector<vb::Line> lines = m_residents.empty() ? std::vector<vb::Line>{} : m_residents[racer].lines();
    for (int other = 0; other < session.state().racerCount; ++other) {
        if (other != racer || !follower.isOnBoard()) {
            addCar(lines, session.shownBody(other), other == racer ? vb::Shade::Bright : vb::Shade::Medium);
        }
    }
    if (session.level().playsFetch()) {
        addPrize(lines, prizePosition(session.level(), session.state()));
    }
    std::vector<Caption> captions = captionsOf(session, session.state().slots[racer]);
    captions.push_back(
        {Qt::AlignLeft | Qt::AlignBottom, m_residents.empty() ? "NO STAGE" : m_residents[racer].caption()});
    paintConsole(painter, area, m_look,
                 consolePicture(m_look, follower.camera(session.level(), consolePixels), lines, captions));
}

} // namespace chicane
