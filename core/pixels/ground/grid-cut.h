/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/mask.h"

/* A binary labelling problem on a grid of pixels. Each array has a value for each pixel. */
typedef struct {
  IbRect rect;
  float *gains; /* from putting the pixel in the mask; negative if it is better left out */
  /* The costs of a border between the pixel and the one to its right, and the one below. They are 0
   * in the last column and in the last row. */
  float *links[2];
} IbCutGrid;

/* All values start at 0. */
IbCutGrid *ib_cut_grid_new(IbRect rect);
void ib_cut_grid_free(IbCutGrid *grid);

/* A new binary mask with the most gain less the cost of its border. A large grid is cut at half its
 * size first, and then only in a band round that border (Lombaert and others 2005). */
IbMask *ib_grid_cut(const IbCutGrid *grid);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCutGrid, ib_cut_grid_free)
