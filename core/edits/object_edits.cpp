#include "core/edits/object_edits.h"

#include "core/model/limits.h"

namespace chicane {
namespace {

template <typename Object>
Result<Track> putValid(Track track, ObjectTable<Object> Track::* table, Object object) {
    if (const Result<> valid = validate(object); !valid) {
        return failure(valid);
    }
    (track.*table).put(std::move(object));
    return validateObjectCount(objectCount(track)).map([&] { return track; });
}

} // namespace

Result<Track> putObject(Track track, Waypoint waypoint) {
    return putValid(std::move(track), &Track::waypoints, std::move(waypoint));
}

Result<Track> putObject(Track track, Ramp ramp) {
    return putValid(std::move(track), &Track::ramps, std::move(ramp));
}

Result<Track> putObject(Track track, Beam beam) {
    const BeamSpec spec = beam.spec();
    const Beam* old = track.beams.find(beam.id);
    if (spec.faultCount() > (old == nullptr ? 0 : old->spec().faultCount())) {
        std::size_t piece = 0;
        while (spec.fault(piece) == PieceFault::None) {
            ++piece;
        }
        return fail("{}", describe(spec.fault(piece)));
    }
    return putValid(std::move(track), &Track::beams, std::move(beam));
}

Result<Track> setRaceRules(Track track, RaceRules race) {
    track.race = std::move(race);
    return validate(track.race).map([&] { return track; });
}

Result<Track> setCar(Track track, CarChoice car) {
    track.car = std::move(car);
    return validate(track.car.spec).map([&] { return track; });
}

Result<Track> removeRamp(Track track, const std::string& id) {
    track.ramps.erase(id);
    return track;
}

std::string_view describe(PieceFault fault) {
    switch (fault) {
    case PieceFault::SamePlace:
        return "Two points of the beam are in the same place: move one";
    case PieceFault::NoSpeed:
        return "A point of the beam has no speed, and so no direction: drag out its velocity";
    case PieceFault::TurnsBack:
        return "The velocity is over 150° from the line between the points: turn it, or add a point between";
    case PieceFault::None:
        break;
    }
    return {};
}

Beam withPointInserted(Beam beam, double place) {
    const BeamPath path(beam.spec());
    const CurveFrame frame = path.frameAt(place);
    const std::size_t piece = std::min(static_cast<std::size_t>(place), path.spec().pieceCount() - 1);
    beam.points.insert(beam.points.begin() + piece + 1,
                       BeamPoint{{frame.position, frame.tangent * path.speedAt(place)}});
    return beam;
}

Result<Track> removeBeamPoint(Track track, const std::string& id, std::size_t index) {
    const Beam* old = track.beams.find(id);
    if (old == nullptr || index >= old->points.size()) {
        return track;
    }
    if (old->points.size() <= 2) {
        return removeBeam(std::move(track), id);
    }
    Beam beam = *old;
    beam.points.erase(beam.points.begin() + index);
    return putObject(std::move(track), std::move(beam));
}

Result<Track> removeBeam(Track track, const std::string& id) {
    track.beams.erase(id);
    return track;
}

} // namespace chicane
