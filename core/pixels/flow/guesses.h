/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/deformation-graph.h"

/* A starting point for registering two graphs. Several are tried, since none suits all drawings. */
typedef struct {
  IbSimilarity transform;
  float blur, shape_weight; /* as in IbTransportOptions */
  float penalty;            /* added to the cost, so that the least motion wins among equals */
  gboolean follows_pins;    /* as in ib_arap_new() */
} IbInitialGuess;

/* A new array of IbInitialGuess, the likeliest first. `with_rotations` adds guesses that rotate and
 * scale the whole drawing. */
GArray *ib_initial_guesses(IbGraph *const graphs[2], gboolean with_rotations);

/* Appends finer rotations round `best`, the best guess so far, if that rotates or scales. */
void ib_initial_guesses_extend(GArray *guesses, IbGraph *const graphs[2], IbInitialGuess best);
