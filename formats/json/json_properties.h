#pragma once

#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"

/// Custom properties are a JSON object whose values are true or false, numbers and texts.
namespace chicane {

JsonText propertiesJson(const Properties& properties);
JsonText valueJson(const PropertyValue& value);
JsonText colourJson(const Colour& colour);

/// A list of red, green and blue is read as the text of that colour.
PropertyValue readValue(const JsonNode& node);
/// Those under the key "properties" of an object.
Properties readProperties(const JsonNode& owner);

} // namespace chicane
