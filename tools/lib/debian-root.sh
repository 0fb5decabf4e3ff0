# shellcheck shell=bash
# A Debian root in the user's cache, for machines whose distribution has no GIMP 3. It starts with
# little more than apt, and each command adds the packages that it needs. All its files belong to
# the user, who can thus delete it. Its file `packages` lists, with commas between, the packages
# that have been added in full.

: "${top:?common.sh comes first}"

# The apt settings that a root does not inherit and that a machine may depend on.
inherited_apt_settings() {
  local key
  have apt-config || return 0
  for key in Acquire::Check-Valid-Until Acquire::Check-Date Acquire::http::Proxy; do
    apt-config dump --no-empty --format '%f "%v";%n' "$key"
  done
}

# make_root FOLDER SUITE: the folder appears whole, by one rename, or not at all.
make_root() {
  local root=$1 suite=$2 manager
  say "GIMP 3 will run in a Debian $suite root, made once in:"
  say "  $root"

  manager=$(package_manager)
  if [ "$manager" = apt-get ]; then
    install_missing "$manager" mmdebstrap debian-archive-keyring
  fi
  have mmdebstrap || die "install GIMP 3 with its headers, or mmdebstrap, and run this again."

  rm -rf "$root.partial"
  mkdir -p "$root.partial/root"
  inherited_apt_settings >"$root.partial/apt.conf"
  # mmdebstrap hangs up its whole process group when it cannot write its archive. So it has a group
  # of its own, and it writes to a file: tar may close a pipe before the archive's padding has come.
  as_root env -u TMPDIR "$top/tools/lib/run-in-session" \
    mmdebstrap --variant=apt --format=tar --include=fakeroot \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
    --aptopt="$root.partial/apt.conf" "$suite" - >"$root.partial/root.tar" ||
    die "mmdebstrap did not finish the root. Run this again to start over."
  tar -x -f "$root.partial/root.tar" -C "$root.partial/root" --no-same-owner --exclude='./dev/*'
  rm -rf "$root"
  mv "$root.partial/root" "$root"
  rm -rf "$root.partial"
}

added_packages() { [ ! -f "$1/packages" ] || tr , '\n' <"$1/packages"; }

# missing_packages FOLDER PACKAGE...: those that the root lacks, one a line.
missing_packages() {
  local root=$1
  shift
  comm -23 <(printf '%s\n' "$@" | sort -u) <(added_packages "$root" | sort -u)
}

# add_packages FOLDER PACKAGE...: apt runs as the user, and fakeroot makes it believe that it is
# root and that it changes the owners of files. No process that a package starts outlives it.
add_packages() {
  local root=$1 file
  shift
  say "Adding to $root: $*"
  for file in /etc/hosts /etc/resolv.conf; do
    [ ! -e "$file" ] || cp --remove-destination "$file" "$root$file"
  done
  inherited_apt_settings >"$root/etc/apt/apt.conf.d/99mmdebstrap"
  (exec_bwrap "$root" --unshare-pid --unshare-ipc --chdir / \
    --ro-bind "$top/tools/lib/add-packages" /run/add-packages \
    -- env FAKEROOTDONTTRYCHOWN=1 fakeroot /run/add-packages "$@") </dev/null >&2 ||
    die "the packages were not all added. Run this again to go on, or delete $root to start over."
  { added_packages "$root" && printf '%s\n' "$@"; } | paste -s -d, - >"$root/packages.partial"
  mv "$root/packages.partial" "$root/packages"
}

# ensure_root FOLDER SUITE PACKAGE...: two commands started at once share one root, and one that
# finds its packages there does not wait for the other.
ensure_root() {
  local root=$1 suite=$2 missing
  shift 2
  have bwrap || install_missing "$(package_manager)" bubblewrap
  [ -n "$(missing_packages "$root" "$@")" ] || return 0

  mkdir -p "${root%/*}"
  exec 9>"$root.lock"
  flock -n 9 || { say "Waiting for another command to finish $root" && flock 9; }
  mapfile -t missing < <(missing_packages "$root" "$@")
  if [ ${#missing[@]} -gt 0 ]; then
    # Nothing can be added without fakeroot.
    [ -x "$root/usr/bin/fakeroot-sysv" ] || make_root "$root" "$suite"
    add_packages "$root" "${missing[@]}"
  fi
  exec 9>&-
}

# exec_bwrap FOLDER OPTION... -- COMMAND...: runs the command in the root, as the user.
exec_bwrap() {
  local view=(--bind "$1" / --dev /dev --proc /proc --die-with-parent --unsetenv TMPDIR
    --unsetenv PYTHONPATH --setenv PATH /usr/bin:/usr/sbin --setenv LANG C.UTF-8 --unsetenv LC_ALL)
  # The user's cache may be out of sight or read-only, and babl leaks if it cannot make its own.
  view+=(--setenv XDG_CACHE_HOME /var/cache)
  shift
  while [ "$1" != -- ]; do
    view+=("$1")
    shift
  done
  shift

  if bwrap "${view[@]}" true 2>/dev/null; then
    exec bwrap "${view[@]}" "$@"
  fi
  say "This machine keeps bubblewrap from ordinary users, so it starts through sudo."
  as_root env "INBETWEEN_READY=1" "INBETWEEN_GIMP=${INBETWEEN_GIMP:-}" \
    bwrap "${view[@]}" --setenv HOME /tmp \
    setpriv --reuid "$(id -u)" --regid "$(id -g)" --clear-groups "$@"
  exit
}

# exec_in_root FOLDER COMMAND...: the root sees /tmp and the checkout, and reads its parent.
exec_in_root() {
  local root=$1 view
  shift
  view=(--bind /tmp /tmp --ro-bind /etc/passwd /etc/passwd --ro-bind /etc/group /etc/group)
  case ${top%/*} in
  "" | /tmp | /usr | /usr/local | /var | /etc) ;;
  *)
    # Under sudo, bubblewrap would make folders here that the user could not delete.
    mkdir -p "$root${top%/*}"
    view+=(--ro-bind "${top%/*}" "${top%/*}")
    ;;
  esac
  view+=(--bind "$top" "$top")
  case $PWD/ in
  "$top"/* | /tmp/*) view+=(--chdir "$PWD") ;;
  *) view+=(--chdir "$top") ;;
  esac
  exec_bwrap "$root" "${view[@]}" -- "$@"
}
