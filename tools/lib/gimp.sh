# shellcheck shell=bash
# Finds or sets up GIMP 3. INBETWEEN_GIMP=3.0 or 3.2 asks for one series.

: "${top:?common.sh comes first}"

# shellcheck source=tools/lib/packages.sh
. "$top/tools/lib/packages.sh"
# shellcheck source=tools/lib/debian-root.sh
. "$top/tools/lib/debian-root.sh"

installed_series() {
  have gimp-console || return 0
  LC_ALL=C gimp-console --version 2>/dev/null | sed -n '1s/.* \([0-9]*\.[0-9]*\)\.[0-9]*.*/\1/p'
}

# Whether SERIES is a GIMP 3, and the one asked for.
will_do() { [[ $1 == 3.* && ${INBETWEEN_GIMP:-$1} == "$1" ]]; }

# Installs what PURPOSES need beside the machine's GIMP 3. Fails if it has none to offer.
use_machine() {
  local manager packages
  manager=$(package_manager)
  if [ -n "$manager" ] && will_do "$(offered_series "$manager")"; then
    mapfile -t packages < <(packages_for "$manager" "$@")
    install_missing "$manager" "${packages[@]}" || die "the packages could not be installed."
  else
    will_do "$(installed_series)" && pkg-config --exists gimp-3.0
  fi
}

# with_gimp "PURPOSES" COMMAND...: returns if GIMP 3 is ready here, and otherwise replaces this
# process with COMMAND (the calling tool) in a Debian root. packages.sh lists the purposes.
with_gimp() {
  local purposes packages suite root
  [ -z "${INBETWEEN_READY:-}" ] || return 0
  export INBETWEEN_READY=1
  read -r -a purposes <<<"$1"
  shift

  case ${INBETWEEN_GIMP:-3.0} in
  3.0) suite=trixie ;;
  3.2) suite=forky ;;
  *) die "INBETWEEN_GIMP is '$INBETWEEN_GIMP'. Set it to 3.0 or 3.2." ;;
  esac
  root=${XDG_CACHE_HOME:-$HOME/.cache}/inbetween/$suite
  # Asking the distribution takes seconds, and a root that is there already is its answer.
  if [ ! -d "$root" ] || will_do "$(installed_series)"; then
    if use_machine "${purposes[@]}"; then return 0; fi
  fi
  mapfile -t packages < <(packages_for apt-get "${purposes[@]}")
  ensure_root "$root" "$suite" "${packages[@]}"
  exec_in_root "$root" "$@"
}
