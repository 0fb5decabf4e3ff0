/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/guide-constraints.h"
#include "core/plan/strokes.h"

/* Matches the painted objects of one key with those of another, which is the costly part of
 * planning painted keys. This file chooses which pictures and guides to compare, and
 * core/pixels/objects/links.h compares them. */

/* A cel at the two ends of its span, and the links between the objects in them. */
typedef struct {
  const IbCel *cels[2]; /* one may be NULL */
  GPtrArray *links;     /* IbLink; NULL until it is matched */
} IbCelMatch;

/* All the cels that move between the same two keys. */
typedef struct {
  IbSpan keys;
  GArray *matches;                 /* IbCelMatch */
  IbGuideConstraints *constraints; /* or NULL */
  IbCel wholes[2];                 /* the keys' whole pictures, as cels; set if `is_whole` */
  gboolean is_whole;               /* its one match is of `wholes`, so the paper moves too */
} IbPaintedSpan;

/* What matching borrows from the track's plan. */
typedef struct {
  const IbTrackArt *art;
  const IbStrokePlan *strokes; /* which guide the pixels; NULL if the track is posed */
  GHashTable *bent;            /* from an IbCel to the IbPixels that its guides bend it into */
  IbProblemLog *problems;      /* which matching adds to */
} IbCelMatcher;

/* Returns an array of IbPaintedSpan that are not yet matched, ordered by their first keys. Holds
 * are left out. It also fills `bent`, which is needed even to draw the keys themselves. */
GPtrArray *ib_painted_spans_find(const IbCelMatcher *matcher);

/* Returns a new copy of the span, in which every match has its links. Any thread may call it. */
IbPaintedSpan *ib_painted_span_match(const IbCelMatcher *matcher, const IbPaintedSpan *source);
void ib_painted_span_free(IbPaintedSpan *span);

/* Whether any of the key's cels is in `bent`. */
gboolean ib_key_art_is_bent(const IbKeyArt *key, GHashTable *bent);
