#pragma once

#include "core/analysis/lab/stunts.h"
#include "core/analysis/rules/problem.h"

namespace chicane::lab {

/// Of a stunt that stops cars. It has each quick fix that a driver has then got through with.
Problem stuntProblem(const Baked& baked, const StuntCourse& course, const StuntStudy& study, const Task& task);

} // namespace chicane::lab
