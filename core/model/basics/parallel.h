#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace chicane {

/// Calls `work` with each index below the count, on several cores, and returns when all is done.
template <typename Work>
void forEachInParallel(std::size_t count, const Work& work) {
    // Each may hold a large model, so more would cost memory.
    constexpr std::size_t mostThreads = 4;
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            work(index);
        }
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min({count, mostThreads, std::size_t{std::thread::hardware_concurrency()}})) {
        helpers.push_back(std::async(drain));
    }
    drain();
    std::ranges::for_each(helpers, &std::future<void>::get);
}

} // namespace chicane
