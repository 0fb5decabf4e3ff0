/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/art/art.h"
#include "core/model/timing.h"

/* Decides when a scene's frames fall: on the lead's keys if all tracks share its clock, and
 * otherwise evenly. Fails, naming the limit, when there would be too many. */
IbTiming *ib_time_frames(const IbSceneArt *scene, IbWarnings *warnings, GError **error);

/* For each frame, the id of the layer that takes its place (IbRetouchedFrame), or 0. Warns of each
 * such layer that is on no frame. Free with g_free(). */
int *ib_find_retouched_frames(const IbScene *scene, const IbTiming *timing, IbWarnings *warnings);
