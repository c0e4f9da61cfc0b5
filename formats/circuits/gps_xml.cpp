#include "formats/circuits/circuit_readers.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace chicane {
namespace {

double numberFrom(QXmlStreamReader& xml, QStringView text) {
    bool isNumber = false;
    const double value = text.trimmed().toDouble(&isNumber);
    if (!isNumber || !std::isfinite(value)) {
        xml.raiseError(QString("\"%1\" is not a number").arg(text.left(40)));
    }
    return value;
}

void addGpsPoint(QXmlStreamReader& xml, CircuitSurvey& circuit, const CircuitSurvey::Point& point) {
    if (circuit.points.size() == maxSurveyPoints) {
        xml.raiseError(QString("a line has at most %1 points").arg(maxSurveyPoints));
    }
    circuit.points.push_back(point);
}

/// A logger leaves a height out when it has none, and the nearest earlier one then serves.
void fillHeights(CircuitSurvey& circuit) {
    const auto known = std::ranges::find_if(
        circuit.points, [](const CircuitSurvey::Point& point) { return !std::isnan(point.height); });
    double height = known == circuit.points.end() ? 0 : known->height;
    for (CircuitSurvey::Point& point : circuit.points) {
        height = point.height = std::isnan(point.height) ? height : point.height;
    }
}

/// `visit` is given each element's name and its parent's. It may read the element's text.
Result<CircuitSurveys> readGpsXml(const QByteArray& bytes, const auto& visit) {
    QXmlStreamReader xml(bytes);
    CircuitSurveys circuits;
    QStringList open;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement) {
            open.push_back(xml.name().toString());
            visit(xml, circuits, open.back(), open.value(open.size() - 2));
        }
        if (xml.isEndElement()) {
            open.pop_back();
        }
    }
    if (xml.hasError()) {
        return fail("line {}: {}", xml.lineNumber(), xml.errorString().toStdString());
    }
    for (CircuitSurvey& circuit : circuits) {
        fillHeights(circuit);
        if (const Result<> projected = projectFromDegrees(circuit); !projected) {
            return failure(projected);
        }
    }
    return circuits;
}

constexpr double noHeight = std::numeric_limits<double>::quiet_NaN();

void addKmlPoint(QXmlStreamReader& xml, CircuitSurvey& circuit, const QStringList& numbers) {
    if (numbers.size() < 2) {
        xml.raiseError("a position needs a longitude and a latitude");
        return;
    }
    addGpsPoint(xml, circuit,
                {numberFrom(xml, numbers[0]), numberFrom(xml, numbers[1]),
                 numbers.size() > 2 ? numberFrom(xml, numbers[2]) : noHeight});
}

} // namespace

Result<CircuitSurveys> readGpx(const QByteArray& bytes) {
    return readGpsXml(bytes, [](QXmlStreamReader& xml, CircuitSurveys& circuits, const QString& name,
                                const QString& parent) {
        if (name == "trk" || name == "rte") {
            circuits.emplace_back();
        } else if (circuits.empty()) {
            return;
        } else if (name == "name" && (parent == "trk" || parent == "rte")) {
            circuits.back().name = xml.readElementText().trimmed().toStdString();
        } else if (name == "trkpt" || name == "rtept") {
            const QXmlStreamAttributes attributes = xml.attributes();
            addGpsPoint(xml, circuits.back(),
                        {numberFrom(xml, attributes.value("lon")), numberFrom(xml, attributes.value("lat")), noHeight});
        } else if (name == "ele" && (parent == "trkpt" || parent == "rtept") && !circuits.back().points.empty()) {
            circuits.back().points.back().height = numberFrom(xml, xml.readElementText());
        }
    });
}

Result<CircuitSurveys> readKml(const QByteArray& bytes) {
    std::string placemark;
    return readGpsXml(
        bytes, [&](QXmlStreamReader& xml, CircuitSurveys& circuits, const QString& name, const QString& parent) {
            static const QRegularExpression spacedComma(" ?, ?");
            if (name == "Placemark") {
                placemark.clear();
            } else if (name == "name" && parent == "Placemark") {
                placemark = xml.readElementText().trimmed().toStdString();
            } else if (name == "LineString" || name == "LinearRing" || name == "Track") {
                circuits.push_back({.name = placemark, .isClosed = name == "LinearRing"});
            } else if (name == "coord" && parent == "Track") {
                addKmlPoint(xml, circuits.back(), xml.readElementText().simplified().split(' '));
            } else if (name == "coordinates" && (parent == "LineString" || parent == "LinearRing")) {
                for (const QString& position :
                     xml.readElementText().simplified().replace(spacedComma, ",").split(' ', Qt::SkipEmptyParts)) {
                    addKmlPoint(xml, circuits.back(), position.split(','));
                }
            }
        });
}

} // namespace chicane
