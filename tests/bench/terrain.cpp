#include "core/baking/bake.h"
#include "core/edits/roads/track_styles.h"
#include "core/edits/terrain/landscapes.h"
#include "core/simulation/race.h"
#include "formats/track/track_file.h"
#include "tests/bench/bench.h"

namespace chicane::bench {
namespace {

/// A ring of waypoints over bare hills of dirt, with no road at all.
Track crossCountry() {
    constexpr int gates = 24;
    Track track;
    track.terrain = dressed(landscapeOf(track.size(), LandStyle::Hills, 1), track.size(), {.ground = Surface::Dirt}, 1);
    for (int gate = 0; gate < gates; ++gate) {
        const Vec3 place = track.size().bounds().centre() + headingVector(360.0 * gate / gates) * 900.0;
        track.waypoints.put({std::to_string(gate),
                             place + up * track.terrain->heightAt(place),
                             80,
                             {std::to_string((gate + 1) % gates)}});
    }
    return track;
}

} // namespace

void surveyStyle(const AssetsPointer& assets, TrackStyle style) {
    constexpr int tracks = 100;
    int finished = 0;
    int clean = 0;
    for (std::uint64_t seed = 1; seed <= tracks; ++seed) {
        const Level level =
            bake(generateTrack(*assets, style, {.seed = seed, .mode = modeOf(style)}).value(), assets).level;
        RaceState state = startRace(level, {});
        raceToEnd(level, state);
        finished += state.finished() ? 1 : 0;
        clean += state.finished() &&
                         std::ranges::all_of(state.racers(), [](const Racer& racer) { return racer.respawns == 0; })
                     ? 1
                     : 0;
    }
    fmt::print("Of {} generated {} tracks, four aces finish {}, and {} with no respawn\n", tracks,
               namesOf(style)[static_cast<int>(style)], finished, clean);
}

void terrain(const AssetsPointer& assets) {
    constexpr int ticks = 30 * ticksPerSecond;
    const Level tiles = bake(loadTrack(":/samples/riverside.track").value(), assets).level;
    const Level bare = bake(crossCountry(), assets).level;
    const Level stage = bake(loadTrack(":/samples/fellside.track").value(), assets).level;
    compare("Four cars", "on Riverside's tiles", ownRace(tiles, ticks), "on bare hills", ownRace(bare, ticks));
    compare("Four cars", "on Riverside's tiles", ownRace(tiles, ticks), "on Fellside's road", ownRace(stage, ticks));
    surveyStyle(assets, TrackStyle::Rally);
}

void stunts(const AssetsPointer& assets) {
    constexpr int ticks = 30 * ticksPerSecond;
    const Level tiles = bake(loadTrack(":/samples/riverside.track").value(), assets).level;
    const Level loops = bake(generateTrack(*assets, TrackStyle::Stunt, {}).value(), assets).level;
    compare("Four cars", "on Riverside's tiles", ownRace(tiles, ticks), "on stunts", ownRace(loops, ticks));
    surveyStyle(assets, TrackStyle::Stunt);
}

} // namespace chicane::bench
