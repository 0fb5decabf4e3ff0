/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/active-track.h"

/* The camera's own track, or NULL. */
IbTrack *ib_scene_camera(const IbScene *scene);

/* Makes that track active, and adds it if there is none, which changes no frame. Camera paths on
 * the keys of other tracks move to the new one, as its keys. Otherwise it films the whole canvas.
 */
void ib_scene_use_camera(IbScene *scene);
