#pragma once

#include "core/simulation/driver.h"

#include <map>

namespace chicane::lab {

/// Round all that differs between two levels for a car, but for the route. Nothing if a race may differ anywhere.
std::optional<std::vector<Box>> changedPlaces(const Level& before, const Level& after);

/// How far two routes are the same, from where a car starts and by the arms that it takes.
class SharedWay {
public:
    struct Side {
        const Route& route;
        ArmChoices arms;
        std::int32_t firstEdge;
    };

    /// Points of the lines may differ by `tolerance`, in u.
    SharedWay(const Side& before, const Side& after, double tolerance);

    /// Whether a driver who has passed so many gates since the start has seen nothing that differs.
    bool covers(std::int32_t gates) const;
    /// Gives a racer the later route's numbers. It fails if the racer is on a part that is not shared.
    bool carryOver(Racer& racer) const;

private:
    const Route& m_before;
    const Route& m_after;
    std::map<std::int32_t, std::int32_t> m_edges;
    std::map<std::int32_t, std::int32_t> m_points;
    std::vector<std::int32_t> m_pointsByGate; ///< How many points of the line come before each shared gate.
    bool m_isWhole = false;
};

} // namespace chicane::lab
