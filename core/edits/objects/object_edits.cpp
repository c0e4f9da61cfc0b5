#include "core/edits/objects/object_edits.h"

#include "core/edits/objects/motion.h"

namespace chicane {

std::string_view describe(PieceFault fault) {
    switch (fault) {
    case PieceFault::SamePlace:
        return "Two points are in the same place: move one";
    case PieceFault::NoSpeed:
        return "A point has no speed, and so no direction: drag out its velocity";
    case PieceFault::TurnsBack:
        return "The velocity is over 150° from the line between the points: turn it, or add a point between";
    case PieceFault::None:
        break;
    }
    return {};
}

Result<> validatePieces(const BeamSpec& chain, std::size_t faultsBefore) {
    if (chain.faultCount() <= faultsBefore) {
        return {};
    }
    std::size_t piece = 0;
    while (chain.fault(piece) == PieceFault::None) {
        ++piece;
    }
    return fail("{}", describe(chain.fault(piece)));
}

Result<Track> setRaceRules(Track track, RaceRules race) {
    track.race = std::move(race);
    return validate(track.race).map([&] { return track; });
}

Result<Track> setCar(Track track, CarChoice car) {
    track.car = std::move(car);
    return validate(track.car.spec).map([&] { return track; });
}

Result<Track> setProperties(Track track, Properties properties) {
    track.properties = std::move(properties);
    return validate(track.properties).map([&] { return track; });
}

Ramp turnedRound(Ramp ramp) {
    const Vec3 middle = ramp.middle();
    return moved(std::move(ramp), {middle, middle, 180});
}

Result<Track> renumberDuplicates(Track track, Random& random) {
    const Track before = track;
    std::set<std::string> seen;
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::* table) {
        std::vector<Object> objects;
        for (Object object : before.*table) {
            while (!seen.insert(object.id).second) {
                object.id = freshId(before, random);
            }
            objects.push_back(std::move(object));
        }
        track.*table = ObjectTable<Object>(std::move(objects));
    });
    return track;
}

} // namespace chicane
