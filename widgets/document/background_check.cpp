#include "widgets/document/background_check.h"

#include <QThread>
#include <QtConcurrentRun>

namespace chicane {

Result<Checked> finishAndCheck(LateBake& bake, Task& task) {
    return bake.whole(task).and_then([&](const Baked& whole) -> Result<Checked> {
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

void BackgroundCheck::start(std::shared_ptr<LateBake> bake) {
    cancel();
    m_task = std::make_shared<Task>();
    m_watcher.setFuture(QtConcurrent::run(&m_pool, [bake = std::move(bake), task = m_task] {
        // The edit is drawn first. On two cores, working beside the window would slow that.
        constexpr int frameMilliseconds = 16;
        QThread::msleep(task->isCancelled() ? 0 : frameMilliseconds);
        return finishAndCheck(*bake, *task);
    }));
}

void BackgroundCheck::cancel() {
    if (m_task) {
        std::exchange(m_task, nullptr)->cancel();
    }
}

} // namespace chicane
