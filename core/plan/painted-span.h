/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/guide-constraints.h"
#include "core/plan/strokes.h"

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

static inline IbCelMatch *ib_span_match(const IbPaintedSpan *span, guint index) {
  return &g_array_index(span->matches, IbCelMatch, index);
}

/* What matching borrows from the track's plan. */
typedef struct {
  const IbTrackArt *art;
  const IbStrokePlan *strokes; /* which guide the pixels; NULL if the track is posed */
  GHashTable *bent;            /* from an IbCel to the IbPixels that its guides bend it into */
  IbProblemLog *problems;      /* which matching adds to */
} IbCelMatcher;

/* Whether any of the key's cels is in `bent`. */
static inline gboolean ib_key_art_is_bent(const IbKeyArt *key, GHashTable *bent) {
  for (guint i = 0; i < key->cels->len; i++)
    if (g_hash_table_contains(bent, &g_array_index(key->cels, IbCel, i)))
      return TRUE;
  return FALSE;
}
