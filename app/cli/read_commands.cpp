#include "app/cli/event_list.h"
#include "app/cli/reports.h"
#include "core/analysis/verdict.h"
#include "core/level/level_queries.h"
#include "core/model/titles.h"
#include "core/simulation/fetch.h"
#include "core/simulation/race.h"
#include "formats/library/asset_library.h"
#include "formats/library/reading_warnings.h"
#include "formats/models/model_file.h"
#include "formats/packs/pack_export.h"
#include "formats/packs/pack_reader.h"

namespace chicane::cli {
namespace {

struct Subject {
    Level level;
    std::optional<Baked> baked;     ///< A pack has none.
    std::vector<std::string> names; ///< Of every track in the file.
    std::vector<Level> fetchLevels; ///< Those that the rounds of a match take in turn, from `level` on.
};

Result<Subject> loadSubject(const Options& options) {
    const QString path = QString::fromStdString(options.input);
    Subject subject;
    std::vector<Level> levels;
    if (isPackPath(path)) {
        Result<std::vector<Level>> loaded = loadPackLevels(path);
        if (!loaded) {
            return failure(loaded);
        }
        levels = std::move(*loaded);
    } else {
        const Result<Baked> baked = AssetLibrary().loadAndBake(path);
        if (!baked) {
            return failure(baked);
        }
        levels = {baked->level};
        subject.baked = *baked;
    }
    if (options.track > std::ssize(levels)) {
        return fail("{}: there is no track {}; it holds {}", options.input, options.track, levels.size());
    }
    subject.level = levels[options.track - 1];
    subject.fetchLevels = fetchLevelsFrom(levels, options.track - 1);
    for (const Level& level : levels) {
        subject.names.push_back(level.name);
    }
    return subject;
}

void describeArcRoads(Report& report, const Level& level) {
    std::vector<JsonText> roads;
    for (const auto& [id, length, points, curvature] : level.arcRoads) {
        const double radius = curvature > 0 ? 1 / curvature : infinity;
        roads.push_back(JsonText::object({{"id", id}, {"length", length}, {"points", points}, {"minRadius", radius}}));
        report.text += fmt::format("Arc road {}: {:.1f} u, {} points, {}\n", id, length, points,
                                   radius < infinity ? fmt::format("least radius {:.1f} u", radius) : "straight");
    }
    report.json.emplace_back("arcRoads", JsonText::tallList(roads));
}

Result<> describePlaces(Report& report, const Level& level, const std::vector<std::string>& places) {
    std::vector<JsonText> all;
    for (const std::string& text : places) {
        const QStringList parts = QString::fromStdString(text).split(',');
        std::array<bool, 2> isNumber{};
        const Vec3 place{parts.value(0).toDouble(&isNumber[0]), 0, parts.value(1).toDouble(&isNumber[1])};
        if (parts.size() != 2 || !isNumber[0] || !isNumber[1] || !coordinateRange.holds(place.x) ||
            !coordinateRange.holds(place.z)) {
            return fail(R"(--at "{}" is not a place such as 340,1020.5)", text);
        }
        const std::vector<RayHit> surfaces = surfacesAt(level, place);
        const auto surfaceJson = [](const RayHit& hit) {
            return JsonText::object({{"y", hit.distance + 0.0}, {"surface", nameOf(hit.surface)}});
        };
        all.push_back(JsonText::object({{"ground", level.ground.heightAt(place)},
                                        {"surfaces", JsonText::list(eachAsJson(surfaces, surfaceJson))}}));
        report.text +=
            fmt::format("At {}, {}: the ground is at {:.2f}", place.x, place.z, level.ground.heightAt(place));
        for (const RayHit& hit : surfaces) {
            report.text += fmt::format("; {} at {:.2f}", nameOf(hit.surface), hit.distance + 0.0);
        }
        report.text += '\n';
    }
    if (!places.empty()) {
        report.json.emplace_back("at", JsonText::tallList(all));
    }
    return {};
}

Report describeLevel(const Subject& subject) {
    const Level& level = subject.level;
    const Route& route = *level.route;
    std::vector<std::shared_ptr<const BeamPath>> beams = level.beams;
    std::ranges::stable_sort(beams, {}, [](const auto& beam) { return beam->spec().id; });
    const auto beamJson = [](const auto& beam) {
        return JsonText::object(
            {{"id", beam->spec().id}, {"length", beam->length()}, {"minRadius", beam->leastRadius()}});
    };
    Report report{{
        {"name", level.name},
        {"size", JsonText::list({level.size.columns, level.size.rows})},
        {"mode", nameOf(level.mode)},
        {"laps", level.laps},
        {"theme", level.theme->name},
        {"tiles", level.counts.tiles},
        {"waypoints", level.counts.waypoints},
        {"ramps", level.counts.ramps},
        {"objects", level.counts.objects},
        {"route", JsonText::object({{"length", route.length},
                                    {"closed", route.closed},
                                    {"forks", route.forkCount()},
                                    {"gates", route.waypoints.size()}})},
        {"beams", JsonText::tallList(eachAsJson(beams, beamJson))},
        {"tracks", JsonText::list(eachAsJson(subject.names, std::identity{}))},
    }};
    report.text = fmt::format("{}: {} on a {} x {} map\nTiles: {}\nWaypoints: {}\nRamps: {}\n", level.name,
                              nameOf(level.mode), level.size.columns, level.size.rows, level.counts.tiles,
                              level.counts.waypoints, level.counts.ramps);
    if (level.theme->name != defaultThemeName) {
        report.text += fmt::format("Theme: {}\n", level.theme->name);
    }
    if (level.counts.objects > 0) {
        report.text += fmt::format("Objects: {}\n", level.counts.objects);
    }
    report.text += fmt::format("Route: {:.1f} u, {}; gates: {}; forks: {}\n", route.length,
                               route.closed ? "closed" : "open", route.waypoints.size(), route.forkCount());
    for (const auto& beam : beams) {
        const double radius = beam->leastRadius();
        report.text += fmt::format("Beam {}: {:.1f} u, {}\n", beam->spec().id, beam->length(),
                                   radius < infinity ? fmt::format("least radius {:.1f} u", radius) : "straight");
    }
    if (subject.names.size() > 1) {
        report.text += fmt::format("The pack holds: {}. Choose one with --track.\n", fmt::join(subject.names, ", "));
    }
    return report;
}

std::vector<double> lapTimesOf(const Racer& racer) {
    std::vector<double> times;
    times.reserve(racer.lapsDone());
    for (int lap = 0; lap < racer.lapsDone(); ++lap) {
        times.push_back(racer.lapSeconds(lap));
    }
    return times;
}

Report describeRace(const Options& options, const Level& level, const RaceState& state) {
    const std::string hash = fmt::format("{:016x}", stateHash(state));
    const auto racerJson = [](const Racer& racer) {
        return JsonText::object({{"place", racer.place},
                                 {"finished", racer.finished},
                                 {"lapTimes", JsonText::list(eachAsJson(lapTimesOf(racer), std::identity{}))},
                                 {"respawns", racer.respawns},
                                 {"score", racer.score}});
    };
    Report report{{{"finished", state.finished()},
                   {"ticks", state.tick},
                   {"stateHash", hash},
                   {"racers", JsonText::tallList(eachAsJson(state.racers(), racerJson))}}};
    report.passed = state.finished();
    report.text = fmt::format("{}: {} ticks, state hash {}\n", level.name, state.tick, hash);
    for (int place = 1; place <= state.racerCount; ++place) {
        const auto racer = std::ranges::find(state.racers(), place, &Racer::place);
        const auto number = racer - state.racers().begin() + 1;
        const std::string laps = fmt::format("{:.2f}", fmt::join(lapTimesOf(*racer), ", "));
        const std::string result =
            level.playsFetch() ? fmt::format("{} points; ", racer->score) : laps + (laps.empty() ? "" : " s; ");
        report.text += fmt::format("{}. Racer {}: {}{}respawns: {}\n", place, number, result,
                                   racer->finished ? "" : "did not finish; ", racer->respawns);
        if (!racer->finished) {
            const Route& route = routeOf(level, *racer);
            const Vec3& gate = route.waypoints[route.edges[racer->progress.current().edge].to].position;
            report.complaints += fmt::format("{}: racer {} did not finish; its next gate was at {}\n", options.input,
                                             number, placeOf(gate));
        }
    }
    return report;
}

/// The last round is reported with the whole match's ticks, scores, places and respawns, so its hash covers those.
Report playMatch(const Options& options, const std::vector<Level>& levels, RaceSetup setup, EventList& events) {
    Match match = Match::on(levels.front());
    match.rounds = options.rounds.value_or(match.rounds);
    std::vector<JsonText> rounds;
    std::string text;
    RaceState total;
    const Level* level = nullptr;
    do {
        level = &levels[match.roundsDone % levels.size()];
        RaceState state = startRace(*level, setup);
        events.raceToEnd(*level, state, total.tick);
        match.addRound(state);
        ++setup.seed;
        const JsonText deliverer =
            state.prize.isDelivered ? JsonText(state.prize.carrier + 1) : JsonText::verbatim("null");
        rounds.push_back(JsonText::object({{"track", level->name},
                                           {"ticks", state.tick},
                                           {"steals", state.prize.steals},
                                           {"deliveredBy", deliverer}}));
        text += fmt::format("Round {} on {}: steals: {}; {}\n", match.roundsDone, level->name, state.prize.steals,
                            state.prize.isDelivered ? "delivered by racer " + deliverer.text() : "not delivered");
        const RaceState before = std::exchange(total, state);
        total.tick += before.tick;
        for (int racer = 0; racer < state.racerCount; ++racer) {
            total.slots[racer].respawns += before.slots[racer].respawns;
            total.slots[racer].score = match.scores[racer];
            total.slots[racer].place = match.placeOf(racer, state);
        }
    } while (!match.isOver() && total.finished());

    Report report = describeRace(options, *level, total);
    report.json.emplace_back("rounds", JsonText::tallList(rounds));
    report.text.insert(0, text);
    return report;
}

} // namespace

Result<Report> info(const Options& options) {
    const QString path = QString::fromStdString(options.input);
    if (isModelPath(path)) {
        return modelInfo(options);
    }
    if (path.endsWith(".replay", Qt::CaseInsensitive)) {
        return replayInfo(options);
    }
    if (path.endsWith(".tileset", Qt::CaseInsensitive)) {
        return tileSetInfo(options);
    }
    return loadSubject(options).and_then([&](const Subject& subject) {
        Report report = describeLevel(subject);
        describeArcRoads(report, subject.level);
        addWarnings(report, options.input,
                    subject.baked ? readingWarnings(subject.baked->track) : std::vector<std::string>{});
        return describePlaces(report, subject.level, options.places).map([&] { return report; });
    });
}

Result<Report> checkTrack(const Options& options) {
    if (isPackPath(QString::fromStdString(options.input))) {
        return fail("{}: check takes a .track file, not a pack", options.input);
    }
    return AssetLibrary().loadAndBake(QString::fromStdString(options.input)).map([&](const Baked& baked) {
        const Problems problems = checkFor(baked, targetsNamed(options.target));
        return Report{.json = {{"problems", problemsJson(problems)}},
                      .text = problems.empty() ? fmt::format("{}: no problems\n", options.input)
                                               : problemsText(options.input, problems),
                      .passed = !hasErrors(problems)};
    });
}

Result<Report> race(const Options& options) {
    return loadSubject(options).map([&](const Subject& subject) {
        const Level& level = subject.level;
        Problems problems = subject.baked ? check(*subject.baked) : Problems{};
        if (hasErrors(problems) || level.route->empty() || !level.grid) {
            return Report{.json = {{"finished", false},
                                   {"ticks", 0},
                                   {"stateHash", ""},
                                   {"racers", JsonText::list({})},
                                   {"problems", problemsJson(problems)}},
                          .complaints = problemsText(options.input, problems) + "It cannot be raced.\n",
                          .passed = false};
        }
        RaceSetup setup{.racers = options.racers, .laps = options.laps, .seed = options.raceSeed};
        const std::optional<CarPreset> preset = fromName<CarPreset>(options.car);
        setup.entrants.fill({.skill = fromName<Skill>(options.skill).value(),
                             .car = preset ? std::optional(specOf(*preset)) : std::nullopt});
        EventList events(options.events, subject.baked ? subject.baked->waypointIds : std::vector<std::string>{});
        const auto raceOnce = [&] {
            RaceState state = startRace(level, setup);
            events.raceToEnd(level, state, 0);
            return describeRace(options, level, state);
        };
        Report report = level.playsFetch() ? playMatch(options, subject.fetchLevels, setup, events) : raceOnce();
        events.addTo(report);
        if (!report.passed && subject.baked) {
            problems = verdictOn(*subject.baked);
        }
        report.json.emplace_back("problems", problemsJson(problems));
        report.complaints += problemsText(options.input, problems);
        return report;
    });
}

} // namespace chicane::cli
