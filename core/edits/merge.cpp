#include "core/edits/merge.h"

#include "core/edits/merge_maps.h"
#include "core/edits/point_changes.h"
#include "core/edits/terrain/terrain_merge.h"
#include "core/model/limits.h"
#include "core/model/names.h"
#include "core/model/typed_values.h"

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

/// The cell, and all that large pieces of either map join to it.
std::set<Cell> cellsTiedTo(const Cell& cell, const TileMap& ours, const TileMap& theirs) {
    std::set<Cell> cells{cell};
    for (std::vector pending{cell}; !pending.empty();) {
        const Cell next = pending.back();
        pending.pop_back();
        for (const TileMap* tiles : {&ours, &theirs}) {
            std::ranges::copy_if(tiles->cellsOfPieceAt(next), std::back_inserter(pending),
                                 [&](const Cell& part) { return cells.insert(part).second; });
        }
    }
    return cells;
}

std::string nameOfKey(const std::string& key) {
    return key;
}

std::string nameOfKey(const CommentPlace& place) {
    std::string name;
    for (const CommentStep& step : place.path) {
        name += name.empty() ? "" : ".";
        name += step.row ? fmt::format("cell {}, {}", (*step.row)[2], (*step.row)[1])
                         : (step.index < 0 ? step.name : std::to_string(step.index + 1));
    }
    return name.empty() ? "the track" : name;
}

bool hasSameContents(const Track& first, const Track& second) {
    bool same = first.tiles == second.tiles && first.cuts == second.cuts && first.terrain == second.terrain;
    forEachTable([&](auto table) { same = same && first.*table == second.*table; });
    return same;
}

bool usesSet(const Track& track, const std::string& set) {
    bool used = track.mainTileSet == set;
    for (std::size_t kind = 0; kind < track.tiles.kinds().size(); ++kind) {
        used = used || (track.tiles.kinds()[kind].set == set && track.tiles.countOfKind(kind + 1) > 0);
    }
    return used || std::ranges::any_of(track.props, [&](const Prop& prop) { return prop.model.set == set; }) ||
           std::ranges::any_of(track.objectTypes,
                               [&](const auto& type) { return type.second.model && type.second.model->set == set; }) ||
           std::ranges::any_of(track.car.bodies, [&](const auto& body) { return body && body->set == set; });
}

using ConflictKey = std::pair<std::string, std::string>;

class Merger {
public:
    std::vector<MergeConflict> conflicts;

    /// When two branches have merged each other, git first merges their ancestors to make a base, and passes over that
    /// merge's conflicts. Such a base lists conflicts that neither side has, and cannot say who changed those things.
    explicit Merger(const Versions<Track>& track) {
        std::set<ConflictKey> inherited = listedIn(track.ours);
        inherited.merge(listedIn(track.theirs));
        for (const MergeConflict& conflict : track.base.mergeConflicts) {
            if (!inherited.contains(keyOf(conflict))) {
                m_inDoubt.insert(conflict.subject);
            }
        }
    }

    void merge(Track& base, Track& ours, Track& theirs) {
        const Track unmerged = ours;
        const bool sizesDiffer = ours.size() != theirs.size();
        const MapSize oldSize = base.size();
        const std::optional<Resizing> oldRecord = base.resized;
        const Result<std::optional<std::string>> shared = shareMap(base, ours, theirs);
        // Cells in doubt are named as they were.
        if (!m_inDoubt.empty() && (base.size() != oldSize || base.resized != oldRecord)) {
            m_inDoubt.insert(MergeConflict::wholeTrack);
        }
        if (shared && *shared) {
            add(MergeConflict::wholeTrack, fmt::format("size: {}. Their tiles outside our map are left out", **shared));
        } else if (sizesDiffer && isInDoubt(MergeConflict::wholeTrack)) {
            add(MergeConflict::wholeTrack, fmt::format("size: {}", inDoubt));
        }
        if (shared) {
            mergeContents({base, ours, theirs});
        } else if (hasSameContents(ours, base) && m_inDoubt.empty()) {
            std::tie(ours.tiles, ours.cuts, ours.resized, ours.terrain) =
                std::tie(theirs.tiles, theirs.cuts, theirs.resized, theirs.terrain);
            forEachTable([&](auto table) { ours.*table = theirs.*table; });
        } else if (!hasSameContents(theirs, ours) && (!hasSameContents(theirs, base) || !m_inDoubt.empty())) {
            add(MergeConflict::wholeTrack,
                fmt::format("size: {}, so none of their changes to tiles and objects are merged",
                            shared.error().message));
        }

        mergeTrack({base, ours, theirs});
        mergeListedConflicts({base, ours, theirs});
        mergeAsSets<Dismissal>({base.dismissed, ours.dismissed, theirs.dismissed});
        findLostTileSets(unmerged, ours, theirs);
    }

private:
    static constexpr std::string_view inDoubt = "the sides differ, and so did the versions that both were merged from";

    static ConflictKey keyOf(const MergeConflict& conflict) { return {conflict.merge, conflict.message}; }

    static std::set<ConflictKey> listedIn(const Track& track) {
        std::set<ConflictKey> keys;
        std::ranges::transform(track.mergeConflicts, std::inserter(keys, keys.end()), keyOf);
        return keys;
    }

    bool isInDoubt(const std::string& subject) const {
        return m_inDoubt.contains(subject) || m_inDoubt.contains(MergeConflict::wholeTrack);
    }

    void add(std::string subject, std::string message, std::optional<Vec3> position = {}) {
        conflicts.push_back({std::move(subject), std::move(message), position});
    }

    static void mergeListedConflicts(const Versions<Track>& track) {
        const std::set<ConflictKey> base = listedIn(track.base);
        const std::set<ConflictKey> ours = listedIn(track.ours);
        const std::set<ConflictKey> theirs = listedIn(track.theirs);
        std::erase_if(track.ours.mergeConflicts, [&](const MergeConflict& conflict) {
            return base.contains(keyOf(conflict)) && !theirs.contains(keyOf(conflict));
        });
        for (const MergeConflict& conflict : track.theirs.mergeConflicts) {
            if (!base.contains(keyOf(conflict)) && !ours.contains(keyOf(conflict))) {
                track.ours.mergeConflicts.push_back(conflict);
            }
        }
    }

    /// What each side adds or takes away stands, so they never conflict.
    template <typename Item>
    static void mergeAsSets(const Versions<std::vector<Item>>& lists) {
        const auto has = [](const std::vector<Item>& list, const Item& one) {
            return std::ranges::count(list, one) > 0;
        };
        std::erase_if(lists.ours, [&](const Item& one) { return has(lists.base, one) && !has(lists.theirs, one); });
        for (const Item& one : lists.theirs) {
            if (!has(lists.base, one) && !has(lists.ours, one)) {
                lists.ours.push_back(one);
            }
        }
    }

    /// The set stays, or what was made from it could not be shown.
    void findLostTileSets(const Track& ours, Track& merged, const Track& theirs) {
        for (const Track* side : {&ours, &theirs}) {
            const Track& other = side == &ours ? theirs : ours;
            for (const auto& [name, source] : side->tileSets) {
                if (!merged.tileSets.contains(name) && usesSet(merged, name) && !usesSet(other, name)) {
                    merged.tileSets.emplace(name, source);
                    add("tileSets." + name,
                        fmt::format("tileSets.{}: one side removed it and the other uses it, so it is kept", name));
                }
            }
        }
    }

    void mergeTrack(const Versions<Track>& track) {
        mergeValue("name", track[&Track::name]);
        mergeValue("theme", track[&Track::theme]);
        const Versions<RaceRules> race = track[&Track::race];
        mergeValue("race.mode", race[&RaceRules::mode]);
        mergeValue("race.laps", race[&RaceRules::laps]);
        mergeValue("race.rounds", race[&RaceRules::rounds]);
        mergeValue("race.lighting", race[&RaceRules::lighting]);
        mergeValue("race.start", race[&RaceRules::start]);
        mergeKeys("race.", race[&RaceRules::unknown]);
        m_whole = {.subject = "car"};
        mergeCar(track[&Track::car]);
        m_whole.reset();
        mergeKeys("tileSets.", track[&Track::tileSets]);
        mergeValue("mainTileSet", track[&Track::mainTileSet]);
        mergeKeys("properties.", track[&Track::properties]);
        mergeTypes(track[&Track::objectTypes]);
        mergeKeys("roadStyles.", track[&Track::roadStyles]);
        mergeValue("referencePicture", track[&Track::reference]);
        mergeValue("timeOfDay", track[&Track::timeOfDay]);
        mergeValue("thumbnail", track[&Track::thumbnail]);
        mergeKeys("", track[&Track::unknown]);
        mergeKeys("the comment by ", track[&Track::comments]);
    }

    void mergeContents(const Versions<Track>& track) {
        mergeTiles(track[&Track::tiles]);
        mergeTerrain(track[&Track::terrain]);
        mergeValue("cuts", track[&Track::cuts]);
        const ObjectTable<Waypoint> ourWaypoints = track.ours.waypoints;
        forEachTable([&](auto table) { mergeObjects(track[table]); });
        for (const Waypoint& waypoint : track.ours.waypoints) {
            for (const std::string& link : waypoint.next) {
                const bool oneSideHadIt =
                    (ourWaypoints.find(link) == nullptr) != (track.theirs.waypoints.find(link) == nullptr);
                if (oneSideHadIt && track.ours.waypoints.find(link) == nullptr) {
                    add("waypoint " + waypoint.id,
                        fmt::format("waypoint {}: one side links it to a waypoint that the other deleted", waypoint.id),
                        waypoint.position);
                }
            }
        }
    }

    template <typename Value>
    void mergeValue(const std::string& place, const Versions<Value>& value) {
        if (value.ours == value.theirs) {
            return;
        }
        const MergeConflict whole = m_whole.value_or(MergeConflict{.subject = place});
        if (value.ours != value.base && value.theirs != value.base) {
            add(whole.subject, place + ": both sides changed it", whole.position);
        } else if (isInDoubt(whole.subject)) {
            add(whole.subject, fmt::format("{}: {}", place, inDoubt), whole.position);
        } else if (value.ours == value.base) {
            value.ours = value.theirs;
        }
    }

    template <typename MapKey, typename Value>
    void mergeKeys(const std::string& prefix, const Versions<std::map<MapKey, Value>>& maps) {
        std::map<MapKey, Value> keys = maps.ours;
        keys.insert(maps.theirs.begin(), maps.theirs.end());
        for (const auto& entry : keys) {
            const MapKey& key = entry.first;
            const auto valueIn = [&](const auto& map) {
                return map.contains(key) ? std::optional(map.at(key)) : std::nullopt;
            };
            std::optional<Value> merged = valueIn(maps.ours);
            mergeValue<std::optional<Value>>(prefix + nameOfKey(key),
                                             {valueIn(maps.base), merged, valueIn(maps.theirs)});
            maps.ours.erase(key);
            if (merged) {
                maps.ours.emplace(key, *merged);
            }
        }
    }

    void mergeTypes(const Versions<TypeSpecs>& types) {
        TypeSpecs base = types.base;
        TypeSpecs theirs = types.theirs;
        for (auto& [name, ours] : types.ours) {
            if (base.contains(name) && theirs.contains(name)) {
                m_whole = {.subject = "objectTypes." + name};
                mergeType(m_whole->subject + '.', {base.at(name), ours, theirs.at(name)});
                m_whole.reset();
                base.at(name) = theirs.at(name) = ours;
            }
        }
        mergeKeys<std::string, TypeSpec>("objectTypes.", {base, types.ours, theirs});
    }

    void mergeType(const std::string& prefix, const Versions<TypeSpec>& type) {
        const TypeSpec unmerged = type.ours;
        using Shaping = std::pair<ObjectShape, Vec3>;
        Shaping shaping{type.ours.shape, type.ours.size};
        mergeValue<Shaping>(prefix + "shape",
                            {{type.base.shape, type.base.size}, shaping, {type.theirs.shape, type.theirs.size}});
        std::tie(type.ours.shape, type.ours.size) = shaping;
        mergeValue(prefix + "effect", type[&TypeSpec::effect]);
        mergeValue(prefix + "colour", type[&TypeSpec::colour]);
        mergeValue(prefix + "icon", type[&TypeSpec::icon]);
        mergeValue(prefix + "model", type[&TypeSpec::model]);
        mergeValue(prefix + "visible", type[&TypeSpec::visible]);
        mergeKeys(prefix, type[&TypeSpec::unknown]);
        mergeKeys(prefix + "properties.", type[&TypeSpec::unknownOfProperties]);

        const auto byName = [](const TypeSpec& owner) {
            std::map<std::string, PropertySpec> properties;
            for (const PropertySpec& property : owner.properties) {
                properties.emplace(property.name, property);
            }
            return properties;
        };
        auto merged = byName(unmerged);
        mergeKeys<std::string, PropertySpec>(prefix + "properties.", {byName(type.base), merged, byName(type.theirs)});
        type.ours.properties.clear();
        for (const TypeSpec* side : {&unmerged, &type.theirs}) {
            for (const PropertySpec& property : side->properties) {
                if (auto entry = merged.extract(property.name)) {
                    type.ours.properties.push_back(std::move(entry.mapped()));
                }
            }
        }
        if (const Result<> valid = validate(type.ours); !valid) {
            add(m_whole.value_or(MergeConflict{}).subject,
                fmt::format("{}: with both sides' changes, {}", unmerged.name, valid.error().message));
            type.ours = unmerged;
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

    void mergeTerrain(const Versions<std::optional<Terrain>>& whole) {
        if (!whole.ours || !whole.theirs) {
            mergeValue("terrain", whole);
            return;
        }
        const Terrain base = whole.base.value_or(Terrain{});
        const Versions<Terrain> terrain{base, *whole.ours, *whole.theirs};
        mergeValue("terrain.seaLevel", terrain[&Terrain::seaLevel]);
        mergeValue("terrain.bridgeDepth", terrain[&Terrain::bridgeDepth]);
        mergeValue("terrain.tunnelDepth", terrain[&Terrain::tunnelDepth]);
        mergeValue("terrain.seed", terrain[&Terrain::seed]);
        mergeAsSets(terrain[&Terrain::lakes]);
        mergeKeys("terrain.", terrain[&Terrain::unknown]);
        for (const Box& area : mergePatches(base, terrain.ours, terrain.theirs, !isInDoubt("terrain"))) {
            add("terrain",
                fmt::format("terrain round x {:.0f}, z {:.0f}: both sides sculpted or painted the same ground",
                            area.centre().x, area.centre().z),
                area.centre() + up * terrain.ours.heightAt(area.centre()));
        }
    }

    void mergeTiles(const Versions<TileMap>& tiles) {
        const MapSize size = tiles.base.size();
        std::set<Cell> settled;
        for (const int chunk : tiles.theirs.chunksChangedFrom(tiles.ours)) {
            const int levels = std::max(tiles.ours.levelsIn(chunk), tiles.theirs.levelsIn(chunk));
            for (int level = 0; level < levels; ++level) {
                for (int slot = 0; slot < cellsPerChunk; ++slot) {
                    mergeCell(tiles, size.cellOf(chunk, slot, level), settled);
                }
            }
        }
    }

    /// A large piece is merged as one, together with all that overlaps it on either side.
    void mergeCell(const Versions<TileMap>& tiles, const Cell& cell, std::set<Cell>& settled) {
        if (tiles.theirs.cellEquals(cell, tiles.ours) || settled.contains(cell)) {
            return;
        }
        const std::set<Cell> cells = cellsTiedTo(cell, tiles.ours, tiles.theirs);
        if (cells.size() > 1) {
            settled.insert(cells.begin(), cells.end());
        }
        const auto changeIn = [&](const TileMap& side) {
            return std::ranges::find_if(cells, [&](const Cell& each) { return !side.cellEquals(each, tiles.base); });
        };
        const auto place = [&] {
            return fmt::format("cell {}, {}{}", cell.x, cell.z,
                               cell.level == 0 ? "" : fmt::format(" on level {}", cell.level));
        };
        const bool trustsBase = m_inDoubt.empty() || !isInDoubt(place());
        const auto ourChange = changeIn(tiles.ours);
        const auto theirChange = changeIn(tiles.theirs);
        if (trustsBase && ourChange == cells.end()) {
            for (const Cell& each : cells) {
                tiles.ours.set(each, tiles.ours.adopt(tiles.theirs, tiles.theirs.at(each)));
            }
        } else if (!trustsBase || theirChange != cells.end()) {
            add(place(),
                fmt::format("{}: we put {} there, and they put {}", place(),
                            describeTile(tiles.ours, trustsBase ? *ourChange : cell),
                            describeTile(tiles.theirs, trustsBase ? *theirChange : cell)),
                cell.centre());
        }
    }

    template <typename Object>
    void mergeObjects(const Versions<ObjectTable<Object>>& tables) {
        std::set<std::string> changed;
        tables.theirs.forEachDifference(tables.base, [&](const Object& object) { changed.insert(object.id); });
        if (!m_inDoubt.empty()) {
            tables.theirs.forEachDifference(tables.ours, [&](const Object& object) { changed.insert(object.id); });
        }
        const Object* previous = nullptr;
        for (const Object& object : tables.theirs) {
            if (previous != nullptr && previous->id == object.id && changed.erase(object.id) > 0) {
                const std::string place = fmt::format("{} {}", nameOf(Object::category), object.id);
                add(place, place + ": their side has two with this id", object.placement().position);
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
        const Vec3 position = (ours != nullptr ? ours : theirs)->placement().position;
        if (isInDoubt(place)) {
            add(place, fmt::format("{}: {}", place, inDoubt), position);
        } else if (same(theirs, base)) {
            return;
        } else if (same(ours, base)) {
            theirs == nullptr ? tables.ours.erase(id) : tables.ours.put(*theirs);
        } else if (base == nullptr) {
            add(place, place + ": both sides added one with this id", position);
        } else if (ours == nullptr) {
            add(place, place + ": we deleted it, and they changed it", position);
        } else if (theirs == nullptr) {
            add(place, place + ": we changed it, and they deleted it", position);
        } else {
            m_whole = {.subject = place, .position = position};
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
            m_whole.reset();
        }
    }

    template <Chain Object>
    void mergePoints(const std::string& prefix, const Versions<Object>& chain) {
        using Point = typename Object::Point;
        const std::vector<Point>& base = chain.base.points;
        std::optional<PointChanges<Point>> ours = changesOf(base, chain.ours.points);
        const std::optional<PointChanges<Point>> theirs = changesOf(base, chain.theirs.points);
        if (!ours || !theirs || ours->addsWhereGone(*theirs) || theirs->addsWhereGone(*ours)) {
            mergeValue(prefix + "points", chain[&Object::points]);
            return;
        }
        std::vector<Point>& merged = chain.ours.points;
        merged.clear();
        for (std::size_t index = 0; index <= base.size(); ++index) {
            const std::string gap = index == 0 ? "before the first" : fmt::format("after point {}", index);
            mergeValue<std::vector<Point>>(fmt::format("{}the points {}", prefix, gap),
                                           {{}, ours->added[index], theirs->added[index]});
            merged.insert(merged.end(), ours->added[index].begin(), ours->added[index].end());
            if (index < base.size()) {
                mergeValue<std::optional<Point>>(fmt::format("{}point {}", prefix, index + 1),
                                                 {base[index], ours->kept[index], theirs->kept[index]});
                merged.insert(merged.end(), ours->kept[index] ? 1 : 0, ours->kept[index].value_or(Point{}));
            }
        }
    }

    std::set<std::string> m_inDoubt;      ///< Subjects about which the base is not to be trusted.
    std::optional<MergeConflict> m_whole; ///< The car or the object whose parts are being merged.
};

} // namespace

Merged mergeTracks(Track base, Track ours, Track theirs) {
    const Track unmerged = ours;
    Merger merger({base, ours, theirs});
    merger.merge(base, ours, theirs);
    const Result<> fits = validateTotals(ours).and_then([&] { return validateKindCount(ours.tiles); });
    if (!fits) {
        return {unmerged,
                {{MergeConflict::wholeTrack, fits.error().message + ", so none of their changes are merged"}}};
    }
    return {std::move(ours), std::move(merger.conflicts)};
}

Track withConflictsListed(Merged merged, const std::string& mergeId) {
    std::vector<MergeConflict>& listed = merged.track.mergeConflicts;
    for (MergeConflict& conflict : merged.conflicts) {
        conflict.merge = mergeId;
        listed.push_back(std::move(conflict));
    }
    if (const std::size_t count = listed.size(); count > maxListedConflicts) {
        listed.resize(maxListedConflicts - 1);
        listed.push_back({MergeConflict::wholeTrack, fmt::format("{} more", count - listed.size()), {}, mergeId});
    }
    return std::move(merged.track);
}

} // namespace chicane
