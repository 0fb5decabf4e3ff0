/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/held-things.h"

#include <string.h>

#define BONE_SAMPLES 16

/* A hand grips within this many radii of the end of its bones. A bag reaches no further back than
 * that along the arm, and at most the second share of the arm's length from there. */
#define GRIP_RADII 2
#define LONGEST_BAG 1.5f

/* The least share of its outline that is in the air, and the least colour distance from the paint
 * on the body's bones. */
#define IN_THE_AIR 0.45f
#define OWN_COLOR 0.08f

/* What has this share of its outline on the trunk is worn, as hair or a hat is. */
#define ON_THE_TRUNK 0.2f

static IbMask *mark_bones(const GArray *bones, IbRect window) {
  IbMask *marks = ib_mask_new(window);
  for (guint i = 0; i < bones->len * BONE_SAMPLES; i++) {
    IbPoint point = ib_bones_sample((IbBone *)bones->data, i, BONE_SAMPLES);
    int x = (int)floorf(point.x), y = (int)floorf(point.y);
    if (ib_rect_has(window, x, y))
      marks->values[ib_rect_index(window, x, y)] = IB_MASK_FULL;
  }
  return marks;
}

/* The components of `mask` that none of the bones lies on. */
static IbMask *find_boneless(const IbMask *mask, const GArray *bones) {
  g_autoptr(IbMask) marks = mark_bones(bones, mask->rect);
  g_autoptr(IbMask) held = ib_mask_copy(mask);
  ib_mask_keep_connected(held, marks);
  IbMask *boneless = ib_mask_copy(mask);
  ib_mask_remove(boneless, held);
  return boneless;
}

static gboolean is_empty(const IbMask *mask) {
  return !memchr(mask->values, IB_MASK_FULL, ib_rect_area(mask->rect));
}

static void keep_touching(IbMask *mask, const IbMask *other) {
  if (is_empty(mask))
    return;
  g_autoptr(IbMask) beside = ib_mask_copy(other);
  ib_mask_dilate(beside, 1);
  ib_mask_keep_connected(mask, beside);
}

/* Returns, for each region in the window, whether it has a colour that lies on none of the body's
 * bones within an arm's length of the hand. */
static gboolean *find_foreign(const IbFlatArt *art, const IbLimbShape *shape, IbRect window) {
  const IbBone *bones = (IbBone *)shape->own->data;
  g_autoptr(GArray) colors = g_array_new(FALSE, FALSE, sizeof(IbColor));
  gboolean *is_foreign = g_new0(gboolean, art->n_regions);
  g_autofree gboolean *is_known = g_new0(gboolean, art->n_regions);
  for (guint i = 0; i < shape->others->len * BONE_SAMPLES; i++) {
    IbPoint point = ib_bones_sample((IbBone *)shape->others->data, i, BONE_SAMPLES);
    int region = ib_flat_art_region_at(art, point);
    if (region >= 0 && !is_known[region] &&
        ib_distance(point, bones[shape->n - 1].tail) < ib_bones_length(bones, shape->n)) {
      g_array_append_vals(colors, (IbColor[]){ib_flat_art_color_at(art, point)}, 1);
      is_known[region] = TRUE;
    }
  }
  for (int y = window.y; y < window.y + window.height; y++)
    for (int x = window.x; x < window.x + window.width; x++) {
      int region = art->regions[ib_rect_index(art->raster->rect, x, y)];
      if (region < 0 || is_known[region])
        continue;
      is_known[region] = is_foreign[region] = TRUE;
      for (guint i = 0; i < colors->len; i++)
        is_foreign[region] &= ib_color_distance(*ib_raster_at(art->raster, x, y),
                                                g_array_index(colors, IbColor, i)) > OWN_COLOR;
    }
  return is_foreign;
}

/* Whether the body lies straight across the limb from a point beside it. Nothing lies beside the
 * hand. */
static gboolean faces_body(const IbLimbShape *shape, const IbMask *limb, const IbMask *body,
                           IbPoint point) {
  const IbBone *bones = (IbBone *)shape->own->data;
  IbPoint foot = bones->head;
  for (const IbBone *bone = bones; bone < bones + shape->n; bone++) {
    IbPoint own = ib_segment_nearest(point, bone->head, bone->tail);
    foot = ib_distance2(point, own) < ib_distance2(point, foot) ? own : foot;
  }
  if (ib_distance(foot, bones[shape->n - 1].tail) < GRIP_RADII * shape->radii[shape->n - 1] ||
      ib_distance(foot, point) < 1)
    return FALSE;
  IbPoint way = ib_unit(ib_sub(foot, point));
  while (ib_mask_has_point(limb, foot))
    foot = ib_add(foot, way);
  return ib_mask_has_point(body, ib_add(foot, way));
}

/* An arm that lies over a coat cuts off its corner, which it does not hold. Takes such components
 * out of `held`: they are over half a square radius of the body's colour, and face the body. */
static void drop_corners(const IbFlatArt *art, const IbLimbShape *shape, const IbMask *limb,
                         const IbMask *rest, IbMask *held) {
  if (is_empty(held) || !ib_limb_is_over_body(shape))
    return;
  g_autoptr(IbMask) body = ib_mask_copy(rest);
  g_autoptr(IbMask) beside = ib_mask_copy(limb);
  ib_mask_remove(body, held);
  ib_mask_dilate(beside, 1);
  g_autofree gboolean *is_foreign = find_foreign(art, shape, ib_mask_bounds(held));
  guint count;
  gsize area = ib_rect_area(held->rect);
  g_autofree guint *labels = ib_mask_label(held, &count), *facing = g_new0(guint, count + 1),
                   *sizes = g_new0(guint, count + 1);
  for (gsize i = 0; i < area; i++) {
    int region = labels[i] ? ib_flat_art_region_at(art, ib_mask_point(held, i)) : -1;
    sizes[labels[i]] += region >= 0 && !is_foreign[region];
    if (labels[i] && beside->values[i])
      facing[labels[i]] += faces_body(shape, limb, body, ib_mask_point(held, i));
  }
  for (gsize i = 0; i < area; i++)
    if (facing[labels[i]] > shape->radius && sizes[labels[i]] > shape->radius * shape->radius / 2)
      held->values[i] = 0;
}

/* Returns the limb with all that it alone holds, such as a sword. The window grows only as far as
 * is needed to tell that from the body. */
static IbMask *add_held(const IbFlatArt *art, const IbMask *found, const IbLimbShape *shape) {
  IbRect whole = art->silhouette->rect, window = found->rect;
  for (int margin = MIN(window.width, window.height) / 2 + 1;; margin *= 2) {
    g_autoptr(IbMask) limb = ib_mask_crop(found, window);
    g_autoptr(IbMask) rest = ib_mask_crop(art->silhouette, window);
    ib_mask_remove(rest, limb);
    g_autoptr(IbMask) held = find_boneless(rest, shape->others);
    keep_touching(held, limb);
    IbRect bounds = ib_mask_bounds(held);
    if (ib_rect_is_empty(bounds) || ib_rect_covers(window, ib_rect_grow(bounds, 1)) ||
        ib_rect_covers(window, whole)) {
      drop_corners(art, shape, limb, rest, held);
      ib_mask_add(limb, held);
      return g_steal_pointer(&limb);
    }
    window = ib_rect_intersect(ib_rect_grow(window, margin), whole);
  }
}

/* The foreign regions outside the limb that reach its hand, with their outlines. */
static IbMask *find_gripped(const IbFlatArt *art, const IbLimbShape *shape, const IbMask *limb,
                            IbPoint hand, float reach) {
  IbRect window = limb->rect;
  g_autofree gboolean *is_foreign = find_foreign(art, shape, window);
  g_autoptr(IbMask) grip = ib_mask_new(window);
  g_autoptr(IbMask) thing = ib_mask_new(window);
  for (int y = window.y, i = 0; y < window.y + window.height; y++)
    for (int x = window.x; x < window.x + window.width; x++, i++) {
      int region = art->regions[ib_rect_index(art->raster->rect, x, y)];
      if (region < 0 || !is_foreign[region] || limb->values[i])
        continue;
      thing->values[i] = IB_MASK_FULL;
      grip->values[i] = ib_distance(ib_point(x, y), hand) < reach ? IB_MASK_FULL : 0;
    }
  if (is_empty(grip))
    return g_steal_pointer(&grip);
  ib_mask_dilate(thing, (int)art->ink_width + 1);
  ib_mask_keep_connected(thing, grip);
  return g_steal_pointer(&thing);
}

static gboolean is_bag(const IbFlatArt *art, const IbLimbShape *shape, const IbMask *thing,
                       const IbMask *limb, float reach) {
  if (is_empty(thing))
    return FALSE;
  g_autoptr(IbMask) rim = ib_mask_copy(thing);
  ib_mask_dilate(rim, 2);
  ib_mask_remove(rim, thing);
  ib_mask_remove(rim, limb);
  gsize all = 0, in_air = 0, worn = 0;
  const IbBone *forearm = &g_array_index(shape->own, IbBone, shape->n - 1);
  IbPoint way = ib_unit(ib_bone_vector(forearm));
  for (gsize i = 0, area = ib_rect_area(rim->rect); i < area; i++) {
    if (!rim->values[i])
      continue;
    IbPoint point = ib_mask_point(rim, i);
    if (ib_dot(ib_sub(point, forearm->tail), way) < -reach)
      return FALSE;
    all++;
    if (!ib_mask_has_point(art->silhouette, point))
      in_air++;
    else
      worn += ib_segment_distance(point, shape->spine.head, shape->spine.tail) <=
              ib_bones_distance(shape->others, point) + 1;
  }
  return in_air > IN_THE_AIR * all && worn < ON_THE_TRUNK * all;
}

/* Returns a new mask of the limb and its bag, or NULL if it has none. */
static IbMask *add_bag(const IbFlatArt *art, const IbLimbShape *shape, const IbMask *found) {
  const IbBone *bones = (IbBone *)shape->own->data, *last = &bones[shape->n - 1];
  float reach = GRIP_RADII * shape->radii[shape->n - 1],
        length = MIN(ib_bones_length(bones, shape->n), ib_flat_art_span(art));
  IbRect window = ib_rect_intersect(
      ib_rect_union(found->rect, ib_rect_around(&last->tail, 1, LONGEST_BAG * length)),
      art->raster->rect);
  g_autoptr(IbMask) limb = ib_mask_crop(found, window);
  g_autoptr(IbMask) thing = find_gripped(art, shape, limb, last->tail, reach);
  if (!is_bag(art, shape, thing, limb, reach))
    return NULL;
  for (gsize i = 0, area = ib_rect_area(window); i < area; i++)
    if (thing->values[i] && ib_mask_has_point(art->silhouette, ib_mask_point(thing, i)))
      limb->values[i] = IB_MASK_FULL;
  return g_steal_pointer(&limb);
}

IbMask *ib_limb_with_held_things(const IbFlatArt *art, const IbLimbShape *shape,
                                 const IbMask *found) {
  g_autoptr(IbMask) limb = ib_mask_copy(found);
  g_autoptr(IbMask) bones = mark_bones(shape->own, limb->rect);
  ib_mask_keep_connected(limb, bones);
  /* Line art has no colours to tell a bag from a coat. */
  g_autoptr(IbMask) laden =
      shape->join == IB_LIMB_SOCKET && !art->is_line_art ? add_bag(art, shape, limb) : NULL;
  return add_held(art, laden ? laden : limb, shape);
}
