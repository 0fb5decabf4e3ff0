/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/gaps.h"

#include <math.h>

/* The longest period, as a share of the line and in steps. The first leaves enough of the line to
 * compare, and the second bounds the time. */
#define MAX_PERIOD_SHARE 0.6
#define MAX_PERIOD_STEPS 1024

/* A lag is a period if its mismatch is below the first number, and within the second of the best.
 * The margin prefers the true period to its multiples, but not to the spacing of its dots. */
#define MAX_MISMATCH 0.3
#define MISMATCH_MARGIN 0.08

/* A gap narrows the line by at least this share of its width, and this many pixels. The steps of a
 * Pencil line are shallower. */
#define MIN_DEPTH 0.2f
#define MIN_DEPTH_PIXELS 0.45f

/* The line has its full width wherever it has this share of its greatest. */
#define FULL 0.94f

/* The variance of the difference between the widths and those `lag` steps on, as a share of the sum
 * of their own. It is 0 if they are the same, and about 1 if they are unrelated or do not vary. */
static double mismatch_at(const IbWidths *line, guint lag) {
  double count = 0, sum = 0, squares = 0, differences = 0;
  for (guint i = 0; i + lag < line->n; i++) {
    float a = line->widths[i], b = line->widths[i + lag];
    if (isnan(a + b))
      continue;
    count += 2;
    sum += a + b;
    squares += a * a + b * b;
    differences += (a - b) * (a - b);
  }
  /* Less variation than one shallow step at the edge of a gap is no evidence. */
  double variation = count > 0 ? squares - sum * sum / count : 0;
  return variation > count * pow(MIN_DEPTH_PIXELS / 4, 2) ? differences / variation : 1;
}

typedef struct {
  double lag, mismatch;
} Minimum;

/* The lowest point of the parabola through the mismatches on either side of `lag`. */
static Minimum interpolate(guint lag, const double around[3]) {
  double slope = (around[2] - around[0]) / 2, bend = around[0] - 2 * around[1] + around[2];
  double shift = bend > 0 ? CLAMP(-slope / bend, -1, 1) : 0;
  return (Minimum){lag + shift, MAX(around[1] + shift * (slope + shift * bend / 2), 0)};
}

/* In steps; 0 if there is none. */
static double find_period(const IbWidths *line) {
  guint most = (guint)MIN(MAX_PERIOD_SHARE * line->n, MAX_PERIOD_STEPS);
  g_autoptr(GArray) minima = g_array_new(FALSE, FALSE, sizeof(Minimum));
  double around[3] = {0}, best = 1;
  for (guint lag = 1; lag <= most; lag++) {
    around[0] = around[1];
    around[1] = around[2];
    around[2] = mismatch_at(line, lag);
    if (around[1] >= around[0] || around[1] > around[2])
      continue;
    Minimum minimum = interpolate(lag - 1, around);
    g_array_append_val(minima, minimum);
    best = MIN(best, minimum.mismatch);
  }
  for (guint i = 0; i < minima->len; i++)
    if (g_array_index(minima, Minimum, i).mismatch < MIN(best + MISMATCH_MARGIN, MAX_MISMATCH))
      return g_array_index(minima, Minimum, i).lag;
  return 0;
}

/* An error in the period adds up along the line, so it is measured again over ever more of them.
 * It stays within a step of the `rough` one, or on a line that widens steadily it would shrink
 * without end. */
static double refine_period(const IbWidths *line, double rough) {
  double period = rough;
  for (guint count = 2; count * period < MAX_PERIOD_SHARE * line->n; count += (count + 1) / 2) {
    guint lag = (guint)round(count * period);
    Minimum minimum =
        interpolate(lag, (double[]){mismatch_at(line, lag - 1), mismatch_at(line, lag),
                                    mismatch_at(line, lag + 1)});
    if (minimum.mismatch < MAX_MISMATCH && fabs(minimum.lag / count - rough) < 1)
      period = minimum.lag / count;
  }
  return period;
}

/* Returns the mean width in each of `bins` parts of the period. One that is never seen has that of
 * the last that was. */
static float *fold(const IbWidths *line, double period, guint bins) {
  float *sums = g_new0(float, bins);
  g_autofree float *weights = g_new0(float, bins);
  for (guint i = 0; i < line->n; i++) {
    double at = (i + 0.5) / period * bins + bins - 0.5;
    for (guint next = 0; next < 2 && !isnan(line->widths[i]); next++) {
      float weight = (float)fabs(at - floor(at) - !next);
      sums[((guint)at + next) % bins] += weight * line->widths[i];
      weights[((guint)at + next) % bins] += weight;
    }
  }
  float last = 0;
  for (guint bin = 0; bin < bins; bin++)
    last = weights[bin] > 0 ? sums[bin] / weights[bin] : last;
  for (guint bin = 0; bin < bins; bin++)
    sums[bin] = last = weights[bin] > 0 ? sums[bin] / weights[bin] : last;
  return sums;
}

/* One period of widths. Indices wrap round. */
typedef struct {
  const float *widths;
  guint n, widest;
  float full;  /* pixels: the width of the dashes */
  double step; /* pixels */
} Folded;

static float width_at(const Folded *folded, guint index) {
  return folded->widths[index % folded->n];
}

static void find_full_width(Folded *folded) {
  for (guint i = 0; i < folded->n; i++)
    if (folded->widths[i] > folded->widths[folded->widest])
      folded->widest = i;
  float sum = 0, count = 0;
  for (guint i = 0; i < folded->n; i++)
    if (folded->widths[i] >= FULL * folded->widths[folded->widest]) {
      sum += folded->widths[i];
      count++;
    }
  folded->full = sum / count;
}

/* Measures the valley whose lowest point is `bottom`, between two peaks. */
static IbGap measure_gap(const Folded *folded, guint before, guint bottom, guint after) {
  guint first = bottom, last = bottom;
  while (first > before && width_at(folded, first) < FULL * folded->full)
    first--;
  while (last < after && width_at(folded, last) < FULL * folded->full)
    last++;
  double area = 0, moment = 0;
  for (guint i = first; i <= last; i++) {
    double missing =
        MAX(folded->full - width_at(folded, i), 0) / (i == before || i == after ? 2 : 1);
    area += missing;
    moment += missing * (i + 0.5);
  }
  return (IbGap){moment / area * folded->step, area * folded->step};
}

/* Goes once round from the widest place, and takes the peaks and valleys in turn. */
static gboolean list_gaps(const Folded *folded, IbGaps *gaps) {
  float depth = MAX(MIN_DEPTH * folded->full, MIN_DEPTH_PIXELS);
  guint end = folded->widest + folded->n;
  for (guint before = folded->widest; before < end;) {
    guint bottom = before, i = before;
    for (; i <= end; i++) {
      float lowest = width_at(folded, bottom);
      if (MIN(width_at(folded, before), width_at(folded, i)) > lowest + depth)
        break;
      bottom = width_at(folded, i) < lowest ? i : bottom;
    }
    if (i > end)
      break;
    guint after = i;
    for (; i <= end && width_at(folded, i) > width_at(folded, after) - depth; i++)
      after = width_at(folded, i) > width_at(folded, after) ? i : after;
    if (gaps->n == G_N_ELEMENTS(gaps->gaps))
      return FALSE;
    gaps->gaps[gaps->n++] = measure_gap(folded, before, bottom, after);
    before = after;
  }
  return gaps->n > 0;
}

gboolean ib_gaps_find(const IbWidths *line, IbGaps *gaps) {
  double period = find_period(line);
  if (period == 0)
    return FALSE;
  period = refine_period(line, period);
  guint bins = (guint)ceil(period);
  g_autofree float *widths = fold(line, period, bins);
  Folded folded = {widths, bins, .step = period * line->step / bins};
  find_full_width(&folded);
  *gaps = (IbGaps){.period = period * line->step, .width = folded.full};
  return list_gaps(&folded, gaps);
}
