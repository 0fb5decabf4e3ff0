/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-region.h"

#define BONE_SAMPLES 16

/* Colours are counted in this many levels a channel. One is the limb's own if the limb has this
 * many times as much of it as the body beside it. */
#define LEVELS 8
#define OWN_COLOR 4

/* Moves to `to` each component of `from` that touches it, and that none of the bones lies on. */
static void hand_over_scraps(IbMask *from, IbMask *to, const GArray *bones) {
  IbRect rect = from->rect;
  guint count;
  g_autofree guint *labels = ib_mask_label(from, &count);
  g_autofree gboolean *goes = g_new0(gboolean, count + 1);
  for (gsize i = rect.width; i + rect.width < ib_rect_area(rect); i++)
    if (ib_mask_has(to, i))
      goes[labels[i - 1]] = goes[labels[i + 1]] = goes[labels[i - rect.width]] =
          goes[labels[i + rect.width]] = TRUE;
  goes[0] = FALSE;
  for (guint i = 0; i < bones->len * BONE_SAMPLES; i++) {
    const IbBone *bone = &g_array_index(bones, IbBone, i / BONE_SAMPLES);
    IbPoint point = ib_lerp(bone->head, bone->tail, (i % BONE_SAMPLES + 0.5f) / BONE_SAMPLES);
    if (ib_mask_has_point(from, point))
      goes[labels[ib_rect_index(rect, (int)floorf(point.x), (int)floorf(point.y))]] = FALSE;
  }
  for (gsize i = 0; i < ib_rect_area(rect); i++)
    if (goes[labels[i]]) {
      from->values[i] = 0;
      to->values[i] = IB_MASK_FULL;
    }
}

static IbColor color_at(const IbFlatArt *art, IbPoint point) {
  return ib_raster_nearest(art->raster, (int)floorf(point.x), (int)floorf(point.y));
}

static guint bin_of(const IbFlatArt *art, IbPoint point) {
  IbColor seen = ib_color_as_seen(color_at(art, point));
  return (lroundf(seen.r * (LEVELS - 1)) * LEVELS + lroundf(seen.g * (LEVELS - 1))) * LEVELS +
         lroundf(seen.b * (LEVELS - 1));
}

/* Adds the paint beside the limb whose colour is common in it and rare round it, as that of a
 * finger is on a coat, with the lines round that. */
static void add_own_colors(const IbFlatArt *art, IbMask *limb, float radius) {
  IbRect window =
      ib_rect_intersect(ib_rect_grow(ib_mask_bounds(limb), (int)radius + 1), limb->rect);
  if (ib_rect_is_empty(window))
    return;
  g_autoptr(IbMask) own = ib_mask_crop(limb, window);
  g_autoptr(IbMask) near = ib_mask_grown(own, radius);
  g_autoptr(IbMask) silhouette = ib_mask_crop(art->silhouette, window);
  int surplus[LEVELS * LEVELS * LEVELS] = {0};
  for (gsize i = 0; i < ib_rect_area(window); i++)
    if (ib_mask_has(near, i) && ib_mask_has(silhouette, i) &&
        ib_flat_art_inkiness(art, color_at(art, ib_mask_point(own, i))) < 0.5f)
      surplus[bin_of(art, ib_mask_point(own, i))] += ib_mask_has(own, i) ? 1 : -OWN_COLOR;
  for (gsize i = 0; i < ib_rect_area(window); i++)
    if (ib_mask_has(own, i) || !ib_mask_has(silhouette, i) ||
        surplus[bin_of(art, ib_mask_point(own, i))] < radius)
      near->values[i] = 0;
  g_autoptr(IbMask) found = ib_mask_grown(near, art->ink_width + 1.5f);
  ib_mask_keep_connected(found, own);
  for (int y = window.y; y < window.y + window.height; y++)
    for (int x = window.x; x < window.x + window.width; x++)
      limb->values[ib_rect_index(limb->rect, x, y)] |=
          found->values[ib_rect_index(window, x, y)] &
          silhouette->values[ib_rect_index(window, x, y)];
}

IbMask *ib_limb_region(const IbFlatArt *art, const IbLimbShape *shape, const IbCoverage *within) {
  IbRect rect = art->silhouette->rect;
  IbMask *limb = ib_mask_new(rect);
  for (int y = 0; y < rect.height; y++) {
    const guint8 *cover = ib_coverage_pixel(within, rect.x, rect.y + y);
    for (gsize x = 0, i = (gsize)y * rect.width; x < (gsize)rect.width; x++, i++)
      limb->values[i] = ib_mask_has(art->silhouette, i) && cover[x] > 127 ? IB_MASK_FULL : 0;
  }
  if (!art->is_line_art)
    add_own_colors(art, limb, shape->radius);
  g_autoptr(IbMask) rest = ib_mask_copy(art->silhouette);
  ib_mask_remove(rest, limb);
  hand_over_scraps(rest, limb, shape->others);
  hand_over_scraps(limb, rest, shape->own);
  return limb;
}
