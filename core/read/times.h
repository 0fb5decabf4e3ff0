/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/read/classify/classification.h"

/* Gives the keys their times, from the tags in their names. The document must have been read.
 * `lead` is what ib_read_tracks() returned, and its first key falls at `start` milliseconds.
 *
 * Tracks play together key for key, a shorter one being spread over the lead's keys, so a time on
 * any track's key can set the lead's. A track whose times conflict with the lead's keeps its own,
 * as does one with a start or a loop. A retouched in-between with no time or settings of its own
 * becomes a breakdown of its gap. */
void ib_read_times(IbScene *scene, const IbClassification *classes, IbTrack *lead, double start);

/* The key's duration in milliseconds, as its name gives it; negative if it gives none. */
double ib_key_named_time(const IbScene *scene, const IbKey *key);
