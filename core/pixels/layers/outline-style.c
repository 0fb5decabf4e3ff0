/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/outline-style.h"

#include "core/image/color-stats.h"
#include "core/pixels/flow/mask.h"

/* The colour distance within which a pixel is ink. */
#define LIKE_INK 0.14f

/* An outline runs along this share of the silhouette. It ends at the depth at which less than
 * END_SHARE of the pixels are ink. */
#define MIN_SHARE 0.6f
#define END_SHARE 0.3f

/* The widest outline, as a share of the drawing's size. */
#define MAX_WIDTH 0.04f

static gboolean is_like(IbColor ink, IbColor color) {
  return color.a > 0 && ib_color_distance(ink, ib_color_scale(color, 1 / color.a)) < LIKE_INK;
}

/* A new array with each pixel's depth below the silhouette, which is 1 at the edge. */
static guint *depths_of(const IbRaster *drawing) {
  g_autoptr(IbMask) air = ib_mask_new(drawing->rect);
  for (gsize i = 0; i < ib_rect_area(air->rect); i++)
    air->values[i] = IB_MASK_FULL * (drawing->colors[i].a < 0.5f);
  guint *depths = ib_mask_nearest(air);
  for (gsize i = 0; i < ib_rect_area(air->rect); i++)
    depths[i] = lroundf(ib_mask_distance(air, i, depths[i]));
  return depths;
}

IbOutlineStyle ib_outline_style_find(const IbRaster *drawing) {
  gsize area = ib_rect_area(drawing->rect);
  g_autofree guint *depths = depths_of(drawing);
  g_autoptr(GArray) rim = g_array_new(FALSE, FALSE, sizeof(IbColor));
  for (gsize i = 0; i < area; i++)
    if (depths[i] == 1)
      g_array_append_vals(
          rim, (IbColor[]){ib_color_scale(drawing->colors[i], 1 / drawing->colors[i].a)}, 1);
  if (rim->len == 0)
    return (IbOutlineStyle){0};
  IbOutlineStyle outline = {ib_typical_color((IbColor *)rim->data, rim->len), 0};

  guint deepest = 2 + (guint)(MAX_WIDTH * sqrtf(area));
  g_autofree float *all = g_new0(float, deepest + 1), *inked = g_new0(float, deepest + 1);
  for (gsize i = 0; i < area; i++)
    if (depths[i] <= deepest) {
      all[depths[i]]++;
      inked[depths[i]] += is_like(outline.color, drawing->colors[i]);
    }
  for (guint depth = 1; depth <= deepest && all[depth] > 0 && inked[1] >= MIN_SHARE * all[1];
       depth++) {
    outline.width += inked[depth] / all[depth];
    if (inked[depth] < END_SHARE * all[depth])
      return outline;
  }
  return (IbOutlineStyle){0};
}

gboolean ib_is_outline_ink(IbOutlineStyle outline, IbColor color) {
  return outline.width > 0 && is_like(outline.color, color);
}
