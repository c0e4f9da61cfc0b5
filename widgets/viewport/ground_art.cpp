#include "widgets/viewport/ground_art.h"

#include "core/baking/terrain/ground_mesh.h"
#include "widgets/viewport/frustum.h"

namespace chicane {

void GroundArt::forgetStale(const Level& level) {
    // Each mesh costs the renderer a little, even out of sight.
    constexpr int patience = 90;
    const std::vector<Box> changes = differencesOf(level.ground, m_ground);
    const bool isRestyled = std::exchange(m_theme, level.theme) != level.theme;
    m_ground = level.ground;
    ++m_calls;
    std::erase_if(m_nodes, [&](const auto& entry) {
        return isRestyled || m_calls - entry.second.lastSeen > patience ||
               std::ranges::any_of(changes, [&](const Box& change) { return entry.first.shows(m_ground, change); });
    });
}

GroundArt::InView GroundArt::seenBy(const Camera& camera, const Level& level, const Detail& detail) {
    constexpr int deepestWithSprigs = 2;
    forgetStale(level);
    const Frustum frustum(camera);
    std::vector<GroundNode> pending;
    const int depth = std::max(0, static_cast<int>(std::ceil(std::log2(camera.farDistance / patchSize))));
    const auto rootUnder = [&](const Vec3& point) { return patchOf(quadUnder(point)) >> depth; };
    forEachBetween(rootUnder(camera.eye - camera.farDistance), rootUnder(camera.eye + camera.farDistance),
                   [&](const GridPoint& place) { pending.push_back({place, depth}); });

    InView inView;
    std::vector<std::pair<double, const MeshInstance*>> sprigs;
    while (!pending.empty()) {
        const GroundNode node = pending.back();
        pending.pop_back();
        Kept& kept = m_nodes[node];
        kept.lastSeen = m_calls;
        kept.bounds = kept.bounds.empty() ? boundsOf(m_ground, node) : kept.bounds;
        if (!frustum.shows(kept.bounds)) {
            continue;
        }
        const double distance = frustum.distanceTo(kept.bounds);
        if (node.depth > 0 && distance < detail.lodDistance * node.side()) {
            std::ranges::copy(node.children(), std::back_inserter(pending));
            continue;
        }
        kept.mesh = kept.mesh ? kept.mesh : std::make_shared<Mesh>(meshOf(m_ground, *m_theme, node));
        inView.land.push_back({{node.area().min}, kept.mesh});
        if (node.depth > deepestWithSprigs || distance > detail.sprigRange) {
            continue;
        }
        if (!kept.sprigs) {
            kept.sprigs = sprigsOf(m_ground, *m_theme, node);
        }
        for (const MeshInstance& sprig : *kept.sprigs) {
            const Vec3& foot = sprig.placement.position;
            if (const double range = glm::distance(foot, camera.eye);
                range < detail.sprigRange && frustum.shows(Box{foot, foot}.grown(sprig.mesh->bounds.max.y))) {
                sprigs.emplace_back(range, &sprig);
            }
        }
    }
    std::ranges::sort(sprigs);
    sprigs.resize(std::min(sprigs.size(), detail.mostSprigs));
    std::ranges::transform(sprigs, std::back_inserter(inView.sprigs), [](const auto& entry) { return entry.second; });
    return inView;
}

} // namespace chicane
