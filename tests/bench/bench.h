#pragma once

#include "core/baking/bake.h"
#include "core/edits/roads/track_styles.h"
#include "core/edits/tiles/generator.h"
#include "core/simulation/race.h"

#include <functional>

namespace chicane::bench {

using AssetsPointer = std::shared_ptr<const Assets>;

/// Runs some steps and returns how many a second it made.
using Contender = std::function<double()>;

/// Runs the two in turn, several times, and prints the median of each and of their ratio.
void compare(std::string_view what, std::string_view firstName, const Contender& first, std::string_view secondName,
             const Contender& second, std::string_view unit = "steps");

double medianOf(std::vector<double> figures);

double secondsTakenBy(const std::function<void()>& work);

/// Four computer drivers, for this many ticks from the start. The level must outlive it.
Contender ownRace(const Level& level, int ticks);

/// One of the 200 tracks that the drivers are judged on: 32 to 100 road tiles, in the three modes in turn.
inline GeneratorSettings surveyTrack(int index) {
    return {static_cast<std::uint64_t>(index), static_cast<RaceMode>(index % 3), 32 + index * 37 % 69};
}

/// A small circuit in the corner and mixed scenery in every other cell, with ramps, props, beams and force fields
/// spread over it: 2,000 of them at the largest size.
Track busyMap(const Assets& assets, int size);

/// A small circuit in the corner, and a building in every other cell.
Track fullMap(const Assets& assets, int size);

/// Races the tracks of seeds 1 to 100.
void surveyStyle(const AssetsPointer& assets, TrackStyle style);

void forks(const AssetsPointer& assets);
void liveLab(const AssetsPointer& assets);
void frames(const AssetsPointer& assets);
void againstBullet(const AssetsPointer& assets);
void stepCost(const AssetsPointer& assets);
void drivers(const AssetsPointer& assets);
void editing(const AssetsPointer& assets);
void roadDragging(const AssetsPointer& assets);
void sculpting(const AssetsPointer& assets);
void terrain(const AssetsPointer& assets);
void stunts(const AssetsPointer& assets);
void terrainFrames(const AssetsPointer& assets);
void qualityFrames(const AssetsPointer& assets);
void lowFrames(const AssetsPointer& assets);
void startUp(const AssetsPointer& assets);
void labWaits(const AssetsPointer& assets);
void againstTiled(const AssetsPointer& assets);
void jsonParsers(const AssetsPointer& assets);
void growth(const AssetsPointer& assets);
void undoMemory(const AssetsPointer& assets);

} // namespace chicane::bench
