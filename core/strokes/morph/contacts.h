/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* A point of a morph that something holds. It may slide along the morph between the keys. */
typedef struct {
  guint morph;
  double along[2];
  gboolean pinned; /* it is in the same place in both keys */

  /* Sites that touch form a tree, and move as one joint. */
  int parent;     /* the site that it touches, which comes earlier in the list; or -1 */
  IbPoint gap[2]; /* from that site to this, in each key */
  guint joint;
} IbSite;

/* An array of IbSite: where the morphs (IbMorph) touch in both keys, and where they stay put. Ends
 * and corners count as touching within `reach` pixels. A morph with no partner hangs on what it
 * touches in its own key. Joints are numbered from 0. */
GArray *ib_contacts_find(const GPtrArray *morphs, float reach);
