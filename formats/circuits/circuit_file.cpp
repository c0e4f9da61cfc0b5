#include "formats/circuits/circuit_readers.h"
#include "formats/io/files.h"

#include <QFileInfo>

namespace chicane {
namespace {

using CircuitReader = Result<CircuitSurveys> (*)(const QByteArray&);

constexpr std::array<std::pair<const char*, CircuitReader>, 5> circuitReaders{
    {{"csv", readCircuitCsv}, {"geojson", readGeoJson}, {"gpx", readGpx}, {"kml", readKml}, {"svg", readSvgPaths}}};

std::string listOf(const CircuitSurveys& circuits, const std::vector<std::size_t>& indexes) {
    constexpr std::size_t mostListed = 100;
    std::string list;
    for (const std::size_t index : std::span(indexes).first(std::min(indexes.size(), mostListed))) {
        const CircuitSurvey& circuit = circuits[index];
        list +=
            fmt::format("\n  {}. {}{}", index + 1, circuit.name,
                        circuit.otherNames.empty() ? "" : fmt::format(" ({})", fmt::join(circuit.otherNames, ", ")));
    }
    return list + (indexes.size() > mostListed ? "\n  and more" : "");
}

} // namespace

QStringList circuitSuffixes() {
    QStringList suffixes;
    for (const auto& [suffix, read] : circuitReaders) {
        suffixes.push_back(suffix);
    }
    return suffixes;
}

bool isCircuitPath(const QString& path) {
    return circuitSuffixes().contains(QFileInfo(path).suffix().toLower());
}

Result<> projectFromDegrees(CircuitSurvey& survey) {
    // WGS 84, as a plane that touches it at the circuit.
    constexpr double equatorRadius = 6'378'137;
    constexpr double eccentricitySquared = 0.00669438;
    const CircuitSurvey::Point origin = survey.points.empty() ? CircuitSurvey::Point{} : survey.points.front();
    const double flattening = 1 - eccentricitySquared * squared(portable::sinDegrees(origin.north));
    const double eastRadius = equatorRadius / std::sqrt(flattening);
    const double northRadius = eastRadius * (1 - eccentricitySquared) / flattening;
    for (CircuitSurvey::Point& point : survey.points) {
        if (const Result<> valid =
                requireAll({{"longitude", point.east, {-360, 360}}, {"latitude", point.north, {-90, 90}}});
            !valid) {
            return within(fmt::format("point {}", &point - survey.points.data() + 1), valid);
        }
        const double eastDegrees = wrapDegrees(point.east - origin.east + 180) - 180;
        point.east = eastDegrees * pi / 180 * eastRadius * portable::cosDegrees(point.north);
        point.north = (point.north - origin.north) * pi / 180 * northRadius;
    }
    return {};
}

Result<CircuitSurveys> loadCircuits(const QString& path) {
    const QFileInfo file(path);
    const qsizetype format = circuitSuffixes().indexOf(file.suffix().toLower());
    if (format < 0) {
        return fail("{}: a circuit's file must end in .{}", path.toStdString(),
                    circuitSuffixes().join(", .").toStdString());
    }
    const auto named = [&](CircuitSurveys circuits) -> Result<CircuitSurveys> {
        std::erase_if(circuits, [](const CircuitSurvey& circuit) { return circuit.points.size() < 2; });
        for (std::size_t index = 0; index < circuits.size(); ++index) {
            if (circuits[index].name.empty()) {
                circuits[index].name =
                    file.completeBaseName().toStdString() + (circuits.size() == 1 ? "" : fmt::format(" {}", index + 1));
            }
        }
        return circuits.empty() ? fail("it holds no line of two points or more")
                                : Result<CircuitSurveys>(std::move(circuits));
    };
    return readFile(path).and_then([&](const QByteArray& bytes) {
        return within(path.toStdString(), circuitReaders[format].second(bytes).and_then(named));
    });
}

Result<CircuitSurvey> chooseCircuit(const CircuitSurveys& circuits, const std::string& asked) {
    const QString wanted = QString::fromStdString(asked).trimmed();
    std::vector<std::size_t> all;
    std::vector<std::size_t> exact;
    std::vector<std::size_t> partial;
    for (std::size_t index = 0; index < circuits.size(); ++index) {
        QStringList names{QString::fromStdString(circuits[index].name)};
        std::ranges::transform(circuits[index].otherNames, std::back_inserter(names), QString::fromStdString);
        all.push_back(index);
        if (wanted == QString::number(index + 1) || names.contains(wanted, Qt::CaseInsensitive)) {
            exact.push_back(index);
        } else if (!names.filter(wanted, Qt::CaseInsensitive).isEmpty()) {
            partial.push_back(index);
        }
    }
    const std::vector<std::size_t>& found = wanted.isEmpty() ? all : exact.empty() ? partial : exact;
    if (found.size() == 1) {
        return circuits[found.front()];
    }
    if (wanted.isEmpty()) {
        return fail("it holds {} circuits. Choose one by name or number with --track:{}", all.size(),
                    listOf(circuits, all));
    }
    return found.empty() ? fail("it has no circuit named \"{}\". It holds:{}", asked, listOf(circuits, all))
                         : fail("\"{}\" could be any of these:{}", asked, listOf(circuits, found));
}

Result<QByteArray> racingLineCsv(const Baked& baked) {
    const std::vector<LinePoint>& line = baked.level.route->line;
    if (baked.level.route->empty() || line.empty()) {
        return fail("the track has no route, and so no racing line");
    }
    std::string text = "x_m,y_m\n";
    std::vector<bool> isWritten(line.size());
    for (std::int32_t index = 0; index != noIndex && !isWritten[index]; index = line[index].next) {
        isWritten[index] = true;
        const Vec2 place = surveyedPlaceOf(baked.track, line[index].position);
        text += fmt::format("{:.4f},{:.4f}\n", place.x, place.y);
    }
    return QByteArray::fromStdString(text);
}

} // namespace chicane
