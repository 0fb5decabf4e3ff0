/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/evidence.h"

/* A reading is one way to take the whole image: it puts each candidate in a track. It is an array
 * that has, for each candidate, a number below twice their count, which those of one track share. A
 * candidate that is alone in its track is a still, unless it is stated to be a key.
 *
 * Its score is a labelling energy with label costs: a term for each link between keys, one for each
 * key that looks like a piece of a picture, one for each track, and a prior for the whole. */

/* What the layers of one track say for it. */
typedef struct {
  guint length, stated, visible; /* counts of its layers */
  guint first, last;             /* candidates */
  int series;                    /* or -1 */
  double weight;                 /* the sum of each layer's best link to one before it */
  double net;                    /* the same, less what speaks for each layer being a piece */
  double against;                /* the sum of the negative links alone */
  gboolean has_stranger;         /* some link is to a plainly unlike layer that stands apart */
  gboolean has_scenery;          /* a plain copy comes after that */
  gboolean is_intended;          /* some link is so */
  gboolean has_hold, has_move;   /* some link with a positive weight is unchanged, or is not */
  gboolean has_stated_series;    /* a layer of its series is stated */
  gboolean shares_place;         /* some such link is not apart */
} IbTrackScore;

/* Returns the scores of the tracks by their numbers. Free with g_free(). */
IbTrackScore *ib_score_tracks(IbEvidence *evidence, const guint *reading);

/* In the points of evidence.h: 0 for one picture in which nothing moves, and minus infinity if the
 * image contradicts the reading. It includes a prior, as the user has asked for an animation. */
double ib_score_reading(IbEvidence *evidence, const guint *reading);
