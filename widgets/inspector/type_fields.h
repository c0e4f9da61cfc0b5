#pragma once

#include "core/edits/objects/type_edits.h"
#include "core/model/baked.h"
#include "widgets/inspector/field.h"

namespace chicane {

/// Changes a type where it is defined, and carries the track's objects along. A built-in one becomes the track's own.
Result<Change> changeOfType(const Track& track, const KnownTypes& types, const TypeChange& change);

/// Takes a type out of its home. Its objects go too, unless another type has its name.
Result<Change> removalOfType(const Baked& baked, const KnownType& type);

/// Where a type or a road style is kept. `moveTo` is given the name of a set, or nothing for the track.
Field homeField(const Track& track, TypeHome home, const std::string& set,
                const std::function<Result<Change>(const Track&, const std::string&)>& moveTo);

/// The rows of the type editor: those of the type itself, and those of one of its properties.
Fields typeFields(const Baked& baked, const KnownType& type);
Fields propertySpecFields(const Baked& baked, const KnownType& type, std::size_t index);

} // namespace chicane
