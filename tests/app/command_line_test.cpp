#include "formats/track/track_file.h"
#include "tests/support/command_line.h"

#include <QImage>

using namespace chicane;
using namespace chicane::test;

class CommandLineTest : public QObject, CommandLine {
    Q_OBJECT

private Q_SLOTS:
    void newMakesACircuitOrASprint() {
        json({"new", "-o", "loop.track", "--size", "20", "--road", "2,2 9,2 9,6 2,6 2,2", "--road", "7,2 7,6"});
        const QJsonValue loop = json({"info", "loop.track"});
        QCOMPARE(loop["tiles"].toInt(), 25);
        QCOMPARE(loop["mode"].toString(), "circuit");
        QCOMPARE(loop["route"]["closed"].toBool(), true);
        QCOMPARE(loop["route"]["forks"].toInt(), 1);
        QCOMPARE(json({"race", "loop.track", "--racers", "2", "--laps", "2"})["racers"][1]["lapTimes"].toArray().size(),
                 2);

        json({"new", "-o", "dash.track", "--road", "2,2 9,2 9,6"});
        QCOMPARE(json({"info", "dash.track"})["mode"].toString(), "sprint");
        QCOMPARE(json({"check", "dash.track"})["problems"].toArray().size(), 0);
        QCOMPARE(json({"race", "dash.track"})["finished"].toBool(), true);
    }

    void aSampleAndItsPacksRaceAlike_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"riverside", "two-ways", "slingshot", "highline", "orbit", "paper-chase", "kestrel-park"}) {
            QTest::newRow(name) << name;
        }
    }

    void aSampleAndItsPacksRaceAlike() {
        QFETCH(QString, name);
        json({"export", samplePath(name), "--target", "all", "-o", "packs"});
        const QJsonValue race = json({"race", samplePath(name)});
        QCOMPARE(race["finished"].toBool(), true);
        QCOMPARE(race["stateHash"].toString().size(), 16);
        for (const char* extension : {".zip", ".romfs"}) {
            QCOMPARE(json({"race", "packs/" + name + extension}), race);
            QCOMPARE(json({"info", "packs/" + name + extension}), json({"info", samplePath(name)}));
        }

        Track moved = must(loadTrack(samplePath(name)));
        if (moved.ramps.empty() && moved.arcRoads.empty()) {
            moved.car.spec.topSpeed += 1;
        } else if (moved.ramps.empty()) {
            ArcRoad road = *moved.arcRoads.begin();
            road.points[1].bankDegrees += 2;
            moved.arcRoads.put(road);
        } else {
            Ramp ramp = *moved.ramps.begin();
            ramp.position += headingVector(ramp.headingDegrees) * 5.0;
            moved.ramps.put(ramp);
        }
        must(saveTrack(moved, at("moved.track")));
        QVERIFY(json({"race", "moved.track"})["stateHash"] != race["stateHash"]);
    }

    void aGeneratedTrackIsRacedWithAnyCarAndSkill() {
        for (const char* name : {"a.track", "b.track"}) {
            json({"generate", "-o", name, "--seed", "5", "--length", "40", "--mode", "fetch"});
        }
        QCOMPARE(must(readFile(at("a.track"))), must(readFile(at("b.track"))));
        QCOMPARE(json({"info", "a.track"})["mode"].toString(), "fetch");
        const int ticks = json({"race", "a.track"})["ticks"].toInt();
        QVERIFY(json({"race", "a.track", "--skill", "novice"})["ticks"].toInt() > ticks);
        QVERIFY(json({"race", "a.track", "--car", "hatch"})["ticks"].toInt() != ticks);
    }

    void exportsAreTheSameEveryTime() {
        for (const char* folder : {"one", "two"}) {
            json({"export", samplePath("riverside"), samplePath("slingshot"), "--target", "all", "-o", folder, "--name",
                  "Cup"});
        }
        for (const char* file : {"/Cup.zip", "/Cup.romfs", "/vuengine/Track02_slingshot.c"}) {
            QCOMPARE(must(readFile(at("one") + file)), must(readFile(at("two") + file)));
        }
        QCOMPARE(json({"info", "one/Cup.zip", "--track", "2"})["name"].toString(), "Slingshot");
    }

    void infoMeasuresBeams() {
        const QJsonValue beam = json({"info", samplePath("slingshot")})["beams"][0];
        COMPARE_NEAR(beam["minRadius"].toDouble(), 34, 0.01);
        COMPARE_NEAR(beam["length"].toDouble(), 2 * 170 + pi * 34, 1e-4);
    }

    void analyseGivesTheLabsFindings() {
        const QJsonValue lab = json({"analyse", samplePath("riverside")});
        const QJsonValue race = json({"race", samplePath("riverside"), "--racers", "1", "--laps", "1"});
        COMPARE_NEAR(lab["lapTime"].toDouble(), race["racers"][0]["lapTimes"][0].toDouble(), 1e-9);
        const QJsonValue river = lab["jumps"][0];
        QVERIFY(river["minSpeed"].toDouble() > 20 && river["minSpeed"].toDouble() < river["arrivalSpeed"].toDouble());
        QVERIFY(lab["shortcuts"] == QJsonArray{} && lab["troubleSpots"] == QJsonArray{});
        json({"new", "-o", "blank.track"});
        QVERIFY(json({"analyse", "blank.track"}, 1)["lapTime"].isNull());
    }

    void convertWritesModelsAndScenes() {
        json({"convert", samplePath("two-ways"), "ways.glb"});
        QVERIFY(must(readFile(at("ways.glb"))).startsWith("glTF"));
        QVERIFY(!json({"convert", samplePath("two-ways"), "scene/ways.aerscene"})["leftOut"].toArray().isEmpty());
        QVERIFY(QFile::exists(at("scene/models/ways_ground/ways_ground.obj.meta")));
        json({"convert", "scene/ways.aerscene", "ways.track"});
        QCOMPARE(json({"info", "ways.track"})["route"]["forks"].toInt(), 1);
    }

    void aSlowRaceFinishesAndAnEndlessArmEnds() {
        QCOMPARE(json({"race", testFile("routes/long-link.track")})["finished"].toBool(), true);
        const Run run = chicane({"analyse", testFile("routes/pit-past-start.track")});
        QVERIFY2(run.exitCode == 0 || run.exitCode == 1, run.err.c_str());
    }

    void concaveFacesAreCutIntoTheRightTriangles() {
        for (const char* name : {"models/crossroads.obj", "models/crossroads-centred.obj"}) {
            QCOMPARE(json({"info", testFile(name)})["triangles"].toInt(), 58);
        }
        json({"tileset", testFile("models/curve.obj"), "-o", "curve.tileset"});
        COMPARE_NEAR(json({"info", "curve.tileset"})["tiles"][0]["radius"].toDouble(), 34, 1.5);
    }

    void aMisspeltKeyOrAMissingTileSetIsNamed() {
        Track track = loopTrack();
        track.ramps.put({"r", Cell{7, 2}.centre(), 90});
        track.tileSets["night"] = at("night.tileset").toStdString();
        must(saveTrack(track, at("slip.track")));
        must(writeFile(at("slip.track"), bytesAt("slip.track").replace(R"("width")", R"("studio": 1, "widht")")));
        for (const QStringList& command : {QStringList{"info", "slip.track"}, {"convert", "slip.track", "slip.png"}}) {
            const Run run = chicane(command);
            VERIFY_CONTAINS(run.err, "widht");
            VERIFY_CONTAINS(run.err, "night.tileset");
            QCOMPARE(json(command)["warnings"].toArray().size(), 2);
        }
        track = must(loadTrack(at("slip.track")));
        track.tileSets.erase("night");
        VERIFY_CONTAINS(allRules(track), "misspelt-key");
        const UnknownKeys left = afterQuickFix(track, "misspelt-key").ramps.find("r")->unknown;
        QVERIFY(left.size() == 1 && left.contains("studio"));
    }

    void aTrackWithErrorsExitsOne() {
        json({"new", "-o", "empty.track"});
        const QJsonValue problem = json({"check", "empty.track"}, 1)["problems"][0];
        QCOMPARE(problem["rule"].toString(), "no-start");
        QCOMPARE(problem["severity"].toString(), "error");
        QCOMPARE(problem["position"].toArray().size(), 3);
        QCOMPARE(json({"race", "empty.track"}, 1)["finished"], QJsonValue(false));

        const Run run = chicane({"export", "empty.track", "--target", "desktop", "-o", "refused"});
        QCOMPARE(run.exitCode, 1);
        VERIFY_CONTAINS(run.err, "empty.track: error at cell");
        QVERIFY(!QFile::exists(at("refused")));
    }

    void convertSavesAndDraws() {
        json({"convert", samplePath("riverside"), "copy.track"});
        QCOMPARE(must(readFile(at("copy.track"))), must(readFile(samplePath("riverside"))));
        json({"convert", "copy.track", "plan.png"});
        const QImage plan(at("plan.png"));
        const QColor lake = plan.pixelColor(plan.width() * 60 / 100, plan.height() / 2);
        QVERIFY(plan.width() > 1000 && lake.blue() > 200 && lake.red() < 170);
    }

    void badUsageAndBadFilesExitTwo() {
        must(writeFile(at("junk.zip"), "junk"));
        const std::vector<std::pair<QStringList, std::string>> cases{
            {{}, "subcommand"},
            {{"race", "absent.track"}, "absent.track: cannot read"},
            {{"race", samplePath("riverside"), "--racers", "5"}, "--racers"},
            {{"info", "junk.zip"}, "junk.zip: this is not a ZIP"},
            {{"new", "-o", "z.track", "--road", "2,2 5,6"}, "not a straight run"},
            {{"new", "-o", "z.track", "--road", "2,2 five"}, "\"five\" is not a cell"},
            {{"new", "-o", "z.track", "--size", "1025"}, "1024"},
            {{"generate", "-o", "c.track", "--length", "5"}, "from 12"},
            {{"check", "junk.zip"}, "not a pack"},
            {{"new", "-o", "absent/a.track"}, "absent/a.track: cannot write"},
            {{"export", samplePath("riverside"), "--target", "amiga", "-o", "out"}, "amiga"},
            {{"convert", samplePath("riverside"), "a.bmp"}, "a.bmp"},
        };
        for (const auto& [arguments, message] : cases) {
            const Run run = chicane(arguments);
            VERIFY_CONTAINS(run.err, message);
            QCOMPARE(run.exitCode, 2);
            QCOMPARE(run.out, "");
        }
    }

    void theEditorSaysWhenThereIsNoDisplay() {
        const Run run = runProgram(CHICANE_PROGRAM_DIR "/chicane-editor", {});
        QCOMPARE(run.exitCode, 2);
        VERIFY_CONTAINS(run.err, "no display");
    }
};

CHICANE_TEST(app_command_line_test, CommandLineTest, QCoreApplication)
#include "command_line_test.moc"
