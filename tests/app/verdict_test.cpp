#include "formats/track/track_file.h"
#include "tests/support/command_line.h"
#include "tests/support/hand_built.h"

#include <QJsonArray>

using namespace chicane;
using namespace chicane::test;

namespace {

QString rulesIn(const QJsonValue& report) {
    QStringList rules;
    for (const auto& problem : report["problems"].toArray()) {
        rules.push_back(problem.toObject()["rule"].toString());
    }
    return rules.join(' ');
}

std::vector<double> armTimesIn(const QJsonValue& report) {
    std::vector<double> times;
    for (const auto& arm : report["forkArms"].toArray()) {
        times.push_back(arm.toObject()["lapTime"].toDouble());
    }
    return times;
}

} // namespace

/// Tracks that were built by hand, and that the commands once disagreed about.
class VerdictTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyCommandAgrees_data() {
        QTest::addColumn<QString>("rules");
        QTest::addColumn<bool>("isFinished");
        for (const char* clean :
             {"routes/tile-pit-lane", "routes/nested-fork", "routes/ramp-over-gap", "routes/jump-with-waypoints",
              "routes/long-link", "checks/half-wall", "checks/passable-crate", "checks/acceleration-6",
              "checks/fetch-ramp", "checks/ramp-on-slope"}) {
            QTest::newRow(clean) << "" << true;
        }
        QTest::newRow("routes/last-past-first") << "backward-link" << true;
        QTest::newRow("checks/tyre-row") << "route-through-wall" << true;
        QTest::newRow("checks/prop-on-grid") << "blocked-start" << true;
        QTest::newRow("checks/raised-road-grid-left") << "start-off-road" << false;
    }

    void everyCommandAgrees() {
        QFETCH(const QString, rules);
        QFETCH(const bool, isFinished);
        const QString path = testFile(QString(QTest::currentDataTag()) + ".track");
        const int exitCode = isFinished ? 0 : 1;
        QCOMPARE(rulesIn(m_line.json({"check", path}, exitCode)), rules);
        const QJsonValue race = m_line.json({"race", path}, exitCode);
        QCOMPARE(race["finished"].toBool(), isFinished);
        QCOMPARE(rulesIn(race), rules);
        const QJsonValue analysis = m_line.json({"analyse", path}, exitCode);
        QCOMPARE(analysis["lapTime"].isDouble(), isFinished);
        QCOMPARE(rulesIn(analysis).left(rules.size()), rules);
        QCOMPARE(rulesIn(m_line.json({"export", path, "--target", "desktop", "-o", "packs"}, exitCode)), rules);
    }

    void whatNobodyFinishesIsExportedWithAWarningOfThePlaceAndTheCause() {
        Track track = loopTrack();
        for (const Cell& cell : {Cell{6, 5}, Cell{6, 7}}) {
            track = withTile(track, cell, "water");
        }
        track.walls.put(wallBetween("w", Cell{6, 5}.centre(), Cell{6, 7}.centre()));
        const QString path = m_line.at("walled.track");
        must(saveTrack(track, path));
        for (const Run& run : {m_line.chicane({"check", path}),
                               m_line.chicane({"export", path, "--target", "desktop", "-o", "packs"})}) {
            QCOMPARE(run.exitCode, 0);
            VERIFY_CONTAINS(run.out + run.err,
                            "at cell 6, 6: No driver gets past here: the wall from cell 6, 5 is in the way");
        }
        VERIFY_CONTAINS(rulesIn(m_line.json({"race", path}, 1)).toStdString(), "unfinished-race");
        VERIFY_CONTAINS(rulesIn(m_line.json({"analyse", path}, 1)).toStdString(), "unfinished-race");
    }

    void aPitLaneRunsForwardsAndCountsItsLaps() {
        const QString path = testFile("routes/tile-pit-lane.track");
        for (const char* seed : {"1", "2"}) {
            for (const auto& racer : m_line.json({"race", path, "--seed", seed})["racers"].toArray()) {
                QCOMPARE(racer.toObject()["respawns"].toInt(), 0);
                for (const auto& lap : racer.toObject()["lapTimes"].toArray()) {
                    COMPARE_NEAR(lap.toDouble(), 25, 5);
                }
            }
        }
        for (const char* name : {"routes/tile-pit-lane.track", "routes/pit-past-start.track"}) {
            const std::vector<double> times = armTimesIn(m_line.json({"analyse", testFile(name)}));
            QCOMPARE(times.size(), 2U);
            COMPARE_NEAR(times[1], times[0], times[0] / 5);
        }
    }

    void nestedArmsHaveTheirOwnTimes() {
        const QJsonValue report = m_line.json({"analyse", testFile("routes/nested-fork.track")});
        std::vector<double> times = armTimesIn(report);
        std::ranges::sort(times);
        QCOMPARE(times.size(), 4U);
        QCOMPARE(times[0], report["lapTime"].toDouble());
        QCOMPARE(times[1], times[2]);
        COMPARE_NEAR(times[2], 30, 3);
        COMPARE_NEAR(times[3], 52, 4);
    }

private:
    CommandLine m_line;
};

CHICANE_TEST(app_verdict_test, VerdictTest, QCoreApplication)
#include "verdict_test.moc"
