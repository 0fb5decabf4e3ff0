/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-region.h"

#include "core/rig/skeleton.h"

#define BONE_SAMPLES 16

/* Colours are counted in this many levels a channel. One is the limb's own if the limb has this
 * many times as much of it as the body beside it. */
#define LEVELS 8
#define OWN_COLOR 4

/* A hand and its cuff lie within this many radii of the tip. */
#define TIP_RADII 2.5f

/* Moves to `to` each component of `from` that touches it, and that none of the bones lies on. They
 * touch only within `contact`, which does not reach their edges. */
static void hand_over_scraps(IbMask *from, IbMask *to, IbRect contact, const GArray *bones) {
  IbRect rect = from->rect;
  guint count;
  g_autofree guint *labels = ib_mask_label(from, &count);
  g_autofree gboolean *goes = g_new0(gboolean, count + 1);
  for (int y = contact.y; y < contact.y + contact.height; y++)
    for (gsize i = ib_rect_index(rect, contact.x, y), end = i + contact.width; i < end; i++)
      if (ib_mask_has(to, i))
        goes[labels[i - 1]] = goes[labels[i + 1]] = goes[labels[i - rect.width]] =
            goes[labels[i + rect.width]] = TRUE;
  goes[0] = FALSE;
  for (guint i = 0; i < bones->len * BONE_SAMPLES; i++) {
    IbPoint point = ib_bones_sample((IbBone *)bones->data, i, BONE_SAMPLES);
    if (ib_mask_has_point(from, point))
      goes[labels[ib_rect_index(rect, (int)floorf(point.x), (int)floorf(point.y))]] = FALSE;
  }
  gboolean any_goes = FALSE;
  for (guint label = 1; label <= count; label++)
    any_goes |= goes[label];
  for (gsize i = 0; any_goes && i < ib_rect_area(rect); i++)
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

/* Adds the paint beside the limb's tip whose colour is common in it and rare round it, as that of a
 * finger is on a coat, with the lines round that. */
static void add_own_colors(const IbFlatArt *art, IbMask *limb, IbPoint tip, float radius) {
  IbRect window = limb->rect;
  g_autoptr(IbMask) near = ib_mask_grown(limb, radius);
  g_autoptr(IbMask) silhouette = ib_mask_crop(art->silhouette, window);
  /* Every other pixel each way is counted. */
  int surplus[LEVELS * LEVELS * LEVELS] = {0};
  for (int y = 0; y < window.height; y += 2)
    for (gsize i = (gsize)y * window.width, end = i + window.width; i < end; i += 2)
      if (ib_mask_has(near, i) && ib_mask_has(silhouette, i) &&
          ib_flat_art_inkiness(art, color_at(art, ib_mask_point(limb, i))) < 0.5f)
        surplus[bin_of(art, ib_mask_point(limb, i))] += 4 * (ib_mask_has(limb, i) ? 1 : -OWN_COLOR);
  for (gsize i = 0; i < ib_rect_area(window); i++)
    if (ib_mask_has(near, i) && (ib_mask_has(limb, i) || !ib_mask_has(silhouette, i) ||
                                 ib_distance(ib_mask_point(limb, i), tip) > TIP_RADII * radius ||
                                 surplus[bin_of(art, ib_mask_point(limb, i))] < radius))
      near->values[i] = 0;
  g_autoptr(IbMask) found = ib_mask_grown(near, art->ink_width + 1.5f);
  for (gsize i = 0; i < ib_rect_area(window); i++)
    found->values[i] &= silhouette->values[i];
  ib_mask_keep_connected(found, limb);
  ib_mask_add(limb, found);
}

IbMask *ib_limb_region(const IbFlatArt *art, const IbLimbShape *shape, const IbCoverage *within) {
  IbRect window = within->rect, whole = art->silhouette->rect;
  g_autoptr(IbMask) traced = ib_mask_crop(art->silhouette, window);
  for (int y = 0; y < window.height; y++) {
    const guint8 *cover = ib_coverage_pixel(within, window.x, window.y + y);
    for (int x = 0; x < window.width; x++)
      traced->values[(gsize)y * window.width + x] &= cover[x] > 127 ? IB_MASK_FULL : 0;
  }
  if (!art->is_line_art && !art->is_pixel_art)
    add_own_colors(art, traced, shape->tip, shape->radius);
  g_autoptr(IbMask) beside = ib_mask_crop(art->silhouette, window);
  ib_mask_remove(beside, traced);
  IbRect inner = ib_rect_intersect(ib_rect_grow(window, -1), ib_rect_grow(whole, -1));
  hand_over_scraps(traced, beside, inner, shape->own);

  IbMask *limb = ib_mask_crop(traced, whole);
  g_autoptr(IbMask) rest = ib_mask_copy(art->silhouette);
  ib_mask_remove(rest, limb);
  hand_over_scraps(rest, limb, inner, shape->others);
  return limb;
}
