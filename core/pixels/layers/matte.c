/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/matte.h"

/* An edge pixel with less of its layer than this has none. */
#define MIN_COVERAGE 0.05f

/* A luminance below which ink cannot be told from what lies behind it. */
#define DARK 0.005f

/* What must be laid over `behind` to give the colour of an edge pixel. That is mostly a mix of
 * `behind` and the layer's nearest colour, `front`, but a fine outline makes it darker than either.
 */
static IbColor unmix(IbColor color, IbColor front, IbColor behind) {
  IbColor contrast = ib_color_sub(front, behind), change = ib_color_sub(color, behind);
  float coverage =
      MAX(ib_color_dot(change, contrast) / (ib_color_dot(contrast, contrast) + FLT_EPSILON),
          change.a / (1 - behind.a + FLT_EPSILON));
  coverage = MAX(coverage, -ib_color_luminance(change) / (ib_color_luminance(behind) + DARK));
  coverage = coverage < MIN_COVERAGE ? 0 : MIN(coverage, color.a);
  IbColor rest = ib_color_sub(color, ib_color_scale(behind, 1 - coverage));
  return (IbColor){CLAMP(rest.r, 0, coverage), CLAMP(rest.g, 0, coverage),
                   CLAMP(rest.b, 0, coverage), coverage};
}

IbRaster *ib_matte_layer(const IbLabeledKey *key, guint layer, IbRect window,
                         const IbRaster *behind, gboolean is_hard) {
  IbRaster *matte = ib_raster_new(window);
  g_autoptr(IbMask) own = ib_labeled_key_mask(key, window, layer, layer);
  g_autofree guint *nearest = ib_mask_nearest(own);
  for (gsize i = 0; i < ib_rect_area(window); i++) {
    IbPoint point = ib_mask_point(own, i), inside = ib_mask_point(own, nearest[i]);
    if (!ib_mask_has(own, nearest[i]) || ib_distance(point, inside) > ib_labeled_key_fringe(key))
      continue;
    IbColor color = ib_raster_sample(key->colors, point),
            unmixed = nearest[i] == i ? color
                                      : unmix(color, ib_raster_sample(key->colors, inside),
                                              ib_raster_sample(behind, point));
    matte->colors[i] = is_hard ? ib_color_scale(color, unmixed.a > 0) : unmixed;
  }
  return matte;
}
