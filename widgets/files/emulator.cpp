#include "widgets/files/emulator.h"

#include "formats/packs/pack_export.h"
#include "widgets/shell/job.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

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

} // namespace

Result<> runInEmulator(const Baked& track, const QString& folder) {
    // Debian puts it among the games, which are not on every PATH.
    const QString program = QStandardPaths::findExecutable(
        "mednafen", qEnvironmentVariable("PATH").split(QDir::listSeparator()) << "/usr/games");
    if (program.isEmpty()) {
        return fail("Mednafen is not installed. On Debian, its package is mednafen");
    }
    const Result<ExportOutcome> outcome = runJob("Building the ROM", [&folder, track](Task& task) {
        return finishBake(track, task).and_then([&](const Baked& whole) {
            return exportPack({"Chicane", {whole}}, targetsNamed("virtualboy"), folder, &task);
        });
    });
    if (!outcome) {
        return failure(outcome);
    }
    if (!outcome->refusals.empty()) {
        return fail("There is no ROM: {}", describe(outcome->refusals.front().problem));
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("MEDNAFEN_HOME", folder);
    QProcess emulator;
    emulator.setProcessEnvironment(environment);
    emulator.setProgram(program);
    emulator.setArguments(keyArguments() << "-sound" << "0" << "-video.driver" << "softfb" << "-vb.anaglyph.preset"
                                         << "disabled" << "-vb.anaglyph.lcolor" << "0xFF0000" << "-vb.anaglyph.rcolor"
                                         << "0x000000" << outcome->written.front());
    emulator.setStandardOutputFile(QDir(folder).filePath("mednafen.log"));
    if (!emulator.startDetached()) {
        return fail("{}: it cannot be started", program.toStdString());
    }
    return {};
}

} // namespace chicane
