#pragma once

#include "core/model/basics/comments.h"

#include <string_view>

namespace chicane {

/// The comments of a valid JSON text, each with what it stands by.
Comments commentsIn(std::string_view json);

/// Puts them into a JSON text that has none. The comments of an item that has an id or a name go when it does. Those
/// of anything else that is gone move to what held it.
std::string withComments(std::string json, const Comments& comments);

} // namespace chicane
