#pragma once

#include "core/baking/bake.h"

#include <mutex>

namespace chicane {

/// What a quick bake put off, done once for all the threads that need it. The first to ask does the work.
class LateBake {
public:
    explicit LateBake(Baked quick) : m_baked(std::move(quick)) {}

    /// Fails only by being cancelled, and then leaves the work to the next who asks.
    Result<Baked> whole(Task& task) {
        const std::scoped_lock lock(m_mutex);
        if (task.isCancelled()) {
            return cancelled();
        }
        return finishBake(m_baked, task).map([this](Baked whole) { return m_baked = std::move(whole); });
    }

private:
    std::mutex m_mutex;
    Baked m_baked;
};

} // namespace chicane
