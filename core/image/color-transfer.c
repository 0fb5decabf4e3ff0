/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/color-transfer.h"

#include <cglm/struct/mat4.h>

/* About how many points are compared. */
#define SAMPLES 4000

/* The weight, for each point, of leaving a colour as it is. */
#define RIDGE 1e-4f

static vec4s as_seen(IbColor color) {
  IbColor seen = ib_color_as_seen(color);
  return (vec4s){{seen.r, seen.g, seen.b, 1}};
}

static vec4s sample(const IbTexture *texture, IbPoint point) {
  return as_seen(ib_pixels_color(texture->pixels, (int)floorf(point.x), (int)floorf(point.y)));
}

static gboolean has_point(const IbTexture *texture, IbPoint point) {
  return ib_rect_has(texture->pixels->rect, (int)floorf(point.x), (int)floorf(point.y));
}

IbColorTransfer ib_color_transfer_fit(const IbTexture *from, const IbTexture *to, IbAffine map) {
  IbRect shared = ib_rect_intersect(from->pixels->rect,
                                    ib_affine_bounds(ib_affine_invert(map), to->pixels->rect, 0));
  int stride = 1 + (int)sqrtf((float)ib_rect_area(shared) / SAMPLES);
  mat4s normal = glms_mat4_zero(), changes = glms_mat4_zero();
  for (int y = shared.y; y < shared.y + shared.height; y += stride)
    for (int x = shared.x; x < shared.x + shared.width; x += stride) {
      IbPoint here = ib_point(x + 0.5f, y + 0.5f), there = ib_affine_apply(map, here);
      if (!has_point(to, there))
        continue;
      vec4s before = sample(from, here), change = glms_vec4_sub(sample(to, there), before);
      for (int k = 0; k < 4; k++) {
        normal.col[k] = glms_vec4_muladds(before, before.raw[k], normal.col[k]);
        changes.col[k] = glms_vec4_muladds(before, change.raw[k], changes.col[k]);
      }
    }

  float ridge = RIDGE * (1 + normal.raw[3][3]);
  for (int k = 0; k < 4; k++)
    normal.raw[k][k] += ridge;
  mat4s solved = glms_mat4_mul(glms_mat4_inv(glms_mat4_scale(normal, RIDGE / ridge)),
                               glms_mat4_scale(changes, RIDGE / ridge));
  IbColorTransfer transfer;
  for (int channel = 0; channel < 3; channel++)
    for (int k = 0; k < 4; k++)
      transfer.rows[channel][k] = (k == channel) + solved.raw[channel][k];
  return transfer;
}

IbColor ib_color_transfer_apply(const IbColorTransfer *transfer, IbColor color) {
  IbColor seen = ib_color_as_seen(color);
  float channels[3];
  for (int channel = 0; channel < 3; channel++) {
    const float *row = transfer->rows[channel];
    channels[channel] =
        glm_pow2(ib_clamp01(row[0] * seen.r + row[1] * seen.g + row[2] * seen.b + row[3]));
  }
  return (IbColor){channels[0], channels[1], channels[2], color.a};
}
