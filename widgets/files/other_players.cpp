#include "widgets/files/other_players.h"

#include "formats/io/replace_files.h"
#include "formats/io/zip_archive.h"
#include "formats/packs/pack_export.h"
#include "formats/packs/supertuxkart/supertuxkart_pack.h"
#include "widgets/shell/job.h"

#include <QDesktopServices>
#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QUrl>

namespace chicane {
namespace {

/// Mednafen binds no keys by itself. The numbers are SDL's scan codes.
QStringList keyArguments() {
    constexpr std::array<std::pair<const char*, int>, 8> keys{{{"a", 27},
                                                               {"b", 29},
                                                               {"start", 40},
                                                               {"select", 42},
                                                               {"right-l", 79},
                                                               {"left-l", 80},
                                                               {"down-l", 81},
                                                               {"up-l", 82}}};
    QStringList arguments;
    for (const auto& [button, code] : keys) {
        arguments << QString("-vb.input.builtin.gamepad.%1").arg(button) << QString("keyboard 0x0 %1").arg(code);
    }
    return arguments;
}

/// By its Debian package, which has its name.
Result<QString> findGame(const char* name, const char* title) {
    // Debian puts it among the games, which are not on every PATH.
    QString program =
        QStandardPaths::findExecutable(name, qEnvironmentVariable("PATH").split(QDir::listSeparator()) << "/usr/games");
    if (program.isEmpty()) {
        return fail("{} is not installed. On Debian, its package is {}", title, name);
    }
    return program;
}

/// It fails if the track is refused.
Result<ExportOutcome> exportToTry(const Baked& track, const char* target, const QString& folder, const char* product) {
    Result<ExportOutcome> outcome = runJob(QString("Building the ") + product, [&folder, track, target](Task& task) {
        return finishBake(track, task).and_then([&](Baked whole) {
            whole.level.name = track.level.name;
            return exportPack({"Chicane", {whole}}, targetsNamed(target), folder, &task);
        });
    });
    if (outcome && !outcome->refusals.empty()) {
        return fail("There is no {}: {}", product, describe(outcome->refusals.front().problem));
    }
    return outcome;
}

Result<> startGame(QProcess& game, const QString& program, const QStringList& arguments, const QString& log) {
    game.setProgram(program);
    game.setArguments(arguments);
    game.setStandardOutputFile(log);
    if (!game.startDetached()) {
        return fail("{}: it cannot be started", program.toStdString());
    }
    return {};
}

/// It returns the name of the track's folder.
Result<QString> unpackAddOn(const QString& zip, QDir tracks) {
    return readFile(zip)
        .and_then([](const QByteArray& bytes) {
            return readZip(bytes, [](const QString&) { return true; }, 2 * maxFileBytes);
        })
        .and_then([&](const NamedFiles& files) {
            tracks.removeRecursively();
            return replaceFiles(tracks.path(), files, {}).map([&] { return files.front().path.section('/', 0, 0); });
        });
}

} // namespace

Result<Problems> raceInSuperTuxKart(const Baked& track, const QString& folder) {
    const Result<QString> program = findGame("supertuxkart", "SuperTuxKart");
    const Result<ExportOutcome> outcome =
        program.and_then([&](const QString&) { return exportToTry(track, "supertuxkart", folder, "add-on"); });
    const QString tracks = QDir(folder).filePath("tracks/");
    const Result<QString> name =
        outcome.and_then([&](const ExportOutcome& own) { return unpackAddOn(own.written.front(), tracks); });
    if (!name) {
        return failure(name);
    }
    Problems losses;
    for (const PackProblem& warning : outcome->warnings) {
        if (warning.problem.rule.starts_with("supertuxkart-")) {
            losses.push_back(warning.problem);
        }
    }
    QProcess game;
    const QStringList arguments{"--trackdir=" + tracks, "--track=" + *name, "--numkarts=4",
                                QString("--laps=%1").arg(kartLapsOf(track.level)), "--no-start-screen"};
    return startGame(game, *program, arguments, QDir(folder).filePath("supertuxkart.log")).map([&] { return losses; });
}

Result<QString> playInBrowser(const Baked& track, const QString& folder) {
    return exportToTry(track, "web", folder, "page").and_then([](const ExportOutcome& outcome) -> Result<QString> {
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(outcome.written.front()))) {
            return fail("No browser could be started. The page is {}", outcome.written.front().toStdString());
        }
        return outcome.written.front();
    });
}

Result<> runInEmulator(const Baked& track, const QString& folder) {
    const Result<QString> program = findGame("mednafen", "Mednafen");
    const Result<ExportOutcome> outcome =
        program.and_then([&](const QString&) { return exportToTry(track, "virtualboy", folder, "ROM"); });
    if (!outcome) {
        return failure(outcome);
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("MEDNAFEN_HOME", folder);
    QProcess emulator;
    emulator.setProcessEnvironment(environment);
    const QStringList arguments = keyArguments()
                                  << "-sound" << "1" << "-sound.driver" << "sdl" << "-video.driver" << "softfb"
                                  << "-vb.anaglyph.preset"
                                  << "disabled" << "-vb.anaglyph.lcolor" << "0xFF0000" << "-vb.anaglyph.rcolor"
                                  << "0x000000" << outcome->written.front();
    return startGame(emulator, *program, arguments, QDir(folder).filePath("mednafen.log"));
}

} // namespace chicane
