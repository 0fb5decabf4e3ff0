/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/art/scene-art.h"

/* A scene holds only what the user made, but matching and drawing also need what is implied by its
 * pixels: the style of each stroke, the art apart from its paper, and the pieces of a figure. This
 * folder derives those for each track (core/model/track-art.h), in these stages:
 *
 * 1. keys.h lists the keys, with their strokes and times. imported.h composes the frames of an
 *    opened GIF or WebP, and breakdowns.h inserts retouched in-betweens.
 * 2. art-kind.h decides whether each key moves as strokes or as pixels, and reads the strokes'
 *    styles from their ink. overrides.h then applies the user's styles, pairs and weights.
 * 3. figure.h cuts a posed track into pieces, and substitution.h finds the pose that each key's art
 * was drawn on. swaps.h applies the pieces that keys list. shots.h turns camera paths into views,
 * masks.h finds masks that move by themselves, and pixel-art.h detects pixel art in all that moves.
 * 4. In a track that is not posed, cels.h finds the painted parts, and paper.h separates them from
 *    their paper by difference matting.
 * 5. stills.h collects the still layers, and retouched.h removes them from retouched in-betweens.
 * 6. breakdowns.h divides turns and routes at the retouched in-betweens that steer the motion.
 *
 * key-shape.h measures where a key's art lies, and group-parts.h takes a group apart. Nothing is
 * matched from key to key here. That is left to the plan (core/plan/plan.h). */

/* The scene must have a key. Fails, naming the item, on a path or a time that is past a limit, or a
 * camera with no area. `cache` may be NULL. */
IbSceneArt *ib_scene_art_new(IbScene *scene, IbCache *cache, IbWarnings *warnings, GError **error);
void ib_scene_art_free(IbSceneArt *art);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSceneArt, ib_scene_art_free)
