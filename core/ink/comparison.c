/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/comparison.h"

#include "core/image/color-stats.h"

/* A colour distance that shows as a jump from one frame to the next. */
#define VISIBLE 0.1f

/* The same for an SVG file, whose shapes morph so much better than its pixels that a slight jump is
 * the lesser fault. */
#define VISIBLE_IN_SVG 0.2f

/* The same within an outline. It is looser, so that a brush's grain and fading are accepted. */
#define VISIBLE_IN_LINE 0.35f

/* Beside an edge, a pixel may be wrong by this many times the edge's contrast. The Pencil paints
 * one solid pixel where anti-aliasing shares it between two. */
#define EDGE_TOLERANCE 2.5f

/* A line at least this many pixels wide could be a painted body with a guide path along it. If its
 * width varies and it is shorter than this many widths, it is not a brush stroke. */
#define FEATURE_WIDTH 12
#define FEATURE_LENGTH 5

/* Pixels by which a mark's faint edge may reach past the part of it that is visible. */
#define FRINGE 3

/* Ink within this many pixels of a stroke touches it. */
#define TOUCHING 2

/* Whether a wrong pixel in the stroke is likely a painted feature, such as an eye or a tail, and
 * not a brush's grain. */
static gboolean is_feature(const IbInkBuffer *buffer, const IbStroke *stroke, IbColor ink) {
  float width = stroke->style.pen.width;
  gboolean is_other_color =
      !buffer->paper && ink.a >= 1 && ib_color_distance(ink, stroke->style.color) > VISIBLE_IN_LINE;
  return width >= FEATURE_WIDTH && stroke->style.color.a > 0.9f &&
         (is_other_color || (stroke->pressure && stroke->measure->length < FEATURE_LENGTH * width));
}

static gboolean is_near_an_edge(const IbInkBuffer *buffer, int x, int y, IbColor drawn,
                                float error) {
  for (int i = 0; i < 9; i++) {
    const IbInkPixel *other = ib_ink_buffer_peek(buffer, x + i % 3 - 1, y + i / 3 - 1);
    if (other && EDGE_TOLERANCE * ib_color_distance(other->drawn, drawn) > error)
      return TRUE;
  }
  return FALSE;
}

static gboolean is_beside_paint(const IbInkBuffer *buffer, int x, int y) {
  for (int down = -TOUCHING; down <= TOUCHING; down++)
    for (int across = -TOUCHING; across <= TOUCHING; across++) {
      const IbInkPixel *other = ib_ink_buffer_peek(buffer, x + across, y + down);
      if (other && other->top)
        return TRUE;
    }
  return FALSE;
}

static void compare_pixel(const IbInkBuffer *buffer, const GPtrArray *strokes, int x, int y,
                          IbColor ink, IbInkComparison *comparison) {
  const IbInkPixel *pixel = ib_ink_buffer_peek(buffer, x, y);
  IbPaintOp op = pixel ? pixel->top : 0;
  if (!op && ink.a == 0)
    return;
  comparison->outlined += ib_op_is_outline(op);
  comparison->drawn += op > 0;

  IbColor drawn = pixel ? pixel->drawn : ib_paper_color(buffer->paper, x, y);
  if (ib_colors_within(ink, drawn,
                       MAX(buffer->is_svg ? VISIBLE_IN_SVG : VISIBLE, buffer->tolerance)))
    return;
  float error = ib_color_distance(ink, drawn);
  if (is_near_an_edge(buffer, x, y, drawn, error))
    return;
  if (!ib_rect_has(buffer->pixels->rect, x, y)) {
    comparison->cut_off++;
  } else if (ib_op_is_outline(op) && error <= VISIBLE_IN_LINE) {
    return;
  } else if (ib_op_is_outline(op) && !is_feature(buffer, strokes->pdata[ib_op_position(op)], ink)) {
    comparison->wrong_outline++;
  } else {
    comparison->unexplained++;
    comparison->touches = comparison->touches || is_beside_paint(buffer, x, y);
    comparison->marked = ib_rect_union(comparison->marked, (IbRect){x, y, 1, 1});
  }
}

IbInkComparison ib_ink_compare(const IbInkBuffer *buffer, const GPtrArray *strokes) {
  IbInkComparison comparison = {0};
  IbRect canvas = buffer->canvas;
  for (int y = canvas.y; y < canvas.y + canvas.height; y++) {
    g_autofree IbColor *ink =
        ib_pixels_colors(buffer->pixels, (IbRect){canvas.x, y, canvas.width, 1});
    for (int i = 0; i < canvas.width; i++)
      compare_pixel(buffer, strokes, canvas.x + i, y, ink[i], &comparison);
  }
  return comparison;
}

IbPixels *ib_ink_undrawn(const IbInkBuffer *buffer, IbRect area) {
  area = ib_rect_intersect(ib_rect_grow(area, FRINGE), buffer->pixels->rect);
  g_autoptr(IbPixels) marks = ib_pixels_new(area, buffer->pixels->format);
  for (int y = area.y; y < area.y + area.height; y++) {
    g_autofree IbColor *ink = ib_pixels_colors(buffer->pixels, (IbRect){area.x, y, area.width, 1});
    for (int x = area.x; x < area.x + area.width; x++) {
      IbColor *own = &ink[x - area.x];
      if (own->a > 0 && (is_beside_paint(buffer, x, y) ||
                         (buffer->paper && ib_paper_mark(buffer->paper, x, y, *own) == 0)))
        *own = (IbColor){0};
    }
    ib_pixels_set(marks, area.x, y, area.width, ink);
  }
  return ib_pixels_trim(marks);
}
