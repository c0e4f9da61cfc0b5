#include "tests/support/fixtures.h"

#include "core/analysis/verdict.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/simulation/race.h"
#include "formats/io/files.h"
#include "formats/library/asset_library.h"
#include "formats/track/track_file.h"

#include <QDir>
#include <QProcess>

namespace chicane::test {

const std::shared_ptr<const Assets>& city() {
    static const std::shared_ptr<const Assets> assets = AssetLibrary().assetsFor({});
    return assets;
}

Track roadTrack(const std::vector<Corners>& roads, int size) {
    return must(trackFromRoads(*city(), {size, size}, roads));
}

Track loopTrack() {
    return roadTrack({{{2, 2}, {9, 2}, {9, 6}, {2, 6}, {2, 2}}});
}

Track withTile(Track track, const Cell& cell, const std::string& name, int quarterTurns) {
    track.tiles.set(cell, track.tiles.tileFor({"city", name}, quarterTurns));
    return track;
}

Baked baked(const Track& track) {
    return bake(track, city());
}

QString samplePath(const QString& name) {
    return CHICANE_SOURCE_DIR "/resources/samples/" + name + ".track";
}

QString testFile(const QString& name) {
    return CHICANE_SOURCE_DIR "/tests/data/" + name;
}

Baked sample(const QString& name) {
    return baked(must(loadTrack(samplePath(name))));
}

void copyCitySet(const QString& folder) {
    QVERIFY(QDir().mkpath(folder));
    for (const QFileInfo& file : QDir(":/tilesets/city").entryInfoList()) {
        // A plain copy of a resource would be read-only.
        must(writeFile(QDir(folder).filePath(file.fileName()), must(readFile(file.filePath()))));
    }
}

std::string tileAt(const Track& track, const Cell& cell) {
    const Tile tile = track.tiles.at(cell);
    if (!tile) {
        return "";
    }
    const std::string pose = fmt::format("@{}{}", tile.quarterTurns * 90, tile.mirrored ? "m" : "");
    return track.tiles.refOf(tile).name + (pose == "@0" ? "" : pose);
}

std::string errorRules(const Track& track) {
    std::vector<std::string> rules;
    for (const Problem& problem : check(baked(track))) {
        if (problem.severity == Severity::Error) {
            rules.push_back(problem.rule);
        }
    }
    return fmt::format("{}", fmt::join(rules, " "));
}

std::string allRules(const Track& track) {
    std::string rules;
    for (const Problem& problem : check(baked(track))) {
        rules.append(rules.empty() ? "" : " ").append(problem.rule);
    }
    return rules;
}

Track afterQuickFix(const Track& track, const std::string& rule) {
    const Baked before = baked(track);
    const Problems problems = check(before);
    const auto found = std::ranges::find(problems, rule, &Problem::rule);
    if (found == problems.end() || found->fix.label.empty()) {
        throw std::runtime_error("nothing offers to fix " + rule);
    }
    Random random(1);
    return must(applyQuickFix(before, *found, found->fix, random));
}

Track hillTrack() {
    return must(
        paintTiles(roadTrack({{{1, 2}, {5, 2}, {11, 2, 1}}}), *city(), {"city", "start"}, 1, std::array{Cell{3, 2}}));
}

Track coinTrack() {
    Track track = loopTrack();
    using enum PropertyType;
    track.objectTypes["coin"] = {{"coin",
                                  ObjectShape::Box,
                                  {40, 12, 6},
                                  ObjectEffect::Pickup,
                                  chicane::Colour::fromHex(0xFFC800),
                                  {{"value", Integer, 5.0, 1, 100},
                                   {.name = "metal", .type = Choice, .usual = "gold", .choices = {"gold", "silver"}},
                                   {"hidden", Flag, false},
                                   {"weight", Number, 0.5, 0, 10, "kg"},
                                   {"motto", Text, ""},
                                   {"tint", PropertyType::Colour, "#ffffff"},
                                   {"next", Link, ""}}},
                                 ObjectIcon::Coin};
    track.objects.put({.id = "c1",
                       .type = "coin",
                       .position = {450, 0, 170},
                       .headingDegrees = 90,
                       .tags = {"First <coin>", {{"value", 10.0}, {"next", "c2"}, {"tint", "#102030"}}}});
    track.objects.put({.id = "c2",
                       .type = "coin",
                       .position = {520, 0, 170},
                       .headingDegrees = 90,
                       .tags = {{}, {{"metal", "silver"}}}});
    track.objects.put({"b1", "boost-pad", {500, 0, 442}, 270});
    track.paths.put({.id = "rail", .points = {{{{300, 20, 250}, {1, 0, 0}}}, {{{400, 20, 250}, {1, 0, 0}}}}});
    return track;
}

Track overpassTrack() {
    return roadTrack({{{2, 6}, {10, 6}, {10, 2}, {6, 2}, {6, 7, 1}, {6, 10}, {2, 10}, {2, 6}}});
}

QString dataPath(const QString& name) {
    return QDir::cleanPath(CHICANE_TEST_DATA "/" + name);
}

std::uint64_t cleanRaceHash(const Level& level) {
    RaceSetup setup;
    setup.entrants.fill({.skill = Skill::Ace});
    RaceState state = startRace(level, setup);
    raceToEnd(level, state);
    for (const Racer& racer : state.racers()) {
        if (!racer.finished || racer.respawns > 0) {
            throw std::runtime_error(
                fmt::format("a racer did {} laps, with {} respawns", racer.lapsDone(), racer.respawns));
        }
    }
    return stateHash(state);
}

void standInFor(const QString& program, const QString& folder, const QByteArray& script) {
    must(writeFile(folder + "/" + program, "#!/bin/sh\n" + script));
    QFile::setPermissions(folder + "/" + program, QFile::ReadOwner | QFile::ExeOwner);
    qputenv("PATH", folder.toUtf8() + ":" + qgetenv("PATH"));
}

Run runProgram(const QString& program, const QStringList& arguments, const QString& folder) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
    const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace chicane::test
