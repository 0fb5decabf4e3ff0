/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/edge-alignment.h"

/* One part of a drawing in a kinematic tree. */
typedef struct {
  IbSimilarity map; /* from the first key to the second */
  int parent;       /* an index, or -1 for the root */
  IbPoint joint;    /* in the first key: where it turns on its parent */
  IbPoint centre;   /* of its edges, likewise */
} IbArticulatedPart;

/* Joins rigid parts by the spanning tree whose joints have the least error. Its root is the first
 * part that stays in place, or else the first. Returns a new array with an IbArticulatedPart for
 * each, in the keys' pixels. A pixel of each edge map is `pixel_sizes` pixels of its key across. */
GArray *ib_articulation_new(const IbEdgeMap *first, const GArray *parts,
                            const float pixel_sizes[2]);

/* Two signs that the wrong parts were paired or joined, in pixels. The slip is the furthest that a
 * joint is pulled apart, as when the left leg of one key is the right leg of the other. The detour
 * is the furthest that a part swings outside the half circle between its two places. */
float ib_articulation_slip(const GArray *articulation);
float ib_articulation_detour(const GArray *articulation);

/* The root's motion. */
IbSimilarity ib_articulation_motion(const GArray *articulation);

/* Takes a part from where it is in the key on that side to where it is at `t`, from 0 to 1, with
 * the root's motion left out, as a trajectory leaves out the global motion. */
IbSimilarity ib_articulation_pose(const GArray *articulation, guint part, int side, float t);
