#pragma once

#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"

/// The lists of objects in a track or a stamp.
namespace chicane {

/// Returns the keys that they and their types stand under.
std::vector<std::string_view> readObjectLists(const JsonNode& root, Track& track);
void addObjectLists(JsonText::Members& members, const Track& track);
/// The lowest version whose readers would build these objects rightly.
int fileVersionFor(const Track& track);

} // namespace chicane
