#pragma once

#include "core/model/objects.h"

namespace chicane {

/// Adds props to one chunk. Those of one model and scale share a mesh and a shape.
class PropBaker {
public:
    explicit PropBaker(const Assets& assets) : m_assets(assets) {}

    void add(Contents& contents, const Prop& prop);

private:
    const PropKind& scaled(const PropKind& kind, double scale);

    const Assets& m_assets;
    std::map<std::pair<const PropKind*, double>, PropKind> m_scaled;
};

/// What a prop takes up in its own frame. One whose model is missing is a small box.
Box localBoundsOf(const Prop& prop, const Assets& assets);

} // namespace chicane
