/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/appendage-cut.h"

#include "core/rig/body-completion.h"
#include "core/rig/limb-cut.h"

/* An appendage is carried across at most this share of the figure's size. */
#define LONGEST_SPAN 0.25f

/* It goes on for this many pixels under the outline of all that it touches. */
#define UNDERLAP 3

/* Its stem is this many of a limb's radii thick, on each side. */
#define STEM_RADII 0.7f

/* A line or a soft edge goes with the nearest fill, and the figure, which is in front, has a start
 * of the line's width. */
static IbMask *find_figure(const IbFlatArt *art, const IbMask *fill) {
  gsize area = ib_rect_area(fill->rect);
  g_autoptr(IbMask) rest = ib_mask_new(fill->rect);
  for (gsize i = 0; i < area; i++)
    rest->values[i] = art->regions[i] >= 0 && !fill->values[i] ? IB_MASK_FULL : 0;
  g_autofree guint *own = ib_mask_nearest(rest), *other = ib_mask_nearest(fill);
  IbMask *figure = ib_mask_new(fill->rect);
  for (gsize i = 0; i < area; i++) {
    if (!ib_mask_has(art->silhouette, i) || fill->values[i])
      continue;
    float back = ib_mask_distance(fill, i, other[i]);
    gboolean is_own = ib_mask_distance(fill, i, own[i]) <= MAX(back, art->ink_width + 2) ||
                      back > 3 * art->ink_width + 3;
    figure->values[i] = is_own ? IB_MASK_FULL : 0;
  }
  return figure;
}

/* Takes away the specks that touch only an appendage, such as the thin tip of a fold. */
static void drop_specks(IbMask *figure, const IbMask *fill, float radius) {
  g_autoptr(IbMask) specks = ib_mask_copy(figure);
  guint count;
  gsize area = ib_rect_area(figure->rect);
  g_autofree guint *labels = ib_mask_label(figure, &count), *areas = g_new0(guint, count + 1);
  for (gsize i = 0; i < area; i++)
    areas[labels[i]]++;
  for (gsize i = 0; i < area; i++)
    specks->values[i] = areas[labels[i]] < radius * radius ? specks->values[i] : 0;
  g_autoptr(IbMask) near = ib_mask_grown(fill, radius);
  ib_mask_keep_connected(specks, near);
  ib_mask_remove(figure, specks);
}

/* For each pixel, the number of steps through the figure that reach the fill; or G_MAXUINT16. */
static guint16 *count_steps(const IbCut *cut, const IbMask *fill, gssize step) {
  gssize area = (gssize)ib_rect_area(fill->rect);
  guint16 *steps = g_new0(guint16, area);
  for (gssize k = 0; k < area; k++) {
    gssize i = step > 0 ? area - 1 - k : k, next = i + step;
    gboolean goes_on = next >= 0 && next < area && (cut->limb->values[i] | cut->body->values[i]);
    steps[i] = fill->values[i] ? 0 : goes_on ? MIN(steps[next] + 1, G_MAXUINT16) : G_MAXUINT16;
  }
  return steps;
}

/* Adds each straight span that has the fill at both its ends. */
static void add_spans(const IbCut *cut, const IbMask *fill, IbMask *shape) {
  static const int ways[][2] = {{1, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 1}, {-1, 2}, {-1, 1}, {-2, 1}};
  for (gsize w = 0; w < G_N_ELEMENTS(ways); w++) {
    gssize step = (gssize)ways[w][1] * fill->rect.width + ways[w][0];
    g_autofree guint16 *ahead = count_steps(cut, fill, step),
                       *behind = count_steps(cut, fill, -step);
    int most = (int)(LONGEST_SPAN * ib_flat_art_span(cut->art) / hypotf(ways[w][0], ways[w][1]));
    for (gsize i = 0, area = ib_rect_area(fill->rect); i < area; i++)
      shape->values[i] |= ahead[i] + behind[i] <= most ? IB_MASK_FULL : 0;
  }
}

/* Joins each part of the shape to the spine, from its point that is nearest to that. */
static void add_stems(const IbCut *cut, IbMask *shape) {
  const IbBone *spine = &cut->shape->root;
  guint n;
  g_autofree guint *labels = ib_mask_label(shape, &n);
  g_autofree IbBone *stems = g_new0(IbBone, n + 1);
  g_autofree gboolean *has_stem = g_new0(gboolean, n + 1);
  for (gsize i = 0, area = ib_rect_area(shape->rect); i < area; i++) {
    if (!labels[i] || !cut->limb->values[i])
      continue;
    IbPoint point = ib_mask_point(shape, i);
    IbBone stem = {point, ib_segment_nearest(point, spine->head, spine->tail), -1};
    if (!has_stem[labels[i]] || ib_bone_length(&stem) < ib_bone_length(&stems[labels[i]]))
      stems[labels[i]] = stem;
    has_stem[labels[i]] = TRUE;
  }
  float radius = STEM_RADII * cut->shape->radius;
  for (guint s = 1; s <= n; s++) {
    IbRect rect = ib_rect_intersect(
        ib_rect_around((IbPoint[]){stems[s].head, stems[s].tail}, 2, radius), shape->rect);
    for (int y = rect.y; has_stem[s] && y < rect.y + rect.height; y++)
      for (int x = rect.x; x < rect.x + rect.width; x++)
        if (ib_segment_distance(ib_point(x + 0.5f, y + 0.5f), stems[s].head, stems[s].tail) <
            radius)
          shape->values[ib_rect_index(shape->rect, x, y)] |=
              cut->limb->values[ib_rect_index(shape->rect, x, y)];
  }
}

/* The whole of the appendages, without their outline. */
static IbMask *complete_shape(const IbCut *cut, const IbMask *fill) {
  IbMask *shape = ib_mask_copy(fill);
  add_spans(cut, fill, shape);
  g_autoptr(IbMask) underlap = ib_mask_grown(fill, UNDERLAP + cut->shape->ink_width);
  for (gsize i = 0, area = ib_rect_area(fill->rect); i < area; i++)
    shape->values[i] |= underlap->values[i] & cut->taken->values[i];
  add_stems(cut, shape);
  ib_cut_keep_from_air(cut, shape);
  return shape;
}

IbRaster *ib_lift_off_appendages(IbFlatArt *art, const IbMask *fill, const IbBone *spine,
                                 float radius) {
  g_autoptr(GArray) bones = g_array_new(FALSE, FALSE, sizeof(IbBone));
  g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(IbCapsule));
  g_array_append_vals(bones, spine, 1);
  /* The figure takes the place of a limb that is joined to nothing. */
  IbLimbShape shape = {.join = IB_LIMB_HEM,
                       .radii = &radius,
                       .n = 1,
                       .root = *spine,
                       .radius = radius,
                       .ink_width = art->ink_width,
                       .own = bones,
                       .others = bones,
                       .hidden = none,
                       .behind = none};
  g_autoptr(IbMask) figure = find_figure(art, fill);
  drop_specks(figure, fill, radius);
  g_autoptr(IbMask) body = ib_mask_copy(art->silhouette);
  g_autoptr(IbMask) lines = ib_mask_copy(art->lines);
  ib_mask_remove(body, figure);
  IbCut cut = {art, &shape, fill->rect, figure, body, lines, NULL};
  g_autoptr(IbMask) taken = ib_cut_find_taken(&cut);
  cut.taken = taken;
  g_autoptr(IbCutLimb) lifted = ib_cut_copy(&cut, fill->rect);
  g_autoptr(IbMask) inner = complete_shape(&cut, fill);
  ib_paint_behind(&cut, inner);
  return g_steal_pointer(&lifted->raster);
}
