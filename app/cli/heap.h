#pragma once

namespace chicane::cli {

/// A command lives for a moment, and fetching its memory from the system page by page takes up to a third of that.
/// This has the heap keep what is freed, and use huge pages.
void prepareHeap();

} // namespace chicane::cli
