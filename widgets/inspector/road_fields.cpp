#include "widgets/inspector/road_fields.h"

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/chain_edits.h"
#include "core/edits/roads/roadside_edits.h"
#include "core/edits/roads/style_edits.h"
#include "widgets/document/wording.h"

namespace chicane {

Field styleField(const KnownStyles& styles, const std::vector<const ArcRoad*>& roads) {
    std::vector<std::string> names;
    QStringList labels;
    for (const auto& [name, style] : styles) {
        names.push_back(storedStyleName(name));
        labels.push_back(textOf(name));
    }
    const std::string own = storedStyleName(roads.front()->style);
    if (styles.lacksStyleOf(*roads.front())) {
        names.push_back(own);
        labels.push_back(textOf(own) + " (missing)");
    }
    std::set<ObjectRef> refs;
    std::ranges::transform(roads, std::inserter(refs, refs.end()), [](const ArcRoad* road) { return refOf(*road); });
    const auto choose = [refs, names](const Track& track, int index) {
        return changeEach<ArcRoad>(track, refs, [&](ArcRoad& road) { road.style = names[index]; });
    };
    return {"Style", Field::Choice{static_cast<int>(std::ranges::find(names, own) - names.begin()), labels, choose},
            std::ranges::any_of(roads, [&](const ArcRoad* road) { return storedStyleName(road->style) != own; })};
}

void addMeasureFields(Fields& fields, const ArcRoad& road, const std::set<std::size_t>& points) {
    const auto present = [id = road.id](const Track& track) { return *track.arcRoads.find(id); };
    if (points.empty() && road.spec().sound()) {
        const auto scale = [present](const Track& track, double length) {
            return putObject(track, scaledBy(present(track), length / lengthOf(present(track))));
        };
        fields.push_back({"Length", Field::Number{lengthOf(road), "u", {1, mostArcLength}, 0, scale}});
    }
    if (points.size() != 1 || road.points.size() < 2 || (*points.begin() == 0 && !road.closed)) {
        return;
    }
    const std::size_t point = *points.begin();
    const auto add = [&](const QString& label, double PieceMeasures::* measure, double scale, const QString& unit,
                         Range range) {
        const auto set = [=](const Track& track, double typed) {
            PieceMeasures measures = measuresUpTo(present(track), point);
            measures.*measure = typed / scale;
            return withMeasuresUpTo(present(track), point, measures).and_then([&](const ArcRoad& changed) {
                return putObject(track, changed);
            });
        };
        fields.push_back({label, Field::Number{measuresUpTo(road, point).*measure * scale, unit, range, 1, set}});
    };
    fields.push_back({"The piece up to it"});
    add("Radius right", &PieceMeasures::radius, 1, "u", {-1e7, 1e7});
    add("Length", &PieceMeasures::length, 1, "u", {1, longestArcPiece});
    add("Gradient", &PieceMeasures::gradient, 100, "%", {-100, 100});
}

namespace {

/// The pieces that some points stand for.
std::vector<std::size_t> piecesAt(const ArcRoad& road, const std::set<std::size_t>& points) {
    std::vector<std::size_t> starts;
    for (std::size_t piece = 0; piece < road.pieceCount(); ++piece) {
        if (points.empty() ||
            (points.contains(piece) && (points.size() == 1 || points.contains((piece + 1) % road.points.size())))) {
            starts.push_back(piece);
        }
    }
    return starts;
}

QString stretchHeading(const QString& subject, const std::set<std::size_t>& points) {
    return subject + (points.empty() ? "" : points.size() == 1 ? " up to the next point" : " between these points");
}

} // namespace

void addStretchFields(Fields& fields, const KnownStyles& styles, const ArcRoad& road,
                      const std::set<std::size_t>& points) {
    const std::vector<std::size_t> starts = piecesAt(road, points);
    if (points.empty() || starts.empty()) {
        return;
    }
    const auto setting = [&]<typename Value>(Value RoadPoint::* part) {
        return [starts, part, ref = refOf(road)](const Track& track, const Value& value) {
            return changeEach<ArcRoad>(track, {ref}, [&](ArcRoad& changed) {
                std::ranges::for_each(starts, [&](std::size_t piece) { changed.points[piece].*part = value; });
            });
        };
    };
    const RoadPoint& first = road.points[starts.front()];
    const auto isMixed = [&](auto part) {
        return std::ranges::any_of(starts, [&](std::size_t piece) { return road.points[piece].*part != first.*part; });
    };
    QStringList labels{"As the road"};
    std::ranges::transform(styles, std::back_inserter(labels), [](const auto& style) { return textOf(style.first); });
    const auto choose = [labels, set = setting(&RoadPoint::style)](const Track& track, int index) {
        return set(track, index == 0 ? "" : labels[index].toStdString());
    };
    fields.push_back({stretchHeading("The road", points)});
    fields.push_back({"Its style",
                      Field::Choice{static_cast<int>(std::max<qsizetype>(0, labels.indexOf(textOf(first.style), 1))),
                                    labels, choose},
                      isMixed(&RoadPoint::style)});
    fields.push_back({"Gap", Field::Flag{first.isGap, setting(&RoadPoint::isGap)}, isMixed(&RoadPoint::isGap)});
}

void addSurroundingFields(Fields& fields, const ArcRoad& road, const std::set<std::size_t>& points) {
    const std::vector<std::size_t> starts = piecesAt(road, points);
    if (starts.empty()) {
        return;
    }
    const auto add = [&](const QString& label, const QStringList& options, const auto& stateOf, const auto& set,
                         bool needsTerrain) {
        const auto choose = [starts, set, needsTerrain, ref = refOf(road)](Track track, int state) {
            if (needsTerrain && !track.terrain) {
                track.terrain.emplace();
            }
            return changeEach<ArcRoad>(track, {ref}, [&](ArcRoad& changed) {
                std::ranges::for_each(starts, [&](std::size_t piece) { set(changed.points[piece], state); });
            });
        };
        const int first = stateOf(road.points[starts.front()]);
        fields.push_back(
            {label, Field::Choice{first, options, choose},
             std::ranges::any_of(starts, [&](std::size_t piece) { return stateOf(road.points[piece]) != first; })});
    };
    fields.push_back({stretchHeading("Surroundings", points)});
    add(
        "Earthworks", {"By its depth", "Cutting or embankment", "Bridge", "Tunnel"},
        [](const RoadPoint& point) { return static_cast<int>(point.earthwork); },
        [](RoadPoint& point, int state) { point.earthwork = static_cast<Earthwork>(state); }, true);
    for (int index = 0; index < static_cast<int>(Roadside::Count); ++index) {
        const auto row = static_cast<Roadside>(index);
        const auto sidesOf = [name = std::string(nameOf(row))](const RoadPoint& point) {
            const auto isOn = [&](const auto& switches) { return switches.contains(name) && switches.at(name); };
            return (isOn(point.roadside.sides[0]) ? 1 : 0) + (isOn(point.roadside.sides[1]) ? 2 : 0);
        };
        add(
            labelOf(row), {"None", "Left", "Right", "Both sides"}, sidesOf,
            [row](RoadPoint& point, int sides) {
                setRoadside(point, 0, row, (sides & 1) != 0);
                setRoadside(point, 1, row, (sides & 2) != 0);
            },
            false);
    }
}

void addBandFields(Fields& fields, const RoadStyle& style, const ArcRoad& road, const std::set<std::size_t>& points) {
    const std::vector<std::size_t> starts = piecesAt(road, points);
    if (starts.empty() || style.bands.empty()) {
        return;
    }
    fields.push_back({stretchHeading("Bands", points)});
    for (const RoadBand& band : style.bands) {
        for (const std::size_t side : {0, 1}) {
            const auto stateAt = [&](std::size_t piece) {
                const auto& switches = road.points[piece].bands.sides[side];
                return !switches.contains(band.name) ? 0 : switches.at(band.name) ? 1 : 2;
            };
            const auto choose = [starts, side, name = band.name, ref = refOf(road)](const Track& track, int state) {
                return changeEach<ArcRoad>(track, {ref}, [&](ArcRoad& changed) {
                    for (const std::size_t piece : starts) {
                        auto& switches = changed.points[piece].bands.sides[side];
                        switches.erase(name);
                        if (state != 0) {
                            switches.emplace(name, state == 1);
                        }
                    }
                });
            };
            fields.push_back({(side == 0 ? "Left " : "Right ") + textOf(band.name),
                              Field::Choice{stateAt(starts.front()), {"As the style", "On", "Off"}, choose},
                              std::ranges::any_of(starts, [&](std::size_t piece) {
                                  return stateAt(piece) != stateAt(starts.front());
                              })});
        }
    }
}

} // namespace chicane
