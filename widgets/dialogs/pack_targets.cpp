#include "widgets/dialogs/pack_targets.h"

#include "widgets/document/wording.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QtConcurrentRun>

#include <ranges>

namespace chicane {

PackTargets::PackTargets() {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(18);
    grid->setColumnStretch(1, 1);
    for (const PackTarget* target : allTargets()) {
        const Row row{target, new QCheckBox, new QLabel};
        row.box->setObjectName(textOf(target->id) + "Box");
        row.verdict->setObjectName(textOf(target->id) + "Verdict");
        row.verdict->setTextFormat(Qt::PlainText);
        row.verdict->setWordWrap(true);
        grid->addWidget(row.box, static_cast<int>(m_rows.size()), 0);
        grid->addWidget(row.verdict, static_cast<int>(m_rows.size()), 1);
        m_rows.push_back(row);
    }
    connect(&m_watcher, &QFutureWatcherBase::resultReadyAt, this, &PackTargets::showVerdict);
}

QStringList PackTargets::chosen() const {
    QStringList ids;
    for (const Row& row : m_rows) {
        if (row.box->isChecked()) {
            ids << textOf(row.target->id);
        }
    }
    return ids;
}

void PackTargets::choose(const QStringList& ids) {
    for (const Row& row : m_rows) {
        row.box->setChecked(ids.contains(textOf(row.target->id)));
    }
}

void PackTargets::showOutputsFor(const QString& packName) {
    const std::string stem = literalLabel(Pack{packName.toStdString()}.fileStem()).toStdString();
    for (const Row& row : m_rows) {
        const std::string output = fmt::format(fmt::runtime(row.target->output), stem);
        row.box->setText(textOf(fmt::format("{}  →  {}", row.target->label, output)));
    }
}

PackTargets::Verdict PackTargets::verdictOn(const Pack& pack, const PackTarget& target) {
    constexpr qsizetype mostDetails = 12;
    Result<PackForecast> forecast = forecastPack(pack, target);
    if (!forecast) {
        return {textOf(forecast.error().message)};
    }
    auto& problems = forecast->problems;
    std::ranges::stable_sort(problems, {}, [](const auto& entry) { return entry.problem.severity; });
    Verdict verdict{.isGood = forecast->bytes.has_value()};
    for (const auto& [track, problem] : problems | std::views::take(mostDetails)) {
        verdict.details << textOf(fmt::format("{}: {}", pack.tracks[track].level.name, describe(problem)));
    }
    if (forecast->bytes) {
        verdict.summary = QLocale(QLocale::English).formattedDataSize(*forecast->bytes, 1) + ", " +
                          (problems.empty() ? "no problems" : counted(problems.size(), "warning"));
    } else {
        verdict.summary =
            counted(problems.size(), "problem") + ". " +
            textOf(pack.tracks[problems.front().track].level.name + ": " + problems.front().problem.message);
    }
    return verdict;
}

void PackTargets::forecast(const Baked& open, const ExportChoices& choices) {
    std::exchange(m_task, std::make_shared<Task>())->cancel();
    for (const Row& row : m_rows) {
        row.verdict->setText("Measuring…");
        row.verdict->setStyleSheet("color: #9aa3b3;");
    }
    m_watcher.setFuture(QtConcurrent::run([open, choices, task = m_task](QPromise<Verdict>& verdicts) {
        const Result<Pack> pack = packOf(open, choices, *task);
        for (const PackTarget* target : allTargets()) {
            if (!task->isCancelled()) {
                verdicts.addResult(pack ? verdictOn(*pack, *target) : Verdict{textOf(pack.error().message)});
            }
        }
    }));
}

void PackTargets::showVerdict(int row) {
    const Verdict verdict = m_watcher.resultAt(row);
    QLabel* label = m_rows[row].verdict;
    label->setText(verdict.summary);
    label->setStyleSheet(verdict.isGood ? "QLabel { color: #8fe6a2; }" : "QLabel { color: #ff9a9a; }");
    QString tip;
    for (const QString& detail : verdict.details) {
        tip += literalTip(detail);
    }
    label->setToolTip(tip);
}

} // namespace chicane
