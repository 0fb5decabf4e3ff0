/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* Where strokes touch or overlap in both keys, and so must stay together between them. */

/* A point that a morph carries: one of its own, plus an offset that turns with it there. */
typedef struct {
  int morph;         /* its index; -1 for the canvas, whose offsets are positions */
  double along[2];   /* in each key; they differ if it slides */
  IbPoint offset[2]; /* in each key, in pixels */
  float turn;        /* radians */
} IbAttachment;

/* Two attachments that are at one point in both keys, and should be so throughout. */
typedef struct {
  IbAttachment own, host;
  float weight;         /* 1 for an exact joint, and less the more the two have slipped */
  gboolean is_junction; /* `own` is an end of an open line, which may be moved to meet its host */
} IbContact;

/* Returns a new array of IbContact for the morphs (IbMorph), whose blends must be set:
 * - the end of a line that is within `reach` pixels of another;
 * - a hole in its outline, and a stroke that overlaps a larger outline at a point where the two
 *   move alike, such as a shoulder;
 * - a point that stays where it is while the rest of its stroke turns or bends.
 * An unmatched stroke need only touch in its own key, and is never a host to a paired one. */
GArray *ib_contacts_find(const GPtrArray *morphs, float reach);
