/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/cel-spans.h"
#include "core/plan/guide-constraints.h"

/* Finds what becomes of each painted object: the costly part of planning them. */

/* The objects of a cel's span. */
typedef struct {
  const IbCel *cels[2]; /* one may be NULL */
  GPtrArray *links;     /* IbLink */
} IbCelMatch;

/* All that goes between the same two keys. */
typedef struct {
  guint first, last;
  GArray *matches;                 /* IbCelMatch */
  IbGuideConstraints *constraints; /* or NULL */
  IbCel wholes[2];   /* the keys' pictures, which are its one match's cels if `is_whole` */
  gboolean is_whole; /* then the keys' papers move too */
} IbPaintedSpan;

/* An array of IbPaintedSpan, by their first keys. Takes over the steerings, one for each gap. Cels
 * that are only bent by their paths go into `bent`, with their new IbPixels. */
GPtrArray *ib_painted_spans_find(const IbTrackArt *art, IbGuideConstraints **gap_constraints,
                                 GHashTable *bent);

/* Whether any of the key's cels is among those. */
gboolean ib_key_art_is_bent(const IbKeyArt *key, GHashTable *bent);
