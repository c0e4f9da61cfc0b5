#pragma once

#include "core/level/contents.h"
#include "core/model/basics/result.h"
#include "core/model/names.h"
#include "core/model/track.h"
#include "formats/json/json_tree.h"

#include <fmt/ranges.h>

#include <functional>
#include <optional>
#include <span>

namespace chicane {

/// A value of a JSON document that knows where it is. Asking it for the wrong thing ends the reading, and readJson
/// then returns an error with that path. A node must not outlive the one that it came from.
class JsonNode {
public:
    explicit JsonNode(const JsonValue& root) : m_value(&root) {}

    JsonNode operator[](std::string_view key) const;
    /// Nothing if the key is absent or null.
    std::optional<JsonNode> find(std::string_view key) const;
    std::vector<JsonNode> items() const;
    std::vector<JsonNode> items(std::size_t exactCount) const;
    /// The same, for rows that come by the million.
    template <std::size_t Count>
    std::array<JsonNode, Count> items() const {
        const JsonValue::List values = listOf(Count);
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return std::array{JsonNode(values[Index], this, nullptr, Index)...};
        }(std::make_index_sequence<Count>{});
    }
    std::vector<std::string> keys() const;
    UnknownKeys unknownKeys(std::span<const std::string_view> known) const;
    /// The same, but it refuses a known key in the wrong letter case.
    UnknownKeys keysNotAmong(std::span<const std::string_view> known) const;
    UnknownKeys keysOtherThan(std::initializer_list<std::string_view> known) const { return keysNotAmong(known); }

    bool isNumber() const { return m_value->number().has_value(); }
    bool isText() const { return m_value->as<std::string_view>() != nullptr; }
    bool isList() const { return m_value->as<JsonValue::List>() != nullptr; }
    bool isObject() const { return m_value->as<JsonValue::Object>() != nullptr; }
    double number() const;
    int integer() const;
    std::uint32_t bits() const;
    bool flag() const;
    std::string text() const { return std::string(textView()); }
    /// It lasts until the reading ends.
    std::string_view textView() const;
    Vec3 vector() const;
    PropertyValue scalar() const;
    /// From red, green and blue, each from 0 to 255.
    Colour colour() const;

    template <typename Enum>
    Enum choice() const {
        const std::optional<Enum> value = fromName<Enum>(textView());
        if (!value) {
            refuse(fmt::format("\"{}\" is not one of: {}", text(), fmt::join(namesOf(Enum{}), ", ")));
        }
        return *value;
    }

    /// Sets the value from a key of this object, and leaves it alone if the key is absent.
    template <typename Value>
    void read(std::string_view key, Value& value) const {
        const std::optional<JsonNode> node = find(key);
        if (!node) {
            return;
        }
        if constexpr (std::is_enum_v<Value>) {
            value = node->choice<Value>();
        } else if constexpr (std::is_same_v<Value, bool>) {
            value = node->flag();
        } else if constexpr (std::is_same_v<Value, std::uint32_t>) {
            value = node->bits();
        } else if constexpr (std::is_integral_v<Value>) {
            value = node->integer();
        } else if constexpr (std::is_floating_point_v<Value>) {
            value = node->number();
        } else {
            value = node->text();
        }
    }

    /// Visits the items of a list under a key of this object, if there is one.
    void forEach(std::string_view key, const std::function<void(const JsonNode&)>& visit) const;

    /// Requires these `format` and `version` keys, or an earlier version.
    void requireFormat(std::string_view format, int version) const;

    template <typename Value>
    Value require(Result<Value> result) const {
        if (!result) {
            refuse(result.error().message);
        }
        if constexpr (!std::is_void_v<Value>) {
            return std::move(*result);
        }
    }

    [[noreturn]] void refuse(std::string_view cause) const;

private:
    JsonNode(const JsonValue& value, const JsonNode* parent, const std::string_view* key, std::size_t index)
        : m_value(&value), m_parent(parent), m_key(key), m_index(index) {}

    JsonValue::List listOf(std::size_t exactCount) const;
    void expect(bool holds, std::string_view expected) const;
    template <typename Type>
    const Type& as(std::string_view expected) const;
    std::string path() const;

    const JsonValue* m_value;
    const JsonNode* m_parent = nullptr;
    const std::string_view* m_key = nullptr; ///< Null for an item of a list.
    std::size_t m_index = 0;
};

/// Parses a JsonTree and hands its root to `read`. An error gives the line or the path, and the cause.
Result<> readJson(std::string_view text, const std::function<void(const JsonNode&)>& read, const JsonTally& tally = {});

} // namespace chicane
