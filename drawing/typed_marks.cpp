#include "drawing/typed_marks.h"

#include "drawing/object_icons.h"
#include "drawing/track_marks.h"

namespace chicane {
namespace {

/// In the plane of two of its axes.
std::vector<Vec3> circleRound(const Placement& middle, double radius, int first, int second) {
    constexpr int sides = 32;
    std::vector<Vec3> points;
    for (int side = 0; side <= sides; ++side) {
        Vec3 local{0};
        local[first] = radius * portable::cosDegrees(360.0 * side / sides);
        local[second] = radius * portable::sinDegrees(360.0 * side / sides);
        points.push_back(middle.toWorld(local));
    }
    return points;
}

void markZone(Overlay& overlay, const LevelObject& object, const QColor& colour) {
    QColor tint = colour;
    tint.setAlpha(45);
    QColor faint = colour;
    faint.setAlpha(150);
    const Placement& frame = object.placement;
    const auto& [low, high] = object.localBox;
    if (object.shape == ObjectShape::Sphere) {
        overlay.patches.push_back({circleRound(frame, high.x, 0, 2), tint, colour});
        overlay.lines.push_back({circleRound(frame, high.x, 0, 1), faint, 1});
        return;
    }
    Overlay::Patch foot{{}, tint, colour};
    Overlay::Line top{{}, faint, 1};
    for (const Vec3& corner : {low, Vec3{high.x, 0, low.z}, Vec3{high.x, 0, high.z}, Vec3{low.x, 0, high.z}}) {
        foot.corners.push_back(frame.toWorld(corner));
        top.points.push_back(frame.toWorld(corner + up * high.y));
        overlay.lines.push_back({{foot.corners.back(), top.points.back()}, faint, 1});
    }
    top.points.push_back(top.points.front());
    overlay.patches.push_back(std::move(foot));
    overlay.lines.push_back(std::move(top));
}

void markMotion(Overlay& overlay, const LevelObject& object, const QColor& colour) {
    const Placement& frame = object.placement;
    if (object.action.slide > 0) {
        const Vec3 way = frame.turn({1, 0, 0});
        const Vec3 reach = way * (object.action.slide / 2 + object.localBox.max.x);
        overlay.lines.push_back({{frame.position - reach, frame.position + reach}, colour, 1.4, true});
        overlay.arrowheads.push_back({frame.position + reach, way, colour});
        overlay.arrowheads.push_back({frame.position - reach, -way, colour});
    }
    if (object.action.spinDegrees != 0) {
        overlay.lines.push_back({circleRound(frame, glm::length(flat(object.localBox.max)), 0, 2), colour, 1.2, true});
    }
}

void markPath(Overlay& overlay, const LevelObject& path, const QColor& colour) {
    constexpr std::size_t pointsPerArrow = 16;
    overlay.lines.push_back({path.points, colour, 2});
    for (std::size_t index = std::min(pointsPerArrow, path.points.size()) / 2; index + 1 < path.points.size();
         index += pointsPerArrow) {
        overlay.arrowheads.push_back({path.points[index], path.points[index + 1] - path.points[index], colour});
    }
}

void markLinks(Overlay& overlay, const Baked& baked, const LevelObject& object, const ObjectType& type,
               const Box& region) {
    for (const PropertySpec& property : type.properties) {
        const auto* id = property.type == PropertyType::Link
                             ? std::get_if<std::string>(&object.properties.at(property.name))
                             : nullptr;
        const std::optional<ObjectRef> target =
            id != nullptr && !id->empty() ? findObject(baked.track, *id) : std::nullopt;
        if (!target) {
            continue;
        }
        const Vec3& from = object.placement.position;
        Vec3 to{0};
        visitObject(baked.track, *target, [&](const auto& other) { to = other.placement().position; });
        if (property.name == "path" && object.action.path != noIndex) {
            to = placementAt(*baked.typedObjects, object, 0).position;
        }
        if (isOver({glm::min(from, to), glm::max(from, to)}, region)) {
            markLink(overlay, from, to, qColourOf(type.colour));
        }
    }
}

} // namespace

void markLink(Overlay& overlay, const Vec3& from, const Vec3& to, const QColor& colour) {
    overlay.lines.push_back({{from, to}, colour, 1.6});
    overlay.arrowheads.push_back({glm::mix(from, to, 0.6), to - from, colour, glm::distance(from, to) > 20});
}

void markTypedObjects(Overlay& overlay, const Baked& baked, const Box& region, CategorySet hidden) {
    // With more than this in view they are only icons, which are far quicker to draw.
    constexpr std::size_t mostOutlines = 600;
    std::vector<const KnownType*> types;
    for (const ObjectType& type : *baked.level.objectTypes) {
        types.push_back(baked.types->named(type.name));
    }
    std::vector<const LevelObject*> outlined;
    for (const LevelObject& object : *baked.typedObjects) {
        if (object.type == noIndex || hidden.has(object.source)) {
            continue;
        }
        const KnownType* type = types[object.type];
        const QColor colour = type == nullptr ? refusedColour : qColourOf(type->colour);
        if (type != nullptr) {
            markLinks(overlay, baked, object, *type, region);
        }
        if (object.shape == ObjectShape::Path) {
            if (!object.points.empty()) {
                markPath(overlay, object, colour);
            }
        } else if (isOver(object.placement.toWorld(object.localBox).grown(object.action.slide), region)) {
            const ObjectEffect effect = object.action.effect;
            const bool isSeenFromAbove =
                object.mesh && (effect >= ObjectEffect::Boost && effect <= ObjectEffect::Solid);
            if (!isSeenFromAbove) {
                overlay.badges.push_back({object.placement.position, type == nullptr ? ObjectIcon::Hazard : type->icon,
                                          colour, object.mesh != nullptr});
            }
            if (object.action.moves() || (!object.mesh && object.shape != ObjectShape::Point)) {
                outlined.push_back(&object);
            }
        }
    }
    for (const LevelObject* object : outlined.size() <= mostOutlines ? outlined : std::vector<const LevelObject*>{}) {
        const QColor colour = qColourOf(types[object->type]->colour);
        if (!object->mesh) {
            markZone(overlay, *object, colour);
        }
        markMotion(overlay, *object, colour);
    }
}

} // namespace chicane
