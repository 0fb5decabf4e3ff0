/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/easing.h"
#include "core/model/key.h"

/* Where a track is placed, as the user stated it: keys for its transform, and the tracks that carry
 * it. Times are milliseconds on the scene's clock. core/plan/scene-graph.h evaluates them. */

typedef enum {
  IB_CHANNEL_X, /* pixels from where the track is drawn */
  IB_CHANNEL_Y,
  IB_CHANNEL_ANGLE, /* degrees, clockwise */
  IB_CHANNEL_SCALE_X,
  IB_CHANNEL_SCALE_Y,
  IB_CHANNEL_OPACITY,
  IB_CHANNELS,
} IbChannel;

typedef struct {
  int id; /* from ib_new_id() */
  double time;
  guint given; /* a bit for each IbChannel that has a value */
  double values[IB_CHANNELS];

  /* These shape the stretch that leaves it. */
  IbEasing easing;
  IbTimingCurve curve;
  int route;        /* the id of the path that the pivot follows, or 0 */
  gboolean orients; /* the art turns with the route */
} IbTransformKey;

static inline gboolean ib_transform_key_gives(const IbTransformKey *key, IbChannel channel) {
  return (key->given & 1u << channel) != 0;
}

static inline void ib_transform_key_set(IbTransformKey *key, IbChannel channel, double value) {
  key->given |= 1u << channel;
  key->values[channel] = value;
}

/* From its time on, the track is carried by another. */
typedef struct {
  int id; /* from ib_new_id() */
  double time;
  int track; /* the id of that track, or 0 to let go */
  gboolean has_bone;
  IbJointIndex bone; /* of that track's first pose */
} IbParentKey;
