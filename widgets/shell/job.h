#pragma once

#include "core/model/task.h"

#include <QString>

#include <functional>
#include <optional>

namespace chicane {

/// Does the work on another thread, and returns when it has ended. If that takes more than a moment, a progress bar
/// with Cancel shows meanwhile, and the window keeps painting but takes no input. The work must use only its own data.
void waitForJob(const QString& label, const std::function<void(Task&)>& work);

template <typename Work>
auto runJob(const QString& label, Work&& work) {
    std::optional<std::invoke_result_t<Work, Task&>> result;
    waitForJob(label, [&](Task& task) { result = work(task); });
    return std::move(*result);
}

} // namespace chicane
