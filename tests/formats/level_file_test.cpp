#include "core/level/file/level_bytes.h"
#include "core/level/level_file.h"
#include "core/simulation/race.h"
#include "tests/support/fixtures.h"

#include <QtEndian>

using namespace chicane;
using namespace chicane::test;

namespace {

/// Makes the header agree with the rest.
void seal(std::vector<std::uint8_t>& bytes) {
    qToLittleEndian(crc32(std::span(bytes).subspan(levelfile::headerBytes)), &bytes[12]);
    qToLittleEndian<std::uint64_t>(bytes.size(), &bytes[16]);
}

std::size_t artStart(const std::vector<std::uint8_t>& bytes) {
    return std::ranges::search(bytes, std::string_view("MESH")).begin() - bytes.begin();
}

/// As a later release might write it: in another order, with one more section, and one more field in INFO.
std::vector<std::uint8_t> withAdditions(const std::vector<std::uint8_t>& bytes) {
    levelfile::ByteReader in(bytes);
    levelfile::ByteWriter out;
    out.append(in.take(levelfile::headerBytes));
    out.section("RAIN", std::vector<std::uint8_t>(21, 0xFF));
    levelfile::ByteReader info(in.takeSection().contents);
    while (!in.rest().empty()) {
        const levelfile::Section section = in.takeSection();
        out.section(section.tag, section.contents);
    }
    levelfile::ByteWriter longer;
    longer.sized([&] {
        longer.append(info.takeSized());
        longer.field(200, [&] { longer.append(std::string(300, 'x')); });
    });
    out.section("INFO", longer.finish());
    std::vector<std::uint8_t> result = out.finish();
    seal(result);
    return result;
}

} // namespace

class LevelFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatALaterReleaseAddsIsSkipped() {
        const std::vector<std::uint8_t> bytes = writeLevel(sample("slingshot").level);
        const LevelReading reading = readLevel(withAdditions(bytes));
        QCOMPARE(reading.error, "");
        QVERIFY(reading.level && writeLevel(*reading.level) == bytes);
    }

    void theRaceChecksumFollowsWhatIsDrivenOn() {
        const Track track = loopTrack();
        const std::uint32_t checksum = raceChecksum(baked(track).level);
        Track other = track;
        other.name = "Renamed";
        other.properties["rain"] = true;
        other.race.lighting = Lighting::Dusk;
        QCOMPARE(raceChecksum(baked(other).level), checksum);
        other.car.spec.mass += 1;
        QVERIFY(raceChecksum(baked(other).level) != checksum);
        QVERIFY(raceChecksum(baked(withTile(track, {4, 4}, "diner")).level) != checksum);
    }

    void aLevelReadsBackToTheSameBytes() {
        const std::vector<std::uint8_t> bytes = writeLevel(sample("slingshot").level);
        const LevelReading reading = readLevel(bytes);
        QCOMPARE(reading.error, "");
        QVERIFY(writeLevel(*reading.level) == bytes);
        QCOMPARE(bytes.size() % 16, 0U);
    }

    void aShapeKeepsANormalThatItsCornersDoNotGive() {
        Level level = baked(loopTrack()).level;
        const std::size_t usualBytes = writeLevel(level).size();
        auto chunk = std::make_shared<Chunk>(*level.chunks.front());
        std::vector<Triangle> triangles = chunk->contents.solids.front().shape->triangles();
        triangles.front().normal = glm::normalize(triangles.front().normal + 1e-4);
        chunk->contents.solids.front().shape = std::make_shared<Shape>(triangles);
        level.chunks.front() = chunk;
        const std::vector<std::uint8_t> bytes = writeLevel(level);
        QVERIFY(bytes.size() > usualBytes);
        QVERIFY(readLevel(bytes).level.value_or(Level{}).all(&Contents::solids).at(0).shape->triangles() == triangles);
    }

    void aDamagedLevelIsRefused() {
        std::vector<std::uint8_t> bytes = writeLevel(baked(loopTrack()).level);
        VERIFY_CONTAINS(readLevel(std::span(bytes).first(bytes.size() - 16)).error, "not as long");
        VERIFY_CONTAINS(readLevel({}).error, "not a Chicane level");
        bytes[5000] ^= 1;
        VERIFY_CONTAINS(readLevel(bytes).error, "checksum");
        bytes[8] = levelFileVersion + 1;
        VERIFY_CONTAINS(readLevel(bytes).error, "newer");
    }

    void damageThatPassesTheChecksumIsCaughtToo() {
        const std::vector<std::uint8_t> whole = writeLevel(baked(loopTrack()).level);
        Random random(1);
        int refused = 0;
        for (int trial = 0; trial < 200; ++trial) {
            std::vector<std::uint8_t> bytes = whole;
            // The structure comes before the art.
            for (int change = 0; change < 4; ++change) {
                bytes[levelfile::headerBytes + random.below(artStart(whole) - levelfile::headerBytes)] =
                    random.below(256);
            }
            seal(bytes);
            const LevelReading reading = readLevel(bytes);
            QCOMPARE(reading.level.has_value(), reading.error.empty());
            refused += reading.level ? 0 : 1;
        }
        QVERIFY(refused > 50);
    }

    void aLevelThatIsAcceptedDespiteDamageCanBeRaced() {
        Track track = sample("paper-chase").track;
        track.beams = sample("slingshot").track.beams;
        const std::vector<std::uint8_t> whole = writeLevel(baked(track).level);
        Random random(2);
        int raced = 0;
        for (int trial = 0; trial < 120; ++trial) {
            std::vector<std::uint8_t> bytes = whole;
            for (int change = 0; change < 6; ++change) {
                const std::size_t place =
                    levelfile::headerBytes + random.below(artStart(whole) - levelfile::headerBytes);
                bytes[place] = random.below(256);
            }
            seal(bytes);
            if (const LevelReading reading = readLevel(bytes); reading.level) {
                RaceState state = startRace(*reading.level, {});
                while (state.tick < 600) {
                    step(*reading.level, {}, state);
                }
                ++raced;
            }
        }
        QVERIFY(raced > 5);
    }
};

CHICANE_TEST(formats_level_file_test, LevelFileTest, QCoreApplication)
#include "level_file_test.moc"
