#include "widgets/tools/stamp_tool.h"

#include "drawing/track_marks.h"
#include "widgets/gestures/selection_marks.h"

namespace chicane {

class StampTool::PlaceGesture final : public Gesture {
public:
    explicit PlaceGesture(StampTool& tool) : Gesture(tool.m_use == Use::Once ? "Paste" : "Stamp"), m_tool(tool) {}

    Result<Track> drag(const Pointer& pointer) override {
        return m_tool.pastedAt(pointer).map([](const Edited& pasted) { return pasted.track; });
    }

    std::optional<Selection> selection() const override {
        return m_tool.m_pasted && m_tool.m_use == Use::Once ? m_tool.m_pasted->selection : Selection{};
    }

    void accepted() override {
        if (m_tool.m_use == Use::Once) {
            m_tool.finish();
        }
    }

private:
    StampTool& m_tool;
};

void StampTool::carry(Stamp stamp, Use use) {
    m_stamp = std::move(stamp);
    m_use = use;
    const Track& contents = m_stamp.contents;
    m_bounds = contents.tiles.count() > 0 ? contents.size().bounds() : boundsOf(contents, selectionOfAll(contents));
    m_lowestLevel = maxLevels;
    contents.tiles.forEach([&](const Cell& cell, Tile) { m_lowestLevel = std::min(m_lowestLevel, cell.level); });
    m_pastedOffset.reset();
}

QString StampTool::hint() const {
    return "Click to put it down. {turnRight} and {turnLeft} turn it, {flipAcross} and {flipUpDown} flip it. Esc " +
           QString(m_use == Use::Once ? "cancels." : "puts the stamp away.");
}

Vec3 StampTool::offsetFor(const Pointer& pointer) const {
    const Vec3 middle = flat(m_bounds.centre());
    if (m_stamp.contents.tiles.count() > 0) {
        return glm::round(flat(pointer.floor() - middle) / cellSize) * cellSize +
               up * ((pointer.level - m_lowestLevel) * levelHeight);
    }
    // Objects keep their distances from the first of them, which is the one that snaps.
    std::optional<Vec3> first;
    forEachObject(m_stamp.contents,
                  [&](const auto& object) { first = first.value_or(flat(object.placement().position)); });
    return pointer.snapped(flat(pointer.atHeight(m_bounds.min.y)) + *first - middle) - *first;
}

const Result<Edited>& StampTool::pastedAt(const Pointer& pointer) {
    const Vec3 offset = offsetFor(pointer);
    if (offset != m_pastedOffset || m_pastedInto != document().track()) {
        m_pastedOffset = offset;
        m_pastedInto = document().track();
        m_pasted = paste(m_pastedInto, *document().baked().types, m_stamp, offset, document().random());
    }
    return m_pasted;
}

std::optional<Edited> StampTool::preview(const Pointer& hover) {
    const Result<Edited>& pasted = pastedAt(hover);
    return pasted ? std::optional(*pasted) : std::nullopt;
}

std::unique_ptr<Gesture> StampTool::press(const Pointer& /*pointer*/) {
    return std::make_unique<PlaceGesture>(*this);
}

void StampTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (hover == nullptr || !m_pastedOffset) {
        return;
    }
    const Result<> allowed = m_pasted.and_then([&](const Edited& pasted) { return document().allows(pasted.track); });
    if (!allowed && m_pastedInto == document().track()) {
        markBox(overlay, {m_bounds.min + offsetFor(*hover), m_bounds.max + offsetFor(*hover)}, refusedColour);
        overlay.labels.push_back({hover->ground(), QString::fromStdString(allowed.error().message), refusedColour});
    }
}

bool StampTool::reorient(Reorientation reorientation) {
    carry(reoriented(m_stamp, reorientation), m_use);
    return true;
}

bool StampTool::deleteLast() {
    finish();
    return true;
}

} // namespace chicane
