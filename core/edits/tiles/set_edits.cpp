#include "core/edits/tiles/set_edits.h"

#include "core/edits/tiles/brush_choice.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/model/limits.h"

namespace chicane {
namespace {

/// A tile that can take another's place, and how much further it must be turned.
struct Match {
    const TileKind* kind = nullptr;
    int quarterTurns = 0;
};

bool servesAlike(const TileKind& old, const TileKind& fresh) {
    const auto bothOrNeither = [&](MarkerKind marker) { return !old.marker(marker) == !fresh.marker(marker); };
    const bool isSameWater =
        old.role != TileRole::Water ||
        std::ranges::equal(old.carried.volumes, fresh.carried.volumes, {}, &Volume::localBox, &Volume::localBox);
    return !fresh.course && !fresh.footprint.isLarge() && old.role == fresh.role && old.slope == fresh.slope &&
           isSameWater && old.carried.ramps.empty() == fresh.carried.ramps.empty() &&
           std::ranges::all_of(std::array{MarkerKind::Grid, MarkerKind::Finish, MarkerKind::Prize}, bothOrNeither);
}

/// The way that a tile is meant to be driven, if it has one.
std::optional<Side> wayOf(const TileKind& kind) {
    if (const Marker* grid = kind.marker(MarkerKind::Grid)) {
        return nearestSide(grid->placement.forward);
    }
    return kind.carried.ramps.size() == 1 ? std::optional(nearestSide(kind.carried.ramps[0].placement.forward))
                                          : std::nullopt;
}

std::vector<Match> matchesIn(const TileSet* set, const TileKind& old) {
    std::vector<Match> matches;
    for (const TileKind& fresh : set == nullptr ? std::span<const TileKind>{} : set->tiles) {
        for (int turns = 0; turns < 4 && servesAlike(old, fresh); ++turns) {
            const bool isSameWay = !wayOf(old) || !wayOf(fresh) || turned(*wayOf(fresh), turns) == *wayOf(old);
            if (fresh.openings.turnedBy(turns) == old.openings && isSameWay) {
                matches.push_back({&fresh, turns});
                break;
            }
        }
    }
    return matches;
}

/// Its namesake if there is one. Otherwise scenery is shared out, so that three kinds of house stay three.
std::optional<Match> bestOf(const std::vector<Match>& matches, const TileKind& old, const Assets& assets) {
    for (const Match& match : matches) {
        if (match.kind->ref.name == old.ref.name) {
            return match;
        }
    }
    if (matches.empty()) {
        return std::nullopt;
    }
    const std::vector<Match> peers = matchesIn(assets.findSet(old.ref.set), old);
    const auto rank =
        std::ranges::find(peers, old.ref, [](const Match& peer) { return peer.kind->ref; }) - peers.begin();
    if (old.openings.count() > 0) {
        return std::ranges::max(matches, {}, [](const Match& match) { return match.kind->brushWeight; });
    }
    return matches[rank % matches.size()];
}

std::optional<Match> matchFor(const TileKind& old, const Assets& assets, const std::string& setName) {
    for (const std::string& name : {setName, std::string(builtInSetName)}) {
        if (old.ref.set == name) {
            return std::nullopt;
        }
        if (const std::optional<Match> match = bestOf(matchesIn(assets.findSet(name), old), old, assets)) {
            return match;
        }
    }
    return std::nullopt;
}

/// A large piece or a ramp stays unless the set has one that takes its place exactly.
void swapPiece(TileMap& tiles, const Assets& assets, const Pose& old, const std::string& setName) {
    std::vector<Pose> poses;
    for (const TileKind& fresh : assets.findSet(setName)->tiles) {
        if (const std::optional<Pose> pose = fresh.role == old.kind->role ? poseInPlaceOf(fresh, old) : std::nullopt) {
            poses.push_back(*pose);
        }
    }
    if (!poses.empty()) {
        std::ranges::max(poses, {}, [&](const Pose& pose) {
            return std::pair(pose.kind->ref.name == old.kind->ref.name, pose.kind->brushWeight);
        }).putOn(tiles);
    }
}

/// Where a kit has no start or finish of its own, its plain straight and a marker look better than a stranger's.
void markOnKit(Track& track, const Assets& assets, const Cell& cell) {
    const TileView view(track.tiles, assets);
    const TileKind* old = view.kindAt(cell);
    const std::optional<Pose> plain = plainRoadFor(assets, cell, view.openingsAt(cell));
    if (old == nullptr || old->carried.markers.size() != 1 || old->ref.set == assets.mainSet || old->course || !plain ||
        !plain->kind->isFromKit) {
        return;
    }
    const Marker marker = old->carried.markers.front();
    const Side heading = nearestSide(track.tiles.at(cell).placementIn(cell).turn(marker.placement.forward));
    Track marked = track;
    plain->putOn(marked.tiles);
    if (placeMarkerOn(marked, assets, cell, marker.kind, heading)) {
        track = std::move(marked);
    }
}

} // namespace

std::string addTileSet(Track& track, const std::string& name, const std::string& source) {
    for (const auto& [ownName, ownSource] : track.tileSets) {
        if (ownSource == source) {
            return ownName;
        }
    }
    std::string freeName = name;
    for (int number = 2; track.tileSets.contains(freeName); ++number) {
        freeName = fmt::format("{}-{}", name, number);
    }
    track.tileSets[freeName] = source;
    return freeName;
}

Result<Track> removeTileSet(Track track, const std::string& name) {
    std::size_t uses = std::ranges::count(track.props, name, [](const Prop& prop) { return prop.model.set; });
    for (std::size_t kind = 1; kind <= track.tiles.kinds().size(); ++kind) {
        uses += track.tiles.kinds()[kind - 1].set == name ? track.tiles.countOfKind(kind) : 0;
    }
    uses += std::ranges::count_if(
        track.objectTypes, [&](const auto& type) { return type.second.model && type.second.model->set == name; });
    uses += std::ranges::count_if(track.car.bodies, [&](const auto& body) { return body && body->set == name; });
    if (uses > 0) {
        return fail("{} of the track's tiles, props and cars are from this set: swap or replace them first", uses);
    }
    track.tileSets.erase(name);
    track.mainTileSet = track.mainTileSet == name ? builtInSetName : track.mainTileSet;
    return track;
}

Result<Track> swapTileSet(Track track, const Assets& assets, const std::string& name) {
    if (assets.findSet(name) == nullptr) {
        return fail("The set \"{}\" cannot be read", name);
    }
    const TileMap before = track.tiles;
    const TileView view(before, assets);
    // What each kind of tile, mirrored or not, becomes when it is not turned. No tile if it stays.
    std::map<const TileKind*, Tile> swaps;
    before.forEach([&](const Cell& cell, Tile tile) {
        const TileKind* old = view.kindOf(tile);
        if (old != nullptr && (old->course || old->ref.part.footprint.isLarge())) {
            if (old->ref.part.index() == 0 && old->ref.set != name) {
                swapPiece(track.tiles, assets, Pose::at(before, assets, cell).value_or(Pose{}), name);
            }
            return;
        }
        const auto [swap, isNew] = swaps.try_emplace(old);
        if (const std::optional<Match> match = isNew && old != nullptr ? matchFor(*old, assets, name) : std::nullopt) {
            swap->second = track.tiles.tileFor(match->kind->ref, match->quarterTurns);
        }
        if (Tile fresh = swap->second) {
            fresh.quarterTurns = (fresh.quarterTurns + tile.quarterTurns) & 3;
            track.tiles.set(cell, fresh);
        }
    });
    Assets dressed = assets;
    dressed.mainSet = name;
    before.forEach([&](const Cell& cell, Tile tile) {
        if (view.kindOf(tile) != nullptr && !view.kindOf(tile)->carried.markers.empty()) {
            markOnKit(track, dressed, cell);
        }
    });
    for (Prop prop : ObjectTable(track.props)) {
        prop.model.set = name;
        if (assets.findProp(prop.model) != nullptr) {
            track.props.put(std::move(prop));
        }
    }
    track.mainTileSet = name;
    return validateKindCount(track.tiles).map([&] { return track; });
}

} // namespace chicane
