/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/pressure.h"

#include <string.h>

#include "core/geom/point.h"
#include "core/geom/quantile.h"

/* The radius of the median filter, in samples. It removes the spikes at corners and crossings. */
#define WINDOW 2

/* The measured width of a constant line varies by this many pixels plus this fraction of itself.
 * The Pencil's aliased edges vary most. */
#define JITTER 0.6f
#define JITTER_FRACTION 0.12f

/* The fractions of a constant line's samples that may be thinner, or wider, than that. More may be
 * wider, since a line that meets another seems to swell. */
#define THIN_OUTLIERS 0.04f
#define WIDE_OUTLIERS 0.2f

static void interpolate_unknown(float *widths, guint n) {
  for (guint first = 0, end = 0; first < n; first = ++end) {
    while (end < n && isnan(widths[end]))
      end++;
    float from = widths[first > 0 ? first - 1 : MIN(end, n - 1)], to = end < n ? widths[end] : from;
    for (guint i = first; i < end; i++)
      widths[i] = ib_mix(from, to, (i - first + 1.0f) / (end - first + 1));
  }
}

static void median_filter(const float *widths, guint n, float *filtered) {
  for (guint i = 0; i < n; i++) {
    float window[2 * WINDOW + 1];
    guint radius = MIN(WINDOW, MIN(i, n - 1 - i));
    memcpy(window, widths + i - radius, (2 * radius + 1) * sizeof(float));
    filtered[i] = ib_median(window, 2 * radius + 1);
  }
}

/* The mean of the widths that are near their median. The median itself is biased on aliased
 * lines. */
static float typical_width(const float *widths, guint n) {
  g_autofree float *known = g_new(float, n);
  guint count = 0;
  for (guint i = 0; i < n; i++)
    if (!isnan(widths[i]))
      known[count++] = widths[i];
  float median = ib_median(known, count), sum = 0, near = 0;
  for (guint i = 0; i < count; i++)
    if (fabsf(known[i] - median) <= JITTER) {
      sum += known[i];
      near++;
    }
  return sum / near;
}

static gboolean is_even(const float *widths, guint n, float typical) {
  float jitter = JITTER + JITTER_FRACTION * typical;
  guint thin = 0, wide = 0;
  for (guint i = 0; i < n; i++) {
    thin += widths[i] < typical - jitter;
    wide += widths[i] > typical + jitter;
  }
  return thin <= MAX(2, THIN_OUTLIERS * n) && wide <= WIDE_OUTLIERS * n;
}

GArray *ib_ink_pressure(const float *widths, guint n, float *pen_width) {
  g_autofree float *complete = g_memdup2(widths, n * sizeof(float));
  g_autofree float *filtered = g_new0(float, n);
  interpolate_unknown(complete, n);
  median_filter(complete, n, filtered);
  *pen_width = typical_width(widths, n);
  if (is_even(filtered, n, *pen_width))
    return NULL;

  for (guint i = 0; i < n; i++)
    *pen_width = MAX(*pen_width, filtered[i]);
  GArray *pressure = g_array_sized_new(FALSE, FALSE, sizeof(float), n);
  for (guint i = 0; i < n; i++) {
    float width = i > 0 && i < n - 1 ? (filtered[i - 1] + 2 * filtered[i] + filtered[i + 1]) / 4
                                     : filtered[i];
    float factor = width / *pen_width;
    g_array_append_val(pressure, factor);
  }
  return pressure;
}
