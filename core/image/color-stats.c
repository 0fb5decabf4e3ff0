/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/color-stats.h"

IbColor ib_median_color(const IbColor *colors, guint n) {
  g_autofree float *r = g_new(float, 4 * (gsize)n);
  float *g = r + n, *b = g + n, *a = b + n;
  for (guint i = 0; i < n; i++) {
    r[i] = colors[i].r;
    g[i] = colors[i].g;
    b[i] = colors[i].b;
    a[i] = colors[i].a;
  }
  return (IbColor){ib_median(r, n), ib_median(g, n), ib_median(b, n), ib_median(a, n)};
}

IbColor ib_typical_color(const IbColor *colors, guint n) {
  IbColor median = ib_median_color(colors, n), nearest = median;
  float least = G_MAXFLOAT;
  for (guint i = 0; i < n; i++) {
    float distance = ib_color_distance(colors[i], median);
    if (distance < least) {
      least = distance;
      nearest = colors[i];
    }
  }
  return nearest;
}
