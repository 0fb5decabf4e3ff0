/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/settings.h"
#include "core/model/snapshot.h"
#include "core/model/track.h"
#include "core/names/tags.h"

/* The model of an animation. A scene is a list of tracks, and holds only what the user made:
 *
 *     snapshot --read--> scene --prepare--> plan --at(time)--> draw list --render--> pixels
 *         ^------write-- scene <--edit--> scene
 *
 * core/read/read.h reads it from an image (snapshot.h), and core/read/write.h writes it back. The
 * editor changes it directly: an edit changes a copy, which is cheap, and a scene is never changed
 * once it is shared. What follows from the pixels, such as a stroke's style or the paper under a
 * drawing, is derived for each track when a plan is made (track-art.h). timing.h says when frames
 * fall, and draw-list.h what is on one. All times are in milliseconds. */

/* The least time between two keys that an edit allows, which is the shortest frame as a layer. */
#define IB_LEAST_GAP 10

/* A top-level layer or a path of the image that is in no track, and is written back as it was. */
typedef struct {
  int id;
  IbRole role;           /* that a layer must keep */
  gboolean is_set_aside; /* it was a key until an edit replaced it, and is kept hidden */
} IbOtherItem;

/* A retouched in-between of a scene whose tracks have clocks of their own. It belongs to no track,
 * and takes the place of the whole frame that plays at its time. */
typedef struct {
  int layer;
  double time; /* milliseconds that play before it */
} IbRetouchedFrame;

typedef struct {
  IbSnapshot *image; /* as it was read, but for the order of its layers */
  IbSettings settings;
  double duration;    /* as the document gives it; 0 if it does not */
  GPtrArray *tracks;  /* IbTrack, from the back */
  IbTrack *active;    /* the one of them that edits change; NULL outside the editor */
  GArray *retouched;  /* IbRetouchedFrame, whose layers are also among the others */
  GArray *others;     /* IbOtherItem */
  GArray *deleted;    /* int: the layers and paths of the tracks that edits have deleted */
  GHashTable *routes; /* from the id of each route that an edit has made or changed to its IbCurve,
                         as GBytes */
  GBytes *leftovers;  /* the text of a document with all the entries that no track holds */
  IbWarnings *warnings; /* from reading; shared with its copies */
} IbScene;

/* It has no tracks yet. */
IbScene *ib_scene_new(IbSnapshot *image, const IbSettings *settings);
IbScene *ib_scene_copy(const IbScene *scene);
IbScene *ib_scene_ref(IbScene *scene);
void ib_scene_unref(IbScene *scene);

static inline IbTrack *ib_scene_track(const IbScene *scene, guint index) {
  return scene->tracks->pdata[index];
}

/* The index of the track with that id, which must exist. */
guint ib_scene_track_index(const IbScene *scene, int id);

/* The track with that id, or NULL. */
IbTrack *ib_scene_find_track(const IbScene *scene, int id);

/* Whether the document or a tag says how any track plays, or how long the scene lasts. */
gboolean ib_scene_is_stated(const IbScene *scene);

void ib_scene_add_other(IbScene *scene, int id, IbRole role);

/* Whether edits may have changed the track's keys. */
static inline gboolean ib_scene_has_edited(const IbScene *scene, const IbTrack *track) {
  return track->kind != IB_TRACK_STILL && (track->is_edited || track == scene->active);
}

/* The curve, borrowed, of the route with that id; NULL if there is none. Setting it copies the
 * curve. */
const IbCurve *ib_scene_route(const IbScene *scene, int id);
void ib_scene_set_route(IbScene *scene, int id, const IbCurve *curve);

/* The track whose keys the frames fall on, and whose times others follow: of those that move and
 * have times of their own, the topmost with the most keys. A camera leads only if nothing else has
 * two keys, and a track with its own clock only if no other has. NULL if all tracks are still. */
IbTrack *ib_scene_lead(const IbScene *scene);

/* Whether some track has two keys, or has a time at which it moves, appears or vanishes. */
gboolean ib_scene_moves(const IbScene *scene);

/* The gap's member as the key has it, or else as its track does, or else as the settings do. */
int ib_scene_gap(const IbScene *scene, const IbTrack *track, const IbKey *key, IbGapMember member);

/* The track's loop, or else that of the settings. */
static inline IbLoop ib_scene_loop(const IbScene *scene, const IbTrack *track) {
  return track->playback.loop == IB_UNSET ? scene->settings.loop : (IbLoop)track->playback.loop;
}

/* The time of the first key of each track that has no start of its own. */
double ib_scene_wait(const IbScene *scene);

/* How long the gap after the key lasts if no time is given for it. */
double ib_scene_default_gap(const IbScene *scene, const IbKey *key);
double ib_scene_frame_time(const IbScene *scene);

/* The time of each of the track's keys, and one more: when a cycle is back at the first. Tracks
 * with no start of their own start together. One with `uses_lead_times` is spread from the lead's
 * first key to its last, each of its keys on one of the lead's if that has enough. Free with
 * g_free(). */
double *ib_scene_key_times(const IbScene *scene, const IbTrack *track);

/* Which of `n` keys the one at `index` among `count` falls on, when they are spread so. */
static inline guint ib_spread_index(guint index, guint count, guint n) {
  return (guint)lround(index * (n - 1.0) / MAX(count - 1, 1));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbScene, ib_scene_unref)
