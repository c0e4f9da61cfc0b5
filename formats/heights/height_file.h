#pragma once

#include "core/edits/terrain/height_map.h"

#include <QString>

namespace chicane {

/// How a picture's colours stand for heights.
enum class HeightEncoding : std::uint8_t { Grey, TerrainRgb, Terrarium };

constexpr std::array<std::string_view, 3> namesOf(HeightEncoding /*kind*/) {
    return {"grey", "terrain-rgb", "terrarium"};
}

/// SRTM's .hgt and raw 16-bit files. A .png may be any picture, so its name says nothing.
bool isRawHeightsPath(const QString& path);

/// From one of those or a PNG, with its voids filled. Errors name the file.
Result<HeightMap> loadHeights(const QString& path, HeightEncoding encoding);

} // namespace chicane
