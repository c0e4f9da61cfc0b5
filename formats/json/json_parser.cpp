#include "formats/json/json_parser.h"

#include <nlohmann/json.hpp>

#include <QRegularExpression>

namespace chicane {
namespace {

using Json = nlohmann::json;

/// What people do by hand, which the library's message would not make plain. Empty if it is none of those.
std::string_view usualSlip(std::string_view text, std::string_view before, std::string_view line,
                           std::string_view libraryCause) {
    const std::size_t lastMark = before.find_last_not_of(" \t\r\n");
    const bool isAtClose = text.substr(before.size()).starts_with('}') || text.substr(before.size()).starts_with(']');
    const auto has = [](std::string_view whole, std::string_view part) { return whole.find(part) != whole.npos; };
    if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>")) {
        return "this is a merge conflict marker; settle the conflict first";
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return "the file is UTF-16; save it as UTF-8";
    }
    if (has(libraryCause, "ill-formed UTF-8")) {
        return "a letter here is in another encoding; save the file as UTF-8";
    }
    if (has(libraryCause, "after backslash")) {
        return "a backslash stands alone in a text; in a path, write / instead";
    }
    if (isAtClose && lastMark != std::string_view::npos && before[lastMark] == ',') {
        return "the last item has a comma after it; remove that";
    }
    if (has(libraryCause, "invalid literal") && (has(line, "“") || has(line, "”") || has(line, "\u00A0"))) {
        return "it has curly quotes or a no-break space, as a word processor writes; use plain ones";
    }
    return {};
}

/// Some of the line round the fault, on one line of printable letters.
std::string excerptOf(std::string_view line, std::size_t column) {
    constexpr std::size_t reach = 20;
    const std::string_view near = line.substr(std::min(line.size(), column - std::min(column, reach)), 2 * reach);
    return QString::fromUtf8(QByteArrayView(near)).remove(QRegularExpression(R"(\p{Cc})")).simplified().toStdString();
}

std::string syntaxFault(std::string_view text, std::size_t offset, std::string_view libraryMessage) {
    const std::string_view before = text.substr(0, offset > 0 ? offset - 1 : 0);
    const std::size_t lineStart = before.rfind('\n') + 1;
    const std::string_view line = text.substr(lineStart, text.find('\n', lineStart) - lineStart);
    // The library's message begins with its own error code and position, and may end with bytes that are not text.
    std::string_view cause = libraryMessage.substr(libraryMessage.find("] ") + 2);
    cause = cause.starts_with("parse error") ? cause.substr(cause.find(": ") + 2) : cause;
    cause = cause.substr(0, cause.find("; last read"));
    const auto number = std::ranges::count(before, '\n') + 1;
    if (const std::string_view slip = usualSlip(text, before, line, cause); !slip.empty()) {
        return fmt::format("line {}: {}", number, slip);
    }
    const std::string excerpt = excerptOf(line, before.size() - lineStart);
    return fmt::format("line {}: {}{}", number, cause, excerpt.empty() ? "" : ", near: " + excerpt);
}

class TreeBuilder final : public Json::json_sax_t {
public:
    TreeBuilder(std::string_view text, Json& root, const JsonTally& tally)
        : m_text(text), m_tally(tally), m_next(&root) {}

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
        m_isKeyTallied = std::ranges::count(m_tally.listKeys, name) > 0;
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
            if (m_isTallied[m_open.size() - 1] && ++m_tallied > m_tally.mostItems) {
                fault = m_tally.refusal;
                return false;
            }
            // Most lists are a vector or a row of tiles, and this spares them growing three times.
            constexpr std::size_t usualItems = 5;
            auto& items = m_open.back()->get_ref<Json::array_t&>();
            items.reserve(usualItems);
            m_next = &items.emplace_back();
        }
        *m_next = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (m_open.size() == maxJsonDepth) {
            fault = fmt::format("{}the JSON is nested deeper than the limit of {}", placeOf(3), maxJsonDepth);
            return false;
        }
        m_isTallied[m_open.size()] = m_isKeyTallied && !m_open.empty() && m_open.back()->is_object();
        if (!add(std::move(container))) {
            return false;
        }
        m_open.push_back(m_next);
        return true;
    }

    bool close() {
        m_open.pop_back();
        return true;
    }

    std::string_view m_text;
    const JsonTally& m_tally;
    std::size_t m_tallied = 0;
    bool m_isKeyTallied = false;
    std::array<bool, maxJsonDepth> m_isTallied{}; ///< Beside `m_open`.
    std::vector<Json*> m_open;
    Json* m_next;
};

} // namespace

Result<> parseJson(std::string_view text, Json& root, const JsonTally& tally) {
    if (text.empty()) {
        return fail("the file is empty");
    }
    constexpr bool strict = true;
    constexpr bool ignoreComments = true;
    TreeBuilder builder(text, root, tally);
    if (!Json::sax_parse(text, &builder, Json::input_format_t::json, strict, ignoreComments)) {
        return fail("{}", builder.fault);
    }
    return {};
}

} // namespace chicane
