/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/dash-widths.h"

#include "core/image/color-stats.h"
#include "core/ink/color.h"

/* Widths are measured this many pixels apart, or more if there would be over MAX_STEPS of them. */
#define STEP 0.5
#define MAX_STEPS 16384

/* The quantile of the centre line's strength at which the colour is taken. A small dot has its full
 * colour only in its middle. */
#define FULL_STRENGTH 0.9f

/* The quantile of the widths that is the usual one, which a round dot nearly reaches. */
#define USUAL 0.7f

/* A section that is this many times the usual width has met another line. */
#define SWOLLEN 1.4f

/* Radians. Near a sharper corner, a section also crosses the other leg. */
#define CORNER 0.4f

/* A colour distance within which a gap shows what was drawn there, or two grounds are the same. */
#define SAME_GROUND 0.2f

static const IbInkPixel *visible_pixel(const IbInkProbe *probe, IbPoint point) {
  const IbInkPixel *pixel = ib_ink_buffer_pixel_at(probe->buffer, point);
  return ib_ink_visibility(pixel, probe->op) <= probe->worst_visibility ? pixel : NULL;
}

gboolean ib_ink_may_be_dashed(IbInkProbe *probe, const IbMeasure *measure, float faintest,
                              gboolean is_even) {
  guint n = (guint)MIN(measure->length, MAX_STEPS);
  g_autoptr(GPtrArray) unchanged = g_ptr_array_new();
  g_autoptr(GPtrArray) inked = g_ptr_array_sized_new(n);
  for (guint i = 0; i < n; i++) {
    const IbInkPixel *pixel = visible_pixel(probe, ib_measure_point(measure, (i + 0.5) / n));
    if (pixel)
      g_ptr_array_add(ib_colors_within(pixel->ink, pixel->drawn, faintest) ? unchanged : inked,
                      (gpointer)pixel);
  }
  if (inked->len == 0)
    return FALSE;

  /* A line also changes nothing where it crosses one of its own colour. */
  IbColor ink = ((const IbInkPixel *)inked->pdata[inked->len / 2])->ink;
  for (guint i = 0; is_even && i < unchanged->len; i++)
    is_even = ib_ink_coverage(unchanged->pdata[i], ink, probe->buffer->tolerance).unknown;
  if (is_even)
    return FALSE;
  probe->color = ib_ink_color(inked, NULL, probe->buffer->tolerance, FULL_STRENGTH);
  return probe->color.a > 0;
}

static float measure_width(const IbInkProbe *probe, const IbMeasure *measure, double u) {
  IbPoint point = ib_measure_point(measure, u);
  IbPoint normal = ib_perpendicular(ib_measure_direction(measure, u, 1));
  IbHalfProfile left = ib_ink_half_profile(probe, point, normal);
  IbHalfProfile right = ib_ink_half_profile(probe, point, ib_scale(normal, -1));
  int edges = left.has_edge + right.has_edge;
  return edges > 0 ? 2 * (left.width + right.width) / edges : NAN;
}

/* Whether the ink is really missing at a pixel. Other ink may hide it. So may a stroke that is
 * lower in the stack but was painted later, unless the dashes are seen to lie on such a `ground`.
 */
static gboolean is_bare(const IbInkProbe *probe, const IbInkPixel *pixel, IbPaintOp own_fill,
                        IbColor ground) {
  if (ib_ink_coverage(pixel, probe->color, probe->buffer->tolerance).amount == 0 &&
      !ib_colors_within(pixel->ink, pixel->drawn, SAME_GROUND))
    return FALSE;
  return !pixel->top || pixel->top == own_fill ||
         ib_colors_within(pixel->drawn, ground, SAME_GROUND);
}

static void forget_corners(IbWidths *line, const IbMeasure *measure, float width) {
  const IbLine *path = measure->line;
  for (guint i = !path->closed; i < ib_line_edges(path) + path->closed; i++) {
    IbPoint in = ib_sub(ib_line_point(path, i), path->points[(i + path->n - 1) % path->n]);
    IbPoint out = ib_sub(path->points[(i + 1) % path->n], ib_line_point(path, i));
    float turn = fabsf(ib_angle_between(in, out));
    double at = measure->places[i] * line->n, reach = (width / 2 * MAX(turn, 1) + 1) / line->step;
    for (guint k = (guint)MAX(at - reach, 0); turn > CORNER && k < MIN(at + reach, line->n); k++)
      line->widths[k] = NAN;
  }
}

float ib_ink_read_widths(const IbInkProbe *probe, const IbMeasure *measure, IbPaintOp own_fill,
                         IbWidths *line) {
  guint n = (guint)MIN(ceil(measure->length / STEP), MAX_STEPS), count = 0;
  *line = (IbWidths){g_new(float, n), n, measure->length / n};
  g_autofree const IbInkPixel **pixels = g_new(const IbInkPixel *, n);
  g_autofree float *inked = g_new(float, n);
  g_autofree IbColor *grounds = g_new(IbColor, n);
  for (guint i = 0; i < n; i++) {
    pixels[i] = visible_pixel(probe, ib_measure_point(measure, (i + 0.5) / n));
    /* The blur of a cap reaches a pixel into the line. */
    gboolean is_end = MIN(i, n - 1 - i) * line->step < 1;
    line->widths[i] = pixels[i] && !is_end ? measure_width(probe, measure, (i + 0.5) / n) : NAN;
    if (line->widths[i] > 0 &&
        ib_ink_coverage(pixels[i], probe->color, probe->buffer->tolerance).amount > 0.5f) {
      inked[count] = line->widths[i];
      grounds[count++] = pixels[i]->drawn;
    }
  }
  if (count == 0)
    return 0;

  float usual = ib_quantile(inked, count, USUAL);
  IbColor ground = ib_typical_color(grounds, count);
  for (guint i = 0; i < n; i++)
    if (line->widths[i] > SWOLLEN * usual ||
        (line->widths[i] < usual && !is_bare(probe, pixels[i], own_fill, ground)))
      line->widths[i] = NAN;
  forget_corners(line, measure, usual);
  return usual;
}
