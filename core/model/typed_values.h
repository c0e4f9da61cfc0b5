#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

namespace chicane {

inline constexpr std::size_t maxTypes = 1000;
inline constexpr std::size_t maxPropertiesOfType = 64;

/// The properties that an effect reads. A type may declare one again, to change its default or narrow its range.
std::vector<PropertySpec> propertiesOf(ObjectEffect effect);
/// With those that it does not declare added, before its own.
TypeSpec withEffectProperties(TypeSpec type);

/// The track's own, then its tile sets', then the built-in ones.
KnownTypes typesOf(const Track& track, const Assets& assets);

/// The designer's own first.
std::vector<const KnownType*> inPaletteOrder(const KnownTypes& types);

std::string textOfColour(const Colour& colour);
/// From "#rrggbb".
std::optional<Colour> colourFromText(std::string_view text);
/// As a designer would type it.
std::string textOfValue(const PropertyValue& value);

/// Why the property cannot have this value. Whether a link leads anywhere is not asked.
Result<> validate(const PropertySpec& property, const PropertyValue& value);
Result<> validate(const TypeSpec& type);

/// The value that a property has when its type gives no default.
PropertyValue plainValueFor(const PropertySpec& property);
/// The same meaning as another type of property, if it has one there: "5" is 5, and 2.4 as an integer is 2.
std::optional<PropertyValue> converted(const PropertyValue& value, const PropertySpec& property);

/// An object's own values, with the default for each that is missing or wrong.
Properties filledIn(Properties values, const ObjectType& type);

} // namespace chicane
