/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/limb-cut.h"
#include "core/rig/skin.h"

/* Where a limb was cut from the body. */
typedef struct {
  IbLimbJoin join;
  IbBone root;    /* the limb's first bone, from the cut onwards */
  float radius;   /* of the limb there; 0 for the body itself */
  guint bones[2]; /* that bone, and the body's nearest */
  IbRect guess;   /* see IbCutLimb */
} IbAttachment;

/* What one bone is to a part. */
typedef struct {
  gboolean moves; /* the part is bound to it */
  gboolean holds; /* it moves the art that a limb's seam or hem is fixed to */
  int rank;       /* of the art on it: greater is in front, and the trunk's is 0 */
} IbPartBone;

/* A limb of a flat drawing, its appendages, or the body that is left. Its three pictures share one
 * mesh, which covers them all, so that the two sides of a limb in line art move as one. All but
 * `paint` may be NULL. */
typedef struct {
  IbTexturedMesh *paint;
  IbTexturedMesh *matte;   /* of line art: the areas that it encloses */
  IbTexturedMesh *backing; /* see IbCutLimb */
  GArray *cloths;          /* IbCloth: of the body */
  IbAttachment attachment;
  IbPartBone bones[]; /* for each bone of the skeleton; at least one moves */
} IbBodyPart;

/* Returns a part with no art yet. The caller sets the attachment and the `n` bones. */
IbBodyPart *ib_body_part_new(guint n);
void ib_body_part_free(IbBodyPart *part);

/* Gives it its art, which must not be empty, rounded to that format. Only line art has a matte. */
void ib_body_part_set_art(IbBodyPart *part, const IbCutLimb *art, gboolean is_line_art,
                          const Babl *format);
