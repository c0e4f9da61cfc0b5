#include "core/level/level_file.h"
#include "formats/io/zip_archive.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/switch/romfs.h"
#include "tests/support/fixtures.h"

#include <QImage>
#include <QTemporaryDir>
#include <QtEndian>

using namespace chicane;
using namespace chicane::test;

namespace {

QByteArray trackWith(const QByteArray& keys) {
    return R"({"format": "chicane-track", "version": 1, )" + keys + "}";
}

QByteArray rampAt(const QByteArray& position) {
    return trackWith(R"("ramps": [{"id": "r", "position": [)" + position + "]}]");
}

QByteArray manifestListing(int tracks) {
    return R"({"format": "chicane-pack", "version": 1, "tracks": [)" +
           QByteArray(R"({"level": "level.bin"},)").repeated(tracks).chopped(1) + "]}";
}

QByteArray littleEndian(std::initializer_list<std::uint32_t> numbers) {
    QByteArray bytes;
    for (const std::uint32_t number : numbers) {
        const quint32_le stored(number);
        bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
    }
    return bytes;
}

QByteArray voxChunk(const char* id, const QByteArray& content, const QByteArray& children = {}) {
    return id +
           littleEndian({static_cast<std::uint32_t>(content.size()), static_cast<std::uint32_t>(children.size())}) +
           content + children;
}

/// One model of 100,000 voxels, which the scene shows this many times.
QByteArray voxOfCopies(int copies) {
    constexpr std::uint32_t voxels = 100'000;
    const QByteArray scene = voxChunk("SIZE", littleEndian({1, 1, 1})) +
                             voxChunk("XYZI", littleEndian({voxels}) + littleEndian({1U << 24}).repeated(voxels)) +
                             voxChunk("nGRP", littleEndian({0, 0, static_cast<std::uint32_t>(copies)}) +
                                                  littleEndian({1}).repeated(copies)) +
                             voxChunk("nSHP", littleEndian({1, 0, 1, 0, 0}));
    return "VOX " + littleEndian({150}) + voxChunk("MAIN", {}, scene);
}

/// The largest map, under this many volumes that each cover all of it.
Level flooded(std::size_t volumes) {
    Level level = baked(loopTrack()).level;
    level.size = {maxMapCells, maxMapCells};
    Chunk chunk;
    chunk.contents.volumes.assign(volumes, {.localBox = level.size.bounds()});
    level.chunks.assign(level.size.chunkCount(), nullptr);
    level.chunks.front() = std::make_shared<Chunk>(std::move(chunk));
    return level;
}

} // namespace

/// Each file is given to the real program under a cap on memory and processor time, which would kill it.
class LimitsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    Run runCapped(const QStringList& arguments) const {
#ifdef __SANITIZE_ADDRESS__
        // The sanitizer reserves terabytes, and is several times slower.
        const QStringList caps{"--cpu=60"};
#else
        const QStringList caps{"--cpu=5", QString("--data=%1").arg(400 << 20)};
#endif
        return runProgram("prlimit", caps + QStringList{CHICANE_PROGRAM_DIR "/chicane"} + arguments, m_folder.path());
    }

    /// The message, if it exits 2 and names the file.
    std::string refusalOf(const QString& name) const {
        const Run run = runCapped({"info", name});
        const bool isRefusal = run.exitCode == 2 && run.err.starts_with("chicane: " + name.toStdString());
        return isRefusal ? run.err : fmt::format("(exit code {})", run.exitCode);
    }

    std::string refusalOf(const QString& name, const QByteArray& bytes) const {
        must(writeFile(m_folder.filePath(name), bytes));
        return refusalOf(name);
    }

private Q_SLOTS:
    void aMapThatIsTooLargeOrTooTall() {
        VERIFY_CONTAINS(refusalOf("a.track", trackWith(R"("size": [1025, 8])")), "1024 x 1024");
        VERIFY_CONTAINS(refusalOf("a.track", trackWith(R"("size": [2000000000, 2000000000])")), "1024 x 1024");
        VERIFY_CONTAINS(refusalOf("a.track", trackWith(R"("tiles": [[0, 16, 0, "city", "park"]])")), "16 levels");
        VERIFY_CONTAINS(refusalOf("a.track", trackWith(R"("tiles": [[0, 0, 0, "city", "park*2000000000"]])")),
                        "outside the map");
        VERIFY_CONTAINS(runCapped({"new", "-o", "new.track", "--size", "2000000000"}).err, "1024 x 1024");
    }

    void tooManyObjects() {
        const auto ramps = [](int count) {
            const QByteArray ramp = R"({"id": "r", "position": [0, 0, 0]},)";
            return trackWith(R"("ramps": [)" + ramp.repeated(count).chopped(1) + "]");
        };
        VERIFY_CONTAINS(refusalOf("a.track", ramps(100'001)), "at most 100000 objects");
        VERIFY_CONTAINS(refusalOf("a.track", ramps(3'000'000)), "at most 100000 objects");
        const QByteArray points = QByteArray(R"({"position": [0, 0, 0], "velocity": [0, 0, 1]},)").repeated(2'000'000);
        const QByteArray beam = R"("beams": [{"id": "b", "points": [)" + points.chopped(1) + "]}]";
        VERIFY_CONTAINS(refusalOf("a.track", trackWith(beam)), "at most 100000 objects");
    }

    void aFileThatIsTooLargeOrTooDeep() {
        for (const char* name : {"big.track", "big.tileset", "big.vox", "big.obj", "big.zip", "big.replay"}) {
            QFile sparse(m_folder.filePath(name));
            QVERIFY(sparse.open(QIODevice::WriteOnly) && sparse.resize(qint64{3} << 30));
            VERIFY_CONTAINS(refusalOf(name), "limit of 256 MiB");
        }
        VERIFY_CONTAINS(runCapped({"merge", "big.track", "big.track", "big.track"}).err, "limit of 256 MiB");
        VERIFY_CONTAINS(refusalOf("/dev/zero"), "limit of 256 MiB");
        VERIFY_CONTAINS(refusalOf("a.track", trackWith(R"("deep": )" + QByteArray(50'000'000, '['))), "limit of 64");
    }

    void aMergeThatCouldNotBeOpenedAgain() {
        const QByteArray half = '"' + QByteArray(maxFileBytes / 2, 'x') + '"';
        const QByteArray ours = trackWith(R"("ourNotes": )" + half);
        must(writeFile(m_folder.filePath("base"), trackWith(R"("name": "Base")")));
        must(writeFile(m_folder.filePath("ours"), ours));
        must(writeFile(m_folder.filePath("theirs"), trackWith(R"("theirNotes": )" + half)));
        const Run run =
            runProgram(CHICANE_PROGRAM_DIR "/chicane", {"merge", "base", "ours", "theirs"}, m_folder.path());
        VERIFY_CONTAINS(run.err, "ours: it would be larger than the limit of 256 MiB");
        QCOMPARE(QFileInfo(m_folder.filePath("ours")).size(), ours.size());
    }

    void aModelThatIsTooLarge() {
        const QByteArray sides = QByteArray::fromHex("000004010000040000000400");
        VERIFY_CONTAINS(refusalOf("a.grd", sides), "1024");
        VERIFY_CONTAINS(refusalOf("a.vox", voxOfCopies(321)), "limit of 32 million voxels");
        const QByteArray triangles = "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + QByteArray("f 1 2 3\n").repeated(2'000'001);
        VERIFY_CONTAINS(refusalOf("a.obj", triangles), "limit of 2 million triangles");
    }

    void aSurveyOrAMapThatIsTooLarge() {
        const auto refusalToConvert = [&](const QString& name, const QByteArray& bytes) {
            must(writeFile(m_folder.filePath(name), bytes));
            const Run run = runCapped({"convert", name, "out.track"});
            return run.exitCode == 2 ? run.err : fmt::format("(exit code {})", run.exitCode);
        };
        const auto many = [](const char* point) { return QByteArray(point).repeated(1'000'001); };
        const std::string tooMany = "at most 1000000 points";
        VERIFY_CONTAINS(refusalToConvert("a.csv", "x_m,y_m\n" + many("1,2\n")), tooMany);
        VERIFY_CONTAINS(refusalToConvert("a.gpx", "<gpx><trk><trkseg>" + many(R"(<trkpt lon="1" lat="2"/>)")), tooMany);
        VERIFY_CONTAINS(
            refusalToConvert("a.kml", "<kml><Placemark><LineString><coordinates>" + many("1,2 ") + "</coordinates>"),
            tooMany);
        VERIFY_CONTAINS(
            refusalToConvert("a.geojson", R"({"type": "LineString", "coordinates": [)" + many("[1,2],") + "[1,2]]}"),
            tooMany);
        const auto drawing = [](const QByteArray& data) { return "<svg>\n<path d='M0 0" + data + "'/></svg>"; };
        VERIFY_CONTAINS(refusalToConvert("a.svg", drawing(QByteArray(" c0 3000 3000 3000 1 0").repeated(10'000))),
                        tooMany);
        // Neither may be taken for the part that comes before.
        VERIFY_CONTAINS(refusalToConvert("a.svg", drawing(QByteArray(" l0.01 0").repeated(40'000))),
                        "line 2: this path has");
        VERIFY_CONTAINS(refusalToConvert("a.svg", drawing(" H300 V200 X5 5 H0 Z")), "line 2: this path has");
        VERIFY_CONTAINS(
            refusalToConvert(
                "a.tmx",
                R"(<map orientation="orthogonal" width="100000" height="100000" tilewidth="32" tileheight="32"/>)"),
            "1024 x 1024");
    }

    void heightsThatAreTooMany() {
        QImage picture(8001, 8000, QImage::Format_Mono);
        picture.fill(0);
        QVERIFY(picture.save(m_folder.filePath("a.png")));
        must(writeFile(m_folder.filePath("land.track"), trackWith(R"("size": [8, 8])")));
        VERIFY_CONTAINS(runCapped({"terrain", "land.track", "--heights", "a.png"}).err, "at most 64 million");
    }

    void numbersThatAreNotFiniteOrAreFarOff() {
        VERIFY_CONTAINS(refusalOf("a.track", rampAt("1e999, 0, 0")), "line 1: the number is too big");
        VERIFY_CONTAINS(refusalOf("a.track", rampAt("NaN, 0, 0")), "line 1");
        VERIFY_CONTAINS(refusalOf("a.track", rampAt("null, 0, 0")), "ramps[0].position[0]: expected a number");
        VERIFY_CONTAINS(refusalOf("a.track", rampAt("1e300, 0, 0")), "must be from -100000 to 100000");
        VERIFY_CONTAINS(refusalOf("a.track", rampAt("0, 16001, 0")), "must be from -16000 to 16000");
        VERIFY_CONTAINS(refusalOf("a.obj", "v inf 0 0\n"), "line 1");
        VERIFY_CONTAINS(runCapped({"generate", "-o", "new.track", "--curviness", "nan"}).err, "must be from 0 to 1");
    }

    void objectsFarOffTheMapAreAProblemAndNoStall() {
        const QByteArray far = trackWith(R"("waypoints": [
            {"id": "a", "position": [-100000, 0, -100000], "next": ["b"]},
            {"id": "b", "position": [100000, 1000, 100000], "next": ["a"]}],
          "beams": [{"id": "c", "radius": 500, "points": [
            {"position": [-100000, 6, 100000], "velocity": [60, 0, 0]},
            {"position": [100000, 6, -100000], "velocity": [0, 0, -60]}]}])");
        must(writeFile(m_folder.filePath("far.track"), far));
        for (const char* command : {"check", "race", "analyse"}) {
            const Run run = runCapped({command, "far.track"});
            QCOMPARE(command + std::to_string(run.exitCode), command + std::string("1"));
            VERIFY_CONTAINS(run.out + run.err, "off the map");
        }
    }

    void aPackThatClaimsHugeContents() {
        const QByteArray level = bytesOf(writeLevel(baked(loopTrack()).level));
        const auto files = [&](int tracks, const QByteArray& binary) {
            return NamedFiles{{"manifest.json", manifestListing(tracks)}, {"level.bin", binary}};
        };
        VERIFY_CONTAINS(refusalOf("a.zip", must(writeZip(files(1'000'000, level)))), "at most 256 tracks");
        VERIFY_CONTAINS(refusalOf("a.romfs", writeRomfs(files(257, level))), "at most 256 tracks");

        QByteArray zip = must(writeZip(files(1, level)));
        constexpr int sizeInDirectoryEntry = 24;
        zip.replace(zip.lastIndexOf("PK\1\2") + sizeInDirectoryEntry, 4, littleEndian({4'000'000'000}));
        VERIFY_CONTAINS(refusalOf("a.zip", zip), "limit of 256 MiB");

        // The count of meshes comes first in the first section.
        QByteArray boastful = level;
        boastful.replace(48, 4, littleEndian({4'000'000'000}));
        boastful.replace(12, 4, littleEndian({crc32(spanOf(boastful).subspan(32))}));
        VERIFY_CONTAINS(refusalOf("a.romfs", writeRomfs(files(1, boastful))), "the level is damaged");

        Track padded = loopTrack();
        padded.name = std::string(2 << 20, 'x');
        const QByteArray large = bytesOf(writeLevel(baked(padded).level));
        VERIFY_CONTAINS(refusalOf("a.zip", must(writeZip(files(256, large)))), "together are larger than the limit");

        VERIFY_CONTAINS(refusalOf("a.zip", must(writeZip(files(1, bytesOf(writeLevel(flooded(10'000))))))),
                        "it covers more than the limit of 16 million cells");
        VERIFY_CONTAINS(refusalOf("a.zip", must(writeZip(files(20, bytesOf(writeLevel(flooded(1))))))),
                        "together cover more than the limit of 16 million cells");
        Baked tooVast = baked(loopTrack());
        tooVast.level = flooded(16);
        VERIFY_CONTAINS(errorOf(levelPackFiles({.tracks = {tooVast}}, "desktop", 1, {})), "limit of 16 million cells");
    }
};

CHICANE_TEST(app_limits_test, LimitsTest, QCoreApplication)
#include "limits_test.moc"
