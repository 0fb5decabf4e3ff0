/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* Gives the keys that show pixels their cels, which are still on their paper. Retouched in-betweens
 * get none. For a scene that is not posed. */
void ib_read_cels(IbTrackArt *art);

/* Among keys that are one cel each, a retouched in-between gets one too, so that the motion goes by
 * way of it. That needs the scene's still layers, which are painted into it. */
void ib_read_retouched_cels(IbTrackArt *art);
