/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/edit/active-track.h"

/* The members of the animation's text that are about all the tracks, the still ones too: "stack"
 * has their order and the flags of their rows, and "deleted" the layers and paths of those that are
 * gone. They are read from any text, so what is missing or damaged in them is passed over. */

void ib_stack_to_json(const IbScene *scene, JsonObject *top);

/* Splits and deletes the tracks that the text's scene had split or deleted. Their items must have
 * the same names and contents, so no other image's tracks are touched. */
void ib_scene_read_regrouping(IbScene *scene, JsonNode *top);

/* Restacks, hides and locks the tracks that have the same labels. */
void ib_scene_read_stack(IbScene *scene, JsonNode *top);
