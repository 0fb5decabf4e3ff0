/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Takes the tracks of the chosen reading, joins those that play in turn, and puts each one's keys
 * in time order. A track whose layers are all hidden is left out if another shows, and one whose
 * numbers start among another's is marked to start late.
 *
 * A track follows the one below if it is tagged so or continues it (continuation.h), if either is a
 * single key, if both cover the canvas, if it only gives more poses to the same art, or if both
 * have paths and some key with paths has a name of its own. */
void ib_tracks_arrange(IbClassification *classes, IbKeyChoice keys, IbWarnings *warnings);

/* Adds the stated tracks whose keys are layers, and numbers the keys again. */
void ib_tracks_add_stated(IbClassification *classes);
