#include "core/model/track.h"

namespace chicane {

std::string freshId(const Track& track, Random& random) {
    constexpr std::string_view alphabet = "0123456789abcdefghijklmnopqrstuvwxyz";
    std::string id(6, ' ');
    do {
        for (char& letter : id) {
            letter = alphabet[random.below(alphabet.size())];
        }
    } while (track.waypoints.find(id) != nullptr || track.ramps.find(id) != nullptr || track.beams.find(id) != nullptr);
    return id;
}

} // namespace chicane
