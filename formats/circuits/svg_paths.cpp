#include "formats/circuits/circuit_readers.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>
#include <QSvgRenderer>
#include <QXmlStreamReader>

#include <set>

namespace chicane {
namespace {

/// Qt draws a path only as far as it understands it, and does not say so. Each is therefore given a last stroke at
/// this x, whose y is its number.
constexpr int endMarkX = -987'654;

/// Keeps the outlines that are painted on it, so that Qt reads the drawing: its paths, shapes and transforms.
class OutlineRecorder final : public QPaintDevice {
public:
    CircuitSurveys outlines;
    std::size_t pointCount = 0; ///< Once this is past the limit, nothing more is kept.
    std::set<int> wholePaths;

    QPaintEngine* paintEngine() const override { return &m_engine; }

private:
    class Engine final : public QPaintEngine {
    public:
        explicit Engine(OutlineRecorder& recorder) : QPaintEngine(AllFeatures), m_recorder(recorder) {}

        bool begin(QPaintDevice* /*device*/) override { return true; }
        bool end() override { return true; }
        Type type() const override { return User; }
        void updateState(const QPaintEngineState& /*state*/) override {}
        void drawPixmap(const QRectF& /*target*/, const QPixmap& /*pixmap*/, const QRectF& /*source*/) override {}
        void drawTextItem(const QPointF& /*place*/, const QTextItem& /*text*/) override {}

        void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
            add(painter()->combinedTransform().map(QPolygonF(QList<QPointF>(points, points + count))),
                mode != PolylineMode);
        }

        void drawPath(const QPainterPath& path) override {
            // Qt flattens curves to within a share of a unit, so it is given them enlarged.
            constexpr double fineness = 16;
            if (m_recorder.pointCount > maxSurveyPoints || path.isEmpty()) {
                return;
            }
            QList<QPolygonF> lines =
                path.toSubpathPolygons(painter()->combinedTransform() * QTransform::fromScale(fineness, fineness));
            if (path.currentPosition().x() == endMarkX && !lines.isEmpty()) {
                m_recorder.wholePaths.insert(static_cast<int>(path.currentPosition().y()));
                lines.removeLast();
            }
            for (const QPolygonF& line : lines) {
                add(QTransform::fromScale(1 / fineness, 1 / fineness).map(line), line.isClosed());
            }
        }

    private:
        void add(const QPolygonF& line, bool isClosed) {
            // A shape is painted once to fill it and once to stroke it.
            if (std::exchange(m_last, line) == line) {
                return;
            }
            m_recorder.pointCount += line.size();
            if (m_recorder.pointCount > maxSurveyPoints) {
                return;
            }
            CircuitSurvey& outline = m_recorder.outlines.emplace_back(CircuitSurvey{.isClosed = isClosed});
            for (const QPointF& point : line) {
                outline.points.push_back({point.x(), -point.y()});
            }
        }

        OutlineRecorder& m_recorder;
        QPolygonF m_last;
    };

    int metric(PaintDeviceMetric metric) const override {
        constexpr int dotsPerInch = 96;
        constexpr int side = 1 << 20;
        return metric == PdmDevicePixelRatio               ? 1
               : metric == PdmDevicePixelRatioScaled       ? static_cast<int>(devicePixelRatioFScale())
               : metric == PdmWidth || metric == PdmHeight ? side
                                                           : dotsPerInch;
    }

    mutable Engine m_engine{*this};
};

/// The drawing with only its lines and what places them. Text would need fonts, and a picture would load another file.
/// `ids` gets those of the lines, in order, and `pathLines` where in the file each path is.
Result<QByteArray> linesOnly(const QByteArray& bytes, QStringList& ids, std::vector<qint64>& pathLines) {
    const QStringList lines{"path", "polygon", "polyline", "circle", "ellipse"};
    QXmlStreamReader xml(bytes);
    QByteArray kept;
    QXmlStreamWriter out(&kept);
    while (!xml.atEnd()) {
        xml.readNext();
        const QString name = xml.name().toString();
        const bool isRoundedRectangle =
            xml.isStartElement() && name == "rect" && xml.attributes().value("rx").toDouble() > 0;
        if (xml.isEndElement()) {
            out.writeEndElement();
        } else if (xml.isStartElement() &&
                   (lines.contains(name) || isRoundedRectangle || name == "svg" || name == "g" || name == "a")) {
            out.writeStartElement(name == "a" ? "g" : name);
            for (const char* key : {"points", "transform", "cx", "cy", "r", "rx", "ry", "x", "y", "width", "height"}) {
                if (name != "svg" && xml.attributes().hasAttribute(key)) {
                    out.writeAttribute(key, xml.attributes().value(key).toString());
                }
            }
            if (const QString data = xml.attributes().value("d").trimmed().toString();
                name == "path" && !data.isEmpty()) {
                out.writeAttribute("d", data + QString(" M0 0 L%1 %2").arg(endMarkX).arg(pathLines.size()));
                pathLines.push_back(xml.lineNumber());
            }
            if (name == "svg") {
                out.writeAttribute("viewBox", "0 0 1000 1000");
                out.writeAttribute("stroke", "black");
                out.writeAttribute("fill", "none");
            } else if (name != "g" && name != "a") {
                ids.push_back(xml.attributes().value("id").toString());
            }
        } else if (xml.isStartElement()) {
            xml.skipCurrentElement();
        }
    }
    if (xml.hasError()) {
        return fail("line {}: {}", xml.lineNumber(), xml.errorString().toStdString());
    }
    return kept;
}

} // namespace

Result<CircuitSurveys> readSvgPaths(const QByteArray& bytes) {
    QStringList ids;
    std::vector<qint64> pathLines;
    return linesOnly(bytes, ids, pathLines).and_then([&](const QByteArray& drawing) -> Result<CircuitSurveys> {
        OutlineRecorder recorder;
        if (!ids.isEmpty()) {
            QPainter painter(&recorder);
            QSvgRenderer(drawing).render(&painter, {0, 0, 1000, 1000});
        }
        if (recorder.pointCount > maxSurveyPoints) {
            return fail("a drawing has at most {} points, once its curves are cut into lines", maxSurveyPoints);
        }
        for (int path = 0; path < std::ssize(pathLines); ++path) {
            if (!recorder.wholePaths.contains(path)) {
                return fail("line {}: this path has a mistake in its data, or has over 32,000 points", pathLines[path]);
            }
        }
        // A path of several parts would leave it unclear which id is whose.
        for (qsizetype index = 0; ids.size() == std::ssize(recorder.outlines) && ids.size() > 1 && index < ids.size();
             ++index) {
            recorder.outlines[index].name = ids[index].toStdString();
        }
        return recorder.outlines;
    });
}

} // namespace chicane
