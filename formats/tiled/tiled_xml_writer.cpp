#include "formats/tiled/tiled_xml.h"

#include <QXmlStreamWriter>

namespace chicane::tiled {
namespace {

QString xmlTextOf(const Json& value) {
    return QString::fromStdString(value.is_string() ? value.get<std::string>() : value.dump());
}

class XmlWriter {
public:
    explicit XmlWriter(QByteArray& bytes) : m_xml(&bytes) {
        m_xml.setAutoFormatting(true);
        m_xml.setAutoFormattingIndent(1);
    }

    void writeMap(const Json& map) {
        m_xml.writeStartDocument();
        open("map", map, {"type"});
        for (const Json& set : map["tilesets"]) {
            open("tileset", set, {"image", "imagewidth", "imageheight"});
            writeWhole("image",
                       {{"source", set["image"]}, {"width", set["imagewidth"]}, {"height", set["imageheight"]}});
            for (const Json& tile : set["tiles"]) {
                writeWhole("tile", tile);
            }
            m_xml.writeEndElement();
        }
        for (const Json& layer : map["layers"]) {
            open(layer["type"] == "tilelayer" ? "layer" : "objectgroup", layer,
                 {"type", "x", "y", "data", "encoding", "compression"});
            if (layer.contains("data")) {
                writeCells(layer);
            }
            for (const Json& object : layer.value("objects", Json::array())) {
                writeObject(object);
            }
            m_xml.writeEndElement();
        }
        m_xml.writeEndDocument();
    }

private:
    /// Its plain values become attributes, and its properties come first among its children.
    void open(const char* name, const Json& element, std::initializer_list<std::string_view> others = {}) {
        m_xml.writeStartElement(name);
        for (const auto& item : element.items()) {
            const Json& value = item.value();
            if (value.is_primitive() && std::ranges::count(others, item.key()) == 0) {
                m_xml.writeAttribute(QString::fromStdString(item.key()),
                                     xmlTextOf(value.is_boolean() ? Json(value.get<bool>() ? 1 : 0) : value));
            }
        }
        if (!element.contains("properties")) {
            return;
        }
        m_xml.writeStartElement("properties");
        for (const Json& property : element["properties"]) {
            m_xml.writeEmptyElement("property");
            for (const auto& item : property.items()) {
                m_xml.writeAttribute(QString::fromStdString(item.key()), xmlTextOf(item.value()));
            }
        }
        m_xml.writeEndElement();
    }

    void writeWhole(const char* name, const Json& element) {
        open(name, element);
        m_xml.writeEndElement();
    }

    void writeCells(const Json& layer) {
        const Json& data = layer["data"];
        if (data.is_string()) {
            open("data", {{"encoding", layer["encoding"]}, {"compression", layer["compression"]}});
            m_xml.writeCharacters(xmlTextOf(data));
        } else {
            open("data", {{"encoding", "csv"}});
            std::string rows;
            for (std::size_t index = 0; index < data.size(); ++index) {
                rows += fmt::format("{}{}{}", index == 0 ? "" : ",",
                                    index % layer["width"].get<std::size_t>() == 0 ? "\n" : "",
                                    data[index].get<std::uint32_t>());
            }
            m_xml.writeCharacters(QString::fromStdString(rows + '\n'));
        }
        m_xml.writeEndElement();
    }

    void writeObject(const Json& object) {
        open("object", object, {"point", "ellipse"});
        for (const char* shape : {"point", "ellipse"}) {
            if (object.value(shape, false)) {
                m_xml.writeEmptyElement(shape);
            }
        }
        for (const char* shape : {"polyline", "polygon"}) {
            QStringList points;
            for (const Json& point : object.value(shape, Json::array())) {
                points.push_back(xmlTextOf(point["x"]) + ',' + xmlTextOf(point["y"]));
            }
            if (object.contains(shape)) {
                writeWhole(shape, {{"points", points.join(' ').toStdString()}});
            }
        }
        m_xml.writeEndElement();
    }

    QXmlStreamWriter m_xml;
};

} // namespace

QByteArray xmlOfMap(const Json& map) {
    QByteArray bytes;
    XmlWriter(bytes).writeMap(map);
    return bytes;
}

} // namespace chicane::tiled
