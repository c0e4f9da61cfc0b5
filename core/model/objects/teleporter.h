#pragma once

#include "core/model/objects/description.h"

namespace chicane {

/// A pair of gates, each headed the way that cars pass through it.
struct Teleporter {
    static constexpr ObjectKind about{
        Category::Teleporter, "teleporter", "teleporters", Form::Pair, 5, 0xA070FF, 'H', {}, "Teleport"};
    static constexpr Category category = about.category;

    struct Gate {
        Vec3 position{0}; ///< The middle of its foot.
        double headingDegrees = 0;

        Placement placement() const { return Placement::facing(position, headingDegrees); }
        bool operator==(const Gate&) const = default;
    };

    std::string id;
    std::array<Gate, 2> gates; ///< The entrance and the exit.
    double width = 56;
    double height = 20;
    bool twoWay = false; ///< Whether driving back into the exit leads back out of the entrance.
    UnknownKeys unknown;
    Tags tags;

    static void forEachKey(auto&& visit, auto&... pair) {
        visit(positionKey, pair.gates[0].position...);
        visit(headingKey, pair.gates[0].headingDegrees...);
        visit(Key{"exitPosition", {}, "u", {}, Role::Position, Need::Required, 1}, pair.gates[1].position...);
        visit(Key{"exitHeading", "Heading", "°", headingRange, Role::Heading, Need::Optional, 1},
              pair.gates[1].headingDegrees...);
        visit(Key{"width", "Width", "u", {2, 500}}, pair.width...);
        visit(Key{"height", "Height", "u", {2, 500}}, pair.height...);
        visit(Key{"twoWay", "Two-way"}, pair.twoWay...);
    }

    Placement placement() const { return gates[0].placement(); }
    Hull hullOf(const Gate& gate) const {
        return {gate.placement(), {{-width / 2, 0, -0.5}, {width / 2, height, 0.5}}};
    }
    std::vector<Hull> hulls(const Assets& /*assets*/) const { return {hullOf(gates[0]), hullOf(gates[1])}; }

    /// Where a car goes in and comes out: by the entrance for 0, and back through the exit for 1.
    std::pair<Placement, Placement> teleportFrom(std::size_t gate) const {
        const double turn = gate == 0 ? 0 : 180;
        return {Placement::facing(gates[gate].position, gates[gate].headingDegrees + turn),
                Placement::facing(gates[1 - gate].position, gates[1 - gate].headingDegrees + turn)};
    }

    /// One for each gate that takes cars.
    std::vector<Volume> volumes() const {
        // It goes on below its foot, for the low side of a banked road.
        constexpr double depthBelow = 6;
        std::vector<Volume> sheets;
        for (std::size_t gate = 0; gate < (twoWay ? 2 : 1); ++gate) {
            const auto [from, to] = teleportFrom(gate);
            sheets.push_back({from,
                              {{-width / 2, -depthBelow, -0.5}, {width / 2, height, 0.5}},
                              Effect::Teleport,
                              0,
                              from.toLocal(to)});
        }
        return sheets;
    }

    /// For a route that now runs the other way.
    Teleporter turnedRound() const {
        Teleporter pair = *this;
        for (std::size_t gate = 0; gate < gates.size() && !twoWay; ++gate) {
            pair.gates[gate] = {gates[1 - gate].position, wrapDegrees(gates[1 - gate].headingDegrees + 180)};
        }
        return pair;
    }

    bool operator==(const Teleporter&) const = default;
};

} // namespace chicane
