/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/pixel-art.h"

/* So that a stroke which only moves covers the same pixels on every frame. */
static void snap_to_grid(IbDrawnStroke *drawn, const IbStroke *stroke) {
  IbPoint displacement = ib_sub(ib_line_centroid(drawn->line), ib_line_centroid(stroke->line));
  IbPoint nudge = ib_sub(ib_point(floorf(displacement.x + 0.499f), floorf(displacement.y + 0.499f)), displacement);
  for (guint i = 0; i < drawn->line->n; i++)
    drawn->line->points[i] = ib_add(drawn->line->points[i], nudge);
}

static void harden(IbDrawnStroke *drawn, const IbMoment *moment) {
  const IbStroke *stroke =
      (moment->t >= 0.5f && drawn->to) || !drawn->from ? drawn->to : drawn->from;
  if (!stroke)
    return;
  drawn->style.color = stroke->style.color;
  drawn->style.fill = stroke->style.fill;
  drawn->style.pen.softness = 0;
  drawn->opacity = roundf(drawn->opacity);
  if (!ib_moment_is_key(moment) && drawn->from && drawn->to)
    snap_to_grid(drawn, stroke);
}

void ib_drawing_make_pixel_art(IbDrawing *drawing, const IbMoment *moment) {
  const IbKeyArt *key = ib_moment_nearer_key(moment);
  drawing->is_pixel_art = TRUE;
  for (guint i = 0; i < drawing->strokes->len; i++)
    harden(ib_drawing_stroke(drawing, i), moment);
  if (drawing->opacity < 1)
    drawing->opacity = key->draws_strokes ? key->picture.opacity : 0;

  IbFigure *figures = drawing->figures;
  int near = figures[1].opacity > figures[0].opacity;
  g_array_set_size(figures[!near].warps, 0);
  if (figures[near].opacity < 1)
    figures[near].opacity = key->picture.opacity;
}
