/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/playback.h"

#include "core/model/spacing.h"

/* Milliseconds for which the scene goes on after a motionless picture has appeared. */
#define TIME_TO_BE_SEEN 1000

static double stated_hold(const IbTrack *track) {
  return MAX(track->ending, 0);
}

static double lap_of(const IbScene *scene, const IbTrack *track, const IbTrackClock *clock) {
  double length = clock->last - clock->first;
  switch (clock->loop) {
  case IB_LOOP_CYCLE:
    return length;
  case IB_LOOP_ADVANCE:
    return length + stated_hold(track);
  case IB_LOOP_PING_PONG:
    /* The last key shows for one frame of its hold in any case. */
    return 2 * length + MAX(stated_hold(track) - ib_scene_frame_time(scene), 0);
  case IB_LOOP_ONCE:
    break;
  }
  return 0;
}

IbTrackClock ib_track_clock(const IbScene *scene, const IbTrack *track) {
  const IbPlayback *playback = &track->playback;
  guint n = track->keys->len;
  g_autofree double *times = ib_scene_key_times(scene, track);
  gboolean holds = n < 2 || (playback->loop == IB_UNSET && ib_scene_plays_back(scene));
  IbTrackClock clock = {.first = times[0],
                        .start = playback->has_start ? times[0] : 0,
                        .end = playback->end < 0 ? G_MAXDOUBLE : playback->end,
                        .step =
                            playback->step > 1 ? playback->step * ib_scene_frame_time(scene) : 0,
                        .loop = holds ? IB_LOOP_ONCE : ib_scene_loop(scene, track)};
  clock.last = times[clock.loop == IB_LOOP_CYCLE ? n : n - 1];
  clock.lap = lap_of(scene, track, &clock);
  return clock;
}

IbTrackTime ib_track_time(const IbTrackClock *clock, double time) {
  IbTrackTime own = {time + IB_TIME_EPSILON >= clock->start && time + IB_TIME_EPSILON < clock->end,
                     .stepped = time};
  if (clock->step > 0)
    own.stepped =
        clock->start + clock->step * floor((time - clock->start + IB_TIME_EPSILON) / clock->step);

  double played = MAX(own.stepped - clock->first, 0), length = clock->last - clock->first;
  /* The very end of a cycle's first lap is the end of its last gap. */
  if (clock->lap > 0 && (played > length + IB_TIME_EPSILON || clock->loop != IB_LOOP_CYCLE)) {
    own.laps = floor((played + IB_TIME_EPSILON) / clock->lap);
    played = MAX(played - own.laps * clock->lap, 0);
  }
  if (clock->loop == IB_LOOP_PING_PONG)
    played = MIN(played, clock->lap - played);
  own.time = clock->first + MIN(played, length);
  return own;
}

/* The first time from `time` on at which the track shows a new drawing. */
static double next_step(const IbTrackClock *clock, double time) {
  if (clock->step == 0)
    return time;
  return clock->start + clock->step * ceil((time - clock->start - IB_TIME_EPSILON) / clock->step);
}

/* Whether all that the track does is to appear, with no time in its name to say for how long. */
static gboolean only_appears(const IbTrack *track, const IbTrackClock *clock) {
  guint n = track->transforms->len;
  return track->kind == IB_TRACK_ART && track->keys->len == 1 && track->ending < 0 &&
         clock->start > 0 &&
         (n == 0 || g_array_index(track->transforms, IbTransformKey, n - 1).time <= clock->start);
}

static IbSceneLength length_of(const IbScene *scene, const IbTrack *track) {
  IbTrackClock clock = ib_track_clock(scene, track);
  if (track->playback.end >= 0)
    return (IbSceneLength){clock.end, -1};

  IbSceneLength length = {clock.first + clock.lap, -1};
  if (clock.lap == 0) {
    double hold = only_appears(track, &clock) ? TIME_TO_BE_SEEN : stated_hold(track);
    length.arrival = track->keys->len > 1 ? next_step(&clock, clock.last) : clock.start;
    length.end = length.arrival + (ib_scene_plays_back(scene) ? hold / 2 : hold);
  }
  guint n = track->transforms->len;
  if (n == 0)
    return length;

  /* The end of a cycle is its start again, so it gets no frame. */
  double last = next_step(&clock, g_array_index(track->transforms, IbTransformKey, n - 1).time);
  length.end = MAX(length.end, last);
  if (scene->settings.loop != IB_LOOP_CYCLE)
    length.arrival = MAX(length.arrival, last);
  return length;
}

IbSceneLength ib_scene_length(const IbScene *scene) {
  IbSceneLength length = {scene->duration, -1};
  for (guint t = 0; scene->duration == 0 && t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    if (track->kind == IB_TRACK_STILL || track->uses_lead_times)
      continue;
    IbSceneLength own = length_of(scene, track);
    length = (IbSceneLength){MAX(length.end, own.end), MAX(length.arrival, own.arrival)};
  }
  return length;
}
