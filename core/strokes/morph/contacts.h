/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* A point of a morph that touches another, or is fixed on the canvas. It may slide along the morph
 * between the keys, so `along` (see IbMorph) has a value for each. */
typedef struct {
  guint morph;
  double along[2];
  gboolean pinned; /* it has the same position in both keys */

  /* Sites that touch form a tree, and move as one joint. */
  int parent;     /* the site that it touches, which comes earlier in the list; or -1 */
  IbPoint gap[2]; /* from that site to this, in each key */
  guint joint;
} IbSite;

/* Returns a new array of IbSite, in order of joint, for the points where the morphs (IbMorph) touch
 * in both keys, and for their fixed ends and corners. An end or corner touches a line within
 * `reach` pixels. An unmatched stroke need only touch in its own key. Joints are numbered from
 * 0. */
GArray *ib_contacts_find(const GPtrArray *morphs, float reach);
