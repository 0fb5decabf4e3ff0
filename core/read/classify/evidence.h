/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Weighs the evidence that two layers are keys of one track: their names, their art, where they lie
 * and whether they show. Weights are in points, which add up like log odds. A positive sum favours
 * keys, and a negative one two separate things. */

/* A layer that is a key, or could be one. */
typedef struct {
  IbClassifiedLayer *layer;
  gboolean is_stated; /* it is a key in every reading */
  int series;         /* shared by the layers that the artist has named as one series; or -1 */
  gboolean is_inner;  /* layers of its series lie both below and above it */
} IbCandidate;

typedef struct {
  float weight;
  gboolean is_intended;  /* the artist's names, tags or visibility show that these are keys */
  gboolean is_unchanged; /* one is the other, neither moved nor faded */
  gboolean is_apart;     /* both show, and could be seen in one picture */
} IbLink;

typedef struct {
  const IbClassification *classes;
  IbCandidate *candidates; /* bottom first */
  guint n;
  GHashTable *links; /* those weighed so far */
} IbEvidence;

/* Lists the layers that are keys, and the painted ones that have no role or are a drawing on the
 * backdrop. */
IbEvidence *ib_evidence_new(const IbClassification *classes);
void ib_evidence_free(IbEvidence *evidence);

/* The link between the candidates at two indices, of which `below` is the lower. */
IbLink ib_evidence_link(IbEvidence *evidence, guint below, guint above);

/* What a layer looks like by its place on the canvas alone. */
typedef enum {
  IB_LAYER_SUBJECT,
  IB_LAYER_SCENERY, /* it reaches across the canvas, or is a large opaque rectangle */
  IB_LAYER_OVERLAY, /* a watermark: translucent, in a corner, or text along the top or bottom */
} IbLayerKind;

/* These take painted layers. The bounds leave out any paper. */
IbLayerKind ib_layer_kind(const IbClassification *classes, IbClassifiedLayer *layer);
IbRect ib_layer_art_bounds(const IbClassification *classes, IbClassifiedLayer *layer);

/* Whether the bounds of the two layers' art have most of their area in common. */
gboolean ib_layers_coincide(const IbClassification *classes, IbClassifiedLayer *a,
                            IbClassifiedLayer *b);

/* The distance between the layers' image descriptors, which is under IB_ALIKE if they resemble each
 * other. It is 0 for a copy at any scale, and infinite if either has no pixels or only one is
 * text. */
double ib_layer_distance(const IbClassification *classes, IbClassifiedLayer *a,
                         IbClassifiedLayer *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbEvidence, ib_evidence_free)
