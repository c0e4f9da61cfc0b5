#include "widgets/tools/stunt_tool.h"

#include "drawing/track_marks.h"
#include "widgets/gestures/picking.h"

namespace chicane {

namespace {

QString dialText(const StuntSpec& spec, std::size_t index) {
    const StuntDial dial = dialsOf(spec.piece)[index];
    return textOf(dial.label) + ' ' +
           (dial.unit == "u" ? metresText(spec.sizes[index]) : QString::number(spec.sizes[index]) + textOf(dial.unit));
}

void markStuntGrip(Overlay& overlay, const Vec3& place, const QString& text, bool isLit) {
    overlay.handles.push_back({place, Overlay::Knob::Diamond, isLit ? handleColour : accentColour, true});
    overlay.labels.push_back({.position = place, .text = text, .colour = accentColour, .isBelow = true});
}

void markStuntOutline(Overlay& overlay, const ArcRoad& piece) {
    const std::vector<ArcStation> stations = piece.spec().sound() ? stationsOf(piece) : std::vector<ArcStation>{};
    std::array<Overlay::Line, 2> edges{{{{}, accentColour}, {{}, accentColour}}};
    for (const std::size_t cut : stations.empty() ? std::vector<std::size_t>{} : cutsOf(stations, 14)) {
        const Vec3 half = stations[cut].across() * (stations[cut].width / 2);
        edges[0].points.push_back(stations[cut].position - half);
        edges[1].points.push_back(stations[cut].position + half);
        overlay.lines.push_back({{edges[0].points.back(), edges[1].points.back()}, QColor(255, 176, 32, 130), 1});
    }
    overlay.lines.insert(overlay.lines.end(), edges.begin(), edges.end());
}

} // namespace

/// Turns one dial to where its grip comes nearest to the pointer. With no dial, it only places the piece.
class StuntTool::Sizing final : public Gesture {
public:
    Sizing(StuntTool& tool, Made made, std::optional<std::size_t> dial)
        : Gesture((dial ? "Size " : "Add ") + titleCase(labelOf(made.spec.piece))),
          m_tool(tool),
          m_made(std::move(made)),
          m_dial(dial) {}

    Result<Track> drag(const Pointer& pointer) override {
        if (m_dial && pointer.dragged) {
            for (const double steps : {16.0, 4.0, 1.0}) {
                while (stepTowards(pointer, steps) || stepTowards(pointer, -steps)) {
                }
            }
        }
        return putStunt(m_tool.document().track(), m_made.placed.road);
    }

    void mark(Overlay& overlay) const override {
        if (m_dial) {
            markStuntGrip(overlay, m_made.placed.grips[*m_dial], dialText(m_made.spec, *m_dial), true);
        }
    }

    void accepted() override { m_tool.keep(m_made); }

private:
    bool stepTowards(const Pointer& pointer, double steps) {
        const StuntDial dial = dialsOf(m_made.spec.piece)[*m_dial];
        StuntSpec spec = m_made.spec;
        spec.sizes[*m_dial] = std::clamp(spec.sizes[*m_dial] + steps * dial.step, dial.range.least, dial.range.most);
        Result<PlacedStunt> placed = placeStunt(m_made.site, spec);
        if (!placed || pointer.distanceTo(placed->grips[*m_dial]) >= pointer.distanceTo(m_made.placed.grips[*m_dial])) {
            return false;
        }
        m_made.spec = spec;
        m_made.placed = std::move(*placed);
        return true;
    }

    StuntTool& m_tool;
    Made m_made;
    std::optional<std::size_t> m_dial;
};

bool StuntTool::hasLast() const {
    const ArcRoad* road = m_last ? document().track().arcRoads.find(m_last->placed.road.id) : nullptr;
    return road != nullptr && *road == m_last->placed.road;
}

void StuntTool::keep(Made made) {
    made.placed.road = *document().track().arcRoads.find(made.placed.road.id);
    m_last = std::move(made);
}

QString StuntTool::hint() const {
    return hasLast()
               ? "Drag a diamond to size it, or click the road for another. {flipAcross} swaps its side. Enter leaves "
                 "it as ordinary points."
               : "Click an arc road where the piece is to begin, or click the road's end. {flipAcross} swaps its side.";
}

std::optional<std::size_t> StuntTool::gripUnder(const Pointer& pointer) const {
    for (std::size_t dial = 0; dial < 2 && hasLast(); ++dial) {
        if (pointer.distanceTo(m_last->placed.grips[dial]) <= 1.3 * pointer.reach) {
            return dial;
        }
    }
    return std::nullopt;
}

Result<StuntTool::Made> StuntTool::madeAt(const Pointer& pointer) const {
    const Track& track = document().track();
    const std::optional<CurveHit> hit = curveUnder(track, pointer, CategorySet::allBut(Category::ArcRoad), true);
    const ArcRoad* road = hit ? track.arcRoads.find(hit->chain.id) : nullptr;
    if (road == nullptr || !road->spec().sound()) {
        return fail("{}", track.arcRoads.empty() ? "A stunt goes on an arc road: draw one first, with the Arc Road tool"
                                                 : "A stunt goes on an arc road: click one");
    }
    StuntSite site{*road, hit->place};
    for (const std::size_t end : {std::size_t{0}, road->points.size() - 1}) {
        if (!road->closed && glm::distance(road->points[end].position, hit->position) <
                                 road->points[end].width + 2 * pointer.reachAt(hit->position)) {
            site.place = static_cast<double>(end);
        }
    }
    if (const Route& route = *document().baked().level.route; !route.empty()) {
        const std::int32_t edge = route.nearestEdge(hit->position);
        site.runsBack = route.distanceToEdge(edge, hit->position) < roadWidth &&
                        glm::dot(route.edges[edge].direction, BeamPath(road->spec()).frameAt(hit->place).tangent) < 0;
    }
    StuntSpec spec = StuntSpec::usual(m_piece, track.car.spec);
    spec.goesLeft = m_goesLeft;
    return placeStunt(site, spec).map([&](const PlacedStunt& placed) { return Made{site, spec, placed}; });
}

std::unique_ptr<Gesture> StuntTool::press(const Pointer& pointer) {
    const std::optional<std::size_t> dial = gripUnder(pointer);
    const Result<Made> made = dial ? *m_last : madeAt(pointer);
    return made ? std::make_unique<Sizing>(*this, *made, dial) : refusal(made.error());
}

bool StuntTool::reorient(Reorientation /*reorientation*/) {
    m_goesLeft = !m_goesLeft;
    if (hasLast()) {
        Made made = *m_last;
        made.spec.goesLeft = m_goesLeft;
        const Result<Track> edit = placeStunt(made.site, made.spec).and_then([&](const PlacedStunt& placed) {
            made.placed = placed;
            return putStunt(document().track(), placed.road);
        });
        if (document().apply("Swap the Stunt's Side", edit)) {
            keep(made);
        }
    }
    return true;
}

void StuntTool::mark(Overlay& overlay, const Pointer* hover) const {
    const std::optional<std::size_t> under = hover != nullptr ? gripUnder(*hover) : std::nullopt;
    for (std::size_t dial = 0; dial < 2 && hasLast() && &document().shown() == &document().baked(); ++dial) {
        markStuntGrip(overlay, m_last->placed.grips[dial], dialText(m_last->spec, dial), dial == under);
    }
    if (hover == nullptr || under) {
        return;
    }
    const Result<Made> made = madeAt(*hover);
    const Result<Track> edit =
        made.and_then([&](const Made& own) { return putStunt(document().track(), own.placed.road); });
    if (edit) {
        markStuntOutline(overlay, made->placed.piece);
    } else if (!hasLast() && (document().track().arcRoads.empty() ||
                              curveUnder(document().track(), *hover, CategorySet::allBut(Category::ArcRoad), true))) {
        overlay.labels.push_back({hover->floor(), textOf(edit.error().message), refusedColour});
    }
}

} // namespace chicane
