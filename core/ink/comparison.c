/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/comparison.h"

#include "core/image/color-stats.h"

/* A colour distance that shows as a jump from one frame to the next. */
#define VISIBLE 0.1f

/* The same within an outline, where a brush's grain and fading are no reason to give up on it. */
#define VISIBLE_IN_LINE 0.35f

/* How many times the contrast of an edge beside it a pixel may be out by. A pencil's pixel is solid
 * where we share it between two. */
#define EDGE_SLACK 2.5f

/* Pixels of width from which a line could be a painted body with a guide along it, and the lengths,
 * in widths, under which one that swells and thins is no brush stroke. */
#define BROAD 12
#define STUBBY 5

/* Whether a flaw in the stroke is a feature, such as an eye or a tail, and not a brush's grain. */
static gboolean is_feature(const IbInkSheet *sheet, const IbStroke *stroke, IbColor ink) {
  float width = stroke->style.pen.width;
  gboolean is_other_color =
      !sheet->paper && ink.a >= 1 && ib_color_distance(ink, stroke->style.color) > VISIBLE_IN_LINE;
  return width >= BROAD && stroke->style.color.a > 0.9f &&
         (is_other_color || (stroke->pressure && stroke->measure->length < STUBBY * width));
}

static gboolean is_near_an_edge(const IbInkSheet *sheet, int x, int y, IbColor drawn, float error) {
  for (int i = 0; i < 9; i++) {
    const IbSpot *other = ib_ink_sheet_peek(sheet, x + i % 3 - 1, y + i / 3 - 1);
    if (other && EDGE_SLACK * ib_color_distance(other->drawn, drawn) > error)
      return TRUE;
  }
  return FALSE;
}

static void match_pixel(const IbInkSheet *sheet, const GPtrArray *strokes, int x, int y,
                        IbColor ink, IbInkMatch *match) {
  const IbSpot *spot = ib_ink_sheet_peek(sheet, x, y);
  IbInkCoat coat = spot ? spot->last : 0;
  if (!coat && ink.a == 0)
    return;
  match->outlined += ib_coat_is_outline(coat);

  IbColor drawn = spot ? spot->drawn : ib_paper_color(sheet->paper, x, y);
  if (ib_colors_within(ink, drawn, MAX(VISIBLE, sheet->tolerance)))
    return;
  float error = ib_color_distance(ink, drawn);
  if (is_near_an_edge(sheet, x, y, drawn, error))
    return;
  if (!ib_rect_has(sheet->pixels->rect, x, y))
    match->cut_off++;
  else if (!ib_coat_is_outline(coat))
    match->stray++;
  else if (is_feature(sheet, strokes->pdata[ib_coat_position(coat)], ink))
    match->stray += error > VISIBLE_IN_LINE;
  else
    match->off += error > VISIBLE_IN_LINE;
}

IbInkMatch ib_ink_match(const IbInkSheet *sheet, const GPtrArray *strokes) {
  IbInkMatch match = {0};
  IbRect canvas = sheet->canvas;
  for (int y = canvas.y; y < canvas.y + canvas.height; y++) {
    g_autofree IbColor *ink =
        ib_pixels_colors(sheet->pixels, (IbRect){canvas.x, y, canvas.width, 1});
    for (int i = 0; i < canvas.width; i++)
      match_pixel(sheet, strokes, canvas.x + i, y, ink[i], &match);
  }
  return match;
}
