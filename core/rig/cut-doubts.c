/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/cut-doubts.h"

/* Beyond this many radii from its start, a limb's outline may be missing for the second number. */
#define SHOULDER_RADII 3
#define LONGEST_GUESS 2.4f

/* A limb may take this many square radii of art that lies beside it. */
#define MOST_TAKEN 0.6f

/* A sliver is less than twice this many radii thick, and may be the second number long. */
#define SLIVER_RADII 0.2f
#define LONGEST_SLIVER 1.5f

#define BONE_SAMPLES 16

/* Whether a pixel of the limb has more of its own region beside it, in the body. Solid ink may hide
 * a line. */
static gboolean is_undrawn(const IbCut *cut, IbPoint point) {
  int region = ib_flat_art_region_at(cut->art, point);
  for (int i = 0; region >= 0 && i < 4; i++) {
    IbPoint next = ib_add(point, ib_point((i == 0) - (i == 1), (i == 2) - (i == 3)));
    if (ib_mask_has_point(cut->body, next) && ib_flat_art_region_at(cut->art, next) == region)
      return ib_flat_art_inkiness(cut->art, ib_flat_art_color_at(cut->art, point)) < 0.5f;
  }
  return FALSE;
}

/* Artists draw no line over a shoulder or a hip, so only what is further out counts. */
static IbRect find_undrawn_cut(const IbCut *cut) {
  IbRect box = {0};
  guint length = 0;
  for (gsize i = 0, area = ib_rect_area(cut->window); i < area; i++) {
    if (!cut->limb->values[i])
      continue;
    IbPoint point = ib_mask_point(cut->limb, i);
    if (is_undrawn(cut, point) &&
        ib_distance(point, cut->shape->root.head) > SHOULDER_RADII * cut->shape->radius) {
      box = ib_rect_union(box, ib_rect_around(&point, 1, 1));
      length++;
    }
  }
  return length > LONGEST_GUESS * cut->shape->radius ? box : (IbRect){0};
}

/* The regions of the limb that its bones lie on, with their outlines. */
static IbMask *find_own_paint(const IbCut *cut) {
  const GArray *bones = cut->shape->own;
  g_autofree gboolean *has_bone = g_new0(gboolean, cut->art->n_regions);
  for (guint i = 0; i < bones->len * BONE_SAMPLES; i++) {
    int region =
        ib_flat_art_region_at(cut->art, ib_bones_sample((IbBone *)bones->data, i, BONE_SAMPLES));
    if (region >= 0)
      has_bone[region] = TRUE;
  }
  g_autoptr(IbMask) own = ib_mask_copy(cut->limb);
  for (gsize i = 0, area = ib_rect_area(cut->window); i < area; i++) {
    int region = own->values[i] ? ib_flat_art_region_at(cut->art, ib_mask_point(own, i)) : -1;
    own->values[i] = region >= 0 && has_bone[region] ? IB_MASK_FULL : 0;
  }
  ib_mask_dilate(own, (int)(1.5f * cut->shape->ink_width) + 2);
  return g_steal_pointer(&own);
}

/* What lies past the start of the last bone may be a hand, or a thing that it holds. */
static gboolean is_beside_limb(const IbLimbShape *shape, IbPoint point) {
  const IbBone *bones = (IbBone *)shape->own->data, *last = &bones[shape->n - 1];
  for (guint b = 0; b < shape->own->len; b++)
    if (ib_segment_distance(point, bones[b].head, bones[b].tail) <
        shape->radii[MIN(b, shape->n - 1)])
      return FALSE;
  return ib_dot(ib_sub(point, last->head), ib_bone_vector(last)) < 0;
}

static IbRect find_taken_art(const IbCut *cut) {
  g_autoptr(IbMask) own = find_own_paint(cut);
  g_autoptr(IbMask) taken = ib_mask_copy(cut->limb);
  ib_mask_remove(taken, own);
  for (gsize i = 0, area = ib_rect_area(cut->window); i < area; i++)
    if (taken->values[i] && !is_beside_limb(cut->shape, ib_mask_point(taken, i)))
      taken->values[i] = 0;
  float radius = cut->shape->radius;
  return ib_mask_count(taken) > MOST_TAKEN * radius * radius ? ib_mask_bounds(taken) : (IbRect){0};
}

/* What a disc that is too large for a sliver can reach of a mask. */
static IbMask *find_thick(const IbCut *cut, const IbMask *mask) {
  IbMask *thick = ib_mask_crop(mask, cut->window);
  int radius = (int)(SLIVER_RADII * cut->shape->radius) + 1;
  ib_mask_erode(thick, radius);
  ib_mask_dilate(thick, 2 * radius);
  return thick;
}

/* The box round the longest sliver of a mask that the cut has made of thick art. */
static IbRect find_sliver(const IbCut *cut, const IbMask *mask, const IbMask *was_thick) {
  g_autoptr(IbMask) thin = ib_mask_crop(mask, cut->window);
  g_autoptr(IbMask) thick = find_thick(cut, mask);
  gsize area = ib_rect_area(cut->window);
  for (gsize i = 0; i < area; i++)
    thin->values[i] &= was_thick->values[i] & ~thick->values[i];
  guint count;
  g_autofree guint *labels = ib_mask_label(thin, &count);
  g_autofree IbRect *boxes = g_new0(IbRect, count + 1);
  for (gsize i = 0; i < area; i++)
    if (labels[i])
      boxes[labels[i]] = ib_rect_union(boxes[labels[i]],
                                       ib_rect_around((IbPoint[]){ib_mask_point(thin, i)}, 1, 0));
  IbRect longest = {0};
  for (guint i = 1; i <= count; i++)
    longest = hypotf(boxes[i].width, boxes[i].height) > hypotf(longest.width, longest.height)
                  ? boxes[i]
                  : longest;
  return hypotf(longest.width, longest.height) > LONGEST_SLIVER * cut->shape->radius
             ? ib_rect_grow(longest, (int)cut->shape->radius)
             : (IbRect){0};
}

/* Whether the limb is two thick pieces along its bones, with next to nothing between them. */
static gboolean is_pinched(const IbCut *cut) {
  const IbLimbShape *shape = cut->shape;
  g_autoptr(IbMask) thick = ib_mask_copy(cut->limb);
  ib_mask_erode(thick, (int)(SLIVER_RADII * shape->radius));
  guint count, pieces = 0;
  g_autofree guint *labels = ib_mask_label(thick, &count), *areas = g_new0(guint, count + 1);
  for (gsize i = 0, area = ib_rect_area(cut->window); count > 1 && i < area; i++)
    if (labels[i])
      areas[labels[i]] += ib_bones_distance(shape->own, ib_mask_point(thick, i)) < shape->radius;
  for (guint i = 1; i <= count; i++)
    pieces += areas[i] > shape->radius * shape->radius / 2;
  return pieces > 1;
}

IbRect ib_find_slivers(const IbCut *cut) {
  if (ib_limb_is_over_body(cut->shape) && is_pinched(cut))
    return ib_mask_bounds(cut->limb);
  g_autoptr(IbMask) was_thick = find_thick(cut, cut->art->drawn);
  IbRect own = find_sliver(cut, cut->limb, was_thick),
         left = find_sliver(cut, cut->art->silhouette, was_thick);
  return ib_rect_union(own, left);
}

IbRect ib_find_stray_cut(const IbCut *cut) {
  if (cut->shape->ink_width == 0)
    return (IbRect){0};
  IbRect box = find_undrawn_cut(cut);
  return ib_rect_is_empty(box) && cut->shape->join == IB_LIMB_SOCKET ? find_taken_art(cut) : box;
}

IbRect ib_find_bare_bones(const IbCut *cut) {
  const GArray *bones = cut->shape->others;
  IbRect box = {0};
  float length = 0;
  for (guint i = 0; i < bones->len * BONE_SAMPLES; i++) {
    IbPoint point = ib_bones_sample((IbBone *)bones->data, i, BONE_SAMPLES);
    if (ib_mask_has_point(cut->limb, point) && !ib_mask_has_point(cut->art->silhouette, point)) {
      box = ib_rect_union(box, ib_rect_around(&point, 1, cut->shape->radius));
      length += ib_bone_length(&g_array_index(bones, IbBone, i / BONE_SAMPLES)) / BONE_SAMPLES;
    }
  }
  return length > LONGEST_GUESS * cut->shape->radius ? box : (IbRect){0};
}
