/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"

/* Decides when frames fall, on the clock in the settings. If frames would be shorter than the clock
 * allows, a gap gets fewer of them, evenly spaced, and keeps its duration. spacing.h deals with
 * keys that are themselves too close. Delays are rounded to the clock's unit last. */

typedef struct {
  double time;     /* milliseconds: the moment of the scene that it shows */
  double position; /* the same, among the lead's keys: see ib_art_time_at() */
  int delay;       /* milliseconds, a multiple of the clock's unit, and at least its shortest */
  gboolean is_key; /* the frame on which a key of the lead first shows */
} IbFrame;

typedef struct {
  GArray *frames;   /* IbFrame */
  double start;     /* milliseconds that the first key waits before it moves */
  int duration;     /* milliseconds: the sum of the delays */
  gboolean is_even; /* it is from ib_timing_new_even() */
} IbTiming;

/* Sets the track's `times` from its gaps. */
void ib_timing_set_key_times(IbTrackArt *art, double start);

/* Frames that fall on the track's keys, and evenly between them. Fails, naming the limit, when
 * there would be too many. */
IbTiming *ib_timing_new(const IbTrackArt *art, IbWarnings *warnings, GError **error);

/* For tracks with clocks of their own: frame n is the scene at n divided by the frame rate, or by
 * the highest rate that the clock allows. None of them counts as a key's. */
IbTiming *ib_timing_new_even(const IbScene *scene, const IbTrackArt *lead, IbWarnings *warnings,
                             GError **error);
void ib_timing_free(IbTiming *timing);

/* Divides the gap that leaves key `first` into `sections` gaps, which share its time, frames and
 * easing, and each have all its turns. The keys between them must be inserted already. `shares` has
 * the start of each section, 0 to 1, and then a final 1. */
void ib_timing_split_gap(IbTrackArt *art, guint first, const double *shares, guint sections,
                         IbWarnings *warnings);

static inline const IbFrame *ib_timing_frame(const IbTiming *timing, guint index) {
  return &g_array_index(timing->frames, IbFrame, index);
}

/* The milliseconds that play before a frame. */
int ib_timing_elapsed(const IbTiming *timing, guint index);

/* The frame's layer name, which GIMP's exporters parse, and which is therefore not translated. */
char *ib_timing_frame_name(const IbTiming *timing, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTiming, ib_timing_free)
