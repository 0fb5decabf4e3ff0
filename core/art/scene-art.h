/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/model/track-art.h"

/* What all of a scene's tracks draw, as art.h derives it. */
typedef struct {
  IbScene *scene;
  GPtrArray *tracks;        /* the IbTrackArt of each of its tracks; NULL for a still one */
  guint first, end;         /* the tracks from `first` to before `end` are drawn on each frame */
  IbStills *stills;         /* the others, and the tracks' paper */
  const IbTrackArt *lead;   /* see ib_scene_lead() */
  const IbTrackArt *camera; /* the track whose keys have the shots; or NULL */

  /* It is drawn as pixel art because its keys look like it, and not because it was asked for. */
  gboolean is_detected_pixel_art;
} IbSceneArt;

/* NULL for a still track. */
static inline IbTrackArt *ib_scene_art_track(const IbSceneArt *art, guint index) {
  return art->tracks->pdata[index];
}
