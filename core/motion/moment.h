/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/motion/span.h"

/* A time, as one track has it. It lies between two keys, which are not skipped ones
 * (ib_key_art_is_skipped()) unless it is exactly on such a key. */
typedef struct {
  guint gap, end;          /* the indices of those keys, as in an IbSpan */
  const IbKeyArt *keys[2]; /* the keys themselves */
  double time;             /* milliseconds, within the track's own gaps */
  float t;                 /* how far from one to the other, after easing */

  /* The plan sets these. */
  gboolean is_viewed;      /* a camera or a transform shows it other than as it is drawn */
  gboolean is_rest;        /* a figure is shown in its rest pose */
  gboolean skips_matching; /* it is a frame of a gap that has no in-between */
} IbMoment;

/* `time` is among the track's keys, and is limited to them. */
static inline IbMoment ib_moment_at(const IbTrackArt *art, double time) {
  guint gaps = ib_art_gaps(art);
  double position = art->keys->len > 1 ? ib_art_position_at(art, time) : 0;
  guint gap = MIN((guint)position, gaps - 1);
  if (position != floor(position) && ib_key_art_is_skipped(ib_art_key(art, gap)))
    gap = ib_art_key_before(art, gap);
  IbMoment moment = {gap, ib_art_key_after(art, gap), .time = ib_art_time_at(art, position)};
  IbSpan span = {gap, moment.end};
  moment.keys[0] = ib_art_key(art, gap);
  moment.keys[1] = ib_art_key_at(art, moment.end);
  moment.t = ib_span_ease(art, span, (moment.time - art->times[gap]) / ib_span_duration(art, span));
  return moment;
}

/* The same for a time on the scene's clock. */
static inline IbMoment ib_moment_in_scene(const IbTrackArt *art, double time) {
  return ib_moment_at(art, ib_track_time(&art->clock, time).time);
}

/* How far the moment is through a span that covers it, after easing. A span that passes through
 * keys is eased once over its whole duration, and ignores the easing of those keys. */
static inline float ib_moment_within(const IbTrackArt *art, const IbMoment *moment, IbSpan span) {
  if (span.first == moment->gap && span.last == moment->end)
    return moment->t;
  return ib_span_ease(art, span,
                      (moment->time - art->times[span.first]) / ib_span_duration(art, span));
}

/* Whether a key is shown exactly at this moment. */
static inline gboolean ib_moment_is_key(const IbMoment *moment) {
  return moment->t == 0 || moment->t == 1;
}

static inline const IbKeyArt *ib_moment_nearer_key(const IbMoment *moment) {
  return moment->keys[moment->t >= 0.5f];
}
