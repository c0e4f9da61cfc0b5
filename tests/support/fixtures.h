#pragma once

#include "core/analysis/check.h"
#include "tests/support/testing.h"

namespace chicane::test {

using Corners = std::vector<Cell>;

/// The built-in art, baked once for all the tests of a file.
const std::shared_ptr<const Assets>& city();

Track roadTrack(const std::vector<Corners>& roads, int size = 40);
/// The circuit 2,2 9,2 9,6 2,6, with its start at 5,2.
Track loopTrack();
Track withTile(Track track, const Cell& cell, const std::string& name, int quarterTurns = 0);
Baked baked(const Track& track);
Baked sample(const QString& name);
QString samplePath(const QString& name);

/// The built-in set as files, as a designer's own would be.
void copyCitySet(const QString& folder);

/// As in a track file: "curve@90", or "" for no tile.
std::string tileAt(const Track& track, const Cell& cell);
/// The rules that found errors, with a space between them.
std::string errorRules(const Track& track);

/// The same for warnings too.
std::string allRules(const Track& track);
/// The track after the quick fix of the first problem of this rule.
Track afterQuickFix(const Track& track, const std::string& rule);

/// A sprint east along row 2, which climbs to level 1 over cells 6 and 7, and ends at cell 11.
Track hillTrack();
/// A figure of eight whose bridge is at cell 6, 6.
Track overpassTrack();
/// The loop, with a type "coin" that has a property of each type, two coins of which "c1" links to "c2", a boost pad
/// and a path.
Track coinTrack();

/// A file under tests/data.
QString testFile(const QString& name);
/// One of the other projects' files.
QString dataPath(const QString& name);

/// Four computer drivers race it. It throws unless all finish with no respawn.
std::uint64_t cleanRaceHash(const Level& level);

/// Puts a shell script of this name first on the PATH.
void standInFor(const QString& program, const QString& folder, const QByteArray& script);

struct Run {
    int exitCode;
    std::string out;
    std::string err;
};

/// With no display, as on a build server. A crash gives an exit code of -1.
Run runProgram(const QString& program, const QStringList& arguments, const QString& folder = {});

} // namespace chicane::test
