/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/geom/coverage.h"
#include "core/image/filter.h"
#include "core/image/texture.h"
#include "core/render/backdrop.h"

/* The width in pixels of a cell, which is the unit in which a row is marked as touched. */
#define IB_CELL 8

/* A surface to composite on, which records its dirty region. Each cell is copied from the backdrop
 * when it is first touched, so that the cost of a frame depends only on what moves in it. */
typedef struct {
  IbRect rect;          /* at the origin */
  IbBackdrop *backdrop; /* borrowed, covering `rect`; NULL is transparent */
  IbColor *colors;      /* valid in touched cells only */
  int cells_across;
  guint8 *touched;
} IbCanvas;

/* Touched pixels that are next to each other in a row. */
typedef struct {
  int x, n;
} IbRun;

/* The alpha of a canvas with no backdrop, as a mask for another of its size. */
typedef struct {
  IbCanvas *canvas; /* NULL shows everything */
  gboolean is_inverted;
} IbCanvasMask;

IbCanvas *ib_canvas_new(IbRect rect, IbBackdrop *backdrop);
void ib_canvas_free(IbCanvas *canvas);

/* Marks every cell as untouched, so that it shows the backdrop again. */
void ib_canvas_reset(IbCanvas *canvas);

/* Touches all of it, and gives it one colour in place of its backdrop. */
void ib_canvas_fill(IbCanvas *canvas, IbColor color);

/* The `n` pixels from (x, y), ready to be changed. They must lie on the canvas. */
IbColor *ib_canvas_touch(IbCanvas *canvas, int x, int y, int n);

/* The same for a caller that will set them all, which saves reading the backdrop under them. */
IbColor *ib_canvas_overwrite(IbCanvas *canvas, int x, int y, int n);

/* Finds the first run of row `y` that follows `run` and starts before `end`, and cuts it there.
 * To start at x, a multiple of IB_CELL, pass a run of none at x. */
gboolean ib_canvas_next_run(const IbCanvas *canvas, int y, int end, IbRun *run);

/* These composite a colour through a mask, and a layer of the same size, clipped to the canvas. */
void ib_canvas_paint(IbCanvas *canvas, const IbCoverage *coverage, IbColor color);
void ib_canvas_merge(IbCanvas *canvas, IbCanvas *layer, float opacity, IbBlend blend);

/* Makes it show the same as a canvas of its size, whose backdrop it then borrows. */
void ib_canvas_copy(IbCanvas *canvas, const IbCanvas *source);

/* Touches all of it, and runs the filters (IbFilter) on that. */
void ib_canvas_filter(IbCanvas *canvas, const GArray *filters, IbAffine view);

/* Multiplies a layer, which has no backdrop, by a mask. */
void ib_canvas_mask(IbCanvas *layer, IbCanvasMask mask);

/* Moves the canvas towards a copy of it that has been `changed`, as far as the opacity and the mask
 * say, in the blend's composite space. The copy is of no use afterwards. */
void ib_canvas_mix(IbCanvas *canvas, IbCanvas *changed, float opacity, IbCanvasMask mask,
                   IbBlend blend);

/* Composites a layer of any size with its corner at (x, y). */
void ib_canvas_merge_at(IbCanvas *canvas, const IbCanvas *layer, int x, int y, float opacity);

/* A new texture of what is on a canvas with no backdrop, with its corner at (x, y). */
IbTexture *ib_canvas_to_texture(const IbCanvas *canvas, int x, int y, IbCuts cuts);

/* Adds the layer, at that opacity, channel by channel. */
void ib_canvas_add(IbCanvas *canvas, const IbCanvas *layer, float opacity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCanvas, ib_canvas_free)
