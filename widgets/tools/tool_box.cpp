#include "widgets/tools/tool_box.h"

#include "drawing/track_marks.h"
#include "widgets/document/wording.h"
#include "widgets/gestures/object_marks.h"
#include "widgets/gestures/picking.h"
#include "widgets/gestures/roll_handle.h"
#include "widgets/tools/ramp_tool.h"
#include "widgets/tools/select_tool.h"
#include "widgets/tools/teleporter_tool.h"
#include "widgets/tools/tile_tools.h"
#include "widgets/tools/waypoint_tool.h"

#include "drawing/covered_marks.h"
#include <QMouseEvent>

namespace chicane {
namespace {

/// The roll handle may lie on the gizmo, and comes first.
std::optional<Gizmo::Part> gizmoPartUnder(const Gizmo& gizmo, const Pointer& pointer, const Tool& tool,
                                          const Document& document) {
    const std::optional<RollHandle> roll =
        tool.look().id == "arc-road" ? RollHandle::of(document.track(), document.selection()) : std::nullopt;
    return roll && pointer.touches(roll->knob()) ? std::nullopt : gizmo.partUnder(pointer);
}

bool canWorkOn(const Tool& tool, const Selection& selection) {
    const auto isOwn = [&](const ObjectRef& object) { return object.category == tool.look().worksOn; };
    return tool.look().id == "select" || (selection.cells.empty() && std::ranges::all_of(selection.objects, isOwn));
}

} // namespace

template <typename SomeTool, typename... Arguments>
SomeTool* ToolBox::add(Arguments&&... arguments) {
    m_tools.push_back(std::make_unique<SomeTool>(m_document, std::forward<Arguments>(arguments)...));
    return static_cast<SomeTool*>(m_tools.back().get());
}

ToolBox::ToolBox(Document& document) : m_document(document) {
    add<SelectTool>();
    m_current = add<RoadTool>(m_brush);
    add<TileTool>(m_brush);
    add<EraserTool>(m_brush);
    add<PickTool>([this](const Pointer& pointer) { pick(pointer); });
    m_arcRoadTool = add<ChainTool<ArcRoad>>(m_chainMode);
    m_stuntTool = add<StuntTool>();
    add<ChainTool<Wall>>(m_chainMode);
    add<ChainTool<Beam>>(m_chainMode);
    add<RampTool>();
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::* /*table*/) {
        if constexpr (!Object::about.toolHint.empty()) {
            add<PlaceTool<Object>>();
        }
    });
    add<TeleporterTool>();
    add<WaypointTool>();
    m_propTool = add<PropTool>();
    m_objectTool = add<ObjectTool>();
    m_pathTool = add<ChainTool<PlacedPath>>(m_chainMode);
    m_markerTool = add<MarkerTool>();
    m_terrainTool = add<TerrainTool>();
    m_sceneryTool = add<SceneryTool>();
    m_ruler = add<RulerTool>();
    m_cutTool = add<CutTool>([this] {
        Q_EMIT stageLaidOut();
        Q_EMIT changed();
    });
    m_stampTool = add<StampTool>([this] { take("select"); });

    // A gesture builds on the track as it was at the press, so it cannot outlive a change from anywhere else.
    connect(&document, &Document::trackChanged, this, [this] {
        m_gesture.reset();
        Q_EMIT changed();
    });
    connect(&document, &Document::selectionChanged, this, &ToolBox::changed);
    connect(&document, &Document::problemsChanged, this, &ToolBox::changed);
    connect(&document, &Document::replaced, this, [this] {
        finish();
        setLevel(0);
    });
}

bool ToolBox::hasBrushInHand() const {
    return dynamic_cast<const BrushTool*>(m_current) != nullptr;
}

bool ToolBox::hasChainToolInHand() const {
    return isCurrent("beam") || isCurrent("arc-road") || isCurrent("wall") || isCurrent("path");
}

void ToolBox::setChainMode(ChainMode mode) {
    m_chainMode = mode;
    if (mode == ChainMode::Sketch) {
        take("arc-road");
        return;
    }
    take(hasChainToolInHand() && mode != ChainMode::AlongRoad ? m_current->look().id : "beam");
}

void ToolBox::setLevel(int level) {
    m_level = std::clamp(level, 0, maxLevels - 1);
    if (m_pointer) {
        m_pointer->level = m_level;
        followPointer();
    }
    Q_EMIT currentChanged();
    Q_EMIT changed();
}

void ToolBox::stepLevel(int steps) {
    if (TerrainBrush* brush = terrainBrush()) {
        brush->radius =
            std::clamp(brush->radius * std::pow(1.25, steps), brushRadiusRange.least, brushRadiusRange.most);
        Q_EMIT currentChanged();
        Q_EMIT changed();
    } else {
        setLevel(m_level + steps);
    }
}

void ToolBox::setDimsOtherLevels(bool dims) {
    m_dimsOtherLevels = dims;
    Q_EMIT currentChanged();
    Q_EMIT changed();
}

void ToolBox::setSegmentsShown(bool shown) {
    m_showsSegments = shown;
    Q_EMIT changed();
}

std::optional<int> ToolBox::levelInFocus() const {
    return m_dimsOtherLevels && terrainBrush() == nullptr && (hasBrushInHand() || m_level > 0) ? std::optional(m_level)
                                                                                               : std::nullopt;
}

void ToolBox::take(const QString& id) {
    cancelGesture();
    Tool* tool = std::ranges::find(m_tools, id, [](const auto& each) { return each->look().id; })->get();
    if (tool != m_current) {
        const Selection selection = m_document.selection();
        m_document.endPreview();
        if (Tool* old = std::exchange(m_current, tool); old != m_stampTool) {
            old->finish();
        }
        m_document.select(canWorkOn(*tool, selection) ? selection : Selection{});
    }
    if (const auto tiles = m_document.assets().allTiles(); m_brush.tiles.empty() && !tiles.empty()) {
        m_brush.tiles = {tiles.front()->ref};
    }
    m_brush.shape = isCurrent("road") && m_brush.shape == BrushShape::Fill ? BrushShape::Freehand : m_brush.shape;
    followPointer();
    Q_EMIT currentChanged();
    Q_EMIT changed();
}

void ToolBox::reveal(const Selection& selection) {
    const Selection reachable = pruned(selection, m_document.track(), m_document.visibility().outOfReach());
    if (canWorkOn(*m_current, reachable)) {
        finish();
    } else {
        take("select");
    }
    m_document.select(reachable);
}

void ToolBox::paintWith(std::vector<TileRef> tiles, Tile pose) {
    m_brush.isRandom = tiles.size() > 1;
    m_brush.tiles = std::move(tiles);
    m_brush.pose = pose;
    take("tile");
}

void ToolBox::placeType(const std::string& name) {
    const KnownType* type = m_document.baked().types->named(name);
    const bool isPath = type != nullptr && type->shape == ObjectShape::Path;
    if (isPath) {
        m_pathTool->setLike({.type = name});
    } else {
        m_objectTool->setType(name);
    }
    take(isPath ? "path" : "object");
}

void ToolBox::setShape(BrushShape shape) {
    m_brush.shape = shape;
    const bool suitsTool = hasBrushInHand() && !(isCurrent("road") && shape == BrushShape::Fill);
    take(suitsTool ? m_current->look().id : "tile");
}

void ToolBox::setWidestCorner(int cells) {
    m_brush.widestCorner = cells;
    take("road");
}

void ToolBox::setRandom(bool isRandom) {
    m_brush.isRandom = isRandom;
    if (!isRandom && m_brush.tiles.size() > 1) {
        m_brush.tiles.resize(1);
    }
    take("tile");
}

void ToolBox::carry(Stamp stamp, StampTool::Use use) {
    m_stampTool->carry(std::move(stamp), use);
    take("stamp");
}

void ToolBox::setSnapping(const Snapping& snapping) {
    m_snapping = snapping;
    Q_EMIT currentChanged();
}

void ToolBox::pick(const Pointer& pointer) {
    const TileMap& tiles = m_document.track().tiles;
    if (const std::optional<Cell> cell = tileUnder(m_document.baked(), pointer)) {
        m_level = cell->level;
        paintWith({tiles.refOf(tiles.at(*cell)).whole()}, tiles.at(*cell));
    } else {
        Q_EMIT m_document.refused("There is no tile there to pick");
    }
}

void ToolBox::rightClick(const Pointer& pointer) {
    if (!m_gesture && (hasBrushInHand() || isCurrent("pick"))) {
        pick(pointer);
    } else {
        finish();
    }
}

void ToolBox::adopt(Pointer& pointer, Qt::KeyboardModifiers modifiers) const {
    pointer.modifiers = modifiers;
    pointer.snapping = modifiers.testFlag(Qt::ControlModifier) ? m_snapping.inverted() : m_snapping;
    pointer.baked = &m_document.baked();
    pointer.level = m_level;
    pointer.keepsToLevel = m_dimsOtherLevels;
}

std::optional<Gizmo> ToolBox::gizmo(const std::optional<Eye>& eye) const {
    const bool isOffered = eye && m_current->wantsGizmo() && (!m_gesture || m_heldPart);
    return isOffered ? Gizmo::of(m_document.shown().track, m_document.shownSelection(), *eye) : std::nullopt;
}

bool ToolBox::hasUseFor(const Pointer& pointer) const {
    if (pointer.seesFloor() || m_current == m_stuntTool) {
        return true;
    }
    if (m_gesture) {
        return m_heldPart || pointer.modifiers.testFlag(Qt::AltModifier);
    }
    const std::optional<Gizmo> offered = gizmo(pointer.eye);
    const bool picksChains = isCurrent("select") || (hasChainToolInHand() && m_current->wantsGizmo());
    const CategorySet leftOut = m_document.visibility().outOfReach();
    return (offered && offered->partUnder(pointer)) ||
           (picksChains && (handleUnder(m_document.track(), pointer, leftOut) ||
                            !objectUnder(m_document.baked(), pointer, leftOut).empty()));
}

void ToolBox::press(const Pointer& pointer) {
    const std::optional<Gizmo> offered = gizmo(pointer.eye);
    m_heldPart = offered ? gizmoPartUnder(*offered, pointer, *m_current, m_document) : std::nullopt;
    if (m_heldPart) {
        m_gesture = offered->press(m_document, *m_heldPart, pointer);
        return;
    }
    const std::optional<Category> worksOn = m_current->look().worksOn;
    const Result<> allowed = worksOn ? m_document.allowsChanging(*worksOn) : Result<>{};
    m_gesture = allowed ? m_current->press(pointer) : refusal(allowed.error());
}

void ToolBox::handleMouse(const QMouseEvent& event, std::optional<Pointer> pointer) {
    constexpr double clickSlopPixels = 4;
    const bool isLeft = event.button() == Qt::LeftButton;
    const bool isRelease = isLeft && event.type() == QEvent::MouseButtonRelease;
    if (pointer) {
        adopt(*pointer, event.modifiers());
        pointer = hasUseFor(*pointer) ? pointer : std::nullopt;
    }
    if (isLeft && !isRelease && pointer) {
        cancelGesture();
        m_pressPixel = event.position();
        m_dragged = false;
        press(*pointer);
    }
    if (pointer || !m_gesture) {
        m_pointer = pointer;
    }
    if (m_gesture && pointer) {
        m_dragged = m_dragged || QLineF(m_pressPixel, event.position()).length() > clickSlopPixels;
        m_pointer->dragged = m_dragged;
    }
    followPointer();
    if (m_gesture && isRelease) {
        release();
    }
    Q_EMIT changed();
}

void ToolBox::setModifiers(Qt::KeyboardModifiers modifiers) {
    if (m_pointer && m_pointer->modifiers != modifiers) {
        adopt(*m_pointer, modifiers);
        followPointer();
        Q_EMIT changed();
    }
}

void ToolBox::followPointer() {
    std::optional<Selection> selection;
    m_edit = fail("The pointer is not over the map");
    if (m_gesture) {
        m_edit = m_gesture->drag(*m_pointer);
        selection = m_gesture->selection();
    } else if (std::optional<Edited> preview = m_pointer ? m_current->preview(*m_pointer) : std::nullopt) {
        m_edit = std::move(preview->track);
        selection = std::move(preview->selection);
    }
    if (m_edit && m_document.allows(*m_edit)) {
        m_document.preview(*m_edit, std::move(selection));
    } else {
        m_document.endPreview();
    }
}

void ToolBox::release() {
    const std::unique_ptr<Gesture> ending = std::move(m_gesture);
    const auto withSelection = [&](const Track& track) {
        return Edited{track, ending->selection().value_or(m_document.selection())};
    };
    if (m_document.apply(ending->name(), m_edit.map(withSelection))) {
        ending->accepted();
    }
}

void ToolBox::mouseLeft() {
    if (!m_gesture) {
        m_pointer.reset();
        followPointer();
        Q_EMIT changed();
    }
}

bool ToolBox::cancelGesture() {
    if (!m_gesture) {
        return false;
    }
    m_gesture.reset();
    m_document.endPreview();
    m_document.select(pruned(m_document.selection(), m_document.track()));
    Q_EMIT changed();
    return true;
}

void ToolBox::finish() {
    if (!cancelGesture()) {
        m_current->finish();
        Q_EMIT changed();
    }
}

void ToolBox::reorient(Reorientation reorientation) {
    if (cancelGesture()) {
        return;
    }
    if (!m_current->reorient(reorientation) && !m_document.selection().empty()) {
        const bool turns = reorientation == Reorientation::TurnLeft || reorientation == Reorientation::TurnRight;
        m_document.performOnSelection(
            turns ? "Turn" : "Flip", [reorientation](const Baked& baked, const Selection& selection, Random&) {
                return moveSelection(baked.track, selection, motionOf(baked.track, selection, reorientation));
            });
    }
    followPointer();
    Q_EMIT changed();
}

void ToolBox::deleteSelected() {
    if (cancelGesture() || m_current->deleteLast()) {
        Q_EMIT changed();
        return;
    }
    const Selection selection = m_document.selection();
    const bool isOneObject = selection.cells.empty() && selection.objects.size() == 1;
    m_document.perform(
        isOneObject ? "Delete " + titleCase(labelOf(selection.objects.begin()->category)) : "Delete",
        [&](const Baked& baked, Random&) {
            return deleteSelection(baked.track, selection).map([](const Track& track) { return Edited{track}; });
        });
}

Overlay ToolBox::overlay(const Box& region, const std::optional<Eye>& eye) const {
    Overlay overlay{.ground = m_document.shown().level.ground};
    markTrack(overlay, m_document.shown(), region, m_document.visibility().hidden);
    markObjects(overlay, m_document, region, m_current == m_stuntTool ? std::nullopt : m_current->look().worksOn);
    if (m_showsSegments || m_current == m_cutTool) {
        m_cutTool->markStage(overlay);
    }
    const Pointer* hover = m_pointer && !m_gesture ? &*m_pointer : nullptr;
    if (const std::optional<Gizmo> offered = gizmo(eye)) {
        const std::optional<Gizmo::Part> under =
            hover != nullptr && hover->eye ? gizmoPartUnder(*offered, *hover, *m_current, m_document) : std::nullopt;
        offered->mark(overlay, m_gesture ? m_heldPart : under);
        hover = under ? nullptr : hover;
    }
    m_current->mark(overlay, hover);
    if (m_gesture) {
        m_gesture->mark(overlay);
    }
    if (m_moreMarks) {
        m_moreMarks(overlay, region);
    }
    fadeCoveredMarks(overlay, m_document.shown().level, eye ? std::optional(eye->position) : std::nullopt);
    for (Overlay::Label& label : overlay.labels) {
        label.text = label.isName ? label.text : m_document.inUnits(label.text);
    }
    return overlay;
}

std::optional<Ghost> ToolBox::ghost() const {
    return m_pointer && !m_gesture ? m_current->ghost(*m_pointer) : std::nullopt;
}

} // namespace chicane
