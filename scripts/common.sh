# shellcheck shell=bash
# Shared by the scripts beside it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build="$root/build"

# Lets ccache reuse objects made with a precompiled header, and in another checkout.
export CCACHE_SLOPPINESS=pch_defines,time_macros
export CCACHE_BASEDIR="$root"

# packages_for GROUP...: the packages listed under those headings of packages.txt.
packages_for() {
    awk -v wanted=" $* " '
        /^\[/ { active = index(wanted, " " substr($0, 2, length($0) - 2) " "); next }
        active && /^[a-z]/ { print }
    ' "$root/scripts/packages.txt"
}

# install_packages GROUP...
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get: install the equivalents of scripts/packages.txt yourself." >&2
        return
    fi
    local package missing=() as_root=()
    for package in $(packages_for "$@"); do
        if ! dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing+=("$package")
        fi
    done
    if [ ${#missing[@]} -eq 0 ]; then
        return
    fi
    if [ "$(id -u)" -ne 0 ]; then
        as_root=(sudo)
    fi
    echo "Installing: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# install_build_packages [GROUP]...: what every build needs, and those groups.
install_build_packages() {
    # Debian's npm conflicts with a Node.js from anywhere else, which brings its own.
    if command -v npm >/dev/null; then
        install_packages build "$@"
    else
        install_packages build node "$@"
    fi
}

# configure [CMAKE_OPTION]...
configure() {
    local options=(--log-level=WARNING)
    if [ ! -f "$build/CMakeCache.txt" ] && command -v ninja >/dev/null; then
        options+=(-G Ninja)
    fi
    # The tests stop at warnings. With the compiler that is known to give none, every script does, so that one build
    # serves them all. A newer compiler's warnings must not keep anyone from the editor.
    if [ "$("${CXX:-c++}" -dumpversion)" = 12 ]; then
        options+=(-DCHICANE_WARNINGS_AS_ERRORS=ON)
    fi
    cmake -S "$root" -B "$build" "${options[@]}" "$@"
}

# compile TARGET...
compile() {
    cmake --build "$build" --parallel "$(nproc)" --target "$@"
}
