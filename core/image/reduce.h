/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

#include "core/image/pixels.h"

/* Downsampling for the screen, by a box filter, to cairo ARGB32 surfaces in sRGB. */

typedef struct {
  IbRect canvas; /* at the origin */
  int factor;    /* each small pixel is the mean of a square of this side, in linear light */
  int row_step;  /* 1 reads every row; more is quicker and rougher */
} IbReduction;

/* Chooses the least whole factor that leaves no side longer than `longest` pixels. */
IbReduction ib_reduction_to(IbRect canvas, int longest);

/* A new transparent surface for the whole reduced canvas, and the size of its pixels in bytes. */
cairo_surface_t *ib_reduction_surface(const IbReduction *reduction);
gsize ib_reduction_size(const IbReduction *reduction);

/* Overwrites each pixel of the surface that `pixels` overlap. Everything outside `pixels` counts as
 * transparent. */
void ib_reduce(const IbReduction *reduction, const IbPixels *pixels, cairo_surface_t *surface);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
