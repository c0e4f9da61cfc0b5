#include "app/cli/heap.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace chicane::cli {

void prepareHeap() {
#ifdef __GLIBC__
    constexpr int mebibyte = 1 << 20;
    constexpr int room = 96 * mebibyte;
    mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
    mallopt(M_TRIM_THRESHOLD, 2 * room);
    mallopt(M_TOP_PAD, room);
    // Growing the heap by a little now makes all that room. None of it is memory until it is used.
    auto* start = static_cast<char*>(sbrk(0));
    void* volatile growth = std::malloc(mebibyte);
    std::free(growth);
    madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
    mallopt(M_TOP_PAD, mebibyte);
#endif
}

} // namespace chicane::cli
