#include "core/model/track.h"

namespace chicane {

std::optional<ObjectRef> findObject(const Track& track, const std::string& id) {
    std::optional<ObjectRef> found;
    forEachTable([&](auto table) {
        if (!found && (track.*table).find(id) != nullptr) {
            found = {(track.*table).category, id};
        }
    });
    return found;
}

bool differIn(Category category, const Track& first, const Track& second) {
    bool differ = category == Category::Tile && first.tiles != second.tiles;
    forEachTable([&](auto table) { differ |= (first.*table).category == category && first.*table != second.*table; });
    return differ;
}

std::string freshId(const Track& track, Random& random) {
    constexpr std::string_view alphabet = "0123456789abcdefghijklmnopqrstuvwxyz";
    std::string id(6, ' ');
    for (bool taken = true; taken;) {
        for (char& letter : id) {
            letter = alphabet[random.below(alphabet.size())];
        }
        taken = false;
        forEachTable([&](auto table) { taken |= (track.*table).find(id) != nullptr; });
    }
    return id;
}

} // namespace chicane
