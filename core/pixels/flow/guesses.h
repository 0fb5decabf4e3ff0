/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/deformation-graph.h"

/* A way to start fitting two nets. No one way suits all drawings. */
typedef struct {
  IbSimilarity place;
  float blur, build; /* as for the transport */
  float penalty;   /* for moving more than may be needed, so that least motion wins among equals */
  gboolean is_led; /* all of the art goes with the pins, and not just what is near them */
} IbFlowGuess;

/* An array of IbFlowGuess, the likeliest first. With `turns`, also those that turn or scale the
 * whole drawing. */
GArray *ib_flow_guesses(IbGraph *const nets[2], gboolean turns);

/* Adds what else is worth trying, now that a guess has done best so far. */
void ib_flow_guesses_follow_up(GArray *guesses, IbGraph *const nets[2], IbFlowGuess best);
