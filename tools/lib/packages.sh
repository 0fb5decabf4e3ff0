# shellcheck shell=bash
# The distribution's packages for each purpose (build, test, lint, package), and how to install them.

package_manager() {
  local name
  for name in apt-get dnf pacman; do
    if have "$name"; then
      echo "$name"
      return
    fi
  done
}

# packages_for MANAGER PURPOSE...: one name a line.
packages_for() {
  local manager=$1 purpose
  shift
  for purpose; do
    case $manager:$purpose in
    apt-get:build) echo gimp libgimp-3.0-dev libgtk-3-dev libcglm-dev libjson-glib-dev \
      meson gcc libc6-dev pkgconf gettext ;;
    apt-get:test) echo gir1.2-gimp-3.0 python3-gi python3-numpy python3-pil xvfb xauth xdotool \
      dbus-x11 fonts-dejavu-core adwaita-icon-theme librsvg2-common locales chromium \
      xclip at-spi2-core gir1.2-atspi-2.0 ;;
    apt-get:lint) echo clang-format clang-tidy shellcheck flake8 clang libclang-rt-dev ;;
    apt-get:package) echo git xz-utils appstream flatpak-builder \
      build-essential debhelper lintian ;;
    dnf:build) echo gimp gimp-devel gtk3-devel cglm-devel json-glib-devel \
      meson gcc pkgconf-pkg-config gettext ;;
    dnf:test) echo python3-gobject python3-numpy python3-pillow xorg-x11-server-Xvfb xdotool \
      dbus-x11 dejavu-sans-fonts adwaita-icon-theme chromium xclip at-spi2-core ;;
    dnf:lint) echo clang-tools-extra ShellCheck python3-flake8 libasan libubsan libtsan \
      clang compiler-rt ;;
    dnf:package) echo git xz appstream flatpak-builder ;;
    pacman:build) echo gimp gtk3 cglm json-glib glib2-devel meson gcc pkgconf gettext ;;
    pacman:test) echo python-gobject python-numpy python-pillow xorg-server-xvfb xdotool \
      ttf-dejavu adwaita-icon-theme chromium xclip at-spi2-core ;;
    pacman:lint) echo clang compiler-rt shellcheck flake8 ;;
    pacman:package) echo git xz appstream flatpak-builder ;;
    esac
  done | tr ' ' '\n'
}

is_installed() {
  case $1 in
  apt-get) [ "$(dpkg-query -W -f '${db:Status-Status}' "$2" 2>/dev/null)" = installed ] ;;
  dnf) rpm -q --whatprovides "$2" >/dev/null 2>&1 ;;
  pacman) pacman -Q "$2" >/dev/null 2>&1 ;;
  esac
}

# install_missing MANAGER PACKAGE...: says what it will install, then installs it.
install_missing() {
  local manager=$1 name missing=()
  shift
  for name; do
    is_installed "$manager" "$name" || missing+=("$name")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  say "Installing with $manager: ${missing[*]}"
  case $manager in
  apt-get)
    as_root apt-get update || say "Some package lists could not be updated; going on."
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y --no-install-recommends "${missing[@]}"
    ;;
  dnf) as_root dnf install -y "${missing[@]}" ;;
  pacman) as_root pacman -S --needed --noconfirm "${missing[@]}" ;;
  esac >&2
}

# The GIMP series that the distribution offers, such as 3.0 or 2.10, or nothing.
offered_series() {
  case $1 in
  apt-get)
    apt-cache show gimp >/dev/null 2>&1 || as_root apt-get update >&2 || true
    LC_ALL=C apt-cache policy gimp | sed -n 's/^ *Candidate: //p'
    ;;
  dnf) dnf -q repoquery --latest-limit 1 --qf '%{version}\n' gimp ;;
  pacman) LC_ALL=C pacman -Si gimp | sed -n 's/^Version *: //p' ;;
  esac | sed -n '1s/^\([0-9]*:\)\{0,1\}\([0-9]*\.[0-9]*\).*/\2/p'
}
