#pragma once

#include <map>
#include <string>
#include <variant>

namespace chicane {

/// A colour is the text "#rrggbb", and a link is the id of another object, or an empty text.
using PropertyValue = std::variant<bool, double, std::string>;
/// Values for the game, by name.
using Properties = std::map<std::string, PropertyValue>;

} // namespace chicane
