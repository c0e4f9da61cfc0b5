#include "widgets/viewport/shadows.h"

#include "core/baking/terrain/ground_look.h"

namespace chicane {

ShadowRegion ShadowRegion::ahead(const Camera& camera, const Vec3& towardsSun, double halfSide) {
    const Vec3 forward = camera.axes()[2];
    return {forward.y < -0.6 ? camera.target : camera.eye + flat(forward) * (0.6 * halfSide), halfSide, towardsSun};
}

ShadowRegion ShadowRegion::round(const Camera& camera, const Vec3& towardsSun) {
    // In steps, so that the same view always has the same shadows, and zooming seldom draws them again.
    const double wanted = std::max(200.0, 0.85 * glm::distance(camera.eye, camera.target) + 80);
    const double halfSide = std::exp2(std::ceil(2 * std::log2(wanted)) / 2);
    const double step = halfSide / 3;
    return {glm::round((camera.target + flat(camera.axes()[2]) * (0.2 * halfSide)) / step) * step, halfSide,
            towardsSun};
}

bool ShadowRegion::takes(const Box& box) const {
    const Vec3 right = rightOf(towardsSun);
    const auto reaches = [&](const Vec3& axis, double half) {
        return std::abs(glm::dot(box.centre() - middle, axis)) <= half + glm::dot(box.size(), glm::abs(axis)) / 2;
    };
    // A low sun's map would stretch far over the ground.
    return reaches(right, halfSide) && reaches(glm::cross(right, towardsSun), halfSide) &&
           reaches(glm::cross(right, up), 1.5 * halfSide);
}

bool ShadowRegion::serves(const ShadowRegion& wanted) const {
    return halfSide == wanted.halfSide && towardsSun == wanted.towardsSun &&
           glm::distance(middle, wanted.middle) < halfSide / 4;
}

std::shared_ptr<const Shadows> ShadowKeeper::keptFor(const Level& level, const ShadowRegion& wanted,
                                                     CategorySet hidden) const {
    const bool isSame = m_shadows && m_shadows->region.serves(wanted) && m_chunks == level.chunks &&
                        m_objects == level.objects && m_theme == level.theme && m_hidden == hidden &&
                        differencesOf(level.ground, m_ground).empty();
    return isSame ? m_shadows : nullptr;
}

std::shared_ptr<const Shadows> ShadowKeeper::keep(const Level& level, CategorySet hidden, Shadows shadows) {
    m_chunks = level.chunks;
    m_objects = level.objects;
    m_theme = level.theme;
    m_ground = level.ground;
    m_hidden = hidden;
    m_shadows = std::make_shared<Shadows>(std::move(shadows));
    return m_shadows;
}

} // namespace chicane
