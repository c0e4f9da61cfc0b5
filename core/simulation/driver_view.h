#pragma once

#include "core/geometry/random.h"
#include "core/simulation/driver.h"

namespace chicane {

/// A driver decides 40 times a second, and holds the controls in between.
constexpr int decisionTicks = 3;

/// What a computer driver knows as it makes one decision: its car, the others, and the racing line ahead.
class DriverView {
public:
    DriverView(const Level& level, RaceState& state, int racer, ArmChoices arms)
        : m_level(level),
          m_arms(state.slots[racer].isHomeward ? ArmChoices{} : arms),
          m_route(routeOf(level, state.slots[racer])),
          m_state(state),
          m_racer(state.slots[racer]),
          m_memory(m_racer.driver),
          m_body(m_racer.car.body),
          m_forward(m_body.forward()),
          m_speed(glm::dot(m_body.velocity, m_forward)) {}

protected:
    const Racer* rivalCarrier() const {
        const std::int32_t carrier = m_state.prize.carrier;
        return carrier == noIndex || &m_state.slots[carrier] == &m_racer ? nullptr : &m_state.slots[carrier];
    }

    bool heedsMovers() const { return m_level.objectIndex->hasMovers() && !m_racer.finished; }

    const LinePoint& point(std::int32_t index) const { return m_route.line[index]; }

    std::int32_t pointAfter(std::int32_t index) const {
        // A fork's longer arm is sometimes taken if it is up to this much longer.
        constexpr double forkDetour = 400;
        constexpr std::uint64_t seedPerFork = 1000003;
        constexpr std::uint64_t seedPerRespawn = 101;
        if (index >= std::ssize(m_route.waypoints) || m_route.waypoints[index].edgesOut.size() < 2) {
            return point(index).next;
        }
        if (!m_arms.empty()) {
            return m_route.edges[m_arms[index]].firstLinePoint;
        }
        Random choice(m_memory.seed + index * seedPerFork + m_racer.lapsDone() + m_racer.respawns * seedPerRespawn);
        std::int32_t chosen = point(index).next;
        double shortest = infinity;
        for (const std::int32_t edgeIndex : m_route.waypoints[index].edgesOut) {
            const RouteEdge& edge = m_route.edges[edgeIndex];
            const double felt = edge.length + m_route.remainingAfter(edge) + choice.between(0, forkDetour);
            if (felt < shortest && !edge.isShunned) {
                shortest = felt;
                chosen = edge.firstLinePoint;
            }
        }
        return chosen;
    }

    /// Whether a teleporter lies between two points. At a fork, the arm that teleports leads straight to a waypoint.
    bool teleports(std::int32_t from, std::int32_t to) const {
        const auto teleportsThere = [&](std::int32_t edge) {
            return m_route.edges[edge].kind == EdgeKind::Teleport && m_route.edges[edge].to == to;
        };
        return from < std::ssize(m_route.waypoints) &&
               std::ranges::any_of(m_route.waypoints[from].edgesOut, teleportsThere);
    }

    const Level& m_level;
    ArmChoices m_arms;
    const Route& m_route;
    const RaceState& m_state;
    Racer& m_racer;
    DriverMemory& m_memory;
    const Body& m_body;
    Vec3 m_forward;
    double m_speed;
    Vec3 m_up = up; ///< What it steers about.
};

} // namespace chicane
