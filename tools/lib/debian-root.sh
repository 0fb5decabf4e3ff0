# shellcheck shell=bash
# A Debian root in the user's cache, for machines whose distribution has no GIMP 3.

: "${top:?common.sh comes first}"

# The apt settings that mmdebstrap does not inherit and that a machine may depend on.
inherited_apt_options() {
  local key value
  have apt-config || return 0
  for key in Acquire::Check-Valid-Until Acquire::Check-Date Acquire::http::Proxy; do
    value=$(apt-config dump --no-empty --format '%v%n' "$key" | head -n 1)
    [ -z "$value" ] || printf -- '--aptopt=%s "%s"\n' "$key" "$value"
  done
}

# make_root FOLDER SUITE PACKAGES: the folder appears whole, by one rename, or not at all.
# mmdebstrap writes an archive that is unpacked as the user, who can thus delete the root.
make_root() {
  local root=$1 suite=$2 packages=$3 manager options
  say "GIMP 3 will run in a Debian $suite root, made once (about 2 GB) in:"
  say "  $root"
  say "It holds: ${packages//,/ }"

  manager=$(package_manager)
  if [ "$manager" = apt-get ]; then
    install_missing "$manager" mmdebstrap debian-archive-keyring
  fi
  have mmdebstrap || die "install GIMP 3 with its headers, or mmdebstrap, and run this again."

  mapfile -t options < <(inherited_apt_options)
  rm -rf "$root.partial"
  mkdir "$root.partial"
  as_root env -u TMPDIR mmdebstrap --variant=apt --format=tar --include="$packages" \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
    "${options[@]}" "$suite" - |
    tar -x -C "$root.partial" --no-same-owner --exclude='./dev/*'
  echo "$packages" >"$root.partial/packages"
  rm -rf "$root"
  mv "$root.partial" "$root"
}

# ensure_root FOLDER SUITE: two commands started at once share one root.
ensure_root() {
  local root=$1 suite=$2 packages
  packages=$(packages_for apt-get build test lint package | paste -s -d, -)
  have bwrap || install_missing "$(package_manager)" bubblewrap
  mkdir -p "${root%/*}"
  exec 9>"$root.lock"
  flock -n 9 || { say "Waiting for another command to finish $root" && flock 9; }
  if [ "$(cat "$root/packages" 2>/dev/null)" != "$packages" ]; then
    make_root "$root" "$suite" "$packages"
  fi
  exec 9>&-
}

# exec_in_root FOLDER COMMAND...: the root sees /tmp and the checkout, and reads its parent.
exec_in_root() {
  local root=$1 view
  shift
  view=(--bind "$root" / --dev /dev --proc /proc --bind /tmp /tmp
    --ro-bind /etc/passwd /etc/passwd --ro-bind /etc/group /etc/group)
  case ${top%/*} in
  "" | /tmp | /usr | /usr/local | /var | /etc) ;;
  *) view+=(--ro-bind "${top%/*}" "${top%/*}") ;;
  esac
  view+=(--bind "$top" "$top" --die-with-parent --unsetenv TMPDIR --unsetenv PYTHONPATH
    --setenv PATH /usr/bin:/usr/sbin --setenv LANG C.UTF-8 --unsetenv LC_ALL)
  # The user's cache may lie in the read-only parent, and babl leaks if it cannot make its own.
  view+=(--setenv XDG_CACHE_HOME /var/cache)
  case $PWD/ in
  "$top"/* | /tmp/*) view+=(--chdir "$PWD") ;;
  *) view+=(--chdir "$top") ;;
  esac

  if bwrap "${view[@]}" true 2>/dev/null; then
    exec bwrap "${view[@]}" "$@"
  fi
  say "This machine keeps bubblewrap from ordinary users, so it starts through sudo."
  as_root env "INBETWEEN_READY=1" "INBETWEEN_GIMP=${INBETWEEN_GIMP:-}" \
    bwrap "${view[@]}" --setenv HOME /tmp \
    setpriv --reuid "$(id -u)" --regid "$(id -g)" --clear-groups "$@"
  exit
}
