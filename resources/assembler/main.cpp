#include "resources/assembler/assembler.h"

#include <cstdio>
#include <fstream>
#include <iterator>

using namespace chicane;

namespace {

Result<> run(const std::vector<std::string>& arguments) {
    if (arguments.size() < 3) {
        return fail("Usage: chicane_assembler PROGRAM SYMBOLS SOURCE...");
    }
    std::vector<v810::Source> sources;
    for (const std::string& path : std::span(arguments).subspan(2)) {
        std::ifstream file(path);
        if (!file) {
            return fail("{}: it cannot be read", path);
        }
        sources.push_back({path, {std::istreambuf_iterator<char>(file), {}}});
    }
    return v810::assemble(sources).and_then([&](const v810::Program& program) -> Result<> {
        std::ofstream bytes(arguments[0], std::ios::binary);
        std::ofstream symbols(arguments[1]);
        bytes << std::string(program.bytes.begin(), program.bytes.end());
        for (const auto& [name, value] : program.symbols) {
            symbols << name << ' ' << value << '\n';
        }
        if (!bytes.flush() || !symbols.flush()) {
            return fail("{} or {} cannot be written", arguments[0], arguments[1]);
        }
        return {};
    });
}

} // namespace

int main(int argc, char** argv) try {
    const Result<> done = run({argv + 1, argv + argc});
    if (!done) {
        fmt::print(stderr, "{}\n", done.error().message);
    }
    return done ? 0 : 1;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
