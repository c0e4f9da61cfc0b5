#include "drawing/plan_painter.h"

#include "core/baking/objects/ramp_bake.h"
#include "core/baking/parts/structure_bake.h"
#include "drawing/resolution.h"
#include "drawing/track_marks.h"

#include <QBuffer>
#include <QPainter>

namespace chicane {
namespace {

constexpr QColor beyondMap{24, 27, 34};

constexpr QColor missingTile{214, 64, 196};

/// Draws an image over a rectangle of a placed thing's own x and z.
void drawPlaced(QPainter& painter, const QImage& image, const QRectF& local, const Placement& placement,
                const PlanProjection& projection) {
    painter.save();
    painter.translate(projection.pixelOf(placement.position));
    painter.rotate(-placement.angles().heading);
    painter.scale(projection.zoom, projection.zoom);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, projection.zoom < 1.5);
    painter.drawImage(local, image);
    painter.restore();
}

constexpr double meshPixelsPerUnit = 4;
constexpr QRectF cellArea{-cellSize / 2, -cellSize / 2, cellSize, cellSize};

/// Null for a tile of voxels, and for an empty part of a piece.
const Mesh* bodyOf(const TileKind& kind) {
    return kind.isMesh && !kind.contents().meshes.empty() ? kind.contents().meshes.front().mesh.get() : nullptr;
}

/// Of one cell. A mesh is clear where it leaves the ground bare.
QImage planImageOf(const TileKind& kind) {
    if (!kind.isMesh) {
        return imageOf(kind.plan);
    }
    const Mesh nothing;
    return planWithin(bodyOf(kind) == nullptr ? nothing : *bodyOf(kind), cellArea, meshPixelsPerUnit)
        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

bool overhangs(const TileKind& kind) {
    const Vec3 reach =
        bodyOf(kind) == nullptr ? Vec3{0} : glm::max(bodyOf(kind)->bounds.max, -bodyOf(kind)->bounds.min);
    return std::max(reach.x, reach.z) > cellSize / 2 + 1;
}

QImage shadowOf(const QImage& image) {
    QImage outline =
        image.scaled((image.size() / 2).expandedTo({1, 1})).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    QPainter painter(&outline);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(outline.rect(), QColor(0, 0, 20, 70));
    painter.end();
    return outline;
}

void drawRamps(QPainter& painter, const TileKind& kind, const Placement& placement, const PlanProjection& projection) {
    for (const RampOutline& ramp : kind.carried.ramps) {
        drawPlaced(painter, imageOf(rampTexture(ramp.width, ramp.length)),
                   {-ramp.width / 2, 0, ramp.width, ramp.length}, placement.toWorld(ramp.placement), projection);
    }
}

void drawBarriers(QPainter& painter, const TileKind& kind, const Placement& placement,
                  const PlanProjection& projection) {
    const Colour paint = barrierStripes[1];
    painter.setPen(QPen(QColor(paint.red, paint.green, paint.blue), std::max(1.0, 2 * projection.zoom)));
    for (const Side side : allSides) {
        if (kind.hasRoad() && !kind.climbs() && !kind.openings.has(side) && !kind.inner.has(side)) {
            const Placement edge =
                placement.toWorld(Placement{sideVector(side) * (cellSize / 2 - 1), sideVector(side)});
            painter.drawLine(projection.pixelOf(edge.toWorld({cellSize / 2, 0, 0})),
                             projection.pixelOf(edge.toWorld({-cellSize / 2, 0, 0})));
        }
    }
}

/// Those of objects. From far off, only walls and arc roads are large enough to see.
template <typename Visit>
void forEachMeshInView(const Baked& baked, const PlanProjection& projection, bool isFarOff, Visit&& visit) {
    const auto visitIfInView = [&](const MeshInstance& instance) {
        // Supports lie under their decks.
        const bool isShown = instance.source != Category::Tile && instance.mesh->bounds.max.y >= 0;
        if (isShown && isOver(instance.placement.toWorld(instance.mesh->bounds), projection.visible())) {
            visit(instance);
        }
    };
    if (isFarOff) {
        for (const auto& arc : baked.arcs) {
            for (const auto& piece : arc->pieces) {
                std::ranges::for_each(piece->sections, [&](const ArcSection& section) {
                    section.contents.forEachMeshAtRest(visitIfInView);
                });
            }
        }
        return;
    }
    for (const auto& chunk : baked.level.chunks) {
        if (chunk && isOver(chunk->meshBounds, projection.visible())) {
            chunk->contents.forEachMeshAtRest(visitIfInView);
        }
    }
    for (const LevelObject& object : *baked.typedObjects) {
        if (object.mesh && isOver(object.placement.toWorld(object.mesh->bounds), projection.visible())) {
            visit(object);
        }
    }
}

QRectF pixelsOf(const Box& box, const PlanProjection& projection) {
    return {projection.pixelOf(box.min), projection.pixelOf(box.max)};
}

Box boundsOf(const Cell& first, const Cell& last) {
    return Box{first.centre(), last.centre()}.grown(cellSize / 2);
}

/// Visits the tiles of the chunks in view, lower levels first.
template <typename Visit>
void forEachTileInView(const TileMap& tiles, const PlanProjection& projection, Visit&& visit) {
    tiles.size().forEachChunkUnder(projection.visible(), [&](int chunk) { tiles.forEachInChunk(chunk, visit); });
}

} // namespace

void PlanProjection::frame(const Box& box) {
    const Vec3 size = box.grown(cellSize / 3).size();
    centre = flat(box.centre());
    zoom = std::min(pixels.width() / size.x, pixels.height() / size.z);
}

QPointF PlanProjection::pixelOf(const Vec3& point) const {
    return {(point.x - centre.x) * zoom + pixels.width() / 2, (point.z - centre.z) * zoom + pixels.height() / 2};
}

Vec3 PlanProjection::groundAt(const QPointF& pixel) const {
    return centre + Vec3{pixel.x() - pixels.width() / 2, 0, pixel.y() - pixels.height() / 2} / zoom;
}

QImage imageOf(const Texture& texture) {
    QImage image(texture.width, texture.height, QImage::Format_RGB32);
    for (int y = 0; y < texture.height; ++y) {
        for (int x = 0; x < texture.width; ++x) {
            const Colour& colour = texture.at(x, y);
            image.setPixel(x, y, qRgb(colour.red, colour.green, colour.blue));
        }
    }
    return image;
}

QImage textureImageOf(const Mesh& mesh) {
    QImage image = imageOf(mesh.texture);
    if (mesh.translucent || !mesh.opacity.empty()) {
        image.convertTo(QImage::Format_ARGB32);
        auto* pixels = reinterpret_cast<QRgb*>(image.bits());
        for (std::size_t index = 0; index < mesh.texture.texels.size(); ++index) {
            const Colour& texel = mesh.texture.texels[index];
            pixels[index] =
                qRgba(texel.red, texel.green, texel.blue, mesh.translucent ? texel.glow : mesh.opacity[index]);
        }
    }
    return image;
}

const QImage& PlanPainter::sprite(const TileKind& kind, int quarterTurns, int pixels) {
    if (pixels != m_spritePixels) {
        m_sprites.clear();
        m_spritePixels = pixels;
    }
    QImage& image = m_sprites[{&kind, quarterTurns}];
    if (image.isNull()) {
        QImage& plan = m_tilePlans[&kind];
        plan = plan.isNull() ? planImageOf(kind) : plan;
        const QImage turnedPlan = plan.transformed(QTransform().rotate(-90 * quarterTurns));
        const bool keepVoxelsSharp = pixels >= 2 * plan.width();
        image = keepVoxelsSharp ? turnedPlan
                                : turnedPlan.scaled(pixels, pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    return image;
}

void PlanPainter::paint(QPainter& painter, const Baked& baked, const PlanProjection& projection, CategorySet hidden,
                        std::optional<int> focus, const std::function<void()>& paintUnderlay) {
    if (m_assets != baked.assets) {
        m_assets = baked.assets;
        m_sprites.clear();
        m_tilePlans.clear();
        m_overhangs.clear();
        m_dots = {};
    }
    const QRectF window({0, 0}, projection.pixels);
    painter.fillRect(window, beyondMap);
    const Ground& ground = baked.level.ground;
    if (ground.isTerrain) {
        m_ground.paint(painter, ground, baked.level.theme, projection);
    } else {
        const Colour grass = baked.level.theme->colourOf(Surface::Grass).scaled(0.91);
        painter.fillRect(pixelsOf(baked.track.size().bounds(), projection) & window,
                         QColor(grass.red, grass.green, grass.blue));
    }
    const bool showsTiles = !hidden.has(Category::Tile);
    const bool showsDots = projection.zoom * cellSize < leastSpritePixels;
    if (showsTiles && showsDots) {
        paintTilesAsDots(painter, baked, projection);
    }
    if (paintUnderlay) {
        paintUnderlay();
    }

    const TileView view(baked.track.tiles, *baked.assets);
    std::array<Layer, maxLevels> layers;
    if (showsTiles && !showsDots) {
        forEachTileInView(baked.track.tiles, projection, [&](const Cell& cell, Tile tile) {
            // A slope is on both of its levels.
            const bool leadsToFocus = cell.level + 1 == focus && view.slopeAt(cell) != Slope::None;
            layers[cell.level + (leadsToFocus ? 1 : 0)].tiles.emplace_back(cell, tile);
        });
    }
    forEachMeshInView(baked, projection, showsDots, [&](const MeshInstance& instance) {
        if (!hidden.has(instance.source)) {
            layers[levelOf(instance, ground)].meshes.push_back(&instance);
        }
    });
    for (int level = 0; level < maxLevels; ++level) {
        if (level > 0 && level == focus && !showsDots) {
            painter.fillRect(window, QColor(14, 18, 28, 125));
        }
        painter.setOpacity(level > focus.value_or(maxLevels) ? 0.5 : 1);
        paintTiles(painter, view, layers[level], projection);
        paintMeshes(painter, layers[level], ground, projection);
    }
    painter.setOpacity(1);
    // A mesh that only this table still holds can never be drawn again.
    std::erase_if(m_meshPictures, [](const auto& entry) { return entry.first.use_count() == 1; });
}

void PlanPainter::paintTiles(QPainter& painter, const TileView& view, const Layer& layer,
                             const PlanProjection& projection) {
    const QRectF window({0, 0}, projection.pixels);
    const auto pixels = static_cast<int>(std::ceil(projection.zoom * cellSize * painter.device()->devicePixelRatioF()));
    for (const auto& [cell, tile] : layer.tiles) {
        const bool fillsCell = view.kindOf(tile) == nullptr || !view.kindOf(tile)->lawnDepth;
        if (const double height = view.roadHeightAt(cell, cell.centre()); height > 0 && fillsCell) {
            const double offset = std::min(height / 3, 12.0) * projection.zoom;
            painter.fillRect(pixelsOf(boundsOf(cell, cell), projection).translated(offset, offset).toRect(),
                             QColor(0, 0, 20, 80));
        }
    }
    for (const auto& [cell, tile] : layer.tiles) {
        const QRectF exact = pixelsOf(boundsOf(cell, cell), projection);
        if (!exact.intersects(window)) {
            continue;
        }
        // Whole pixels, so that no grass shows between neighbours.
        const QRect target(exact.topLeft().toPoint(), exact.bottomRight().toPoint() - QPoint{1, 1});
        if (const TileKind* kind = view.kindOf(tile)) {
            painter.drawImage(target, sprite(*kind, tile.quarterTurns, pixels));
        } else {
            painter.fillRect(target, QBrush(missingTile, Qt::DiagCrossPattern));
        }
    }
    // After them all, since ramps overhang their tiles.
    for (const auto& [cell, tile] : layer.tiles) {
        if (const TileKind* kind = view.kindOf(tile)) {
            if (overhangs(*kind)) {
                MeshPicture& whole = m_overhangs[kind];
                whole = whole.image.isNull() ? pictureOf(*bodyOf(*kind), viewFromAbove, meshPixelsPerUnit) : whole;
                drawPlaced(painter, whole.image, whole.area, tile.placementIn(cell), projection);
            }
            drawRamps(painter, *kind, tile.placementIn(cell), projection);
            if (cell.level > 0 || kind->slope != Slope::None) {
                drawBarriers(painter, *kind, tile.placementIn(cell), projection);
            }
        }
    }
}

void PlanPainter::paintMeshes(QPainter& painter, Layer& layer, const Ground& ground, const PlanProjection& projection) {
    constexpr double mostPixels = 320;
    constexpr std::size_t mostTilts = 1000;
    std::ranges::stable_sort(layer.meshes, {}, [](const MeshInstance* instance) {
        return std::pair(instance->source != Category::ArcRoad,
                         instance->placement.position.y + instance->mesh->bounds.max.y);
    });
    // A drag draws a road's pictures anew in each frame, so they are not much finer than the screen.
    const double screenPixelsPerUnit = projection.zoom * painter.device()->devicePixelRatioF();
    const double finest =
        std::clamp(std::exp2(std::ceil(std::log2(1.4 * screenPixelsPerUnit))), 0.5, meshPixelsPerUnit);
    const auto pictureFor = [&](const MeshInstance* instance) -> MeshPicture& {
        // A picture serves for every heading, but for only one tilt.
        const Placement::Angles angles =
            instance->placement.isUpright() ? Placement::Angles{} : instance->placement.angles();
        auto& tilts = m_meshPictures[instance->mesh];
        if (tilts.size() > mostTilts) {
            tilts.clear();
        }
        const long pitch = std::lround(angles.pitch);
        const long roll = std::lround(angles.roll);
        const auto [entry, isNew] = tilts.try_emplace({pitch, roll, finest});
        if (isNew) {
            const Placement tilt = Placement::facing(Vec3{0}, 0, pitch, roll);
            const double pixelsPerUnit =
                std::min(finest, mostPixels / glm::length(flat(tilt.toWorld(instance->mesh->bounds).size())));
            entry->second = pictureOf(*instance->mesh, glm::transpose(tilt.axes()) * viewFromAbove, pixelsPerUnit,
                                      instance->source == Category::ArcRoad);
        }
        return entry->second;
    };
    // What is raised casts a shadow, so that it can be told from what it passes over.
    for (const MeshInstance* instance : layer.meshes) {
        if (const double height = ground.clearanceOf(instance->placement.position);
            instance->source == Category::ArcRoad && height > levelHeight / 2) {
            MeshPicture& picture = pictureFor(instance);
            picture.shadow = picture.shadow.isNull() ? shadowOf(picture.image) : picture.shadow;
            drawPlaced(
                painter, picture.shadow, picture.area,
                {instance->placement.position + flat(Vec3{std::min(height / 4, 8.0)}), instance->placement.forward},
                projection);
        }
    }
    for (const MeshInstance* instance : layer.meshes) {
        const MeshPicture& picture = pictureFor(instance);
        // A tunnel shows faintly through the ground.
        const double opacity = painter.opacity();
        painter.setOpacity(ground.isTerrain && ground.clearanceOf(instance->placement.position) < -levelHeight
                               ? 0.4 * opacity
                               : opacity);
        drawPlaced(painter, picture.image, picture.area, instance->placement, projection);
        painter.setOpacity(opacity);
    }
}

void PlanPainter::paintTilesAsDots(QPainter& painter, const Baked& baked, const PlanProjection& projection) {
    const TileMap& tiles = baked.track.tiles;
    const TileView view(tiles, *baked.assets);
    std::vector<QRgb> colours{0};
    for (std::size_t index = 1; index <= tiles.kinds().size(); ++index) {
        const TileKind* kind = view.kindOf({static_cast<std::uint16_t>(index)});
        colours.push_back(kind == nullptr ? missingTile.rgb() : sprite(*kind, 0, 1).pixel(0, 0));
    }
    const MapSize& size = tiles.size();
    if (m_dots.isNull() || m_dotted.size() != size) {
        m_dots = QImage(size.columns, size.rows, QImage::Format_ARGB32_Premultiplied);
        m_dots.fill(Qt::transparent);
        m_dotted = TileMap(size);
    }
    const auto dotOf = [&](const Cell& cell) -> QRgb& {
        return reinterpret_cast<QRgb*>(m_dots.scanLine(cell.z))[cell.x];
    };
    for (const int chunk : tiles.chunksChangedFrom(m_dotted)) {
        m_dotted.forEachInChunk(chunk, [&](const Cell& cell, Tile) { dotOf(cell) = 0; });
        tiles.forEachInChunk(chunk, [&](const Cell& cell, Tile tile) { dotOf(cell) = colours[tile.kind]; });
    }
    m_dotted = tiles;
    painter.drawImage(pixelsOf(size.bounds(), projection), m_dots);
}

void PlanPainter::paintLooseTile(QPainter& painter, const TileKind& kind, const Placement& placement,
                                 const PlanProjection& projection) {
    if (!kind.footprint.isLarge()) {
        drawPlaced(painter, planImageOf(kind), cellArea, placement, projection);
    }
    for (const MeshInstance& part :
         kind.footprint.isLarge() ? kind.contents().meshes : std::span<const MeshInstance>{}) {
        drawPlaced(painter, planWithin(*part.mesh, cellArea, meshPixelsPerUnit / 2), cellArea,
                   placement.toWorld(part.placement), projection);
    }
    drawRamps(painter, kind, placement, projection);
}

QImage planPicture(const Baked& baked, const QSize& size) {
    PlanProjection projection;
    projection.pixels = size;
    projection.frame(baked.level.builtBounds());
    Overlay overlay;
    markTrack(overlay, baked, projection.visible());

    QImage image = withFixedResolution({size, QImage::Format_RGB32});
    QPainter painter(&image);
    PlanPainter().paint(painter, baked, projection);
    paintOverlay(painter, overlay, projection);
    painter.end();
    return image;
}

QImage planPicture(const Baked& baked) {
    constexpr double longestSide = 2048;
    const Vec3 size = baked.level.builtBounds().grown(cellSize / 3).size();
    const double zoom = std::min(1.0, longestSide / std::max(size.x, size.z));
    return planPicture(baked, QSizeF(size.x * zoom, size.z * zoom).toSize().expandedTo({1, 1}));
}

QByteArray jpegBytes(const QImage& image) {
    constexpr int quality = 88;
    QByteArray bytes;
    QBuffer buffer(&bytes);
    image.save(&buffer, "JPEG", quality);
    return bytes;
}

QByteArray pngBytes(const QImage& image) {
    QByteArray bytes;
    QBuffer buffer(&bytes);
    withFixedResolution(image).save(&buffer, "PNG");
    return bytes;
}

} // namespace chicane
