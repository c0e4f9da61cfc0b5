#include "widgets/tools/select_tool.h"

#include "widgets/gestures/picking.h"
#include "widgets/gestures/selection_marks.h"

namespace chicane {
namespace {

bool holds(const Selection& selection, const Selection& thing) {
    return !thing.empty() && without(thing, selection).empty();
}

/// A drag selects what is in its box, and a click what it is on. With Shift they add, and a click also takes away.
class BoxGesture final : public Gesture {
public:
    BoxGesture(const Document& document, const Pointer& pressed, Selection clicked)
        : Gesture({}), m_document(document), m_corner(pressed.floor()), m_clicked(std::move(clicked)) {
        if (pressed.modifiers.testFlag(Qt::ShiftModifier)) {
            m_kept = document.selection();
        }
    }

    Result<Track> drag(const Pointer& pointer) override {
        m_box = pointer.dragged ? Box{glm::min(m_corner, pointer.floor()), glm::max(m_corner, pointer.floor())} : Box{};
        if (pointer.dragged) {
            const auto inBox = [&](std::optional<int> level) {
                return selectionIn(m_document.track(), m_box, m_document.visibility().outOfReach(), level);
            };
            const Selection boxed = inBox(pointer.keepsToLevel ? std::optional(pointer.level) : std::nullopt);
            m_selection = united(m_kept, boxed);
            m_note = boxed == inBox(std::nullopt) ? "" : QString("Level %1 only").arg(pointer.level);
        } else {
            m_selection = holds(m_kept, m_clicked) ? without(m_kept, m_clicked) : united(m_kept, m_clicked);
        }
        return m_document.track();
    }

    std::optional<Selection> selection() const override { return m_selection; }

    void mark(Overlay& overlay) const override {
        if (!m_box.empty()) {
            markBox(overlay, m_box, handleColour);
        }
        if (!m_note.isEmpty()) {
            overlay.labels.push_back({m_corner, m_note, handleColour});
        }
    }

private:
    const Document& m_document;
    Vec3 m_corner;
    Selection m_clicked;
    Selection m_kept;
    Selection m_selection;
    Box m_box;
    QString m_note;
};

/// A drag moves the selection, by whole cells if it has tiles. A click narrows it to what was clicked.
class MoveGesture final : public Gesture {
public:
    MoveGesture(const Document& document, const Pointer& pressed, Selection clicked, const Vec3& handle)
        : Gesture("Move"),
          m_track(document.track()),
          m_before(document.selection()),
          m_clicked(std::move(clicked)),
          m_handle(handle),
          m_grab(pressed, handle) {}

    Result<Track> drag(const Pointer& pointer) override {
        m_dragged = pointer.dragged;
        const Vec3 offset = offsetFor(pointer);
        if (offset != m_offset) {
            m_offset = offset;
            m_moved = moveSelection(m_track, m_before, Motion::shift(offset));
        }
        return m_moved.map([](const Edited& moved) { return moved.track; });
    }

    std::optional<Selection> selection() const override {
        if (!m_dragged) {
            return m_clicked;
        }
        return m_moved ? m_moved->selection : m_before;
    }

private:
    Vec3 offsetFor(const Pointer& pointer) const {
        if (m_before.cells.empty()) {
            const bool standsAlone = m_before.objects.size() == 1 && !m_before.hasAny(Category::ArcRoad);
            return (standsAlone ? m_grab.followOnRoad(pointer) : m_grab.follow(pointer)) - m_handle;
        }
        if (pointer.modifiers.testFlag(Qt::AltModifier)) {
            return up * (std::round((m_grab.follow(pointer).y - m_handle.y) / levelHeight) * levelHeight);
        }
        return glm::round(m_grab.travel(pointer) / cellSize) * cellSize;
    }

    Track m_track;
    Selection m_before;
    Selection m_clicked;
    Vec3 m_handle;
    Grab m_grab;
    bool m_dragged = false;
    std::optional<Vec3> m_offset;
    Result<Edited> m_moved;
};

/// The point of a clicked thing that snaps as it is moved.
Vec3 handleOf(const Track& track, const Selection& thing, const Pointer& pointer) {
    Vec3 handle = thing.cells.empty() ? pointer.floor() : pointer.atHeight(thing.cells.front().centre().y);
    for (const ObjectRef& ref : thing.objects) {
        visitObject(track, ref, [&](const auto& object) {
            const std::vector<Vec3> points = pointsOf(object);
            handle = thing.point && *thing.point < points.size() ? points[*thing.point] : object.placement().position;
        });
    }
    return handle;
}

} // namespace

QString SelectTool::hint() const {
    if (document().selection().empty()) {
        return "Click a tile or an object, or drag a box round several. Shift adds.";
    }
    return "Drag to move: Shift keeps to an axis, Alt lifts, Ctrl inverts snapping. Arrows nudge, {turnRight} turns, "
           "{flipAcross} and "
           "{flipUpDown} flip, {duplicate} duplicates.";
}

Selection SelectTool::thingUnder(const Pointer& pointer) const {
    const CategorySet leftOut = document().visibility().outOfReach();
    Selection thing = objectUnder(document().baked(), pointer, leftOut);
    if (const auto cell = tileUnder(document().baked(), pointer);
        thing.empty() && cell && !leftOut.has(Category::Tile)) {
        thing = withWholePieces({.cells = {*cell}}, document().track().tiles);
    }
    return thing;
}

std::unique_ptr<Gesture> SelectTool::press(const Pointer& pointer) {
    Selection thing = thingUnder(pointer);
    const bool adds = pointer.modifiers.testFlag(Qt::ShiftModifier);
    const std::optional<StackHit> stack = !adds && thing.hasAny(Category::ArcRoad)
                                              ? roadStackUnder(document().track(), pointer, document().selection())
                                              : std::nullopt;
    thing = stack ? stack->pressed : thing;
    if (!adds && !thing.objects.empty() && !holds(document().selection(), thing)) {
        document().select(thing);
    }
    if (adds || !holds(document().selection(), thing)) {
        return std::make_unique<BoxGesture>(document(), pointer, thing);
    }
    return std::make_unique<MoveGesture>(document(), pointer, stack ? stack->clicked : thing,
                                         handleOf(document().track(), thing, pointer));
}

void SelectTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (hover == nullptr) {
        return;
    }
    if (const Selection thing = thingUnder(*hover); !thing.objects.empty() && !holds(document().selection(), thing)) {
        markSelection(overlay, document().baked(), thing, document().track().size().bounds(), handleColour);
    }
}

} // namespace chicane
