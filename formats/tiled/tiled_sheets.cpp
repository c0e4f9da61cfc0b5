#include "formats/tiled/tiled_sheets.h"

#include "formats/io/files.h"
#include "formats/io/stored_paths.h"

#include <QXmlStreamReader>

namespace chicane::tiled {
namespace {

SheetTiles tilesOfJson(const JsonNode& set) {
    SheetTiles tiles;
    set.forEach("tiles", [&](const JsonNode& tile) { tiles[tile["id"].bits()] = propertiesOf(tile); });
    return tiles;
}

Result<SheetTiles> tilesOfXml(const QByteArray& bytes) {
    SheetTiles tiles;
    QXmlStreamReader xml(bytes);
    QStringList open;
    std::uint32_t tile = 0;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::EndElement) {
            open.pop_back();
        } else if (xml.isStartElement()) {
            open.push_back(xml.name().toString());
            const QXmlStreamAttributes attributes = xml.attributes();
            if (open == QStringList{"tileset", "tile"}) {
                tile = attributes.value("id").toUInt();
            } else if (open == QStringList{"tileset", "tile", "properties", "property"}) {
                const std::string name = attributes.value("name").toString().toStdString();
                (name.starts_with(ownPrefix) ? tiles[tile].own[name.substr(ownPrefix.size())]
                                             : tiles[tile].custom[name]) =
                    attributes.value("value").toString().toStdString();
            }
        }
    }
    if (xml.hasError()) {
        return fail("line {}: {}", xml.lineNumber(), xml.errorString().toStdString());
    }
    return tiles;
}

} // namespace

Result<SheetTiles> readSheet(const JsonNode& set, const QDir& folder) {
    const std::optional<JsonNode> source = set.find("source");
    if (!source) {
        return tilesOfJson(set);
    }
    const QString path = pathFrom(folder, QString::fromStdString(source->text()));
    return readFile(path).and_then([&](const QByteArray& bytes) {
        if (path.endsWith(".tsx", Qt::CaseInsensitive) || path.endsWith(".xml", Qt::CaseInsensitive)) {
            return within(path.toStdString(), tilesOfXml(bytes));
        }
        SheetTiles tiles;
        const Result<> read = readJson(textOf(bytes), [&](const JsonNode& root) { tiles = tilesOfJson(root); });
        return within(path.toStdString(), read.map([&] { return tiles; }));
    });
}

} // namespace chicane::tiled
