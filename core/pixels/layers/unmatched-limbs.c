/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/unmatched-limbs.h"

#include "core/pixels/flow/mask.h"

/* An edgel within this many pixels of a part's is explained. */
#define BESIDE 1.5f

/* Shares of the drawing's size: the radius over which unexplained paint is smoothed, the side of
 * the least square of a limb that would be left in the air, and the furthest that its root may
 * shift. */
#define SMOOTHING 0.012f
#define MIN_STRANDED 0.05f
#define MAX_SHIFT 0.15f

/* The search tries this many turns and shifts each way, on about SAMPLES pixels. */
#define TURNS 16
#define MAX_TURN 2.4f
#define SHIFTS 5
#define SAMPLES 150

/* A pixel scores 1 on unexplained paint within LIKE_COLOR, HIDDEN on any other, and 0 in the air.
 * From the mean are taken the costs of a turn of one radian and of the greatest shift, which grow
 * with their squares. */
#define LIKE_COLOR 0.2f
#define HIDDEN 0.75f
#define TURN_COST 0.03f
#define SHIFT_COST 0.12f
#define MIN_SCORE 0.55f

/* The most that are added to one drawing. */
#define MAX_LIMBS 4

/* One of the two drawings. */
typedef struct {
  const IbEdgeMap *map;
  int side;
  IbMask *loose;         /* the paint whose nearest edge is unexplained */
  IbSimilarity *motions; /* to the other drawing, of each part that was matched */
  guint8 *parts;         /* for each pixel, the part whose edges are nearest */
} Drawing;

static gboolean has_paint(const Drawing *drawing, IbPoint point) {
  return ib_rect_has(drawing->loose->rect, (int)floorf(point.x), (int)floorf(point.y)) &&
         drawing->map->colors->colors[ib_rect_index_at(drawing->loose->rect, point)].a > 0.5f;
}

static float size_of(const Drawing *drawing) {
  return sqrtf(ib_rect_area(drawing->loose->rect));
}

static Drawing drawing_of(const IbEdgeMap *map, const GArray *parts, int side) {
  IbRect rect = map->colors->rect;
  gsize area = ib_rect_area(rect);
  Drawing drawing = {map, side, ib_mask_new(rect), g_new(IbSimilarity, parts->len),
                     g_new0(guint8, area)};
  g_autoptr(IbMask) matched = ib_mask_new(rect), edges = ib_mask_new(rect);
  for (guint i = 0; i < parts->len; i++) {
    const IbRigidPart *part = &g_array_index(parts, IbRigidPart, i);
    drawing.motions[i] = side ? ib_similarity_invert(part->map) : part->map;
    for (guint k = 0; k < part->pairs->len; k++) {
      gsize pixel = ib_rect_index_at(matched->rect, ib_rigid_part_point(part, k, side));
      matched->values[pixel] = IB_MASK_FULL;
      drawing.parts[pixel] = i;
    }
  }
  for (gsize i = 0; i < area; i++)
    edges->values[i] = IB_MASK_FULL * (map->indices[i] >= 0);
  g_autofree guint *to_matched = ib_mask_nearest(matched), *to_edge = ib_mask_nearest(edges);
  for (gsize i = 0; i < area; i++) {
    drawing.parts[i] = drawing.parts[to_matched[i]];
    drawing.loose->values[i] =
        IB_MASK_FULL * (ib_mask_distance(edges, to_edge[i], to_matched[to_edge[i]]) > BESIDE);
  }
  ib_mask_blur(drawing.loose, 1 + (int)(SMOOTHING * size_of(&drawing)));
  for (gsize i = 0; i < area; i++)
    drawing.loose->values[i] =
        IB_MASK_FULL * (ib_mask_has(drawing.loose, i) && map->colors->colors[i].a > 0.5f);
  return drawing;
}

static void clear_drawing(Drawing *drawing) {
  ib_mask_free(drawing->loose);
  g_free(drawing->motions);
  g_free(drawing->parts);
}

/* A new mask of the component of loose paint with the most pixels that would be left in the air, or
 * NULL if those are too few. */
static IbMask *find_limb(const Drawing *own, const Drawing *other) {
  guint n, best = 0;
  g_autofree guint *labels = ib_mask_label(own->loose, &n), *stranded = g_new0(guint, n + 1);
  gsize area = ib_rect_area(own->loose->rect);
  for (gsize i = 0; i < area; i++)
    if (labels[i] && !has_paint(other, ib_similarity_apply(own->motions[own->parts[i]],
                                                           ib_mask_point(own->loose, i))))
      best = ++stranded[labels[i]] > stranded[best] ? labels[i] : best;
  if (stranded[best] < glm_pow2(MIN_STRANDED * size_of(own)))
    return NULL;
  IbMask *limb = ib_mask_new(own->loose->rect);
  for (gsize i = 0; i < area; i++)
    limb->values[i] = IB_MASK_FULL * (labels[i] == best);
  return limb;
}

/* Where a limb meets the part that it touches most. */
typedef struct {
  IbPoint at;
  int part; /* -1 if it touches none */
} Root;

static Root root_of(const Drawing *drawing, const IbMask *limb) {
  g_autoptr(IbMask) rim = ib_mask_grown(limb, 1);
  guint counts[G_MAXUINT8] = {0};
  IbPoint sums[G_MAXUINT8] = {0};
  int best = -1;
  for (gsize i = 0; i < ib_rect_area(rim->rect); i++) {
    if (!ib_mask_has(rim, i) || ib_mask_has(limb, i) || drawing->map->colors->colors[i].a <= 0.5f)
      continue;
    int part = drawing->parts[i];
    sums[part] = ib_add(sums[part], ib_mask_point(rim, i));
    counts[part]++;
    best = best < 0 || counts[part] > counts[best] ? part : best;
  }
  return (Root){best < 0 ? ib_point(0, 0) : ib_scale(sums[best], 1.0f / counts[best]), best};
}

static float score_of(const Drawing *own, const Drawing *other, const GArray *samples,
                      IbSimilarity motion) {
  float sum = 0;
  for (guint i = 0; i < samples->len; i++) {
    gsize pixel = g_array_index(samples, gsize, i);
    IbPoint there = ib_similarity_apply(motion, ib_mask_point(own->loose, pixel));
    if (!has_paint(other, there))
      continue;
    gsize theirs = ib_rect_index_at(other->loose->rect, there);
    gboolean is_like =
        ib_mask_has(other->loose, theirs) &&
        ib_color_max_norm(ib_color_sub(own->map->colors->colors[pixel],
                                       other->map->colors->colors[theirs])) < LIKE_COLOR;
    sum += is_like ? 1 : HIDDEN;
  }
  return sum / samples->len;
}

/* Returns FALSE if no motion will do. */
static gboolean find_motion(const Drawing *own, const Drawing *other, const IbMask *limb,
                            IbSimilarity *best) {
  Root root = root_of(own, limb);
  if (root.part < 0)
    return FALSE;
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize i = 0, seen = 0, stride = 1 + ib_mask_count(limb) / SAMPLES;
       i < ib_rect_area(limb->rect); i++)
    if (ib_mask_has(limb, i) && seen++ % stride == 0)
      g_array_append_val(samples, i);
  float most = MIN_SCORE;
  for (int turn = -TURNS; turn <= TURNS; turn++)
    for (int y = -SHIFTS; y <= SHIFTS; y++)
      for (int x = -SHIFTS; x <= SHIFTS; x++) {
        float angle = MAX_TURN * turn / TURNS;
        IbPoint shift = ib_scale(ib_point(x, y), 1.0f / SHIFTS);
        IbSimilarity motion = ib_similarity_then(
            ib_similarity_through(ib_polar(1, angle), root.at,
                                  ib_step(root.at, shift, MAX_SHIFT * size_of(own))),
            own->motions[root.part]);
        float score = score_of(own, other, samples, motion) - TURN_COST * angle * angle -
                      SHIFT_COST * ib_dot(shift, shift);
        if (score > most) {
          most = score;
          *best = motion;
        }
      }
  return most > MIN_SCORE;
}

/* The part has the limb's edgels and its rim. */
static IbRigidPart part_of(const Drawing *own, const IbMask *limb, IbSimilarity motion) {
  IbRigidPart part = {own->side ? ib_similarity_invert(motion) : motion,
                      g_array_new(FALSE, FALSE, sizeof(IbEdgelPair)), TRUE};
  g_autoptr(IbMask) near = ib_mask_grown(limb, 1);
  for (gsize i = 0; i < ib_rect_area(limb->rect); i++)
    if (ib_mask_has(near, i) && (own->map->indices[i] >= 0 || !ib_mask_has(limb, i))) {
      IbEdgelPair pair = {.weight = 0};
      pair.at[own->side] = ib_mask_point(limb, i);
      pair.at[!own->side] = ib_similarity_apply(motion, pair.at[own->side]);
      g_array_append_val(part.pairs, pair);
    }
  return part;
}

/* Takes out of the search any limb of the other drawing that this one mostly covers. */
static void take_counterpart(const Drawing *other, const IbMask *limb, IbSimilarity motion) {
  guint n;
  g_autofree guint *labels = ib_mask_label(other->loose, &n);
  g_autofree int *balances = g_new0(int, n + 1);
  IbSimilarity back = ib_similarity_invert(motion);
  gsize area = ib_rect_area(other->loose->rect);
  for (gsize i = 0; i < area; i++)
    balances[labels[i]] +=
        ib_mask_has_point(limb, ib_similarity_apply(back, ib_mask_point(other->loose, i))) ? 1 : -1;
  for (gsize i = 0; i < area; i++)
    other->loose->values[i] *= balances[labels[i]] <= 0;
}

gboolean ib_add_unmatched_limbs(IbEdgeMap *const maps[2], GArray *parts) {
  guint matched = parts->len;
  Drawing drawings[] = {drawing_of(maps[0], parts, 0), drawing_of(maps[1], parts, 1)};
  for (int side = 0; side < 2; side++)
    while (parts->len < matched + MAX_LIMBS) {
      const Drawing *own = &drawings[side], *other = &drawings[!side];
      g_autoptr(IbMask) limb = find_limb(own, other);
      if (!limb)
        break;
      IbSimilarity motion = {0};
      if (find_motion(own, other, limb, &motion)) {
        IbRigidPart part = part_of(own, limb, motion);
        g_array_append_val(parts, part);
        take_counterpart(other, limb, motion);
      }
      ib_mask_remove(own->loose, limb);
    }
  clear_drawing(&drawings[0]);
  clear_drawing(&drawings[1]);
  return parts->len > matched;
}
