#pragma once

#include "core/model/art/voxel_model.h"

#include <functional>
#include <map>
#include <string>

namespace chicane::art {

/// The colour of a voxel, from where it is.
using Pattern = std::function<Colour(const Voxel&)>;

/// Draws voxels by colour, and works out the palette. Boxes include their low corner and exclude their high one.
class Canvas {
public:
    /// `depth` layers lie below y = 0.
    Canvas(const Voxel& size, int depth);
    /// 68 x 68, with y = 0 just above the road surface.
    static Canvas tile();

    void set(const Voxel& voxel, Colour colour);
    void box(const Voxel& low, const Voxel& high, Colour colour);
    void box(const Voxel& low, const Voxel& high, const Pattern& pattern);
    void carve(const Voxel& low, const Voxel& high);
    /// Recolours what is there, and adds nothing.
    void paint(const Voxel& low, const Voxel& high, Colour colour);
    void paint(const Voxel& low, const Voxel& high, const Pattern& pattern);
    /// Fills a column of earth up to this height, with a colour on top.
    void ground(int x, int z, int height, Colour top);

    /// Cut off above its highest voxel.
    VoxelModel model() const;

private:
    void forEach(const Voxel& low, const Voxel& high, const std::function<void(const Voxel&)>& visit) const;
    Voxel stored(const Voxel& voxel) const { return voxel + Voxel{0, m_depth, 0}; }

    VoxelModel m_voxels;
    int m_depth;
    int m_colourCount = 1;
};

/// A repeatable number from 0 to count - 1 for a place.
int noise(const Voxel& voxel, int count);
/// One of three shades of the colour, in patches of this size.
Colour speckled(Colour colour, const Voxel& voxel, int patch = 1, double spread = 0.04);

/// Models by their path under the resources, without the extension.
using Gallery = std::map<std::string, VoxelModel>;

void drawRoads(Gallery& gallery);
void drawLandscape(Gallery& gallery);
void drawBuildings(Gallery& gallery);
void drawProps(Gallery& gallery);
void drawWilds(Gallery& gallery);
void drawTrackside(Gallery& gallery);
void drawCars(Gallery& gallery);

} // namespace chicane::art
