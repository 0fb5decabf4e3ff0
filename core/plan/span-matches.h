/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/motion/span.h"

/* The matches of a track's spans, each of which is computed when it is first needed. Smoothing
 * makes each span depend on its neighbours, so with that setting all are matched together. Any
 * number of threads may share the matches. */
typedef struct IbSpanMatches IbSpanMatches;

/* How a kind of span is matched. */
typedef struct {
  gpointer (*match)(guint index, gpointer data);
  void (*smooth)(const GPtrArray *matches, gpointer data); /* adjusts all spans' matches */
  GDestroyNotify destroy;
} IbSpanMatcher;

/* Which gaps of a track the frames fall in. */
typedef struct {
  gboolean *is_crossed; /* for each gap: whether a frame shows something between its keys */
  guint *last_frame;    /* for each gap: the last frame that is in it; 0 if none is */
} IbGapUse;

/* It borrows all its arguments. `spans` points to structs that each start with an IbSpan. */
IbSpanMatches *ib_span_matches_new(const IbTrackArt *art, const GPtrArray *spans,
                                   const IbGapUse *use, const IbSpanMatcher *matcher,
                                   gpointer data);
void ib_span_matches_free(IbSpanMatches *matches);

/* The span's match, which lasts as long as the reference that is added to `held` (GBytes). */
gconstpointer ib_span_matches_get(IbSpanMatches *matches, guint index, GPtrArray *held);

/* Matches, in parallel, every span that some frame needs. */
void ib_span_matches_prepare(IbSpanMatches *matches);

/* Has that return once the spans that it has begun are matched. */
void ib_span_matches_stop_preparing(IbSpanMatches *matches);

/* Drops the matches of the spans whose last frame is that one. Smoothed matches are kept. */
void ib_span_matches_drop_until(IbSpanMatches *matches, guint frame);

guint ib_span_matches_count_made(IbSpanMatches *matches);
