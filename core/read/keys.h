/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/read/classify/classification.h"

/* Adds the tracks to an empty scene, from the back, with their keys, paths and playback
 * (playback.h) but no times, and lists the items that are in no track. Returns the lead track
 * (borrowed), which also has the retouched in-betweens as keys; NULL if there are no keys. */
IbTrack *ib_read_tracks(IbScene *scene, const IbClassification *classes);
