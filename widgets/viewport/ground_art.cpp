#include "widgets/viewport/ground_art.h"

#include "core/baking/terrain/ground_mesh.h"
#include "drawing/frustum.h"

namespace chicane {

namespace {

/// Takes the water out of a node's mesh. Its colours are the lower half of a texture that is twice as high as wide.
std::shared_ptr<const Mesh> takeWaterFrom(Mesh& land) {
    if (land.texture.height == land.texture.width) {
        return nullptr;
    }
    Mesh water = land;
    const std::vector<std::uint32_t> indices = std::exchange(land.indices, {});
    water.indices.clear();
    for (const std::uint32_t index : indices) {
        (land.vertices[index].uv.y > 0.5 ? water : land).indices.push_back(index);
    }
    return water.indices.empty() ? nullptr : std::make_shared<Mesh>(std::move(water));
}

} // namespace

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

GroundArt::InView GroundArt::within(const Camera& camera, const Level& level, const Detail& detail,
                                    const std::function<bool(const Box&)>& takes) {
    constexpr int deepestWithSprigs = 2;
    forgetStale(level);
    const Frustum frustum(camera);
    std::vector<GroundNode> pending = rootsAround(camera.eye, camera.farDistance);
    InView inView;
    std::vector<std::pair<double, const MeshInstance*>> sprigs;
    while (!pending.empty()) {
        const GroundNode node = pending.back();
        pending.pop_back();
        Kept& kept = m_nodes[node];
        kept.lastSeen = m_calls;
        kept.bounds = kept.bounds.empty() ? boundsOf(m_ground, node) : kept.bounds;
        if (!takes(kept.bounds)) {
            continue;
        }
        const double distance = frustum.distanceTo(kept.bounds);
        if (node.depth > 0 && distance < detail.lodDistance * node.side()) {
            std::ranges::copy(node.children(), std::back_inserter(pending));
            continue;
        }
        if (!kept.mesh) {
            Mesh land = meshOf(m_ground, *m_theme, node);
            kept.water = takeWaterFrom(land);
            kept.mesh = std::make_shared<Mesh>(std::move(land));
        }
        inView.land.push_back({{node.area().min}, kept.mesh});
        if (kept.water) {
            inView.water.push_back({{node.area().min}, kept.water});
        }
        if (node.depth > deepestWithSprigs || distance > detail.sprigRange) {
            continue;
        }
        if (!kept.sprigs) {
            kept.sprigs = sprigsOf(m_ground, *m_theme, node);
        }
        for (const MeshInstance& sprig : *kept.sprigs) {
            const Vec3& foot = sprig.placement.position;
            if (const double range = glm::distance(foot, camera.eye);
                range < detail.sprigRange && takes(Box{foot, foot}.grown(sprig.mesh->bounds.max.y))) {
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
