#include "widgets/gestures/object_marks.h"

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/object_edits.h"
#include "drawing/track_marks.h"
#include "widgets/document/wording.h"
#include "widgets/gestures/aiming.h"
#include "widgets/gestures/selection_marks.h"
#include "widgets/gestures/tool.h"

#include <QStringList>
#include <set>

namespace chicane {
namespace {

constexpr QColor leavingColour{255, 200, 235, 200};
constexpr QColor arrivingColour{205, 255, 190, 200};

void markWaypoints(Overlay& overlay, const Baked& shown, const Box& region, bool isInHand) {
    const std::set<std::string_view> onRoute(shown.waypointIds.begin(), shown.waypointIds.end());
    for (const Waypoint& waypoint : shown.track.waypoints) {
        const bool reached = onRoute.contains(waypoint.id);
        for (const std::string& id : waypoint.next) {
            if (const Waypoint* next = shown.track.waypoints.find(id); next != nullptr && !reached) {
                overlay.lines.push_back({{waypoint.position, next->position}, refusedColour, 1.6, true});
            }
        }
        if (!isOver({waypoint.position, waypoint.position}, region)) {
            continue;
        }
        const QColor colour = reached ? handleColour : refusedColour;
        const bool isStart = reached && waypoint.id == shown.waypointIds.front();
        overlay.handles.push_back({.position = waypoint.position,
                                   .colour = isStart ? startColour : colour,
                                   .mostRadius = isStart || isInHand ? infinity : 2.5,
                                   .isOptional = reached && !isStart && !isInHand});
    }
}

/// Those of beams always show. Walls and arc roads can be seen without theirs, which would only crowd the view.
void markChainPoints(Overlay& overlay, const Document& document, const Box& region, std::optional<Category> inHand) {
    constexpr double longestHandle = beamSpeedRange.most * velocityHandleSeconds;
    const Selection& selection = document.shownSelection();
    forEachChain(document.shown().track, [&](const auto& chain) {
        const bool isSelected = selection.has(refOf(chain));
        if (document.visibility().hidden.has(chain.category) ||
            (chain.category != Category::Beam && chain.category != inHand && !isSelected)) {
            return;
        }
        for (const auto& point : chain.points) {
            if (isOver({point.position, point.position}, region.grown(longestHandle))) {
                markChainPoint(overlay, point, false);
            }
        }
    });
}

void markNames(Overlay& overlay, const Document& document, const Box& region) {
    const Selection& selection = document.shownSelection();
    forEachObject(document.shown().track, [&](const auto& object) {
        if (object.tags.name.empty() || document.visibility().hidden.has(object.category)) {
            return;
        }
        const Vec3 position = object.placement().position;
        const bool isTheSelection = selection.objects.size() == 1 && selection.has(refOf(object));
        if (isOver({position, position}, region)) {
            // Labels that come first are the last to be left out.
            overlay.labels.insert(
                isTheSelection ? overlay.labels.begin() : overlay.labels.end(),
                {position, QString::fromStdString(object.tags.name), handleColour, true, false, true});
        }
    });
}

QString radiusText(double radius) {
    constexpr double asGoodAsStraight = 1e5;
    return radius > asGoodAsStraight ? "straight" : QString("r %1 u").arg(radius, 0, 'f', 1);
}

void markArc(Overlay& overlay, const std::function<Vec3(double)>& arcAt, const QColor& colour) {
    constexpr int samples = 48;
    Overlay::Line line{{}, colour, 1.2, true};
    for (int sample = 0; sample <= samples; ++sample) {
        line.points.push_back(arcAt(static_cast<double>(sample) / samples));
    }
    overlay.lines.push_back(line);
}

} // namespace

void markObjects(Overlay& overlay, const Document& document, const Box& region, std::optional<Category> inHand) {
    const Track& track = document.shown().track;
    const Selection& selection = document.shownSelection();
    const Visibility& visibility = document.visibility();
    if (!visibility.hidden.has(Category::Waypoint)) {
        markWaypoints(overlay, document.shown(), region, inHand == Category::Waypoint);
    }
    markChainPoints(overlay, document, region, inHand);
    if (visibility.showsNames) {
        markNames(overlay, document, region);
    }
    markSelection(overlay, document.shown(), selection, region, selectedColour);
    for (const std::size_t point : selection.points()) {
        visitChain(track, *selection.objects.begin(), [&](const auto& chain) {
            if (point < chain.points.size()) {
                markChainPoint(overlay, chain.points[point], true);
            }
        });
    }
    if (const auto* road = selection.only<ArcRoad>(track);
        road != nullptr && selection.point && selection.morePoints.empty()) {
        markTightestBend(overlay, *road, *selection.point, track.car.spec);
    }
    for (const Problem& problem : document.problems()) {
        const bool isError = problem.severity == Severity::Error;
        // Other warnings are too many to mark, and stop no car.
        const bool stopsCars = problem.rule == "route-through-wall" || problem.rule == "blocked-start";
        if ((isError || stopsCars) && problem.rule != "no-start" &&
            isOver({problem.position, problem.position}, region)) {
            overlay.handles.push_back(
                {problem.position, Overlay::Knob::Alert, isError ? refusedColour : QColor(235, 140, 20)});
        }
    }
}

void markDrop(Overlay& overlay, const Vec3& point, bool selected) {
    if (overlay.ground.clearanceOf(point) <= (selected ? 0.5 : beamRideHeight)) {
        return;
    }
    const QColor colour = selected ? accentColour : QColor(245, 247, 250, 140);
    overlay.lines.push_back({{point, overlay.ground.under(point)}, colour, selected ? 1.6 : 1, true});
    if (selected) {
        constexpr double footSize = 3;
        Overlay::Patch foot{{}, QColor(0, 0, 0, 90), colour};
        for (const Side side : allSides) {
            foot.corners.push_back(overlay.ground.under(point) + sideVector(side) * footSize);
        }
        overlay.patches.push_back(foot);
    }
}

void markChainPoint(Overlay& overlay, const Vec3& position, const Vec3& tip, std::optional<double> speed,
                    bool selected) {
    markDrop(overlay, position, selected);
    overlay.lines.push_back({{position, tip}, selected ? accentColour : handleColour, 1.5});
    // A loop has so many that they would bury it.
    const double mostRadius = selected || speed ? infinity : 4;
    overlay.handles.push_back(
        {tip, Overlay::Knob::Diamond, speed ? speedColour(*speed) : handleColour, selected, mostRadius});
    overlay.handles.push_back(
        {position, Overlay::Knob::Square, selected ? accentColour : handleColour, selected, mostRadius});
    if (!selected) {
        return;
    }
    QStringList facts;
    if (speed) {
        facts.push_back(QString("%1 u/s").arg(*speed, 0, 'f', 0));
    }
    if (const long climb = std::lround(climbDegrees(tip - position)); climb != 0) {
        facts.push_back(QString("%1° %2").arg(std::abs(climb)).arg(climb > 0 ? "up" : "down"));
    }
    if (const double height = overlay.ground.clearanceOf(position);
        std::abs(height - (speed ? beamRideHeight : 0)) >= 0.5) {
        facts.push_back(QString("%1 u %2").arg(std::abs(height), 0, 'f', 0).arg(height < 0 ? "deep" : "high"));
    }
    if (!facts.isEmpty()) {
        // Above it stands the arrow that tilts it.
        overlay.labels.push_back({.position = tip, .text = facts.join(", "), .colour = handleColour, .isBelow = true});
    }
}

void markTightestBend(Overlay& overlay, const ArcRoad& road, std::size_t point, const CarSpec& car) {
    constexpr int samples = 16;
    constexpr double asGoodAsStraight = 5000;

    const std::vector<Attitude> attitudes = attitudesOf(road);
    double radius = asGoodAsStraight;
    double helpingBank = 0;
    Vec3 place{0};
    for (const std::size_t piece : {point, (point + road.points.size() - 1) % road.points.size()}) {
        if (piece >= road.pieceCount() || isStunt(road.points[piece], attitudes[piece]) ||
            pieceFault(road.points[piece], road.pieceEnd(piece)) != PieceFault::None) {
            continue;
        }
        const ArcPiece curve(road.points[piece], road.pieceEnd(piece));
        for (int sample = 0; sample < samples; ++sample) {
            // From three quarters along, so that on a circle it is clear of the piece's other labels.
            const double t = ((sample + samples * 3 / 4) % samples + 0.5) / samples;
            const CurveFrame frame = curve.frameAt(t);
            const double toRight = glm::dot(frame.curvature, rightOf(frame.tangent));
            if (std::abs(toRight) * radius > 1.001) {
                radius = 1 / std::abs(toRight);
                helpingBank =
                    glm::mix(road.points[piece].bankDegrees, road.pieceEnd(piece).bankDegrees, easedShare(t)) *
                    (toRight > 0 ? 1 : -1);
                place = frame.position;
            }
        }
    }
    if (radius < asGoodAsStraight) {
        const double speed = corneringSpeed(car, radius, helpingBank);
        const QString pace = speed >= car.topSpeed ? "flat out" : QString("up to %1 u/s").arg(speed, 0, 'f', 0);
        overlay.labels.push_back({.position = place,
                                  .text = QString("Radius %1: %2").arg(lengthText(radius), pace),
                                  .colour = accentColour,
                                  .isBelow = true});
    }
}

void markConstruction(Overlay& overlay, const ChainPoint& from, const ChainPoint& to) {
    if (const PieceFault fault = pieceFault(from, to); fault != PieceFault::None) {
        const QString reason = QString::fromStdString(std::string(describe(fault)));
        overlay.labels.push_back({(from.position + to.position) / 2.0, reason, refusedColour});
        return;
    }
    const ArcPiece piece(from, to);
    markArc(overlay, [&](double t) { return piece.leavingArcAt(t); }, leavingColour);
    if (glm::distance(piece.leavingArcAt(0.5), piece.arrivingArcAt(0.5)) < 1e-3) {
        const QString text = radiusText(piece.leavingRadius());
        overlay.labels.push_back({piece.at(0.5), text == "straight" ? text : "circle, " + text, handleColour});
        return;
    }
    markArc(overlay, [&](double t) { return piece.arrivingArcAt(t); }, arrivingColour);
    overlay.labels.push_back({piece.leavingArcAt(0.4), radiusText(piece.leavingRadius()), leavingColour});
    overlay.labels.push_back({piece.arrivingArcAt(0.6), radiusText(piece.arrivingRadius()), arrivingColour});
}

} // namespace chicane
