/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/appearance.h"

/* Weighs the evidence that two layers are keys of one track: their names, their art, where they lie
 * and whether they show. It also weighs the evidence that one layer is a piece of a picture.
 * Weights are in points, which add up like log odds. None depends on the reading. */

/* A layer that is a key, or could be one. */
typedef struct {
  IbClassifiedLayer *layer;
  gboolean is_stated;   /* it is a key in every reading */
  int series;           /* shared by the layers that are named as one series; or -1 */
  gboolean is_numbered; /* the artist has numbered that series, and it is not just copies */
  gboolean is_set_back; /* that series looks like the scenery of another */
  gboolean is_inner;    /* layers of its series lie both below and above it */
  gboolean is_sure; /* it is one of so many, or Add Keyframe made it, so its art does not count */
  /* What speaks for it being a piece of one picture: it shows, and it touches unlike layers that
   * show too, as an eye does a face. */
  float as_piece;
} IbCandidate;

typedef struct {
  float weight;          /* positive for keys, and negative for two separate things */
  gboolean is_intended;  /* the artist's names, tags or visibility show that these are keys */
  gboolean is_unchanged; /* one is the other, neither moved nor faded */
  gboolean is_apart;     /* both show, and could be seen in one picture */
} IbLink;

typedef struct {
  const IbClassification *classes;
  IbCandidate *candidates; /* bottom first */
  guint n;
  /* How many things there are to choose keys from, and how many of those show. A series is one
   * thing, and the backdrop, watermarks and stated keys are none. */
  guint things, visible_things;
  GHashTable *links; /* those weighed so far */
} IbEvidence;

/* Lists the layers that are keys, and the painted ones that have no role or are a drawing on the
 * backdrop. */
IbEvidence *ib_evidence_new(const IbClassification *classes);
void ib_evidence_free(IbEvidence *evidence);

/* The link between the candidates at two indices, of which `below` is the lower. */
IbLink ib_evidence_link(IbEvidence *evidence, guint below, guint above);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbEvidence, ib_evidence_free)
