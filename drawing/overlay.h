#pragma once

#include "core/geometry/vec.h"
#include "core/level/ground.h"
#include "core/model/art/type_spec.h"

#include <QColor>
#include <QPointF>
#include <QRectF>
#include <QString>

#include <optional>
#include <vector>

class QPainter;

namespace chicane {

/// Marks in world coordinates, drawn over a picture of the track. The plan and the 3D view show the same ones.
struct Overlay {
    /// As wide as a tube of this radius, with a colour for each point.
    struct Band {
        std::vector<Vec3> points;
        std::vector<QColor> colours;
        double radius = 0;
    };

    struct Patch {
        std::vector<Vec3> corners;
        QColor fill;
        QColor edge;
    };

    struct Line {
        std::vector<Vec3> points;
        QColor colour;
        double pixels = 2;
        bool dashed = false;
        bool isOnRoad = false; ///< Then a deck over it hides it.
        /// It is faint where it crosses this, which is what it is for.
        std::optional<Box> spared;
    };

    struct Arrowhead {
        Vec3 position;
        Vec3 direction;
        QColor colour;
        bool large = false; ///< Then it keeps its size however far off it is.
    };

    enum class Knob : std::uint8_t { Round, Square, Diamond, Alert };

    struct Handle {
        Vec3 position;
        Knob knob = Knob::Round;
        QColor colour;
        bool large = false;
        double mostRadius = infinity; ///< In the world. It shrinks rather than cover the small thing that it is on.
        bool isOptional = false;      ///< Then it is left out where it would crowd another such.
    };

    /// The icon of an object.
    struct Badge {
        Vec3 position;
        ObjectIcon icon = ObjectIcon::Dot;
        QColor colour;
        bool onlyFromAbove = false; ///< In 3D the object itself is seen.
    };

    struct Label {
        Vec3 position;
        QString text;
        QColor colour;
        /// Then it is cut short, and left out if it would cover another label or too much of the view is covered.
        bool isOptional = false;
        bool isBelow = false;       ///< Its place, and not above it.
        bool isName = false;        ///< Then its words are the designer's, and are never turned into other units.
        std::optional<Vec3> spared; ///< It lies on the side of its place that is away from this.
    };

    std::vector<Band> bands;
    std::vector<Patch> patches;
    std::vector<Line> lines;
    std::vector<Arrowhead> arrowheads;
    std::vector<Badge> badges;
    std::vector<Handle> handles;
    std::vector<Label> labels; ///< These alone need fonts.
    Ground ground;             ///< That raised points are marked down to.
};

/// How a view maps the world to its pixels.
class Projection {
public:
    virtual ~Projection() = default;

    /// Nothing for a point behind the viewer.
    virtual std::optional<QPointF> toPixels(const Vec3& point) const = 0;
    virtual double pixelsPerUnit(const Vec3& point) const = 0;
    virtual bool isFromAbove() const { return false; }
};

/// Returns where the labels went.
std::vector<QRectF> paintOverlay(QPainter& painter, const Overlay& overlay, const Projection& projection);

} // namespace chicane
