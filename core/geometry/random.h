#pragma once

#include <cstdint>

namespace chicane {

/// Spreads every bit of a value over the whole result (the SplitMix64 finaliser).
inline std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL;
    return value ^ (value >> 31);
}

/// Seeded numbers that are the same on every platform, which the standard distributions are not.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_state(scramble(seed)) {}

    std::uint64_t next() {
        m_state += 0x9E3779B97F4A7C15ULL;
        return scramble(m_state);
    }

    /// From 0 to count - 1.
    int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }
    double between(double low, double high) { return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53; }
    bool chance(double probability) { return between(0, 1) < probability; }

private:
    std::uint64_t m_state;
};

} // namespace chicane
