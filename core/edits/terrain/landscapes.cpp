#include "core/edits/terrain/landscapes.h"

#include "core/edits/terrain/noise.h"
#include "core/model/arc_path.h"

namespace chicane {
namespace {

constexpr double islandSeaLevel = -3;

double easedBetween(double from, double to, double value) {
    return easedShare(std::clamp((value - from) / (to - from), 0.0, 1.0));
}

/// Bends straight features into winding ones.
Vec3 warped(const Noise& noise, const Vec3& point, double wavelength, double reach) {
    return point + Vec3{noise(point, wavelength), 0, noise(point, wavelength + 1)} * reach;
}

double hillsAt(const Noise& noise, const Vec3& point) {
    return 22 + 135 * noise(point, 1300) + 48 * noise(point, 520) + 9 * noise(point, 200) + 1.5 * noise(point, 70);
}

double mountainsAt(const Noise& noise, const Vec3& point) {
    const Vec3 place = warped(noise, point, 1500, 420);
    // Valleys wind along where it is near 0, so they join up.
    const double massif = easedBetween(0, 0.62, std::abs(noise(place, 3300)));
    const auto ridges = [&](double wavelength) {
        return squared(1 - std::min(1.0, 1.7 * std::abs(noise(place, wavelength))));
    };
    return 0.45 * hillsAt(noise, point) +
           massif * (520 + 330 * ridges(1150) + 95 * ridges(430) + 22 * noise(point, 130));
}

double canyonAt(const Noise& noise, const Vec3& point) {
    const double fromRiver = std::abs(noise(warped(noise, point, 700, 200), 2100)) + 0.022 * noise(point, 150);
    const double terraces = 70 * easedBetween(0.085, 0.125, fromRiver) + 60 * easedBetween(0.17, 0.2, fromRiver) +
                            85 * easedBetween(0.28, 0.315, fromRiver);
    return terraces + 45 * fromRiver + 14 * noise(point, 800) + 2 * noise(point, 110);
}

double dunesAt(const Noise& noise, const Vec3& point) {
    constexpr double windwardShare = 0.68;
    const Vec3 place = warped(noise, point, 620, 210);
    const double waves = (0.9 * place.x + 0.44 * place.z) / 400;
    const double phase = waves - std::floor(waves);
    const double crest =
        phase < windwardShare ? easedShare(phase / windwardShare) : easedShare((1 - phase) / (1 - windwardShare));
    return crest * (30 + 34 * noise(point, 750)) + 45 * noise(point, 1700);
}

double islandAt(const Noise& noise, const Vec3& point, const MapSize& size) {
    constexpr double seaBed = -40;
    const Vec3 half = size.bounds().size() / 2.0;
    const double outwards = glm::length(Vec2{point.x / half.x - 1, point.z / half.z - 1});
    const double inland =
        0.8 - outwards + 0.3 * noise(point, std::max(half.x / 2, 150.0)) * (1 - easedBetween(0.8, 1, outwards));
    const double upland = easedBetween(0, 0.7, inland);
    return seaBed * (1 - easedBetween(-0.2, 0.04, inland)) + 5 * easedBetween(0, 0.08, inland) +
           upland * (std::min(half.x, 3000.0) / 14 + hillsAt(noise, point));
}

} // namespace

Terrain landscapeOf(const MapSize& size, LandStyle style, std::uint64_t seed) {
    const Noise noise(seed);
    const auto heightAt = [&](const Vec3& point) {
        switch (style) {
        case LandStyle::Mountains:
            return mountainsAt(noise, point);
        case LandStyle::Canyon:
            return canyonAt(noise, point);
        case LandStyle::Dunes:
            return dunesAt(noise, point);
        case LandStyle::Island:
            return islandAt(noise, point, size);
        case LandStyle::Hills:
            break;
        }
        return hillsAt(noise, point);
    };
    constexpr std::array<Dressing, 5> dressings{
        {{},
         {.treeLine = 330, .snowLine = 560, .forestShare = 0.45},
         {.ground = Surface::Dirt, .beachLine = 22, .treeLine = 150, .forestShare = 0.12},
         {.ground = Surface::Sand, .forestShare = 0.06},
         {.beachLine = 3}}};
    Terrain terrain{.seaLevel = style == LandStyle::Island ? std::optional(islandSeaLevel) : std::nullopt,
                    .seed = static_cast<std::uint32_t>(seed)};
    terrain.changeBetween(GridPoint{0}, lastSampleOf(size),
                          [&](TerrainPatch& patch, int slot, const GridPoint& sample) {
                              patch.setHeight(slot, heightAt(placeOfSample(sample)));
                          });
    return dressed(std::move(terrain), size, dressings[static_cast<std::size_t>(style)], seed);
}

Terrain dressed(Terrain terrain, const MapSize& size, const Dressing& dressing, std::uint64_t seed) {
    constexpr double rockGradient = 0.8;
    const Noise noise(seed + 1);
    terrain.changeBetween(
        GridPoint{0}, lastSampleOf(size) - 1, [&](TerrainPatch& patch, int slot, const GridPoint& quad) {
            const Vec3 point = middleOfQuad(quad);
            const double own = terrain.heightOfSample(quad);
            const double gradient = glm::length(Vec2{terrain.heightOfSample({quad.x + 1, quad.y}),
                                                     terrain.heightOfSample({quad.x, quad.y + 1})} -
                                                own) /
                                    quadSize;
            const double patchiness = noise(point, 640) + 0.35 * noise(point, 170);
            const double height = own * (1 + 0.25 * patchiness);
            GroundQuad& painted = patch.quads[slot];
            if (gradient > rockGradient) {
                painted = {Surface::Rock};
            } else if (height > dressing.snowLine) {
                painted = {Surface::Snow};
            } else if (own < dressing.beachLine) {
                painted = {Surface::Sand};
            } else {
                const bool isWooded = height < dressing.treeLine && patchiness > 0.45 - 0.9 * dressing.forestShare;
                const bool isStony = patchiness < (height < dressing.treeLine ? -0.52 : -0.25);
                painted = {isStony && height > dressing.treeLine ? Surface::Rock : dressing.ground,
                           isWooded  ? Cover::Forest
                           : isStony ? Cover::Rocks
                                     : Cover::None};
            }
        });
    return terrain;
}

Result<Track> replaceTerrain(Track track, Terrain terrain) {
    if (const std::optional<Terrain>& old = track.terrain) {
        std::tie(terrain.bridgeDepth, terrain.tunnelDepth, terrain.unknown) =
            std::tie(old->bridgeDepth, old->tunnelDepth, old->unknown);
    }
    track.terrain = std::move(terrain);
    return validate(*track.terrain).map([&] { return track; });
}

Terrain shiftedTerrain(const Terrain& terrain, const MapSize& from, const MapSize& to, const Cell& shift) {
    const GridPoint step = GridPoint{shift.x, shift.z} * quadsPerCell;
    Terrain shifted = terrain;
    shifted.patches = {};
    shifted.changeBetween(GridPoint{0}, lastSampleOf(to), [&](TerrainPatch& patch, int slot, const GridPoint& sample) {
        patch.setHeight(slot, terrain.heightOfSample(glm::clamp(sample - step, GridPoint{0}, lastSampleOf(from))));
        const GridPoint quad = glm::clamp(sample - step, GridPoint{0}, lastSampleOf(from) - 1);
        if (const TerrainPatch* old = terrain.patches.at(patchOf(quad));
            old != nullptr && glm::all(glm::lessThan(sample, lastSampleOf(to)))) {
            patch.quads[slot] = {old->quads[slotInPatch(quad)].surface,
                                 quad == sample - step ? old->quads[slotInPatch(quad)].cover : Cover::None};
        }
    });
    for (Vec3& lake : shifted.lakes) {
        lake += placeOfSample(step);
    }
    return shifted;
}

} // namespace chicane
