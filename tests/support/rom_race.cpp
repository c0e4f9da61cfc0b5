#include "tests/support/rom_race.h"

#include "formats/packs/pack_export.h"

namespace chicane::test {
namespace {

using Button = VirtualBoy::Button;

void addLine(const Route& route, bool takesLastArms, std::vector<LinePoint>& line) {
    std::int32_t index = 0;
    do {
        line.push_back(route.line[index]);
        const bool isFork = index < std::ssize(route.waypoints) && route.waypoints[index].edgesOut.size() > 1;
        index = isFork && takesLastArms ? route.edges[route.waypoints[index].edgesOut.back()].firstLinePoint
                                        : route.line[index].next;
    } while (index > 0 && line.size() < 4 * route.line.size());
}

} // namespace

Track leapTrack(int column) {
    Track track = roadTrack({{{2, 2}, {column + 2, 2}}, {{900, 2}, {910, 2}}}, 920);
    track.teleporters.put({"t", {{{Cell{column, 2}.centre(), 90}, {Cell{902, 2}.centre(), 90}}}});
    return withTile(withTile(track, {column + 2, 2}, "dead-end", 1), {910, 2}, "finish", 1);
}

QByteArray romOf(std::vector<Baked> tracks, const std::string& name) {
    // Not through an export, which refuses the tracks that computer drivers cannot finish.
    return must(targetsNamed("virtualboy").front()->build({name, std::move(tracks)})).front().bytes;
}

void reachMenu(VirtualBoy& console) {
    console.run(10);
    for (int screen = 0; screen < WorkRam::valueOf("IN_MENU"); ++screen) {
        console.tap(Button::Start);
    }
}

RomRace::RomRace(Baked raced)
    : track(std::move(raced)),
      stage(must(vb::layOutStage(track.level, track.track.cuts))),
      console(romOf({track})),
      ram({}) {
    reachMenu(console);
    console.tap(Button::A);
    hold(3 * VirtualBoy::framesPerSecond - 8);
    followRacingLine();
}

void RomRace::hold(int frames, const std::set<Button>& buttons) {
    console.run(frames, buttons);
    ram = console.workRam();
}

void RomRace::followRacingLine(bool takesLastArms) {
    const Level& level = track.level;
    m_line.clear();
    m_next = 0;
    for (int lap = 0; lap < (level.route->closed ? 3 : 1); ++lap) {
        addLine(*level.route, takesLastArms, m_line);
    }
    if (level.playsFetch()) {
        addLine(*level.routeHome, false, m_line);
    }
}

void RomRace::follow(const std::vector<Vec3>& places) {
    m_line.clear();
    m_next = 0;
    m_backsOut = false;
    for (const Vec3& place : places) {
        m_line.push_back({.position = place});
    }
}

Vec3 RomRace::placeAt(const std::string& variable, int bytes) const {
    const int first = bytes / 4;
    const Vec3 onStage =
        Vec3{ram.word(variable, first), -ram.word(variable, first + 1), ram.word(variable, first + 2)} / 256.0;
    return vb::StageFrame::turned(onStage - Vec3(stage.frame.origin()));
}

Vec3 RomRace::heading() const {
    return vb::StageFrame::turned(headingVector(ram.word("car_yaw") * 360.0 / 65536));
}

double RomRace::speed() const {
    return ram.word("car_speed") * 50.0 / 4096;
}

int RomRace::progress(int car) const {
    return ram.word("car_progress", car * WorkRam::valueOf("CAR_SIZE") / 4);
}

/// It goes straight on at a teleporter, at the market and past the end.
Vec3 RomRace::aimAt(double distance) const {
    Vec3 from = position();
    Vec3 way = heading();
    for (std::size_t index = m_next; index < m_line.size(); ++index) {
        const Vec3 to = m_line[index].position;
        const Vec3 before = index == 0 ? from : m_line[index - 1].position;
        const Vec3 direction = unitOr(flat(to - before), way);
        if (index > m_next && (flatDistance(before, to) > 2 * cellSize || glm::dot(direction, way) < -0.9)) {
            break;
        }
        from = index == m_next ? nearestOnSegment(before, to, from) : from;
        way = direction;
        if (flatDistance(from, to) > distance) {
            break;
        }
        distance -= flatDistance(std::exchange(from, to), to);
    }
    return from + way * distance;
}

/// With three quarters of the tyres and the brakes, as the editor's ace has it.
double RomRace::safeSpeed() const {
    const CarSpec& car = track.level.car;
    double limitSquared = infinity;
    double distance = flatDistance(position(), m_line[m_next].position);
    for (std::size_t index = std::max<std::size_t>(m_next, 1); index + 1 < m_line.size() && distance < 200; ++index) {
        const Vec3& before = m_line[index - 1].position;
        const Vec3& here = m_line[index].position;
        const Vec3& after = m_line[index + 1].position;
        const bool turnsRound = here == after && track.level.playsFetch();
        const double curvature =
            turnsRound ? 0.1 : (m_line[index].carried ? 0 : std::abs(flatCurvature(before, here, after)));
        limitSquared =
            std::min(limitSquared, 0.75 * (car.grip * gravity / (curvature + 1e-9) + 2 * car.braking * distance));
        distance += flatDistance(here, after);
    }
    return std::max(std::sqrt(limitSquared), m_line[m_next].leastSpeed);
}

void RomRace::drive(double fastest) {
    constexpr int frames = 4;
    constexpr std::size_t pointsAhead = 24;
    // The nearest part of the line ahead, which after a teleporter or a ride is some way on.
    double least = infinity;
    const std::size_t last = std::min(m_line.size(), m_next + pointsAhead);
    const bool isHomeward = ram.word("is_homeward") != 0;
    for (std::size_t index = std::max<std::size_t>(m_next, 1); index < last; ++index) {
        const Vec3& from = m_line[index - 1].position;
        const Vec3& to = m_line[index].position;
        const bool isPastMarket = track.level.playsFetch() && from == to;
        if (isPastMarket && !isHomeward) {
            break;
        }
        least = isPastMarket ? infinity : least;
        const double distance = glm::distance(
            flatDistance(from, to) > 2 * cellSize ? to : nearestOnSegment(from, to, position()), position());
        if (distance <= least) {
            least = distance;
            m_next = isPastMarket ? index + 1 : index;
        }
    }

    const double pace = std::max(speed(), 5.0);
    const bool isCareful = ram.word("race_ticks") < m_carefulUntil;
    const Vec3 toAim = flat(aimAt(isCareful ? 6 : 11 + 0.25 * pace) - position());
    const double aside = glm::dot(toAim, rightOf(heading()));
    const bool isBehind = glm::dot(toAim, heading()) < 0;
    const double tightest = std::min(0.1, 0.85 * track.level.car.grip * gravity / squared(pace));
    const double wanted = isBehind ? std::copysign(1.0, aside) : 2 * aside / lengthSquared(toAim) / tightest;
    const double limit = isBehind || isCareful ? 15 : std::min(fastest, safeSpeed());
    const bool isStalled =
        std::abs(speed()) < 8 && speed() <= std::exchange(m_fastestOfLate, std::max(m_fastestOfLate, speed()));
    m_fastestOfLate = std::abs(speed()) < 8 ? m_fastestOfLate : 0;
    m_stalledLooks = std::abs(speed()) < 8 && ram.word("wait_ticks") == 0 ? m_stalledLooks + (isStalled ? 1 : 0) : 0;
    if (m_backsOut && m_stalledLooks > 12) {
        m_stalledLooks = 0;
        m_fastestOfLate = 0;
        m_carefulUntil = ram.word("race_ticks") + 300;
        hold(70, {Button::B, aside > 0 ? Button::Left : Button::Right});
        return;
    }
    double steering = ram.word("car_steering") / 4096.0;
    for (int frame = 0; frame < frames; ++frame) {
        std::set<Button> held{speed() > limit ? Button::B : Button::A};
        const int way = std::abs(wanted) < 0.125 || steering * std::copysign(1.0, wanted) > std::abs(wanted)
                            ? 0
                            : (wanted > 0 ? 1 : -1);
        if (way != 0) {
            held.insert(way > 0 ? Button::Right : Button::Left);
        }
        steering += std::clamp(way - steering, -0.25, 0.25);
        console.run(1, held);
    }
    ram = console.workRam();
}

} // namespace chicane::test
