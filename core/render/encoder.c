/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/encoder.h"

#include <string.h>

#include "core/system/simd.h"

/* babl computes a power for every channel, which for 8-bit RGBA takes longer than drawing the
 * frame. For that format its results are tabulated by the square root of the linear value, in steps
 * fine enough that every 8-bit level survives a round trip. */
#define STEPS 8191

/* Pixels that are worked on together. */
#define BATCH 64

struct IbEncoder {
  const Babl *fish;
  gboolean has_table;
  guint8 table[STEPS + 1];
};

IbEncoder *ib_encoder_new(const Babl *format) {
  IbEncoder *encoder = g_new(IbEncoder, 1);
  encoder->fish = babl_fish(ib_color_format(format), format);
  encoder->has_table =
      format == babl_format_with_space("R'G'B'A u8", babl_format_get_space(format));
  for (int i = 0; encoder->has_table && i <= STEPS; i++) {
    float light = (float)i * i / STEPS / STEPS;
    guint8 pixel[4];
    babl_process(encoder->fish, &(IbColor){light, light, light, 1}, pixel, 1);
    encoder->table[i] = pixel[1];
    /* A profile may give each channel a curve of its own. */
    encoder->has_table = pixel[0] == pixel[1] && pixel[2] == pixel[1];
  }
  return encoder;
}

void ib_encoder_free(IbEncoder *encoder) {
  g_free(encoder);
}

/* Clamps to between 0 and 1, and turns NaN into 0. The compiler can vectorise this form. */
static inline float within_unit(float value) {
  value = value > 0 ? value : 0;
  return value < 1 ? value : 1;
}

/* The arithmetic has a loop of its own, apart from the table lookups, so that it is vectorised. */
IB_SIMD_FUNCTION(void, look_up,
                 (const guint8 *restrict table, const IbColor *restrict colors, int n,
                  guint8 *restrict pixels),
                 (table, colors, n, pixels)) {
  int steps[4][BATCH];
  for (int i = 0; i < n; i++) {
    float alpha = within_unit(colors[i].a), scale = 1 / (alpha + 1e-20f);
    steps[0][i] = (int)(STEPS * sqrtf(within_unit(scale * colors[i].r)) + 0.5f);
    steps[1][i] = (int)(STEPS * sqrtf(within_unit(scale * colors[i].g)) + 0.5f);
    steps[2][i] = (int)(STEPS * sqrtf(within_unit(scale * colors[i].b)) + 0.5f);
    steps[3][i] = (int)(255 * alpha + 0.5f);
  }
  for (int i = 0; i < n; i++, pixels += 4) {
    guint32 color = table[steps[0][i]] | table[steps[1][i]] << 8 | table[steps[2][i]] << 16;
    guint32 pixel = GUINT32_TO_LE(steps[3][i] > 0 ? color | (guint32)steps[3][i] << 24 : 0);
    memcpy(pixels, &pixel, sizeof pixel);
  }
}

void ib_encode(const IbEncoder *encoder, const IbColor *colors, int n, guint8 *pixels) {
  if (!encoder->has_table) {
    babl_process(encoder->fish, colors, pixels, n);
    return;
  }
  for (int i = 0; i < n; i += BATCH)
    look_up(encoder->table, colors + i, MIN(BATCH, n - i), pixels + 4 * (gsize)i);
}
