/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/synthesis/exemplar.h"

/* Where one pixel of a frame comes from. */
typedef struct {
  IbPoint offset; /* from the pixel to its place in the key's grid */
  guint8 key;
  guint8 is_reached; /* or else it is clear */
} IbShift;

/* A warp of pixel art, as an offset for each pixel of the frame. */
typedef struct {
  const IbExemplar *exemplar; /* borrowed */
  IbRect rect;
  IbShift *shifts;
  gboolean clamps_to_edge; /* a key's last pixel repeats past its border */
} IbShiftMap;

/* No pixel is reached yet. */
IbShiftMap *ib_shift_map_new(const IbExemplar *exemplar, IbRect rect, gboolean clamps_to_edge);
void ib_shift_map_free(IbShiftMap *map);

/* The exemplar's pixel that a shift takes to (x, y). */
guint ib_shift_map_source(const IbShiftMap *map, IbShift shift, int x, int y);

/* A new array with that for every pixel of the map. */
guint *ib_shift_map_sources(const IbShiftMap *map);

/* A new raster of the warp as it would look with a filter, in perceptual colours. */
IbRaster *ib_shift_map_filter(const IbShiftMap *map);

/* Rounds every offset up or down to whole pixels, so that parts keep their pixels as they step.
 * Where neighbours round apart, a row of pixels is lost or doubled. A minimum cut for each axis
 * puts those seams where they show least (after Pritch, Kav-Venaki and Peleg 2009). */
void ib_shift_map_round(IbShiftMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbShiftMap, ib_shift_map_free)
