#pragma once

#include "widgets/document/job_waiter.h"

namespace chicane {

/// Does the work on another thread, and returns when it has ended. If that takes more than a moment, a progress bar
/// with Cancel shows meanwhile, and the window keeps painting but takes no input. The work must use only its own data.
void waitForJob(const QString& label, const std::function<void(Task&)>& work);

template <typename Work>
auto runJob(const QString& label, Work&& work) {
    return resultOfJob(waitForJob, label, work);
}

} // namespace chicane
