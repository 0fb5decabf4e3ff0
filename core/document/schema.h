/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/settings.h"

/* The animation document holds what names and ink cannot say, such as easings, forced pairs, styles
 * and bone weights. It is JSON in a parasite of the image; docs/reference.md describes each member.
 * Scripts refer to layers and paths by name, but the stored form uses persistent ids, so that it
 * survives renaming.
 *
 * 1. text.h parses and prints the JSON.
 * 2. check.h validates it against the tables in this file; color.h parses its colours, and
 *    check-tracks.h checks that its tracks agree with each other.
 * 3. store.h replaces names by ids, and load.h does the reverse. Both use references.h and
 *    item-ids.h.
 *    image-changes.h makes coordinates follow an image that was scaled, cropped or flipped.
 * 4. settings.h reads and writes the settings that are kept in its "editor" member.
 *
 * Saved images must stay readable: a release may add members, but any other change needs a new
 * version. */

#define IB_DOCUMENT_VERSION 1

/* The name of the image's parasite. */
#define IB_DOCUMENT_PARASITE "inbetween-document"

typedef enum {
  IB_VALUE_NUMBER,  /* from `least` to `most` */
  IB_VALUE_WHOLE,   /* likewise */
  IB_VALUE_NUMBERS, /* a list of one or more of them */
  IB_VALUE_DASHES,  /* an even list of up to IB_MAX_DASHES of them, which may be empty */
  IB_VALUE_POINT,   /* a list of two of them */
  IB_VALUE_SCALE,   /* one of them, or a list of two */
  IB_VALUE_CURVE,   /* a list of four of them, of which the first and third are from 0 to 1 */
  IB_VALUE_BOOLEAN,
  IB_VALUE_TEXT,
  IB_VALUE_TRACK, /* a track's name, or null */
  IB_VALUE_WORD,  /* one of `words` */
  IB_VALUE_COLOR,
  IB_VALUE_ITEM,    /* a name, or when stored, an object with ib_reference_members */
  IB_VALUE_ITEMS,   /* a list of one or more of those */
  IB_VALUE_OBJECT,  /* an object with `members` */
  IB_VALUE_END,     /* one end of a pair: an object with `members`, or null */
  IB_VALUE_ENTRIES, /* a list of such objects; no more than `most`, unless that is 0 */
  IB_VALUE_FREE,    /* any object */
} IbValueKind;

typedef enum {
  IB_NEED_OPTIONAL,
  IB_NEED_ALWAYS,
  IB_NEED_EITHER,  /* exactly one of this member and the next */
  IB_NEED_BY_NEXT, /* if the next member is given */
} IbNeed;

/* Lists of members, and of words, end with a NULL name. */
typedef struct IbMember {
  const char *name;
  IbValueKind kind;
  IbNeed need;
  double least, most;
  const IbChoice *words;
  const struct IbMember *members;
} IbMember;

extern const IbMember ib_document_members[], ib_reference_members[];

/* These are indexed by IbDirection, IbCap, IbJoin and IbLoop. */
extern const IbChoice ib_direction_words[], ib_cap_words[], ib_join_words[], ib_loop_words[];

/* The member of a transform that gives each IbChannel. */
extern const char *const ib_channel_members[];

/* NULL if there is none of that name. */
const IbMember *ib_member_find(const IbMember *members, const char *name);

/* The word's index in the list, or -1. */
int ib_word_find(const IbChoice *words, const char *word);
