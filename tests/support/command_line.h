#pragma once

#include "formats/io/files.h"
#include "tests/support/fixtures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

namespace chicane::test {

/// The real `chicane`, run in a folder of its own.
class CommandLine {
public:
    QString at(const QString& name) const { return m_folder.filePath(name); }
    QByteArray bytesAt(const QString& name) const { return must(readFile(at(name))); }

    Run chicane(const QStringList& arguments) const {
        return runProgram(CHICANE_PROGRAM_DIR "/chicane", arguments, m_folder.path());
    }

    /// It throws if the exit code is another.
    QJsonValue json(const QStringList& arguments, int exitCode = 0) const {
        const Run run = chicane(arguments + QStringList{"--json"});
        if (run.exitCode != exitCode) {
            throw std::runtime_error(fmt::format("exit code {}: {}", run.exitCode, run.err));
        }
        return QJsonDocument::fromJson(QByteArray::fromStdString(run.out)).object();
    }

private:
    QTemporaryDir m_folder;
};

} // namespace chicane::test
