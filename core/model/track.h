/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/key.h"

/* One thing in a scene, with its own keys, clock and rig: a series of layers, a figure whose poses
 * are paths, a still layer, or the camera. */

typedef enum {
  IB_TRACK_ART,
  IB_TRACK_STILL,  /* one key, whose picture is shown just as it is */
  IB_TRACK_CAMERA, /* its keys are camera paths that belong to no other track's keys */
} IbTrackKind;

typedef enum {
  IB_DIRECTION_AUTO,
  IB_DIRECTION_SAME,
  IB_DIRECTION_REVERSED,
} IbDirection;

/* Two strokes that the user has paired, by their ids. If one id is 0, the other stroke is left
 * unmatched on that side. */
typedef struct {
  int from, to;
  IbDirection direction;
} IbStrokePair;

/* A bone's depth, or a dab of its weight with a centre and radius on the canvas. */
typedef struct {
  IbJointIndex bone;
  float value;
  IbPoint centre;
  float radius;
} IbBoneValue;

/* A retouched in-between that stays at a fixed share of its gap, and has no time of its own. */
typedef struct {
  IbKey *key;   /* owned */
  guint gap;    /* the index of the key before it */
  double share; /* how far through that gap it is, 0 to 1 */
} IbBreakdown;

typedef struct {
  int id;
  IbTrackKind kind;
  guint level; /* the index of its lowest layer in the image's stack, from the bottom */

  GPtrArray *keys;    /* IbKey, in time order */
  GArray *breakdowns; /* IbBreakdown, in time order */
  double ending;      /* milliseconds that the last key lasts; negative if that is not given */
  gboolean uses_lead_times; /* it has none of its own: see ib_scene_key_times() */

  gboolean is_paths_only; /* its keys have no layers */
  GArray *pieces;         /* int: the layers that such keys pose, from the back */

  GArray *held_layers;   /* GQuark: painted parts that stay after their last key */
  GArray *pairs;         /* IbStrokePair */
  GArray *depths, *dabs; /* IbBoneValue, of the first pose's bones; later ones override */
} IbTrack;

/* It has no keys yet. */
IbTrack *ib_track_new(IbTrackKind kind, guint level);
IbTrack *ib_track_copy(const IbTrack *source);
void ib_track_free(IbTrack *track);

static inline IbKey *ib_track_key(const IbTrack *track, guint index) {
  return track->keys->pdata[index];
}

static inline IbBreakdown *ib_track_breakdown(const IbTrack *track, guint index) {
  return &g_array_index(track->breakdowns, IbBreakdown, index);
}

/* Its keys (IbKey, borrowed) with those of its breakdowns, in time order. */
GPtrArray *ib_track_all_keys(const IbTrack *track);

/* Takes over the key. The breakdowns in the gap that it divides go into the second half, as their
 * layers then lie above its layer. */
void ib_track_insert_key(IbTrack *track, guint index, IbKey *key);

/* The breakdowns after it go to the key before, if there is one. */
void ib_track_remove_key(IbTrack *track, guint index);

/* The bones of the first key that has any, or NULL. */
IbKeyPath *ib_track_first_bones(const IbTrack *track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTrack, ib_track_free)
