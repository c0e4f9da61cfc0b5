#pragma once

#include "core/capi/chicane.h"
#include "core/simulation/race.h"

#include <unordered_map>

namespace chicane::capi {

/// A level, with the numbers by which C knows its parts.
struct ListedLevel {
    explicit ListedLevel(Level loaded);

    std::int32_t numberOf(const std::shared_ptr<const Mesh>& mesh) const {
        return mesh ? meshNumbers.at(mesh.get()) : noIndex;
    }

    Level level;
    std::vector<const Mesh*> meshes;
    std::unordered_map<const Mesh*, std::int32_t> meshNumbers;
    std::vector<const MeshInstance*> instances;
    std::unordered_map<std::string_view, std::int32_t> objectsById;
};

inline chicane_vec3 toC(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline chicane_transform toC(const Vec3& position, const Quat& rotation) {
    return {toC(position), {rotation.x, rotation.y, rotation.z, rotation.w}};
}

inline chicane_transform toC(const Placement& placement) {
    return toC(placement.position, placement.rotation());
}

inline bool isIndexOf(std::int32_t index, const auto& list) {
    return index >= 0 && index < std::ssize(list);
}

inline std::nullptr_t failWith(chicane_error* error, const std::string& text) {
    if (error != nullptr) {
        error->text[text.copy(error->text, sizeof error->text - 1)] = '\0';
    }
    return nullptr;
}

} // namespace chicane::capi

// NOLINTBEGIN(readability-identifier-naming): C's names

struct chicane_level {
    std::shared_ptr<const chicane::capi::ListedLevel> listed;
};

struct chicane_race {
    std::shared_ptr<const chicane::capi::ListedLevel> listed;
    chicane::RaceState state;
    chicane::Inputs inputs{};
};

struct chicane_snapshot {
    chicane_race race;
};

// NOLINTEND(readability-identifier-naming)
