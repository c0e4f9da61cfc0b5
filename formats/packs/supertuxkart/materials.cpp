#include "formats/packs/supertuxkart/materials.h"

#include "core/model/names.h"
#include "core/simulation/physics/surface_feel.h"
#include "drawing/plan_painter.h"
#include "formats/packs/supertuxkart/kart_space.h"

#include <QCryptographicHash>

#include <bit>

namespace chicane::stk {
namespace {

/// The game stretches a picture whose sides are not powers of two.
glm::ivec2 paddedSize(const Texture& texture) {
    return {std::bit_ceil(static_cast<unsigned>(texture.width)), std::bit_ceil(static_cast<unsigned>(texture.height))};
}

/// The game smooths every texture, so a texel is drawn as a block, whose edges alone are blurred.
QImage blocky(const QImage& image, const glm::ivec2& padded) {
    constexpr int mostTexels = 1 << 20;
    constexpr int plentyOfTexels = 1 << 15;
    int block = 1;
    const auto texelsWith = [&](int side) { return qint64{padded.x} * padded.y * side * side; };
    while (block < 32 && texelsWith(2 * block) <= mostTexels &&
           (texelsWith(block) < plentyOfTexels || (block < 4 && padded.x >= 256))) {
        block *= 2;
    }
    QImage result(padded.x * block, padded.y * block, image.format());
    for (int y = 0; y < result.height(); ++y) {
        const auto* from = reinterpret_cast<const QRgb*>(image.constScanLine(std::min(y / block, image.height() - 1)));
        auto* to = reinterpret_cast<QRgb*>(result.scanLine(y));
        for (int x = 0; x < result.width(); ++x) {
            to[x] = from[std::min(x / block, image.width() - 1)];
        }
    }
    return result;
}

/// A gloss map's blue says how much a texel shines by itself.
QImage glossOf(Texture texture) {
    for (Colour& texel : texture.texels) {
        texel = {0, 0, static_cast<std::uint8_t>(texel.glow / 8)};
    }
    return imageOf(texture);
}

} // namespace

std::string Materials::seen(const Mesh& mesh, const char* shader, bool repeats) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(QByteArray::fromStdString(fmt::format("{} {} {}", shader, repeats, mesh.texture.width)));
    hash.addData(QByteArrayView{reinterpret_cast<const char*>(mesh.texture.texels.data()),
                                static_cast<qsizetype>(std::span(mesh.texture.texels).size_bytes())});
    hash.addData(bytesOf(mesh.opacity));
    const std::string stem = fmt::format("texture-{}", m_namesByDigest.size());
    const auto [entry, isNew] = m_namesByDigest.try_emplace(hash.result(), stem + ".png");
    if (isNew) {
        const auto addPicture = [&](const std::string& name, const QImage& image) {
            m_pictures.push_back({QString::fromStdString(name), pngBytes(blocky(image, paddedSize(mesh.texture)))});
        };
        addPicture(entry->second, textureImageOf(mesh));
        std::string attributes = fmt::format(R"(shader="{}" ignore="Y" clampV="Y")", shader);
        attributes += repeats ? "" : R"( clampU="Y")";
        if (!mesh.translucent && std::ranges::any_of(mesh.texture.texels, &Colour::glow)) {
            addPicture(stem + "-glow.png", glossOf(mesh.texture));
            attributes += fmt::format(R"( gloss-map="{}-glow.png")", stem);
        }
        m_elements[entry->second] = attributes + "/>";
    }
    return entry->second;
}

std::string Materials::draw(const Mesh& mesh, const Placement& placement, SpmFile& model, bool repeats) {
    const glm::vec2 share = glm::vec2{mesh.texture.width, mesh.texture.height} / glm::vec2{paddedSize(mesh.texture)};
    const auto cornerOf = [&](std::uint32_t index, double facing) {
        const Vertex& own = mesh.vertices[index];
        return Vertex{placement.toWorld(Vec3(own.position)), placement.turn(Vec3(own.normal)) * facing, own.uv * share};
    };
    std::string material;
    mesh.forEachPart([&](const MeshPart& part, std::span<const std::uint32_t> indices) {
        const bool isBlended = mesh.translucent || part.isBlended;
        const char* unblended = mesh.opacity.empty() ? "solid" : "alphatest";
        material = seen(mesh, isBlended ? "alphablend" : unblended, repeats);
        for (; !indices.empty(); indices = indices.subspan(3)) {
            model.addTriangle(material,
                              std::array{cornerOf(indices[0], 1), cornerOf(indices[1], 1), cornerOf(indices[2], 1)});
            // The game draws both sides of what is blended.
            if (part.isTwoSided && !isBlended) {
                model.addTriangle(
                    material, std::array{cornerOf(indices[2], -1), cornerOf(indices[1], -1), cornerOf(indices[0], -1)});
            }
        }
    });
    return material;
}

std::string Materials::unseen(const std::string& stem, const std::string& attributes, const std::string& children) {
    std::string name = "feel-" + stem + ".png";
    if (m_elements.try_emplace(name, attributes + (children.empty() ? "/>" : ">" + children + "</material>")).second) {
        m_pictures.push_back({QString::fromStdString(name), pngBytes(imageOf(Texture::filled(4, 4, {})))});
    }
    return name;
}

std::string Materials::surface(Surface surface) {
    const std::string stem(nameOf(surface));
    if (surface == Surface::Magnetic) {
        return unseen(stem, R"(has-gravity="Y")");
    }
    // Without high adhesion, a kart slides down a slope or a bank that a car would hold.
    return unseen(
        stem, fmt::format(R"(max-speed="{:.2f}" slowdown-time="1" high-adhesion="Y")", 1 / (1 + feelOf(surface).drag)));
}

std::string Materials::rescue() {
    return unseen("rescue", R"(reset="Y" collision-reaction="reset")");
}

std::string Materials::pushBack() {
    return unseen("push", R"(collision-reaction="push")");
}

std::string Materials::slowTo(double metresPerSecond) {
    const double share = std::clamp(metresPerSecond / kartTopSpeed, 0.2, 1.0);
    return unseen(fmt::format("slow-{:.0f}", 100 * share),
                  fmt::format(R"(max-speed="{:.2f}" slowdown-time="0.3")", share));
}

std::string Materials::boostTo(double metresPerSecond) {
    const double gain = std::round(std::clamp(metresPerSecond - kartTopSpeed, 4.0, 20.0));
    return unseen(fmt::format("boost-{}", gain), R"(high-adhesion="Y")",
                  fmt::format(R"(<zipper duration="1.5" fade-out-time="2" max-speed-increase="{}"/>)", gain));
}

std::string Materials::runUp(double metresPerSecond) {
    constexpr double slowestTopSpeed = 14; // m/s, at the Novice level.
    const double least = std::ceil(metresPerSecond);
    return unseen(
        fmt::format("run-up-{}", least), R"(high-adhesion="Y")",
        fmt::format(R"(<zipper duration="2" fade-out-time="1" speed-gain="0" max-speed-increase="{}" min-speed="{}"/>)",
                    std::max(0.0, least - slowestTopSpeed), least));
}

NamedFiles Materials::files() const {
    std::string xml;
    for (const auto& [name, rest] : m_elements) {
        xml += fmt::format("  <material name=\"{}\" {}\n", name, rest);
    }
    NamedFiles all = m_pictures;
    all.push_back({"materials.xml", xmlDocument("materials", xml)});
    return all;
}

} // namespace chicane::stk
