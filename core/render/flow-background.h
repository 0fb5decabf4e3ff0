/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/render/sampler.h"

/* Draws the background of a flow that has one. It cross-fades the two keys, each with its
 * foreground filled in, and uses one alone where the other does not reach. It borrows the
 * sprite. */
typedef struct {
  const IbSprite *sprite;
  IbRect bounds; /* in the frame */
  gboolean is_pixel_art;
  IbSampler keys[2], infills[2];
  IbAffine inverses[2];   /* from the frame to each key */
  gboolean keeps_grid[2]; /* it only moves by whole pixels */
} IbFlowBackground;

void ib_flow_background_init(IbFlowBackground *background, const IbSprite *sprite,
                             gboolean pixel_art);

#define IB_FLOW_BACKGROUND_SPAN 64

/* The `n` pixels of the frame from (x, y), where `n` is at most IB_FLOW_BACKGROUND_SPAN. */
void ib_flow_background_row(const IbFlowBackground *background, int x, int y, int n,
                            IbColor *colors);
