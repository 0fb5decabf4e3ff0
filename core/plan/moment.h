/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/timing.h"

/* A position, worked out. */
typedef struct {
  guint gap;
  const IbKeyArt *keys[2]; /* either side */
  double time;             /* milliseconds */
  float t;                 /* how far through the gap, after easing */
} IbMoment;

static inline IbMoment ib_moment_at(const IbTrackArt *art, const IbTiming *timing,
                                    double position) {
  guint gap = (guint)CLAMP(position, 0, ib_art_gaps(art) - 1);
  double share = CLAMP(position - gap, 0, 1);
  const double *times = timing->key_times + gap;
  const IbKeyArt *from = ib_art_key(art, gap), *to = ib_art_key(art, ib_art_next(art, gap));
  return (IbMoment){
      gap, {from, to}, (1 - share) * times[0] + share * times[1], ib_gap_ease(&from->gap, share)};
}

/* How far the moment is, after easing, from one key to a later one. What passes through the keys
 * between keeps its own time, with the first key's easing. */
static inline float ib_moment_within(const IbTrackArt *art, const IbTiming *timing,
                                     const IbMoment *moment, guint first, guint last) {
  const double *times = timing->key_times;
  return last == first + 1 ? moment->t
                           : ib_ease(ib_art_key(art, first)->gap.easing,
                                     (moment->time - times[first]) / (times[last] - times[first]));
}

/* Whether a key is shown exactly at this moment. */
static inline gboolean ib_moment_is_key(const IbMoment *moment) {
  return moment->t == 0 || moment->t == 1;
}

static inline const IbKeyArt *ib_moment_nearer_key(const IbMoment *moment) {
  return moment->keys[moment->t >= 0.5f];
}
