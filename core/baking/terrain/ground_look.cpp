#include "core/baking/terrain/ground_look.h"

namespace chicane {
namespace {

Colour blend(Colour from, Colour to, double share) {
    const auto mix = [bounded = std::clamp(share, 0.0, 1.0)](std::uint8_t a, std::uint8_t b) {
        return static_cast<std::uint8_t>(a + (b - a) * bounded);
    };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue), from.glow};
}

/// From -1 to 1, by one of the eight bytes.
double wobble(std::uint64_t bits, int byte) {
    return static_cast<double>(bits >> (8 * byte) & 255) / 127.5 - 1;
}

std::uint64_t bitsAt(const Vec3& point, double grain) {
    const auto index = [&](double coordinate) { return static_cast<std::uint64_t>(coordinate / grain + 1e6); };
    return scramble(index(point.x) << 32 | index(point.z));
}

/// A brush changes only a corner of most patches that it touches.
Box changedPartOf(const GridPoint& place, const GroundPatch& patch, const GroundPatch& other) {
    const Box whole = boundsOfPatch(place);
    if (std::tie(patch.holes, patch.beds, patch.collars, patch.pools) !=
        std::tie(other.holes, other.beds, other.collars, other.pools)) {
        return whole;
    }
    Box changed;
    forEachBetween(GridPoint{0}, GridPoint{patchQuads}, [&](const GridPoint& sample) {
        const int slot = slotInPatch(glm::min(sample, patchQuads - 1));
        if (patch.heightAt(sample) != other.heightAt(sample) || patch.quads[slot] != other.quads[slot]) {
            changed.include(placeOfSample(place * patchQuads + sample));
        }
    });
    // With the quads round each sample, and the scenery that overhangs those.
    changed = changed.grown(2 * quadSize);
    return {glm::max(changed.min, whole.min), glm::min(changed.max, whole.max)};
}

} // namespace

bool GroundNode::shows(const Ground& ground, const Box& part) const {
    const Box map = ground.size.bounds();
    const Box own = area().grown(2 * stride() * quadSize);
    return Box{glm::clamp(own.min, map.min, map.max), glm::clamp(own.max, map.min, map.max)}.overlaps(part);
}

std::vector<GroundNode> rootsAround(const Vec3& point, double reach) {
    const int depth = std::max(0, static_cast<int>(std::ceil(std::log2(reach / patchSize))));
    const auto rootUnder = [&](const Vec3& corner) { return patchOf(quadUnder(corner)) >> depth; };
    std::vector<GroundNode> roots;
    forEachBetween(rootUnder(point - reach), rootUnder(point + reach),
                   [&](const GridPoint& place) { roots.push_back({place, depth}); });
    return roots;
}

std::vector<Box> differencesOf(const Ground& ground, const Ground& other) {
    // Past this many, sorting out what is left to keep costs more than it saves.
    constexpr std::size_t most = 256;
    std::vector<Box> parts;
    ground.patches.forEachDifference(other.patches, [&](const GridPoint& place) {
        parts.push_back(changedPartOf(place, ground.patchAt(place), other.patchAt(place)));
    });
    const auto settingsOf = [](const Ground& own) { return std::tie(own.isTerrain, own.size, own.seaLevel, own.seed); };
    return parts.size() > most || settingsOf(ground) != settingsOf(other)
               ? std::vector{Box{Vec3{-infinity}, Vec3{infinity}}}
               : parts;
}

GroundTexels texelsOf(const Ground& ground, const Theme& theme, const Vec3& corner, double texelSize,
                      int texelsAcross) {
    constexpr double voxel = quadSize / 4;
    constexpr double cliffGradient = 0.72;
    const auto placeOf = [&](const GridPoint& texel) {
        return corner + Vec3{texel.x + 0.5, 0, texel.y + 0.5} * texelSize;
    };
    GroundTexels texels{Texture::filled(texelsAcross, texelsAcross, {})};
    texels.heights.reserve(static_cast<std::size_t>(texelsAcross + 2) * (texelsAcross + 2));
    forEachBetween(GridPoint{-1}, GridPoint{texelsAcross}, [&](const GridPoint& texel) {
        texels.heights.push_back(static_cast<float>(ground.heightAt(placeOf(texel))));
    });
    const Box map = ground.size.bounds();
    texels.isFlooded.resize(texels.land.texels.size());
    forEachBetween(GridPoint{0}, GridPoint{texelsAcross - 1}, [&](const GridPoint& texel) {
        const Vec3 point = placeOf(texel);
        const double height = texels.heightAt(texel.x, texel.y);
        const std::uint64_t bits = bitsAt(point, std::max(texelSize, voxel));
        // The borders between surfaces are frayed, so that they do not show the quads.
        const GridPoint frayed = ground.quadAt(point + Vec3{wobble(bits, 0), 0, wobble(bits, 1)} * (quadSize * 0.4));
        const GroundQuad& quad = ground.patchAt(patchOf(frayed)).quads[slotInPatch(frayed)];
        const bool isOnMap = map.contains(point);
        Colour colour = theme.colourOf(quad.surface);
        if (quad.cover == Cover::Forest && isOnMap) {
            // It stands for the trees, from further off than they are drawn.
            colour = colour.scaled(texelSize < 2 * voxel ? 0.9 : 0.84 + 0.09 * wobble(bits, 3));
        }
        const double gradient = glm::length(texels.riseAt(texel.x, texel.y)) / texelSize;
        if (const double rockiness = 0.5 + (gradient - cliffGradient + 0.02 * wobble(bits, 2)) / 0.14; rockiness > 0) {
            colour =
                blend(colour, theme.cliff.scaled(1 + 0.06 * wobble(bitsAt({height, 0, 0}, 3 * voxel), 0)), rockiness);
        }
        if (!isOnMap) {
            // Beyond the map its edge carries on, whose colours would be streaks.
            colour = blend(colour, theme.colourOf(Surface::Grass),
                           flatDistance(glm::clamp(point, map.min, map.max), point) / 500);
        }
        const double mottling =
            0.028 * wobble(bits, 4) + 0.018 * wobble(bitsAt(point, std::max(texelSize, 5 * voxel)), 0);
        texels.land.at(texel.x, texel.y) = colour.scaled((isOnMap ? 1 : 0.86) + mottling);
        if (const double depth = ground.waterLevelOf(ground.quadAt(point)) - height; depth > -texelSize - 2) {
            if (texels.water.texels.empty()) {
                texels.water = Texture::filled(texelsAcross, texelsAcross, theme.water);
            }
            const Colour shallow = blend(theme.water.scaled(1.25), colour, 0.4);
            texels.water.at(texel.x, texel.y) =
                blend(shallow, theme.water, depth / 9).scaled(1 + (wobble(bits, 5) > 0.94 ? 0.1 : mottling / 3));
            texels.isFlooded[static_cast<std::size_t>(texel.y) * texelsAcross + texel.x] = depth > 0;
        }
    });
    return texels;
}

} // namespace chicane
