/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cglm/struct/vec4.h>
#include <string.h>

#include "core/model/style.h"

/* Catmull-Rom resampling, which keeps a turned picture as sharp as GIMP's cubic interpolation does.
 * This is the inner loop of every posed frame, so it is inline and works on whole vectors. */

/* Sample positions are rounded to this many phases per pixel. That makes whole-pixel moves exact,
 * and lets the weights be a table. */
#define IB_PHASE_BITS 8
#define IB_PHASES (1 << IB_PHASE_BITS)

/* Two adjacent colours as one vector, which need not be aligned. */
typedef float IbColorPair __attribute__((vector_size(32), aligned(4), may_alias));

typedef struct {
  float taps[4];
  IbColorPair pairs[2]; /* the same, each in all four channels */
} IbPhase;

/* A static table of the weights for each phase. With `nearest`, they select the nearest pixel. */
const IbPhase *ib_phases(gboolean nearest);

static inline vec4s ib_color_load(const void *color) {
  vec4s vector;
  memcpy(&vector, color, sizeof vector);
  return vector;
}

/* The colour at (x, y), in phases from the centre of the first of `colors`. There must be two more
 * pixels on every side of that position. The result is clamped to the range of the four nearest
 * pixels, since a cubic's overshoot makes dark halos in linear light. */
__attribute__((always_inline)) static inline vec4s
ib_cubic_sample(const IbColor *colors, gssize stride, const IbPhase *phases, int x, int y) {
  const IbColor *above = colors + (y >> IB_PHASE_BITS) * stride + (x >> IB_PHASE_BITS),
                *below = above + stride;
  const IbColorPair *a = (const IbColorPair *)(above - stride - 1),
                    *b = (const IbColorPair *)(above - 1);
  const IbColorPair *c = (const IbColorPair *)(below - 1),
                    *d = (const IbColorPair *)(below + stride - 1);
  const float *down = phases[y & (IB_PHASES - 1)].taps;
  const IbColorPair *across = phases[x & (IB_PHASES - 1)].pairs;

  IbColorPair sum =
      (a[0] * down[0] + b[0] * down[1] + c[0] * down[2] + d[0] * down[3]) * across[0] +
      (a[1] * down[0] + b[1] * down[1] + c[1] * down[2] + d[1] * down[3]) * across[1];
  vec4s color = glms_vec4_add(ib_color_load(&sum), ib_color_load((const IbColor *)&sum + 1));
  vec4s p = ib_color_load(above), q = ib_color_load(above + 1), r = ib_color_load(below),
        s = ib_color_load(below + 1);
  color = glms_vec4_minv(color, glms_vec4_maxv(glms_vec4_maxv(p, q), glms_vec4_maxv(r, s)));
  return glms_vec4_maxv(color, glms_vec4_minv(glms_vec4_minv(p, q), glms_vec4_minv(r, s)));
}
