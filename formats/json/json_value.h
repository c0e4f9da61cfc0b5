#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace chicane {

struct JsonMember;

/// A value of a parsed document. Its texts and its items belong to the JsonTree that it came from.
struct JsonValue {
    using List = std::span<const JsonValue>;
    using Object = std::span<const JsonMember>; ///< Sorted by key.

    std::variant<std::nullptr_t, bool, std::uint64_t, std::int64_t, double, std::string_view, List, Object> content;

    /// Null if it holds another type.
    template <typename Type>
    const Type* as() const {
        return std::get_if<Type>(&content);
    }

    /// Nothing if it is not a number.
    std::optional<double> number() const;
    /// Null if there is none, or if this is not an object.
    const JsonMember* member(std::string_view key) const;
    nlohmann::json editableCopy() const;
};

struct JsonMember {
    std::string_view key;
    JsonValue value;
};

} // namespace chicane
