#pragma once

#include "core/model/basics/task.h"

#include <QString>
#include <functional>
#include <optional>

namespace chicane {

/// Does the work, and returns when it has ended. A window passes one that shows a progress bar meanwhile.
using JobWaiter = std::function<void(const QString& label, const std::function<void(Task&)>& work)>;

template <typename Work>
auto resultOfJob(const JobWaiter& waiter, const QString& label, Work&& work) {
    std::optional<std::invoke_result_t<Work, Task&>> result;
    waiter(label, [&](Task& task) { result = work(task); });
    return std::move(*result);
}

inline void workAtOnce(const QString& /*label*/, const std::function<void(Task&)>& work) {
    Task task;
    work(task);
}

} // namespace chicane
