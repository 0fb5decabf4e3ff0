/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/picture.h"

/* What is the same on every frame: the background colour, and the still layers that lie behind and
 * in front of all that moves. It is shared, and not changed once it is. */
typedef struct {
  IbRect canvas;
  const Babl *format; /* of the pictures, and of frames */
  IbColor color;
  gboolean is_pixel_art;
  GArray *behind, *front; /* IbPicture, from the back */
} IbStills;

/* The new stills have no colour and no pictures. */
IbStills *ib_stills_new(IbRect canvas, const Babl *format, gboolean is_pixel_art);
IbStills *ib_stills_ref(IbStills *stills);
void ib_stills_unref(IbStills *stills);

gboolean ib_stills_equal(const IbStills *a, const IbStills *b);

/* The uniform colour behind everything: the background colour, blended with the lowest pictures
 * that are one colour all over the canvas. Sets `n_blank` to the number of those. */
IbColor ib_stills_base_color(const IbStills *stills, guint *n_blank);

/* An empty array of IbPicture, which owns their pixels. */
GArray *ib_pictures_new(void);

/* Appends the picture with a new reference to its pixels, unless it has none. */
void ib_pictures_add(GArray *pictures, IbPicture picture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbStills, ib_stills_unref)
