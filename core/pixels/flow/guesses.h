/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/deformation-graph.h"

/* A way to start fitting two nets. No one way suits all drawings. */
typedef struct {
  IbSimilarity transform;
  float blur, shape_weight; /* as for the transport */
  float penalty;   /* for moving more than may be needed, so that least motion wins among equals */
  gboolean follows_pins; /* all of the art goes with the pins, and not just what is near them */
} IbInitialGuess;

/* An array of IbInitialGuess, the likeliest first. With `with_rotations`, also those that turn or scale the
 * whole drawing. */
GArray *ib_initial_guesses(IbGraph *const graphs[2], gboolean with_rotations);

/* Adds what else is worth trying, now that a guess has done best so far. */
void ib_initial_guesses_extend(GArray *guesses, IbGraph *const graphs[2], IbInitialGuess best);
