#include "core/capi/chicane.h"
#include "core/level/level_file.h"
#include "core/simulation/race.h"
#include "formats/io/files.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace chicane;
using namespace chicane::test;

namespace {

using LevelHandle = std::unique_ptr<chicane_level, void (*)(chicane_level*)>;
using RaceHandle = std::unique_ptr<chicane_race, void (*)(chicane_race*)>;

LevelHandle handleOf(const Track& track) {
    const std::vector<std::uint8_t> bytes = writeLevel(baked(track).level);
    return {chicane_level_load(bytes.data(), bytes.size(), nullptr), chicane_level_destroy};
}

} // namespace

/// The examples try the installed library from C and Python. This covers what they do not call.
class CInterfaceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void failuresHaveTexts() {
        chicane_error error{};
        QVERIFY(chicane_level_load("junk", 4, &error) == nullptr);
        QCOMPARE(error.text, "this is not a Chicane level");
        QVERIFY(chicane_level_load_file("/no/such.bin", &error) == nullptr);
        QCOMPARE(error.text, "/no/such.bin: No such file or directory");
        const QByteArray pack = must(readFile(testFile("released/1/packs/short.romfs")));
        QVERIFY(chicane_level_load_romfs(pack.data(), pack.size(), std::string(900, 'x').c_str(), &error) == nullptr);
        QCOMPARE(std::string_view(error.text).size(), sizeof error.text - 1);
        const LevelHandle released(
            chicane_level_load_romfs(pack.data(), pack.size(), "tracks/01_short_e/level.bin", &error),
            chicane_level_destroy);
        chicane_setup setup = chicane_default_setup();
        setup.racers = 5;
        QVERIFY(released && chicane_race_start(released.get(), &setup, &error) == nullptr);
        VERIFY_CONTAINS(error.text, "racers is 5");
        QVERIFY(chicane_race_start(handleOf({}).get(), nullptr, &error) == nullptr);
        VERIFY_CONTAINS(error.text, "no grid");
    }

    void aLevelListsItsMeshesObjectsAndProperties() {
        const LevelHandle level = handleOf(coinTrack());
        QCOMPARE(chicane_level_instance_count(level.get()),
                 static_cast<int>(baked(coinTrack()).level.all(&Contents::meshes).size()));
        chicane_object coin{};
        const int32_t index = chicane_level_find_object(level.get(), "c1");
        QVERIFY(chicane_level_object(level.get(), index, &coin) && !chicane_level_object(level.get(), 4, &coin) &&
                !chicane_level_object(level.get(), -1, &coin));
        QVERIFY(coin.name == std::string("First <coin>") && coin.type == std::string("coin") && coin.size.x == 40 &&
                coin.effect == CHICANE_EFFECT_PICKUP);
        COMPARE_NEAR(coin.transform.rotation.y, std::sqrt(0.5), 1e-9);
        chicane_mesh mesh{};
        QVERIFY(chicane_level_mesh(level.get(), coin.mesh, &mesh) &&
                !chicane_level_mesh(level.get(), chicane_level_mesh_count(level.get()), &mesh));
        QVERIFY(mesh.index_count > 0 && mesh.vertices[mesh.indices[0]].position[1] > 0 && mesh.texels[0] == 255 &&
                mesh.texels[1] == 200);

        std::map<std::string, std::pair<int, double>> seen;
        chicane_property property{};
        for (int number = 0; chicane_level_property(level.get(), index, number, &property); ++number) {
            seen[property.name] = {property.type, property.number};
        }
        QCOMPARE(std::ssize(seen), chicane_level_property_count(level.get(), index));
        QVERIFY(seen["value"] == std::pair(int{CHICANE_PROPERTY_INTEGER}, 10.0) &&
                seen["tint"] == std::pair(int{CHICANE_PROPERTY_COLOUR}, double{0x102030}));
        QCOMPARE(seen["next"].second, chicane_level_find_object(level.get(), "c2"));
        QVERIFY(chicane_level_find_property(level.get(), index, "weight", &property) &&
                property.unit == std::string("kg"));
        QVERIFY(!chicane_level_find_property(level.get(), CHICANE_TRACK, "weight", &property));
    }

    void aGameLearnsOfThePrizeAndOfTheWrongWay() {
        const std::vector<std::uint8_t> bytes = writeLevel(sample("paper-chase").level);
        const LevelHandle level(chicane_level_load(bytes.data(), bytes.size(), nullptr), chicane_level_destroy);
        const RaceHandle fetch(chicane_race_start(level.get(), nullptr, nullptr), chicane_race_destroy);
        chicane_prize prize{};
        QVERIFY(chicane_race_prize(fetch.get(), &prize) && prize.carrier == -1);
        while (!chicane_race_finished(fetch.get()) && chicane_race_tick(fetch.get()) < 50'000) {
            chicane_race_step(fetch.get());
        }
        chicane_car carrier{};
        QVERIFY(chicane_race_prize(fetch.get(), &prize) && chicane_race_car(fetch.get(), prize.carrier, &carrier));
        COMPARE_NEAR(prize.position.x, carrier.transform.position.x, 1);

        const chicane_setup alone{.racers = 1, .drivers = {CHICANE_DRIVER_PLAYER}};
        const RaceHandle race(chicane_race_start(handleOf(loopTrack()).get(), &alone, nullptr), chicane_race_destroy);
        QVERIFY(!chicane_race_prize(race.get(), &prize) && !chicane_race_wrong_way(race.get(), 0));
        chicane_race_set_input(race.get(), 0, {.throttle = 0.2, .steer = 1});
        while (!chicane_race_wrong_way(race.get(), 0) && chicane_race_tick(race.get()) < 3000) {
            chicane_race_step(race.get());
        }
        QVERIFY(chicane_race_wrong_way(race.get(), 0) && !chicane_race_wrong_way(race.get(), 1));
    }

    void aRayOfAnyLengthMeetsTheRoad() {
        const LevelHandle level = handleOf(loopTrack());
        chicane_hit hit{};
        QVERIFY(chicane_level_cast_ray(level.get(), {480, 1000, 170}, {0, -5, 0}, infinity, &hit));
        QVERIFY(std::abs(hit.distance - 1000) < 1e-6 && hit.normal.y == 1 && hit.surface == CHICANE_SURFACE_ROAD);
        QVERIFY(!chicane_level_cast_ray(level.get(), {480, 1000, 170}, {0, -1, 0}, 999, &hit));
        QVERIFY(!chicane_level_cast_ray(level.get(), {480, 100, 170}, {1, 1, 1}, infinity, &hit));
        QVERIFY(!chicane_level_cast_ray(level.get(), {std::nan(""), 0, 0}, {0, -1, 0}, 10, &hit));
    }

    void aPlayerDrivesAsInCppAndTheRaceOutlivesItsLevel() {
        chicane_setup setup = chicane_default_setup();
        setup.racers = 1;
        setup.drivers[0] = CHICANE_DRIVER_PLAYER;
        const RaceHandle race(chicane_race_start(handleOf(coinTrack()).get(), &setup, nullptr), chicane_race_destroy);
        const Level level = baked(coinTrack()).level;
        RaceState state = startRace(level, {.racers = 1, .entrants = {{{.isComputer = false}}}});
        QVERIFY(chicane_race_set_input(race.get(), 0, {1}) && !chicane_race_set_input(race.get(), 1, {1}));
        for (int tick = 0; tick < 330; ++tick) {
            chicane_race_step(race.get());
            step(level, {{{1}}}, state);
        }
        QCOMPARE(chicane_race_hash(race.get()), stateHash(state));
        chicane_car car{};
        QVERIFY(chicane_race_car(race.get(), 0, &car) &&
                car.transform.position.x == state.slots[0].car.body.position.x && car.speed > 50);
        COMPARE_NEAR(car.wheels[0].position.y, wheelRadius, 0.1);
        chicane_object_state coin{};
        QVERIFY(chicane_race_object(race.get(), 1, &coin) && coin.taken && coin.transform.position.x == 450);

        const RaceHandle other(chicane_race_start(handleOf(loopTrack()).get(), nullptr, nullptr), chicane_race_destroy);
        chicane_snapshot* snapshot = chicane_race_snapshot(race.get());
        const bool isRestored = chicane_race_restore(other.get(), snapshot, nullptr);
        chicane_snapshot_destroy(snapshot);
        QVERIFY(!isRestored);
    }
};

CHICANE_TEST(core_c_interface_test, CInterfaceTest, QCoreApplication)
#include "c_interface_test.moc"
