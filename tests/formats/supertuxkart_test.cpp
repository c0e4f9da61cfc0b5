#include "formats/io/zip_archive.h"
#include "formats/packs/pack_export.h"
#include "formats/track/track_file.h"
#include "tests/support/command_line.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QXmlStreamReader>

using namespace chicane;
using namespace chicane::test;

namespace {

/// The one folder of a track's add-on.
class AddOn {
public:
    explicit AddOn(const Baked& track, const std::string& author = {}) {
        const QByteArray zip =
            must(targetsNamed("supertuxkart").front()->build({"Cup", {track}, author})).front().bytes;
        for (const NamedFile& file : must(readZip(zip, [](const QString&) { return true; }, maxFileBytes))) {
            m_files[file.path.section('/', 1)] = file.bytes;
        }
    }

    bool has(QStringView file) const { return m_files.contains(file.toString()); }

    /// The attributes of each element of this name, or of every one. It throws unless the file is XML.
    QList<QXmlStreamAttributes> all(const QString& file, const QString& name = {}) const {
        QList<QXmlStreamAttributes> found;
        QXmlStreamReader xml(m_files.at(file));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && (name.isEmpty() || xml.name() == name)) {
                found << xml.attributes();
            }
        }
        if (xml.hasError()) {
            throw std::runtime_error((file + ": " + xml.errorString()).toStdString());
        }
        return found;
    }

    qsizetype count(const QString& file, const QString& name, const QString& attribute) const {
        return std::ranges::count_if(all(file, name), [&](const auto& own) { return own.hasAttribute(attribute); });
    }

private:
    std::map<QString, QByteArray> m_files;
};

Problems kartProblemsOf(const Track& track) {
    return targetsNamed("supertuxkart").front()->check(baked(track));
}

/// The loop with one of each built-in type of object.
Track fairgroundTrack() {
    Track track = coinTrack();
    track.objects.put(
        {.id = "nitro", .type = "pickup", .position = {646, 0, 300}, .tags = {{}, {{"supertuxkart", "big-nitro"}}}});
    track.objects.put(
        {.id = "once", .type = "pickup", .position = {646, 0, 340}, .tags = {{}, {{"returnsAfter", 0.0}}}});
    track.objects.put({"mud", "slow-zone", {400, 0, 442}, 270});
    track.objects.put({"pit", "respawn-zone", {400, 0, 300}, 0});
    track.objects.put({"gate", "moving-barrier", {300, 0, 442}, 270});
    return track;
}

QString kartGame() {
    return QStandardPaths::findExecutable("supertuxkart", qEnvironmentVariable("PATH").split(':') << "/usr/games");
}

} // namespace

class SuperTuxKartTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everySampleNamesOnlyItsOwnFilesAndHasALapOfQuads() {
        for (const QFileInfo& file : QDir(CHICANE_SOURCE_DIR "/resources/samples").entryInfoList({"*.track"})) {
            const AddOn addOn(sample(file.baseName()));
            for (const auto& element :
                 addOn.all("scene.xml") + addOn.all("materials.xml", "material") + addOn.all("track.xml")) {
                for (const QXmlStreamAttribute& attribute : element) {
                    for (const QStringView word : attribute.value().split(' ')) {
                        QVERIFY2(addOn.has(word) ||
                                     !(word.endsWith(u".png") || word.endsWith(u".jpg") || word.endsWith(u".spm")),
                                 qPrintable(word.toString()));
                    }
                }
            }
            QCOMPARE(addOn.all("scene.xml", "start").size(), 20);
            QVERIFY(addOn.count("scene.xml", "check-line", "p1") > 3);

            // The game aborts on a loop that misses the first quad. With none, each quad is reached once all before it
            // are.
            const qsizetype quads = addOn.all("quads.xml", "quad").size();
            std::vector<std::vector<int>> next(quads);
            std::vector<int> waysIn(quads);
            for (const auto& edge : addOn.all("graph.xml", "edge")) {
                next.at(edge.value("from").toInt()).push_back(edge.value("to").toInt());
                ++waysIn.at(edge.value("to").toInt());
            }
            std::vector<int> reached{0};
            for (std::size_t done = 0; done < reached.size(); ++done) {
                QVERIFY(!next[reached[done]].empty());
                std::ranges::copy_if(next[reached[done]], std::back_inserter(reached),
                                     [&](int quad) { return --waysIn[quad] == 0 && quad != 0; });
            }
            QCOMPARE(std::ssize(reached), quads);
            QCOMPARE(std::ranges::count_if(next, [](const auto& ways) { return ways.size() > 1; }),
                     file.baseName() == "two-ways" ? 1 : 0);
        }
    }

    void objectsBecomeTheGamesOwn() {
        const AddOn addOn(baked(fairgroundTrack()));
        QCOMPARE(addOn.all("scene.xml", "item").size(), 2);
        QCOMPARE(addOn.all("scene.xml", "big-nitro").size(), 1);
        QCOMPARE(addOn.all("scene.xml", "small-nitro").size(), 1);
        QCOMPARE(addOn.count("scene.xml", "object", "fps"), 1);
        QCOMPARE(addOn.all("materials.xml", "zipper").size(), 1);
        QCOMPARE(addOn.count("materials.xml", "material", "reset"), 1);
        QVERIFY(addOn.has(u"feel-slow-38.png"));
        const QXmlStreamAttributes nitro = addOn.all("scene.xml", "big-nitro").front();
        QCOMPARE(nitro.value("x").toDouble(), 646 / 4.0);
        QCOMPARE(nitro.value("z").toDouble(), -300 / 4.0);
    }

    void aBeamIsACannonOnlyWhereAKartCouldNotDriveIt() {
        QCOMPARE(AddOn(sample("riverside")).all("scene.xml", "cannon").size(), 1);
        // Its ring lies on the road, and these are its teleporters.
        const AddOn orbit(sample("orbit"));
        QCOMPARE(orbit.all("scene.xml", "cannon").size(), 2);
        QVERIFY(!orbit.all("materials.xml", "zipper").isEmpty());
        QCOMPARE(AddOn(sample("loop-lagoon")).count("materials.xml", "material", "has-gravity"), 1);
    }

    void whatIsLostIsAWarningWithItsPlace() {
        Track track = fairgroundTrack();
        QVERIFY(kartProblemsOf(track).empty());
        track.objects.put({"bell", "trigger", {238, 0, 170}, 90});
        track.objects.put(
            {.id = "odd", .type = "pickup", .position = {646, 0, 380}, .tags = {{}, {{"supertuxkart", "cake"}}}});
        const Problems problems = kartProblemsOf(track);
        QCOMPARE(problems.size(), 2U);
        QCOMPARE(problems[0].rule, "supertuxkart-trigger");
        QVERIFY(problems[0].position == Vec3(238, 0, 170) && problems[0].severity == Severity::Warning);
        QCOMPARE(problems[1].rule, "supertuxkart-item");
        QVERIFY(kartProblemsOf({}).empty());
    }

    void namesStayText() {
        Baked track = baked(loopTrack());
        track.level.name = "\"/><Côte & \x01 d'Azur";
        const QXmlStreamAttributes attributes = AddOn(track, "Zoë <&\"> 🏁").all("track.xml").front();
        QCOMPARE(attributes.value("name").toString(), "\"/><Côte &   d'Azur");
        QCOMPARE(attributes.value("designer").toString(), "Zoë <&\"> 🏁");
    }

    void itIsATargetOfPackFilesButNotOfAll() {
        const CommandLine line;
        must(writeFile(line.at("cup.pack"),
                       R"({"format": "chicane-pack-settings", "version": 1, "name": "Cup", "folder": "out",
            "targets": ["supertuxkart", "web"], "tracks": ["a.track", "a.track"]})"));
        must(writeFile(line.at("a.track"), must(readFile(samplePath("riverside")))));
        line.json({"export", "cup.pack"});
        QCOMPARE(QDir(line.at("out")).entryList(QDir::Files), (QStringList{"Cup-supertuxkart.zip", "Cup.html"}));
        must(extractFromZip(line.bytesAt("out/Cup-supertuxkart.zip"), "02_riverside/track.xml"));
        line.json({"export", "a.track", "--target", "all", "-o", "all"});
        QCOMPARE(QDir(line.at("all")).entryList(QDir::Files), (QStringList{"a.romfs", "a.vb", "a.zip"}));
    }

    void theGamesOwnDriversFinish_data() {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir(CHICANE_SOURCE_DIR "/resources/samples").entryInfoList({"*.track"})) {
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
        }
        QTest::newRow("objects") << "objects";
        QTest::newRow("Spa") << "Spa";
    }

    void theGamesOwnDriversFinish() {
        QFETCH(const QString, name);
        const QString survey = dataPath("circuits/tracks/Spa.csv");
        if (kartGame().isEmpty() || (name == "Spa" && !QFile::exists(survey))) {
            QSKIP("It needs SuperTuxKart, and for Spa its survey");
        }
        const CommandLine line;
        if (name == "Spa") {
            line.json({"convert", survey, "Spa.track"});
        }
        const Baked track = name == "objects"
                                ? baked(fairgroundTrack())
                                : (name == "Spa" ? baked(must(loadTrack(line.at("Spa.track")))) : sample(name));
        const Pack pack{"Cup", {track}};
        must(exportPack(pack, targetsNamed("supertuxkart"), line.at(".")));
        QCOMPARE(runProgram("unzip", {"Cup-supertuxkart.zip", "-d", "tracks"}, line.at(".")).exitCode, 0);
        const Run run = runProgram("env", {"-i", "HOME=" + line.at("."), "timeout", "100", kartGame(), "--no-graphics",
                                           "--no-sound", "--log=0", "--trackdir=" + line.at("tracks/"),
                                           "--track=" + QString::fromStdString(pack.slugOf(0)), "--numkarts=4",
                                           "--difficulty=2", "--profile-laps=2"});
        QCOMPARE(run.exitCode, 0);
        std::vector<double> seconds;
        for (const auto& match : QRegularExpression(R"(profile: \w+ Skidding \d \d ([\d.]+))")
                                     .globalMatch(QString::fromStdString(run.out))) {
            seconds.push_back(match.captured(1).toDouble());
        }
        QCOMPARE(seconds.size(), 4U);
        // At a kart's pace, so the winner neither cut a lap short nor had one go uncounted.
        const double metresPerSecond = 2 * track.level.route->length / 4 / std::ranges::min(seconds);
        QVERIFY2(metresPerSecond > 16 && metresPerSecond < 34, qPrintable(QString::number(metresPerSecond)));
    }
};

CHICANE_TEST(formats_supertuxkart_test, SuperTuxKartTest, QCoreApplication)
#include "supertuxkart_test.moc"
