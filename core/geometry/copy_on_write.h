#pragma once

#include <atomic>
#include <memory>

namespace chicane {

/// The value behind the pointer, copied first if anything else shares it, and made first if there is none.
template <typename Value>
Value& owned(std::shared_ptr<Value>& shared) {
    if (!shared) {
        shared = std::make_shared<Value>();
    } else if (shared.use_count() > 1) {
        shared = std::make_shared<Value>(*shared);
    }
    // A count of 1 cannot rise, since nobody else has the pointer to copy. But `use_count` is a relaxed read: without
    // the fence, our writes could overtake the last reads of a worker that has only just dropped its copy.
    std::atomic_thread_fence(std::memory_order_acquire);
    return *shared;
}

} // namespace chicane
