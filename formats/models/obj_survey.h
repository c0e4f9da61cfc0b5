#pragma once

#include "core/model/result.h"

#include <set>
#include <string>
#include <vector>

namespace chicane {

struct ObjSurvey {
    std::vector<std::string> libraries; ///< What follows each `mtllib`.
    std::set<std::string> materials;    ///< And each `usemtl`.
    std::vector<std::uint16_t> corners; ///< Of each face. tinyobjloader counts only to 255.
};

/// Refuses, with the line, what tinyobjloader would take without a word: it reads a bad number as 0, and passes on
/// corners that do not exist.
Result<ObjSurvey> surveyObj(std::string_view text);

} // namespace chicane
