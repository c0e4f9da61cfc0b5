#pragma once

#include "core/geometry/vec.h"
#include "core/model/basics/result.h"

#include <QTest>

/// Ends a test file. `entry` is the file's path under tests/ with underscores, which is what CMake's driver calls.
#define CHICANE_TEST(entry, TestClass, Application)                                                                    \
    int entry(int argc, char** argv) {                                                                                 \
        const Application application(argc, argv);                                                                     \
        TestClass test;                                                                                                \
        return QTest::qExec(&test, argc, argv);                                                                        \
    }

#define COMPARE_NEAR(actual, expected, tolerance)                                                                      \
    do {                                                                                                               \
        const std::string mismatch = chicane::test::nearMismatch(actual, expected, tolerance);                         \
        QVERIFY2(mismatch.empty(), (#actual + mismatch).c_str());                                                      \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string mismatch = chicane::test::unlessContaining(text, part);                                      \
        QVERIFY2(mismatch.empty(), mismatch.c_str());                                                                  \
    } while (false)

#define SKIP_WITHOUT_DATA()                                                                                            \
    do {                                                                                                               \
        if (!QFile::exists(CHICANE_TEST_DATA "/EXPECTED.tsv")) {                                                       \
            QSKIP("other projects' files are not at " CHICANE_TEST_DATA);                                              \
        }                                                                                                              \
    } while (false)

/// So that a failed QCOMPARE shows both sides.
template <>
inline char* QTest::toString(const std::string& text) {
    return qstrdup(text.c_str());
}

namespace chicane::test {

inline std::string nearMismatch(double actual, double expected, double tolerance) {
    return std::abs(actual - expected) <= tolerance ? ""
                                                    : fmt::format(" is {}, not {} ± {}", actual, expected, tolerance);
}

inline std::string nearMismatch(const Vec3& actual, const Vec3& expected, double tolerance) {
    if (glm::distance(actual, expected) <= tolerance) {
        return "";
    }
    return fmt::format(" is ({}, {}, {}), not ({}, {}, {})", actual.x, actual.y, actual.z, expected.x, expected.y,
                       expected.z);
}

inline std::string unlessContaining(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos ? "" : fmt::format(R"("{}" lacks "{}")", text, part);
}

/// The value, or a failed test that gives the error.
template <typename Value>
Value must(Result<Value> result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    if constexpr (!std::is_void_v<Value>) {
        return std::move(*result);
    }
}

template <typename Value>
std::string errorOf(const Result<Value>& result) {
    return result ? "(no error)" : result.error().message;
}

} // namespace chicane::test
