/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/checkerboard.h"

#include "core/image/reduce.h"

/* Lighter than GIMP's own, so that a thin black line reads well. */
#define LIGHT 0.86
#define DARK 0.76

void ib_paint_checkerboard(cairo_t *cr, int side) {
  g_autoptr(cairo_surface_t) tile =
      cairo_surface_create_similar(cairo_get_target(cr), CAIRO_CONTENT_COLOR, 2 * side, 2 * side);
  g_autoptr(cairo_t) squares = cairo_create(tile);
  cairo_set_source_rgb(squares, LIGHT, LIGHT, LIGHT);
  cairo_paint(squares);
  cairo_set_source_rgb(squares, DARK, DARK, DARK);
  cairo_rectangle(squares, side, 0, side, side);
  cairo_rectangle(squares, 0, side, side, side);
  cairo_fill(squares);

  cairo_set_source_surface(cr, tile, 0, 0);
  cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_REPEAT);
  cairo_paint(cr);
}
