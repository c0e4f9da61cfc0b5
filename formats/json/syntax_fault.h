#pragma once

#include <rapidjson/error/error.h>

#include <string>
#include <string_view>

namespace chicane {

/// The line of a fault in JSON, and its cause in words for someone who edited the file by hand.
std::string syntaxFault(std::string_view text, std::size_t offset, rapidjson::ParseErrorCode code);

} // namespace chicane
