#pragma once

#include "core/baking/bake.h"
#include "drawing/ground_painter.h"
#include "drawing/mesh_picture.h"
#include "drawing/overlay.h"

#include <QImage>

#include <map>

namespace chicane {

/// A tile that is narrower than this on the screen is one dot of its average colour.
constexpr double leastSpritePixels = 5;

/// The map from above, +x to the right and +z down.
class PlanProjection final : public Projection {
public:
    Vec3 centre{0};
    double zoom = 1; ///< Pixels to a unit.
    QSizeF pixels{1, 1};

    /// Shows all of the box, with a margin round it.
    void frame(const Box& box);

    QPointF pixelOf(const Vec3& point) const;
    Vec3 groundAt(const QPointF& pixel) const;
    Box visible() const { return {groundAt({0, 0}), groundAt({pixels.width(), pixels.height()})}; }

    std::optional<QPointF> toPixels(const Vec3& point) const override { return pixelOf(point); }
    double pixelsPerUnit(const Vec3& /*point*/) const override { return zoom; }
    bool isFromAbove() const override { return true; }
};

QImage imageOf(const Texture& texture);
/// With its opacity, if it has any.
QImage textureImageOf(const Mesh& mesh);

/// Paints the ground, the tiles and the level's other meshes, from the ground up. It needs no display and no fonts.
class PlanPainter {
public:
    /// With a level in focus, those below it are darkened and those above it are faint. `paintUnderlay` is called
    /// before anything but the grass and the tiles that are only dots.
    void paint(QPainter& painter, const Baked& baked, const PlanProjection& projection, CategorySet hidden = {},
               std::optional<int> focus = {}, const std::function<void()>& paintUnderlay = {});

    /// One tile or whole piece that is not part of the track, with its ramps.
    static void paintLooseTile(QPainter& painter, const TileKind& kind, const Placement& placement,
                               const PlanProjection& projection);

private:
    /// What is in view on one level.
    struct Layer {
        std::vector<std::pair<Cell, Tile>> tiles;
        std::vector<const MeshInstance*> meshes;
    };

    void paintTiles(QPainter& painter, const TileView& view, const Layer& layer, const PlanProjection& projection);
    void paintMeshes(QPainter& painter, Layer& layer, const Ground& ground, const PlanProjection& projection);
    void paintTilesAsDots(QPainter& painter, const Baked& baked, const PlanProjection& projection);
    const QImage& sprite(const TileKind& kind, int quarterTurns, int pixels);

    GroundPainter m_ground;
    std::shared_ptr<const Assets> m_assets; ///< Those that the sprites were made from.
    int m_spritePixels = 0;
    std::map<std::pair<const TileKind*, int>, QImage> m_sprites;
    std::map<const TileKind*, QImage> m_tilePlans;
    std::map<const TileKind*, MeshPicture> m_overhangs; ///< Of the tiles that reach past their cells.
    /// By mesh, and then by pitch and roll in whole degrees, and by the most pixels to a unit.
    std::map<std::shared_ptr<const Mesh>, std::map<std::tuple<long, long, double>, MeshPicture>> m_meshPictures;
    QImage m_dots; ///< A pixel to a cell of `m_dotted`.
    TileMap m_dotted;
};

/// The built part of a track with its route and beams, filling an image of this size.
QImage planPicture(const Baked& baked, const QSize& size);
/// At about a pixel to a unit, or less for a large track.
QImage planPicture(const Baked& baked);

QByteArray pngBytes(const QImage& image);
QByteArray jpegBytes(const QImage& image);

} // namespace chicane
