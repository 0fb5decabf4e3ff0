/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/cel-spans.h"
#include "core/plan/guide-constraints.h"

/* Finds what becomes of each painted object: the costly part of planning them. */

/* The objects of a cel's span. */
typedef struct {
  const IbCel *cels[2]; /* one may be NULL */
  GPtrArray *links;     /* IbLink */
} IbMatch;

/* All that goes between the same two keys. */
typedef struct {
  guint first, last;
  GArray *matches;      /* IbMatch */
  IbSteering *steering; /* or NULL */
  IbCel wholes[2];      /* the keys' pictures, which are its one match's cels if `is_whole` */
  gboolean is_whole;    /* then the keys' papers move too */
} IbLeg;

/* An array of IbLeg, by their first keys. Takes over the steerings, one for each gap. Cels that are
 * only bent by their paths go into `bent`, with their new IbPixels. */
GPtrArray *ib_legs_find(const IbScene *scene, IbSteering **steerings, GHashTable *bent);

/* Whether any of the key's cels is among those. */
gboolean ib_key_is_bent(const IbKey *key, GHashTable *bent);
