/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"

/* Bones are drawn by eye, and one that is meant for a thin arm often runs along its outline or just
 * outside. Limbs are found from bones that have been moved back into the art. */

/* Returns a copy of the `n` bones, in which each end of one that strays is at the nearest place
 * well within the silhouette, if there is one close by. Free it with g_free(). */
IbBone *ib_move_bones_inside(const IbFlatArt *art, const IbBone *bones, guint n);
