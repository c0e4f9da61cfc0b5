#include "core/edits/map_edits.h"
#include "core/edits/merge.h"
#include "formats/io/files.h"
#include "formats/packs/pack_settings.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/tile_set_file.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

namespace {

/// Adds to the end of the first line that has `part`.
std::string withRemark(std::string text, std::string_view part, std::string_view remark) {
    return text.insert(text.find('\n', text.find(part)), remark);
}

std::string lineWith(const std::string& text, std::string_view part) {
    const std::size_t place = text.find(part);
    if (place == std::string::npos) {
        return {};
    }
    const std::size_t start = text.rfind('\n', place) + 1;
    return text.substr(start, text.find('\n', place) - start);
}

std::string commentedTrack() {
    std::string text = "// Made for the spring cup.\n" + writeTrack(sample("two-ways").track);
    text = withRemark(text, R"("race")", " // Three laps, or it drags.");
    text = withRemark(text, "xcjudc", " /* Lower it? */");
    return withRemark(text, R"("waypoints")", "\n    // The pit lane\n    // comes first.");
}

} // namespace

class CommentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSaveChangesNothing() { QCOMPARE(writeTrack(must(readTrack(commentedTrack()))), commentedTrack()); }

    void aCommentStaysWithItsObjectAndGoesWithIt() {
        Track track = must(readTrack(commentedTrack()));
        track.ramps.put({"a", {100, 0, 100}});
        track.ramps.put({"z", {200, 0, 100}});
        VERIFY_CONTAINS(lineWith(writeTrack(track), "Lower it?"), "xcjudc");
        track.ramps.erase("xcjudc");
        QCOMPARE(lineWith(writeTrack(track), "Lower it?"), "");
    }

    void aCommentOnARowOfTilesFollowsAResize() {
        const Track track = must(readTrack(withRemark(writeTrack(loopTrack()), "[9, 0, 4,", " // East side")));
        VERIFY_CONTAINS(lineWith(writeTrack(must(resizeMap(track, {42, 43}, {2, 2}))), "East side"), "[11, 0, 7,");
    }

    void aCommentAnywhereIsKept() {
        const std::string plain = writeTrack(sample("orbit").track);
        std::vector<qsizetype> gaps;
        for (const auto& token : QRegularExpression("\\x22.*?\\x22|\\S").globalMatch(plain.c_str())) {
            if (QString("{}[],:").contains(token.captured()) || token.captured().startsWith('"')) {
                gaps.push_back(token.capturedEnd());
            }
        }
        Random random(4);
        for (int trial = 0; trial < 60; ++trial) {
            std::set<qsizetype, std::greater<>> places;
            while (places.size() < 12) {
                places.insert(gaps[random.below(gaps.size())]);
            }
            std::string text = plain;
            for (const qsizetype place : places) {
                text.insert(place, place % 2 == 0 ? fmt::format("/* <{}> */", place) : fmt::format("// <{}>\n", place));
            }
            const std::string saved = writeTrack(must(readTrack(text)));
            for (const qsizetype place : places) {
                QCOMPARE(QString::fromStdString(saved).count(QString("<%1>").arg(place)), 1);
            }
            Track again = must(readTrack(saved));
            QCOMPARE(writeTrack(again), saved);
            again.comments = {};
            QCOMPARE(writeTrack(again), plain);
        }
    }

    void aMergeAndTiledKeepThem() {
        const Track base = sample("two-ways").track;
        const Track theirs = must(readTrack(withRemark(writeTrack(base), "9ltirb", " // Theirs")));
        const Merged merged = mergeTracks(base, must(readTrack(commentedTrack())), theirs);
        const std::string both = withRemark(commentedTrack(), "9ltirb", " // Theirs");
        QCOMPARE(writeTrack(merged.track), both);

        const QTemporaryDir folder;
        must(saveTiledMap(merged.track, *city(), folder.filePath("a.tmj")));
        QCOMPARE(writeTrack(must(loadTiledMap(folder.filePath("a.tmj"))).track), both);
    }

    void tileSetsAndPacksKeepThem() {
        const std::string plain = writeTileSet(must(loadTileSet(":/tilesets/city/city.tileset")));
        const std::string set = "/* Ours */\n" + withRemark(plain, R"("diner")", " // Needs a sign");
        QCOMPARE(writeTileSet(must(readTileSet(set))), set);

        const QTemporaryDir folder;
        const QString path = folder.filePath("cup.pack");
        const std::string pack = must(readFile(testFile("released/1/cup.pack"))).toStdString();
        must(writeFile(path, QByteArray::fromStdString(withRemark(pack, "author", " // The studio"))));
        must(savePackSettings(must(loadPackSettings(path)), path));
        VERIFY_CONTAINS(lineWith(must(readFile(path)).toStdString(), "The studio"), "author");
    }
};

CHICANE_TEST(formats_comments_test, CommentsTest, QCoreApplication)
#include "comments_test.moc"
