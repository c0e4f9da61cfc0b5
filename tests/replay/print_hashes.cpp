#include "core/level/level_file.h"
#include "core/simulation/race.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <new>

using namespace chicane;

namespace {

bool allocationIsAFault = false;

} // namespace

void* operator new(std::size_t size) {
    void* memory = std::malloc(size);
    if (memory == nullptr || allocationIsAFault) {
        std::fputs("The step allocated memory.\n", stderr);
        std::abort();
    }
    return memory;
}

// The address sanitizer has its own, which would not come here.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size);
}

// Inlined, these make GCC warn of a free that does not match its new.
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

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
        allocationIsAFault = true;
        step(*reading.level, {input}, state);
        allocationIsAFault = false;
        std::printf("%016" PRIx64 "\n", stateHash(state));
    }
    return 0;
}
