/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/moments.h"
#include "core/provenance/cell-grid.h"

/* The mean colours of a picture over a grid of cells. Unlike the digests of tiles.h, they still
 * tell where it has been changed after it has been moved, scaled, turned, flipped or converted.
 * Each `map` here has no shear, and leads from the picture as it was measured to the pixels as they
 * are. */
typedef struct {
  IbRect rect;     /* that the cells divide: see ib_solid_bounds() */
  IbRect cells;    /* at the origin */
  guint8 values[]; /* four for each cell, row by row: the square roots of its channels */
} IbCellMeans;

/* The rectangle round the pixels that have half the greatest alpha. Resampling hardly changes it.
 */
IbRect ib_solid_bounds(const IbPixels *pixels);

/* The stored form, which has no space or line break. Free it with g_free(). */
char *ib_cell_means_save(const IbPixels *pixels);

/* Returns NULL if the text makes no sense. Free the result with g_free(). */
IbCellMeans *ib_cell_means_load(const char *text);

/* The share of the painted cells that the pixels still have, from 0 to 1. */
float ib_cell_means_share_kept(const IbCellMeans *means, const IbPixels *pixels, IbAffine map);

/* Adds the moments of its shape, but not of its colours. */
void ib_cell_means_add_moments(const IbCellMeans *means, IbMoments *moments);

/* A three-way merge. Returns a new reference to `copy` with the changes that were made to
 * `original`, or NULL if they have changed the same cell differently. */
IbPixels *ib_cell_means_merge(const IbCellMeans *means, IbPixels *copy, IbAffine to_copy,
                              const IbPixels *original, IbAffine to_original);
