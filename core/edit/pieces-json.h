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
gboolean ib_scene_select_art(IbScene *scene, JsonNode *entry);

/* Reorders the active track's keys so that each lends its layer to the key of `source` that showed
 * that paint, however the layers have been renamed. Paint that the image lacks is taken from a
 * layer that no key showed, as that was probably repainted, or else its key is dropped from
 * `source`. It does nothing if the track has none of the paint. The keys' times are left
 * meaningless, for ib_edit_import_keys() to replace. */
void ib_scene_match_paint(IbScene *scene, IbScene *source, JsonNode *entry);

/* Gives the active track's pieces their bones, and its keys the pieces that they show. */
void ib_scene_read_art(IbScene *scene, JsonNode *entry);
