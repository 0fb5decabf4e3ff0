/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-radius.h"

#include "core/geom/quantile.h"
#include "core/rig/limb-shape.h"

#define RADIUS_SAMPLES 15

/* Inner lines make a limb seem thinner than it is, so its radius is above the median. */
#define RADIUS_QUANTILE 0.65f

/* The distance along a ray to the silhouette, if that is within `room`, as the edges before it are
 * then only a pattern. Otherwise it is that to the far side of the first edge, which in outlined
 * art must be a line, as a stripe is not. */
static float cast(const IbFlatArt *art, IbPoint from, IbPoint way, float room) {
  int distance = 0, last = -1, limit = (int)ib_flat_art_span(art) / 8, edge = limit;
  gboolean is_parted = art->ink_width == 0;
  for (gboolean has_begun = FALSE; distance < MIN(MAX(edge, room), limit); distance++) {
    IbPoint point = ib_step(from, way, distance);
    if (!ib_mask_has_point(art->silhouette, point))
      return distance;
    int region = ib_flat_art_region_at(art, point);
    is_parted |= has_begun && ib_flat_art_inkiness(art, ib_flat_art_color_at(art, point)) > 0.25f;
    edge = is_parted && has_begun && region >= 0 && region != last ? MIN(edge, distance) : edge;
    has_begun |= region >= 0;
    last = region;
  }
  return edge;
}

float ib_limb_radius(const IbFlatArt *art, const IbBone *bone, const GArray *others) {
  IbPoint across = ib_perpendicular(ib_unit(ib_bone_vector(bone)));
  float radii[RADIUS_SAMPLES];
  for (int i = 0; i < RADIUS_SAMPLES; i++) {
    IbPoint at = ib_bones_sample(bone, i, RADIUS_SAMPLES);
    float room = ib_bones_distance(others, at) / 2;
    float left = cast(art, at, across, room), right = cast(art, at, ib_scale(across, -1), room);
    /* The further edge may well be the body's far side. */
    float nearer = MIN(left, right);
    radii[i] = (nearer + MIN(MAX(left, right), MAX(room, nearer))) / 2;
  }
  return MAX(ib_quantile(radii, RADIUS_SAMPLES, RADIUS_QUANTILE), 2);
}
