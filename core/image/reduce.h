/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

#include "core/image/pixels.h"

/* Pixels made small for the screen: cairo ARGB32 surfaces in sRGB. */

typedef struct {
  IbRect canvas; /* at the origin */
  int factor;    /* each small pixel is the mean of a square of this side, in linear light */
  int row_step;  /* 1 reads every row; more is quicker and rougher */
} IbReduction;

/* By the least whole factor that leaves no side longer than `longest`, reading every row. */
IbReduction ib_reduction_to(IbRect canvas, int longest);

/* A transparent surface for the whole canvas, and the bytes that its pixels take. */
cairo_surface_t *ib_reduction_surface(const IbReduction *reduction);
gsize ib_reduction_size(const IbReduction *reduction);

/* Replaces each small pixel that `pixels` touch, as if all around them were transparent. */
void ib_reduce(const IbReduction *reduction, const IbPixels *pixels, cairo_surface_t *surface);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
