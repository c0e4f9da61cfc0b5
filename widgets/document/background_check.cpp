#include "widgets/document/background_check.h"

#include <QThread>
#include <QtConcurrentRun>

namespace chicane {

Result<Checked> finishAndCheck(const Baked& baked, Task& task) {
    if (task.isCancelled()) {
        return cancelled();
    }
    return finishBake(baked, task).and_then([&](const Baked& whole) -> Result<Checked> {
        return task.isCancelled() ? Result<Checked>(cancelled()) : Checked{whole, check(whole)};
    });
}

BackgroundCheck::BackgroundCheck() {
    m_pool.setMaxThreadCount(1);
    connect(&m_watcher, &QFutureWatcherBase::finished, this, [this] {
        if (m_task && m_watcher.isFinished()) {
            m_task.reset();
            Q_EMIT finished(m_watcher.future().takeResult().value());
        }
    });
}

void BackgroundCheck::start(const Baked& baked) {
    cancel();
    m_task = std::make_shared<Task>();
    // Named anew so that it is not const, and moves with the job where it would else be copied.
    m_watcher.setFuture(QtConcurrent::run(&m_pool, [snapshot = baked, task = m_task] {
        // The edit is drawn first. On two cores, working beside the window would slow that.
        constexpr int frameMilliseconds = 16;
        QThread::msleep(task->isCancelled() ? 0 : frameMilliseconds);
        return finishAndCheck(snapshot, *task);
    }));
}

void BackgroundCheck::cancel() {
    if (m_task) {
        std::exchange(m_task, nullptr)->cancel();
    }
}

} // namespace chicane
