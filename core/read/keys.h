/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/read/classify/classification.h"

/* Adds the tracks to a scene that has none, from the back, with their keys and paths but no times,
 * and lists the items that are in none. Returns the track that the user's keys are numbered by,
 * which also has the retouched in-betweens as keys; NULL if there is no key at all. */
IbTrack *ib_read_tracks(IbScene *scene, const IbClassification *classes);
