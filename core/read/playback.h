/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/model/scene.h"

/* Sets how each track plays and where it is placed: first from the tags in its keys' names, and
 * then from its entry in the document. `entries` maps an IbTrack to that JsonObject, if it has one.
 * A track's start becomes the time of its first key. */
void ib_read_playback(IbScene *scene, GHashTable *entries);

/* Sets the playback, and the default easing, that the tags of the track's keys give. Returns its
 * start, which is negative if they give none. */
double ib_read_playback_tags(const IbScene *scene, const IbTrack *track, IbPlayback *playback,
                             int *easing);

/* The entry's "curve", which it need not have. */
IbTimingCurve ib_read_curve(JsonObject *entry);
