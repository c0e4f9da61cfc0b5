#pragma once

#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"

namespace chicane {

/// All of the car, or only what differs from a preset.
JsonText::Members carMembers(const CarSpec& car, const std::optional<CarSpec>& preset = {});
/// The preset, with whatever the node says instead.
CarSpec readCarSpec(const JsonNode& node, CarSpec preset = {});
std::vector<std::string_view> carKeys();

} // namespace chicane
