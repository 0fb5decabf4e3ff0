/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* What strokes, painted objects, bones and the camera have in common as they move.
 *
 * Each goes from one key that shows it to the next that does, passing through any between: that is
 * a span. moment.h says how far through its span it is at a time, after easing. It is carried there
 * by a similarity or an affine map that is spread over time (similarity-tween.h, affine-tween.h),
 * on top of which come the extra turns and the route that the user asked for (detour.h). With
 * smoothing, the spans that meet at a key are given one speed there (spline.h). */
typedef struct {
  guint first, last; /* keys; in a cycle the first key is also counted after the last */
} IbSpan;

/* Finds the span that leaves key `first`, for something that shows in the keys at those indices for
 * which `shows` is true. FALSE if it shows in no later key. */
gboolean ib_span_from(const IbTrackArt *art, guint first,
                      gboolean (*shows)(const IbTrackArt *art, guint index, gconstpointer data),
                      gconstpointer data, IbSpan *span);

static inline gboolean ib_span_covers(IbSpan span, guint gap) {
  return span.first <= gap && gap < span.last;
}

static inline gboolean ib_span_is_one_gap(IbSpan span) {
  return span.last == span.first + 1;
}

/* Whether it passes through no key but skipped ones (ib_key_art_is_skipped()). */
static inline gboolean ib_span_is_direct(const IbTrackArt *art, IbSpan span) {
  return span.last == ib_art_key_after(art, span.first);
}

/* How far the motion is through the span when `share` of its time has passed. It has the easing of
 * its first key, or the matching stretch of that if it starts or ends at a breakdown. */
double ib_span_ease(const IbTrackArt *art, IbSpan span, double share);

/* Milliseconds. */
static inline double ib_span_duration(const IbTrackArt *art, IbSpan span) {
  return art->times[span.last] - art->times[span.first];
}

/* The spans that meet at one key. */
typedef struct {
  GArray *arriving, *leaving; /* guint: their indices */
  gboolean stops;             /* the motion comes to rest there */
} IbJunction;

/* An array of IbJunction, one for each key, for an array of structs that each start with an IbSpan.
 * A span of no length is in none. */
GArray *ib_junctions_find(const IbTrackArt *art, const GPtrArray *spans);
