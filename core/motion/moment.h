/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/motion/span.h"

/* A time, as one track has it. */
typedef struct {
  guint gap;
  const IbKeyArt *keys[2]; /* either side */
  double time;             /* milliseconds, within the track's own gaps */
  float t;                 /* how far through the gap, after easing */

  /* The plan sets these. */
  gboolean is_viewed;      /* a camera shows something other than the whole canvas */
  gboolean skips_matching; /* it is a frame of a gap that has no in-between */
} IbMoment;

/* After its last key, a track starts again if it is a cycle, and otherwise holds. */
static inline IbMoment ib_moment_at(const IbTrackArt *art, double time) {
  guint gaps = ib_art_gaps(art);
  if (art->settings.loop == IB_LOOP_CYCLE && time > art->times[gaps] + IB_TIME_EPSILON)
    time = art->times[0] + fmod(time - art->times[0], art->times[gaps] - art->times[0]);
  double position = art->keys->len > 1 ? ib_art_position_at(art, time) : 0;
  guint gap = MIN((guint)position, gaps - 1);
  const IbKeyArt *from = ib_art_key(art, gap);
  return (IbMoment){gap,
                    {from, ib_art_key_at(art, gap + 1)},
                    ib_art_time_at(art, position),
                    .t = ib_gap_ease(&from->gap, position - gap)};
}

/* How far the moment is through a span, after easing. What passes through keys keeps its own time,
 * with the first key's easing. */
static inline float ib_moment_within(const IbTrackArt *art, const IbMoment *moment, IbSpan span) {
  return ib_span_is_one_gap(span)
             ? moment->t
             : ib_ease(ib_art_key(art, span.first)->gap.easing,
                       (moment->time - art->times[span.first]) / ib_span_duration(art, span));
}

/* Whether a key is shown exactly at this moment. */
static inline gboolean ib_moment_is_key(const IbMoment *moment) {
  return moment->t == 0 || moment->t == 1;
}

static inline const IbKeyArt *ib_moment_nearer_key(const IbMoment *moment) {
  return moment->keys[moment->t >= 0.5f];
}
