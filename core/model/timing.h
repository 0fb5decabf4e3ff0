/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"

/* When frames show, on the clock in the scene's settings. Where frames would be shorter than the
 * clock allows, a gap gets fewer of them, evenly spaced, and keeps its time. core/model/spacing.h
 * deals with keys that are themselves too close. Times are rounded to the clock's unit last. */

/* A position counts keys: 0 is the first, and 1.5 halfway in time from the second to the third. */
typedef struct {
  double position;
  int delay;       /* milliseconds, a multiple of the clock's unit, and at least its shortest */
  gboolean is_key; /* the frame on which a key first shows */
} IbFrame;

/* When each key and each frame shows. */
typedef struct {
  GArray *frames; /* IbFrame */
  double
      *key_times; /* milliseconds, as asked for; in a cycle, one more for the return to the first */
  int duration;   /* milliseconds: the sum of the delays */
} IbTiming;

/* Fails, naming the limit, when there would be too many frames. */
IbTiming *ib_timing_new(const IbTrackArt *art, IbWarnings *warnings, GError **error);
void ib_timing_free(IbTiming *timing);

/* Makes the gap that leaves key `first` last through the next `pieces` gaps, which get its time,
 * frames, easing and turns between them. `shares` are where each begins in it, and then 1. */
void ib_timing_split_gap(IbTrackArt *art, guint first, const double *shares, guint pieces,
                         IbWarnings *warnings);

/* Milliseconds from one key to a later one. */
static inline double ib_timing_between(const IbTiming *timing, guint first, guint last) {
  return timing->key_times[last] - timing->key_times[first];
}

static inline const IbFrame *ib_timing_frame(const IbTiming *timing, guint index) {
  return &g_array_index(timing->frames, IbFrame, index);
}

/* The frame's layer name, which GIMP's exporters parse, and which is therefore not translated. */
char *ib_timing_frame_name(const IbTiming *timing, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTiming, ib_timing_free)
