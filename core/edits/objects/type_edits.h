#pragma once

#include "core/model/typed_values.h"

namespace chicane {

/// A type as it was and as it is to be.
struct TypeChange {
    TypeSpec before; ///< With no name, if it is new.
    TypeSpec after;
    /// The new names of properties, by their old ones.
    std::map<std::string, std::string> renamed;
};

/// An object's values under the changed type. They follow a property's new name, are converted to its new type where
/// they mean something there, and go if it has gone. A value that no longer fits stays, for the checks to report.
Properties carriedOver(const Properties& values, const TypeChange& change);

/// Brings the track's objects into line with a type that has changed, wherever that is defined.
Track withObjectsCarried(Track track, const TypeChange& change);
/// The same for the objects that a set's tiles carry, and the type itself if the set defines it.
Result<> changeType(TileSetSpec& set, const TypeChange& change);

/// Makes the type the track's own, and carries its objects along. It is refused if a type has its new name already.
Result<Track> putType(Track track, const KnownTypes& types, const TypeChange& change);
/// Its objects go too, unless a tile set or the program has a type of that name for them.
Track withoutType(Track track, const Assets& assets, const std::string& name);

/// Gives it another effect, with that one's properties in place of the old one's, and a shape that suits.
TypeSpec withEffect(TypeSpec type, ObjectEffect effect);
/// Gives it another shape, and an effect and a size that suit.
TypeSpec withShape(TypeSpec type, ObjectShape shape);
/// Gives it another type, and a default and choices that suit. `values` are those that objects have for it.
PropertySpec retyped(PropertySpec property, PropertyType type, const std::vector<PropertyValue>& values);

/// A property that this value would fit.
PropertySpec propertyLike(const std::string& name, const PropertyValue& value);
/// A type that the track's objects of this name would fit.
TypeSpec typeLike(const Track& track, const std::string& name);

std::size_t countOfType(const Track& track, const std::string& name);

} // namespace chicane
