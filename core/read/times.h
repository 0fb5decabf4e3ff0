/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/read/classify/classification.h"

/* Gives the keys their times, from the tags in their names, once the document has been read. `lead`
 * is as ib_read_tracks() returns it, and its first key falls at `start`.
 *
 * Series play together key for key, a shorter one being spread over the lead's keys, and a time may
 * be given on any of them. A series whose times disagree with those keeps its own. A retouched
 * in-between with no time or settings of its own becomes a breakdown of the gap that it is in. */
void ib_read_times(IbScene *scene, const IbClassification *classes, IbTrack *lead, double start);

/* The milliseconds that the key's name gives it; negative if it gives none. */
double ib_key_named_time(const IbScene *scene, const IbKey *key);
