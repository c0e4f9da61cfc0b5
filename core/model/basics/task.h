#pragma once

#include "core/model/basics/result.h"

#include <atomic>

namespace chicane {

/// Joins long work on one thread to whoever waits for it on another.
class Task {
public:
    /// For the worker: says how much is done, from 0 to 1, and returns whether to go on.
    bool carryOn(double share) {
        m_share = share;
        return !m_cancelled;
    }

    double share() const { return m_share; }
    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled; }

private:
    std::atomic<double> m_share = 0;
    std::atomic<bool> m_cancelled = false;
};

inline tl::unexpected<Error> cancelled() {
    return tl::unexpected(Error{"It was cancelled", true});
}

/// For work that cannot stop half way, but whose result can be dropped.
template <typename Value>
Result<Value> unlessCancelled(Result<Value> result, const Task& task) {
    return task.isCancelled() ? cancelled() : std::move(result);
}

} // namespace chicane
