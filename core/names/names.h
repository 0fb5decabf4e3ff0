/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What the names of layers and paths mean. Artists number their keys, and GIMP adds "copy" and "#1"
 * in any of its languages, so names must be normalised before they can be compared.
 *
 * 1. tags.h parses and strips the tags in brackets, such as "(300ms)".
 * 2. ib_name_fold() applies Unicode case folding and normalisation.
 * 3. ib_name_stem() strips what GIMP added, using the translations in gimp-words.h.
 * 4. ib_name_family() strips the artist's numbering.
 *
 * Names are UTF-8. Every string that is returned is new, and is freed with g_free(). */

/* The form in which names are compared: case-folded, with no tags, no repeated or outer spaces, and
 * no spaces beside a colon. */
char *ib_name_fold(const char *name);

/* A folded name without what GIMP adds to make names unique: " #1", and "copy" in any language. */
char *ib_name_stem(const char *folded);

/* The stem of a layer's name as it was typed, which is the part that the layer is in a group. */
GQuark ib_name_part_of_layer(const char *name);

/* The stem without any file extension and trailing number, so that "walk 2.png" gives "walk". The
 * keys of a track usually share it. */
char *ib_name_family(const char *folded);

/* Whether GIMP has put its word for a copy in the name. */
gboolean ib_name_is_copy(const char *folded);

/* Whether GIMP chose the name for a new layer, as it does "Layer" and "Pasted Layer #2". */
gboolean ib_name_is_default(const char *folded);

/* Whether it is the name of an opened SVG file, or one that a path gets from such a file when
 * nobody has named it: "Imported Path #2" or "path12". */
gboolean ib_name_is_from_svg(const char *folded);

/* The number that the artist ended the name with: 2 for "walk-02.png copy #1". -1 if it has none.
 */
int ib_name_number(const char *folded);

typedef struct {
  char *family;
  int number;            /* or -1 */
  gboolean has_relative; /* another name is of that family */
} IbNumbering;

/* The family and number of each of the folded `names`. They are those of ib_name_family() and
 * ib_name_number(), unless a name has no relative by those, and differs from another only in a
 * number elsewhere, as "walk1_left" does from "walk2_left". Free the array and each family. */
IbNumbering *ib_names_find_numbering(const GPtrArray *names);

/* Returns 12 for "frame 12", in any of GIMP's languages, and -1 for any other kind of name. */
int ib_name_frame_number(const char *folded);

/* The name for the key after one called `name`: "walk 09 (80ms)" gives "walk 10 (80ms)", and
 * "jump" gives "jump 2". It differs from every folded name in the set `taken`. */
char *ib_name_next(const char *name, GHashTable *taken);

/* What to call a series of that many keys, given the first one's name: "Walk 01 (80ms)" gives
 * "Walk". A single key keeps its number. */
char *ib_name_for_series(const char *first, guint keys);

/* The name that attaches a path to a layer: "layer: part", or just "layer" if `part` is NULL. */
char *ib_name_for_path(const char *layer_name, const char *part);
