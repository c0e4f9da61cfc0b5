#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace chicane::v810 {

enum class Form : std::uint8_t {
    Registers,     ///< op a, b
    SmallSigned,   ///< op -16..15, b
    SmallUnsigned, ///< op 0..31, b
    ToSystem,      ///< op b, 0..31
    JumpTo,        ///< op [a]
    Branch,        ///< op label; its code is the condition.
    Jump,          ///< op label
    LargeSigned,   ///< op value, a, b
    LargeUnsigned, ///< op value, a, b
    Load,          ///< op offset[a], b
    Store,         ///< op b, offset[a]
    Bare,          ///< op
};

struct Instruction {
    std::string_view name;
    Form form;
    int code;
};

/// A letter for each operand: a register, a number, or a place in memory.
constexpr std::string_view operandsOf(Form form) {
    constexpr std::array<std::string_view, 12> letters{"rr", "nr",  "nr",  "rn", "m",  "n",
                                                       "n",  "nrr", "nrr", "mr", "rm", ""};
    return letters[static_cast<std::size_t>(form)];
}

inline constexpr auto instructions = [] {
    using enum Form;
    // clang-format off
    return std::to_array<Instruction>({
        {"mov", Registers, 0}, {"add", Registers, 1}, {"sub", Registers, 2}, {"cmp", Registers, 3},
        {"shl", Registers, 4}, {"shr", Registers, 5}, {"jmp", JumpTo, 6}, {"sar", Registers, 7},
        {"mul", Registers, 8}, {"div", Registers, 9}, {"mulu", Registers, 10}, {"divu", Registers, 11},
        {"or", Registers, 12}, {"and", Registers, 13}, {"xor", Registers, 14}, {"not", Registers, 15},

        {"mov", SmallSigned, 16}, {"add", SmallSigned, 17}, {"cmp", SmallSigned, 19},
        {"shl", SmallUnsigned, 20}, {"shr", SmallUnsigned, 21}, {"sar", SmallUnsigned, 23}, {"ldsr", ToSystem, 28},

        {"bv", Branch, 0}, {"bl", Branch, 1}, {"be", Branch, 2}, {"bnh", Branch, 3},
        {"bn", Branch, 4}, {"br", Branch, 5}, {"blt", Branch, 6}, {"ble", Branch, 7},
        {"bnv", Branch, 8}, {"bnl", Branch, 9}, {"bne", Branch, 10}, {"bh", Branch, 11},
        {"bp", Branch, 12}, {"bge", Branch, 14}, {"bgt", Branch, 15},
        {"jr", Jump, 42}, {"jal", Jump, 43}, {"reti", Bare, 25},

        {"movea", LargeSigned, 40}, {"addi", LargeSigned, 41},
        {"ori", LargeUnsigned, 44}, {"andi", LargeUnsigned, 45}, {"xori", LargeUnsigned, 46},
        {"movhi", LargeUnsigned, 47},

        {"ld.b", Load, 48}, {"ld.h", Load, 49}, {"ld.w", Load, 51}, {"in.b", Load, 56}, {"in.h", Load, 57},
        {"st.b", Store, 52}, {"st.h", Store, 53}, {"st.w", Store, 55},
    });
    // clang-format on
}();

} // namespace chicane::v810
