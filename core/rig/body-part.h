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

/* A limb of a flat drawing, or the body that is left. All but `pixels` may be NULL. */
typedef struct {
  IbPixels *pixels;
  IbPixels *matte;   /* of line art: the areas that it encloses */
  IbPixels *backing; /* see IbCutLimb */
  IbPixels *solid;   /* the three together, if there is more than one */
  GArray *cloths;    /* IbCloth: of the body */
  IbAttachment attachment;
  IbPartBone bones[]; /* for each bone of the skeleton; at least one moves */
} IbBodyPart;

/* Stores the art in that format. Only line art has a matte. The caller sets the attachment and the
 * `n` bones. Returns NULL if the art is empty. */
IbBodyPart *ib_body_part_new(const IbCutLimb *art, gboolean is_line_art, const Babl *format,
                             guint n);
void ib_body_part_free(IbBodyPart *part);
