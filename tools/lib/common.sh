# shellcheck shell=bash
# Sourced by every tool: where the checkout is, and how to report.

set -euo pipefail

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() { printf '%s\n' "$*" >&2; }

die() {
  say "${0##*/}: $*"
  exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    die "'$1' must run as root and there is no sudo. Install sudo, or run this as root."
  fi
}

# Configures FOLDER (under the checkout) with the given meson options.
configure() {
  local folder=$top/$1
  shift
  if [ ! -f "$folder/build.ninja" ]; then
    # What an interrupted setup left would make meson think that the folder is ready.
    rm -rf "$folder/meson-private"
    meson setup "$folder" "$top" "$@"
  elif [ $# -gt 0 ]; then
    meson configure "$folder" "$@"
  fi
}

# The same, and compiles it.
build() {
  configure "$@"
  meson compile -C "$top/$1"
}

# Compiles the plug-in, its catalogues and its manual, and none of the tests.
build_plugin() {
  configure "$(build_folder)" -Dplugin=enabled
  ninja -C "$top/$(build_folder)" installed
}

# Each GIMP series has its own build folder, since their compilers and headers differ.
build_folder() {
  if [ "${INBETWEEN_GIMP:-3.0}" = 3.0 ]; then echo build; else echo "build-$INBETWEEN_GIMP"; fi
}
