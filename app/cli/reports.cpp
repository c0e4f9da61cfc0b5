#include "app/cli/reports.h"

#include "core/model/names.h"

namespace chicane::cli {

JsonText problemsJson(const Problems& problems) {
    return JsonText::tallList(eachAsJson(problems, [](const Problem& problem) {
        return JsonText::object({{"rule", problem.rule},
                                 {"severity", nameOf(problem.severity)},
                                 {"message", problem.message},
                                 {"position", problem.position}});
    }));
}

std::string problemsText(const std::string& path, const Problems& problems) {
    std::string text;
    for (const Problem& problem : problems) {
        text += fmt::format("{}: {}\n", path, describe(problem));
    }
    return text;
}

std::string warningsText(const std::string& subject, const std::vector<std::string>& warnings) {
    std::string text;
    for (const std::string& warning : warnings) {
        text += fmt::format("{}: warning: {}\n", subject, warning);
    }
    return text;
}

void addWarnings(Report& report, const std::string& path, const std::vector<std::string>& warnings) {
    report.json.emplace_back("warnings", JsonText::tallList(eachAsJson(warnings, std::identity{})));
    report.complaints += warningsText(path, warnings);
}

Report wrote(const QStringList& paths) {
    const auto pathJson = [](const QString& path) { return path.toStdString(); };
    Report report{{{"written", JsonText::tallList(eachAsJson(paths, pathJson))}}};
    for (const QString& path : paths) {
        report.text += fmt::format("Wrote {}\n", path.toStdString());
    }
    return report;
}

} // namespace chicane::cli
