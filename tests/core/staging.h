/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/figures.h"

/* Builds scenes of several tracks, and finds things on their frames. At the default rate, frame n
 * is at 40 n milliseconds. */

/* A layer with a square of 20 pixels a side. */
IbLayer *add_block(IbSnapshot *image, const char *name, IbColor color, IbPoint centre);

/* Sets a document with those entries as its tracks, and animates the image with the defaults. */
IbAnimation *play(IbSnapshot *image, const char *tracks);

guint count_frames(const IbAnimation *animation);
IbPixels *render_frame(const IbAnimation *animation, guint index);

/* Where the paint of that colour balances on a frame; or NOWHERE. */
IbPoint find_color(const IbAnimation *animation, guint index, IbColor color);
#define NOWHERE P(-1, -1)
#define assert_on_frame(animation, index, color, wanted)                                           \
  assert_at(find_color(animation, index, color), wanted, 0.6)
