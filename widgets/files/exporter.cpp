#include "widgets/files/exporter.h"

#include "widgets/document/wording.h"
#include "widgets/shell/job.h"

#include <QUrl>

namespace chicane {
namespace {

ExportReport failedBecause(const QString& cause) {
    return {false, "Nothing was exported. " + cause};
}

ExportReport exportNow(const Baked& open, const ExportChoices& choices, Task& task) {
    Targets targets = allTargets();
    std::erase_if(targets, [&](const PackTarget* target) { return !choices.targets.contains(textOf(target->id)); });
    const Result<Pack> pack = packOf(open, choices, task);
    const auto outcome =
        pack.and_then([&](const Pack& whole) { return exportPack(whole, targets, choices.folder, &task); });
    if (!outcome) {
        return failedBecause(textOf(outcome.error().message));
    }
    QStringList details;
    for (const auto& [track, problem] : outcome->refusals.empty() ? outcome->warnings : outcome->refusals) {
        details.push_back(textOf(fmt::format("{}: {}", pack->tracks[track].level.name, describe(problem))));
    }
    if (outcome->refusals.empty()) {
        const QString caveat = details.isEmpty() ? "" : ", with " + counted(outcome->warnings.size(), "warning");
        std::ranges::transform(outcome->notes, std::back_inserter(details), QString::fromStdString);
        return {true,
                QString("Exported %1 to %2%3").arg(counted(outcome->written.size(), "file"), choices.folder, caveat),
                details + outcome->written};
    }
    ExportReport report = failedBecause(details.takeFirst());
    report.details = details;
    if (choices.tracks[static_cast<qsizetype>(outcome->refusals.front().track)].isEmpty()) {
        report.place = outcome->refusals.front().problem.position;
    }
    return report;
}

} // namespace

Result<Pack> packOf(const Baked& open, const ExportChoices& choices, Task& task) {
    Pack pack{.name = choices.name.toStdString(), .author = choices.author.toStdString()};
    AssetLibrary library;
    for (const QString& path : choices.tracks) {
        Result<Baked> track =
            unlessCancelled(path.isEmpty() ? finishBake(open, task) : library.loadAndBake(path), task);
        if (!track) {
            return failure(track);
        }
        pack.tracks.push_back(std::move(*track));
        if (path.isEmpty()) {
            pack.tracks.back().level.name = open.level.name;
        }
    }
    return pack;
}

Exporter::Exporter(Document& document, Profile& profile) : m_document(document), m_profile(profile) {
    connect(&document, &Document::replaced, this, &Exporter::recall);
    // A copy under another name must not export over the original's packs.
    connect(&document, &Document::saved, this,
            [this] { m_lastPath.isEmpty() || m_lastPath == m_document.path() ? remember() : recall(); });
}

QString Exporter::settingsKey() const {
    return "exports/" + QUrl::toPercentEncoding(m_document.path());
}

void Exporter::recall() {
    m_last.reset();
    m_lastPath = m_document.path();
    const QVariantMap stored =
        m_document.path().isEmpty() ? QVariantMap{} : m_profile.settings().value(settingsKey()).toMap();
    if (!stored.isEmpty()) {
        m_last = {stored["name"].toString(), stored["folder"].toString(), stored["targets"].toStringList(),
                  stored["tracks"].toStringList(), stored["author"].toString()};
    }
}

void Exporter::remember() {
    m_lastPath = m_document.path();
    if (m_last && !m_document.path().isEmpty()) {
        m_profile.settings().setValue(settingsKey(), QVariantMap{{"name", m_last->name},
                                                                 {"folder", m_last->folder},
                                                                 {"targets", m_last->targets},
                                                                 {"tracks", m_last->tracks},
                                                                 {"author", m_last->author}});
    }
}

ExportChoices Exporter::suggestedChoices() const {
    const QFileInfo file(m_document.path());
    const bool isSaved = !m_document.path().isEmpty();
    ExportChoices guess{isSaved ? file.completeBaseName() : textOf(m_document.track().name),
                        (isSaved ? file.dir() : QDir::home()).filePath("packs")};
    guess.tracks = QStringList{""};
    for (const PackTarget* target : targetsNamed("all")) {
        guess.targets.push_back(textOf(target->id));
    }
    return m_last.value_or(guess);
}

ExportReport Exporter::run(const ExportChoices& choices) {
    if (choices.targets.isEmpty() || choices.folder.isEmpty() || choices.tracks.isEmpty()) {
        return failedBecause("Choose a folder, and at least one track and one target.");
    }
    m_last = choices;
    remember();
    return runJob("Exporting",
                  [&choices, open = m_document.baked()](Task& task) { return exportNow(open, choices, task); });
}

} // namespace chicane
