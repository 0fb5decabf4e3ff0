/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/problem-outlines.h"

/* Pixels of the screen. The clearance keeps the line off the shapes that it points out. */
#define LINE_WIDTH 2
#define DASH_LENGTH 6
#define CLEARANCE 4

void ib_paint_problem_outlines(cairo_t *cr, const GArray *boxes, IbRect canvas, IbRect shown) {
  if (!boxes || boxes->len == 0)
    return;
  double zoom = (double)shown.width / canvas.width;
  cairo_save(cr);
  for (guint i = 0; i < boxes->len; i++) {
    IbRect box = g_array_index(boxes, IbRect, i);
    IbRect zoomed = {shown.x + (int)lround(zoom * box.x), shown.y + (int)lround(zoom * box.y),
                     (int)lround(zoom * box.width), (int)lround(zoom * box.height)};
    IbRect outline =
        ib_rect_intersect(ib_rect_grow(zoomed, CLEARANCE), ib_rect_grow(shown, -LINE_WIDTH / 2));
    cairo_rectangle(cr, outline.x, outline.y, outline.width, outline.height);
  }
  /* Magenta dashes on white show over art of any colour, and no tool draws in them. */
  cairo_set_line_width(cr, LINE_WIDTH);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_stroke_preserve(cr);
  cairo_set_dash(cr, (double[]){DASH_LENGTH}, 1, 0);
  cairo_set_source_rgb(cr, 0.8, 0, 0.6);
  cairo_stroke(cr);
  cairo_restore(cr);
}
