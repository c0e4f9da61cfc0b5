#pragma once

#include "core/model/track.h"

namespace chicane {

/// What each kind of object adds to the chunk that it stands in. The simulation, the views and the packs know only
/// those meshes, solids and volumes.
class ObjectBaker {
public:
    ObjectBaker(Contents& contents, const Assets& assets) : m_contents(contents), m_assets(assets) {}

    void add(const Ramp& ramp);
    void add(const PlacedMarker& marker);
    void add(const ForceField& field);
    /// One of its two gates, since they may stand in different chunks.
    void add(const Teleporter& teleporter, std::size_t gate);
    void add(const Prop& prop);

private:
    /// Props of one model and scale share a mesh and a shape.
    const PropKind& scaled(const PropKind& kind, double scale);

    Contents& m_contents;
    const Assets& m_assets;
    std::map<std::pair<const PropKind*, double>, PropKind> m_scaled;
};

Colour colourOf(MarkerKind kind);
Colour colourOf(Effect effect);

/// Stands where a tile is missing.
std::shared_ptr<const Mesh> placeholderMesh();

} // namespace chicane
