#!/usr/bin/env bash
# Installs the runtime, builds the example against it as a game would, and has it race every sample from a Switch
# pack. Each race must end with the same state hash as chicane's own.
# Usage: example_test.sh SOURCE BUILD native|aarch64
set -euo pipefail
source_folder=$1
build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

options=(-DCMAKE_BUILD_TYPE=Release --log-level=WARNING)
runner=()
if [ "$3" = aarch64 ]; then
    if ! command -v aarch64-linux-gnu-g++ || ! command -v qemu-aarch64; then
        echo "Skipped: scripts/checkers installs the cross compiler and qemu."
        exit 77
    fi
    options+=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++)
    runner=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    cmake -S "$source_folder" -B "$build/aarch64" "${options[@]}" -DCHICANE_RUNTIME_ONLY=ON
    cmake --build "$build/aarch64"
    cmake --install "$build/aarch64" --prefix "$work/prefix"
else
    cmake --install "$build" --prefix "$work/prefix" --component runtime
fi

cp -r "$source_folder/examples/race_pack" "$work/example"
cmake -S "$work/example" -B "$work/example/build" "${options[@]}" -DCMAKE_PREFIX_PATH="$work/prefix" \
    -DCMAKE_CXX_FLAGS="-fno-exceptions -fno-rtti -Wall -Wextra -Werror"
cmake --build "$work/example/build"

# The first release's program must still build, and race that release's pack as it did.
released="$source_folder/tests/data/released/1"
cmake -S "$released/race_pack" -B "$work/released" "${options[@]}" -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build "$work/released"
"${runner[@]}" "$work/released/race_pack" "$released/packs/short.romfs" tracks/01_short_e/level.bin |
    grep 'hash be030120aa518b27'

samples=("$source_folder"/resources/samples/*.track)
"$build/bin/chicane" export "${samples[@]}" --target switch -o "$work" --name Cup >/dev/null
number=0
for sample in "${samples[@]}"; do
    number=$((number + 1))
    level="tracks/$(printf %02d "$number")_$(basename "$sample" .track | tr - _)/level.bin"
    expected=$("$build/bin/chicane" race "$sample" --rounds 1 | grep -oE 'hash [0-9a-f]{16}')
    actual=$("${runner[@]}" "$work/example/build/race_pack" "$work/Cup.romfs" "$level" | grep -oE 'hash [0-9a-f]{16}')
    echo "$level: $actual, and here $expected"
    [ "$actual" = "$expected" ]
done
