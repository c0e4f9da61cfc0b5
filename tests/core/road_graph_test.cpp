#include "core/baking/roads/road_graph.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// Once round from the grid by the first edge of each node.
std::vector<NodeId> nodesRound(const Baked& track) {
    const RoadGraph roads(track);
    std::vector<NodeId> nodes;
    for (RoadEntry entry = roads.edgeAhead(track.level.grid.value()).next.value();
         std::ranges::count(nodes, roads.nodeOf(entry)) == 0;) {
        nodes.push_back(roads.nodeOf(entry));
        entry = roads.edgesFrom(entry).at(0).next.value();
    }
    return nodes;
}

} // namespace

class RoadGraphTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bothSidesOfANodeNameItAlikeOnTilesAndArcs() {
        const Baked track = sample("highline");
        const RoadGraph roads(track);
        std::set<RoadPiece::Kind> kinds;
        RoadEdge edge = roads.edgeAhead(track.level.grid.value());
        double steepestBank = 0;
        for (std::size_t left = nodesRound(track).size(); left > 0; --left) {
            const RoadSpot leaving = roads.spotAt(edge.entry.piece, edge.exit);
            const RoadSpot entering = roads.spotOf(edge.next.value());
            QVERIFY(roads.nodeOf({edge.entry.piece, edge.exit}) == roads.nodeOf(*edge.next));
            COMPARE_NEAR(leaving.position, entering.position, 0.5);
            COMPARE_NEAR(leaving.across(), entering.across(), 0.05);
            steepestBank = std::max(steepestBank, std::abs(leaving.across().y));
            kinds.insert(edge.entry.piece.kind);
            edge = roads.edgesFrom(*edge.next).at(0);
        }
        QVERIFY(kinds.contains(RoadPiece::Kind::Tile));
        QVERIFY(kinds.contains(RoadPiece::Kind::Arc));
        QVERIFY(steepestBank > 0.1);
    }

    void anotherRoadChangesNoId() {
        Track track = sample("highline").track;
        track.arcRoads.put({.id = "0", .points = {{{{{5, 0, 5}, {1, 0, 0}}}}, {{{{90, 0, 5}, {1, 0, 0}}}}}});
        QVERIFY(nodesRound(baked(track)) == nodesRound(sample("highline")));
    }
};

CHICANE_TEST(core_road_graph_test, RoadGraphTest, QCoreApplication)
#include "road_graph_test.moc"
