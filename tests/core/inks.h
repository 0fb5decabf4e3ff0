/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/art.h"

/* Inks paths on keys, and reads them back. The ink comes from our own renderer;
 * tests/gimp/test_ink.py has GIMP's. */

IbStyle pen(IbColor color, float width);

/* Both draw all the path's strokes over what the layer has. If they taper, the pressure runs from 0
 * to 1 along each. */
void ink(IbSnapshot *image, IbLayer *layer, const IbPath *path, IbStyle style);
void ink_with(IbSnapshot *image, IbLayer *layer, const IbPath *path, IbStyle style,
              gboolean tapers);

/* The colour of unevenly lit paper, and a layer of that with grain. */
IbColor shaded(int x, int y);
IbLayer *add_scan(IbSnapshot *image, const char *name);

const IbTrackArt *read_as(IbSnapshot *image, IbDrawChoice draw);

/* Adds an empty key, so that there are two. */
const IbTrackArt *read_with_another(IbSnapshot *image);

const IbStroke *stroke_of(const IbTrackArt *art, guint key, guint rank);

#define assert_color(got, wanted) g_assert_cmpfloat(ib_color_distance(got, wanted), <, 0.04)

/* Whether the key draws strokes, and whether its picture shows just those. */
#define assert_look(art, key, strokes, picture)                                                    \
  G_STMT_START {                                                                                   \
    g_assert_cmpint(ib_art_key(art, key)->draws_strokes, ==, strokes);                             \
    g_assert_cmpint(ib_art_key(art, key)->picture_is_strokes, ==, picture);                        \
  }                                                                                                \
  G_STMT_END
