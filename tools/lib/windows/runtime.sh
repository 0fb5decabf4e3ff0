# shellcheck shell=bash
# The DLLs that the core's tests need under Wine, compiled from Debian's sources. They have the
# names of GIMP's own, and are never shipped. Each function runs in the folder of its library's
# source, with $sdk set to an SDK, and leaves its DLLs in $dlls.

: "${host:?sdk.sh comes first}" "${windows_parts:?}"

# Asks the machine's own mirrors for sources, and leaves its package lists as they are.
download_sources() {
  local apt=$PWD/apt
  mkdir -p "$apt/parts" "$apt/lists/partial"
  find /etc/apt/sources.list{,.d} -type f -exec cp -t "$apt/parts" {} + 2>/dev/null || true
  sed -i 's/^deb /deb-src /; s/^Types: .*/Types: deb-src/' "$apt"/parts/*
  local options=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/parts"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o APT::Sandbox::User=root)
  apt-get "${options[@]}" update --error-on=any
  apt-get "${options[@]}" source --download-only --tar-only "$@" >/dev/null
}

# compile_dll NAME ARGUMENT...: for the libraries that have no meson build.
compile_dll() {
  local name=$1
  shift
  "$host-gcc" -shared -w -I. -I"${sdk:?}/include" -L"$sdk/lib" -o "${dlls:?}/$name" "$@"
}

# meson_dlls "TARGETS" OPTION...
meson_dlls() {
  local targets
  read -r -a targets <<<"$1"
  shift
  meson setup ../build . --cross-file "$sdk/cross.ini" --buildtype plain --wrap-mode nodownload \
    -Dauto_features=disabled -Dc_args="-w -I$sdk/include" "$@"
  ninja -C ../build "${targets[@]}"
  (cd ../build && cp "${targets[@]}" "$dlls")
}

# The source's own configuration is for Unix, in which arguments are passed in other registers.
build_libffi() {
  sed 's/\bX86_64\b/X86_WIN64/' "/usr/include/$(gcc -dumpmachine)/ffi.h" >"$sdk/include/ffi.h"
  cp src/x86/ffitarget.h "$sdk/include"
  touch fficonfig.h
  compile_dll libffi-8.dll -Iinclude -DSTDC_HEADERS -DHAVE_MEMCPY -DHAVE_AS_CFI_PSEUDO_OP \
    -DFFI_HIDDEN= src/{prep_cif,types}.c src/x86/ffiw64.c -x assembler \
    <("$host-gcc" -E -I. -Iinclude -I"$sdk/include" '-DFFI_HIDDEN(name)=' -DHAVE_AS_CFI_PSEUDO_OP \
      src/x86/win64.S)
  add_module "$sdk" libffi
}

build_pcre2() {
  local sources
  cp src/config.h{.generic,}
  cp src/pcre2_chartables.c{.dist,}
  mapfile -t sources < <(sed -n '/^COMMON_SOURCES/,/^$/p' Makefile.am | grep -o 'src/.*\.c')
  compile_dll libpcre2-8-0.dll -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE \
    "${sources[@]}" src/pcre2_chartables.c
  add_module "$sdk" libpcre2-8
}

# GLib makes its own glibconfig.h, with which the SDK's must agree.
build_glib2.0() {
  meson_dlls "$(echo {glib/libglib,gobject/libgobject,gmodule/libgmodule,gio/libgio}-2.0-0.dll \
    glib/gspawn-win64-helper{,-console}.exe)" -Dtests=false
  diff <(definitions ../build/glib/glibconfig.h) <(definitions "$sdk/include/glibconfig.h") ||
    die "glibconfig.sed no longer gives what GLib does: see above."
}

# The macros and types that a header defines, in order and without spaces.
definitions() {
  # shellcheck disable=SC2046 # The flags are words.
  "$host-gcc" -E -dD -P $(pkg-config --cflags-only-I glib-2.0) -DGLIB_COMPILATION "$1" |
    sed '/^#undef/d; s/__extension__\|G_GNUC_EXTENSION\|[[:space:]()]//g' | sort -u
}

build_libpng1.6() {
  cp scripts/pnglibconf.h.prebuilt pnglibconf.h
  rm pngtest.c
  compile_dll libpng16-16.dll png*.c -lz
  add_module "$sdk" libpng
}

build_pixman() {
  meson_dlls pixman/libpixman-1-0.dll -Doptimization=1
  add_module "$sdk" pixman-1
}

build_cairo() { meson_dlls src/libcairo-2.dll -Dpng=enabled; }

build_json-glib() { meson_dlls json-glib/libjson-glib-1.0-0.dll -Dtests=false; }

build_babl() {
  meson_dlls babl/libbabl-0.1-0.dll -Doptimization=1 -Dwith-docs=false -Dwith-lcms=false \
    -Denable-gir=false
}

build_libwebp() {
  compile_dll libwebp-7.dll -O1 src/{dec,dsp,enc,utils}/*.c sharpyuv/*.c
  compile_dll libwebpmux-3.dll src/mux/*.c -lwebp
  compile_dll libwebpdemux-2.dll src/demux/*.c -lwebp
}

# The core takes only the names of colours from Pango.
build_pango1.0() {
  touch config.h
  # shellcheck disable=SC2046 # The flags are words.
  compile_dll libpango-1.0-0.dll -DPANGO_COMPILATION $(pkg-config --cflags-only-I pango) \
    pango/pango-color.c -lgobject-2.0 -lglib-2.0
}

# build_library PACKAGE: its tarball is in the current folder.
build_library() (
  say "Compiling $1 for the tests"
  mkdir -p "$1/source"
  tar -x -f "$1"_*.orig.tar.* -C "$1/source" --strip-components=1
  cd "$1/source" || exit
  "build_$1"
)

# make_runtime SDK FOLDER: works in the current folder, and makes FOLDER whole or not at all.
make_runtime() {
  local sdk=$1 dlls=$2.partial package
  local packages=(libffi pcre2 glib2.0 libpng1.6 pixman cairo json-glib babl libwebp pango1.0)
  rm -rf "$dlls"
  mkdir -p "$dlls"
  download_sources "${packages[@]}"
  cp /usr/x86_64-w64-mingw32/lib/zlib1.dll "$dlls"
  cp "$("$host-gcc" -print-file-name=libgcc_s_seh-1.dll)" \
    "$("$host-gcc" -print-file-name=libwinpthread-1.dll)" "$dlls"
  compile_dll libintl-8.dll "$windows_parts/untranslated.c"
  for package in "${packages[@]}"; do
    build_library "$package"
  done
  mv "$dlls" "$2"
}
