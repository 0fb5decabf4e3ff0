/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/names/times.h"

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
  IbTagTime time; /* until the next key */
  IbDisposal disposal;
  IbTagTime at;        /* "(at 2s)": when its track starts */
  gboolean loops;      /* "(loop)" */
  gboolean is_rest;    /* "(rest)": it is a figure's art and rest pose, and is on no frame */
  gboolean cuts;       /* "(cut)": its track has no in-betweens */
  gboolean continues;  /* "(then)": its track plays after the one below, not at the same time */
  gboolean is_folder;  /* "(folder)": a group whose layers are read as if they were outside it */
  gboolean unreadable; /* something in brackets looks like a time, but cannot be parsed */
  gboolean unreadable_start; /* the same after "at", as in "(at 2)" */
} IbTags;

/* If a name has two tags of one kind, the later one counts. */
IbTags ib_tags_parse(const char *name);

static inline gboolean ib_tags_give_time(const IbTags *tags) {
  return ib_tag_time_is_given(tags->time);
}

/* Whether they say how a track plays. */
static inline gboolean ib_tags_state_track(const IbTags *tags) {
  return ib_tag_time_is_given(tags->at) || tags->loops || tags->cuts || tags->is_rest;
}

/* The time in milliseconds, or a negative value if none is given. */
static inline double ib_tags_time(const IbTags *tags, double frame_rate) {
  return ib_tag_time_ms(tags->time, frame_rate);
}

/* The name as typed, without its tags. */
char *ib_tags_strip(const char *name);

/* Whether `next` has a start, and another one than `first` has. A copy of a layer keeps its tags,
 * and so does not start a new track. */
static inline gboolean ib_tags_restart(const IbTags *first, const IbTags *next) {
  return ib_tag_time_is_given(next->at) &&
         (next->at.milliseconds != first->at.milliseconds || next->at.frames != first->at.frames);
}

/* The tags of the name that say how its track plays, each in brackets and after a space. */
char *ib_tags_of_track(const char *name);

/* The name without those tags. */
char *ib_tags_strip_track(const char *name);

/* Replaces any role tag in the name with that of `role`, or removes it for IB_ROLE_UNDECIDED. */
char *ib_tags_set_role(const char *name, IbRole role);
