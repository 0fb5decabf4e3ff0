/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/segment-pairs.h"

#include "core/geom/assignment.h"

/* The least and greatest share of the drawing that a limb's segment covers. The first also bounds
 * the number of segments that are compared. */
#define MIN_SHARE 0.004
#define MAX_SHARE 0.3

/* How far two segments' colours may be apart, and by what factor their areas may differ. */
#define SAME_COLOR 0.1f
#define AREA_CHANGE 1.3

/* The share of a shape that a rigid motion must lay on its partner. A limb that bends at a joint
 * overlaps less, but keeps its area to within a smaller factor. */
#define RIGID_OVERLAP 0.72f
#define BENT_OVERLAP 0.35f
#define BENT_AREA_CHANGE 1.12

/* The gains in overlap for which a rotation is preferred to a shift, and for which it may carry a
 * limb away from its joint. */
#define TURNED_WIN 0.07f
#define REVERSED_WIN 0.25f

gboolean ib_shapes_match(float overlap, gsize area, gsize other_area) {
  gboolean keeps_area = MAX(area, other_area) <= BENT_AREA_CHANGE * MIN(area, other_area);
  return overlap >= (keeps_area ? BENT_OVERLAP : RIGID_OVERLAP);
}

float ib_segment_agreement(IbSegmentation *const keys[2], int side, int label, IbAffine map) {
  g_autoptr(GArray) points = ib_segment_sample(keys[side], label);
  float count = 0;
  for (const IbPoint *p = (IbPoint *)points->data; p < (IbPoint *)points->data + points->len; p++)
    count += ib_color_miss2(ib_raster_sample(keys[side]->colors, *p),
                            ib_raster_sample(keys[!side]->colors, ib_affine_apply(map, *p))) <
             glm_pow2(2 * SAME_COLOR);
  return count / MAX(points->len, 1);
}

/* How a rigid motion takes a segment to another. Distances are from the body's motion. */
typedef struct {
  IbAffine map;
  float overlap;
  float mean;  /* pixels that its points move */
  float least; /* the same for the point that moves least, of those near its ends */
} Motion;

static Motion try_motion(const GArray *points, const IbSegmentation *other, int label, IbAffine map,
                         IbAffine body) {
  Motion motion = {map, .least = G_MAXFLOAT};
  IbPoint centre = ib_moments_centre(&ib_segment(other, label)->moments);
  float radius = ib_moments_radius(&ib_segment(other, label)->moments);
  for (const IbPoint *p = (IbPoint *)points->data; p < (IbPoint *)points->data + points->len; p++) {
    IbPoint there = ib_affine_apply(map, *p);
    float distance = ib_distance(there, ib_affine_apply(body, *p));
    motion.overlap += (float)(ib_segment_at(other, there) == label) / points->len;
    motion.mean += distance / points->len;
    if (ib_distance(there, centre) > radius)
      motion.least = MIN(motion.least, distance);
  }
  return motion;
}

static float axis_of(const IbSegment *segment) {
  IbAffine frame = ib_moments_frame(&segment->moments);
  return atan2f(2 * frame.x.y, frame.x.x - frame.y.y) / 2;
}

/* Tries a shift, and the two rotations that align the long axes. Of two rotations that fit alike,
 * it takes the one under which an end stays put, as a limb does at its joint. */
static Motion find_motion(IbSegmentation *const keys[2], const int labels[2], IbAffine body) {
  const IbSegment *from = ib_segment(keys[0], labels[0]), *to = ib_segment(keys[1], labels[1]);
  g_autoptr(GArray) points = ib_segment_sample(keys[0], labels[0]);
  float turn = axis_of(to) - axis_of(from), angles[] = {0, turn, turn + IB_PI};
  Motion motions[3];
  for (int i = 0; i < 3; i++) {
    IbSimilarity rigid = ib_similarity_through(
        ib_polar(1, angles[i]), ib_moments_centre(&from->moments), ib_moments_centre(&to->moments));
    motions[i] = try_motion(points, keys[1], labels[1], ib_affine_of(rigid), body);
  }
  float lead = motions[2].overlap - motions[1].overlap;
  Motion turned =
      motions[1 + (fabsf(lead) > REVERSED_WIN ? lead > 0 : motions[2].least < motions[1].least)];
  return turned.overlap > motions[0].overlap + TURNED_WIN ? turned : motions[0];
}

static gboolean could_be_limb(const IbSegmentation *key, int label) {
  guint area = ib_segment(key, label)->area;
  return area >= MIN_SHARE * key->mass && area <= MAX_SHARE * key->mass;
}

static gboolean look_alike(const IbSegment *a, const IbSegment *b) {
  return MAX(a->area, b->area) <= AREA_CHANGE * MIN(a->area, b->area) &&
         ib_color_miss2(ib_moments_color(&a->moments), ib_moments_color(&b->moments)) <
             SAME_COLOR * SAME_COLOR;
}

/* About the width of the segment across its long axis, in pixels. */
static float width_of(const IbSegment *segment) {
  return segment->area / (4 * ib_moments_radius(&segment->moments));
}

GArray *ib_segment_pairs_find(IbSegmentation *const keys[2], IbAffine body) {
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(IbCandidate));
  g_autoptr(GArray) motions = g_array_new(FALSE, FALSE, sizeof(Motion));
  int rows = (int)keys[0]->segments->len, columns = (int)keys[1]->segments->len;
  float size = hypotf(keys[0]->colors->rect.width, keys[0]->colors->rect.height);
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns && could_be_limb(keys[0], i); j++) {
      if (!look_alike(ib_segment(keys[0], i), ib_segment(keys[1], j)))
        continue;
      Motion motion = find_motion(keys, (int[]){i, j}, body);
      IbCandidate candidate = {i, j, motion.overlap - motion.mean / size};
      if (candidate.gain > 0 && ib_shapes_match(motion.overlap, ib_segment(keys[0], i)->area,
                                                ib_segment(keys[1], j)->area)) {
        g_array_append_val(candidates, candidate);
        g_array_append_val(motions, motion);
      }
    }

  g_autofree int *chosen =
      ib_assign(rows, columns, (IbCandidate *)candidates->data, candidates->len);
  GArray *pairs = g_array_new(FALSE, FALSE, sizeof(IbSegmentPair));
  for (int i = 0; i < rows; i++) {
    const Motion *motion = chosen[i] < 0 ? NULL : &g_array_index(motions, Motion, chosen[i]);
    if (motion && motion->mean > width_of(ib_segment(keys[0], i)) / 2) {
      int partner = (int)g_array_index(candidates, IbCandidate, chosen[i]).column;
      g_array_append_vals(pairs, &(IbSegmentPair){{i, partner}, motion->map}, 1);
    }
  }
  return pairs;
}
