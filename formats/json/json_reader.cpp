#include "formats/json/json_reader.h"

#include "formats/json/json_parser.h"

#include <nlohmann/json.hpp>

#include <QByteArrayView>

#include <stdexcept>

namespace chicane {
namespace {

/// Never leaves readJson. It saves every reader from testing each value that it takes.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::string summaryOf(const nlohmann::json& value) {
    constexpr std::size_t longest = 40;
    if (value.is_structured()) {
        return value.is_array() ? fmt::format("a list of {}", value.size()) : "an object";
    }
    const std::string text = value.dump();
    return text.size() <= longest ? text : "a long text";
}

} // namespace

std::string JsonNode::path() const {
    if (m_parent == nullptr) {
        return {};
    }
    const std::string above = m_parent->path();
    return m_key == nullptr ? fmt::format("{}[{}]", above, m_index) : above + (above.empty() ? "" : ".") + *m_key;
}

void JsonNode::refuse(std::string_view cause) const {
    throw Refusal(m_parent == nullptr ? std::string(cause) : fmt::format("{}: {}", path(), cause));
}

void JsonNode::expect(bool holds, std::string_view expected) const {
    if (!holds) {
        refuse(fmt::format("expected {}, but found {}", expected, summaryOf(*m_value)));
    }
}

std::optional<JsonNode> JsonNode::find(std::string_view key) const {
    expect(m_value->is_object(), "an object");
    const auto found = m_value->find(key);
    if (found == m_value->end() || found->is_null()) {
        return std::nullopt;
    }
    return JsonNode(*found, this, &found.key(), 0);
}

JsonNode JsonNode::operator[](std::string_view key) const {
    const std::optional<JsonNode> node = find(key);
    if (!node) {
        refuse(fmt::format("the key \"{}\" is missing", key));
    }
    return *node;
}

std::vector<JsonNode> JsonNode::items() const {
    expect(m_value->is_array(), "a list");
    std::vector<JsonNode> nodes;
    nodes.reserve(m_value->size());
    for (const nlohmann::json& item : *m_value) {
        nodes.push_back({item, this, nullptr, nodes.size()});
    }
    return nodes;
}

std::vector<JsonNode> JsonNode::items(std::size_t exactCount) const {
    if (!m_value->is_array() || m_value->size() != exactCount) {
        expect(false, fmt::format("a list of {}", exactCount));
    }
    return items();
}

std::vector<std::string> JsonNode::keys() const {
    expect(m_value->is_object(), "an object");
    std::vector<std::string> names;
    for (const auto& member : m_value->items()) {
        names.push_back(member.key());
    }
    return names;
}

UnknownKeys JsonNode::keysNotAmong(std::span<const std::string_view> known) const {
    UnknownKeys unknown;
    for (const std::string& key : keys()) {
        if (std::ranges::find(known, key) == known.end()) {
            // It would be kept, but what it says would be passed over in silence.
            const auto isMisspelt = [&](std::string_view own) {
                return QByteArrayView(own).compare(key, Qt::CaseInsensitive) == 0 && !m_value->contains(own);
            };
            if (const auto meant = std::ranges::find_if(known, isMisspelt); meant != known.end()) {
                refuse(fmt::format(R"(the key "{}" must be spelt "{}")", key, *meant));
            }
            unknown[key] = m_value->at(key).dump();
        }
    }
    return unknown;
}

double JsonNode::number() const {
    expect(m_value->is_number(), "a number");
    return m_value->get<double>();
}

int JsonNode::integer() const {
    expect(m_value->is_number() && number() == std::floor(number()), "a whole number");
    expect(std::abs(number()) <= std::numeric_limits<int>::max(), "a smaller number");
    return static_cast<int>(number());
}

std::uint32_t JsonNode::bits() const {
    expect(m_value->is_number_unsigned() && number() <= std::numeric_limits<std::uint32_t>::max(),
           "a whole number of up to 32 bits");
    return m_value->get<std::uint32_t>();
}

bool JsonNode::flag() const {
    expect(m_value->is_boolean(), "true or false");
    return m_value->get<bool>();
}

const std::string& JsonNode::text() const {
    expect(m_value->is_string(), "a text in quotes");
    return m_value->get_ref<const std::string&>();
}

Vec3 JsonNode::vector() const {
    const std::vector<JsonNode> parts = items(3);
    return {parts[0].number(), parts[1].number(), parts[2].number()};
}

PropertyValue JsonNode::scalar() const {
    expect(!m_value->is_structured(), "true, false, a number or a text in quotes");
    if (m_value->is_boolean()) {
        return flag();
    }
    return m_value->is_number() ? PropertyValue(number()) : PropertyValue(text());
}

void JsonNode::forEach(std::string_view key, const std::function<void(const JsonNode&)>& visit) const {
    if (const std::optional<JsonNode> list = find(key)) {
        std::ranges::for_each(list->items(), visit);
    }
}

void JsonNode::requireFormat(std::string_view format, int version) const {
    const std::optional<JsonNode> stated = m_value->is_object() ? find("format") : std::nullopt;
    if (!stated || stated->text() != format) {
        refuse(fmt::format(R"(this is not a {0} file: it lacks "format": "{0}")", format));
    }
    const JsonNode statedVersion = (*this)["version"];
    statedVersion.expect(statedVersion.integer() >= 1, "1 or more");
    if (statedVersion.integer() > version) {
        refuse(fmt::format("it was made by a newer Chicane (format version {}; this one reads up to {})",
                           statedVersion.integer(), version));
    }
}

Result<> readJson(std::string_view text, const std::function<void(const JsonNode&)>& read, const JsonTally& tally) {
    nlohmann::json root;
    if (Result<> parsed = parseJson(text, root, tally); !parsed) {
        return parsed;
    }
    try {
        read(JsonNode(root));
    } catch (const Refusal& refusal) {
        return fail("{}", refusal.what());
    }
    return {};
}

} // namespace chicane
