/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Measures where a layer's art lies and how like another's it is. evidence.h weighs the results. */

/* A key is compared with this many before it, since a cycle's poses alternate. */
#define IB_LOOK_BACK 3

/* What a layer looks like by its place on the canvas alone. */
typedef enum {
  IB_LAYER_SUBJECT,
  IB_LAYER_SCENERY, /* it reaches across the canvas, or is a large opaque rectangle */
  IB_LAYER_OVERLAY, /* a watermark: translucent, in a corner, or text along the top or bottom */
} IbLayerKind;

/* These take painted layers, whose bounds leave out any paper. */
IbRect ib_layer_art_bounds(const IbClassification *classes, IbClassifiedLayer *layer);
IbLayerKind ib_layer_kind(const IbClassification *classes, IbClassifiedLayer *layer);

/* Whether it is a drawing on pale paper. */
gboolean ib_layer_is_scan(const IbClassification *classes, const IbClassifiedLayer *layer);

/* The share of the first layer's bounds that lies within the second's. */
double ib_layer_share_within(const IbClassification *classes, IbClassifiedLayer *a,
                             IbClassifiedLayer *b);

/* Whether at least this share of either layer's bounds lies within the other's. */
#define IB_SAME_PLACE 0.6
gboolean ib_layers_share_place(const IbClassification *classes, IbClassifiedLayer *a,
                               IbClassifiedLayer *b);

/* Shares of all that two layers paint, from 0 to 1. */
typedef struct {
  double shared;    /* where both do */
  double agreement; /* where they have the same colour */
} IbOverlap;

IbOverlap ib_layers_overlap(const IbClassification *classes, IbClassifiedLayer *a,
                            IbClassifiedLayer *b);

/* Whether the upper is a slide or a scan that wholly hides the lower. A blank one is more likely
 * another backdrop. */
gboolean ib_layers_are_slides(const IbClassification *classes, const IbClassifiedLayer *lower,
                              const IbClassifiedLayer *upper);

/* Whether the upper has solid paint where the lower has none, or solid paint of another colour. */
gboolean ib_layer_adds_solidly(const IbClassifiedLayer *upper, const IbClassifiedLayer *lower);

/* Whether they are one picture under different masks, as the keys of a wipe are. */
gboolean ib_layers_differ_in_mask(const IbClassifiedLayer *a, const IbClassifiedLayer *b);

/* The distance between the layers' image descriptors, which is under IB_ALIKE if they resemble each
 * other. It is 0 for a copy at any scale, and infinite if either has no pixels or only one is
 * text. */
double ib_layer_distance(const IbClassification *classes, IbClassifiedLayer *a,
                         IbClassifiedLayer *b);
