#include "formats/json/json_parser.h"

#include "formats/json/json_reader.h"

#include <nlohmann/json.hpp>

namespace chicane {
namespace {

using Json = nlohmann::json;

std::string syntaxFault(std::string_view text, std::size_t offset, std::string_view libraryMessage) {
    const std::string_view before = text.substr(0, offset > 0 ? offset - 1 : 0);
    const std::string_view line = text.substr(before.rfind('\n') + 1);
    // The library's message begins with its own error code and position, and may end with bytes that are not text.
    std::string_view cause = libraryMessage.substr(libraryMessage.find("] ") + 2);
    cause = cause.starts_with("parse error") ? cause.substr(cause.find(": ") + 2) : cause;
    cause = cause.substr(0, cause.find("; last read"));
    if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>")) {
        cause = "this is a merge conflict marker; settle the conflict first";
    } else if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        cause = "the file is UTF-16; save it as UTF-8";
    }
    return fmt::format("line {}: {}", std::ranges::count(before, '\n') + 1, cause);
}

class TreeBuilder final : public Json::json_sax_t {
public:
    TreeBuilder(std::string_view text, Json& root) : m_text(text), m_next(&root) {}

    std::string fault;

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*spelling*/) override { return add(value); }
    bool string(string_t& value) override { return add(value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        const auto [entry, isNew] = m_open.back()->emplace(name, nullptr);
        if (!isNew) {
            fault = fmt::format("{}the key \"{}\" stands twice in one object", placeOf(m_open.size()), name);
        }
        m_next = &*entry;
        return isNew;
    }

    bool parse_error(std::size_t offset, const std::string& /*token*/, const Json::exception& error) override {
        fault = syntaxFault(m_text, offset, error.what());
        return false;
    }

private:
    /// The path through this many of the lists and objects that are open, as "ramps[2]: ".
    std::string placeOf(std::size_t depth) const {
        std::string path;
        for (std::size_t index = 1; index < depth; ++index) {
            const Json& parent = *m_open[index - 1];
            for (const auto& item : parent.items()) {
                if (&item.value() == m_open[index]) {
                    path += parent.is_array() ? fmt::format("[{}]", item.key())
                                              : fmt::format("{}{}", path.empty() ? "" : ".", item.key());
                }
            }
        }
        return path.empty() ? path : path + ": ";
    }

    bool add(Json value) {
        if (!m_open.empty() && m_open.back()->is_array()) {
            m_next = &m_open.back()->emplace_back();
        }
        *m_next = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (m_open.size() == maxJsonDepth) {
            fault = fmt::format("{}the JSON is nested deeper than the limit of {}", placeOf(3), maxJsonDepth);
            return false;
        }
        add(std::move(container));
        m_open.push_back(m_next);
        return true;
    }

    bool close() {
        m_open.pop_back();
        return true;
    }

    std::string_view m_text;
    std::vector<Json*> m_open;
    Json* m_next;
};

} // namespace

Result<> parseJson(std::string_view text, Json& root) {
    if (text.empty()) {
        return fail("the file is empty");
    }
    constexpr bool strict = true;
    constexpr bool ignoreComments = true;
    TreeBuilder builder(text, root);
    if (!Json::sax_parse(text, &builder, Json::input_format_t::json, strict, ignoreComments)) {
        return fail("{}", builder.fault);
    }
    return {};
}

} // namespace chicane
