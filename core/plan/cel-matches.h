/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/guide-constraints.h"
#include "core/plan/strokes.h"

/* Finds what becomes of each painted object: the costly part of planning them. */

/* The objects of a cel's span. */
typedef struct {
  const IbCel *cels[2]; /* one may be NULL */
  GPtrArray *links;     /* IbLink; NULL until it is matched */
} IbCelMatch;

/* All that is painted and goes between the same two keys. */
typedef struct {
  IbSpan keys;
  GArray *matches;                 /* IbCelMatch */
  IbGuideConstraints *constraints; /* or NULL */
  IbCel wholes[2];   /* the keys' pictures, which are its one match's cels if `is_whole` */
  gboolean is_whole; /* then the keys' papers move too */
} IbPaintedSpan;

/* What matching borrows from the track's plan. */
typedef struct {
  const IbTrackArt *art;
  const IbStrokePlan *strokes; /* which guide the pixels; NULL if the track is posed */
  GHashTable *bent;            /* from an IbCel that its guides only bend to its new IbPixels */
} IbCelMatcher;

/* An array of IbPaintedSpan, by their first keys, that are not yet matched. There are none for
 * holds. It fills `bent`, as that says what the keys themselves look like. */
GPtrArray *ib_painted_spans_find(const IbCelMatcher *matcher);

/* A copy in which every match has its links. Any thread may call it. */
IbPaintedSpan *ib_painted_span_match(const IbCelMatcher *matcher, const IbPaintedSpan *span);
void ib_painted_span_free(IbPaintedSpan *span);

/* Whether any of the key's cels is among those. */
gboolean ib_key_art_is_bent(const IbKeyArt *key, GHashTable *bent);
