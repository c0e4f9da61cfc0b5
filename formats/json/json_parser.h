#pragma once

#include "formats/json/json_reader.h"

#include <nlohmann/json_fwd.hpp>

namespace chicane {

/// Unlike nlohmann's own parse, it refuses a key that stands twice and stops at the depth limit.
Result<> parseJson(std::string_view text, nlohmann::json& root, const JsonTally& tally = {});

} // namespace chicane
