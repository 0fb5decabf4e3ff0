/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Times as people type them in a name: "300ms", "0,3 s", "1min 30s", "2 Sekunden" or "8 frames".
 * The text is in lower case, with no spaces at its ends. */

/* A time in one of two units. The other is negative, and both are if no time is given. */
typedef struct {
  double milliseconds, frames;
} IbTagTime;

static inline gboolean ib_tag_time_is_given(IbTagTime time) {
  return time.milliseconds >= 0 || time.frames >= 0;
}

/* Milliseconds, or a negative value if none is given. */
static inline double ib_tag_time_ms(IbTagTime time, double frame_rate) {
  return time.frames >= 0 ? 1000 * time.frames / frame_rate : time.milliseconds;
}

/* Returns whether the text is nothing but numbers with units. It then sets `time` to their sum, or
 * else sets `unreadable`, as it does for "2-3 s" and for frames beside another unit. */
gboolean ib_time_parse(const char *text, IbTagTime *time, gboolean *unreadable);

/* Whether text that cannot be parsed was probably meant to give a time, as "hold 300ms", "1:30" and
 * "0.5" were, and "2 legs" was not. */
gboolean ib_time_is_mentioned(const char *text);
