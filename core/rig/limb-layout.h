/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/limb-list.h"
#include "core/rig/limb-seam.h"

/* How the limbs lie in a flat drawing, before any is cut: how thick each is, which is in front, and
 * where each parts from its neighbour. */

typedef struct {
  IbLimb limb;
  IbLimbJoin join;
  guint root;       /* the bone in which it starts */
  IbPoint start;    /* on that bone */
  gboolean is_free; /* some of it lies beyond the start */
  int neighbour;    /* the index of the limb that lies beside it, or -1 */
  int twin;         /* if the body hides most of it, the index of the other of its pair; else -1 */
} IbLaidLimb;

typedef struct {
  guint n;
  IbLaidLimb *limbs; /* from the front */
  float *radii;      /* for each bone of a limb, half its thickness in pixels */
} IbLimbLayout;

/* `limbs` are as ib_list_limbs() gives them, and `fits` say which bones move the art. */
IbLimbLayout *ib_limb_layout_new(const IbSkeleton *skeleton, const IbBone *rest, guint trunk,
                                 const IbFlatArt *art, const IbBoneFit *fits, const GArray *limbs);
void ib_limb_layout_free(IbLimbLayout *layout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLimbLayout, ib_limb_layout_free)
