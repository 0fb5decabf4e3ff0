/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/blur.h"

#include <cairo.h>
#include <string.h>

/* Box blurs that add up to one Gaussian. */
#define BLUR_PASSES 3

/* A box of whole `radius` with a fractional pixel at each end, so that any variance can be had
 * (Gwosdek and others, "Theoretical foundations of Gaussian convolution by extended box
 * filtering", 2011). */
typedef struct {
  int radius;
  float end;
} Box;

static Box box_with_variance(float variance) {
  int r = (int)((sqrtf(12 * variance + 1) - 1) / 2);
  return (Box){r,
               (2 * r + 1) * (r * (r + 1) - 3 * variance) / (6 * (variance - (r + 1) * (r + 1)))};
}

/* `in` has `box.radius + 1` zeros before and after its `n` values. */
static void blur_values(const float *in, int n, Box box, float *out) {
  float sum = 0, weight = 1 / (2 * box.radius + 1 + 2 * box.end);
  for (int i = 0; i < box.radius; i++)
    sum += in[i];
  for (int i = 0; i < n; i++) {
    float behind = in[i - box.radius - 1];
    sum += in[i + box.radius] - behind;
    out[i] = weight * (sum + box.end * (behind + in[i + box.radius + 1]));
  }
}

/* `scratch` has room for two lines of `n` values, each with its margins. */
static void blur_run(guint8 *data, int n, gsize step, Box box, float *scratch) {
  gsize margin = box.radius + 1;
  float *values[2] = {scratch + margin, scratch + n + 3 * margin};
  memset(scratch, 0, 2 * (n + 2 * margin) * sizeof *scratch);
  for (int i = 0; i < n; i++)
    values[0][i] = data[i * step];
  for (int pass = 0; pass < BLUR_PASSES; pass++)
    blur_values(values[pass % 2], n, box, values[(pass + 1) % 2]);
  for (int i = 0; i < n; i++)
    data[i * step] = (guint8)(values[BLUR_PASSES % 2][i] + 0.49f);
}

/* Only the runs that a mark can spread to are blurred, since a line leaves most of its box bare. */
static void blur_lines(guint8 *data, int lines, gsize line_step, int n, gsize step, Box box) {
  int margin = box.radius + 1, spread = BLUR_PASSES * margin;
  g_autofree float *scratch = g_new(float, 2 * (n + 2 * margin));
  for (int line = 0; line < lines; line++, data += line_step)
    for (int i = 0; i < n; i++) {
      if (!data[i * step])
        continue;
      int first = MAX(i - spread, 0), last = i;
      for (; i < n && i <= last + 2 * spread; i++)
        last = data[i * step] ? i : last;
      i = MIN(last + spread, n - 1);
      blur_run(data + first * step, i + 1 - first, step, box, scratch);
    }
}

void ib_coverage_blur(IbCoverage *coverage, float deviation) {
  if (deviation <= 0)
    return;
  Box box = box_with_variance(deviation * deviation / BLUR_PASSES);
  blur_lines(coverage->data, coverage->rect.height, coverage->stride, coverage->rect.width, 1, box);
  blur_lines(coverage->data, coverage->rect.width, 1, coverage->rect.height, coverage->stride, box);
  cairo_surface_mark_dirty(cairo_get_target(coverage->cairo));
}
