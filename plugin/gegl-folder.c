/* SPDX-License-Identifier: GPL-3.0-or-later */

#define _GNU_SOURCE

#include "plugin/gegl-folder.h"

#include <libgimp/gimp.h>

#ifdef G_OS_WIN32

char *ib_gegl_find_folder(void) {
  return g_build_filename(gimp_installation_directory(), "lib", "gegl-0.4", NULL);
}

#else

#include <dlfcn.h>

/* It lies beside GEGL's library. */
char *ib_gegl_find_folder(void) {
  Dl_info library;
  if (!dladdr(dlsym(RTLD_DEFAULT, "gegl_init"), &library))
    g_return_val_if_reached(g_strdup(""));
  g_autofree char *folder = g_path_get_dirname(library.dli_fname);
  return g_build_filename(folder, "gegl-0.4", NULL);
}

#endif
