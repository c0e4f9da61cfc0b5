#include "drawing/ground_painter.h"

#include "core/model/track.h"
#include "drawing/mesh_picture.h"
#include "drawing/plan_painter.h"

#include "core/model/basics/parallel.h"
#include <QPainter>

namespace chicane {
namespace {

constexpr int squareTexels = 64;

/// In units. Closer together, they would run into each other on a steep hill.
double contourIntervalAt(double texelSize) {
    for (const double metres : {2, 5, 10, 20, 50, 100, 200}) {
        if (metres * unitsPerMetre >= 2.6 * texelSize) {
            return metres * unitsPerMetre;
        }
    }
    return 500 * unitsPerMetre;
}

/// How much a contour darkens a texel. Every fifth is bolder.
double contourShade(double height, double rise, double interval) {
    // Off whole numbers, so that flattened ground does not lie on one.
    const double place = (height + 0.1) / interval;
    const double texelsAway = std::abs(place - std::round(place)) * interval / (rise + 1e-6);
    const double crowding = std::clamp(interval / (rise + 1e-6) / 2.5 - 0.6, 0.0, 1.0);
    return std::max(0.0, 1 - texelsAway / 0.9) * (std::lround(place) % 5 == 0 ? 0.34 : 0.17 * crowding);
}

void paintSprigs(QImage& image, const Ground& ground, const Theme& theme, const Box& area, double texelSize) {
    constexpr double widestSprig = 16;
    QPainter painter(&image);
    std::map<const Mesh*, MeshPicture> pictures;
    forEachBetween(
        ground.quadAt(area.min - widestSprig), ground.quadAt(area.max + widestSprig), [&](const GridPoint& quad) {
            const std::optional<Sprig> sprig = ground.sprigIn(quad);
            if (const std::shared_ptr<const Mesh> mesh = sprig ? theme.instanceOf(*sprig).mesh : nullptr) {
                const auto [entry, isNew] = pictures.try_emplace(mesh.get());
                entry->second = isNew ? pictureOf(*mesh, viewFromAbove, 1 / texelSize) : entry->second;
                const Vec3 place = (sprig->position - area.min) / texelSize;
                painter.drawImage((QPointF(place.x, place.z) + entry->second.area.topLeft() / texelSize).toPoint(),
                                  entry->second.image);
            }
        });
}

QImage pictureOfSquare(const Ground& ground, const Theme& theme, const Box& area, double texelSize) {
    constexpr double coarsestWithSprigs = 4.3;
    const GroundTexels texels = texelsOf(ground, theme, area.min, texelSize, squareTexels);
    const double interval = contourIntervalAt(texelSize);
    QImage image(squareTexels, squareTexels, QImage::Format_RGB32);
    for (int y = 0; y < squareTexels; ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < squareTexels; ++x) {
            const Vec2 rise = texels.riseAt(x, y);
            const Colour colour = texels.isFlooded[y * squareTexels + x]
                                      ? texels.water.at(x, y)
                                      : texels.land.at(x, y).scaled(
                                            0.91 * hillShadeOf(rise / texelSize) *
                                            (1 - contourShade(texels.heightAt(x, y), glm::length(rise), interval)));
            row[x] = qRgb(colour.red, colour.green, colour.blue);
        }
    }
    if (texelSize < coarsestWithSprigs) {
        paintSprigs(image, ground, theme, area, texelSize);
    }
    return image;
}

} // namespace

double hillShadeOf(const Vec2& gradient) {
    // Lit from the north-west, as maps are. From any other side, hills look like hollows.
    const double towardsLight = (gradient.x + gradient.y) / std::sqrt(1 + 3 * glm::dot(gradient, gradient));
    return 1 + (towardsLight > 0 ? 0.36 : 0.56) * towardsLight;
}

void GroundPainter::paint(QPainter& painter, const Ground& ground, const std::shared_ptr<const Theme>& theme,
                          const PlanProjection& projection) {
    // A texel is one or two pixels, until a voxel is larger than that.
    const double texelSize =
        quadSize * std::exp2(std::max(-4.0, std::ceil(std::log2(0.9 / projection.zoom / quadSize))));
    const double side = squareTexels * texelSize;
    const auto areaOf = [&](const std::pair<int, int>& key) {
        return Box{Vec3{key.first, 0, key.second} * side, Vec3{key.first + 1, 0, key.second + 1} * side};
    };
    if (std::exchange(m_texelSize, texelSize) != texelSize || m_theme != theme) {
        m_squares.clear();
        m_theme = theme;
    }
    const Box map = ground.size.bounds();
    const Box shown{glm::max(projection.visible().min, map.min),
                    glm::min(projection.visible().max, map.max - flat(Vec3{1}))};
    const std::vector<Box> changes = differencesOf(ground, m_ground);
    m_ground = ground;
    std::erase_if(m_squares, [&](const auto& entry) {
        const Box reach = areaOf(entry.first).grown(quadSize + texelSize);
        return !reach.overlaps(shown.grown(6 * side)) ||
               std::ranges::any_of(changes, [&](const Box& change) { return change.overlaps(reach); });
    });

    std::vector<std::pair<Box, QImage*>> squares;
    forEachBetween(GridPoint(Vec2{shown.min.x, shown.min.z} / side),
                   GridPoint(glm::floor(Vec2{shown.max.x, shown.max.z} / side)), [&](const GridPoint& place) {
                       squares.emplace_back(areaOf({place.x, place.y}), &m_squares[{place.x, place.y}]);
                   });
    std::vector<std::pair<Box, QImage*>> missing;
    std::ranges::copy_if(squares, std::back_inserter(missing), [](const auto& each) { return each.second->isNull(); });
    forEachInParallel(missing.size(), [&](std::size_t index) {
        *missing[index].second = pictureOfSquare(ground, *theme, missing[index].first, texelSize);
    });

    painter.save();
    painter.setClipRect(QRectF(projection.pixelOf(map.min), projection.pixelOf(map.max)) &
                            QRectF({0, 0}, projection.pixels),
                        Qt::IntersectClip);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (const auto& [area, image] : squares) {
        painter.drawImage(
            QRect(projection.pixelOf(area.min).toPoint(), projection.pixelOf(area.max).toPoint() - QPoint{1, 1}),
            *image);
    }
    painter.restore();
}

} // namespace chicane
