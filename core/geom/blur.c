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
  int radius, passes;
  float end, weight; /* the factors on the end pixels, and on the whole sum */
  gboolean clips;    /* divides by the box's length inside the line */
  float rounding;    /* added before truncating to a byte */
} Box;

static Box gaussian_box(float variance) {
  int r = (int)((sqrtf(12 * variance + 1) - 1) / 2);
  float end = (2 * r + 1) * (r * (r + 1) - 3 * variance) / (6 * (variance - (r + 1) * (r + 1)));
  return (Box){r, BLUR_PASSES, end, 1 / (2 * r + 1 + 2 * end), FALSE, 0.49f};
}

/* `in` has `box.radius + 1` zeros before and after its `n` values. */
static void blur_values(const float *in, int n, Box box, float *out) {
  float sum = 0;
  for (int i = 0; i < box.radius; i++)
    sum += in[i];
  for (int i = 0; i < n; i++) {
    float behind = in[i - box.radius - 1];
    sum += in[i + box.radius] - behind;
    out[i] = box.weight * (sum + box.end * (behind + in[i + box.radius + 1]));
  }
}

/* `scratch` has room for two lines of `n` values, each with its margins. This and its caller are
 * inlined so that each kind of box gets loops of its own. */
G_ALWAYS_INLINE static inline void blur_run(guint8 *data, int n, gsize step, Box box,
                                            float *scratch) {
  gsize margin = box.radius + 1;
  float *values[2] = {scratch + margin, scratch + n + 3 * margin};
  memset(scratch, 0, 2 * (n + 2 * margin) * sizeof *scratch);
  for (int i = 0; i < n; i++)
    values[0][i] = data[i * step];
  for (int pass = 0; pass < box.passes; pass++)
    blur_values(values[pass % 2], n, box, values[(pass + 1) % 2]);
  float *sums = values[box.passes % 2];
  for (int i = 0; box.clips && i < n; i++)
    sums[i] /= MIN(i + box.radius + 1, n) - MAX(i - box.radius, 0);
  for (int i = 0; i < n; i++)
    data[i * step] = (guint8)(sums[i] + box.rounding);
}

/* Only the runs that a mark can spread to are blurred, since a line leaves most of its box bare.
 * A run ends in so many zeros that a box which is clipped there holds nothing else. */
G_ALWAYS_INLINE static inline void blur_lines(guint8 *data, int lines, gsize line_step, int n,
                                              gsize step, Box box) {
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
  Box box = gaussian_box(deviation * deviation / BLUR_PASSES);
  blur_lines(coverage->data, coverage->rect.height, coverage->stride, coverage->rect.width, 1, box);
  blur_lines(coverage->data, coverage->rect.width, 1, coverage->rect.height, coverage->stride, box);
  cairo_surface_mark_dirty(cairo_get_target(coverage->cairo));
}

void ib_box_blur(guint8 *data, int width, int height, int radius, gboolean rounds_up) {
  Box box = {radius, .passes = 1, .weight = 1, .clips = TRUE, .rounding = rounds_up ? 0.9999f : 0};
  blur_lines(data, height, width, width, 1, box);
  blur_lines(data, width, 1, height, width, box);
}
