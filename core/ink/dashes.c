/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/dashes.h"

#include "core/geom/dash-cut.h"
#include "core/ink/color.h"

/* Dashes are accepted if their squared error is at most the first share of the ink's own squared
 * coverage, and the second of a solid line's error. */
#define MAX_ERROR 0.15
#define MAX_ERROR_OF_SOLID 0.4

/* One of GIMP's patterns is accepted without repeating only at this share of a solid line's error,
 * since a single gap could be a place that was rubbed out. */
#define MAX_PRESET_ERROR_OF_SOLID 0.1

/* Pixels by which the place of a dash may be mismeasured. */
#define SLACK 0.75

/* Pixels by which the pattern is stretched over the whole line, within that error. */
static const double nudges[] = {0.1, -0.1, 0.4, -0.4};

/* A plainer pen is kept unless another has less than this share of its error. */
#define CLEARLY_BETTER 0.9

/* The patterns of GIMP's Stroke Path dialog, in line widths. Each fits into this many. */
#define PRESET_PERIOD 12
static const IbDashes presets[] = {
    {2, 0, {9, 3}},       {2, 0, {6, 6}},       {2, 0, {3, 9}},
    {2, 0, {1, 5}},       {2, 0, {1, 3}},       {2, 0, {1, 1}},
    {2, 0, {0.5f, 0.5f}}, {4, 0, {7, 2, 1, 2}}, {6, 0, {7, 1, 1, 1, 1, 1}},
};

typedef struct {
  int x, y;
  float amount;
} Pixel;

/* The ink that a stroke of its width could have made, and the best pen for it so far. */
typedef struct {
  const IbMeasure *measure;
  IbRect rect;
  GArray *pixels; /* Pixel */
  double ink;     /* the sum of their squared amounts */
  IbPen best;
  double error;
} Fit;

static void collect_pixels(Fit *fit, const IbInkProbe *probe, float width) {
  const IbLine *line = fit->measure->line;
  IbPen widest = {.width = width + 2, .cap = IB_CAP_SQUARE, .join = IB_JOIN_MITER};
  IbRect rect = fit->rect =
      ib_rect_intersect(ib_line_bounds(line, ib_pen_reach(&widest)), probe->buffer->rect);
  g_autoptr(IbCoverage) near = ib_coverage_new(rect);
  ib_coverage_stroke(near, line, &widest, NULL, 1);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    const guint8 *row = ib_coverage_pixel(near, rect.x, y);
    for (int i = 0; i < rect.width; i++) {
      const IbInkPixel *pixel = row[i] ? ib_ink_buffer_pixel(probe->buffer, rect.x + i, y) : NULL;
      if (!pixel || ib_ink_visibility(pixel, probe->op) > probe->worst_visibility)
        continue;
      IbInkCoverage inked = ib_ink_coverage(pixel, probe->color, probe->buffer->tolerance);
      if (inked.unknown)
        continue;
      g_array_append_vals(fit->pixels, &(Pixel){rect.x + i, y, inked.amount}, 1);
      fit->ink += inked.amount * inked.amount;
    }
  }
}

static double error_of(const Fit *fit, const IbPen *pen) {
  g_autoptr(IbCoverage) coverage = ib_coverage_new(fit->rect);
  ib_coverage_stroke_dashed(coverage, fit->measure, pen);
  double error = 0;
  for (guint i = 0; i < fit->pixels->len; i++) {
    Pixel pixel = g_array_index(fit->pixels, Pixel, i);
    float difference = pixel.amount - *ib_coverage_pixel(coverage, pixel.x, pixel.y) / 255.0f;
    error += difference * difference;
  }
  return error;
}

/* Takes the pen if its error is less than that `share` of the best one's. */
static void try_pen(Fit *fit, IbPen pen, double share) {
  double error = error_of(fit, &pen);
  if (error < share * fit->error) {
    fit->best = pen;
    fit->error = error;
  }
}

/* Stroke Path has mitres unless they are changed, and whoever rounds the caps rounds those too. */
static IbPen pen_with(float width, IbCap cap) {
  return (IbPen){
      .width = width, .cap = cap, .join = cap == IB_CAP_ROUND ? IB_JOIN_ROUND : IB_JOIN_MITER};
}

/* The ink in square pixels that is missing between two round caps whose centres are `gap` apart. */
static double area_between_discs(double gap, double width) {
  double overlap = MIN(gap / width, 1);
  return gap * width - width * width / 2 * (asin(overlap) + overlap * sqrt(1 - overlap * overlap));
}

/* The length of the gap that leaves out `area` square pixels, once the caps are added. */
static double gap_length(double area, const IbPen *pen) {
  double low = area / pen->width, high = low + pen->width;
  if (pen->cap != IB_CAP_ROUND)
    return pen->cap == IB_CAP_BUTT ? low : high;
  while (high - low > 0.01) {
    double middle = (low + high) / 2;
    *(area_between_discs(middle, pen->width) < area ? &low : &high) = middle;
  }
  return low;
}

/* The pen with that cap that leaves those gaps. It begins with the dash that starts nearest to the
 * line's start. */
static IbPen pen_for_gaps(const IbGaps *gaps, IbCap cap) {
  IbPen pen = pen_with(gaps->width, cap);
  double starts[IB_MAX_DASHES / 2] = {0}, lengths[IB_MAX_DASHES / 2];
  guint first = 0;
  for (guint i = 0; i < gaps->n; i++) {
    lengths[i] = gap_length(gaps->gaps[i].area, &pen);
    starts[i] = gaps->gaps[i].middle + lengths[i] / 2;
    if (fabs(remainder(starts[i], gaps->period)) < fabs(remainder(starts[first], gaps->period)))
      first = i;
  }
  float pattern[IB_MAX_DASHES];
  for (guint k = 0; k < gaps->n; k++) {
    guint i = (first + k) % gaps->n, next = (i + 1) % gaps->n;
    double pitch = starts[next] - starts[i] + (next == 0 ? gaps->period : 0);
    pattern[2 * k + 1] = (float)MIN(lengths[next], pitch);
    pattern[2 * k] = (float)MAX(pitch - lengths[next], 0);
  }
  pen.dashes = ib_dashes_new(pattern, 2 * gaps->n, (float)-remainder(starts[first], gaps->period));
  return pen;
}

/* A dash that only just reaches the line's end or a corner has a whole cap or join there, and one
 * that only just misses has none. So the pattern is nudged either way to see which it is. */
static void try_nudges(Fit *fit) {
  IbPen pen = fit->best;
  if (pen.dashes.offset != 0 && fabsf(pen.dashes.offset) < SLACK) {
    pen.dashes.offset = 0;
    try_pen(fit, pen, 1 / CLEARLY_BETTER);
  }
  pen = fit->best;
  IbDashes measured = pen.dashes;
  for (gsize i = 0; i < G_N_ELEMENTS(nudges); i++) {
    pen.dashes = ib_dashes_scale(&measured, 1 + nudges[i] / fit->measure->length);
    try_pen(fit, pen, CLEARLY_BETTER);
  }
}

static void try_gaps(Fit *fit, const IbGaps *gaps) {
  IbPen butt = pen_for_gaps(gaps, IB_CAP_BUTT), square = pen_for_gaps(gaps, IB_CAP_SQUARE);
  /* These two look alike, so the one that starts with the line comes first. */
  gboolean is_square = fabsf(square.dashes.offset) < MIN(fabsf(butt.dashes.offset), SLACK);
  try_pen(fit, is_square ? square : butt, CLEARLY_BETTER);
  try_pen(fit, is_square ? butt : square, CLEARLY_BETTER);
  try_pen(fit, pen_for_gaps(gaps, IB_CAP_ROUND), CLEARLY_BETTER);
}

/* Tries GIMP's patterns on a line of about that width. If the `period` is known, and not 0, it
 * rules most of them out, and gives the width more exactly than it can be measured. */
static void try_presets(Fit *fit, float width, double period) {
  for (gsize i = 0; i < G_N_ELEMENTS(presets); i++) {
    double unit = period > 0 ? period / ib_dashes_period(&presets[i]) : width;
    for (IbCap cap = IB_CAP_ROUND; cap <= IB_CAP_SQUARE && fabs(unit - width) < SLACK; cap++) {
      IbPen pen = pen_with(unit, cap);
      pen.dashes = ib_dashes_scale(&presets[i], unit);
      if (ib_dashes_tone(&pen) < 1 || cap == IB_CAP_ROUND)
        try_pen(fit, pen, 1);
    }
  }
}

static void try_joins(Fit *fit) {
  IbPen pen = fit->best;
  for (int i = 0; i < 2; i++) {
    pen.join = (pen.join + 1) % (IB_JOIN_BEVEL + 1);
    try_pen(fit, pen, CLEARLY_BETTER);
  }
}

static gboolean has_gap(const IbWidths *line, float width) {
  for (guint i = 0; i < line->n; i++)
    if (line->widths[i] < width / 2)
      return TRUE;
  return FALSE;
}

/* The least error of a solid line, with any cap. */
static double solid_error(const Fit *fit) {
  double least = G_MAXDOUBLE;
  for (IbCap cap = IB_CAP_ROUND; cap <= IB_CAP_SQUARE; cap++)
    least =
        fmin(least,
             error_of(fit, &(IbPen){.width = fit->best.width, .cap = cap, .join = fit->best.join}));
  return least;
}

gboolean ib_ink_read_dashes(const IbInkProbe *probe, const IbMeasure *measure, IbPaintOp own_fill,
                            IbPen *pen) {
  IbWidths line;
  IbGaps gaps;
  float width = ib_ink_read_widths(probe, measure, own_fill, &line);
  gboolean repeats = width > 0 && ib_gaps_find(&line, &gaps);
  gboolean is_short = measure->length < 3 * PRESET_PERIOD * width && has_gap(&line, width);
  g_free(line.widths);
  if (!repeats && !is_short)
    return FALSE;

  g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(Pixel));
  Fit fit = {measure, .pixels = pixels, .error = G_MAXDOUBLE};
  collect_pixels(&fit, probe, width);
  if (is_short)
    try_presets(&fit, width, 0);
  if (repeats) {
    try_presets(&fit, width, gaps.period);
    try_gaps(&fit, &gaps);
  }
  try_nudges(&fit);
  try_joins(&fit);
  if (fit.error > MAX_ERROR * fit.ink ||
      fit.error >= (repeats ? MAX_ERROR_OF_SOLID : MAX_PRESET_ERROR_OF_SOLID) * solid_error(&fit))
    return FALSE;
  *pen = fit.best;
  return TRUE;
}
