/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph-sample.h"

/* An outline is often a path of its own, laid along all or part of a fill's edge. The two are
 * aligned separately, and so may take different ways. Such a line is a border, and is then drawn as
 * a stretch of the fill's edge, whose ends slide from their places in one key to those in the
 * other. */

#define IB_BORDER_STEPS 64

typedef struct {
  guint line, fill;    /* indices of morphs */
  double ranges[2][2]; /* in each key, the fill's `along` at the line's ends; it may wrap */
  IbPoint offsets[2][IB_BORDER_STEPS + 1]; /* from the edge to the line, at even steps of those */
} IbBorder;

/* Returns a new array of IbBorder for the lines that lie along a fill's edge in each key that they
 * are in, and have left it in `halfway`. That has an IbMorphSample for each of the morphs. */
GArray *ib_borders_find(const GPtrArray *morphs, const GPtrArray *halfway);

/* Replaces each border's sample with its stretch of its fill's. */
void ib_borders_enforce(const GArray *borders, float t, const GPtrArray *samples);
