#include "widgets/play/play_session.h"

#include "core/analysis/lab/replay.h"
#include "core/simulation/respawn.h"

namespace chicane {
namespace {

constexpr double secondsPerLight = 0.7;
constexpr double countdownSeconds = (PlaySession::startLights + 1) * secondsPerLight;
constexpr std::size_t mostSkidMarks = 900;

} // namespace

PlaySession::PlaySession(Level level, const RaceSetup& setup, std::span<const Inputs> soFar)
    : m_level(std::move(level)), m_recording{setup}, m_state(startRace(m_level, setup)), m_isTakenOver(!soFar.empty()) {
    for (const LevelObject& object : *m_level.objects) {
        if (object.action.effect == ObjectEffect::Pickup) {
            m_pickups.front().emplace(object.type, 0);
        }
    }
    std::fill(m_pickups.begin() + 1, m_pickups.end(), m_pickups.front());
    for (const Inputs& inputs : soFar) {
        m_recording.stepAndRecord(m_level, inputs, m_state);
        noteEvents();
    }
    for (int racer = 0; racer < m_state.racerCount; ++racer) {
        m_bodiesBefore[racer] = m_state.slots[racer].car.body;
    }
    m_hasTeleported.fill(true);
}

int PlaySession::lightsLit() const {
    return hasCountdown() ? std::min(startLights, static_cast<int>(m_secondsWaited / secondsPerLight)) : 0;
}

double PlaySession::seconds() const {
    return m_hasStarted || m_isTakenOver ? (m_state.tick + m_clock.shareOfStep()) * stepSeconds
                                         : std::min(-1e-3, m_secondsWaited - countdownSeconds);
}

bool PlaySession::isOver() const {
    const auto racers = m_state.racers();
    const bool hasPeople = !std::ranges::all_of(racers, &Racer::isComputer);
    return std::ranges::all_of(racers,
                               [&](const Racer& racer) { return racer.finished || (hasPeople && racer.isComputer); });
}

double PlaySession::throttleOf(int racer) const {
    const Racer& who = m_state.slots[racer];
    return who.isComputer || who.finished ? who.driver.input.throttle : m_inputs[racer].throttle;
}

void PlaySession::countDown(double frameSeconds) {
    const int litBefore = lightsLit();
    // Loading the first picture must not eat the countdown.
    m_secondsWaited += std::min(frameSeconds, 0.25);
    if (lightsLit() != litBefore) {
        m_happenings.push_back({Cue::Light});
    }
    m_hasStarted =
        hasCountdown() ? m_secondsWaited >= countdownSeconds : m_inputs[0].throttle != 0 || player().isComputer;
    if (m_hasStarted && m_level.lighting == Lighting::Blackout) {
        m_happenings.push_back({Cue::PowerCut});
    } else if (m_hasStarted && hasCountdown()) {
        m_happenings.push_back({Cue::Go});
    }
}

bool PlaySession::advance(double frameSeconds, const Inputs& inputs) {
    m_inputs = inputs;
    if (!m_hasStarted) {
        countDown(frameSeconds);
        if (!m_hasStarted) {
            return true;
        }
    }
    const int due = m_clock.stepsDue(frameSeconds);
    for (int count = 0; count < due; ++count) {
        stepOnce();
    }
    return due > 0;
}

void PlaySession::stepOnce() {
    for (int racer = 0; racer < m_state.racerCount; ++racer) {
        m_bodiesBefore[racer] = m_state.slots[racer].car.body;
    }
    m_recording.stepAndRecord(m_level, m_inputs, m_state);
    noteEvents();
    for (const Event& event : m_state.events.all()) {
        announce(event);
    }
    m_particles.step(m_level, m_state, m_bodiesBefore);
    for (int racer = 0; racer < m_state.racerCount; ++racer) {
        m_inputs[racer].respawn = false;
        laySkidMarks(racer);
    }
}

void PlaySession::noteEvents() {
    constexpr std::size_t mostLogged = 64;
    for (const Event& event : m_state.events.all()) {
        if (event.kind == EventKind::Enter && (*m_level.objects)[event.object].action.effect == ObjectEffect::Pickup) {
            ++m_pickups[event.racer][(*m_level.objects)[event.object].type];
        }
        if (!m_state.slots[event.racer].isComputer || event.racer == 0) {
            m_eventLog.push_back({m_state.tick, event.racer, lab::describeEvent(m_level, event)});
        }
    }
    while (m_eventLog.size() > mostLogged) {
        m_eventLog.pop_front();
    }
}

void PlaySession::announce(const Event& event) {
    constexpr double loudestBlow = 40; ///< u/s
    const bool isPerson = !m_state.slots[event.racer].isComputer;
    const ObjectEffect effect =
        event.object == noIndex ? ObjectEffect::None : (*m_level.objects)[event.object].action.effect;
    const auto sound = [&](Cue cue, double strength = 1) { m_happenings.push_back({cue, event.racer, strength}); };
    switch (event.kind) {
    case EventKind::Respawn:
    case EventKind::Teleport:
        m_hasTeleported[event.racer] = true;
        break;
    case EventKind::Crash:
    case EventKind::Bounce:
    case EventKind::Landing:
        sound(Cue::Impact, std::min(1.0, event.speed / loudestBlow) * (event.kind == EventKind::Landing ? 0.5 : 1));
        break;
    case EventKind::Enter:
        if (effect == ObjectEffect::Pickup || effect == ObjectEffect::Boost) {
            sound(effect == ObjectEffect::Pickup ? Cue::Coin : Cue::Boost, isPerson ? 1 : 0.4);
        }
        break;
    case EventKind::Lap:
    case EventKind::Finish:
        if (isPerson && (event.kind == EventKind::Finish || event.number < m_state.laps)) {
            sound(event.kind == EventKind::Finish ? Cue::Finish : Cue::Light);
        }
        break;
    case EventKind::Prize:
    case EventKind::Steal:
        sound(event.kind == EventKind::Prize ? Cue::Pickup : Cue::Steal);
        break;
    default:
        break;
    }
}

void PlaySession::laySkidMarks(int racer) {
    constexpr double lift = 0.08;
    const Car& car = m_state.slots[racer].car;
    for (std::size_t corner = 0; corner < wheelMounts.size(); ++corner) {
        const Wheel& wheel = car.wheels[corner];
        const Vec3 patch = car.body.position +
                           car.body.orientation * (wheelMounts[corner] * Vec3{1.22, 1, 1} + up * (lift - wheel.reach));
        Vec3& last = m_lastSkids[racer][corner];
        const double run = glm::distance(last, patch);
        if (!wheel.grounded || !wheel.sliding || run > 2 * skidMarkLength) {
            last = patch;
        } else if (run >= 0.85 * skidMarkLength) {
            const Vec3 along = (patch - last) / run;
            const Vec3 across = unitOr(glm::cross(car.body.upward(), along), {1, 0, 0});
            m_skidMarks.push_back(
                {(patch + last) / 2.0, glm::quat_cast(Mat3{across, glm::cross(along, across), along})});
            last = patch;
        }
    }
    while (m_skidMarks.size() > mostSkidMarks) {
        m_skidMarks.pop_front();
    }
}

Body PlaySession::shownBody(int racer) const {
    const Body& before = m_bodiesBefore[racer];
    Body body = m_state.slots[racer].car.body;
    if (!isTooFarForOneTick(before.position, body.position)) {
        const double share = m_clock.shareOfStep();
        body.position = glm::mix(before.position, body.position, share);
        body.orientation = glm::slerp(before.orientation, body.orientation, share);
    }
    return body;
}

Body PlaySession::shownLooseBody(int index) const {
    Body body = m_state.loose[index].body;
    body.position -= body.velocity * lagSeconds();
    return body;
}

} // namespace chicane
