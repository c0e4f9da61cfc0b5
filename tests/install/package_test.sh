#!/usr/bin/env bash
# Makes the Debian package, unpacks it, and has each of its programs do its job from another folder.
# Usage: package_test.sh SOURCE BUILD
set -euo pipefail
source_folder=$1
build=$2
if ! command -v dpkg-shlibdeps; then
    echo "Skipped: this system makes no Debian packages."
    exit 77
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cpack --config "$build/CPackConfig.cmake" -B "$work/package"
dpkg-deb --field package/chicane_*.deb Depends | tee depends
grep -q libqt63drender6 depends
grep -q qt6-wayland depends
dpkg-deb --extract package/chicane_*.deb root
desktop-file-validate root/usr/share/applications/chicane.desktop
test -s root/usr/share/icons/hicolor/scalable/apps/chicane.svg
cmp root/usr/share/doc/chicane/LICENSE "$source_folder/LICENSE"
update-mime-database root/usr/share/mime 2>/dev/null
grep -q 'application/x-chicane-track:\*\.track' root/usr/share/mime/globs2

export PATH="$work/root/usr/bin:$PATH" HOME="$work" SDL_AUDIODRIVER=dummy
unset DISPLAY WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_DATA_HOME
for program in chicane chicane-editor chicane-player; do
    "$program" --version | grep -E "^$program [0-9]+\.[0-9]+\.[0-9]+$"
    "$program" --help | grep Usage
    if grep -qF "$source_folder" "root/usr/bin/$program"; then
        echo "$program names the checkout."
        exit 1
    fi
done
chicane new -o loop.track --road "2,2 9,2 9,6 2,6 2,2"
chicane export loop.track --target all -o packs
chicane race packs/loop.zip
for sample in root/usr/share/chicane/samples/*.track; do
    chicane race "$sample" >/dev/null
    for target in all supertuxkart web; do
        chicane export "$sample" --target "$target" -o packs
    done
done

# shellcheck disable=SC2016 # The inner shell expands these.
xvfb-run --auto-servernum --server-args=-noreset bash -ec '
    chicane-editor loop.track &
    editor=$!
    chicane-player packs/loop.zip &
    player=$!
    trap "kill $editor $player" EXIT
    # A search fails if a window goes while xdotool walks the tree, so it is tried again.
    for title in "^loop.track - Chicane$" "^loop - Chicane$"; do
        timeout 60 bash -c "until xdotool search --onlyvisible --name \"$title\"; do sleep 0.2; done"
    done
'
