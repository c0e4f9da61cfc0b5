#include "core/edits/objects/stamp.h"

#include "core/edits/tiles/set_edits.h"
#include "core/model/limits.h"
#include "core/model/typed_values.h"

namespace chicane {
namespace {

std::vector<Cell> cellsWithTiles(const TileMap& tiles) {
    std::vector<Cell> cells;
    tiles.forEach([&](const Cell& cell, Tile) { cells.push_back(cell); });
    return cells;
}

Cell cornerOf(const Box& bounds) {
    return Cell::under(bounds.min);
}

Vec3 offsetOf(const Cell& cell) {
    return {cell.x * cellSize, 0, cell.z * cellSize};
}

/// The name under which the track has the stamp's set, which is added if it has not.
std::string adoptTileSet(Track& track, const Track& stamp, const std::string& name) {
    const auto wanted = stamp.tileSets.find(name);
    return wanted == stamp.tileSets.end() ? name : addTileSet(track, name, wanted->second);
}

Result<> pasteTiles(Edited& pasted, const Track& stamp, const Motion& motion) {
    Track& track = pasted.track;
    std::vector<std::uint16_t> ownKinds{0};
    for (const TileRef& ref : stamp.tiles.kinds()) {
        const bool inUse = stamp.tiles.countOfKind(ownKinds.size()) > 0;
        ownKinds.push_back(
            inUse ? track.tiles.tileFor({adoptTileSet(track, stamp, ref.set), ref.name, ref.part}, 0).kind : 0);
    }
    pasted.selection.beneath = track.tiles;
    for (const Cell& cell : cellsWithTiles(stamp.tiles)) {
        const Cell target = motion.ofCell(cell);
        if (!track.size().contains(target)) {
            return fail("That would put tiles off the map");
        }
        Tile tile = stamp.tiles.at(cell);
        tile.kind = ownKinds[tile.kind];
        track.tiles.set(target, tile);
        pasted.selection.cells.push_back(target);
    }
    std::ranges::sort(pasted.selection.cells);
    return validateKindCount(track.tiles);
}

/// A link to something that was pasted too leads to the copy. One to anything else stays, if the track has that.
template <Typed Object>
Object relinked(Object object, const ObjectType& type, const std::map<std::string, std::string>& newIds,
                const Track& track) {
    for (const PropertySpec& property : type.properties) {
        const auto entry = object.tags.properties.find(property.name);
        if (property.type != PropertyType::Link || entry == object.tags.properties.end()) {
            continue;
        }
        if (const std::string id = textOfValue(entry->second); newIds.contains(id)) {
            entry->second = newIds.at(id);
        } else if (!findObject(track, id)) {
            object.tags.properties.erase(entry);
        }
    }
    return object;
}

Result<> pasteObjects(Edited& pasted, const KnownTypes& types, const Track& stamp, const Motion& motion,
                      Random& random) {
    Track& track = pasted.track;
    const bool hadWaypoints = !track.waypoints.empty();
    std::map<std::string, std::string> newWaypointIds;
    std::map<std::string, std::string> newIds;
    Result<> valid;
    forEachObject(stamp, [&](const auto& original) {
        auto copy = moved(original, motion);
        copy.id = freshId(track, random);
        newIds[original.id] = copy.id;
        if constexpr (std::is_same_v<decltype(copy), Prop>) {
            copy.model.set = adoptTileSet(track, stamp, copy.model.set);
        }
        valid = valid.and_then([&] { return validate(copy); });
        if (copy.category == Category::Waypoint) {
            newWaypointIds[original.id] = copy.id;
        }
        pasted.selection.objects.insert(refOf(copy));
        tableOf<decltype(copy)>(track).put(copy);
    });
    for (const auto& [oldId, newId] : newWaypointIds) {
        Waypoint linked = *track.waypoints.find(newId);
        std::erase_if(linked.next, [&](const std::string& link) { return !newWaypointIds.contains(link); });
        for (std::string& link : linked.next) {
            link = newWaypointIds[link];
        }
        track.waypoints.put(std::move(linked));
    }
    for (auto [name, type] : stamp.objectTypes) {
        if (!types.contains(name)) {
            if (type.model) {
                type.model->set = adoptTileSet(track, stamp, type.model->set);
            }
            track.objectTypes.emplace(name, std::move(type));
        }
    }
    for (const auto& [name, style] : stamp.roadStyles) {
        track.roadStyles.emplace(name, style);
    }
    forEachTyped(stamp, [&]<typename Object>(const Object& original) {
        const auto own = stamp.objectTypes.find(original.type);
        const TypeSpec* type = own == stamp.objectTypes.end() ? types.named(original.type) : &own->second;
        if (type != nullptr) {
            tableOf<Object>(track).put(relinked(*tableOf<Object>(track).find(newIds[original.id]),
                                                withEffectProperties(*type), newIds, track));
        }
    });
    if (!hadWaypoints && newWaypointIds.contains(stamp.race.start)) {
        track.race.start = newWaypointIds[stamp.race.start];
    }
    return valid.and_then([&] { return validateTotals(track); });
}

} // namespace

Stamp stampOf(const Track& track, const KnownTypes& types, const Selection& selection) {
    const Box bounds = selection.cells.empty() ? boundsOf(track, selection) : boundsOf(selection.cells);
    Stamp stamp{.origin = cornerOf(bounds)};
    const Motion toOrigin = Motion::shift(-offsetOf(stamp.origin));
    const Cell last = toOrigin.ofCell(Cell::under(bounds.max - 1.0));
    Track& contents = stamp.contents;
    contents.tileSets.clear();
    contents.tiles = TileMap(selection.cells.empty() ? MapSize{1, 1} : MapSize{last.x + 1, last.z + 1});
    std::map<std::uint16_t, std::uint16_t> ownKinds;
    for (const Cell& cell : selection.cells) {
        Tile tile = track.tiles.at(cell);
        const auto [kind, isNew] = ownKinds.try_emplace(tile.kind);
        if (isNew) {
            kind->second = contents.tiles.adopt(track.tiles, tile).kind;
        }
        tile.kind = kind->second;
        contents.tiles.set(toOrigin.ofCell(cell), tile);
    }
    std::vector<TileRef> art = contents.tiles.kinds();
    for (const Prop* prop : selection.all<Prop>(track)) {
        art.push_back(prop->model);
    }
    const auto takeTypeOf = [&](const auto* object) {
        if (const KnownType* type = types.named(object->type); type != nullptr && type->home != TypeHome::BuiltIn) {
            contents.objectTypes.emplace(type->name, *type);
            art.push_back(type->model.value_or(TileRef{}));
        }
    };
    std::ranges::for_each(selection.all<PlacedObject>(track), takeTypeOf);
    std::ranges::for_each(selection.all<PlacedPath>(track), takeTypeOf);
    for (const ArcRoad* road : selection.all<ArcRoad>(track)) {
        std::ranges::copy_if(track.roadStyles, std::inserter(contents.roadStyles, contents.roadStyles.end()),
                             [&](const auto& style) { return road->usesStyle(style.first); });
    }
    for (const TileRef& ref : art) {
        if (const auto set = track.tileSets.find(ref.set); set != track.tileSets.end()) {
            contents.tileSets.insert(*set);
        }
    }
    for (const ObjectRef& ref : selection.objects) {
        visitObject(track, ref, [&]<typename Object>(const Object& object) {
            Object copy = moved(object, toOrigin);
            if constexpr (std::is_same_v<Object, Waypoint>) {
                std::erase_if(copy.next,
                              [&](const std::string& link) { return !selection.has({copy.category, link}); });
            }
            tableOf<Object>(contents).put(std::move(copy));
        });
    }
    contents.race.start = contents.waypoints.find(track.race.start) == nullptr ? "" : track.race.start;
    return stamp;
}

Stamp reoriented(const Stamp& stamp, Reorientation reorientation) {
    const Track& old = stamp.contents;
    Motion motion = motionOf(old, selectionOfAll(old), reorientation);
    Stamp result = stamp;
    if (old.tiles.count() > 0) {
        const MapSize size = motion.mirrors ? old.size() : MapSize{old.size().rows, old.size().columns};
        motion.from = old.size().bounds().centre();
        motion.to = size.bounds().centre();
        result.contents.tiles = old.tiles.emptied(size);
        old.tiles.forEach(
            [&](const Cell& cell, Tile tile) { result.contents.tiles.set(motion.ofCell(cell), motion.ofTile(tile)); });
    }
    forEachObject(old, [&]<typename Object>(const Object& object) {
        tableOf<Object>(result.contents).put(moved(object, motion));
    });
    return result;
}

Result<Edited> paste(Track track, const KnownTypes& types, const Stamp& stamp, const Vec3& offset, Random& random) {
    Edited pasted{std::move(track)};
    const Motion motion = Motion::shift(offset);
    return pasteTiles(pasted, stamp.contents, motion)
        .and_then([&] { return pasteObjects(pasted, types, stamp.contents, motion, random); })
        .map([&] { return std::move(pasted); });
}

Result<Edited> duplicate(const Track& track, const KnownTypes& types, const Selection& selection, Random& random) {
    const Stamp stamp = stampOf(track, types, selection);
    const Vec3 home = offsetOf(stamp.origin);
    if (selection.cells.empty()) {
        return paste(track, types, stamp, home + Vec3{1, 0, 1} * (cellSize / 4), random);
    }
    const Vec3 size = stamp.contents.size().bounds().size();
    for (const Side side : {Side::East, Side::South, Side::West, Side::North}) {
        const Vec3 corner = home + sideVector(side) * size;
        if (track.size().bounds().contains(corner) && track.size().bounds().contains(corner + size)) {
            return paste(track, types, stamp, corner, random);
        }
    }
    return fail("There is no room on the map for a copy beside the selection");
}

} // namespace chicane
