/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/figures.h"

/* A flat drawing whose arm lies against its body, and ways to look at its poses. */

static const IbColor none = {0}, ink = {0, 0, 0, 1};

#define SPINE OPEN(P(150, 290), P(150, 110))
#define HANGING OPEN(P(210, 112), P(210, 190), P(210, 270))
#define RAISED OPEN(P(210, 112), P(288, 112), P(368, 112))
#define BODY ((IbRect){100, 100, 104, 200})
#define ARM ((IbRect){198, 100, 24, 180})

typedef enum {
  PLAIN,
  OUTLINED,
  LINES
} Manner;

void draw_shape(IbLayer *layer, IbRect rect, IbColor color, Manner manner);

/* The key "a": a red BODY and a blue ARM, with the bones SPINE and HANGING. */
IbSnapshot *flat_figure(Manner manner);

/* The frame of the second key, of an animation that must have no warning. */
IbPixels *last_frame(IbSnapshot *image);

guint count_color(const IbPixels *frame, IbRect area, IbColor color);
