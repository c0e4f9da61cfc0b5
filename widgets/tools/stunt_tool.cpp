#include "widgets/tools/stunt_tool.h"

#include "core/baking/roads/road_graph.h"
#include "core/edits/objects/road_riders.h"
#include "drawing/track_marks.h"
#include "widgets/gestures/picking.h"

namespace chicane {

namespace {

QString dialText(const StuntSpec& spec, std::size_t index) {
    const StuntDial dial = dialsOf(spec.piece)[index];
    return textOf(dial.label) + ' ' +
           (dial.unit == "u" ? lengthText(spec.sizes[index]) : QString::number(spec.sizes[index]) + textOf(dial.unit));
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
        return m_tool.trackWith(m_made);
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
        Result<Made> made = m_made.as(spec);
        if (!made ||
            pointer.distanceTo(made->placed.grips[*m_dial]) >= pointer.distanceTo(m_made.placed.grips[*m_dial])) {
            return false;
        }
        m_made = std::move(*made);
        return true;
    }

    StuntTool& m_tool;
    Made m_made;
    std::optional<std::size_t> m_dial;
};

Result<StuntTool::Made> StuntTool::Made::as(const StuntSpec& other) const {
    return std::visit([&](const auto& own) { return placeStunt(own, other); }, site).map([&](const PlacedStunt& again) {
        return Made{site, other, again};
    });
}

Result<Track> StuntTool::trackWith(const Made& made) const {
    const auto* straight = std::get_if<TileStraight>(&made.site);
    const Track& before = document().track();
    const Result<Track> after = straight != nullptr ? putStunt(before, document().assets(), *straight, made.placed.road)
                                                    : putStunt(before, made.placed.road);
    // When the same piece takes another size or side, its boost pad goes with it.
    const ArcRoad* old = before.arcRoads.find(made.placed.road.id);
    const bool isSamePiece = old != nullptr && old->points.size() == made.placed.road.points.size();
    return after && isSamePiece ? withRidersCarried(before, *after) : after;
}

bool StuntTool::hasLast() const {
    const ArcRoad* road = m_last ? document().track().arcRoads.find(m_last->placed.road.id) : nullptr;
    return road != nullptr && *road == m_last->placed.road && document().track().tiles == m_last->tilesAfter;
}

void StuntTool::keep(Made made) {
    made.placed.road = *document().track().arcRoads.find(made.placed.road.id);
    made.tilesAfter = document().track().tiles;
    m_last = std::move(made);
    // Its points would hide its handles.
    document().select({});
}

QString StuntTool::hint() const {
    return hasLast()
               ? "Drag a diamond to size it, or click the road for another. {flipAcross} swaps its side. Enter leaves "
                 "it as ordinary points."
               : "Click a road where the piece is to begin, or click an arc road's end. {flipAcross} swaps its side.";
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
    StuntSpec spec = StuntSpec::usual(m_piece, track.car.spec);
    spec.goesLeft = m_goesLeft;
    if (road == nullptr || !road->spec().sound()) {
        const std::optional<Cell> cell = tileUnder(document().baked(), pointer);
        const std::optional<TileStraight> straight =
            cell ? straightThrough(document().baked(), *cell, {}) : std::nullopt;
        return straight ? Made{*straight}.as(spec) : fail("Click an arc road, or a straight of tiles");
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
    return Made{site}.as(spec);
}

std::unique_ptr<Gesture> StuntTool::press(const Pointer& pointer) {
    const std::optional<std::size_t> dial = gripUnder(pointer);
    Result<Made> made = dial ? *m_last : madeAt(pointer);
    if (auto* straight = made && !dial ? std::get_if<TileStraight>(&made->site) : nullptr) {
        made->placed.road.id = straight->roadId = document().newId();
    }
    return made ? std::make_unique<Sizing>(*this, *made, dial) : refusal(made.error());
}

bool StuntTool::reorient(Reorientation /*reorientation*/) {
    m_goesLeft = !m_goesLeft;
    if (hasLast()) {
        StuntSpec spec = m_last->spec;
        spec.goesLeft = m_goesLeft;
        const Result<Made> made = m_last->as(spec);
        if (document().apply("Swap the Stunt's Side", made.and_then([&](const Made& own) { return trackWith(own); }))) {
            keep(*made);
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
        made.and_then([&](const Made& own) { return own.site.index() == 0 ? trackWith(own) : document().track(); });
    if (edit) {
        markStuntOutline(overlay, made->placed.piece);
    } else if (!hasLast() && RoadGraph(document().baked()).centreNear(hover->surface())) {
        overlay.labels.push_back({hover->floor(), textOf(edit.error().message), refusedColour});
    }
}

} // namespace chicane
