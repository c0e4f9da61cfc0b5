#pragma once

#include "core/level/level.h"
#include "formats/json/json_text.h"

namespace chicane {

/// One thing of a level as JSON. A pack's JSON lists these, and its glTF has a node for each.
struct Record {
    Placement placement;
    JsonText data;
    std::optional<Category> category; ///< Of the designer's object that it may stand for.
};

struct RecordList {
    std::string_view key;
    std::string_view noun; ///< For the names of nodes.
    std::vector<Record> records;
};

/// Spawns, waypoints, markers, and the objects that have a type, a name or properties.
std::vector<RecordList> routeRecordsOf(const Level& level);

/// Ramps, beams, volumes, loose bodies and lights.
std::vector<RecordList> deviceRecordsOf(const Level& level);

/// The name, map, rules, car, grid, route, properties and object types.
JsonText::Members summaryOf(const Level& level);

} // namespace chicane
