/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Tags are instructions in brackets within a name, such as "crouch (300ms)" or "sky (still)".
 * Strings that are returned are freed with g_free(). */

typedef enum {
  IB_ROLE_UNDECIDED,
  IB_ROLE_KEY,
  IB_ROLE_STILL,
  IB_ROLE_IGNORED,
} IbRole;

/* The disposal method, as GIMP's loader writes it in the names of a GIF's frames. */
typedef enum {
  IB_DISPOSAL_UNSET,
  IB_DISPOSAL_KEEP,  /* "(combine)" */
  IB_DISPOSAL_CLEAR, /* "(replace)" */
  IB_DISPOSAL_UNDO,  /* "(combine) (!)" */
} IbDisposal;

/* Whether the frame is drawn over those before it. */
static inline gboolean ib_disposal_is_patch(IbDisposal disposal) {
  return disposal == IB_DISPOSAL_KEEP || disposal == IB_DISPOSAL_UNDO;
}

typedef struct {
  IbRole role;
  double milliseconds; /* negative if not given */
  double frames;       /* the same, for a time given in frames */
  IbDisposal disposal;
  gboolean continues;  /* "(then)": its track plays after the one below, not at the same time */
  gboolean unreadable; /* something in brackets looks like a time, but cannot be parsed */
} IbTags;

/* If a name has two tags of one kind, the later one counts. */
IbTags ib_tags_parse(const char *name);

static inline gboolean ib_tags_give_time(const IbTags *tags) {
  return tags->milliseconds >= 0 || tags->frames >= 0;
}

/* The time in milliseconds, or a negative value if none is given. */
static inline double ib_tags_time(const IbTags *tags, double frame_rate) {
  return tags->frames >= 0 ? 1000 * tags->frames / frame_rate : tags->milliseconds;
}

/* The name as typed, without its tags. */
char *ib_tags_strip(const char *name);

/* Replaces any role tag in the name with that of `role`, or removes it for IB_ROLE_UNDECIDED. */
char *ib_tags_set_role(const char *name, IbRole role);
