#include "widgets/viewport/beam_art.h"

#include "drawing/beam_tube.h"
#include "drawing/track_marks.h"

namespace chicane {
namespace {

constexpr double secondsBetweenBolts = 0.7;

/// A spindle along z.
Mesh boltMesh() {
    constexpr std::uint32_t sides = 6;
    Mesh mesh{.vertices = {{{0, 0, 3}, {0, 0, 1}}, {{0, 0, -9}, {0, 0, -1}}},
              .texture = Texture::filled(1, 1, Colour::fromHex(0xC8F4FF, true))};
    for (std::uint32_t side = 0; side < sides; ++side) {
        const double degrees = 360.0 * side / sides;
        const Vec3 normal{portable::cosDegrees(degrees), portable::sinDegrees(degrees), 0};
        mesh.vertices.push_back({normal * 0.8, normal});
        const std::uint32_t own = 2 + side;
        const std::uint32_t next = 2 + (side + 1) % sides;
        mesh.indices.insert(mesh.indices.end(), {0, own, next, 1, next, own});
    }
    return mesh;
}

} // namespace

BeamArt::BeamArt() : m_bolt(std::make_shared<Mesh>(boltMesh())) {}

const BeamArt::Known& BeamArt::know(const std::shared_ptr<const BeamPath>& beam) {
    const auto [entry, isNew] = m_known.try_emplace(beam);
    Known& known = entry->second;
    if (isNew) {
        known.tube = std::make_shared<Mesh>(tubeOf(*beam));
        double seconds = 0;
        Vec3 last = beam->frameAt(0).position;
        for (const double place : beam->places(8, 6)) {
            const Vec3 next = beam->frameAt(place).position;
            seconds += glm::distance(std::exchange(last, next), next) / std::max(1.0, beam->speedAt(place));
            known.timetable.emplace_back(seconds, place);
        }
    }
    return known;
}

void BeamArt::forgetUnused() {
    std::erase_if(m_known, [](const auto& entry) { return entry.first.use_count() == 1; });
}

std::vector<Bolt> BeamArt::boltsOf(const std::shared_ptr<const BeamPath>& beam, double seconds) {
    const auto& timetable = know(beam).timetable;
    const double journey = timetable.back().first;
    // A whole number of them, so that none jumps where a closed beam meets itself.
    const int count = std::clamp(static_cast<int>(journey / secondsBetweenBolts), 1, 400);
    std::vector<Bolt> bolts;
    for (int index = 0; index < count && journey > 0; ++index) {
        const double time = std::fmod(seconds + journey * index / count, journey);
        const auto after = std::ranges::upper_bound(timetable.begin() + 1, timetable.end() - 1, time, {},
                                                    &std::pair<double, double>::first);
        const auto before = std::prev(after);
        const double share = (time - before->first) / std::max(after->first - before->first, 1e-9);
        const double place = glm::mix(before->second, after->second, share);
        const CurveFrame frame = beam->frameAt(place);
        // Each keeps to its own side of the tube, clear of the cars in the middle.
        const double degrees = 137.5 * index;
        const Vec3 right = rightOf(frame.tangent);
        const Vec3 aside = right * portable::cosDegrees(degrees) +
                           glm::cross(right, frame.tangent) * std::abs(portable::sinDegrees(degrees));
        bolts.push_back({frame.position + aside * (0.7 * beam->spec().radius), frame.tangent,
                         Colour::fromHex(speedColour(beam->speedAt(place)).rgb())});
    }
    return bolts;
}

} // namespace chicane
