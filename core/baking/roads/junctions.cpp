#include "core/baking/roads/junctions.h"

#include "core/baking/roads/road_graph.h"

namespace chicane {
namespace {

/// From a turning to the next node, so that the link between them has a direction.
constexpr double shortestLead = 6;

/// A place on a road that leads away from a junction.
struct Spoke {
    RoadEdge edge;
    RoadSpot spot;

    Spoke reversed() const { return {{{edge.entry.piece, edge.exit}, edge.entry.port}, spot.reversed()}; }
};

Spoke furtherOut(const RoadGraph& roads, Spoke spoke, double distance) {
    constexpr int mostPieces = 16;
    for (int count = 0; count < mostPieces; ++count) {
        const double left =
            flatDistance(spoke.spot.position, roads.spotAt(spoke.edge.entry.piece, spoke.edge.exit).position);
        const std::optional<RoadEntry> next = roads.beyond(spoke.edge.entry.piece, spoke.edge.exit);
        const std::vector<RoadEdge> onward = next ? roads.edgesThrough(next->piece) : std::vector<RoadEdge>{};
        const auto straightest =
            std::ranges::find(onward, next, [](const RoadEdge& edge) { return std::optional(edge.entry); });
        if (left - distance >= shortestLead || straightest == onward.end()) {
            distance = std::min(distance, std::max(0.0, left - shortestLead));
            break;
        }
        distance = std::max(0.5, distance - left);
        spoke = {*straightest, roads.spotOf(straightest->entry)};
    }
    return {spoke.edge, roads.nearest(spoke.edge, spoke.spot.position + spoke.spot.direction * distance)};
}

void addTurnings(std::vector<Turning>& turnings, const RoadGraph& roads, const Spoke& branch, const Spoke& main) {
    constexpr double sharpestCosine = -0.72;
    const double cosine = -glm::dot(unitOr(flat(branch.spot.direction), up), unitOr(flat(main.spot.direction), up));
    if (cosine < sharpestCosine) {
        return;
    }
    // As far back as the corner between the two roads' edges.
    const double tangentOfHalf = std::sqrt(std::max(0.0, 1 - cosine) / (1 + cosine));
    const double setback = shortestLead + tangentOfHalf * std::max(branch.spot.width, main.spot.width) / 2;
    const std::array ends{furtherOut(roads, main, setback), furtherOut(roads, branch, setback)};
    for (const std::size_t from : {0, 1}) {
        const Spoke inward = ends[from].reversed();
        turnings.push_back({inward.edge, inward.spot, ends[1 - from].edge, ends[1 - from].spot});
    }
}

} // namespace

std::vector<Turning> turningsOf(const BakedArcs& arcs, const RoadGraph& roads) {
    std::vector<Turning> turnings;
    for (int arc = 0; arc < std::ssize(arcs); ++arc) {
        for (const bool atFront : {true, false}) {
            if (arcs[arc]->road() == nullptr) {
                continue;
            }
            const RoadEntry end = roads.endOf(arc, atFront);
            if (const std::optional<RoadEdge> under = roads.roadUnder(end)) {
                const Spoke branch{{end, across(end.port)}, roads.spotOf(end)};
                const Spoke main{*under, roads.nearest(*under, branch.spot.position)};
                addTurnings(turnings, roads, branch, main);
                addTurnings(turnings, roads, branch, main.reversed());
            }
        }
    }
    return turnings;
}

} // namespace chicane
