#pragma once

#include "core/baking/terrain/ground_look.h"

#include <QImage>
#include <map>

class QPainter;

namespace chicane {

class PlanProjection;

/// Paints terrain from above, with its shading, contours, water and scenery. It keeps what it has drawn in squares, and
/// draws again only those whose ground has changed.
class GroundPainter {
public:
    void paint(QPainter& painter, const Ground& ground, const std::shared_ptr<const Theme>& theme,
               const PlanProjection& projection);

private:
    Ground m_ground;
    std::shared_ptr<const Theme> m_theme;
    double m_texelSize = 0;
    std::map<std::pair<int, int>, QImage> m_squares;
};

/// How much brighter than level ground it looks on a map, for its rise to the east and to the south.
double hillShadeOf(const Vec2& gradient);

} // namespace chicane
