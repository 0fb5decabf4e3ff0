/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The form in which names are compared: no case, tags or extra spaces, and none by a colon. */
char *ib_name_fold(const char *name);

/* A folded name less what GIMP adds to keep names apart: " #1", and "copy" in any language. */
char *ib_name_stem(const char *folded);

/* The stem less a trailing number, before any file extension. Layers that share it are a family. */
char *ib_name_family(const char *folded);

/* Whether GIMP has put its word for a copy in the name. */
gboolean ib_name_is_copy(const char *folded);

/* 12 for "frame 12", in any of GIMP's languages; -1 for a name of another kind. */
int ib_name_frame_number(const char *folded);

/* The name for the key after one called `name`: "walk 09 (80ms)" gives "walk 10 (80ms)", and
 * "jump" gives "jump 2". It differs from every folded name in the set `taken`. */
char *ib_name_next(const char *name, GHashTable *taken);

/* The name that ties a path to a layer, as the part `part` unless that is NULL. */
char *ib_name_for_path(const char *layer_name, const char *part);
