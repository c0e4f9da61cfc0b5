// Preloaded into a program, this fails one of its calls that change files: the one that CHICANE_FAIL_AT counts to.
// With CHICANE_FAIL_BY_DYING set, the program ends there instead, as if it had been killed.

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

bool isTheOne() {
    static long left = std::getenv("CHICANE_FAIL_AT") == nullptr ? -1 : std::atol(std::getenv("CHICANE_FAIL_AT"));
    if (--left != 0) {
        return false;
    }
    constexpr char note[] = "A fault was injected.\n";
    syscall(SYS_write, STDERR_FILENO, note, sizeof note - 1);
    if (std::getenv("CHICANE_FAIL_BY_DYING") != nullptr) {
        _exit(137);
    }
    errno = ENOSPC;
    return true;
}

bool isFile(int descriptor) {
    struct stat status{};
    return descriptor > STDERR_FILENO && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

template <typename Value = int, typename... Arguments>
Value forward(const char* name, bool counts, Arguments... arguments) {
    return counts && isTheOne() ? -1 : reinterpret_cast<Value (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved names.
extern "C" {

ssize_t write(int descriptor, const void* bytes, size_t size) {
    return forward<ssize_t>("write", isFile(descriptor), descriptor, bytes, size);
}

ssize_t sendfile(int to, int from, off_t* offset, size_t size) {
    return forward<ssize_t>("sendfile", true, to, from, offset, size);
}

int rename(const char* from, const char* to) noexcept {
    return forward("rename", true, from, to);
}

int linkat(int fromFolder, const char* from, int toFolder, const char* to, int flags) noexcept {
    return forward("linkat", true, fromFolder, from, toFolder, to, flags);
}

int unlink(const char* path) noexcept {
    return forward("unlink", true, path);
}

int remove(const char* path) noexcept {
    return forward("remove", true, path);
}

int mkdir(const char* path, mode_t mode) noexcept {
    return forward("mkdir", true, path, mode);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
