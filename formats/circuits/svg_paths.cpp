#include "formats/circuits/circuit_readers.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>
#include <QSvgRenderer>
#include <QXmlStreamReader>

namespace chicane {
namespace {

/// Keeps the outlines that are painted on it, so that Qt reads the drawing: its paths, shapes and transforms.
class OutlineRecorder final : public QPaintDevice {
public:
    CircuitSurveys outlines;

    QPaintEngine* paintEngine() const override { return &m_engine; }

private:
    class Engine final : public QPaintEngine {
    public:
        explicit Engine(CircuitSurveys& outlines) : QPaintEngine(AllFeatures), m_outlines(outlines) {}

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
            for (const QPolygonF& line :
                 path.toSubpathPolygons(painter()->combinedTransform() * QTransform::fromScale(fineness, fineness))) {
                add(QTransform::fromScale(1 / fineness, 1 / fineness).map(line), line.isClosed());
            }
        }

    private:
        void add(const QPolygonF& line, bool isClosed) {
            // A shape is painted once to fill it and once to stroke it.
            if (std::exchange(m_last, line) == line) {
                return;
            }
            CircuitSurvey& outline = m_outlines.emplace_back(CircuitSurvey{.isClosed = isClosed});
            for (const QPointF& point : line) {
                outline.points.push_back({point.x(), -point.y()});
            }
        }

        CircuitSurveys& m_outlines;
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

    mutable Engine m_engine{outlines};
};

/// The drawing with only its lines and what places them. Text would need fonts, and a picture would load another file.
/// `ids` gets those of the lines, in order.
Result<QByteArray> linesOnly(const QByteArray& bytes, QStringList& ids) {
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
            for (const char* key :
                 {"d", "points", "transform", "cx", "cy", "r", "rx", "ry", "x", "y", "width", "height"}) {
                if (name != "svg" && xml.attributes().hasAttribute(key)) {
                    out.writeAttribute(key, xml.attributes().value(key).toString());
                }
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
    return linesOnly(bytes, ids).map([&](const QByteArray& drawing) {
        OutlineRecorder recorder;
        if (!ids.isEmpty()) {
            QPainter painter(&recorder);
            QSvgRenderer(drawing).render(&painter, {0, 0, 1000, 1000});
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
