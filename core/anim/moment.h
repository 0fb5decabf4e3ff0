/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/timing.h"

/* A position, worked out. */
typedef struct {
  guint gap;
  const IbKey *keys[2]; /* either side */
  double time;          /* milliseconds */
  float t;              /* how far through the gap, after easing */
} IbMoment;

static inline IbMoment ib_moment_at(const IbScene *scene, const IbTiming *timing, double position) {
  guint gap = (guint)CLAMP(position, 0, ib_scene_gaps(scene) - 1);
  double share = CLAMP(position - gap, 0, 1);
  const double *times = timing->key_times + gap;
  const IbKey *from = ib_scene_key(scene, gap),
              *to = ib_scene_key(scene, ib_scene_next(scene, gap));
  return (IbMoment){
      gap, {from, to}, times[0] + share * (times[1] - times[0]), ib_ease(from->gap.easing, share)};
}

/* Whether the animation rests on a key: it turns back, waits, or holds on one side. */
static inline gboolean ib_scene_stops_at(const IbScene *scene, guint key) {
  guint last = scene->keys->len - 1;
  gboolean has_gap_before = key > 0 || scene->settings.loop == IB_LOOP_CYCLE;
  return (scene->settings.loop == IB_LOOP_PING_PONG && (key == 0 || key == last)) ||
         (key == 0 && scene->wait > 0) ||
         (key < ib_scene_gaps(scene) && ib_scene_key(scene, key)->gap.easing == IB_EASING_HOLD) ||
         (has_gap_before &&
          ib_scene_key(scene, key > 0 ? key - 1 : last)->gap.easing == IB_EASING_HOLD);
}

/* The key that is shown exactly at this moment, or NULL. */
static inline const IbKey *ib_moment_key(const IbMoment *moment) {
  return moment->t == 0 ? moment->keys[0] : moment->t == 1 ? moment->keys[1] : NULL;
}
