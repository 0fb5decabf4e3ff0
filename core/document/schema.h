/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/settings.h"

/* What a document may hold, as tables. docs/document.md describes each member. Images keep their
 * documents for ever: a release may add members, but any other change needs a new version. */

#define IB_DOCUMENT_VERSION 1

/* The name of the image's parasite. */
#define IB_DOCUMENT_PARASITE "inbetween-document"

typedef enum {
  IB_VALUE_NUMBER,  /* from `least` to `most` */
  IB_VALUE_WHOLE,   /* likewise */
  IB_VALUE_NUMBERS, /* a list of one or more of them */
  IB_VALUE_TEXT,
  IB_VALUE_WORD, /* one of `words` */
  IB_VALUE_COLOR,
  IB_VALUE_ITEM,    /* a name for scripts; stored, an object with ib_reference_members */
  IB_VALUE_END,     /* an object with `members`, or null */
  IB_VALUE_ENTRIES, /* a list of objects with `members` */
  IB_VALUE_FREE,    /* any object */
} IbValueKind;

typedef enum {
  IB_NEED_OPTIONAL,
  IB_NEED_ALWAYS,
  IB_NEED_EITHER, /* exactly one of this member and the next */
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

/* In the order of IbDirection, IbCap and IbJoin. */
extern const IbChoice ib_direction_words[], ib_cap_words[], ib_join_words[];

/* NULL if there is none of that name. */
const IbMember *ib_member_find(const IbMember *members, const char *name);

/* The word's place in the list, or -1. */
int ib_word_find(const IbChoice *words, const char *word);
