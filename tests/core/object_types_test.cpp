#include "core/edits/merge.h"
#include "core/edits/objects/chain_edits.h"
#include "core/edits/objects/row.h"
#include "core/edits/objects/stamp.h"
#include "core/edits/objects/type_edits.h"
#include "core/level/level_queries.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace chicane;
using namespace chicane::test;

namespace {

Result<Track> withCoinChanged(const Track& track, const std::function<void(TypeChange&)>& alter) {
    TypeChange change{track.objectTypes.at("coin"), track.objectTypes.at("coin")};
    alter(change);
    return putType(track, typesOf(track, *city()), change);
}

Track withValue(Track track, const std::string& name, const PropertyValue& value) {
    PlacedObject coin = *track.objects.find("c1");
    coin.tags.properties[name] = value;
    track.objects.put(coin);
    return track;
}

const Properties& valuesOfCoin(const Track& track, const std::string& id = "c1") {
    return track.objects.find(id)->tags.properties;
}

} // namespace

class ObjectTypesTest : public QObject {
    Q_OBJECT

    Random m_random{1};

private Q_SLOTS:
    void objectsFollowARenamedTypeAndProperty() {
        const Track track = must(withCoinChanged(coinTrack(), [](TypeChange& change) {
            change.after.name = "gem";
            change.after.properties[0].name = change.renamed["value"] = "worth";
            change.after.properties[1].choices[1] = "steel";
            change.after.properties.pop_back();
        }));
        QCOMPARE(track.objects.find("c1")->type, "gem");
        QVERIFY(valuesOfCoin(track) == (Properties{{"worth", 10.0}, {"tint", "#102030"}}));
        QVERIFY(valuesOfCoin(track, "c2") == (Properties{{"metal", "steel"}}));
        QCOMPARE(allRules(track), "");
        VERIFY_CONTAINS(errorOf(withCoinChanged(coinTrack(), [](TypeChange& change) { change.after.name = "light"; })),
                        "already");
    }

    void retypingConvertsValuesAndLosesNone() {
        const auto retype = [](const Track& track, std::size_t index, PropertyType type) {
            return must(withCoinChanged(track, [&](TypeChange& change) {
                change.after.properties[index] = retyped(change.after.properties[index], type, {10.0});
            }));
        };
        const Track asText = retype(coinTrack(), 0, PropertyType::Text);
        QVERIFY(valuesOfCoin(asText).at("value") == PropertyValue("10"));
        QVERIFY(valuesOfCoin(retype(asText, 0, PropertyType::Number)).at("value") == PropertyValue(10.0));
        QVERIFY(valuesOfCoin(retype(asText, 0, PropertyType::Flag)).at("value") == PropertyValue(true));
        QCOMPARE(allRules(retype(coinTrack(), 0, PropertyType::Choice)), "");
        const Track senseless = retype(coinTrack(), 1, PropertyType::Integer);
        QVERIFY(valuesOfCoin(senseless, "c2").at("metal") == PropertyValue("silver"));
        QCOMPARE(errorRules(senseless), "wrong-value");
    }

    void everyChangeOfEffectShapeOrPropertyTypeLeavesAValidType() {
        TypeSpec type = coinTrack().objectTypes.at("coin");
        for (int count = 0; count < 2000; ++count) {
            type = withEffectProperties(withEffect(type, static_cast<ObjectEffect>(m_random.below(8))));
            must(validate(type));
            type = withShape(type, static_cast<ObjectShape>(m_random.below(4)));
            type.properties.back() = retyped(type.properties.back(), static_cast<PropertyType>(m_random.below(7)), {});
            must(validate(type));
        }
    }

    void faultsAreReportedAndMended() {
        QCOMPARE(allRules(coinTrack()), "");
        const auto mended = [](const std::string& name, const PropertyValue& value, const std::string& rule) {
            const Track faulty = withValue(coinTrack(), name, value);
            const Track track = afterQuickFix(faulty, rule);
            return allRules(faulty) == rule && allRules(track).empty() ? valuesOfCoin(track)
                                                                       : Properties{{"failed", true}};
        };
        QVERIFY(mended("value", 500.0, "wrong-value").at("value") == PropertyValue(100.0));
        QVERIFY(mended("value", "7", "wrong-value").at("value") == PropertyValue(7.0));
        QCOMPARE(mended("metal", "tin", "wrong-value").size(), 3U);
        QCOMPARE(mended("tint", "red", "wrong-value").size(), 2U);
        QCOMPARE(mended("next", "gone", "dangling-link").size(), 2U);
        QVERIFY(mended("wieght", 2.0, "stray-property").at("weight") == PropertyValue(2.0));

        Track misshapen = coinTrack();
        misshapen.objects.put({"x", "path", {400, 0, 400}});
        QCOMPARE(errorRules(misshapen), "wrong-shape");
    }

    void nothingIsDroppedWhenATypeIsMissing() {
        Track track = coinTrack();
        track.objectTypes.clear();
        QCOMPARE(allRules(track), "missing-type");
        QVERIFY(must(readTrack(writeTrack(track))) == track);
        const Level level = baked(track).level;
        const LevelObject& coin = *std::ranges::find(*level.objects, "c1", &LevelObject::id);
        QVERIFY((*level.objectTypes)[coin.type].name == "coin" && coin.properties == valuesOfCoin(track));
        const Track defined = afterQuickFix(track, "missing-type");
        QVERIFY(allRules(defined).empty() && defined.objects == track.objects);
    }

    void aStampBringsItsTypeAndKeepsItsLinks() {
        const Baked from = baked(coinTrack());
        const Stamp both = must(readStamp(writeStamp(
            stampOf(from.track, *from.types, selectionOfAll(from.track, CategorySet::allBut(Category::Object))))));
        const Track pasted = must(paste(loopTrack(), *baked(loopTrack()).types, both, {408, 0, 136}, m_random)).track;
        QVERIFY(pasted.objectTypes.size() == 1 && allRules(pasted).empty());
        const PlacedObject& first =
            *std::ranges::find_if(pasted.objects, [](const PlacedObject& object) { return !object.tags.name.empty(); });
        COMPARE_NEAR(pasted.objects.find(textOfValue(first.tags.properties.at("next")))->position,
                     (first.position + Vec3{70, 0, 0}), 1e-9);

        const Selection one = Selection::of({Category::Object, "c1"});
        const Edited copied = must(duplicate(from.track, *from.types, one, m_random));
        QVERIFY(copied.selection.only<PlacedObject>(copied.track)->tags.properties.at("next") == PropertyValue("c2"));
        QCOMPARE(
            allRules(
                must(paste(loopTrack(), {}, stampOf(from.track, *from.types, one), {408, 0, 136}, m_random)).track),
            "");
    }

    void typesMergePropertyByProperty() {
        const Track ours = must(withCoinChanged(coinTrack(), [](TypeChange& change) {
            change.after.properties[0].most = 200;
            change.after.properties.push_back({"ours"});
        }));
        const Track theirs = must(withCoinChanged(withValue(coinTrack(), "hidden", true), [](TypeChange& change) {
            change.after.size.x = 9;
            change.after.properties.push_back({"theirs"});
        }));
        const Merged merged = mergeTracks(coinTrack(), ours, theirs);
        const TypeSpec& coin = merged.track.objectTypes.at("coin");
        QVERIFY(merged.conflicts.empty() && coin.size.x == 9 && coin.properties[0].most == 200 &&
                coin.properties.size() == 9);
        QVERIFY(valuesOfCoin(merged.track).contains("hidden"));

        const Track clashing =
            must(withCoinChanged(coinTrack(), [](TypeChange& change) { change.after.properties[0].most = 50; }));
        VERIFY_CONTAINS(mergeTracks(coinTrack(), ours, clashing).conflicts.at(0).message,
                        "objectTypes.coin.properties.value");
    }

    void aRowFollowsTheRouteOverTheStartLineAndUpAHill() {
        const Baked loop = baked(loopTrack());
        const Guide guide = Guide::ofRoute(loop.level, {200, 0, 300}, false).value();
        const double from = guide.distanceOf({170, 0, 300});
        const Edited row = must(layRow(loop.track, {.type = "pickup"}, guide, from,
                                       guide.distanceOf({560, 0, 170}, from), {.count = 20, .aside = 10}, m_random));
        QCOMPARE(row.selection.objects.size(), 20U);
        for (const PlacedObject& object : row.track.objects) {
            QVERIFY(object.position.z < 301 && object.position.x < 561);
            const std::int32_t edge = loop.level.route->nearestEdge(object.position);
            COMPARE_NEAR(loop.level.route->distanceToEdge(edge, object.position), 10, 0.5);
            QVERIFY(glm::dot(object.placement().forward, loop.level.route->edges[edge].direction) > 0.9);
        }

        const Baked hill = baked(hillTrack());
        const Guide climb = Guide::ofRoute(hill.level, {200, 0, 170}, true).value();
        const Track laid = must(layRow(hill.track, {.type = "pickup"}, climb, 0, climb.length(), {}, m_random)).track;
        for (const PlacedObject& object : laid.objects) {
            COMPARE_NEAR(castRay(hill.level, object.position + up * 5.0, -up, 10).distance, 5, 0.6);
        }
        QVERIFY(std::ranges::max(laid.objects, {}, &PlacedObject::pitchDegrees).pitchDegrees > 8);
        VERIFY_CONTAINS(errorOf(layRow(hill.track, {}, climb, 0, climb.length(), {.spacing = 0.01}, m_random)),
                        "at most 2000");
    }

    void aRowFollowsAChain() {
        Track track;
        track.walls.put(asRing(Wall{"w"}, {500, 0, 500}, {600, 0, 500}, true));
        QVERIFY(!Guide::ofChain(track, {500, 0, 500}, cellSize));
        const Guide guide = Guide::ofChain(track, {590, 0, 500}, cellSize).value();
        const Track laid = must(layRow(track, {.type = "light"}, guide, 0, -300, {.spacing = 50}, m_random)).track;
        QCOMPARE(laid.objects.size(), 7U);
        for (const PlacedObject& object : laid.objects) {
            COMPARE_NEAR(glm::distance(object.position, Vec3{500, 0, 500}), 100, 0.1);
            QVERIFY(object.position.z < 500.1);
        }
    }
};

CHICANE_TEST(core_object_types_test, ObjectTypesTest, QCoreApplication)
#include "object_types_test.moc"
