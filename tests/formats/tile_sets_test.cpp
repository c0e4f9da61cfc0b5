#include "core/analysis/check.h"
#include "core/baking/tiles/tile_bake.h"
#include "core/edits/tiles/generator.h"
#include "core/edits/tiles/set_edits.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/edits/voxel_paint.h"
#include "formats/library/asset_library.h"
#include "formats/models/vox_file.h"
#include "formats/track/tile_set_file.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

namespace {

VoxelModel roadThrough(const std::vector<Vec2>& points, int width) {
    return must(painted(blankTile(8), squaresAlong(points, width), {Colour::fromHex(0x444444), 8}));
}

std::map<std::string, int> countsBySet(const Track& track) {
    std::map<std::string, int> counts;
    track.tiles.forEach([&](const Cell&, Tile tile) { ++counts[track.tiles.refOf(tile).set]; });
    return counts;
}

} // namespace

class TileSetsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    AssetLibrary m_library;

    QString at(const QString& name) const { return m_folder.filePath(name); }

    void chicane(const QStringList& arguments) const {
        const Run run = runProgram(CHICANE_PROGRAM_DIR "/chicane", arguments, m_folder.path());
        if (run.exitCode != 0) {
            throw std::runtime_error(run.err);
        }
    }

    /// The set that the command line makes of Roll Racers' tiles, with nothing entered by hand.
    QString rollRacers() const {
        QStringList arguments{"tileset", "-o", "rr.tileset"};
        for (const QString name :
             {"straight", "curve", "start", "straight_hole", "end", "park", "black", "filler", "market"}) {
            arguments.push_back(dataPath("roll_racers/" + name + ".grd"));
        }
        if (!QFile::exists(at("rr.tileset"))) {
            chicane(arguments);
        }
        return at("rr.tileset");
    }

    Track loopOf(const QString& setPath) const {
        chicane(
            {"new", "--force", "-o", "loop.track", "--tileset", setPath, "--road", "2,2 11,2 11,6 7,6 7,9 2,9 2,2"});
        return must(loadTrack(at("loop.track")));
    }

    Baked bakedWithArt(const Track& track) { return bake(track, m_library.assetsFor(track)); }

    void raceCleanly(const Track& track) {
        const Baked result = bakedWithArt(track);
        const Problems problems = check(result);
        QVERIFY2(problems.empty(), problems.empty() ? "" : describe(problems.front()).c_str());
        QVERIFY(result.level.route->closed);
        cleanRaceHash(result.level);
    }

    QString saveSet(const QString& name, const TileSetSpec& spec) const {
        must(writeFile(at(name), QByteArray::fromStdString(writeTileSet(spec))));
        return at(name);
    }

private Q_SLOTS:
    void rollRacersRoadsAreFound() {
        SKIP_WITHOUT_DATA();
        const auto assets = m_library.assetsFor(withMainTileSet({}, rollRacers()));
        const auto tile = [&](const char* name) -> const TileKind& { return *assets->find({"rr", name}); };
        QCOMPARE(assets->findSet("rr")->tiles.size(), 9U);
        QCOMPARE(describe(tile("straight")), "road, 46 wide, open to the east and west");
        QCOMPARE(tile("straight").roadHeight, 11);
        QCOMPARE(tile("curve").role, TileRole::Road);
        QVERIFY(tile("curve").openings.count() == 2 && tile("curve").openings != tile("curve").openings.turnedBy(2));
        COMPARE_NEAR(tile("curve").found->radius, 34, 1);
        QVERIFY(tile("start").openings == tile("straight").openings && tile("start").roadHeight == 11);
        QVERIFY(tile("start").found->gantry && tile("start").marker(MarkerKind::Grid) != nullptr);
        QCOMPARE(tile("end").openings.count(), 1);
        VERIFY_CONTAINS(describe(tile("straight_hole")), "needs ramps");
        VERIFY_CONTAINS(describe(tile("park")), "park, with no road: ");
        for (const char* name : {"black", "filler", "market"}) {
            VERIFY_CONTAINS(describe(tile(name)), "building, with no road: ");
        }
    }

    void aLoopOfRollRacersTilesIsRacedAndSoIsItsRiver() {
        SKIP_WITHOUT_DATA();
        Track track = loopOf(rollRacers());
        QCOMPARE(countsBySet(track).count("city"), 0U);
        raceCleanly(track);

        track.tiles.set({2, 5}, track.tiles.tileFor({"rr", "straight_hole"}, 1));
        QCOMPARE(std::ranges::count(check(bakedWithArt(track)), "gap-without-ramps", &Problem::rule), 1);
        TileSetSpec spec = must(loadTileSet(rollRacers()));
        std::ranges::find(spec.tiles, "straight_hole", &ArtSpec::name)->ramps =
            rampsFor(*m_library.assetsFor(track)->find({"rr", "straight_hole"}));
        track.tileSets["rr"] = saveSet("river.tileset", spec).toStdString();
        QCOMPARE(m_library.assetsFor(track)->find({"rr", "straight_hole"})->carried.ramps.size(), 2U);
        raceCleanly(track);
    }

    void aLoopWhoseStraightsAreAnObjIsRaced() {
        SKIP_WITHOUT_DATA();
        chicane({"tileset", "-o", "kay.tileset", dataPath("obj/blender/road_straight.obj")});
        const Track track = loopOf(at("kay.tileset"));
        QVERIFY(countsBySet(track)["kay"] > 20);
        raceCleanly(track);
    }

    void generatedTracksUseTheSet() {
        SKIP_WITHOUT_DATA();
        for (const QString mode : {"circuit", "sprint"}) {
            chicane(
                {"generate", "--force", "-o", "g.track", "--tileset", rollRacers(), "--mode", mode, "--length", "40"});
            const Track track = must(loadTrack(at("g.track")));
            QVERIFY(countsBySet(track)["rr"] > 3 * countsBySet(track)["city"]);
            chicane({"race", "g.track"});
        }
    }

    void theBuiltInTilesAreFoundAsTheirFileSays() {
        for (const TileKind* kind : city()->allTiles()) {
            const FoundRoad& found = *kind->found;
            // The canal's dry bed passes for a road, and the curve's kerb is flat enough to drive on.
            if (kind->role != TileRole::Water) {
                QVERIFY2(found.openings == kind->openings, kind->ref.name.c_str());
            }
            if (kind->openings.count() > 0) {
                QVERIFY2(found.height == 8 && found.width == (kind->ref.name == "curve" ? 56 : 46),
                         kind->ref.name.c_str());
            }
        }
    }

    void theRouteFollowsAWindingNarrowTile() {
        must(writeFile(at("bend.vox"),
                       writeVox(roadThrough({{34, -9}, {34, 8}, {45, 26}, {45, 42}, {34, 60}, {34, 77}}, 30))));
        chicane({"tileset", "-o", "bend.tileset", "bend.vox"});
        Track track = withMainTileSet(loopTrack(), at("bend.tileset"));
        track.tiles.set({9, 4}, track.tiles.tileFor({"bend", "bend"}, 0));
        const Baked result = bakedWithArt(track);
        QCOMPARE(result.assets->find({"bend", "bend"})->width, 30);
        double furthest = 0;
        for (const auto& gate : result.level.route->waypoints) {
            furthest = std::max(furthest, gate.position.x - Cell{9, 4}.centre().x);
        }
        COMPARE_NEAR(furthest, 11, 2);
        raceCleanly(track);
    }

    void aBarThatIsPaintedOverACopyIsAGantry() {
        const TileKind& straight = *city()->find({"city", "straight"});
        const TileSpec copy = copyForPainting(city()->findSet("city")->spec.tiles.at(0), straight);
        for (int row = 0; row < tileVoxels; row += 11) {
            const Dab bar{.colour = Colour::fromHex(0xFF0000), .layer = 21};
            const VoxelModel model = must(painted(*straight.voxels, squaresBetween({0, row}, {67, row}), bar));
            QCOMPARE(describe(must(bakeArt("s", copy, model))), "feature, 46 wide, open to the south and north");
        }
    }

    void aCopyOfABuiltInTileHasItsRoad() {
        for (const TileSpec& spec : city()->findSet("city")->spec.tiles) {
            if (const TileKind& kind = *city()->find({"city", spec.name}); kind.hasRoad()) {
                QCOMPARE(describe(must(bakeArt("s", copyForPainting(spec, kind), *kind.voxels))), describe(kind));
            }
        }
    }

    void theDesignerOverrulesWhatIsFound() {
        const VoxelModel straight = roadThrough({{34, 0}, {34, 68}}, 40);
        TileSpec spec{{"t", "T"}};
        QCOMPARE(describe(must(bakeArt("s", spec, straight))), "road, 40 wide, open to the south and north");
        spec.quarterTurns = 1;
        QCOMPARE(describe(must(bakeArt("s", spec, straight))), "road, 40 wide, open to the east and west");
        spec.openings = Openings{Side::East};
        spec.roadWidth = 20;
        spec.surface = Surface::Ice;
        const TileKind overruled = must(bakeArt("s", spec, straight));
        QCOMPARE(describe(overruled), "road, 20 wide, open to the east");
        QCOMPARE(overruled.contents().solids.at(0).surface, Surface::Ice);
        spec.roadHeight = 30;
        VERIFY_CONTAINS(errorOf(bakeArt("s", spec, straight)), "only 9 high");

        const VoxelModel small = straight.part({{17, 0, 17}, {51, 9, 51}});
        VERIFY_CONTAINS(errorOf(bakeArt("s", TileSpec{}, small)), "give it a fit");
        QCOMPARE(must(bakeArt("s", TileSpec{{}, Fit::Scale}, small)).voxels->filledCount(), 8 * small.filledCount());
        QCOMPARE(must(bakeArt("s", TileSpec{{}, Fit::Centre}, small)).voxels->filledCount(), small.filledCount());
    }

    void swappingMatchesShapesAndTheBuiltInSetStandsIn() {
        SKIP_WITHOUT_DATA();
        const Track blocked =
            withMainTileSet(must(generateTrack(*city(), {.seed = 3, .jumpsPerHundredTiles = 6})), rollRacers());
        const auto assets = m_library.assetsFor(blocked);
        const Track dressed = must(swapTileSet(blocked, *assets, "rr"));
        const TileView before(blocked.tiles, *assets);
        const TileView after(dressed.tiles, *assets);
        int lods = 0;
        blocked.tiles.forEach([&](const Cell& cell, Tile) {
            const TileKind& old = *before.kindAt(cell);
            const bool hasNoMatch = !old.carried.volumes.empty();
            lods += hasNoMatch ? 1 : 0;
            QVERIFY(before.openingsAt(cell) == after.openingsAt(cell));
            QCOMPARE(after.kindAt(cell)->ref.set, hasNoMatch ? "city" : "rr");
        });
        QVERIFY(lods > 0);
        QVERIFY(glm::dot(bake(blocked, assets).level.grid->forward, bake(dressed, assets).level.grid->forward) > 0.99);
        raceCleanly(dressed);
        VERIFY_CONTAINS(errorOf(removeTileSet(dressed, "rr")), "swap or replace them first");
        QCOMPARE(must(removeTileSet(must(swapTileSet(dressed, *assets, "city")), "rr")).tileSets.size(), 1U);
    }

    void aSetKeepsAllThatItSaysThroughItsFile() {
        TileSetSpec spec = must(loadTileSet(":/tilesets/city/city.tileset"));
        TileSpec& tile = spec.tiles[0];
        tile.label = "\"Quoted\" <b>";
        tile.palette = "../a b.pal";
        tile.quarterTurns = 3;
        tile.fit = Fit::Centre;
        tile.openings = Openings{};
        tile.roadWidth = 30.5;
        tile.centreLine = std::vector<Vec3>{{0, 0, -34}, {5, 0, 0}, {0, 0, 34}};
        tile.surface = Surface::Dirt;
        tile.filter = {0x80000000, 0};
        tile.unknown["later"].json = "[1,2]";
        tile.lights[0].unknown["flicker"].json = "true";
        spec.cars.push_back({{"taxi", "Taxi", "taxi.obj"}});
        spec.unknown["author"].json = R"("me")";
        QVERIFY(must(readTileSet(writeTileSet(spec))) == spec);

        const auto faultOf = [](const std::string& tiles) {
            return errorOf(readTileSet(R"({"format": "chicane-tileset", "version": 1, "tiles": [)" + tiles + "]}"));
        };
        VERIFY_CONTAINS(faultOf(R"({"name": "a b", "model": "m"})"), "tiles[0].name: a name cannot");
        VERIFY_CONTAINS(faultOf(R"({"name": "a", "model": "m"}, {"name": "a", "model": "m"})"), "two tiles are named");
        VERIFY_CONTAINS(faultOf(R"({"name": "a", "model": "m", "turn": 45})"), "tiles[0].turn");
        VERIFY_CONTAINS(faultOf(R"({"name": "a", "model": "m", "lights": [{"position": [0, 900, 0]}]})"),
                        "light 1: y is 900");
    }

    void onlyWhatChangedIsBakedAgainAndOneBadModelSparesTheRest() {
        copyCitySet(at("copy"));
        const Track track = withMainTileSet({}, at("copy/city.tileset"));
        const auto first = m_library.assetsFor(track);
        QVERIFY(m_library.assetsFor(track)->tileSets == first->tileSets);
        must(writeFile(at("copy/park.vox"), "VOX "));
        const auto second = m_library.assetsFor(track);
        QVERIFY(second->find({"city-2", "park"}) == nullptr);
        VERIFY_CONTAINS(second->findSet("city-2")->faults.at({ArtKind::Tile, "park"}),
                        "park.vox: the file is cut short");
        QVERIFY(second->find({"city-2", "curve"})->voxels == first->find({"city-2", "curve"})->voxels);
    }

    void carBodiesAreSavedScaledAndMissed() {
        SKIP_WITHOUT_DATA();
        chicane({"tileset", "-o", "cars.tileset", "--as", "car", dataPath("obj/blender/car_taxi.obj"),
                 dataPath("roll_racers/cia.grd")});
        Track track = withMainTileSet(loopTrack(), at("cars.tileset"));
        track.car.bodies = {TileRef{"cars", "car_taxi"}, std::nullopt, TileRef{"cars", "cia"}, std::nullopt};
        QVERIFY(must(readTrack(writeTrack(track))) == track);
        const CarArt art = bakedWithArt(track).level.carArt;
        QCOMPARE(art.bodies[0]->triangleCount(), 680U);
        COMPARE_NEAR(art.bodies[0]->bounds.size().z, 2 * chassisHalfSize.z, 1e-3);
        COMPARE_NEAR(art.bodies[2]->bounds.size().z, 2 * chassisHalfSize.z, 1e-3);
        track.car.bodies[1] = {"cars", "gone"};
        QCOMPARE(check(bakedWithArt(track)).at(0).rule, "missing-car-body");
    }
};

CHICANE_TEST(formats_tile_sets_test, TileSetsTest, QCoreApplication)
#include "tile_sets_test.moc"
