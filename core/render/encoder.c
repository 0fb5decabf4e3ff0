/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/encoder.h"

#include <cglm/struct/vec4.h>
#include <string.h>

/* babl works out a power for every channel, which for 8-bit RGBA takes longer than drawing the
 * frame. There its answers are looked up instead, by the square root of the light, in steps fine
 * enough that every level comes back exactly. */
#define STEPS 8191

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

static inline void look_up(const guint8 *table, const IbColor *color, guint8 *pixel) {
  int alpha = (int)(255 * ib_clamp01(color->a) + 0.5f);
  vec4s light;
  memcpy(&light, color, sizeof light);
  light = glms_vec4_scale(light, alpha > 0 ? 1 / color->a : 0);
  light = glms_vec4_minv(glms_vec4_maxv(light, glms_vec4_zero()), glms_vec4_one());
  vec4s steps = glms_vec4_adds(glms_vec4_scale(glms_vec4_sqrt(light), STEPS), 0.5f);
  for (int channel = 0; channel < 3; channel++)
    pixel[channel] = table[(int)steps.raw[channel] & STEPS];
  pixel[3] = (guint8)alpha;
}

void ib_encode(const IbEncoder *encoder, const IbColor *colors, int n, guint8 *pixels) {
  if (!encoder->has_table) {
    babl_process(encoder->fish, colors, pixels, n);
    return;
  }
  for (int i = 0; i < n; i++)
    look_up(encoder->table, &colors[i], pixels + 4 * (gsize)i);
}
