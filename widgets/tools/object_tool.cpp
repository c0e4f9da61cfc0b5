#include "widgets/tools/object_tool.h"

#include "core/baking/route/corridor.h"
#include "drawing/typed_marks.h"

namespace chicane {
namespace {

class RowGesture final : public Gesture {
public:
    RowGesture(Document& document, PlacedObject like, std::optional<Guide> guide, RowSpec row)
        : Gesture("Lay a Row"),
          m_document(document),
          m_like(std::move(like)),
          m_guide(std::move(guide)),
          m_row(row),
          m_seed(document.random().next()),
          m_from(m_guide ? m_guide->distanceOf(m_like.position) : 0),
          m_to(m_from) {}

    Result<Track> drag(const Pointer& pointer) override {
        m_end = m_guide ? pointer.surface() : pointer.snapped(pointer.surface());
        const Guide guide = m_guide ? *m_guide : Guide::straight(m_like.position, m_end);
        if (pointer.dragged) {
            m_to = m_guide ? guide.distanceOf(m_end, m_to) : guide.length();
        }
        // The same ids for each move, so that only what has changed is baked again.
        Random random(m_seed);
        return layRow(m_document.track(), m_like, guide, m_from, m_to, m_row, random).map([&](Edited laid) {
            m_selection = std::move(laid.selection);
            return std::move(laid.track);
        });
    }

    std::optional<Selection> selection() const override { return m_selection; }

    void mark(Overlay& overlay) const override {
        overlay.labels.push_back({m_end, counted(m_selection.objects.size(), "object"), handleColour});
    }

private:
    Document& m_document;
    PlacedObject m_like;
    std::optional<Guide> m_guide;
    RowSpec m_row;
    std::uint64_t m_seed;
    double m_from;
    double m_to;
    Vec3 m_end{0};
    Selection m_selection;
};

class ObjectLinkGesture final : public Gesture {
public:
    ObjectLinkGesture(Document& document, PlacedObject from)
        : Gesture("Link"), m_document(document), m_from(std::move(from)) {
        document.select(Selection::of(refOf(m_from)));
    }

    Result<Track> drag(const Pointer& pointer) override {
        const Selection under = objectUnder(m_document.baked(), pointer, m_document.visibility().hidden);
        const ObjectRef target = under.empty() ? refOf(m_from) : *under.objects.begin();
        m_end = pointer.surface();
        m_property = propertyFor(target);
        if (m_property.empty()) {
            return fail("The type \"{}\" has no link: add one in Objects > Edit Types", m_from.type);
        }
        if (target == refOf(m_from)) {
            return fail("Drag to the object that it is to link to");
        }
        PlacedObject linked = m_from;
        linked.tags.properties[m_property] = target.id;
        return putObject(m_document.track(), linked);
    }

    void mark(Overlay& overlay) const override {
        if (!m_property.empty()) {
            markLink(overlay, m_from.position, m_end, accentColour);
            overlay.labels.push_back({m_end, textOf(m_property), accentColour});
        }
    }

private:
    /// A solid's path if that is what it leads to, and else the first link that is free.
    std::string propertyFor(const ObjectRef& target) const {
        const KnownType* type = m_document.baked().types->named(m_from.type);
        std::string best;
        int leastRank = 4;
        for (const PropertySpec& property : type == nullptr ? std::span<const PropertySpec>() : type->properties) {
            const bool isPath = type->effect == ObjectEffect::Solid && property.name == "path";
            const int rank = isPath ? (target.category == Category::Path ? 0 : 3)
                             : m_from.tags.properties.contains(property.name) ? 2
                                                                              : 1;
            if (property.type == PropertyType::Link && rank < leastRank) {
                leastRank = rank;
                best = property.name;
            }
        }
        return best;
    }

    Document& m_document;
    PlacedObject m_from;
    Vec3 m_end{0};
    std::string m_property;
};

} // namespace

const KnownType* ObjectTool::type() const {
    const KnownTypes& types = *document().baked().types;
    const KnownType* chosen = types.named(m_type);
    if (chosen != nullptr && chosen->shape != ObjectShape::Path) {
        return chosen;
    }
    const auto other =
        std::ranges::find_if(types, [](const auto& entry) { return entry.second.shape != ObjectShape::Path; });
    return &(other == types.end() ? types.begin() : other)->second;
}

QString ObjectTool::hint() const {
    constexpr std::array rows{"Click to place one, or drag to aim it.",
                              "Drag along the route to lay a row on the racing line.",
                              "Drag along the route to lay a row down the middle of the road.",
                              "Drag along a beam, wall, arc road or path to lay a row.", "Drag to lay a straight row."};
    return QString("Choose a type in the Objects panel. ") + rows[static_cast<std::size_t>(laying)] +
           " Drag an object to move it; Shift+drag from it to another to link them.";
}

PlacedObject ObjectTool::draftFor(const Pointer& pointer) const {
    const PlacedObject* selected = selectedIn(document().track());
    PlacedObject object{.type = type()->name};
    if (selected != nullptr && selected->type == object.type) {
        object = *selected;
        object.unknown.clear();
        object.tags.name.clear();
        for (const PropertySpec& property : type()->properties) {
            if (property.type == PropertyType::Link) {
                object.tags.properties.erase(property.name);
            }
        }
    }
    const Vec3 position = pointer.snapped(pointer.surface());
    object = standingAt(object, Placement::lyingOn(position, roadNormalAt(document().baked().level, position),
                                                   headingVector(pointer.headingAlongRoute(position))));
    // One that stood on the road would light nothing but the lamp itself.
    constexpr double lampHeight = 14;
    object.position.y +=
        type()->effect == ObjectEffect::Light && type()->shape == ObjectShape::Point && !type()->model ? lampHeight : 0;
    return object;
}

Result<std::optional<Guide>> ObjectTool::guideFor(const Pointer& pointer) const {
    if (laying == Laying::Straight) {
        return std::nullopt;
    }
    std::optional<Guide> guide =
        laying == Laying::Chain
            ? Guide::ofChain(document().track(), pointer.surface(), cellSize)
            : Guide::ofRoute(document().baked().level, pointer.surface(), laying == Laying::RacingLine);
    if (!guide) {
        return fail("{}", laying == Laying::Chain ? "Begin the drag on a beam, a wall, an arc road or a path"
                                                  : "The track has no route to lay them along yet");
    }
    return guide;
}

std::unique_ptr<Gesture> ObjectTool::press(const Pointer& pointer) {
    const auto* under = objectUnder<PlacedObject>(document().track(), pointer);
    if (under != nullptr && pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        return std::make_unique<ObjectLinkGesture>(document(), *under);
    }
    if (under != nullptr || laying == Laying::One) {
        return PlaceTool::press(pointer);
    }
    const Result<std::optional<Guide>> guide = guideFor(pointer);
    if (!guide) {
        return refusal(guide.error());
    }
    return std::make_unique<RowGesture>(document(), draftFor(pointer), *guide, row);
}

void ObjectTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (hover == nullptr || laying == Laying::One || laying == Laying::Straight ||
        objectUnder<PlacedObject>(document().track(), *hover) != nullptr) {
        PlaceTool::mark(overlay, hover);
    } else if (const std::optional<Guide> guide = guideFor(*hover).value_or(std::nullopt)) {
        Placement place = guide->at(guide->distanceOf(hover->surface()));
        place.position = place.toWorld({-row.aside, 0, 0});
        markHull(overlay,
                 standingAt(draftFor(*hover), place).hulls(document().assets(), *document().baked().types).front(),
                 accentColour);
    }
}

} // namespace chicane
