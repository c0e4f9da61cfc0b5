#pragma once

#include "core/model/baked.h"
#include "core/model/track.h"

namespace chicane {

/// What each kind of object adds to the chunk that it stands in. The simulation, the views and the packs know only
/// those meshes, solids and volumes.
class ObjectBaker {
public:
    ObjectBaker(Contents& contents, const Baked& baked)
        : m_contents(contents), m_baked(baked), m_assets(*baked.assets) {}

    void add(const Ramp& ramp);
    void add(const PlacedMarker& marker);
    void add(const ForceField& field);
    /// One of its two gates, since they may stand in different chunks.
    void add(const Teleporter& teleporter, std::size_t gate);
    void add(const Prop& prop);
    /// Only the light or the still solid that it may be. The rest is in the level's list of objects.
    void add(const PlacedObject& object);

private:
    /// Props of one model and scale share a mesh and a shape.
    const PropKind& scaled(const PropKind& kind, double scale);

    Contents& m_contents;
    const Baked& m_baked;
    const Assets& m_assets;
    std::map<std::pair<const PropKind*, double>, PropKind> m_scaled;
    std::map<std::pair<ObjectShape, std::array<double, 3>>, std::shared_ptr<const Shape>> m_shapes;
};

/// Over a road that falls this far from its middle to its lower edge.
Mesh gantryOf(MarkerKind kind, double width, double fall);

Colour colourOf(MarkerKind kind);
Colour colourOf(Effect effect);

/// Stands where a tile is missing.
std::shared_ptr<const Mesh> placeholderMesh();

} // namespace chicane
