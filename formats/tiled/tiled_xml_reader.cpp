#include "formats/tiled/tiled_xml.h"

#include <QStringDecoder>
#include <QXmlStreamReader>

namespace chicane::tiled {
namespace {

/// Its faults are raised on the stream, which then ends.
class XmlReader {
public:
    explicit XmlReader(const QByteArray& bytes) : m_xml(bytes) {}

    Result<Json> read() {
        Json root;
        if (m_xml.readNextStartElement()) {
            const std::string name = m_xml.name().toString().toStdString();
            root = readElement(0);
            root["type"] = name;
        }
        while (!m_xml.atEnd()) {
            m_xml.readNext();
        }
        if (m_xml.hasError()) {
            return fail("line {}: {}", m_xml.lineNumber(), m_xml.errorString().toStdString());
        }
        return root;
    }

private:
    Json numberOf(QStringView text) {
        bool isNumber = false;
        const double number = text.trimmed().toDouble(&isNumber);
        if (!isNumber || !std::isfinite(number)) {
            m_xml.raiseError(QString(R"("%1" is not a number)").arg(text.trimmed().left(20)));
            return 0;
        }
        return number == std::round(number) && std::abs(number) < 1e15 ? Json(static_cast<std::int64_t>(number))
                                                                       : Json(number);
    }

    Json attributes() {
        static const QStringList numbers{"id",     "gid",      "firstgid",  "x",          "y",       "width",
                                         "height", "rotation", "tilewidth", "tileheight", "offsetx", "offsety",
                                         "margin", "spacing",  "columns",   "tilecount"};
        Json object = Json::object();
        for (const QXmlStreamAttribute& attribute : m_xml.attributes()) {
            Json& value = object[attribute.name().toString().toStdString()];
            if (attribute.name() == u"infinite") {
                value = attribute.value() == u"1";
            } else {
                value = numbers.contains(attribute.name()) ? numberOf(attribute.value())
                                                           : Json(attribute.value().toString().toStdString());
            }
        }
        return object;
    }

    Json readProperty() {
        Json property = attributes();
        // Text of several lines is the element's own. A class's members are not carried over.
        const std::string inner = m_xml.readElementText(QXmlStreamReader::SkipChildElements).toStdString();
        const std::string text = property.value("value", inner);
        const std::string type = property.emplace("type", "string").first.value();
        if (type == "int" || type == "float" || type == "object") {
            property["value"] = numberOf(QString::fromStdString(text));
        } else if (type == "class") {
            property["value"] = Json::object();
        } else {
            property["value"] = type == "bool" ? Json(text == "true") : Json(text);
        }
        return property;
    }

    Json readPoints() {
        Json points = Json::array();
        for (const QString& pair : m_xml.attributes().value("points").toString().split(' ', Qt::SkipEmptyParts)) {
            points.push_back({{"x", numberOf(pair.section(',', 0, 0))}, {"y", numberOf(pair.section(',', 1))}});
        }
        m_xml.skipCurrentElement();
        return points;
    }

    /// Those of a layer's data, or of one chunk of that.
    // NOLINTNEXTLINE(misc-no-recursion): a chunk holds no chunks.
    void readCells(Json& owner, const std::string& encoding, bool isChunk) {
        QString text;
        Json cells = Json::array();
        while (!m_xml.atEnd() && m_xml.readNext() != QXmlStreamReader::EndElement) {
            if (m_xml.isCharacters()) {
                text += m_xml.text();
            } else if (m_xml.isStartElement() && m_xml.name() == u"chunk" && !isChunk) {
                readCells(owner["chunks"].emplace_back(attributes()), encoding, true);
            } else if (m_xml.isStartElement()) {
                cells.push_back(attributes().value("gid", Json(0)));
                m_xml.skipCurrentElement();
            }
        }
        for (const QStringView number : QStringView(text).trimmed().tokenize(u',', Qt::SkipEmptyParts)) {
            if (encoding == "csv" && !m_xml.hasError()) {
                cells.push_back(numberOf(number));
            }
        }
        if (text.trimmed().isEmpty() && cells.empty() && !isChunk) {
            owner.emplace("chunks", Json::array());
        } else {
            owner["data"] = encoding == "base64" ? Json(text.trimmed().toStdString()) : std::move(cells);
        }
    }

    // NOLINTNEXTLINE(misc-no-recursion): its depth is limited.
    Json readElement(int depth) {
        constexpr int deepest = 20;
        static const std::map<QString, const char*> layerTypes{
            {"layer", "tilelayer"}, {"objectgroup", "objectgroup"}, {"imagelayer", "imagelayer"}, {"group", "group"}};
        Json element = attributes();
        if (depth > deepest) {
            m_xml.raiseError(QString("groups are nested more than %1 deep").arg(deepest));
        }
        const auto append = [&](const char* key, Json item, const Json& defaults = Json::object()) {
            for (const auto& usual : defaults.items()) {
                item.emplace(usual.key(), usual.value());
            }
            element[key] = element[key].is_array() ? std::move(element[key]) : Json::array();
            element[key].push_back(std::move(item));
        };
        while (m_xml.readNextStartElement()) {
            const QString name = m_xml.name().toString();
            if (const auto layer = layerTypes.find(name); layer != layerTypes.end()) {
                Json inner = readElement(depth + 1);
                inner["type"] = layer->second;
                append("layers", std::move(inner), {{"x", 0}, {"y", 0}});
            } else if (name == "properties") {
                while (m_xml.readNextStartElement()) {
                    append("properties", readProperty());
                }
            } else if (name == "object") {
                append("objects", readElement(depth + 1), {{"id", 0}, {"x", 0}, {"y", 0}, {"width", 0}, {"height", 0}});
            } else if (name == "tileset" || name == "tile") {
                append(name == "tile" ? "tiles" : "tilesets", readElement(depth + 1));
            } else if (name == "data") {
                element.update(attributes());
                element.erase("chunks");
                readCells(element, element.value("encoding", ""), false);
            } else if (name == "polyline" || name == "polygon") {
                element[name.toStdString()] = readPoints();
            } else {
                element[name.toStdString()] = name == "image" ? attributes().value("source", Json("")) : Json(true);
                m_xml.skipCurrentElement();
            }
        }
        return element;
    }

    QXmlStreamReader m_xml;
};

} // namespace

Result<QByteArray> asJsonText(const QByteArray& bytes) {
    const QString start =
        QStringDecoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8)).decode(bytes.left(256));
    if (!start.trimmed().startsWith('<')) {
        return bytes;
    }
    // XML allows nothing before its first line, but editors leave blank ones there.
    return XmlReader(bytes.trimmed().startsWith('<') ? bytes.trimmed() : bytes).read().map([](const Json& root) {
        return QByteArray::fromStdString(root.dump(-1, ' ', false, Json::error_handler_t::replace));
    });
}

} // namespace chicane::tiled
