#pragma once

#include "formats/tiled/tiled_values.h"

#include <QDir>
#include <QImage>

namespace chicane::tiled {

/// One of a map's tile sets.
class Sheet {
public:
    struct Entry {
        ReadProperties properties;
        std::string type;
        QString picturePath; ///< In a set that is a collection of pictures.
    };

    /// The set is in the map, or in a file that it names from its folder.
    static Result<Sheet> read(const JsonNode& set, const QDir& folder);

    std::string name;
    std::map<std::uint32_t, Entry> tiles; ///< Those that it says anything of, by number.

    /// Null if it cannot be read.
    QImage pictureOf(std::uint32_t number);

private:
    void take(const JsonNode& set, const QDir& folder);

    QString m_picturePath;
    std::optional<QImage> m_picture;
    int m_tileWidth = 0;
    int m_tileHeight = 0;
    int m_margin = 0;
    int m_spacing = 0;
};

} // namespace chicane::tiled
