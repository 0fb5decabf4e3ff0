/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/stale-ink.h"

#include "core/image/color-stats.h"
#include "core/image/descriptor.h"

/* The factor by which moving anchors may have changed a drawing's length or area. */
#define MAX_RESHAPING 1.3

/* The ink is one colour if the fraction NEARLY_ALL of it is within this colour distance of its
 * typical colour. */
#define ONE_COLOR 0.15f
#define NEARLY_ALL 0.9

/* A path that guides painted art stays within this many line widths, plus this many pixels, of the
 * ink. A key has moved off the ink if this fraction of its length is further away. */
#define GUIDE_WIDTHS 1.5
#define GUIDE_PIXELS 6
#define MIN_OFF_INK 0.1

/* The points sampled along each stroke, and about the most pixels whose colour is sampled. */
#define STROKE_SAMPLES 16
#define MAX_SAMPLES 4096

/* Ink that is longer than this many times its width is a line, and not a blob. */
#define MIN_LINE_ASPECT 20

typedef struct {
  const IbPixels *pixels;
  const IbPaper *paper;
} Ink;

static gboolean is_inked(const Ink *ink, int x, int y, IbColor *color) {
  if (!ib_rect_has(ink->pixels->rect, x, y))
    return FALSE;
  ib_pixels_get(ink->pixels, x, y, 1, color);
  return ink->paper ? ib_paper_mark(ink->paper, x, y, *color) > 0 : color->a > 0;
}

/* Samples only the interior of the ink, since its edges are paler. */
static gboolean find_one_color(const Ink *ink, const IbImageDescriptor *descriptor,
                               IbColor *found) {
  g_autoptr(GArray) colors = g_array_new(FALSE, FALSE, sizeof(IbColor));
  IbRect bounds = descriptor->bounds;
  int step = (int)(descriptor->amount / MAX_SAMPLES) + 1;
  for (int y = bounds.y; y < bounds.y + bounds.height; y += step)
    for (int x = bounds.x; x < bounds.x + bounds.width; x++) {
      IbColor color, beside;
      if (is_inked(ink, x, y, &color) && is_inked(ink, x - 1, y, &beside) &&
          is_inked(ink, x + 1, y, &beside) && is_inked(ink, x, y - 1, &beside) &&
          is_inked(ink, x, y + 1, &beside))
        g_array_append_val(colors, color);
    }
  if (colors->len == 0)
    return FALSE;
  *found = ib_typical_color((IbColor *)colors->data, colors->len);
  guint same = 0;
  for (guint i = 0; i < colors->len; i++)
    same += ib_colors_within(g_array_index(colors, IbColor, i), *found, ONE_COLOR);
  return same >= NEARLY_ALL * colors->len;
}

static gboolean is_near_ink(const Ink *ink, IbPoint point, int reach) {
  IbColor color;
  for (int d = -reach; d <= reach; d++)
    if (is_inked(ink, (int)point.x + d, (int)point.y, &color) ||
        is_inked(ink, (int)point.x, (int)point.y + d, &color))
      return TRUE;
  return FALSE;
}

static gboolean is_about(double amount, double wanted) {
  return amount < MAX_RESHAPING * wanted && wanted < MAX_RESHAPING * amount;
}

/* Totals over a key's strokes. `length_off` is the length that is not near the ink. */
typedef struct {
  double length, area, length_off;
} Extent;

static Extent measure(const IbKeyArt *key, const Ink *ink, int reach) {
  Extent extent = {0};
  for (guint i = 0; i < key->strokes->len; i++) {
    const IbStroke *stroke = key->strokes->pdata[i];
    IbPoint points[STROKE_SAMPLES];
    ib_measure_sample(stroke->measure, STROKE_SAMPLES, points);
    extent.length += stroke->measure->length;
    extent.area += stroke->line->closed ? fabs(ib_line_area(stroke->line)) : 0;
    for (int p = 0; p < STROKE_SAMPLES; p++)
      extent.length_off +=
          is_near_ink(ink, points[p], reach) ? 0 : stroke->measure->length / STROKE_SAMPLES;
  }
  return extent;
}

static void restyle(IbKeyArt *key, IbStyle style) {
  key->draws_strokes = TRUE;
  key->picture_is_strokes = FALSE;
  for (guint i = 0; i < key->strokes->len; i++) {
    IbStroke *stroke = key->strokes->pdata[i];
    stroke->style = style;
    g_clear_pointer(&stroke->pressure, g_array_unref);
  }
}

gboolean ib_ink_read_left_behind(const GPtrArray *keys, const IbPaper *paper, IbRect canvas) {
  Ink ink = {((IbKeyArt *)keys->pdata[0])->picture.pixels, paper};
  g_autofree IbImageDescriptor *descriptor = ib_image_descriptor_new(ink.pixels, canvas);
  double length = descriptor->amount / descriptor->width;
  gboolean is_line = length > MIN_LINE_ASPECT * descriptor->width;
  int reach = (int)(GUIDE_PIXELS + (is_line ? GUIDE_WIDTHS * descriptor->width : 0));

  double fitting_length = 0;
  for (guint k = 0; k < keys->len; k++) {
    Extent extent = measure(keys->pdata[k], &ink, reach);
    if (extent.length_off < MIN_OFF_INK * extent.length)
      return FALSE;
    if (fitting_length == 0 &&
        (is_line ? is_about(extent.length, length) : is_about(extent.area, descriptor->amount)))
      fitting_length = extent.length;
  }
  IbColor color;
  if (fitting_length == 0 || !find_one_color(&ink, descriptor, &color))
    return FALSE;

  IbStyle line = {.color = color, .pen = {.width = descriptor->amount / fitting_length}};
  for (guint k = 0; k < keys->len; k++)
    restyle(keys->pdata[k], is_line ? line : (IbStyle){.fill = color});
  return TRUE;
}
