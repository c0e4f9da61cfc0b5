#include "formats/tiled/tiled_sheets.h"

#include "formats/io/files.h"
#include "formats/io/stored_paths.h"
#include "formats/tiled/tiled_xml.h"

namespace chicane::tiled {

void Sheet::take(const JsonNode& set, const QDir& folder) {
    const auto pictureIn = [&](const JsonNode& owner) {
        return owner.find("image") ? pathFrom(folder, QString::fromStdString(textAt(owner, "image"))) : QString();
    };
    set.read("name", name);
    for (const auto& [key, value] : {std::pair("tilewidth", &m_tileWidth),
                                     {"tileheight", &m_tileHeight},
                                     {"margin", &m_margin},
                                     {"spacing", &m_spacing}}) {
        constexpr int largest = 1 << 14;
        set.read(key, *value);
        *value = std::clamp(*value, 0, largest);
    }
    m_picturePath = pictureIn(set);
    set.forEach("tiles", [&](const JsonNode& tile) {
        tiles[tile["id"].bits()] = {propertiesOf(tile), textAt(tile, tile.find("class") ? "class" : "type"),
                                    pictureIn(tile)};
    });
}

Result<Sheet> Sheet::read(const JsonNode& set, const QDir& folder) {
    Sheet sheet;
    const std::optional<JsonNode> source = set.find("source");
    if (!source) {
        sheet.take(set, folder);
        return sheet;
    }
    const QString path = pathFrom(folder, QString::fromStdString(source->text()));
    return readFile(path)
        .and_then([&](const QByteArray& bytes) {
            return within(path.toStdString(), asJsonText(bytes).and_then([&](const QByteArray& text) {
                return readJson(textOf(text), [&](const JsonNode& root) { sheet.take(root, QFileInfo(path).dir()); });
            }));
        })
        .map([&] { return std::move(sheet); });
}

QImage Sheet::pictureOf(std::uint32_t number) {
    const auto load = [](const QString& path) { return QImage::fromData(readFile(path).value_or(QByteArray{})); };
    if (const auto tile = tiles.find(number); tile != tiles.end() && !tile->second.picturePath.isEmpty()) {
        return load(tile->second.picturePath);
    }
    if (!m_picture) {
        m_picture = load(m_picturePath);
    }
    if (m_tileWidth == 0 || m_tileHeight == 0) {
        return {};
    }
    const auto countAlong = [&](int pixels, int side) {
        return std::max(0, (pixels - m_margin + m_spacing) / (side + m_spacing));
    };
    const int columns = countAlong(m_picture->width(), m_tileWidth);
    if (number >= std::int64_t{columns} * countAlong(m_picture->height(), m_tileHeight)) {
        return {};
    }
    const auto index = static_cast<int>(number);
    return m_picture->copy(m_margin + index % columns * (m_tileWidth + m_spacing),
                           m_margin + index / columns * (m_tileHeight + m_spacing), m_tileWidth, m_tileHeight);
}

} // namespace chicane::tiled
