#pragma once

#include "core/geometry/placement.h"
#include "core/level/category.h"
#include "core/level/route.h"

#include <map>
#include <string>
#include <variant>

namespace chicane {

using PropertyValue = std::variant<bool, double, std::string>;
/// Values for the game, by name. Chicane carries them and gives them no meaning.
using Properties = std::map<std::string, PropertyValue>;

/// An object that the designer gave a name or properties.
struct TaggedObject {
    Category category = Category::Waypoint;
    std::string id;
    std::string name;
    Placement placement;
    std::int32_t waypoint = noIndex; ///< Its index in the route, if it is a waypoint on it.
    Properties properties;
};

} // namespace chicane
