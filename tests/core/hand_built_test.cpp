#include "tests/support/hand_built.h"

#include "core/analysis/lab/lab.h"
#include "core/analysis/verdict.h"
#include "formats/track/track_file.h"

#include <QDir>

using namespace chicane;
using namespace chicane::test;

namespace {

/// How many tracks had each outcome. A property of tracks that never come up would show nothing.
using Tally = std::map<std::string, int>;

bool isFinishedByAll(const Level& level, const RaceSetup& setup) {
    RaceState state = startRace(level, setup);
    raceToEnd(level, state);
    return state.finished();
}

/// The quickest whole race of a lone ace, for each arm, over every way that there is. Empty if there are too many.
std::map<std::int32_t, double> racedSecondsByArm(const Level& level) {
    constexpr std::size_t mostWays = 64;
    const Route& route = *level.route;
    std::vector<std::vector<std::int32_t>> ways{{}};
    for (const RouteWaypoint& waypoint : route.waypoints) {
        for (const std::vector<std::int32_t>& before : std::exchange(ways, {})) {
            for (const std::int32_t edge : waypoint.edgesOut.empty() ? std::vector{noIndex} : waypoint.edgesOut) {
                ways.push_back(before);
                ways.back().push_back(edge);
            }
        }
        if (ways.size() > mostWays) {
            return {};
        }
    }
    std::map<std::int32_t, double> best;
    for (const std::vector<std::int32_t>& way : ways) {
        const double seconds = lab::driveLap(level, level.car, Task{}, way).seconds.value_or(infinity);
        std::int32_t edge = way.front();
        for (std::size_t count = 0; edge != noIndex && count < way.size(); ++count) {
            best[edge] = std::min(best.try_emplace(edge, infinity).first->second, seconds);
            edge = route.edges[edge].endsLap ? noIndex : way[route.edges[edge].to];
        }
    }
    return best;
}

void checkLapTimes(const Level& level, const lab::Findings& findings, Tally& tally) {
    const Route& route = *level.route;
    if (route.forkCount() == 0 && findings.lap.seconds) {
        RaceState state = startRace(level, {.racers = 1, .laps = 1});
        raceToEnd(level, state);
        COMPARE_NEAR(state.tick * stepSeconds, *findings.lap.seconds, 1e-9);
    }
    const std::map<std::int32_t, double> raced =
        findings.forkArms.empty() ? std::map<std::int32_t, double>{} : racedSecondsByArm(level);
    for (const auto& [index, seconds] : raced) {
        const RouteEdge& edge = route.edges[index];
        for (const lab::ForkArm& arm : findings.forkArms) {
            if (arm.fork == route.waypoints[edge.from].position && arm.firstGate == route.waypoints[edge.to].position &&
                arm.lapSeconds) {
                ++tally["arms timed"];

                COMPARE_NEAR(*arm.lapSeconds, seconds, 1e-9);
                QVERIFY(*arm.lapSeconds >= findings.lap.seconds.value());
            }
        }
    }
    for (const lab::ForkArm& arm : findings.forkArms) {
        QVERIFY2(!arm.lapSeconds || findings.lap.seconds, "an arm has a time, and the lap has none");
    }
}

void checkQuickFixes(const Baked& track, const Problems& problems, Tally& tally) {
    std::set<std::string> tried;
    for (const Problem& problem : problems) {
        if (problem.fix.label.empty() || !tried.insert(problem.rule).second) {
            continue;
        }
        Random random(1);
        const Result<Track> fixed = applyQuickFix(track, problem, problem.fix, random);
        ++tally[fmt::format("quick fixes {}: {}", fixed ? "made" : "refused", problem.rule)];
        if (!fixed) {
            qInfo("%s", fixed.error().message.c_str());
        } else {
            const Problems after = check(bake(*fixed, city(), &track));
            QVERIFY2(std::ranges::count(after, problem) <
                         std::max<std::ptrdiff_t>(1, std::ranges::count(problems, problem)),
                     problem.rule.c_str());
            QVERIFY2(std::ranges::count(after, Severity::Error, &Problem::severity) <=
                         std::ranges::count(problems, Severity::Error, &Problem::severity),
                     problem.rule.c_str());
        }
    }
}

void checkProperties(const Track& built, Tally& tally) {
    const Baked track = baked(built);
    const Level& level = track.level;
    Problems problems = verdictOn(track);
    Task task;
    const Result<lab::Findings> findings = lab::analyse(track, task);
    const auto isUnfinished = [](const Problems& list) {
        return std::ranges::count(list, "unfinished-race", &Problem::rule) > 0;
    };
    if (hasErrors(problems)) {
        ++tally["errors"];
        QVERIFY2(!hasWholeRoute(track), "an error, on a track whose route is whole");
        QVERIFY(!findings);
    } else {
        QVERIFY(findings);
        QCOMPARE(isUnfinished(findings->problems), isUnfinished(problems));
        ++tally[isUnfinished(problems) ? "unfinished" : (problems.empty() ? "clean" : "finished, with warnings")];
        if (!isUnfinished(problems)) {
            QVERIFY(isFinishedByAll(level, {}));
            QVERIFY(findings->lap.seconds);
        }
        checkLapTimes(level, *findings, tally);
        problems.insert(problems.end(), findings->problems.begin(), findings->problems.end());
    }
    for (const Problem& problem : problems) {
        forEachObject(built, [&](const auto& object) {
            QVERIFY2(problem.message.find(object.id) == std::string::npos, problem.message.c_str());
        });
    }
    checkQuickFixes(track, problems, tally);
}

} // namespace

class HandBuiltTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theVerdictTheLabAndTheQuickFixesAreTrue_data() {
        QTest::addColumn<int>("seed");
        const int first = qEnvironmentVariableIntValue("CHICANE_FIRST_SEED");
        for (int seed = first; seed < first + m_seedCount; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void theVerdictTheLabAndTheQuickFixesAreTrue() {
        QFETCH(const int, seed);
        const Track track = handBuiltTrack(seed);
        if (const QString folder = qEnvironmentVariable("CHICANE_KEEP_TRACKS"); !folder.isEmpty()) {
            must(saveTrack(track, QDir(folder).filePath(QString("%1.track").arg(seed))));
        }
        checkProperties(track, m_tally);
    }

    void everyOutcomeCameUp() {
        for (const auto& [outcome, count] : m_tally) {
            qInfo("%s: %d", outcome.c_str(), count);
        }
        for (const char* outcome : {"clean", "finished, with warnings", "unfinished", "errors", "arms timed"}) {
            QVERIFY2(m_tally[outcome] > 0, outcome);
        }
    }

private:
    int m_seedCount = std::max(qEnvironmentVariableIntValue("CHICANE_SEEDS"), 24);
    Tally m_tally;
};

CHICANE_TEST(core_hand_built_test, HandBuiltTest, QCoreApplication)
#include "hand_built_test.moc"
