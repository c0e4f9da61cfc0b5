#pragma once

#include "formats/tiled/tiled_values.h"

namespace chicane::tiled {

inline bool isTyped(const ObjectKind& kind) {
    return kind.category == Category::Object || kind.category == Category::Path;
}

/// One object of a .track file as one of Tiled's, without its id and its links.
Json tiledObjectOf(const ObjectKind& kind, const Json& object);

/// Whether Tiled's object has a shape that this kind can take.
bool hasFormOf(const ObjectKind& kind, const JsonNode& node);

struct ReadObject {
    Json object;
    std::optional<Vec3> moved; ///< Since Chicane wrote it. Nothing if it was drawn in Tiled.
};

/// The other way. `offset` is that of the layers above it. What is left in `properties.own` was not understood.
ReadObject trackObjectOf(const ObjectKind& kind, const JsonNode& node, const Vec3& offset, ReadProperties& properties,
                         const ObjectType* type);

/// A track that holds only this object.
Result<Track> trackHolding(const ObjectKind& kind, const Json& object);

} // namespace chicane::tiled
