#pragma once

#include "core/model/basics/result.h"

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

/// Just enough of an assembler for the Virtual Boy's processor. docs/virtual-boy.md has its syntax.
namespace chicane::v810 {

struct Source {
    std::string name;
    std::string text;
};

struct Program {
    std::vector<std::uint8_t> bytes;
    std::map<std::string, std::int64_t> symbols;
};

/// As if the sources were one file. An error names the source and the line.
Result<Program> assemble(std::span<const Source> sources);

} // namespace chicane::v810
