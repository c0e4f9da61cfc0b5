#include "drawing/mesh_picture.h"

namespace chicane {
namespace {

double crossOf(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

QRgb blended(QRgb over, int opacity, QRgb under) {
    const int through = qAlpha(under) * (255 - opacity) / 255;
    const int total = std::max(1, opacity + through);
    const auto mixed = [&](int (*channelOf)(QRgb)) {
        return (channelOf(over) * opacity + channelOf(under) * through) / total;
    };
    return qRgba(mixed(qRed), mixed(qGreen), mixed(qBlue), opacity + through);
}

class Raster {
public:
    Raster(const Mesh& mesh, const QSize& size)
        : image(size, QImage::Format_ARGB32),
          m_mesh(mesh),
          m_depths(static_cast<std::size_t>(size.width()) * size.height(), infinity) {
        image.fill(Qt::transparent);
    }

    QImage image;

    /// The corners are in pixels, with their depth in z.
    void fill(const std::array<Vec3, 3>& corners, const std::array<Vec2, 3>& uvs, double brightness, bool isBlended) {
        const auto& [a, b, c] = corners;
        const double area = crossOf(Vec2(b - a), Vec2(c - a));
        if (std::abs(area) < 1e-9) {
            return;
        }
        const glm::ivec2 first = glm::max(glm::ivec2(glm::min(a, glm::min(b, c))), 0);
        const glm::ivec2 last =
            glm::min(glm::ivec2(glm::max(a, glm::max(b, c))), {image.width() - 1, image.height() - 1});
        // Each corner's share of a pixel changes evenly along a row, so the row's part of the triangle is one span.
        const Vec3 perPixel = Vec3{b.y - c.y, c.y - a.y, a.y - b.y} / area;
        for (int y = first.y; y <= last.y; ++y) {
            const Vec2 offset = Vec2{0.5, y + 0.5} - Vec2(a);
            Vec3 atLeft{0, crossOf(offset, Vec2(c - a)) / area, crossOf(Vec2(b - a), offset) / area};
            atLeft.x = 1 - atLeft.y - atLeft.z;
            Vec2 span{first.x, last.x};
            for (const int corner : {0, 1, 2}) {
                const double edge = -(atLeft[corner] + 1e-6) / (perPixel[corner] + 1e-300);
                span =
                    perPixel[corner] >= 0 ? Vec2{std::max(span.x, edge), span.y} : Vec2{span.x, std::min(span.y, edge)};
            }
            auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
            double* depths = &m_depths[static_cast<std::size_t>(y) * image.width()];
            for (int x = static_cast<int>(std::ceil(std::min(span.x, last.x + 1.0))); x <= span.y; ++x) {
                const Vec3 shares = atLeft + perPixel * static_cast<double>(x);
                if (const double depth = a.z + (b.z - a.z) * shares.y + (c.z - a.z) * shares.z;
                    depth < depths[x] + 1e-4 * isBlended) {
                    const std::size_t texel =
                        m_mesh.texture.indexAt(uvs[0] + (uvs[1] - uvs[0]) * shares.y + (uvs[2] - uvs[0]) * shares.z);
                    if (isBlended) {
                        row[x] = blended(colourAt(texel, brightness), m_mesh.opacityAt(texel), row[x]);
                    } else if (m_mesh.opacityAt(texel) >= Mesh::halfOpaque) {
                        depths[x] = depth;
                        row[x] = colourAt(texel, brightness);
                    }
                }
            }
        }
    }

    /// Each clear pixel takes the colour of a neighbour that was drawn.
    void bleed() {
        auto* pixels = reinterpret_cast<QRgb*>(image.bits());
        const auto width = static_cast<std::size_t>(image.width());
        for (std::size_t index = width; index + width < m_depths.size(); ++index) {
            for (const std::size_t beside : {index - 1, index + 1, index - width, index + width}) {
                if (m_depths[index] < infinity && m_depths[beside] == infinity) {
                    pixels[beside] = pixels[index];
                }
            }
        }
    }

private:
    QRgb colourAt(std::size_t index, double brightness) const {
        const Colour& own = m_mesh.texture.texels[index];
        const Colour texel = own.scaled(m_mesh.translucent ? brightness : glm::mix(brightness, 1.0, own.glow / 255.0));
        return qRgba(texel.red, texel.green, texel.blue, m_mesh.translucent ? texel.glow : 255);
    }

    const Mesh& m_mesh;
    std::vector<double> m_depths;
};

/// `corner` is the point of the view at the top left of the picture.
void drawInto(Raster& raster, const Mesh& mesh, const Mat3& view, const Vec3& corner, double pixelsPerUnit) {
    const Vec3 towardsLight = glm::normalize(Vec3{-0.45, 0.72, 0.53});
    mesh.forEachPart([&](const MeshPart& part, std::span<const std::uint32_t> indices) {
        for (std::size_t index = 0; index < indices.size(); index += 3) {
            std::array<Vec3, 3> corners{};
            std::array<Vec2, 3> uvs{};
            for (std::size_t at = 0; at < 3; ++at) {
                const Vertex& vertex = mesh.vertices[indices[index + at]];
                corners[at] = (Vec3(vertex.position) * view - corner) * pixelsPerUnit;
                uvs[at] = vertex.uv;
            }
            Vec3 normal = mesh.vertices[indices[index]].normal;
            normal *= part.isTwoSided && glm::dot(normal, view[2]) > 0 ? -1 : 1;
            // What is level keeps its own colour, as the tiles do in the plan.
            raster.fill(corners, uvs, 1 + 0.45 * (glm::dot(normal, towardsLight) - towardsLight.y), part.isBlended);
        }
    });
}

} // namespace

MeshPicture pictureOf(const Mesh& mesh, const Mat3& view, double pixelsPerUnit, bool bleeds) {
    Box seen;
    for (const Vertex& vertex : mesh.vertices) {
        seen.include(Vec3(vertex.position) * view);
    }
    if (seen.empty()) {
        return {};
    }
    seen = seen.grown(bleeds ? 1 / pixelsPerUnit : 0);
    const glm::ivec2 size = glm::ivec2(seen.size() * pixelsPerUnit) + 1;
    Raster raster(mesh, {size.x, size.y});
    drawInto(raster, mesh, view, seen.min, pixelsPerUnit);
    if (bleeds) {
        raster.bleed();
    }
    return {raster.image, {seen.min.x, seen.min.y, size.x / pixelsPerUnit, size.y / pixelsPerUnit}};
}

QImage planWithin(const Mesh& mesh, const QRectF& area, double pixelsPerUnit) {
    Raster raster(mesh, (area.size() * pixelsPerUnit).toSize());
    drawInto(raster, mesh, viewFromAbove, {area.left(), area.top(), 0}, pixelsPerUnit);
    return raster.image;
}

} // namespace chicane
