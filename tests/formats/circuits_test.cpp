#include "core/edits/roads/trace.h"
#include "formats/circuits/circuit_file.h"
#include "formats/io/files.h"
#include "formats/track/track_file.h"
#include "tests/support/command_line.h"
#include "tests/support/free_roads.h"
#include "tests/support/proving_ground.h"
#include "tests/support/testing.h"
#include <QJsonArray>
#include <QStringEncoder>

using namespace chicane;
using namespace chicane::test;

namespace {

/// An ellipse of 400 by 200 m, as a row of text for each point. It is 968.8 m round.
QByteArray ellipseRows(int count, const std::function<QString(double east, double north, double height)>& row) {
    QByteArray text;
    for (int index = 0; index < count; ++index) {
        const double radians = 2 * pi * index / count;
        text += row(200 * std::cos(radians), 100 * std::sin(radians), 300 + 5 * std::sin(radians)).toUtf8();
    }
    return text;
}

/// The same at 50° north, with longitude, latitude and height as %1, %2 and %3.
QByteArray ellipseInDegrees(int count, const QString& pattern) {
    return ellipseRows(count, [&](double east, double north, double height) {
        return pattern.arg(6 + east / 71'695.75, 0, 'f', 8).arg(50 + north / 111'229.06, 0, 'f', 8).arg(height);
    });
}

QByteArray ellipseInMetres(const QString& pattern) {
    return ellipseRows(
        190, [&](double east, double north, double) { return pattern.arg(east, 0, 'f', 3).arg(north, 0, 'f', 3); });
}

Trace traceIn(const QString& csv) {
    Trace line{.closed = true};
    const CircuitSurveys circuits = must(loadCircuits(csv));
    for (const CircuitSurvey::Point& point : circuits.front().points) {
        line.samples.push_back({{point.east, 0, -point.north}});
    }
    return line;
}

double squaredCurvatureOf(const QString& csv) {
    const Trace line = resampled(traceIn(csv), 10);
    double sum = 0;
    for (std::ptrdiff_t index = 0; index < std::ssize(line.samples); ++index) {
        sum +=
            squared(flatCurvature(line.at(index - 1).position, line.at(index).position, line.at(index + 1).position));
    }
    return sum;
}

/// In metres, from any point of either edge of the survey to the same edge of the road.
double worstEdgeMiss(const QString& csv, const Track& track) {
    const CircuitSurvey survey = must(loadCircuits(csv)).front();
    const Trace line = traceIn(csv);
    const Vec2 origin = surveyedPlaceOf(track, Vec3{0});
    const std::vector<ArcStation> stations = stationsOf(*track.arcRoads.begin());
    double worst = 0;
    for (std::ptrdiff_t index = 0; index < std::ssize(line.samples); ++index) {
        for (const double toRight : {survey.points[index].right, -survey.points[index].left}) {
            const Vec3 edge =
                (line.at(index).position + rightOf(line.directionAt(index)) * toRight - Vec3{origin.x, 0, -origin.y}) *
                unitsPerMetre;
            const auto edgeAt = [&](const ArcStation& at) {
                return at.position + at.across() * std::copysign(at.width / 2, toRight);
            };
            double least = infinity;
            for (std::size_t station = 1; station < stations.size(); ++station) {
                if (lengthSquared(flat(stations[station].position - edge)) < 3600) {
                    least = std::min(
                        least, flatDistanceToSegment(edgeAt(stations[station - 1]), edgeAt(stations[station]), edge));
                }
            }
            worst = std::max(worst, least / unitsPerMetre);
        }
    }
    return worst;
}

bool isLappedCleanly(const Track& track) {
    const RaceState state = raceOn(baked(track).level, {.laps = 1});
    return errorRules(track).empty() && state.finished() && totalRespawns(state) == 0;
}

} // namespace

class CircuitsTest : public QObject, CommandLine {
    Q_OBJECT

    Result<Track> imported(const QString& name, const QByteArray& bytes) const {
        must(writeFile(at(name), bytes));
        return loadCircuits(at(name))
            .and_then([](const CircuitSurveys& all) { return chooseCircuit(all, {}); })
            .and_then(trackFromSurvey);
    }

private Q_SLOTS:
    void eachFormatGivesTheSameCircuit_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<double>("climb");
        QTest::newRow("plain.csv") << ellipseInMetres("%1,%2\n") << 0.0;
        QTest::newRow("degrees.csv") << "Latitude,Longitude,Altitude (m)\n" + ellipseInDegrees(190, "%2,%1,%3\n")
                                     << 10.0;
        QTest::newRow("coarse.geojson") << R"({"type": "LineString", "coordinates": [)" +
                                               ellipseInDegrees(36, "[%1, %2, %3],").chopped(1) + "]}"
                                        << 10.0;
        const QByteArray lap = ellipseInDegrees(900, R"(<trkpt lon="%1" lat="%2"><ele>%3</ele></trkpt>)");
        QTest::newRow("three-laps.gpx") << R"(<gpx xmlns="urn:gpx"><trk><trkseg>)" + lap + lap + lap +
                                               "</trkseg></trk></gpx>"
                                        << 10.0;
        QTest::newRow("ring.kml") << "<kml><Placemark><LinearRing><coordinates>" + ellipseInDegrees(60, "%1, %2,%3\n") +
                                         "</coordinates></LinearRing></Placemark></kml>"
                                  << 10.0;
        QTest::newRow("arcs.svg")
            << QByteArray("<svg width='10cm' viewBox='0 0 500 300'><rect width='500' height='300'/><text>Turn 1</text>"
                          "<g transform='translate(250 150) scale(2)'><path d='M100 0a100 50 0 0 0-200 0A100 50 0 0 0 "
                          "100 0z'/></g></svg>")
            << 0.0;
    }
    void eachFormatGivesTheSameCircuit() {
        QFETCH(QByteArray, bytes);
        QFETCH(double, climb);
        const Track track = must(imported(QTest::currentDataTag(), bytes));
        const ArcRoad& road = *track.arcRoads.begin();
        QVERIFY(road.closed && road.points.size() <= 20);
        COMPARE_NEAR(lengthOf(road) / unitsPerMetre, 968.8, 8);
        COMPARE_NEAR(
            std::ranges::max(stationsOf(road), {}, [](const ArcStation& at) { return at.position.y; }).position.y /
                unitsPerMetre,
            climb, 0.8);
        // It sets off northwards from its eastern end.
        QVERIFY(track.markers.begin()->placement().forward.z < -0.95 &&
                road.points[0].position.x > track.size().bounds().centre().x);
        QVERIFY(isLappedCleanly(track));
    }

    void csvAsSpreadsheetsSaveItReadsTheSame() {
        const QByteArray rows = ellipseInMetres("%1,%2,5.5,6.25\n");
        const QByteArray plain = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n" + rows;
        const Track expected = must(imported("a.csv", plain));
        QCOMPARE(expected.arcRoads.begin()->points[0].width, 35.3);
        for (const QByteArray& variant :
             {rows, "\xEF\xBB\xBF" + QByteArray(plain).replace("\n", "\r\n"),
              QByteArray(plain).replace(',', ';').replace('.', ','), QByteArray(plain).replace(',', '\t'),
              "My circuit,,,\n,,,\n" + plain + ",,,\n",
              '"' + QByteArray(plain).replace(",", "\",\"").replace("\n", "\"\n\"").replace('.', ',').chopped(1),
              "W_TR_LEFT_M, Y (m), X (m), note, w_tr_right_m\n" + ellipseInMetres("6.25, %2, %1, ok, 5.5\n"),
              QByteArray(QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString(plain)))}) {
            QVERIFY2(must(imported("a.csv", variant)) == expected, variant.left(60));
        }
    }

    void badFilesNameThePlaceAndTheCause() {
        const auto errorFrom = [&](const QString& name, const QByteArray& bytes) {
            return errorOf(imported(name, bytes));
        };
        VERIFY_CONTAINS(errorFrom("a.csv", "x,y\n0,0\n100,oops\n"), "a.csv: line 3: column 2 has \"oops\"");
        VERIFY_CONTAINS(errorFrom("a.csv", "0,0,1\n100,0,1\n"), "need a header");
        VERIFY_CONTAINS(errorFrom("a.csv", "x,y\n0,0\n#VALUE!,5\n100,0\n"), "line 3: column 1 has \"#VALUE!\"");
        VERIFY_CONTAINS(errorFrom("a.csv", "x,y,w_tr_right_m\n0,0,5\n100,0,5\n"), "only one side");
        VERIFY_CONTAINS(errorFrom("a.csv", "6.001,50\n6.002,50.001\n6.003,50\n"), "a road needs 30 m");
        VERIFY_CONTAINS(errorFrom("a.csv", "0,0\n1e300,0\n"), "at most 66 km");
        VERIFY_CONTAINS(errorFrom("a.csv", ""), "no line");
        VERIFY_CONTAINS(errorFrom("a.geojson", R"({"type": "LineString", "coordinates": [[0, 0], [5, 99]]})"),
                        "point 2: latitude is 99");
        VERIFY_CONTAINS(errorFrom("a.gpx", "<gpx><trk>\n<trkpt lat='x' lon='1'/>"), "line 2: \"x\" is not a number");
        VERIFY_CONTAINS(errorFrom("a.svg", "<svg><path"), "a.svg: line 1");
    }

    void aLineThatCrossesItselfGetsABridgeAndAnOpenOneIsASprint() {
        const QByteArray eight = ellipseRows(400, [](double east, double north, double) {
            return QString("%1,%2\n").arg(2 * east).arg(east * north / 50);
        });
        const Track track = must(imported("eight.csv", eight));
        QCOMPARE(allRules(track), "");
        QVERIFY(std::ranges::any_of(track.arcRoads.begin()->points,
                                    [](const RoadPoint& point) { return point.position.y > levelHeight; }));
        QVERIFY(isLappedCleanly(track));
        const Track stage = must(imported("stage.csv", "0,0\n300,0\n500,150\n500,600\n"));
        QVERIFY(stage.race.mode == RaceMode::Sprint && isLappedCleanly(stage));
    }

    void theCommandLineNamesAFilesCircuits() {
        const auto feature = [](const QByteArray& name) {
            return R"({"type": "Feature", "properties": {"name": )" + ('"' + name + '"') +
                   R"(}, "geometry": {"type": "LineString", "coordinates": [)" +
                   ellipseInDegrees(36, "[%1, %2, %3],").chopped(1) + "]}}";
        };
        must(writeFile(at("two.geojson"), R"({"type": "FeatureCollection", "features": [)" + feature("North Loop") +
                                              ',' + feature("South Loop") + "]}"));
        const Run refused = chicane({"convert", "two.geojson", "a.track"});
        QCOMPARE(refused.exitCode, 2);
        VERIFY_CONTAINS(refused.err, "--track:\n  1. North Loop\n  2. South Loop");
        QCOMPARE(chicane({"convert", "two.geojson", "a.track", "--track", "loop"}).exitCode, 2);
        for (const char* asked : {"2", "south"}) {
            json({"convert", "two.geojson", "a.track", "--track", asked});
            QCOMPARE(json({"info", "a.track"})["name"].toString(), "South Loop");
        }
        const QJsonValue road = json({"info", "a.track"})["arcRoads"][0];
        COMPARE_NEAR(road["length"].toDouble() / 3, 968.8, 8);
        QVERIFY(road["id"] == "circuit" && road["points"].toInt() > 3 && road["minRadius"].toDouble() > 60);
    }

    void surveyedCircuitsFitAndTheirLinesMatchThePublishedOnes() {
        SKIP_WITHOUT_DATA();
        std::vector<double> ratios;
        for (const QFileInfo& file : QDir(dataPath("circuits/tracks")).entryInfoList({"*.csv"})) {
            json({"convert", file.filePath(), "a.track"});
            json({"convert", "a.track", "line.csv"});
            const Track track = must(loadTrack(at("a.track")));
            const Trace survey = traceIn(file.filePath());
            const ArcRoad& road = *track.arcRoads.begin();
            QVERIFY2(road.points.size() * 5 <= survey.samples.size() && isLappedCleanly(track),
                     qPrintable(file.fileName()));
            COMPARE_NEAR(lengthOf(road) / unitsPerMetre / survey.length(), 1, 0.005);
            COMPARE_NEAR(worstEdgeMiss(file.filePath(), track), 0, 0.5);
            COMPARE_NEAR(traceIn(at("line.csv")).at(0).position, survey.at(0).position, 10);
            ratios.push_back(squaredCurvatureOf(at("line.csv")) /
                             squaredCurvatureOf(dataPath("circuits/racelines/" + file.fileName())));
        }
        std::ranges::sort(ratios);
        COMPARE_NEAR(ratios.at(ratios.size() / 2), 1, 0.1);
    }

    void coarseCircuitsKeepTheirLengthAndAreLapped() {
        SKIP_WITHOUT_DATA();
        for (const CircuitSurvey& survey : must(loadCircuits(dataPath("circuits/geojson/f1-circuits.geojson")))) {
            double length = 0;
            for (std::size_t index = 1; index < survey.points.size(); ++index) {
                length += std::hypot(survey.points[index].east - survey.points[index - 1].east,
                                     survey.points[index].north - survey.points[index - 1].north);
            }
            const Track track = must(trackFromSurvey(survey));
            COMPARE_NEAR(lengthOf(*track.arcRoads.begin()) / unitsPerMetre / length, 1, 0.015);
            QVERIFY2(isLappedCleanly(track), survey.name.c_str());
        }
    }
};

CHICANE_TEST(formats_circuits_test, CircuitsTest, QCoreApplication)
#include "circuits_test.moc"
