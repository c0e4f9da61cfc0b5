#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>

namespace chicane {

/// An expected failure, worded for the user.
struct Error {
    std::string message;
    bool wasCancelled = false; ///< Then the user needs no telling.

    bool operator==(const Error&) const = default;
};

template <typename Value = void>
using Result = tl::expected<Value, Error>;

template <typename... Arguments>
tl::unexpected<Error> fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Arguments>(arguments)...)});
}

/// Passes on the error of a result of another type.
template <typename Value>
tl::unexpected<Error> failure(const Result<Value>& result) {
    return tl::unexpected(result.error());
}

/// Puts the file or place in front of the result's error, if it has one.
template <typename Value>
Result<Value> within(std::string_view place, Result<Value> result) {
    if (!result) {
        return fail("{}: {}", place, result.error().message);
    }
    return result;
}

} // namespace chicane
