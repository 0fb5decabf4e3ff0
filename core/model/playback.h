/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"

/* Maps the scene's clock to each track's. A track starts and ends when it is told to, may hold each
 * drawing for several frames, and after its last key holds or goes round again. All times are in
 * milliseconds. */

typedef struct {
  double first, last; /* the times of its first key, and of its last or of a cycle's return */
  double lap;         /* how long it takes to play once; 0 if it does not repeat */
  double start, end;  /* it shows from one until just before the other */
  double step;        /* how long each drawing is held; 0 for no time */
  IbLoop loop;
} IbTrackClock;

IbTrackClock ib_track_clock(const IbScene *scene, const IbTrack *track);

/* A time of the scene, as one track has it. */
typedef struct {
  gboolean shows;
  double stepped; /* the scene's time at which its present drawing began */
  double time;    /* among its keys, from `first` to `last` */
  double laps;    /* how many it has finished */
} IbTrackTime;

IbTrackTime ib_track_time(const IbTrackClock *clock, double time);

/* Whether the scene plays to its end and then backwards. With a stated duration the setting is only
 * the default for each track's loop. */
static inline gboolean ib_scene_plays_back(const IbScene *scene) {
  return scene->settings.loop == IB_LOOP_PING_PONG && scene->duration == 0;
}

/* How long a scene lasts, apart from playing back. */
typedef struct {
  double end;     /* its frames last at least until then */
  double arrival; /* a frame must show that time, or a later one; negative if none need */
} IbSceneLength;

/* It is the stated duration, or else until every track has played once and has reached its last
 * transform. */
IbSceneLength ib_scene_length(const IbScene *scene);
