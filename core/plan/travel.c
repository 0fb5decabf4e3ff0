/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/travel.h"

#include "core/art/key-shape.h"
#include "core/motion/moment.h"
#include "core/motion/route.h"

/* A pinned joint is a foot if it is within this share of the skeleton's height of its lowest point.
 */
#define FOOT_HEIGHT 0.15f

/* Pixels within which a stride is a whole number, so that painted keys stay sharp on every lap. */
#define WHOLE 0.02f

struct IbTravel {
  const IbTrackArt *art;
  const IbPoses *poses;
  IbPoint *centres; /* of each key, unless it is posed */
  IbRoute **routes; /* likewise; NULL for a key with none */
  IbPoint *shifts;  /* of an advancing track at each key of its first lap */
  IbPoint stride;
};

/* A key with no art is where its neighbour is. */
static void find_centres(IbTravel *travel) {
  const IbTrackArt *art = travel->art;
  guint n = art->keys->len, unknown = 0;
  for (guint k = 0; k < n; k++) {
    IbKeyShape shape = ib_key_shape(ib_art_key(art, k));
    travel->centres[k] = shape.is_empty && k > 0 ? travel->centres[k - 1] : shape.centroid;
    unknown += shape.is_empty && unknown == k;
  }
  for (guint k = 0; unknown < n && k < unknown; k++)
    travel->centres[k] = travel->centres[unknown];
  for (guint k = 0; k < ib_art_gaps(art); k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    if (key->route)
      travel->routes[k] = ib_route_new(key->route, key->route_part, travel->centres[k],
                                       travel->centres[ib_art_wrap(art, ib_art_key_after(art, k))]);
  }
}

static IbPoint joint_of(const IbBone *bones, IbPin pin) {
  return pin.is_head ? bones[pin.bone].head : bones[pin.bone].tail;
}

/* The lowest pin of the gap, if that is a foot in the pose of `bones`; else NULL. */
static const IbPin *find_foot(const IbTravel *travel, guint gap, const IbBone *bones) {
  float top = G_MAXFLOAT, bottom = -G_MAXFLOAT;
  for (guint i = 0; i < ib_poses_skeleton(travel->poses)->n; i++) {
    top = MIN(top, MIN(bones[i].head.y, bones[i].tail.y));
    bottom = MAX(bottom, MAX(bones[i].head.y, bones[i].tail.y));
  }
  const GArray *pins = ib_poses_pins(travel->poses, gap);
  const IbPin *foot = NULL;
  float lowest = bottom - FOOT_HEIGHT * (bottom - top);
  for (guint i = 0; pins && i < pins->len; i++)
    if (joint_of(bones, g_array_index(pins, IbPin, i)).y >= lowest) {
      foot = &g_array_index(pins, IbPin, i);
      lowest = joint_of(bones, *foot).y;
    }
  return foot;
}

/* With no foot on the ground, the figure keeps its speed across the canvas. */
static void find_shifts(IbTravel *travel) {
  const IbTrackArt *art = travel->art;
  double speed = 0;
  for (guint k = 0; k + 1 < art->keys->len; k++) {
    g_autofree IbBone *from = ib_poses_at(travel->poses, art->times[k]);
    g_autofree IbBone *to = ib_poses_at(travel->poses, art->times[k + 1]);
    const IbPin *foot = find_foot(travel, k, from);
    double duration = art->times[k + 1] - art->times[k];
    IbPoint shift =
        foot ? ib_sub(joint_of(from, *foot), joint_of(to, *foot)) : ib_point(speed * duration, 0);
    travel->shifts[k + 1] = ib_add(travel->shifts[k], shift);
    speed = shift.x / duration;
  }
}

/* The last pose is seldom exactly the first. The foot that is planted when a lap starts must be
 * where some joint was when the last lap ended, which may be the other foot. */
static IbPoint find_posed_stride(const IbTravel *travel) {
  const IbTrackArt *art = travel->art;
  const IbSkeleton *skeleton = ib_poses_skeleton(travel->poses);
  g_autofree IbBone *first = ib_poses_at(travel->poses, art->times[0]);
  g_autofree IbBone *last = ib_poses_at(travel->poses, art->times[art->keys->len - 1]);
  guint root = skeleton->parents_first[0];
  IbPoint stride = ib_sub(last[root].head, first[root].head), best = stride;
  const IbPin *foot = find_foot(travel, 0, first);
  float least = G_MAXFLOAT;
  for (guint i = 0; foot && i < skeleton->n; i++) {
    IbPoint step = ib_sub(joint_of(last, (IbPin){i, foot->is_head}), joint_of(first, *foot));
    if (ib_distance(step, stride) < least) {
      least = ib_distance(step, stride);
      best = step;
    }
  }
  return best;
}

static float snap_to_whole(float pixels) {
  return fabsf(pixels - roundf(pixels)) < WHOLE ? roundf(pixels) : pixels;
}

IbTravel *ib_travel_new(const IbTrackArt *art, const IbPoses *poses) {
  guint n = art->keys->len;
  IbTravel *travel = g_new(IbTravel, 1);
  *travel = (IbTravel){art, poses, g_new0(IbPoint, n), g_new0(IbRoute *, n),
                       .shifts = g_new0(IbPoint, n)};
  if (!poses && n > 1)
    find_centres(travel);
  if (art->clock.loop != IB_LOOP_ADVANCE)
    return travel;

  if (poses)
    find_shifts(travel);
  IbPoint stride = poses ? ib_add(find_posed_stride(travel), travel->shifts[n - 1])
                         : ib_sub(travel->centres[n - 1], travel->centres[0]);
  travel->stride = ib_point(snap_to_whole(stride.x), snap_to_whole(stride.y));
  return travel;
}

void ib_travel_free(IbTravel *travel) {
  for (guint k = 0; k < travel->art->keys->len; k++)
    g_clear_pointer(&travel->routes[k], ib_route_free);
  g_free(travel->routes);
  g_free(travel->centres);
  g_free(travel->shifts);
  g_free(travel);
}

static IbPoint blend(const IbTravel *travel, const IbPoint *values, const IbMoment *moment) {
  return ib_lerp(values[moment->gap], values[ib_art_wrap(travel->art, moment->end)], moment->t);
}

IbPoint ib_travel_centre(const IbTravel *travel, double time) {
  if (travel->poses) {
    g_autofree IbBone *bones = ib_poses_at(travel->poses, time);
    return bones[ib_poses_skeleton(travel->poses)->parents_first[0]].head;
  }
  IbMoment moment = ib_moment_at(travel->art, time);
  const IbRoute *route = travel->routes[moment.gap];
  return route ? ib_route_at(route, moment.t) : blend(travel, travel->centres, &moment);
}

IbPoint ib_travel_advance(const IbTravel *travel, IbTrackTime time) {
  IbMoment moment = ib_moment_at(travel->art, time.time);
  return ib_step(blend(travel, travel->shifts, &moment), travel->stride, time.laps);
}
