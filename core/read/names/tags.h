/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Tags are notes in brackets within a name: "crouch (300ms)", "sky (still)". */

typedef enum {
  IB_ROLE_UNDECIDED,
  IB_ROLE_KEY,
  IB_ROLE_STILL,
  IB_ROLE_IGNORED,
} IbRole;

/* What becomes of the frame before this one, as GIMP notes it on the frames of a GIF. */
typedef enum {
  IB_DISPOSAL_UNSAID,
  IB_DISPOSAL_KEEP,  /* "(combine)" */
  IB_DISPOSAL_CLEAR, /* "(replace)" */
  IB_DISPOSAL_UNDO,  /* "(combine) (!)" */
} IbDisposal;

typedef struct {
  IbRole role;
  double milliseconds; /* negative if not given */
  double frames;       /* the same, for a time given in frames */
  IbDisposal disposal;
  gboolean follows;    /* "(then)": its series comes after the one below, and not beside it */
  gboolean unreadable; /* something in brackets looks like a time, but is none */
} IbTags;

/* Of two tags of one kind, the later counts. */
IbTags ib_tags_parse(const char *name);

static inline gboolean ib_tags_give_time(const IbTags *tags) {
  return tags->milliseconds >= 0 || tags->frames >= 0;
}

/* In milliseconds; negative if none is given. */
static inline double ib_tags_time(const IbTags *tags, double frame_rate) {
  return tags->frames >= 0 ? 1000 * tags->frames / frame_rate : tags->milliseconds;
}

/* The name as typed, less its tags. */
char *ib_tags_strip(const char *name);

/* The name with that role's tag in place of any other; with none for IB_ROLE_UNDECIDED. */
char *ib_tags_set_role(const char *name, IbRole role);
