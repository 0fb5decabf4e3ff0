# shellcheck shell=bash
# The distribution's packages for each purpose, and how to install them. A tool names its purposes:
#   build      compiling the plug-in, and running it in GIMP without windows
#   fonts      text layers
#   python     scripts that drive GIMP, and that read the pictures it writes
#   windows    working GIMP's windows on a virtual display, in any language
#   browser    playing exported files, and ffmpeg, which writes video
#   benchmark  the peers that are timed beside us: OpenCV's optical flow, gifsicle and img2webp
#   sanitize   GCC's sanitizers, where they do not come with it
#   fuzz       libFuzzer
#   lint       the linters
#   package    making the tarball, the Debian package and the archives
#   validate   checking those, and their descriptions
#   cross      compiling for Windows, which needs Debian
#   wine       running that, and building the libraries that it needs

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
      libwebp-dev zlib1g-dev meson gcc libc6-dev pkgconf gettext python3-markdown ;;
    apt-get:fonts) echo fonts-dejavu-core ;;
    apt-get:python) echo gir1.2-gimp-3.0 python3-gi python3-numpy python3-pil ;;
    apt-get:windows) echo xvfb xauth xdotool dbus-x11 adwaita-icon-theme librsvg2-common locales \
      xclip at-spi2-core gir1.2-atspi-2.0 ;;
    apt-get:benchmark) echo python3-opencv gifsicle webp ;;
    apt-get:fuzz) echo clang libclang-rt-dev ;;
    apt-get:lint) echo clang-format clang-tidy shellcheck flake8 ;;
    apt-get:package) echo git xz-utils build-essential debhelper ;;
    apt-get:validate) echo appstream flatpak-builder lintian ;;
    apt-get:cross) echo gcc-mingw-w64-ucrt64 ;;
    apt-get:wine) echo wine wine64 g++-mingw-w64-ucrt64 libz-mingw-w64-dev ;;
    dnf:build) echo gimp gimp-devel gtk3-devel cglm-devel json-glib-devel \
      libwebp-devel zlib-devel meson gcc pkgconf-pkg-config gettext python3-markdown ;;
    dnf:fonts) echo dejavu-sans-fonts ;;
    dnf:python) echo python3-gobject python3-numpy python3-pillow ;;
    dnf:windows) echo xorg-x11-server-Xvfb xdotool dbus-x11 adwaita-icon-theme xclip at-spi2-core ;;
    dnf:browser) echo chromium ffmpeg-free ;;
    dnf:benchmark) echo python3-opencv gifsicle libwebp-tools ;;
    dnf:sanitize) echo libasan libubsan libtsan ;;
    dnf:lint) echo clang-tools-extra ShellCheck python3-flake8 ;;
    pacman:build) echo gimp gtk3 cglm json-glib glib2-devel libwebp zlib \
      meson gcc pkgconf gettext python-markdown ;;
    pacman:fonts) echo ttf-dejavu ;;
    pacman:python) echo python-gobject python-numpy python-pillow ;;
    pacman:windows) echo xorg-server-xvfb xdotool adwaita-icon-theme xclip at-spi2-core ;;
    pacman:benchmark) echo python-opencv gifsicle libwebp-utils ;;
    pacman:lint) echo clang shellcheck flake8 ;;
    dnf:fuzz | pacman:fuzz) echo clang compiler-rt ;;
    dnf:package | pacman:package) echo git xz ;;
    dnf:validate | pacman:validate) echo appstream flatpak-builder ;;
    apt-get:browser | pacman:browser) echo chromium ffmpeg ;;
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
