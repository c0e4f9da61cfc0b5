#pragma once

#include "core/model/names.h"

namespace chicane {

/// Low has no shadows and jagged edges. Medium has all that a software renderer can afford. High is for a GPU.
enum class Quality : std::uint8_t { Low, Medium, High, Count };

constexpr Names<3> namesOf(Quality /*kind*/) {
    return {"low", "medium", "high"};
}

} // namespace chicane
