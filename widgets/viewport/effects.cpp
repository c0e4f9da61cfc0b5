#include "widgets/viewport/effects.h"

#include <glm/gtc/noise.hpp>

namespace chicane {

using namespace Qt3DRender;

namespace {

Texture tilingNoise() {
    constexpr int side = 256;
    const auto octavesAt = [](const glm::vec2& place, float cells, int count) {
        float sum = 0;
        for (int octave = 0; octave < count; ++octave) {
            const auto scale = static_cast<float>(1 << octave);
            sum += glm::perlin(place * cells * scale, glm::vec2{cells * scale}) / scale;
        }
        return static_cast<std::uint8_t>(std::clamp(128 + 105 * sum, 0.0F, 255.0F));
    };
    Texture texture = Texture::filled(side, side, {});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec2 place = glm::vec2{x, y} / float{side};
            texture.at(x, y) = {octavesAt(place, 5, 4), octavesAt(place, 18, 1)};
        }
    }
    return texture;
}

QByteArray opacityOf(const Mesh& mesh) {
    return mesh.opacity.empty() ? "WITHOUT_OPACITY" : "WITH_OPACITY";
}

QByteArray lampsOf(bool isLamplit) {
    return isLamplit ? "WITH_LAMPS" : "WITHOUT_LAMPS";
}

} // namespace

Effects::Effects(Qt3DCore::QNode* owner, Quality quality)
    : m_owner(owner), m_quality(quality), m_noise(new QTexture2D(owner)) {
    setTexels(*m_noise, tilingNoise());
    m_noise->setMagnificationFilter(QAbstractTexture::Linear);
    m_noise->setMinificationFilter(QAbstractTexture::Linear);
    m_noise->wrapMode()->setX(QTextureWrapMode::Repeat);
    m_noise->wrapMode()->setY(QTextureWrapMode::Repeat);
}

QEffect* Effects::effect(const QString& vertexShader, const QString& fragmentShader, Pass pass, QByteArrayList variant,
                         bool isTwoSided) {
    constexpr std::array lights{"WITHOUT_SHADOWS", "WITH_SHADOWS", "WITH_SOFT_LIGHT"};
    variant.push_back(lights[static_cast<std::size_t>(m_quality)]);
    QEffect*& made = m_effects[{fragmentShader, variant, isTwoSided}];
    if (made == nullptr) {
        made = makeEffect(vertexShader, fragmentShader, pass, m_owner, variant, isTwoSided);
    }
    return made;
}

QEffect* Effects::forPart(const Drawing& drawing, const MeshPart& part, bool isLamplit) {
    const QByteArray lamps = lampsOf(isLamplit);
    switch (drawing.finish) {
    case Finish::Beam:
        return effect("mesh.vert", "beam.frag", Pass::Blended, {}, true);
    case Finish::Shadow:
        return effect("mesh.vert", "shadow.frag", Pass::Blended, {}, true);
    case Finish::Sheet:
        return effect("mesh.vert", "sheet.frag", Pass::Blended, {}, true);
    case Finish::Ripples:
        return effect("mesh.vert", "ripples.frag", Pass::Blended);
    case Finish::Land:
        return effect("land.vert", "land.frag", Pass::Ground, {lamps});
    case Finish::Water:
        return effect("land.vert", "land.frag", Pass::Opaque, {lamps, "WATER"});
    case Finish::Puff:
        return effect("sprite.vert", "sprite.frag", Pass::Blended, {}, true);
    case Finish::Glow:
        return effect("sprite.vert", "sprite.frag", Pass::Glowing, {"GLOWING"}, true);
    case Finish::Solid:
        break;
    }
    if (drawing.mesh->parts.empty()) {
        return effect("mesh.vert", "solid.frag", isLamplit ? Pass::Lamplit : Pass::Opaque, {lamps});
    }
    return effect("mesh.vert", "model.frag", part.isBlended ? Pass::Blended : Pass::Opaque,
                  {lamps, opacityOf(*drawing.mesh), part.isBlended ? "BLENDED" : "UNBLENDED"}, part.isTwoSided);
}

QEffect* Effects::forCaster(const Mesh& mesh, const MeshPart& part) {
    return effect("caster.vert", "caster.frag", Pass::Shadow, {opacityOf(mesh)}, part.isTwoSided);
}

QEffect* Effects::forGround(bool isLamplit, bool hasGrid) {
    return effect("ground.vert", "ground.frag", Pass::Ground,
                  {lampsOf(isLamplit), hasGrid ? "WITH_GRID" : "WITHOUT_GRID"});
}

QEffect* Effects::forSky(bool hasStars) {
    return effect("sky.vert", "sky.frag", Pass::Sky, {hasStars ? "WITH_STARS" : "WITHOUT_STARS"}, true);
}

void flush(MeshBatches& batches, bool blendsTexels) {
    std::erase_if(batches, [](const auto& entry) { return entry.first.expired(); });
    for (auto& [mesh, parts] : batches) {
        for (MeshBatch& batch : parts) {
            batch.flush(blendsTexels);
        }
    }
}

} // namespace chicane
