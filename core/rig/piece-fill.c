/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/piece-fill.h"

/* A bone that lies between lines is this much as surely in the piece as one that lies on paint. */
#define ENCLOSED_WORTH 0.7f

/* A piece holds a bone if it has this fraction of its length. */
#define WELL_HELD 0.45f

/* A bone along the edge of a piece fills it this much as well as one down its middle. */
#define OFF_CENTRE 0.375f

/* A capsule is thicker than its art by this share of its length, as bones are drawn by eye. */
#define SLACK 0.06f

/* A piece with this fill gives a capsule half of its thickness, if no other fills it better. */
#define FAINT_FILL 0.23f

/* A hand or a pelvis is looked for this share of a bone's length beyond it. */
#define BEYOND 0.25f

static float held(const IbBoneFit *fit) {
  return fit->covered + ENCLOSED_WORTH * fit->enclosed;
}

gboolean ib_piece_holds(const IbRigPiece *piece, guint bone) {
  return held(&piece->fits[bone]) >= WELL_HELD;
}

static float rate(const IbBoneFit *fit, float length) {
  return held(fit) * ib_mix(OFF_CENTRE, 1, fit->centring) / (1 + fit->radius / (2 * length));
}

IbCapsule *ib_measure_capsules(const IbRigPiece *pieces, guint n, const IbSkeleton *skeleton,
                               const IbBone *rest) {
  IbCapsule *capsules = g_new(IbCapsule, skeleton->n);
  for (guint b = 0; b < skeleton->n; b++) {
    float length = ib_bone_length(&rest[b]), sum = 0, weights = powf(FAINT_FILL, 4);
    for (guint i = 0; i < n; i++) {
      const IbBoneFit *fit = &pieces[i].fits[b];
      float weight = powf(rate(fit, length), 4);
      sum += weight * ib_bone_fit_half_width(fit);
      weights += weight;
    }
    capsules[b] = (IbCapsule){rest[b], sum / weights + SLACK * length};
  }
  return capsules;
}

/* Of several roots, all but the thickest are limbs that were not joined to the spine. */
static guint find_base(const IbSkeleton *skeleton, const IbCapsule *capsules) {
  guint base = skeleton->parents_first[0];
  for (guint b = 0; b < skeleton->n; b++)
    if (skeleton->links[b].parent < 0 && capsules[b].radius > capsules[base].radius)
      base = b;
  return base;
}

static float rate_beyond(const IbMesh *mesh, IbPoint end, IbPoint other_end) {
  IbBoneFit fit = ib_bone_fit_measure(mesh, &(IbBone){end, ib_lerp(end, other_end, -BEYOND), -1});
  return rate(&fit, ib_distance(end, other_end));
}

IbFill *ib_measure_fills(const IbRigPiece *piece, const IbSkeleton *skeleton,
                         const IbCapsule *capsules) {
  IbFill *fills = g_new0(IbFill, skeleton->n);
  guint base = find_base(skeleton, capsules);
  for (guint b = 0; b < skeleton->n; b++) {
    const IbBone *bone = &capsules[b].bone;
    fills[b].along = rate(&piece->fits[b], ib_bone_length(bone));
    if (skeleton->links[b].children == 0)
      fills[b].beyond = rate_beyond(piece->mesh, bone->tail, bone->head);
    if (b == base)
      fills[b].beyond = MAX(fills[b].beyond, rate_beyond(piece->mesh, bone->head, bone->tail));
  }
  return fills;
}
