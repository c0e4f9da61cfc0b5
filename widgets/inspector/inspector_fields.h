#pragma once

#include "core/model/baked.h"
#include "core/model/selection.h"
#include "widgets/inspector/field.h"

namespace chicane {

/// Those of the selected objects, each of which changes them all; or the track's own if none are selected.
Fields fieldsOf(const Baked& baked, const Selection& selection, const std::string& trackName);

/// In track_fields.cpp.
Fields trackFields(const Track& track, const Assets& assets, const std::string& nameInUse);

/// In terrain_fields.cpp: the theme, and the settings of any terrain.
void addTerrainFields(Fields& fields, const Track& track, const Assets& assets);

/// Applies a change to every set of properties that is being edited.
using ChangeProperties = std::function<FieldChange(const Track&, const std::function<void(Properties&)>&)>;

/// In property_fields.cpp: a row for each name that any of them has, and one to add another.
void addPropertyFields(Fields& fields, const std::vector<const Properties*>& owners, const ChangeProperties& change);

/// In typed_fields.cpp: the right control for a property, which shows this value. A link offers what is near `place`.
Field typedField(const Track& track, const PropertySpec& property, const PropertyValue& value, const Vec3& place,
                 const Field::Edit<PropertyValue>& set);
/// A row for each property of the type, and for each stray one that any of them has.
void addTypedFields(Fields& fields, const Track& track, const ObjectType& type,
                    const std::vector<const Properties*>& owners, const Vec3& place, const ChangeProperties& change);
/// "Returns after", for "returnsAfter", if that is one of the effect's own. A designer's names are shown as they are.
QString labelOfProperty(const ObjectType& type, const std::string& name);

/// In art_fields.cpp: none if there is no such entry.
Fields artFields(const Baked& baked, const ArtRef& ref);

} // namespace chicane
