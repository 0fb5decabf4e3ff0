# shellcheck shell=bash
# What it takes to compile and link for GIMP on Windows, made from Debian's packages for Linux. The
# libraries have the same headers on both, apart from a few that are rewritten here. They export the
# same functions too, so an import library can be made from the symbols of each shared object.

: "${top:?common.sh comes first}"

host=x86_64-w64-mingw32ucrt
windows_parts=$top/tools/lib/windows

# The name that MSYS2, from which GIMP's installer is made, gives to the DLL of a shared object.
dll_name() {
  objdump -p "$1" | sed -n 's/^ *SONAME *\(.*\)\.so\.\([0-9]*\).*/\1-\2.dll/p' |
    sed 's/^libz-1/zlib1/'
}

# import_library SDK NAME DLL: takes lines of an `nm` type and a symbol. The linker is far quicker
# at this than dlltool, so it is given a DLL in which every export is the same empty function.
import_library() {
  local base=$1/lib/lib$2
  awk -v dll="$3" 'BEGIN { print "LIBRARY \"" dll "\"\nEXPORTS" }
    $1 ~ /^[TBDR]$/ { print $2 " = nothing" ($1 == "T" ? "" : " DATA") }' >"$base.def"
  printf '.globl nothing\nnothing: ret\n' | "$host-as" -o "$base.o"
  "$host-ld" --shared --entry=nothing "$base.def" "$base.o" -o "$base.tmp" \
    --out-implib "$base.dll.a"
  rm "$base".{def,o,tmp}
}

import_shared_object() {
  local file
  file=$(gcc -print-file-name="lib$2.so")
  [ ! -f "$1/lib/lib$2.dll.a" ] || return 0
  {
    nm --dynamic --defined-only --without-symbol-versions "$file" | cut -d ' ' -f 2-
    # On Linux this is a macro.
    [ "$2" != glib-2.0 ] || echo T g_abort
  } | import_library "$1" "$2" "$(dll_name "$file")"
}

# add_module SDK MODULE: describes one of pkg-config's modules, and imports its libraries. The
# folders of headers that are only for Linux are left out.
add_module() {
  local sdk=$1 module=$2 name libraries=
  for name in $(pkg-config --libs-only-l "$module" | sed 's/-l\(m\|cglm\)\b//g'); do
    import_shared_object "$sdk" "${name#-l}"
    libraries+=" $name"
  done
  cat >"$sdk/lib/pkgconfig/$module.pc" <<EOF
Name: $module
Description: $module for Windows
Version: $(pkg-config --modversion "$module")
Cflags: $(pkg-config --cflags-only-I "$module" | sed 's,-I[^ ]*-linux-gnu[^ ]*,,g')
Libs: -L$sdk/lib$libraries
EOF
}

add_headers() {
  local include=$1/include
  mkdir "$include"/{gdk,glib}
  # GLib installs this only on Windows. None of its functions is used.
  touch "$include/glib/gwin32.h"
  cp -R /usr/include/{cglm,gexiv2,webp,pcre2.h,zconf.h,zlib.h} "$windows_parts/libintl.h" "$include"
  sed -f "$windows_parts/glibconfig.sed" \
    "$(pkg-config --variable=libdir glib-2.0)/glib-2.0/include/glibconfig.h" >"$include/glibconfig.h"
  sed 's/\(GDK_WINDOWING_\)[A-Z0-9]*/\1WIN32/' /usr/include/gtk-3.0/gdk/gdkconfig.h \
    >"$include/gdk/gdkconfig.h"
}

write_cross_file() {
  cat >"$1/cross.ini" <<EOF
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'

[binaries]
c = '$host-gcc'
cpp = '$host-g++'
ar = '$host-ar'
strip = '$host-strip'
windres = '$host-windres'
pkg-config = 'pkg-config'
exe_wrapper = 'wine'

[properties]
pkg_config_libdir = '$1/lib/pkgconfig'
skip_sanity_check = true

[built-in options]
c_args = ['-I$1/include']
c_link_args = ['-L$1/lib']
cpp_args = ['-I$1/include']
cpp_link_args = ['-L$1/lib']
EOF
}

# make_sdk FOLDER: meson then takes FOLDER/cross.ini. The path must have no spaces.
make_sdk() {
  local sdk=$1 module
  mkdir -p "$sdk/include" "$sdk/lib/pkgconfig"
  add_headers "$sdk"
  for module in glib-2.0 gio-2.0 babl-0.1 cairo json-glib-1.0 pango libwebp libwebpmux zlib cglm \
    gegl-0.4 gtk+-3.0 gimpui-3.0; do
    add_module "$sdk" "$module"
  done
  sed -n 's/.* IB_INTL(\([a-z_]*\))\(;\| __.*\|$\)/T libintl_\1/p' "$windows_parts/libintl.h" |
    import_library "$sdk" intl libintl-8.dll
  write_cross_file "$sdk"
}

# check_imports PROGRAM: fails if it needs a DLL that neither Windows nor GIMP has.
check_imports() {
  local imports others
  imports=$("$host-objdump" -p "$1" | sed -n 's/^\s*DLL Name: //p')
  others=$(grep -vxEf <(grep '^[^#]' "$windows_parts/shipped-dlls") <<<"$imports") || return 0
  die "${1##*/} imports what GIMP's installer does not ship: ${others//$'\n'/, }"
}
