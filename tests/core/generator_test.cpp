#include "core/edits/tiles/decorate.h"
#include "core/edits/tiles/generator.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

Track generated(const GeneratorSettings& settings) {
    return must(generateTrack(*city(), settings));
}

std::map<std::string, int> censusOf(const Track& track) {
    const TileView view(track.tiles, *city());
    std::map<std::string, int> census;
    track.tiles.forEach([&](const Cell& cell, Tile tile) {
        ++census[track.tiles.refOf(tile).name];
        census["any road"] += view.openingsAt(cell).count() > 0 ? 1 : 0;
    });
    return census;
}

double meanCount(GeneratorSettings settings, const std::string& name) {
    double sum = 0;
    for (settings.seed = 0; settings.seed < 40; ++settings.seed) {
        sum += censusOf(generated(settings))[name];
    }
    return sum / 40;
}

} // namespace

class GeneratorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anySettingsGiveASoundTrackOfAboutThatLength() {
        Random random(1);
        for (int trial = 0; trial < 300; ++trial) {
            const GeneratorSettings settings{random.next(), static_cast<RaceMode>(trial % 3),
                                             trial < 30 ? 12 + trial / 3 : 12 + random.below(200),
                                             random.below(5) / 4.0, random.below(4) * 5.0};
            const Track track = generated(settings);
            auto census = censusOf(track);
            const std::string label = fmt::format("trial {}: {} of {}", trial, census["any road"], settings.length);
            QVERIFY2(check(baked(track)).empty(), label.c_str());
            QVERIFY2(std::abs(census["any road"] - settings.length) <= std::max(2, settings.length / 10),
                     label.c_str());
            QCOMPARE(census["start"], 1);
            QCOMPARE(census["finish"], settings.mode == RaceMode::Sprint ? 1 : 0);
            QCOMPARE(census["market"], settings.mode == RaceMode::Fetch ? 1 : 0);
            QCOMPARE(census["junction"] + census["crossing"], 0);
            QVERIFY(census["park"] + census["fountain"] > 0 && census["townhouses"] + census["office"] > 0);

            track.tiles.forEach([&](const Cell& cell, Tile tile) {
                for (const Side way : {Side::North, Side::South}) {
                    const Side side = turned(way, tile.quarterTurns);
                    const bool hasStraights =
                        tileAt(track, cell.neighbour(side)).starts_with("straight") &&
                        tileAt(track, cell.neighbour(side).neighbour(side)).starts_with("straight");
                    QVERIFY2(hasStraights || track.tiles.refOf(tile).name != "river-jump", label.c_str());
                }
            });
        }
    }

    void aSeedGivesOneOrdinaryTrack() {
        const Track track = generated({.seed = 7});
        QVERIFY(track == generated({.seed = 7}));
        QVERIFY(track.tiles != generated({.seed = 8}).tiles);
        QVERIFY(must(readTrack(writeTrack(track))) == track);
    }

    void curvinessAndJumpFrequencyDoWhatTheySay() {
        const auto curves = [](double curviness) { return meanCount({.length = 80, .curviness = curviness}, "curve"); };
        QVERIFY(curves(1) > 1.2 * curves(0.5) && curves(0.5) > 1.2 * curves(0));
        QCOMPARE(meanCount({.jumpsPerHundredTiles = 0}, "river-jump"), 0.0);
        COMPARE_NEAR(meanCount({.length = 100}, "river-jump"), 3, 0.1);
        COMPARE_NEAR(meanCount({.length = 100, .jumpsPerHundredTiles = 8}, "river-jump"), 8, 0.5);
    }

    void settingsOutOfRangeAreRefused() {
        VERIFY_CONTAINS(errorOf(generateTrack(*city(), {.length = 11})), "from 12 to 10000");
        VERIFY_CONTAINS(errorOf(generateTrack(*city(), {.curviness = std::nan("")})), "curviness");
    }

    void decoratingFillsOnlyFreeCellsAndKeepsClearOfObjects() {
        Track track = withTile(loopTrack(), {3, 3}, "water");
        track.ramps.put({"r", Cell{10, 4}.centre()});
        track.beams.put(
            {.id = "b", .points = {{{Cell{6, 2}.centre(), {0, 0, 60}}}, {{Cell{6, 6}.centre(), {0, 0, 60}}}}});
        Random random(1);
        const Track decorated = must(decorate(track, *city(), random));
        track.tiles.forEach([&](const Cell& cell, Tile) { QCOMPARE(tileAt(decorated, cell), tileAt(track, cell)); });
        for (const Cell& beside : {Cell{1, 1}, Cell{5, 1}, Cell{5, 3}, Cell{10, 7}}) {
            QVERIFY(decorated.tiles.at(beside));
        }
        for (const Cell& clear : {Cell{10, 4}, Cell{6, 3}, Cell{6, 5}, Cell{20, 20}}) {
            QCOMPARE(tileAt(decorated, clear), "");
        }
        VERIFY_CONTAINS(errorOf(decorate({}, *city(), random)), "no road");
    }
};

CHICANE_TEST(core_generator_test, GeneratorTest, QCoreApplication)
#include "generator_test.moc"
