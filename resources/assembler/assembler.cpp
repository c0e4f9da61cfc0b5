#include "resources/assembler/assembler.h"

#include "resources/assembler/instructions.h"

#include <algorithm>
#include <charconv>
#include <set>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace chicane::v810 {
namespace {

constexpr int stackPointer = 3;
constexpr int linkPointer = 31;

struct Mistake : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Operand {
    char kind = 'n'; ///< As in operandsOf.
    std::int64_t number = 0;
    int reg = 0;
};

Operand number(std::int64_t value) {
    return {'n', value};
}

Operand reg(int index) {
    return {'r', 0, index};
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") - first + 1);
}

std::vector<std::string> splitAtCommas(std::string_view text) {
    std::vector<std::string> parts;
    std::istringstream stream{std::string(text)};
    for (std::string part; std::getline(stream, part, ',');) {
        parts.emplace_back(trimmed(part));
    }
    return parts;
}

std::int64_t fitted(std::int64_t value, std::int64_t least, std::int64_t most) {
    if (value < least || value > most) {
        throw Mistake(fmt::format("{} is not from {} to {}", value, least, most));
    }
    return value;
}

/// No instruction's size depends on a value, so the first pass finds every label and the second gives the bytes.
class Pass {
public:
    explicit Pass(const Program* first) : m_first(first) {
        for (int index = 0; index < 32; ++index) {
            define(fmt::format("r{}", index), reg(index));
        }
        define("sp", reg(stackPointer));
        define("lp", reg(linkPointer));
    }

    Program program;

    void read(std::string_view line) {
        line = trimmed(line.substr(0, line.find(';', line.find('"') < line.find(';') ? line.rfind('"') : 0)));
        const std::string_view word = line.substr(0, line.find_first_of(" \t"));
        const std::string_view rest = trimmed(line.substr(word.size()));
        if (word.ends_with(':')) {
            const std::string_view label = word.substr(0, word.size() - 1);
            m_scope = label.starts_with('@') ? m_scope : std::string(label);
            define(scoped(label), number(address()));
            read(rest);
        } else if (rest.starts_with('=')) {
            define(std::string(word), constant(rest.substr(1)));
        } else if (word.starts_with('.')) {
            readDirective(word, rest);
        } else if (!word.empty()) {
            std::vector<Operand> operands;
            for (const std::string& part : splitAtCommas(rest)) {
                operands.push_back(operandOf(part));
            }
            emit(word, operands);
        }
    }

private:
    std::int64_t address() const { return m_origin + std::ssize(program.bytes); }

    std::string scoped(std::string_view name) const {
        return (name.starts_with('@') ? m_scope : "") + std::string(name);
    }

    void define(const std::string& name, const Operand& value) {
        if (!program.symbols.emplace(name, value.kind == 'r' ? value.reg : value.number).second) {
            throw Mistake(fmt::format("{} is defined twice", name));
        }
        if (value.kind == 'r') {
            m_registers.insert(name);
        }
    }

    std::int64_t valueOfWord(std::string_view word, bool mayBeLater) const {
        const bool isHex = word.starts_with("0x");
        const std::string_view digits = word.substr(isHex ? 2 : 0);
        std::int64_t value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, isHex ? 16 : 10);
        if (error == std::errc{} && end == digits.data() + digits.size()) {
            return value;
        }
        const std::string name = scoped(word);
        const auto& known = mayBeLater && m_first != nullptr ? m_first->symbols : program.symbols;
        if (known.contains(name) && !m_registers.contains(name)) {
            return known.at(name);
        }
        if (mayBeLater && m_first == nullptr) {
            return 0;
        }
        throw Mistake(fmt::format("\"{}\" is not a number or the name of one", word));
    }

    /// Sums of products, without brackets.
    std::int64_t valueOf(std::string_view text, bool mayBeLater) const {
        text = trimmed(text);
        const std::size_t sum = text.find_last_of("+-");
        const std::size_t split = sum != std::string_view::npos ? sum : text.rfind('*');
        if (split == std::string_view::npos) {
            return valueOfWord(text, mayBeLater);
        }
        const std::int64_t left = sum == 0 ? 0 : valueOf(text.substr(0, split), mayBeLater);
        const std::int64_t right = valueOf(text.substr(split + 1), mayBeLater);
        if (text[split] == '*') {
            return left * right;
        }
        return text[split] == '+' ? left + right : left - right;
    }

    Operand operandOf(std::string_view text, bool mayBeLater = true) const {
        const std::string name(trimmed(text));
        if (m_registers.contains(name)) {
            return reg(static_cast<int>(program.symbols.at(name)));
        }
        const std::size_t bracket = name.find('[');
        if (bracket == std::string::npos || !name.ends_with(']')) {
            return number(valueOf(name, mayBeLater));
        }
        const Operand base = operandOf(name.substr(bracket + 1, name.size() - bracket - 2));
        if (base.kind != 'r') {
            throw Mistake("square brackets hold a register");
        }
        return {'m', bracket == 0 ? 0 : valueOf(name.substr(0, bracket), mayBeLater), base.reg};
    }

    Operand constant(std::string_view text) const { return operandOf(text, false); }

    /// The first pass does not know every value yet.
    std::int64_t checked(std::int64_t value, std::int64_t least, std::int64_t most) const {
        return m_first == nullptr ? 0 : fitted(value, least, most);
    }

    void append(std::int64_t value, int size) {
        if (address() % size != 0) {
            throw Mistake(fmt::format("this must be aligned to {} bytes", size));
        }
        for (int index = 0; index < size; ++index) {
            program.bytes.push_back(static_cast<std::uint8_t>(value >> (8 * index)));
        }
    }

    void readDirective(std::string_view name, std::string_view rest) {
        const std::map<std::string_view, int> sizes{{".byte", 1}, {".half", 2}, {".word", 4}};
        const std::vector<std::string> parts = splitAtCommas(rest);
        if (const auto size = sizes.find(name); size != sizes.end()) {
            const std::int64_t span = std::int64_t{1} << (8 * size->second);
            for (const std::string& part : parts) {
                append(checked(valueOf(part, true), -span / 2, span - 1), size->second);
            }
        } else if (name == ".text" && rest.size() > 1 && rest.starts_with('"') && rest.ends_with('"')) {
            program.bytes.insert(program.bytes.end(), rest.begin() + 1, rest.end() - 1);
            append(0, 1);
        } else if (name == ".align") {
            for (const std::int64_t step = fitted(valueOf(rest, false), 1, 256); address() % step != 0;) {
                append(0, 1);
            }
        } else if (name == ".origin" && program.bytes.empty()) {
            m_origin = valueOf(rest, false);
        } else if (name == ".record") {
            m_nextField = parts.empty() ? 0 : valueOf(rest, false);
        } else if (name == ".field" && parts.size() == 2) {
            define(parts[0], number(m_nextField));
            m_nextField += valueOf(parts[1], false);
        } else {
            throw Mistake(fmt::format("{} {} is not a directive", name, rest));
        }
    }

    void emit(std::string_view name, const std::vector<Operand>& operands) {
        std::string kinds;
        std::ranges::transform(operands, std::back_inserter(kinds), &Operand::kind);
        const auto found = std::ranges::find_if(instructions, [&](const Instruction& instruction) {
            return instruction.name == name && operandsOf(instruction.form) == kinds;
        });
        if (found != instructions.end()) {
            encode(*found, operands);
        } else if (name == "li" && kinds == "nr") {
            // The low half is added with its sign.
            const std::int64_t value = checked(operands[0].number, INT32_MIN, UINT32_MAX);
            emit("movhi", {number((value + 0x8000) >> 16 & 0xFFFF), reg(0), operands[1]});
            emit("movea", {number(static_cast<std::int16_t>(value)), operands[1], operands[1]});
        } else if (name == "push" && kinds == "r") {
            emit("add", {number(-4), reg(stackPointer)});
            emit("st.w", {operands[0], {'m', 0, stackPointer}});
        } else if (name == "pop" && kinds == "r") {
            emit("ld.w", {{'m', 0, stackPointer}, operands[0]});
            emit("add", {number(4), reg(stackPointer)});
        } else if (name == "ret" && kinds.empty()) {
            emit("jmp", {{'m', 0, linkPointer}});
        } else {
            throw Mistake(fmt::format("there is no instruction {} with these operands", name));
        }
    }

    void encode(const Instruction& instruction, const std::vector<Operand>& operands) {
        const auto opcode = [&](int target, std::int64_t source) {
            append(instruction.code << 10 | target << 5 | (source & 31), 2);
        };
        const Operand first = operands.empty() ? Operand{} : operands.front();
        const Operand last = operands.empty() ? Operand{} : operands.back();
        const std::int64_t distance = first.number - address();
        switch (instruction.form) {
        case Form::Registers:
            return opcode(last.reg, first.reg);
        case Form::SmallSigned:
            return opcode(last.reg, checked(first.number, -16, 15));
        case Form::SmallUnsigned:
            return opcode(last.reg, checked(first.number, 0, 31));
        case Form::ToSystem:
            return opcode(first.reg, checked(last.number, 0, 31));
        case Form::JumpTo:
            return opcode(static_cast<int>(checked(first.number, 0, 0)), first.reg);
        case Form::Branch:
            return append(0x8000 | instruction.code << 9 | (checked(distance, -256, 254) & 0x1FF), 2);
        case Form::Jump:
            append(instruction.code << 10 | (checked(distance, -(1 << 25), (1 << 25) - 2) >> 16 & 0x3FF), 2);
            return append(distance, 2);
        case Form::LargeSigned:
            opcode(last.reg, operands[1].reg);
            return append(checked(first.number, INT16_MIN, INT16_MAX), 2);
        case Form::LargeUnsigned:
            opcode(last.reg, operands[1].reg);
            return append(checked(first.number, 0, UINT16_MAX), 2);
        case Form::Load:
            opcode(last.reg, first.reg);
            return append(checked(first.number, INT16_MIN, INT16_MAX), 2);
        case Form::Bare:
            return opcode(0, 0);
        case Form::Store:
            opcode(first.reg, last.reg);
            return append(checked(last.number, INT16_MIN, INT16_MAX), 2);
        }
    }

    const Program* m_first;
    std::set<std::string> m_registers;
    std::string m_scope; ///< The last label that is not local.
    std::int64_t m_origin = 0;
    std::int64_t m_nextField = 0;
};

Result<Program> runPass(std::span<const Source> sources, const Program* first) {
    Pass pass(first);
    for (const Source& source : sources) {
        std::istringstream lines(source.text);
        int lineNumber = 1;
        for (std::string line; std::getline(lines, line); ++lineNumber) {
            try {
                pass.read(line);
            } catch (const Mistake& mistake) {
                return fail("{}:{}: {}", source.name, lineNumber, mistake.what());
            }
        }
    }
    return std::move(pass.program);
}

} // namespace

Result<Program> assemble(std::span<const Source> sources) {
    return runPass(sources, nullptr).and_then([&](const Program& first) { return runPass(sources, &first); });
}

} // namespace chicane::v810
