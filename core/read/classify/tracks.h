/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Takes the tracks of the chosen reading, joins those that play in turn, and puts each one's keys
 * in time order. A track whose layers are all hidden is left out if another shows. */
void ib_tracks_arrange(IbClassification *classes, IbKeyChoice keys, IbWarnings *warnings);

/* Adds the stated tracks whose keys are layers, and numbers the keys again. */
void ib_tracks_add_stated(IbClassification *classes);
