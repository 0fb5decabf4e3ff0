/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/model/scene.h"

/* Sets the document's "tracks", or leaves it out if there are none to list. A track is listed if it
 * was, or if the tags in its keys' names no longer say how it plays. `items` is the snapshot that
 * is being written, and gives the names. */
void ib_write_tracks(const IbScene *scene, const IbSnapshot *items, JsonObject *document);

/* Sets the entry's "curve", if that is given. */
void ib_write_curve(const IbTimingCurve *curve, JsonObject *entry);
