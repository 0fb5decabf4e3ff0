/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/key.h"
#include "core/model/placement.h"
#include "core/model/settings.h"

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

/* A piece that the user has put on one bone of the first pose. */
typedef struct {
  int layer;   /* its id; or 0 for the strokes of a part */
  GQuark name; /* the stem of that layer's name, which its copies share; or that part */
  IbJointIndex bone;
  int path; /* the id of the path that names that part; or 0 */
} IbAttachedPiece;

/* A retouched in-between that stays at a fixed share of its gap, and has no time of its own. */
typedef struct {
  IbKey *key;   /* owned */
  guint gap;    /* the index of the key before it */
  double share; /* how far through that gap it is, 0 to 1 */
} IbBreakdown;

/* When and how a track's keys play, where the user has stated that. */
typedef struct {
  gboolean has_start; /* it appears at its first key, whose time is on the scene's clock */
  double end;         /* milliseconds on that clock at which it vanishes; negative if it stays */
  int loop;           /* an IbLoop, or IB_UNSET */
  int step;           /* how many frames each drawing is held for */
} IbPlayback;

typedef struct {
  int id;
  const char *name; /* interned; NULL unless the document lists it */
  IbTrackKind kind;
  guint level; /* the index of its lowest layer in the image's stack, from the bottom */

  GPtrArray *keys;    /* IbKey, in time order */
  IbKey *rest;        /* owned: a figure's art and rest pose, which is on no frame; or NULL */
  GArray *breakdowns; /* IbBreakdown, in time order */
  double ending;      /* milliseconds that the last key lasts; negative if that is not given */
  gboolean uses_lead_times; /* it has none of its own: see ib_scene_key_times() */

  IbPlayback playback;
  int gap[IB_GAP_MEMBERS]; /* the defaults for its keys' gaps; each may be IB_UNSET */

  gboolean has_pivot;
  IbPoint pivot;
  GArray *transforms; /* IbTransformKey, in time order */
  GArray *parents;    /* IbParentKey, in time order */

  gboolean is_paths_only; /* its keys have no layers */
  GArray *pieces;         /* int: the layers that such keys pose, from the back */

  GArray *held_layers;   /* GQuark: painted parts that stay after their last key */
  GArray *pairs;         /* IbStrokePair */
  GArray *attachments;   /* IbAttachedPiece */
  GArray *depths, *dabs; /* IbBoneValue, of the first pose's bones; later ones override */

  /* These are set only in the editor. */
  gboolean is_edited; /* it has been active, so its keys may differ from the image's */
  gboolean is_hidden; /* on the editor's canvas; frames still show it */
  gboolean is_locked;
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

static inline IbTransformKey *ib_track_transform(const IbTrack *track, guint index) {
  return &g_array_index(track->transforms, IbTransformKey, index);
}

static inline IbParentKey *ib_track_parent(const IbTrack *track, guint index) {
  return &g_array_index(track->parents, IbParentKey, index);
}

/* Whether the document or a tag says how it plays. */
static inline gboolean ib_track_is_stated(const IbTrack *track) {
  return track->name || track->playback.has_start || track->playback.loop != IB_UNSET ||
         track->gap[IB_GAP_EASING] != IB_UNSET;
}

/* Whether it neither takes another track's times nor lends its own. */
static inline gboolean ib_track_has_own_clock(const IbTrack *track) {
  return track->playback.has_start || track->playback.loop != IB_UNSET ||
         (track->is_paths_only && track->name);
}

/* Whether it ever shows anywhere but where it is drawn. */
static inline gboolean ib_track_is_placed(const IbTrack *track) {
  return track->transforms->len > 0 || track->parents->len > 0 ||
         track->playback.loop == IB_LOOP_ADVANCE;
}

/* Whether there is a time at which it does not show. */
static inline gboolean ib_track_comes_or_goes(const IbTrack *track) {
  return track->playback.has_start || track->playback.end >= 0;
}

/* Its name in the document, or else that of its first key without tags or numbering. Free it with
 * g_free(). */
char *ib_track_label(const IbTrack *track);

/* Its keys (IbKey, borrowed) with those of its breakdowns, in time order, after any rest pose. */
GPtrArray *ib_track_all_keys(const IbTrack *track);

/* Takes over the key. The breakdowns in the gap that it divides go into the second half, as their
 * layers then lie above its layer. */
void ib_track_insert_key(IbTrack *track, guint index, IbKey *key);

/* The breakdowns after it go to the key before, if there is one. */
void ib_track_remove_key(IbTrack *track, guint index);

/* The bones of the rest pose, or else of the first key that has any; or NULL. */
IbKeyPath *ib_track_first_bones(const IbTrack *track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTrack, ib_track_free)
