/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/fill-sources.h"

/* The body's colour is taken from this many radii inside it, beyond any scraps of the limb. */
#define SOURCE_RADII 0.2f

/* A colour is carried along one of this many lines through a point, for at most the second number
 * of radii, if its two ends are within the colour distance. */
#define AXES 8
#define SPAN_RADII 6
#define SAME_COLOR 0.1f

/* A line whose sine with the limb is less than this runs along it, and would wipe out a belt. */
#define ACROSS 0.5f

/* The points that are tried along one radius. */
#define POINTS 16

static IbMask *find_pure(const IbCut *cut) {
  IbMask *pure = ib_mask_copy(cut->body);
  g_autoptr(IbMask) lines = ib_mask_copy(cut->lines);
  int soft_edge = cut->art->is_pixel_art ? 0 : 2;
  ib_mask_erode(pure, MAX((int)(SOURCE_RADII * cut->shape->radius), soft_edge));
  ib_mask_dilate(lines, soft_edge);
  ib_mask_remove(pure, lines);
  return pure;
}

static gboolean are_alike(const IbCut *cut, IbPoint a, IbPoint b) {
  return ib_color_distance(ib_flat_art_color_at(cut->art, a), ib_flat_art_color_at(cut->art, b)) <
         SAME_COLOR;
}

/* The number of steps from a point to a pure pixel, or `most` if the ray leaves the figure first.
 */
static int cast(const IbCut *cut, const IbMask *pure, IbPoint from, IbPoint step, int most) {
  for (int i = 0; i < most; i++) {
    IbPoint point = ib_step(from, step, i);
    if (ib_mask_has_point(pure, point))
      return i;
    if (!ib_mask_has_point(cut->art->silhouette, point))
      break;
  }
  return most;
}

/* The direction of the limb's bone that is nearest to a point. */
static IbPoint way_of_limb(const IbLimbShape *shape, IbPoint point) {
  const IbBone *bones = (IbBone *)shape->own->data, *nearest = bones;
  for (const IbBone *bone = bones; bone < bones + shape->own->len; bone++)
    if (ib_segment_distance(point, bone->head, bone->tail) <
        ib_segment_distance(point, nearest->head, nearest->tail))
      nearest = bone;
  return ib_unit(ib_bone_vector(nearest));
}

/* Sets the nearer end of the shortest span through a point that has one colour at both its ends.
 * Returns FALSE if there is none. */
static gboolean find_span(const IbCut *cut, const IbMask *pure, const IbPoint *steps, IbPoint point,
                          IbPoint *end) {
  int most = (int)(SPAN_RADII * cut->shape->radius / ib_norm(*steps)), least = most;
  IbPoint way = way_of_limb(cut->shape, point);
  for (int axis = 0; axis < AXES; axis++) {
    if (fabsf(ib_cross(way, ib_unit(steps[axis]))) < ACROSS)
      continue;
    int ahead = cast(cut, pure, point, steps[axis], least),
        behind = cast(cut, pure, point, ib_scale(steps[axis], -1), least - ahead);
    IbPoint first = ib_step(point, steps[axis], ahead),
            second = ib_step(point, steps[axis], -behind);
    if (ahead + behind < least && are_alike(cut, first, second)) {
      least = ahead + behind;
      *end = ahead < behind ? first : second;
    }
  }
  return least < most;
}

/* Gives the pixels of a block that source, unless theirs has its colour already. */
static void set_block(const IbCut *cut, IbRect block, IbPoint source, guint *sources) {
  guint index = (guint)ib_rect_index_at(cut->window, source);
  for (int y = block.y; y < block.y + block.height; y++)
    for (int x = block.x; x < block.x + block.width; x++) {
      guint *own = &sources[ib_rect_index(cut->window, x, y)];
      *own = are_alike(cut, ib_mask_point(cut->body, *own), source) ? *own : index;
    }
}

guint *ib_find_fill_sources(const IbCut *cut, const IbMask *shape) {
  g_autoptr(IbMask) pure = find_pure(cut);
  guint *sources = ib_mask_nearest(pure);
  IbRect window = cut->window;
  int side = MAX((int)(cut->shape->radius / POINTS), 1);
  IbPoint steps[AXES];
  for (int axis = 0; axis < AXES; axis++)
    steps[axis] = ib_polar(2 * side, axis * G_PI / AXES);
  for (int y = window.y; y < window.y + window.height; y += side)
    for (int x = window.x; x < window.x + window.width; x += side) {
      IbPoint point = ib_point(x + side / 2.0f, y + side / 2.0f), source = point;
      if (ib_mask_has_point(cut->taken, point) && ib_mask_has_point(shape, point) &&
          find_span(cut, pure, steps, point, &source))
        set_block(cut, ib_rect_intersect((IbRect){x, y, side, side}, window), source, sources);
    }
  return sources;
}
