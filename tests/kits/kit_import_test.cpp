#include "core/edits/art_edits.h"
#include "core/level/level_queries.h"
#include "formats/io/zip_archive.h"
#include "formats/library/asset_library.h"
#include "formats/library/kit_files.h"
#include "formats/track/tile_set_file.h"
#include "tests/support/command_line.h"
#include "tests/support/made_kit.h"

using namespace chicane;
using namespace chicane::test;

class KitImportTest : public QObject {
    Q_OBJECT

    static QJsonObject tileNamed(const QJsonValue& report, const QString& name) {
        for (const QJsonValue tile : report["tiles"].toArray()) {
            if (tile["name"] == name) {
                return tile.toObject();
            }
        }
        throw std::runtime_error("there is no tile " + name.toStdString());
    }

    static QJsonValue setOf(const QStringList& models) {
        QStringList arguments{"tileset", "-o", "a.tileset"};
        for (const QString& model : models) {
            arguments << testFile("models/" + model);
        }
        return CommandLine().json(arguments);
    }

    static NamedFiles filesOfMadeKit(const QString& prefix) {
        const QTemporaryDir folder;
        writeMadeKit(folder.path());
        NamedFiles files;
        for (const QFileInfo& file : QDir(folder.path()).entryInfoList(QDir::Files)) {
            files.push_back({prefix + file.fileName(), must(readFile(file.filePath()))});
        }
        return files;
    }

private Q_SLOTS:
    void whatOverhangsShrinksNothing() {
        const QJsonValue report = setOf({"arch.obj", "straight-tree.obj", "straight.obj", "straight-lamp.obj"});
        QCOMPARE(report["tiles"].toArray().size(), 4);
        for (const QJsonValue tile : report["tiles"].toArray()) {
            QCOMPARE(tile["roadWidth"], 48);
            QCOMPARE(tile["cells"], QJsonArray({1, 1}));
            QCOMPARE(tile["brushWeight"], tile["name"] == "straight" ? 1 : 0);
        }
    }

    void aLongStraightTakesTwoCells() {
        const QJsonObject tile = tileNamed(setOf({"long.obj", "straight.obj"}), "long");
        QCOMPARE(tile["cells"], QJsonArray({1, 2}));
        QCOMPARE(tile["roadWidth"], 48);
    }

    void aRoadThatIsWoundBackwardsIsFound() {
        QCOMPARE(tileNamed(setOf({"sheet-flipped.obj"}), "sheet-flipped")["roadWidth"], 48);

        // And one whose every face is.
        const CommandLine line;
        QByteArray reversed;
        for (const QByteArray& text : must(readFile(testFile("models/straight.obj"))).split('\n')) {
            QByteArrayList words = text.split(' ');
            std::reverse(words.begin() + 1, text.startsWith("f ") ? words.end() : words.begin() + 1);
            reversed += words.join(' ') + '\n';
        }
        must(writeFile(line.at("inside-out.obj"), reversed));
        QCOMPARE(tileNamed(line.json({"tileset", "inside-out.obj", "-o", "a.tileset"}), "inside-out")["roadWidth"], 48);
    }

    void aKitHasOneScale() {
        const TileSet& set = *madeKit()->findSet("kit");
        QCOMPARE(set.tiles.size(), 10U);
        for (const TileSpec& tile : set.spec.tiles) {
            QCOMPARE(tile.grid.value_or(GridFit{}).scale, 17);
        }
        COMPARE_NEAR(set.props.at(0).mesh->bounds.size(), Vec3(6.8, 3.4, 2.72), 1e-4);
        // The lawn is level with the kerbs, as it was modelled.
        COMPARE_NEAR(madeKit()->find({"kit", "lawn"})->contents().meshes[0].mesh->bounds.max.y, 1.36, 1e-3);
    }

    void aPaintedRoadIsFoundOrClickedOn() {
        const TileKind& lane = *madeKit()->find({"kit", "painted-lane"});
        QVERIFY(lane.openings == Openings({Side::North, Side::South}));
        COMPARE_NEAR(lane.width, 0.6 * cellSize, 2);
        VERIFY_CONTAINS(describe(*madeKit()->find({"kit", "lawn"})),
                        "with no road: its ground is level out to its corners");

        // A blue road looks like a river, until the designer says otherwise.
        const QTemporaryDir folder;
        writeMadeKit(folder.path());
        must(writeFile(folder.filePath("kit.mtl"),
                       "newmtl road\nKd 0 0.1 0.9\nnewmtl kerb\nKd 1 1 1\nnewmtl grass\nKd 0 0.4 0\n"));
        Task task;
        Kit kit = must(readKit({folder.filePath("painted-lane.obj")}, task)).kit;
        kit.sort({}, task);
        KitPiece& piece = kit.pieces[0];
        const auto said = [&] { return describe(piece.tile.value_or(TileKind{})); };
        VERIFY_CONTAINS(said(), "with no road");
        pointAtRoad(std::get<TileSpec>(piece.spec), {-30, 0, 0});
        Kit::bake(piece);
        VERIFY_CONTAINS(said(), "the colour that was clicked reaches no side");
        pointAtRoad(std::get<TileSpec>(piece.spec), {0, 0, 5});
        Kit::bake(piece);
        VERIFY_CONTAINS(said(), "open to the south and north");
    }

    void aLaterPieceTakesItsKitsScale() {
        const CommandLine line;
        writeMadeKit(line.at("art"));
        line.json({"tileset", "art/straight.obj", "-o", "a.tileset"});
        line.json({"tileset", "art/bench.obj", "art/corner-wide.obj", "-o", "a.tileset"});
        const TileSetSpec set = must(loadTileSet(line.at("a.tileset")));
        QCOMPARE(set.props.at(0).scale, 17);
        QCOMPARE(set.tiles.at(1).grid.value_or(GridFit{}).cells.count(), 4);
    }

    void aZipIsUnpackedBesideItsSet() {
        const CommandLine line;
        NamedFiles files = filesOfMadeKit("Models/OBJ format/");
        files.insert(files.end(), {{"License.txt", "Free"},
                                   {"__MACOSX/Models/._straight.obj", "?"},
                                   {"Previews/straight.png", "unused"},
                                   {"Models/broken.glb", "glTF"}});
        must(writeFile(line.at("my kit.zip"), must(writeZip(files))));
        for (int time = 0; time < 2; ++time) {
            const QJsonValue report = line.json({"tileset", "my kit.zip", "-o", "a.tileset"});
            QCOMPARE(report["tiles"].toArray().size(), 10);
            QCOMPARE(report["leftOut"], QJsonArray({"my kit.zip/Models/broken.glb: the file is cut short"}));
        }
        QCOMPARE(QDir(line.at("my kit")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList({"License.txt", "Models"}));
        QFile::remove(line.at("my kit.zip"));
        QCOMPARE(line.json({"info", "a.tileset"})["faults"], QJsonArray());
    }

    void aBadKitIsRefusedAndNothingIsWritten() {
        const CommandLine line;
        const auto errorFor = [&](const NamedFiles& files) {
            must(writeFile(line.at("kit.zip"), must(writeZip(files))));
            return line.chicane({"tileset", "kit.zip", "-o", "a.tileset"}).err;
        };
        VERIFY_CONTAINS(errorFor(filesOfMadeKit("../")), "would lie outside the folder");
        VERIFY_CONTAINS(errorFor({{"car.fbx", "?"}}), "kit.zip: it holds no .glb, .gltf, .obj, .vox or .grd file");
        NamedFiles many;
        for (int number = 0; number <= maxKitModels; ++number) {
            many.push_back({QString("%1.obj").arg(number), "?"});
        }
        VERIFY_CONTAINS(errorFor(many), "the limit is 1000");
        QCOMPARE(QDir(line.at(".")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList{"kit.zip"});
    }

    void aRealKitGivesACircuit_data() {
        QTest::addColumn<QString>("kit");
        QTest::addColumn<QStringList>("laid");
        QTest::addColumn<int>("cars");
        QTest::newRow("starter") << "starter-racing" << QStringList{"track-corner", "track-finish", "track-straight"}
                                 << 5;
        QTest::newRow("kaykit") << "kaykit" << QStringList{"road_corner", "road_straight"} << 1;
        QTest::newRow("city") << "city-kit-roads" << QStringList{"road-bend", "road-curve", "road-straight"} << 0;
    }
    void aRealKitGivesACircuit() {
        SKIP_WITHOUT_DATA();
        QFETCH(const QString, kit);
        QFETCH(const QStringList, laid);
        QFETCH(const int, cars);
        const CommandLine line;
        QCOMPARE(line.json({"tileset", dataPath("gltf/" + kit), "-o", "kit.tileset"})["cars"].toArray().size(), cars);
        line.json({"new", "-o", "a.track", "--tileset", "kit.tileset", "--corners", "2", "--road",
                   "2,2 10,2 10,4 6,4 6,9 2,9 2,2"});
        const Baked circuit = must(AssetLibrary().loadAndBake(line.at("a.track")));
        std::set<QString> names;
        circuit.track.tiles.forEach([&](const Cell&, Tile tile) {
            names.insert(QString::fromStdString(circuit.track.tiles.refOf(tile).name));
        });
        QCOMPARE(QStringList(names.begin(), names.end()), laid);
        QVERIFY(check(circuit).empty());
        cleanRaceHash(circuit.level);

        // Just short of each seam and just past it, all across the road.
        const TileView view(circuit.track.tiles, *circuit.assets);
        circuit.track.tiles.forEach([&](const Cell& cell, Tile) {
            for (const Side side : view.openingsAt(cell).sides()) {
                for (int across = -22; across <= 22; ++across) {
                    const RayHit hit =
                        castRay(circuit.level, TileEdge{cell, side}.outwards().toWorld({across, 3, -1e-3}), -up, 5);
                    QVERIFY(hit.found() && hit.surface == Surface::Road && std::abs(hit.distance - 3) < 0.11);
                }
            }
        });
    }

    void realPiecesAreWhatTheyLookLike() {
        SKIP_WITHOUT_DATA();
        const QJsonValue city = CommandLine().json({"tileset", dataPath("gltf/city-kit-roads"), "-o", "a.tileset"});
        QCOMPARE(tileNamed(city, "road-roundabout")["cells"], QJsonArray({3, 3}));
        QCOMPARE(tileNamed(city, "road-slant")["climb"], 1);
        QCOMPARE(tileNamed(city, "road-slant-curve")["climb"], 2);
        QCOMPARE(tileNamed(city, "road-side")["openings"], QJsonArray({"east", "west"}));
        QCOMPARE(tileNamed(city, "road-bridge")["openings"], QJsonArray({"east", "west"}));
        QVERIFY(city["props"].toArray().contains("road-curve-barrier"));
        const QJsonValue starter = CommandLine().json({"tileset", dataPath("gltf/starter-racing"), "-o", "a.tileset"});
        QCOMPARE(tileNamed(starter, "decoration-tents")["kind"], "park");
        QCOMPARE(tileNamed(starter, "track-finish")["roadWidth"], 48);
    }
};

CHICANE_TEST(kits_kit_import_test, KitImportTest, QCoreApplication)
#include "kit_import_test.moc"
