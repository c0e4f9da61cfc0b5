#pragma once

#include "core/model/basics/result.h"
#include "formats/models/material.h"

#include <tiny_gltf.h>

/// tinygltf parses a file, but checks none of its numbers.
namespace chicane::gltf {

template <typename Item>
Result<const Item*> itemOf(const std::vector<Item>& list, int index, std::string_view noun) {
    if (index < 0 || index >= std::ssize(list)) {
        return fail("it names {} {}, which the file lacks", noun, index);
    }
    return &list[index];
}

/// Each value has the components that the accessor lacks from 0, 0, 0, 1.
Result<std::vector<glm::dvec4>> valuesOf(const tinygltf::Model& model, int accessor);

/// A material, and how a primitive's texture coordinates reach its pictures.
struct Look {
    Material material;
    int uvSet = 0;
    Mat3 uvTransform{1};
};

/// `pictures` are the file's images. What cannot be carried over is added to the warnings.
Look lookOf(const tinygltf::Model& model, const tinygltf::Material& given, std::span<const QImage> pictures,
            std::vector<std::string>& warnings);

} // namespace chicane::gltf
