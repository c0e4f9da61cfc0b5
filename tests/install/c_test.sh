#!/usr/bin/env bash
# Installs the runtime, and uses it from outside as a game in C and a script in Python would.
# Usage: c_test.sh SOURCE BUILD
set -euo pipefail
source_folder=$1
build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$build" --prefix "$work/prefix" --component runtime >/dev/null
library=$(find "$work/prefix" -name libchicane.so)
if nm -D --defined-only "$library" | grep -v ' chicane_'; then
    echo "The library shows more than the functions of chicane.h."
    exit 1
fi
diff <(grep -oE '\bchicane_[a-z_]+\(' "$work/prefix/include/chicane.h" | tr -d '(' | sort -u) \
    <(nm -D --defined-only "$library" | awk '{print $3}' | sort)

cp -r "$source_folder/examples/count_coins" "$work/example"
cmake -S "$work/example" -B "$work/example/build" --log-level=WARNING -DCMAKE_PREFIX_PATH="$work/prefix" \
    -DCMAKE_C_FLAGS="-std=c99 -Wall -Wextra -Wpedantic -Werror"
cmake --build "$work/example/build"

track="$source_folder/tests/data/objects/coins.track"
"$build/bin/chicane" export "$track" --target desktop -o "$work" --name Coins >/dev/null
python3 -m zipfile -e "$work/Coins.zip" "$work/pack"
"$work/example/build/count_coins" "$work"/pack/tracks/*/level.bin | tee /dev/stderr | grep -q 'took 20 of 20, worth 100,'

expected=$("$build/bin/chicane" race "$track" | grep -oE 'hash [0-9a-f]{16}')
python3 "$source_folder/examples/race_in_python/race.py" "$library" "$work/Coins.zip" | tee "$work/python.txt"
grep -q "$expected" "$work/python.txt"
[ "$(grep -c 'ends lap' "$work/python.txt")" = 12 ]
