#pragma once

#include "core/analysis/check.h"

#include "widgets/document/late_bake.h"
#include <QFutureWatcher>
#include <QThreadPool>

namespace chicane {

struct Checked {
    Baked baked;
    Problems problems;
};

/// Finishes a bake and checks it, off the main thread. Only the latest one asked for is ever delivered.
class BackgroundCheck final : public QObject {
    Q_OBJECT

public:
    BackgroundCheck();
    ~BackgroundCheck() override { cancel(); }

    void start(std::shared_ptr<LateBake> bake);
    void cancel();
    bool isRunning() const { return m_task != nullptr; }
    /// From 0 to 1.
    double share() const { return m_task ? m_task->share() : 1; }

Q_SIGNALS:
    void finished(const chicane::Checked& checked);

private:
    QThreadPool m_pool;
    std::shared_ptr<Task> m_task;
    QFutureWatcher<Result<Checked>> m_watcher;
};

/// Fails only by being cancelled.
Result<Checked> finishAndCheck(LateBake& bake, Task& task);

} // namespace chicane
