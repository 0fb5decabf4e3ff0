/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-seam.h"

#include <string.h>

/* The limb is looked at this many times in each of its radii, and at this many places on the way to
 * its neighbour. */
#define STEPS_PER_RADIUS 6
#define LANES 24

/* Within this many lanes of either bone, an edge is a crease. */
#define CREASE_LANES 3

/* Two legs close in on each other gradually. A gap that ends while it is this many lanes wide has
 * met a hem. */
#define BLUNT_LANES 5

/* An edge may be broken for this many steps. */
#define LONGEST_BREAK 3

/* A hem lies within this many radii above the place where two limbs part, or twice that below. */
#define HEM_RADII 1.5f

/* A coat reaches this many radii up the trunk from a limb's joint. */
#define COAT_RADII 3

/* The bone that lies beside a point of another, on the side that `way` points to. Sets `width` to
 * the distance to it. NULL if there is none. */
static const IbBone *find_neighbour(IbPoint from, IbPoint way, const IbBone *own,
                                    const GArray *bones, float *width) {
  const IbBone *nearest = NULL;
  for (const IbBone *bone = (IbBone *)bones->data; bone < (IbBone *)bones->data + bones->len;
       bone++) {
    IbPoint vector = ib_bone_vector(bone), offset = ib_sub(bone->head, from);
    if (!ib_bones_run_together(bone, own))
      continue;
    float distance = ib_cross(offset, vector) / ib_cross(way, vector),
          along = ib_cross(offset, way) / ib_cross(way, vector);
    if (distance >= 0 && along >= 0 && along <= 1 && (!nearest || distance < *width)) {
      nearest = bone;
      *width = distance;
    }
  }
  return nearest;
}

/* Sets whether each lane has a gap, a line or a change of colour. None has if the art is unbroken
 * and has more than `most` edges, as those are pleats or a pattern. Returns the width of the gap,
 * in lanes. */
static int find_edges(const IbFlatArt *art, IbPoint from, IbPoint to, int most, gboolean *edges) {
  int each = (int)(ib_distance(from, to) / LANES) + 1, regions = 0, last = -1, gap = 0;
  for (int i = CREASE_LANES * each; i < (LANES - CREASE_LANES) * each; i++) {
    IbPoint point = ib_lerp(from, to, (float)i / (LANES * each));
    int region = ib_flat_art_region_at(art, point);
    edges[i / each] |= region < 0 || (regions > 0 && region != last);
    regions += region >= 0 && region != last;
    gap += !ib_mask_has_point(art->silhouette, point);
    last = region;
  }
  if (regions > most + 1 && gap == 0)
    memset(edges, 0, LANES * sizeof *edges);
  return (gap + each - 1) / each;
}

/* Follows the edges between two limbs by one step. `breaks` has the steps since each lane last had
 * one. Returns whether any goes on. */
static gboolean follow_edges(const gboolean *edges, int *breaks) {
  gboolean goes_on = FALSE;
  int before = breaks[CREASE_LANES];
  for (int lane = CREASE_LANES; lane < LANES - CREASE_LANES; lane++) {
    int least = MIN(MIN(before, breaks[lane]), breaks[MIN(lane + 1, LANES - CREASE_LANES - 1)]);
    gboolean has_one = least <= LONGEST_BREAK && edges[lane];
    before = breaks[lane];
    breaks[lane] = has_one ? 0 : breaks[lane] + 1;
    goes_on |= has_one;
  }
  return goes_on;
}

/* Follows what parts the limb from its neighbour on one side, from the tip upwards, to where it
 * ends. A pleat is not followed, as it does not lead on from the gap between the two. */
static IbSeam find_parting(const IbFlatArt *art, const IbBone *bones, guint n, float radius,
                           const GArray *others, float side) {
  float length = ib_bones_length(bones, n), parting = length;
  float step = MAX(MAX(radius / STEPS_PER_RADIUS, 1), length / 1024);
  int breaks[LANES] = {0}, joined = 0, gap = 0;
  gboolean has_hem = FALSE;
  const IbBone *uppermost = NULL;
  for (int i = (int)(length / step); i >= 0; i--) {
    guint bone;
    float width = 0;
    IbPoint at = ib_bones_point(bones, n, i * step, &bone);
    IbPoint way = ib_scale(ib_perpendicular(ib_unit(ib_bone_vector(&bones[bone]))), side);
    const IbBone *neighbour = find_neighbour(at, way, &bones[bone], others, &width);
    /* Where one limb lies over the other, there is nothing between them to stretch. */
    if (!neighbour || width < radius || width > ib_flat_art_span(art))
      continue;
    uppermost = neighbour;
    gboolean edges[LANES] = {0};
    /* Trousers may have a crease beside their inseam, but above a hem two lines are folds. */
    int lanes = find_edges(art, at, ib_step(at, way, width), has_hem ? 1 : 2, edges);
    has_hem = lanes == 0 && (has_hem || gap >= BLUNT_LANES);
    gap = MAX(lanes, gap - 2);
    if (follow_edges(edges, breaks)) {
      parting = i * step;
      joined = 0;
    } else {
      joined++;
      if (parting == length)
        memset(breaks, 0, sizeof breaks);
    }
  }
  return (IbSeam){.length = joined > LONGEST_BREAK ? parting : 0, .neighbour = uppermost};
}

/* Whether the bones pass over a region between two distances along them. */
static gboolean passes_over(const IbFlatArt *art, const IbBone *bones, guint n, int region,
                            float from, float to) {
  guint bone;
  for (int i = (int)MAX(from, 0); region >= 0 && i < to; i++)
    if (ib_flat_art_region_at(art, ib_bones_point(bones, n, i, &bone)) == region)
      return TRUE;
  return FALSE;
}

/* The distance along the bones, nearest to the parting, at which they pass into another region or
 * leave the art; or -1. A stripe is no hem, as it has the same region on both sides. */
static float find_hem(const IbFlatArt *art, const IbBone *bones, guint n, float parting,
                      float radius) {
  float reach = HEM_RADII * radius + art->ink_width;
  int last = -1, hem = -1;
  for (int i = (int)MAX(parting - reach, 0); i < parting + 2 * reach; i++) {
    guint bone;
    IbPoint point = ib_bones_point(bones, n, i, &bone);
    int region = ib_flat_art_region_at(art, point);
    if (region < 0 && ib_mask_has_point(art->silhouette, point))
      continue;
    if (last >= 0 && region != last && (hem < 0 || fabsf(i - parting) < fabsf(hem - parting)) &&
        !passes_over(art, bones, n, last, i, i + 2 * reach) &&
        !passes_over(art, bones, n, region, i - 2 * reach, i))
      hem = i;
    last = region;
  }
  return hem;
}

/* The distance at which a bone comes out from under a region that goes on up the trunk, or -1. */
static float find_coat_hem(const IbFlatArt *art, const IbBone *bone, float radius) {
  IbPoint way = ib_unit(ib_bone_vector(bone)),
          above = ib_step(bone->head, way, -COAT_RADII * radius);
  float length = MIN(ib_bone_length(bone), ib_flat_art_span(art));
  int coat = -1, hem = -1;
  for (int i = 0; i < length; i++) {
    int region = ib_flat_art_region_at(art, ib_step(bone->head, way, i));
    coat = coat >= 0 ? coat : region;
    hem = region < 0 ? hem : region == coat ? -1 : hem < 0 ? i : hem;
  }
  for (int i = -2 * (int)radius; hem >= 0 && i <= 2 * (int)radius; i++)
    if (ib_flat_art_region_at(art, ib_step(above, ib_perpendicular(way), i)) == coat)
      return hem;
  return -1;
}

/* Whether a gap shows between two bones at that distance along them. */
static gboolean is_open(const IbFlatArt *art, const IbBone *a, const IbBone *b, float distance) {
  guint bone;
  IbPoint from = ib_bones_point(a, 1, distance, &bone), to = ib_bones_point(b, 1, distance, &bone);
  for (int lane = 0; lane < 2 * LANES; lane++)
    if (!ib_mask_has_point(art->silhouette, ib_lerp(from, to, lane / (2.0f * LANES))))
      return TRUE;
  return FALSE;
}

IbSeam ib_limb_seam(const IbFlatArt *art, const IbBone *bones, guint n, float radius,
                    const GArray *others) {
  IbSeam left = find_parting(art, bones, n, radius, others, 1),
         right = find_parting(art, bones, n, radius, others, -1);
  IbSeam seam = left.length > right.length || !right.neighbour ? left : right;
  if (!seam.neighbour)
    return (IbSeam){.join = IB_LIMB_SOCKET};
  /* A scale that the two limbs share lets them find the same hem. */
  float scale = MAX(radius, ib_distance(bones->head, seam.neighbour->head) / 3);
  float hem = seam.length > 0 ? find_hem(art, bones, n, seam.length, scale) : -1;
  /* An open coat may cover just one of the two bones. */
  float coat = MAX(find_coat_hem(art, bones, radius), find_coat_hem(art, seam.neighbour, radius));
  if (hem < 0 && coat > seam.length &&
      !is_open(art, bones, seam.neighbour, (coat + seam.length) / 2))
    hem = coat;
  return hem >= 0 ? (IbSeam){IB_LIMB_HEM, hem, seam.neighbour}
                  : (IbSeam){IB_LIMB_SEAM, MAX(seam.length, radius), seam.neighbour};
}
