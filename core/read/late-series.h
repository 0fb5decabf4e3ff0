/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/read/classify/classification.h"

/* Plays a series whose numbers start late (see `counts_with` in classification.h) so that each of
 * its keys falls at the time that its number has in the other series. */

/* Gives each such track a start of its own, so that it shares no times with the lead. */
void ib_late_series_detach(IbScene *scene, const IbClassification *classes);

/* Moves those tracks' keys to their numbers' times, once all tracks have been timed. A key whose
 * name gives a duration keeps that. */
void ib_late_series_align(IbScene *scene, const IbClassification *classes);
