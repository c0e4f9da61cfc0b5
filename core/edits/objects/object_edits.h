#pragma once

#include "core/edits/objects/road_riders.h"
#include "core/model/basics/result.h"
#include "core/model/limits.h"
#include "core/model/track.h"

#include <set>

namespace chicane {

/// Why a piece of a chain cannot be drawn, and what to do about it.
std::string_view describe(PieceFault fault);

/// Refused if the chain would have more degenerate pieces than it had.
Result<> validatePieces(const BeamSpec& chain, std::size_t faultsBefore);

/// Whether the object may take the old one's place, or be added if that is null.
template <typename Object>
Result<> validateChange([[maybe_unused]] const Object* old, const Object& object) {
    if constexpr (Chain<Object>) {
        if (Result<> sound = validatePieces(object.spec(), old == nullptr ? 0 : old->spec().faultCount()); !sound) {
            return sound;
        }
    }
    return validate(object);
}

/// Replaces the object of the same id, or adds it. What stands on an arc road goes with it.
template <typename Object>
Result<Track> putObject(Track track, Object object) {
    ObjectTable<Object>& table = tableOf<Object>(track);
    if (const Result<> valid = validateChange(table.find(object.id), object); !valid) {
        return failure(valid);
    }
    if constexpr (std::is_same_v<Object, ArcRoad>) {
        Track after = track;
        after.arcRoads.put(std::move(object));
        track = withRoadsFollowed(track, std::move(after));
    } else {
        table.put(std::move(object));
    }
    return validateTotals(track).map([&] { return track; });
}

/// Hands `change` a copy of each object, of whichever type. If one is refused, all are.
template <typename Change>
Result<Track> changeObjects(Track track, const std::set<ObjectRef>& refs, Change&& change) {
    const Track before = track;
    Result<> valid;
    for (auto ref = refs.begin(); ref != refs.end() && valid; ++ref) {
        visitObject(track, *ref, [&]<typename Object>(const Object& old) {
            Object changed = old;
            change(changed);
            valid = validateChange(&old, changed);
            tableOf<Object>(track).put(std::move(changed));
        });
    }
    return valid.and_then([&] { return validateTotals(track); }).map([&] {
        return withRoadsFollowed(before, std::move(track));
    });
}

/// The same for those of one type, leaving the others alone.
template <typename Object, typename Change>
Result<Track> changeEach(Track track, const std::set<ObjectRef>& refs, Change&& change) {
    return changeObjects(std::move(track), refs, [&]<typename Any>([[maybe_unused]] Any& object) {
        if constexpr (std::is_same_v<Any, Object>) {
            change(object);
        }
    });
}

Result<Track> setRaceRules(Track track, RaceRules race);
Result<Track> setCar(Track track, CarChoice car);
Result<Track> setProperties(Track track, Properties properties);

/// The same ramp on the same ground, rising the other way.
Ramp turnedRound(Ramp ramp);

/// Gives a new id to each object that shares its id with an earlier one. Links stay with the first.
Result<Track> renumberDuplicates(Track track, Random& random);

} // namespace chicane
