/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/pixel-art.h"

/* So that a stroke which only moves covers the same pixels on every frame. */
static void snap_to_grid(IbMark *mark, const IbStroke *stroke) {
  IbPoint way = ib_sub(ib_line_centroid(mark->line), ib_line_centroid(stroke->line));
  IbPoint nudge = ib_sub(ib_point(floorf(way.x + 0.499f), floorf(way.y + 0.499f)), way);
  for (guint i = 0; i < mark->line->n; i++)
    mark->line->points[i] = ib_add(mark->line->points[i], nudge);
}

static void harden(IbMark *mark, const IbMoment *moment) {
  const IbStroke *stroke = (moment->t >= 0.5f && mark->to) || !mark->from ? mark->to : mark->from;
  if (!stroke)
    return;
  mark->style.color = stroke->style.color;
  mark->style.fill = stroke->style.fill;
  mark->style.pen.softness = 0;
  mark->opacity = roundf(mark->opacity);
  if (!ib_moment_is_key(moment) && mark->from && mark->to)
    snap_to_grid(mark, stroke);
}

void ib_drawing_make_pixel_art(IbDrawing *drawing, const IbMoment *moment) {
  const IbKey *key = ib_moment_nearer_key(moment);
  drawing->is_pixel_art = TRUE;
  for (guint i = 0; i < drawing->marks->len; i++)
    harden(ib_drawing_mark(drawing, i), moment);
  if (drawing->opacity < 1)
    drawing->opacity = key->draws_strokes ? key->picture.opacity : 0;

  IbFigure *figures = drawing->figures;
  int near = figures[1].opacity > figures[0].opacity;
  g_array_set_size(figures[!near].warps, 0);
  if (figures[near].opacity < 1)
    figures[near].opacity = key->picture.opacity;
}
