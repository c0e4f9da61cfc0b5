#pragma once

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
    return *shared;
}

} // namespace chicane
