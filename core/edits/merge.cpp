#include "core/edits/merge.h"

#include "core/edits/map_edits.h"
#include "core/model/names.h"
#include "core/model/object_keys.h"

#include <optional>
#include <set>

namespace chicane {
namespace {

/// One value in each of the three versions. Ours receives the result.
template <typename Value>
struct Versions {
    const Value& base;
    Value& ours;
    const Value& theirs;

    template <typename Member, typename Owner>
    Versions<Member> operator[](Member Owner::* member) const {
        return {base.*member, ours.*member, theirs.*member};
    }
};

std::string describeTile(const TileMap& tiles, const Cell& cell) {
    const Tile tile = tiles.at(cell);
    if (!tile) {
        return "nothing";
    }
    return fmt::format("{}@{}{}", tiles.refOf(tile).name, tile.quarterTurns * 90, tile.mirrored ? "m" : "");
}

class Merger {
public:
    std::vector<std::string> conflicts;

    void mergeTrack(const Versions<Track>& track) {
        mergeValue("name", track[&Track::name]);
        const Versions<RaceRules> race = track[&Track::race];
        mergeValue("race.mode", race[&RaceRules::mode]);
        mergeValue("race.laps", race[&RaceRules::laps]);
        mergeValue("race.rounds", race[&RaceRules::rounds]);
        mergeValue("race.lighting", race[&RaceRules::lighting]);
        mergeValue("race.start", race[&RaceRules::start]);
        mergeKeys("race.", race[&RaceRules::unknown]);
        mergeCar(track[&Track::car]);
        mergeKeys("tileSets.", track[&Track::tileSets]);
        mergeValue("mainTileSet", track[&Track::mainTileSet]);
        mergeKeys("properties.", track[&Track::properties]);
        mergeKeys("", track[&Track::unknown]);
    }

    void mergeContents(const Versions<Track>& track) {
        mergeTiles(track[&Track::tiles]);
        mergeValue("cuts", track[&Track::cuts]);
        const ObjectTable<Waypoint> ourWaypoints = track.ours.waypoints;
        forEachTable([&](auto table) { mergeObjects(track[table]); });
        for (const Waypoint& waypoint : track.ours.waypoints) {
            for (const std::string& link : waypoint.next) {
                const bool oneSideHadIt =
                    (ourWaypoints.find(link) == nullptr) != (track.theirs.waypoints.find(link) == nullptr);
                if (oneSideHadIt && track.ours.waypoints.find(link) == nullptr) {
                    conflicts.push_back(fmt::format("waypoint {}: one side links it to {}, which the other deleted",
                                                    waypoint.id, link));
                }
            }
        }
    }

private:
    template <typename Value>
    void mergeValue(const std::string& place, const Versions<Value>& value) {
        if (value.ours == value.base) {
            value.ours = value.theirs;
        } else if (value.theirs != value.base && value.theirs != value.ours) {
            conflicts.push_back(place + ": both sides changed it");
        }
    }

    template <typename Value>
    void mergeKeys(const std::string& prefix, const Versions<std::map<std::string, Value>>& maps) {
        std::map<std::string, Value> keys = maps.base;
        keys.insert(maps.theirs.begin(), maps.theirs.end());
        for (const auto& entry : keys) {
            const std::string& key = entry.first;
            const auto valueIn = [&](const auto& map) {
                return map.contains(key) ? std::optional(map.at(key)) : std::nullopt;
            };
            std::optional<Value> merged = valueIn(maps.ours);
            mergeValue<std::optional<Value>>(prefix + key, {valueIn(maps.base), merged, valueIn(maps.theirs)});
            maps.ours.erase(key);
            if (merged) {
                maps.ours.emplace(key, *merged);
            }
        }
    }

    void mergeCar(const Versions<CarChoice>& car) {
        mergeValue("car.bodies", car[&CarChoice::bodies]);
        mergeKeys("car.", car[&CarChoice::unknown]);
        // Numbers tuned on one preset mean little on another.
        if (car.ours.preset != car.base.preset || car.theirs.preset != car.base.preset) {
            using Tuning = std::pair<CarPreset, CarSpec>;
            Tuning tuning{car.ours.preset, car.ours.spec};
            mergeValue<Tuning>("car", {{car.base.preset, car.base.spec}, tuning, {car.theirs.preset, car.theirs.spec}});
            std::tie(car.ours.preset, car.ours.spec) = tuning;
            return;
        }
        const Versions<CarSpec> spec = car[&CarChoice::spec];
        mergeValue("car.drive", spec[&CarSpec::drive]);
        mergeValue("car.layer and mask", spec[&CarSpec::filter]);
        for (const CarSetting& setting : carSettings) {
            mergeValue(fmt::format("car.{}", setting.key), spec[setting.value]);
        }
    }

    void mergeTiles(const Versions<TileMap>& tiles) {
        const MapSize size = tiles.base.size();
        for (const int chunk : tiles.theirs.chunksChangedFrom(tiles.base)) {
            for (int level = 0; level < std::max(tiles.base.levelsIn(chunk), tiles.theirs.levelsIn(chunk)); ++level) {
                for (int slot = 0; slot < cellsPerChunk; ++slot) {
                    mergeCell(tiles, size.cellOf(chunk, slot, level));
                }
            }
        }
    }

    void mergeCell(const Versions<TileMap>& tiles, const Cell& cell) {
        if (tiles.theirs.cellEquals(cell, tiles.base) || tiles.theirs.cellEquals(cell, tiles.ours)) {
            return;
        }
        if (tiles.ours.cellEquals(cell, tiles.base)) {
            tiles.ours.set(cell, tiles.ours.adopt(tiles.theirs, tiles.theirs.at(cell)));
            return;
        }
        conflicts.push_back(fmt::format("cell {}, {}{}: we put {} there, and they put {}", cell.x, cell.z,
                                        cell.level == 0 ? "" : fmt::format(" on level {}", cell.level),
                                        describeTile(tiles.ours, cell), describeTile(tiles.theirs, cell)));
    }

    template <typename Object>
    void mergeObjects(const Versions<ObjectTable<Object>>& tables) {
        std::set<std::string> changed;
        tables.theirs.forEachDifference(tables.base, [&](const Object& object) { changed.insert(object.id); });
        const Object* previous = nullptr;
        for (const Object& object : tables.theirs) {
            if (previous != nullptr && previous->id == object.id && changed.erase(object.id) > 0) {
                conflicts.push_back(
                    fmt::format("{} {}: their side has two with this id", nameOf(Object::category), object.id));
            }
            previous = &object;
        }
        for (const std::string& id : changed) {
            mergeObject(tables, id);
        }
    }

    template <typename Object>
    void mergeObject(const Versions<ObjectTable<Object>>& tables, const std::string& id) {
        const std::string place = fmt::format("{} {}", nameOf(Object::category), id);
        const Object* base = tables.base.find(id);
        const Object* ours = tables.ours.find(id);
        const Object* theirs = tables.theirs.find(id);
        const auto same = [](const Object* a, const Object* b) {
            return a == nullptr || b == nullptr ? a == b : *a == *b;
        };
        if (same(ours, theirs)) {
            return;
        }
        if (same(ours, base)) {
            theirs == nullptr ? tables.ours.erase(id) : tables.ours.put(*theirs);
        } else if (base == nullptr) {
            conflicts.push_back(place + ": both sides added one with this id");
        } else if (ours == nullptr || theirs == nullptr) {
            conflicts.push_back(place + (ours == nullptr ? ": we deleted it, and they changed it"
                                                         : ": we changed it, and they deleted it"));
        } else {
            Object merged = *ours;
            const Versions<Object> object{*base, merged, *theirs};
            const auto mergeKey = [&]<typename Value>(const Key& key, const Value& old, Value& own,
                                                      const Value& other) {
                mergeValue<Value>(fmt::format("{}, {}", place, key.name), {old, own, other});
            };
            forEachKey(mergeKey, *base, merged, *theirs);
            if constexpr (Chain<Object>) {
                mergePoints(place + ", ", object);
            }
            mergeValue(place + ", name", object[&Object::tags][&Tags::name]);
            mergeKeys(place + ", property ", object[&Object::tags][&Tags::properties]);
            mergeKeys(place + ", ", object[&Object::unknown]);
            tables.ours.put(std::move(merged));
        }
    }

    template <Chain Object>
    void mergePoints(const std::string& prefix, const Versions<Object>& chain) {
        const auto& [base, ours, theirs] = chain[&Object::points];
        // Points have no ids, so they can be told apart only while nobody adds or removes one.
        if (ours.size() != base.size() || theirs.size() != base.size()) {
            mergeValue(prefix + "points", chain[&Object::points]);
            return;
        }
        for (std::size_t index = 0; index < base.size(); ++index) {
            mergeValue<typename Object::Point>(fmt::format("{}point {}", prefix, index + 1),
                                               {base[index], ours[index], theirs[index]});
        }
    }
};

std::size_t differencesBetween(const Track& first, const Track& second) {
    std::size_t count = 0;
    first.tiles.forEach([&](const Cell& cell, Tile) { count += first.tiles.cellEquals(cell, second.tiles) ? 0 : 1; });
    second.tiles.forEach([&](const Cell& cell, Tile) { count += first.tiles.at(cell) ? 0 : 1; });
    forEachTable([&](auto table) { (first.*table).forEachDifference(second.*table, [&](const auto&) { ++count; }); });
    return count;
}

/// A file does not say how it was resized, so this takes the anchor that leaves least else to explain.
MapAnchor anchorOfResize(const Track& base, const Track& resized) {
    MapAnchor best;
    std::size_t least = std::numeric_limits<std::size_t>::max();
    for (int place = 0; place < 9 && least > 0; ++place) {
        const MapAnchor anchor{place % 3, place / 3};
        const std::size_t count = differencesBetween(resizeMap(base, resized.size(), anchor).value_or(base), resized);
        if (count < least) {
            least = count;
            best = anchor;
        }
    }
    return best;
}

/// Gives all three the map of the side that resized it. The error says why they cannot share one.
Result<> shareMap(Track& base, Track& ours, Track& theirs) {
    const MapSize old = base.size();
    if (ours.size() == old && theirs.size() == old) {
        return {};
    }
    const Track& resized = ours.size() != old ? ours : theirs;
    Track& other = ours.size() != old ? theirs : ours;
    const MapSize size = resized.size();
    const MapAnchor anchor = anchorOfResize(base, resized);
    const Result<Track> newBase = resizeMap(base, size, anchor);
    const Result<Track> newOther = other.size() == old ? resizeMap(other, size, anchor) : other;
    const auto shift = [&](MapAnchor about) { return shiftOnResize(old, size, about); };
    if (!newBase || !newOther ||
        (other.size() != old && (other.size() != size || shift(anchorOfResize(base, other)) != shift(anchor)))) {
        return fail("size: both sides resized the map, in different ways, so their tiles and objects were not merged");
    }
    bool losesWork = false;
    other.tiles.forEach([&](const Cell& cell, Tile) {
        const Cell target{cell.x + shift(anchor).x, cell.z + shift(anchor).z, cell.level};
        losesWork |= other.size() == old && !size.contains(target) && !other.tiles.cellEquals(cell, base.tiles);
    });
    if (losesWork) {
        return fail("size: one side cut off a part of the map that the other painted, so their tiles and objects were "
                    "not merged");
    }
    base = *newBase;
    other = *newOther;
    return {};
}

} // namespace

Merged mergeTracks(Track base, Track ours, Track theirs) {
    Merger merger;
    const Track unmerged = ours;
    if (const Result<> shared = shareMap(base, ours, theirs)) {
        merger.mergeContents({base, ours, theirs});
    } else {
        merger.conflicts.push_back(shared.error().message);
    }
    merger.mergeTrack({base, ours, theirs});
    const Result<> fits = validateTotals(ours).and_then([&] { return validateKindCount(ours.tiles); });
    if (!fits) {
        return {unmerged, {fits.error().message}};
    }
    return {std::move(ours), std::move(merger.conflicts)};
}

} // namespace chicane
