/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/edit/active-track.h"

/* The animation's text has no pixels, so each entry of its "art" names the layers that hold a
 * track's paint, and says what the track does with its pieces. An entry is read from any text, so
 * what is missing or damaged in it is passed over. */

/* A new entry for the active track; NULL if it has neither paint nor pieces on bones. */
JsonObject *ib_art_to_json(const IbScene *scene);

/* Makes active the track that has the entry's first layer. Loose layers that were one figure or one
 * series are made that again. Returns FALSE if the image lacks those layers. */
gboolean ib_scene_select_art(IbScene *scene, JsonObject *entry);

/* Gives the active track's pieces their bones, and its keys the pieces that they show. */
void ib_scene_read_art(IbScene *scene, JsonObject *entry);
