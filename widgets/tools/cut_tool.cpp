#include "widgets/tools/cut_tool.h"

#include "core/edits/map_edits.h"
#include "core/edits/roads/stunt_edits.h"
#include "formats/packs/virtualboy/stage_check.h"

#include <QtConcurrentRun>

namespace chicane {
namespace {

constexpr QColor cutColour{120, 220, 255};
constexpr QColor offenderColour{255, 72, 72};

/// From 1, since the start is always a cut. The stage must have two stations.
int stationNearest(const vb::Stage& stage, const Pointer& pointer) {
    const auto miss = [&](const vb::Stretch& station) { return pointer.missOf(station.from); };
    return std::ranges::min_element(stage.course.stations().subspan(1), {}, miss)->station;
}

/// Its cuts, with one taken away and one added.
std::vector<Vec3> cutsOf(vb::Stage stage, std::optional<int> without, std::optional<int> with) {
    std::erase_if(stage.segments, [&](const vb::Segment& segment) {
        return segment.firstStation == without || segment.firstStation == with;
    });
    if (with) {
        stage.segments.insert(std::ranges::upper_bound(stage.segments, *with, {}, &vb::Segment::firstStation), {*with});
    }
    return stage.cuts();
}

void markCut(Overlay& overlay, const vb::Stretch& station, const QColor& colour) {
    overlay.lines.push_back(
        {{station.from - station.fromSide * 1.5, station.from + station.fromSide * 1.5}, colour, 3});
}

CutTool::Layout layoutOf(const Baked& baked) {
    CutTool::Layout layout{.route = baked.level.route, .isCutByHand = !baked.track.cuts.empty()};
    layout.stage = vb::layOutStage(withoutStunts(baked).level, baked.track.cuts).map([&](vb::Stage stage) {
        layout.problems = vb::checkStage(baked, stage);
        std::ranges::copy(vb::lostStunts(baked), std::back_inserter(layout.problems));
        return std::make_shared<const vb::Stage>(std::move(stage));
    });
    return layout;
}

} // namespace

CutTool::CutTool(Document& document, const std::function<void()>& onLaidOut)
    : Tool(document, {"segments", "Virtual Boy Cuts", Qt::Key_Q, {}, "Move Cuts"}) {
    QObject::connect(&m_watcher, &QFutureWatcherBase::finished, [this, onLaidOut] {
        m_isLayingOut = false;
        if (m_layout.route != subject().level.route) {
            m_layout = m_watcher.result();
        }
        onLaidOut();
    });
}

const Baked& CutTool::subject() const {
    const Baked& shown = document().shown();
    return isQuickToCheck(shown) || shown.track.cuts != document().track().cuts ? shown : document().baked();
}

const CutTool::Layout& CutTool::layout() const {
    constexpr double shortRoute = 60 * cellSize;
    const Baked& baked = subject();
    if (m_layout.route == baked.level.route) {
        return m_layout;
    }
    if (isQuickToCheck(baked) && baked.arcs.empty() && !baked.track.terrain &&
        baked.level.route->length <= shortRoute) {
        m_layout = layoutOf(baked);
    } else if (!std::exchange(m_isLayingOut, true)) {
        m_watcher.setFuture(QtConcurrent::run([snapshot = baked] { return layoutOf(snapshot); }));
    }
    return m_layout;
}

void CutTool::markStage(Overlay& overlay) const {
    if (!stage()) {
        return;
    }
    const vb::Stage& laidOut = **stage();
    std::vector<bool> offends(laidOut.segments.size());
    for (int index = 0; index < laidOut.segmentCount(); ++index) {
        const vb::Window window = laidOut.windowAt(index);
        for (const int resident : window.segments) {
            offends[resident] = offends[resident] || !window.fits();
        }
    }
    for (const vb::Stretch& stretch : laidOut.course.stretches()) {
        if (offends[laidOut.segmentOf(stretch.station)]) {
            overlay.patches.push_back({{stretch.from - stretch.fromSide, stretch.from + stretch.fromSide,
                                        stretch.to + stretch.toSide, stretch.to - stretch.toSide},
                                       QColor(255, 72, 72, 130),
                                       Qt::transparent});
        }
    }
    for (int index = 0; index < laidOut.segmentCount(); ++index) {
        markCut(overlay, laidOut.course.stations()[laidOut.segments[index].firstStation], cutColour);
        overlay.labels.push_back(
            {laidOut.middleOf(index), QString::number(index + 1), offends[index] ? offenderColour : cutColour, true});
    }
}

QString CutTool::hint() const {
    return "Drag a cut along the route, or click the route to add one. {delete} removes the one that you last touched.";
}

std::optional<int> CutTool::segmentUnder(const Pointer& pointer) const {
    const vb::Stage& laidOut = **stage();
    for (int index = 1; index < laidOut.segmentCount(); ++index) {
        const vb::Stretch& station = laidOut.course.stations()[laidOut.segments[index].firstStation];
        if (pointer.touches(pointer.nearestOn(station.from - station.fromSide, station.from + station.fromSide))) {
            return index;
        }
    }
    return std::nullopt;
}

std::unique_ptr<Gesture> CutTool::press(const Pointer& pointer) {
    if (isLayoutStale()) {
        return refusal(Layout{}.stage.error());
    }
    if (!stage()) {
        return refusal(stage().error());
    }
    const SharedStage before = *stage();
    const std::optional<int> segment = segmentUnder(pointer);
    const std::optional<int> held = segment ? std::optional(before->segments[*segment].firstStation) : std::nullopt;
    if (before->course.stationCount() < 2 ||
        (!held && pointer.missOf(before->course.stations()[stationNearest(*before, pointer)].from) > cellSize)) {
        return refusal({"Cuts go across the route's main way"});
    }
    return gesture(held ? "Move Cut" : "Add Cut", [this, before, held](const Pointer& at) -> Result<Track> {
        m_chosenStation = held && !at.dragged ? *held : stationNearest(*before, at);
        if (m_chosenStation == held) {
            return document().track();
        }
        return setCuts(document().track(), cutsOf(*before, held, m_chosenStation));
    });
}

void CutTool::mark(Overlay& overlay, const Pointer* hover) const {
    if (!stage()) {
        return;
    }
    const vb::Stage& laidOut = **stage();
    const std::optional<int> under = hover != nullptr ? segmentUnder(*hover) : std::nullopt;
    for (int index = 1; index < laidOut.segmentCount(); ++index) {
        const int station = laidOut.segments[index].firstStation;
        overlay.handles.push_back({laidOut.course.stations()[station].from, Overlay::Knob::Round,
                                   station == m_chosenStation ? accentColour : cutColour, index == under});
    }
    if (hover != nullptr && !under && laidOut.course.stationCount() > 1) {
        const vb::Stretch& station = laidOut.course.stations()[stationNearest(laidOut, *hover)];
        if (hover->missOf(station.from) <= cellSize) {
            markCut(overlay, station, accentColour);
        }
    }
}

bool CutTool::deleteLast() {
    const std::optional<int> station = std::exchange(m_chosenStation, std::nullopt);
    if (!station || isLayoutStale() || !stage() ||
        std::ranges::count((*stage())->segments, *station, &vb::Segment::firstStation) == 0) {
        return false;
    }
    document().apply("Remove Cut", setCuts(document().track(), cutsOf(**stage(), station, std::nullopt)));
    return true;
}

} // namespace chicane
