#pragma once

#include <cstdint>

/// Marks a function of the step. All that it calls is compiled into it, once for any x86-64 and once for those that
/// work on four doubles at a time, and the program picks as it starts. Both round alike.
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && defined(__GLIBC__) && defined(__OPTIMIZE__) &&  \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define CHICANE_VECTOR_CODE [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define CHICANE_VECTOR_CODE
#endif

/// Goes before a short loop whose turns do not depend on each other. GCC would else unroll it, and then find no loop to
/// turn into vector instructions.
#if defined(__GNUC__) && !defined(__clang__)
#define CHICANE_VECTOR_LOOP _Pragma("GCC unroll 1") _Pragma("GCC ivdep")
#else
#define CHICANE_VECTOR_LOOP
#endif
