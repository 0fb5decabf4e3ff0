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
    rm -rf "$folder"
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

# The first two numbers of the installed libgimp's version, such as 3.0.
gimp_series() { pkg-config --modversion gimp-3.0 | cut -d. -f1,2; }

# Each GIMP series has its own build folder, since their compilers and headers differ.
build_folder() {
  if [ "${INBETWEEN_GIMP:-3.0}" = 3.0 ]; then echo build; else echo "build-$INBETWEEN_GIMP"; fi
}
