#include "formats/models/gltf_parts.h"

namespace chicane::gltf {
namespace {

/// Null if the extension or its key is absent.
tinygltf::Value settingOf(const tinygltf::ExtensionMap& extensions, const std::string& name, const std::string& key) {
    const auto found = extensions.find(name);
    return found != extensions.end() && found->second.Has(key) ? found->second.Get(key) : tinygltf::Value();
}

double numberOr(const tinygltf::Value& value, double usual) {
    constexpr double largest = 1e6;
    return value.IsNumber() ? std::clamp(value.GetNumberAsDouble(), -largest, largest) : usual;
}

Vec2 pairOr(const tinygltf::Value& value, double usual) {
    return value.ArrayLen() == 2 ? Vec2{numberOr(value.Get(0), usual), numberOr(value.Get(1), usual)} : Vec2{usual};
}

glm::vec4 sharesOf(const std::vector<double>& numbers, glm::vec4 shares) {
    for (int index = 0; index < std::min<int>(std::ssize(numbers), 4); ++index) {
        shares[index] = static_cast<float>(std::clamp(numbers[index], 0.0, 1.0));
    }
    return shares;
}

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Wrap::Clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

/// A look with only the picture and its mapping.
Look mappingOf(const tinygltf::Model& model, const tinygltf::TextureInfo& use, std::span<const QImage> pictures) {
    const Result<const tinygltf::Texture*> texture = itemOf(model.textures, use.index, "texture");
    if (!texture || !itemOf(model.images, (*texture)->source, "image")) {
        return {};
    }
    const auto setting = [&](const char* key) { return settingOf(use.extensions, "KHR_texture_transform", key); };
    const Vec2 scale = pairOr(setting("scale"), 1);
    const double radians = numberOr(setting("rotation"), 0);
    const double cosine = portable::cos(radians);
    const double sine = portable::sin(radians);
    Look look{
        {.picture = pictures[(*texture)->source]},
        static_cast<int>(numberOr(setting("texCoord"), use.texCoord)),
        {Vec3{cosine, -sine, 0} * scale.x, Vec3{sine, cosine, 0} * scale.y, Vec3{pairOr(setting("offset"), 0), 1}}};
    if (const Result<const tinygltf::Sampler*> sampler = itemOf(model.samplers, (*texture)->sampler, "sampler")) {
        look.material.wrap = {wrapOf((*sampler)->wrapS), wrapOf((*sampler)->wrapT)};
    }
    return look;
}

} // namespace

Look lookOf(const tinygltf::Model& model, const tinygltf::Material& given, std::span<const QImage> pictures,
            std::vector<std::string>& warnings) {
    Look look = mappingOf(model, given.pbrMetallicRoughness.baseColorTexture, pictures);
    const Look glow = mappingOf(model, given.emissiveTexture, pictures);
    Material& material = look.material;
    const double strength =
        numberOr(settingOf(given.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1);
    glm::vec3 emission = sharesOf(given.emissiveFactor, glm::vec4{0}) * static_cast<float>(std::max(0.0, strength));
    if (material.picture.isNull()) {
        look = glow;
        material.emissionPicture = std::exchange(material.picture, {});
    } else if (glow.uvSet == look.uvSet && glow.uvTransform == look.uvTransform) {
        material.emissionPicture = glow.material.picture;
    } else if (!glow.material.picture.isNull()) {
        warnings.push_back(fmt::format(
            R"(the material "{}" maps its emission otherwise than its colour, so it does not glow)", given.name));
    }
    material.emission = given.emissiveTexture.index >= 0 && material.emissionPicture.isNull() ? glm::vec3{0} : emission;
    material.colour = sharesOf(given.pbrMetallicRoughness.baseColorFactor, glm::vec4{1});
    if (given.alphaMode == "MASK" || given.alphaMode == "BLEND") {
        material.alpha = given.alphaMode == "MASK" ? AlphaMode::Mask : AlphaMode::Blend;
    }
    material.alphaCutoff = static_cast<float>(std::clamp(given.alphaCutoff, 0.0, 2.0));
    material.isTwoSided = given.doubleSided;
    material.isUnlit = given.extensions.contains("KHR_materials_unlit");
    return look;
}

} // namespace chicane::gltf
