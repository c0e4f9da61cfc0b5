#include "drawing/view_picture.h"

#include "core/baking/terrain/ground_mesh.h"
#include "core/level/level_queries.h"
#include "drawing/depth_raster.h"
#include "drawing/frustum.h"
#include "drawing/resolution.h"
#include "drawing/sky.h"

namespace chicane {
namespace {

void addLand(const Level& level, const Frustum& frustum, const GroundNode& node, double sprigRange,
             std::vector<MeshInstance>& all) {
    const Box bounds = boundsOf(level.ground, node);
    if (!frustum.shows(bounds)) {
        return;
    }
    const double distance = frustum.distanceTo(bounds);
    if (node.depth > 0 && distance < 1.2 * node.side()) {
        for (const GroundNode& child : node.children()) {
            addLand(level, frustum, child, sprigRange, all);
        }
        return;
    }
    const auto mesh = std::make_shared<Mesh>(meshOf(level.ground, *level.theme, node));
    all.push_back({{node.area().min}, mesh, mesh});
    if (node.depth <= 2 && distance < sprigRange) {
        std::ranges::copy(sprigsOf(level.ground, *level.theme, node), std::back_inserter(all));
    }
}

/// Nearest first. Each has in `mesh` the LOD to draw.
std::vector<MeshInstance> meshesSeenBy(const Camera& camera, const Level& level) {
    constexpr std::size_t detailedTriangles = 250'000;
    constexpr std::size_t mostTriangles = 600'000;
    const Frustum frustum(camera);
    std::vector<std::pair<double, const MeshInstance*>> inView;
    const auto addIfInView = [&](const MeshInstance& instance) {
        const Box bounds = instance.mesh ? instance.placement.toWorld(instance.mesh->bounds) : Box{};
        // What stands just outside may cast its shadow in.
        if (instance.mesh && !instance.mesh->translucent && frustum.shows(bounds.grown(cellSize / 2))) {
            inView.emplace_back(frustum.distanceTo(bounds), &instance);
        }
    };
    std::ranges::for_each(*level.objects, addIfInView);
    for (const auto& chunk : level.chunks) {
        if (chunk && frustum.shows(chunk->meshBounds.grown(cellSize / 2))) {
            chunk->contents.forEachMeshAtRest(addIfInView);
        }
    }
    std::ranges::stable_sort(inView, {}, [](const auto& entry) { return entry.first; });
    std::vector<MeshInstance> all;
    std::size_t triangles = 0;
    for (auto entry = inView.begin(); entry != inView.end() && triangles < mostTriangles; ++entry) {
        const MeshInstance& instance = *entry->second;
        all.push_back({instance.placement, triangles < detailedTriangles ? instance.mesh : instance.lod});
        triangles += all.back().mesh->triangleCount();
    }
    if (level.ground.isTerrain) {
        for (const GroundNode& root : rootsAround(camera.eye, camera.farDistance)) {
            addLand(level, frustum, root, 0.4 * camera.farDistance, all);
        }
    }
    return all;
}

class ViewPainter {
public:
    ViewPainter(const Level& level, const Camera& camera)
        : m_level(level),
          m_camera(camera),
          m_sky(Sky::of(level, 0)),
          m_meshes(meshesSeenBy(camera, level)),
          m_sunCamera(sunCameraOver(camera, m_sky.towardsSun)),
          m_seen(camera),
          m_sunlit(m_sunCamera) {
        for (const MeshInstance& instance : m_meshes) {
            m_seen.draw(instance, DepthRaster::Faces::Front);
            m_sunlit.draw(instance, DepthRaster::Faces::Back);
        }
    }

    Vec3 colourAt(const QPoint& pixel) const {
        const Vec3 ray = m_seen.rayThrough(pixel);
        DepthRaster::Sample sample = m_seen.at(pixel);
        const double lawnDepth = ray.y * m_camera.eye.y < 0 ? -m_camera.eye.y / ray.y : infinity;
        if (!m_level.ground.isTerrain && lawnDepth < std::min<double>(sample.depth, m_camera.farDistance)) {
            const Cell cell = Cell::under(m_camera.eye + ray * lawnDepth);
            if (!m_level.size.contains(cell) || isBareGround(m_level, cell) || sample.depth == infinity) {
                sample = {static_cast<float>(lawnDepth), m_level.theme->colourOf(Surface::Grass), up};
            }
        }
        if (sample.depth == infinity) {
            return m_sky.clearTowards(glm::normalize(ray));
        }
        const Vec3 normal = sample.normal;
        const Vec3 lifted = m_camera.eye + ray * double{sample.depth} + normal * 0.6;
        const double sunlight = m_sunlit.hides(lifted) ? 0 : std::max(0.0, glm::dot(normal, m_sky.towardsSun));
        const Vec3 light =
            glm::mix(m_sky.ambientOn(normal) + m_sky.sun * sunlight, Vec3{1.05}, sample.colour.glow / 255.0);
        return glm::mix(sharesOf(sample.colour) * light, m_sky.haze, hazeAt(sample.depth, m_camera.farDistance));
    }

private:
    /// From so far off that its rays are as good as parallel.
    static Camera sunCameraOver(const Camera& camera, const Vec3& towardsSun) {
        const double halfSide = std::max(450.0, 2 * glm::distance(camera.eye, camera.target));
        Camera sun;
        sun.target = camera.target + unitOr(flat(camera.target - camera.eye), Vec3{0}) * (halfSide / 3);
        sun.eye = sun.target + towardsSun * (halfSide * 50);
        sun.fieldOfViewDegrees = std::atan(1.0 / 50) * 360 / pi;
        sun.pixels = {1400, 1400};
        return sun;
    }

    static double hazeAt(double depth, double farDistance) {
        return squared(std::clamp((depth / farDistance - 0.2) / 0.8, 0.0, 1.0));
    }

    const Level& m_level;
    Camera m_camera;
    Sky m_sky;
    std::vector<MeshInstance> m_meshes;
    Camera m_sunCamera;
    DepthRaster m_seen;
    DepthRaster m_sunlit;
};

} // namespace

Viewpoint thumbnailViewOf(const Baked& baked) {
    if (baked.track.thumbnail) {
        return *baked.track.thumbnail;
    }
    const Level& level = baked.level;
    const Placement start = level.grid.value_or(Placement{level.ground.under(level.builtBounds().centre())});
    const Placement upright{start.position, unitOr(flat(start.forward), {0, 0, 1})};
    Vec3 eye = upright.toWorld({60, 105, -150});
    eye.y = std::max(eye.y, level.ground.heightAt(eye) + 40);
    return {eye, upright.toWorld({0, 15, 110})};
}

QImage thumbnailPicture(const Baked& baked, const QSize& size) {
    constexpr int oversampling = 2;
    const Viewpoint view = thumbnailViewOf(baked);
    Camera camera;
    camera.eye = view.eye;
    camera.target = view.target;
    camera.fieldOfViewDegrees = 52;
    camera.pixels = size * oversampling;
    camera.farDistance = 3000 + 4 * glm::distance(view.eye, view.target);
    const ViewPainter painter(baked.level, camera);
    QImage image(size * oversampling, QImage::Format_RGB32);
    for (int y = 0; y < image.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x) {
            const glm::ivec3 bytes = glm::clamp(painter.colourAt({x, y}), 0.0, 1.0) * 255.0;
            row[x] = qRgb(bytes.x, bytes.y, bytes.z);
        }
    }
    return withFixedResolution(image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

} // namespace chicane
