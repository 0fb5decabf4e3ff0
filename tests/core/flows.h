/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/flow.h"
#include "tests/core/art.h"

/* Paints keys for the tests of flows, and draws what lies between them. */

/* The art in black lines, trimmed. It is taken over. */
IbPixels *inked(Art *art, float width);

/* Opaque, with detail at every size. The same point has the same colour for the same seed. */
IbPixels *landscape(IbRect rect, IbPoint shift, guint seed);

/* Paints a ball with a spot on it, over what is there. */
void paint_ball(IbPixels *pixels, IbPoint centre, float radius);

/* Two keys and their flow. */
typedef struct {
  IbTexture *textures[2];
  IbFlow *flow;
  IbRect canvas;
  gboolean pixel_art;
  IbPoint *guides; /* borrowed, for the sprite; or NULL */
} Gap;

/* Takes over the pixels, of which the second may be NULL. `guides` holds IbGuide, or is NULL. */
Gap *gap_new(IbRect canvas, IbPixels *first, IbPixels *second, const GArray *guides);
void gap_free(Gap *gap);

/* With the carry eased in evenly about the first key's centre. */
IbSprite sprite_at(const Gap *gap, float t);
IbRaster *frame_at(const Gap *gap, float t);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gap, gap_free)
