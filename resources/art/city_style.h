#pragma once

#include "resources/art/canvas.h"

/// The colours and street furniture that the city's tiles share.
namespace chicane::art {

inline constexpr Colour earth = Colour::fromHex(0x8A7A68);
inline constexpr Colour tarmac = Colour::fromHex(0x4D515E);
inline constexpr Colour white = Colour::fromHex(0xF4F1E8);
inline constexpr Colour black = Colour::fromHex(0x24252D);
inline constexpr Colour yellow = Colour::fromHex(0xFAC83C);
inline constexpr Colour red = Colour::fromHex(0xE5453A);
inline constexpr Colour teal = Colour::fromHex(0x27B3AE);
inline constexpr Colour stone = Colour::fromHex(0xDDD6C6);
inline constexpr Colour iron = Colour::fromHex(0x39415A);
inline constexpr Colour timber = Colour::fromHex(0x855632);
inline constexpr Colour leaf = Colour::fromHex(0x3D9A45);
inline constexpr Colour lime = Colour::fromHex(0x8CC63F);
inline constexpr Colour blossom = Colour::fromHex(0xF59CBB);
inline constexpr Colour glass = Colour::fromHex(0x4F83B3);
inline constexpr Colour lampGlow = Colour::fromHex(0xFFE9A3, true);

inline constexpr int waterHeight = -4;
inline constexpr int nearBank = 16;
inline constexpr int farBank = 52;

Colour paving(const Voxel& voxel);
Colour lawn(const Voxel& voxel);
Colour ripples(const Voxel& voxel);
Colour chequers(const Voxel& voxel);

/// Covers the whole tile with level ground.
void layGround(Canvas& canvas, int height, const Pattern& pattern);
/// Cuts a walled river across the tile, along x.
void cutRiver(Canvas& canvas);
/// Its arm reaches along x: towards +x for a `reach` of 1 and towards -x for -1.
void addLamp(Canvas& canvas, int x, int z, int reach);
void addTree(Canvas& canvas, const Voxel& foot, int radius, Colour leaves);
void addFir(Canvas& canvas, const Voxel& foot);
void addHedge(Canvas& canvas, const Voxel& low, const Voxel& high);
/// Block capitals, 3 x 5 and doubled, on a wall that faces along z. `facing` is 1 or -1, and the text is centred on x.
void addLettering(Canvas& canvas, const Voxel& bottomMiddle, std::string_view text, int facing, Colour colour);

void addToCity(Gallery& gallery, const std::string& name, const Canvas& canvas);

} // namespace chicane::art
