#include "core/level/level_file.h"
#include "core/simulation/race.h"

#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>

using namespace chicane;

/// Races a binary level with the first car's inputs from a text file, and prints the hash after every tick. It links
/// only the runtime, so that it can be built in another configuration than the tests.
int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("Usage: print_hashes LEVEL INPUTS\n", stderr);
        return 2;
    }
    std::ifstream levelFile(argv[1], std::ios::binary);
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(levelFile), {});
    const LevelReading reading = readLevel(bytes);
    if (!reading.level) {
        std::fputs(reading.error.c_str(), stderr);
        return 2;
    }
    RaceState state = startRace(*reading.level, {.entrants = {{{.isComputer = false}}}});
    std::ifstream inputs(argv[2]);
    for (Input input; inputs >> input.throttle >> input.steer >> input.handbrake >> input.respawn;) {
        step(*reading.level, {input}, state);
        std::printf("%016" PRIx64 "\n", stateHash(state));
    }
    return 0;
}
