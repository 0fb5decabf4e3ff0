/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/model/track-art.h"

/* Derives from a scene's pixels what the user did not have to state. For each track in turn:
 *
 * 1. keys.h lists its keys, with their strokes and times, and breakdowns.h adds retouched frames.
 * 2. art-kind.h settles whether each key moves as strokes or as pixels, and reads the strokes'
 * styles from their ink. overrides.h then lays the document's styles, pairs and weights over those.
 * 3. figure.h cuts a posed track into pieces. In any other, cels.h finds the painted parts, and
 *    sheets.h separates them from their paper.
 * 4. shots.h turns camera paths into views.
 *
 * Nothing is matched from key to key here. That is left to the plan (core/plan/plan.h). */
typedef struct {
  IbScene *scene;
  GPtrArray *tracks;        /* the IbTrackArt of each of its tracks; NULL for a still one */
  guint first, end;         /* the tracks from `first` to before `end` are drawn on each frame */
  IbStills *stills;         /* the others, and the tracks' paper */
  const IbTrackArt *lead;   /* see ib_scene_lead() */
  const IbTrackArt *camera; /* the track whose keys have the shots; or NULL */
} IbSceneArt;

/* The scene must have a key. Fails, naming the item, on a path or a time that will not do. `cache`
 * may be NULL. */
IbSceneArt *ib_scene_art_new(IbScene *scene, IbCache *cache, IbWarnings *warnings, GError **error);
void ib_scene_art_free(IbSceneArt *art);

/* NULL for a still track. */
static inline IbTrackArt *ib_scene_art_track(const IbSceneArt *art, guint index) {
  return art->tracks->pdata[index];
}

/* The art of the track with that id, which must not be still. */
const IbTrackArt *ib_scene_art_find(const IbSceneArt *art, int track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSceneArt, ib_scene_art_free)
