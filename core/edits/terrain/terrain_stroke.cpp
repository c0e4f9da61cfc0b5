#include "core/edits/terrain/terrain_stroke.h"

#include "core/baking/terrain/lakes.h"
#include "core/edits/terrain/noise.h"

namespace chicane {
namespace {

const FloodedLake* lakeAt(const Baked& baked, const Vec3& point) {
    const GridPoint nearest = quadUnder(point + quadSize / 2);
    const auto found = std::ranges::find_if(baked.lakes, [&](const auto& lake) {
        return std::ranges::count(lake->samples, nearest) > 0 || flatDistance(lake->source, point) < quadSize;
    });
    return found == baked.lakes.end() ? nullptr : found->get();
}

void changeWithin(Terrain& terrain, const MapSize& size, const Box& box, const auto& change) {
    const GridPoint first = glm::max(quadUnder(box.min), 0);
    const GridPoint last = glm::min(quadUnder(box.max) + 1, lastSampleOf(size));
    if (glm::all(glm::lessThanEqual(first, last))) {
        terrain.changeBetween(first, last, change);
    }
}

} // namespace

TerrainStroke::TerrainStroke(const Baked& baked, const TerrainBrush& brush, const Vec3& start, std::uint64_t seed)
    : m_track(baked.track),
      m_before(baked.track.terrain.value_or(Terrain{})),
      m_terrain(m_before),
      m_brush(brush),
      m_start(start),
      m_lastDab(start),
      m_seed(seed) {
    if (brush.mode == Sculpting::Lake) {
        beginLake(baked);
    } else if (brush.mode != Sculpting::Ramp) {
        dab(start, 1);
    }
}

/// It widens the lake that is there, or else fills the hollow that is there, or else digs a pond.
void TerrainStroke::beginLake(const Baked& baked) {
    constexpr std::size_t fewestSamples = 12;
    const auto toTenths = [](double value) { return std::floor(value * 10) / 10; };
    if (const FloodedLake* lake = lakeAt(baked, m_start)) {
        m_start.y = lake->level;
        dab(m_start, 1);
        return;
    }
    GridPoint lowest = quadUnder(m_start);
    forEachBetween(quadUnder(m_start), quadUnder(m_start) + 1, [&](const GridPoint& corner) {
        lowest = m_terrain.heightOfSample(corner) < m_terrain.heightOfSample(lowest) ? corner : lowest;
    });
    Vec3 source = placeOfSample(lowest, toTenths(m_terrain.heightAt(m_start)));
    if (const FloodedLake filled = floodFrom(m_terrain, m_track.size(), source);
        filled.level < source.y || filled.samples.size() < fewestSamples) {
        for (int degrees = 0; degrees < 360; degrees += 10) {
            source.y = std::min(
                source.y,
                toTenths(m_terrain.heightAt(m_start + headingVector(degrees) * (m_brush.radius + quadSize)) - 1.5));
        }
        m_start.y = source.y;
        dab(m_start, 1);
    }
    m_start.y = source.y;
    m_terrain.lakes.push_back(source);
}

double TerrainStroke::dabbedHeight(const GridPoint& sample, double weight, double share) const {
    const double height = m_terrain.heightOfSample(sample);
    const double rise = weight * share * m_brush.strength * m_brush.radius / 4;
    const double pull = weight * (0.15 + 0.85 * m_brush.strength);
    switch (m_brush.mode) {
    case Sculpting::Raise:
        return height + rise;
    case Sculpting::Lower:
        return height - rise;
    case Sculpting::Flatten:
        return glm::mix(height, m_start.y, std::min(1.0, 1.5 * pull));
    case Sculpting::Lake:
        return std::min(height, glm::mix(height, m_start.y - 4 - 16 * m_brush.strength, weight));
    case Sculpting::Noise: {
        const double wavelength = std::max(2.5 * quadSize, m_brush.radius / 2);
        return height + 0.6 * rise *
                            (Noise(m_seed)(placeOfSample(sample), wavelength) +
                             0.35 * Noise(m_seed)(placeOfSample(sample), wavelength / 2));
    }
    case Sculpting::Smooth: {
        // Near and far, so that both bumps and hills go.
        const int far = std::max(1, static_cast<int>(m_brush.radius / quadSize / 5));
        double sum = 0;
        forEachBetween(GridPoint{-1}, GridPoint{1}, [&](const GridPoint& step) {
            for (const int stride : {1, far}) {
                sum += m_terrain.heightOfSample(
                    glm::clamp(sample + step * stride, GridPoint{0}, lastSampleOf(m_track.size())));
            }
        });
        return glm::mix(height, sum / 18, pull);
    }
    default:
        return height;
    }
}

void TerrainStroke::dab(const Vec3& centre, double share) {
    const bool paints = m_brush.mode == Sculpting::Paint || m_brush.mode == Sculpting::Scatter;
    changeWithin(m_terrain, m_track.size(), Box{centre, centre}.grown(m_brush.radius),
                 [&](TerrainPatch& patch, int slot, const GridPoint& sample) {
                     const double weight =
                         m_brush.weightAt(flatDistance(paints ? middleOfQuad(sample) : placeOfSample(sample), centre));
                     if (!paints && weight > 0) {
                         patch.setHeight(slot, dabbedHeight(sample, weight, share));
                     }
                     // Paint has no shades, so where it is weak it is patchy.
                     if (paints &&
                         weight * (0.3 + 1.5 * m_brush.strength) >
                             std::max(0.0, 0.35 + 0.7 * Noise(m_seed)(middleOfQuad(sample), 3 * quadSize)) &&
                         glm::all(glm::lessThan(sample, lastSampleOf(m_track.size())))) {
                         GroundQuad& quad = patch.quads[slot];
                         quad = m_brush.mode == Sculpting::Paint ? GroundQuad{m_brush.surface, quad.cover}
                                                                 : GroundQuad{quad.surface, m_brush.cover};
                     }
                 });
}

void TerrainStroke::layRamp(const Vec3& end) {
    m_terrain = m_before;
    changeWithin(m_terrain, m_track.size(), Box{glm::min(m_start, end), glm::max(m_start, end)}.grown(m_brush.radius),
                 [&](TerrainPatch& patch, int slot, const GridPoint& sample) {
                     const Vec3 nearest =
                         glm::mix(m_start, end, nearestShare(flat(m_start), flat(end), placeOfSample(sample)));
                     patch.setHeight(slot, glm::mix(patch.height(slot), nearest.y,
                                                    m_brush.weightAt(flatDistance(nearest, placeOfSample(sample)))));
                 });
}

Result<Track> TerrainStroke::extendTo(const Vec3& point) {
    constexpr double dabsPerRadius = 4;
    const double spacing = m_brush.radius / dabsPerRadius;
    const Box reach = m_track.size().bounds().grown(m_brush.radius);
    const Vec3 end = flat(glm::clamp(point, reach.min, reach.max)) + up * point.y;
    if (m_brush.mode == Sculpting::Ramp && flatDistance(m_start, end) > quadSize) {
        layRamp(end);
    }
    while (m_brush.mode != Sculpting::Ramp && flatDistance(m_lastDab, end) >= spacing) {
        m_lastDab += glm::normalize(flat(end - m_lastDab)) * spacing;
        dab(m_lastDab, 1 / dabsPerRadius);
    }
    Track track = m_track;
    track.terrain = m_terrain == m_before ? m_track.terrain : m_terrain;
    return validate(m_terrain).map([&] { return track; });
}

Result<Track> removeLake(const Baked& baked, const Vec3& point) {
    const FloodedLake* lake = lakeAt(baked, point);
    if (lake == nullptr) {
        return fail("There is no lake there to drain");
    }
    Track track = baked.track;
    std::erase(track.terrain->lakes, lake->source);
    return track;
}

} // namespace chicane
