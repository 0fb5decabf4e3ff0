/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-cost.h"

/* The gains for a strip of art that is one radius wide: on the limb's bones, round its tip, and
 * for having a colour that only the limb has. */
#define BONE_GAIN 6
#define TIP_GAIN 0.3f
#define COLOR_GAIN 1.5f

/* The losses for such a strip, for each radius that it lies outside the limb: anywhere, and where
 * the body has a better claim. */
#define FAR_LOSS 0.7f
#define CLAIM_LOSS 4

/* A hand or a foot is centred this many radii beyond the last bone. */
#define TIP_RADII 0.7f

/* The bones of a limb that is mostly hidden pass behind the body, and what lies on that side of
 * them counts as this many radii further off. The hand, which is the second share of its length, is
 * excepted. */
#define HIDDEN_SIDE_RADII 0.7f
#define HAND 0.2f

/* The limb and the colours on a bone reach this many radii from it. */
#define REACH_RADII 3.5f

/* The costs of cutting along a clear edge, of leaving its line to the side that is behind, and of
 * dividing a region on which none of the limb's bones lies. */
#define EDGE_COST 0.04f
#define LINE_COST 0.3f
#define SPLIT_COST 4

/* The least cost of cutting outlined art along an edge that has no line, as a stripe's has not. */
#define STRIPE_COST 0.6f

/* The colour distance at which an edge is half clear. */
#define CONTRAST 0.06f

/* The colour that lies on a bone at some point, and the ink that goes round that colour, as
 * ib_color_as_seen() gives them. */
typedef struct {
  IbPoint point;
  IbColor color, ink;
} Sample;

struct IbLimbCost {
  const IbFlatArt *art;
  const IbLimbShape *shape;
  IbRect window;
  IbPoint tip;
  GArray *rivals;       /* IbBone: those of the other bones that are near enough to matter */
  GArray *own, *others; /* Sample */
  gboolean *has_bone;   /* for each region, whether one of the limb's bones lies on it */
};

/* Takes two samples to a radius. Another bone is hidden where it passes near the limb's. */
static void add_samples(const IbLimbCost *cost, const IbBone *bone, GArray *samples) {
  float radius = cost->shape->radius;
  IbRect near = ib_rect_grow(cost->window, (int)(REACH_RADII * radius));
  guint n = (guint)(2 * MIN(ib_bone_length(bone), ib_flat_art_span(cost->art)) / radius) + 1;
  for (guint i = 0; i < n; i++) {
    IbPoint point = ib_bones_sample(bone, i, n);
    IbColor color = ib_flat_art_color_at(cost->art, point);
    if (ib_flat_art_region_at(cost->art, point) >= 0 &&
        ib_rect_has(near, (int)point.x, (int)point.y) &&
        (samples == cost->own || ib_bones_distance(cost->shape->own, point) >= radius))
      g_array_append_vals(samples,
                          &(Sample){point, ib_color_as_seen(color),
                                    ib_color_as_seen(ib_flat_art_ink_for(cost->art, color))},
                          1);
  }
}

/* From 1 for a colour distance of 0, through a half at CONTRAST, towards 0. */
static float likeness(float distance) {
  float ratio = distance / CONTRAST;
  return 1 / (1 + ratio * ratio * ratio * ratio);
}

/* From 0 to 1: how surely a colour is among those that lie within reach of a point. Shading is
 * allowed for, as the two need not touch. */
static float find_color(const GArray *samples, IbPoint point, IbColor color, gboolean is_line,
                        float reach) {
  float sum = 0;
  for (guint i = 0; sum < 1 && i < samples->len; i++) {
    const Sample *sample = &g_array_index(samples, Sample, i);
    float nearness = 1 - ib_distance2(point, sample->point) / (reach * reach);
    if (nearness > 0)
      sum +=
          nearness *
          likeness(ib_color_max_norm(ib_color_sub(color, is_line ? sample->ink : sample->color)) /
                   1.5f);
  }
  return MIN(sum, 1);
}

/* Beyond its bones may lie a hand, or else the body, such as a pocket that the hand is in. */
static void add_tip_samples(const IbLimbCost *cost, const IbBone *tip) {
  guint first = cost->own->len;
  add_samples(cost, tip, cost->own);
  for (guint i = cost->own->len; i-- > first;) {
    Sample sample = g_array_index(cost->own, Sample, i);
    if (find_color(cost->others, sample.point, sample.color, FALSE,
                   2 * REACH_RADII * cost->shape->radius) > 0.5f)
      g_array_remove_index(cost->own, i);
  }
}

/* A bone matters if its colours reach the window, or if it may be nearer to a point there than one
 * of the limb's own is. The rest are left out, so that a cut costs no more in a larger skeleton. */
static GArray *list_rivals(const IbLimbShape *shape, IbRect window) {
  IbPoint centre = ib_rect_centre(window);
  float reach = 2 * REACH_RADII * shape->radius;
  for (guint b = 0; b < shape->own->len; b++) {
    const IbBone *bone = &g_array_index(shape->own, IbBone, b);
    reach = MAX(reach, ib_segment_distance(centre, bone->head, bone->tail) + 1);
  }
  reach += ib_norm(ib_point(window.width, window.height));
  GArray *rivals = g_array_new(FALSE, FALSE, sizeof(IbBone));
  for (guint b = 0; b < shape->others->len; b++) {
    const IbBone *bone = &g_array_index(shape->others, IbBone, b);
    g_array_append_vals(rivals, bone, ib_segment_distance(centre, bone->head, bone->tail) < reach);
  }
  return rivals;
}

IbLimbCost *ib_limb_cost_new(const IbFlatArt *art, const IbLimbShape *shape) {
  const IbBone *bones = (IbBone *)shape->own->data, *last = &bones[shape->n - 1];
  IbLimbCost *cost = g_new(IbLimbCost, 1);
  *cost = (IbLimbCost){art,
                       shape,
                       .tip = ib_step(last->tail, ib_unit(ib_bone_vector(last)),
                                      TIP_RADII * shape->radii[shape->n - 1]),
                       .own = g_array_new(FALSE, FALSE, sizeof(Sample)),
                       .others = g_array_new(FALSE, FALSE, sizeof(Sample)),
                       .has_bone = g_new0(gboolean, art->n_regions)};
  for (guint b = 0; b < shape->n; b++)
    cost->window =
        ib_rect_union(cost->window, ib_rect_around((IbPoint[]){bones[b].head, bones[b].tail}, 2,
                                                   REACH_RADII * shape->radii[b]));
  cost->window = ib_rect_intersect(cost->window, art->raster->rect);
  cost->rivals = list_rivals(shape, cost->window);
  for (guint b = 0; b < cost->rivals->len; b++)
    add_samples(cost, &g_array_index(cost->rivals, IbBone, b), cost->others);
  for (guint b = 0; b < shape->own->len; b++)
    add_samples(cost, &bones[b], cost->own);
  for (guint i = 0; i < cost->own->len; i++)
    cost->has_bone[ib_flat_art_region_at(art, g_array_index(cost->own, Sample, i).point)] = TRUE;
  add_tip_samples(cost, &(IbBone){.head = last->tail, .tail = cost->tip});
  return cost;
}

void ib_limb_cost_free(IbLimbCost *cost) {
  g_array_unref(cost->rivals);
  g_array_unref(cost->own);
  g_array_unref(cost->others);
  g_free(cost->has_bone);
  g_free(cost);
}

IbRect ib_limb_cost_window(const IbLimbCost *cost) {
  return cost->window;
}

/* From 1 for a colour that only the limb has, to -1 for one that only the rest has. The body is
 * wider than the limb, and so its colours reach further. */
static float color_vote(const IbLimbCost *cost, IbPoint point, gsize pixel, float radius) {
  gboolean is_line = cost->art->n_inks > 1 && cost->art->lines->values[pixel];
  if ((cost->art->regions[pixel] < 0 && !is_line) || cost->art->is_line_art)
    return 0;
  IbColor color = ib_color_as_seen(cost->art->raster->colors[pixel]);
  return find_color(cost->own, point, color, is_line, REACH_RADII * radius) -
         find_color(cost->others, point, color, is_line, (REACH_RADII + 1) * radius);
}

float ib_limb_cost_vote(const IbLimbCost *cost, IbPoint point) {
  return color_vote(cost, point, ib_rect_index_at(cost->art->raster->rect, point),
                    cost->shape->radius);
}

/* Whether a point lies on the body's side of one of the bones of a limb that is mostly hidden. */
static gboolean is_on_hidden_side(const IbLimbCost *cost, const IbBone *bone, IbPoint point) {
  const IbLimbShape *shape = cost->shape;
  if (shape->join != IB_LIMB_SOCKET || shape->hidden->len == 0 ||
      ib_distance(point, cost->tip) < HAND * ib_bones_length((IbBone *)shape->own->data, shape->n))
    return FALSE;
  IbPoint foot = ib_segment_nearest(point, bone->head, bone->tail);
  return ib_bones_distance(cost->rivals, point) < ib_bones_distance(cost->rivals, foot);
}

/* The distance from the limb's nearest bone, in its radii. Sets that radius. */
static float radii_from_bones(const IbLimbCost *cost, IbPoint point, float *radius) {
  const IbLimbShape *shape = cost->shape;
  float least = G_MAXFLOAT;
  for (guint b = 0; b < shape->own->len; b++) {
    const IbBone *bone = &g_array_index(shape->own, IbBone, b);
    float own = shape->radii[MIN(b, shape->n - 1)],
          radii = ib_segment_distance(point, bone->head, bone->tail) / own;
    radii += is_on_hidden_side(cost, bone, point) ? HIDDEN_SIDE_RADII : 0;
    *radius = radii < least ? own : *radius;
    least = MIN(least, radii);
  }
  return least;
}

/* The body claims what is nearer to its own bones, and the shoulder round a socket. Beyond a seam
 * there is no body, and all belongs to one limb or the other. */
static float loss_at(const IbLimbCost *cost, IbPoint point, float distance) {
  const IbLimbShape *shape = cost->shape;
  float claim = MAX(1 - ib_bones_distance(cost->rivals, point) / (distance + 1), 0);
  if (shape->join == IB_LIMB_SOCKET)
    claim += 1 - ib_ramp(1, 4, ib_distance(point, shape->root.head) / shape->radius);
  return CLAIM_LOSS * claim + (shape->join == IB_LIMB_SEAM ? -0.1f : FAR_LOSS);
}

float ib_limb_cost_gain(const IbLimbCost *cost, IbPoint point, gsize pixel) {
  const IbLimbShape *shape = cost->shape;
  float radius = 1, radii = radii_from_bones(cost, point, &radius);
  float at_tip =
      1 - ib_ramp(0.5f, 2.5f, ib_distance(point, cost->tip) / shape->radii[shape->n - 1]);
  /* The radius includes the outline, and the loss starts within that. */
  float inside = MAX(1 - radii, 0), outside = MAX(radii - 0.9f, 0) * (1 - at_tip);
  float gain = BONE_GAIN * inside * inside + TIP_GAIN * at_tip -
               outside * loss_at(cost, point, radii * radius);
  /* A line goes with the paint beside it, and is not wanted for itself. */
  if (shape->ink_width > 0 && cost->art->lines->values[pixel])
    gain = MIN(gain, 0);
  if (radii < REACH_RADII)
    gain += COLOR_GAIN * color_vote(cost, point, pixel, radius);
  return gain / radius;
}

/* Whether any of the four pixels across a cut has a trace of the outline's colour. */
static gboolean has_ink(const IbFlatArt *art, const IbColor *first, gssize step) {
  for (int i = 0; i < 4; i++)
    if (ib_flat_art_inkiness(art, first[i * step]) > 0.1f)
      return TRUE;
  return FALSE;
}

IbPoint ib_limb_cost_of_cut(const IbLimbCost *cost, int x, int y, int dx, int dy) {
  const IbFlatArt *art = cost->art;
  gssize first = (gssize)ib_rect_index(art->raster->rect, x, y),
         step = (gssize)dy * art->raster->rect.width + dx;
  int regions[] = {art->regions[first], art->regions[first + step]};
  if (regions[0] >= 0 && regions[0] == regions[1])
    return ib_scale(ib_point(1, 1), cost->has_bone[regions[0]] ? 1 : SPLIT_COST);
  /* A soft edge takes a few pixels to change. The border of a region is half clear, however faint.
   */
  const IbColor *at = art->raster->colors + first;
  float contrast =
      MAX(ib_color_distance(at[0], at[step]), ib_color_distance(at[-step], at[2 * step]));
  float edge = ib_mix(EDGE_COST, MAX(regions[0], regions[1]) >= 0 ? 0.5f : 1, likeness(contrast));
  if (cost->shape->ink_width > 0 && !has_ink(art, at - step, step))
    edge = MAX(edge, STRIPE_COST);
  gboolean is_behind = ib_limb_is_behind_at(cost->shape, ib_point(x, y));
  return ib_point(edge + LINE_COST * (regions[!is_behind] < 0),
                  edge + LINE_COST * (regions[is_behind] < 0));
}
