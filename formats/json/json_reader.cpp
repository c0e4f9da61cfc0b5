#include "formats/json/json_reader.h"

#include <nlohmann/json.hpp>

#include <QByteArrayView>

#include <stdexcept>

namespace chicane {
namespace {

/// Never leaves readJson. It saves every reader from testing each value that it takes.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::string summaryOf(const JsonValue& value) {
    constexpr std::size_t longest = 40;
    if (const auto* items = value.as<JsonValue::List>()) {
        return fmt::format("a list of {}", items->size());
    }
    if (value.as<JsonValue::Object>() != nullptr) {
        return "an object";
    }
    const std::string text = value.editableCopy().dump();
    return text.size() <= longest ? text : "a long text";
}

} // namespace

std::string JsonNode::path() const {
    if (m_parent == nullptr) {
        return {};
    }
    const std::string above = m_parent->path();
    return m_key == nullptr ? fmt::format("{}[{}]", above, m_index)
                            : fmt::format("{}{}{}", above, above.empty() ? "" : ".", *m_key);
}

void JsonNode::refuse(std::string_view cause) const {
    throw Refusal(m_parent == nullptr ? std::string(cause) : fmt::format("{}: {}", path(), cause));
}

void JsonNode::expect(bool holds, std::string_view expected) const {
    if (!holds) {
        refuse(fmt::format("expected {}, but found {}", expected, summaryOf(*m_value)));
    }
}

template <typename Type>
const Type& JsonNode::as(std::string_view expected) const {
    expect(m_value->as<Type>() != nullptr, expected);
    return std::get<Type>(m_value->content);
}

std::optional<JsonNode> JsonNode::find(std::string_view key) const {
    expect(m_value->as<JsonValue::Object>() != nullptr, "an object");
    const JsonMember* found = m_value->member(key);
    if (found == nullptr || found->value.as<std::nullptr_t>() != nullptr) {
        return std::nullopt;
    }
    return JsonNode(found->value, this, &found->key, 0);
}

JsonNode JsonNode::operator[](std::string_view key) const {
    const std::optional<JsonNode> node = find(key);
    if (!node) {
        refuse(fmt::format("the key \"{}\" is missing", key));
    }
    return *node;
}

std::vector<JsonNode> JsonNode::items() const {
    const JsonValue::List values = as<JsonValue::List>("a list");
    std::vector<JsonNode> nodes;
    nodes.reserve(values.size());
    for (const JsonValue& item : values) {
        nodes.push_back({item, this, nullptr, nodes.size()});
    }
    return nodes;
}

JsonValue::List JsonNode::listOf(std::size_t exactCount) const {
    const auto* values = m_value->as<JsonValue::List>();
    if (values == nullptr || values->size() != exactCount) {
        expect(false, fmt::format("a list of {}", exactCount));
    }
    return as<JsonValue::List>("a list");
}

std::vector<JsonNode> JsonNode::items(std::size_t exactCount) const {
    listOf(exactCount);
    return items();
}

std::vector<std::string> JsonNode::keys() const {
    std::vector<std::string> names;
    for (const JsonMember& member : as<JsonValue::Object>("an object")) {
        names.emplace_back(member.key);
    }
    return names;
}

UnknownKeys JsonNode::unknownKeys(std::span<const std::string_view> known) const {
    UnknownKeys unknown;
    for (const JsonMember& member : as<JsonValue::Object>("an object")) {
        if (std::ranges::find(known, member.key) == known.end()) {
            unknown.emplace(member.key, UnknownValue{member.value.editableCopy().dump(),
                                                     std::string(likelyMeant(member.key, known))});
        }
    }
    return unknown;
}

UnknownKeys JsonNode::keysNotAmong(std::span<const std::string_view> known) const {
    UnknownKeys unknown = unknownKeys(known);
    for (const auto& entry : unknown) {
        const auto differsInCase = [&](std::string_view own) {
            return QByteArrayView(own).compare(entry.first, Qt::CaseInsensitive) == 0 &&
                   m_value->member(own) == nullptr;
        };
        if (const auto meant = std::ranges::find_if(known, differsInCase); meant != known.end()) {
            refuse(fmt::format(R"(the key "{}" must be spelt "{}")", entry.first, *meant));
        }
    }
    return unknown;
}

double JsonNode::number() const {
    const std::optional<double> value = m_value->number();
    expect(value.has_value(), "a number");
    return *value;
}

int JsonNode::integer() const {
    if (const auto* natural = m_value->as<std::uint64_t>(); natural != nullptr && std::in_range<int>(*natural)) {
        return static_cast<int>(*natural);
    }
    const std::optional<double> value = m_value->number();
    expect(value && *value == std::floor(*value), "a whole number");
    expect(std::abs(*value) <= std::numeric_limits<int>::max(), "a smaller number");
    return static_cast<int>(*value);
}

std::uint32_t JsonNode::bits() const {
    const std::optional<double> value = m_value->number();
    expect(value && *value == std::floor(*value) && *value >= 0 && *value <= std::numeric_limits<std::uint32_t>::max(),
           "a whole number of up to 32 bits");
    return static_cast<std::uint32_t>(*value);
}

bool JsonNode::flag() const {
    return as<bool>("true or false");
}

std::string_view JsonNode::textView() const {
    return as<std::string_view>("a text in quotes");
}

Vec3 JsonNode::vector() const {
    const std::vector<JsonNode> parts = items(3);
    return {parts[0].number(), parts[1].number(), parts[2].number()};
}

Colour JsonNode::colour() const {
    if (!Box{Vec3{0}, Vec3{255}}.contains(vector())) {
        refuse("red, green and blue must be from 0 to 255");
    }
    const glm::vec<3, std::uint8_t> channels(vector());
    return {channels.x, channels.y, channels.z};
}

PropertyValue JsonNode::scalar() const {
    if (m_value->as<bool>() != nullptr) {
        return flag();
    }
    if (m_value->number()) {
        return number();
    }
    return std::string(as<std::string_view>("true, false, a number or a text in quotes"));
}

void JsonNode::forEach(std::string_view key, const std::function<void(const JsonNode&)>& visit) const {
    if (const std::optional<JsonNode> list = find(key)) {
        std::size_t index = 0;
        for (const JsonValue& item : list->as<JsonValue::List>("a list")) {
            visit({item, &*list, nullptr, index++});
        }
    }
}

void JsonNode::requireFormat(std::string_view format, int version) const {
    const std::optional<JsonNode> stated = m_value->member("format") != nullptr ? find("format") : std::nullopt;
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
    JsonTree tree;
    if (Result<> parsed = tree.parse(text, tally); !parsed) {
        return parsed;
    }
    try {
        read(JsonNode(tree.root()));
    } catch (const Refusal& refusal) {
        return fail("{}", refusal.what());
    }
    return {};
}

} // namespace chicane
