/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/placement.h"

#include <glib/gi18n-lib.h>

#include "core/edit/tracks.h"
#include "core/geom/curve-fit.h"
#include "core/geom/order.h"
#include "core/model/limits.h"

/* Milliseconds within which two times are the same. */
#define SAME_TIME (IB_LEAST_GAP / 2.0)

/* Pixels that a route's curve may stray from the line that it is fitted to. */
#define FIT_TOLERANCE 0.25f
#define BEND_STEPS 64

/* A route that is held nearer than this share to an end would kink there. */
#define LEAST_SHARE 0.15

double ib_track_mark_before(const IbTrack *track, double time) {
  const IbTransformKey *transform = ib_track_transform_before(track, time);
  const IbParentKey *parent = ib_track_parent_at(track, time);
  return MAX(transform ? transform->time : -1, parent ? parent->time : -1);
}

double ib_track_mark_after(const IbTrack *track, double time) {
  double next = G_MAXDOUBLE;
  for (guint i = 0; i < track->transforms->len; i++)
    if (ib_track_transform(track, i)->time >= time + SAME_TIME)
      next = MIN(next, ib_track_transform(track, i)->time);
  for (guint i = 0; i < track->parents->len; i++)
    if (ib_track_parent(track, i)->time >= time + SAME_TIME)
      next = MIN(next, ib_track_parent(track, i)->time);
  return next < G_MAXDOUBLE ? next : -1;
}

double ib_track_stretch_at(const IbTrack *track, double time) {
  double from = ib_track_mark_before(track, time);
  return from >= 0 && ib_track_mark_after(track, time) < 0
             ? ib_track_mark_before(track, from - IB_LEAST_GAP)
             : from;
}

IbTransformKey *ib_track_transform_before(const IbTrack *track, double time) {
  for (guint i = track->transforms->len; i-- > 0;)
    if (ib_track_transform(track, i)->time < time + SAME_TIME)
      return ib_track_transform(track, i);
  return NULL;
}

const IbParentKey *ib_track_parent_at(const IbTrack *track, double time) {
  for (guint i = track->parents->len; i-- > 0;)
    if (ib_track_parent(track, i)->time < time + SAME_TIME)
      return ib_track_parent(track, i);
  return NULL;
}

/* Listing the route among the scene's own has the writer take its path out of the image. */
void ib_scene_drop_route(IbScene *scene, IbTransformKey *key) {
  if (ib_scene_route(scene, key->route))
    ib_scene_set_route(scene, key->route, ib_scene_route(scene, key->route));
  key->route = 0;
  key->orients = FALSE;
}

static int earlier_transform_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const IbTransformKey *)a)->time, ((const IbTransformKey *)b)->time);
}

static int earlier_parent_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const IbParentKey *)a)->time, ((const IbParentKey *)b)->time);
}

void ib_track_sort_marks(IbScene *scene, IbTrack *track) {
  g_array_sort(track->transforms, earlier_transform_first);
  g_array_sort(track->parents, earlier_parent_first);
  guint n = track->transforms->len;
  for (guint i = 0; i < n; i++)
    if (ib_track_transform(track, i)->time == ib_track_transform(track, n - 1)->time)
      ib_scene_drop_route(scene, ib_track_transform(track, i));
}

static IbTransformState state_of(const IbPreparedScene *prepared, int track, double time) {
  int index = ib_prepared_track_index(prepared, track);
  if (index >= 0)
    return ib_scene_graph_state(ib_plan_graph(prepared->plan), index, time);
  IbTransformState state = {.pivot = ib_rect_centre(prepared->scene->image->canvas),
                            .axes = ib_affine_identity(),
                            .transform = ib_affine_identity()};
  for (IbChannel c = 0; c < IB_CHANNELS; c++)
    state.values[c] = ib_channel_default(c);
  return state;
}

IbTransformState ib_prepared_transform(const IbPreparedScene *prepared, double time) {
  return state_of(prepared, prepared->scene->active->id, time);
}

/* As it was before the edit. */
static IbTransformState state_at(const IbEdit *edit, double time) {
  return state_of(edit->prepared, edit->scene->active->id, time);
}

static IbLine *route_between(const IbEdit *edit, double from, double to) {
  int index = ib_prepared_track_index(edit->prepared, edit->scene->active->id);
  return index < 0 ? NULL
                   : ib_scene_graph_route(ib_plan_graph(edit->prepared->plan), index, from, to);
}

static void set_route(IbScene *scene, IbTransformKey *key, const IbLine *line) {
  g_autoptr(IbCurve) curve = ib_curve_fit(line, FIT_TOLERANCE);
  /* Another entry may follow the same path of the image. */
  gboolean orients = key->orients;
  ib_scene_drop_route(scene, key);
  key->route = ib_new_id();
  key->orients = orients;
  ib_scene_set_route(scene, key->route, curve);
}

static void set_channels(IbTransformKey *key, const double values[IB_CHANNELS], guint channels) {
  static const double limits[] = {IB_MAX_COORDINATE, IB_MAX_COORDINATE, IB_MAX_ANGLE,
                                  IB_MAX_SCALE,      IB_MAX_SCALE,      1};
  for (IbChannel c = 0; c < IB_CHANNELS; c++)
    if (channels & 1u << c) {
      double value = CLAMP(values[c], c == IB_CHANNEL_OPACITY ? 0 : -limits[c], limits[c]);
      ib_transform_key_set(key, c, round(value * 1000) / 1000);
    }
}

/* Those of the channels that no entry at that time gives. */
static guint find_missing(const IbTrack *track, double time, guint channels) {
  for (guint i = 0; i < track->transforms->len; i++)
    if (fabs(ib_track_transform(track, i)->time - time) < SAME_TIME)
      channels &= ~ib_track_transform(track, i)->given;
  return channels;
}

/* A new entry takes the spacing of the stretch that it divides, and its share of any route. */
static IbTransformKey *insert_entry(IbEdit *edit, double time) {
  IbTrack *track = edit->scene->active;
  IbTransformKey *before = ib_track_transform_before(track, time),
                 key = {.id = ib_new_id(), .time = time};
  guint index = before ? before - ib_track_transform(track, 0) + 1 : 0;
  if (before) {
    key.easing = before->easing;
    key.curve = before->curve;
  }
  if (before && before->route && index < track->transforms->len) {
    g_autoptr(IbLine) first = route_between(edit, before->time, time);
    g_autoptr(IbLine) second = route_between(edit, time, ib_track_transform(track, index)->time);
    key.orients = second && before->orients;
    if (first && second) {
      set_route(edit->scene, before, first);
      set_route(edit->scene, &key, second);
      set_channels(&key, state_at(edit, time).values, IB_POSITION);
    }
  }
  g_array_insert_val(track->transforms, index, key);
  return ib_track_transform(track, index);
}

/* Returns the last entry at that time, once those channels are given there. Nothing moves. The
 * result is valid until the next entry is added. */
static IbTransformKey *hold(IbEdit *edit, double time, guint channels) {
  IbTransformKey *key = ib_track_transform_before(edit->scene->active, time);
  if (!key || key->time <= time - SAME_TIME)
    key = insert_entry(edit, time);
  set_channels(key, state_at(edit, key->time).values,
               find_missing(edit->scene->active, key->time, channels));
  return key;
}

static double start_of(const IbScene *scene) {
  return scene->active->playback.has_start ? ib_scene_key(scene, 0)->time : 0;
}

/* The time of the key at the playhead, or else that of one to be made there. */
static double key_time(const IbEdit *edit) {
  double before = ib_track_mark_before(edit->scene->active, edit->playhead);
  return before >= 0 && before > edit->playhead - SAME_TIME ? before : edit->playhead;
}

int ib_edit_set_transform(IbEdit *edit, const double values[IB_CHANNELS], guint channels) {
  ib_scene_state_tracks(edit->scene);
  channels |= (channels & IB_POSITION ? IB_POSITION : 0) | (channels & IB_SCALE ? IB_SCALE : 0);
  double time = key_time(edit),
         before = ib_track_mark_before(edit->scene->active, time - 2 * SAME_TIME);
  before = before < 0 ? start_of(edit->scene) : before;
  if (before < time - SAME_TIME)
    hold(edit, before, channels);
  IbTransformKey *key = hold(edit, time, 0);
  set_channels(key, values, channels);
  return key->id;
}

int ib_edit_key_transform(IbEdit *edit) {
  ib_scene_state_tracks(edit->scene);
  return hold(edit, key_time(edit), IB_ALL_CHANNELS)->id;
}

int ib_edit_flip(IbEdit *edit, IbChannel axis) {
  ib_scene_state_tracks(edit->scene);
  double before = round(key_time(edit) - MAX(ib_scene_frame_time(edit->scene), IB_LEAST_GAP));
  if (before >= start_of(edit->scene))
    hold(edit, before, IB_SCALE);
  IbTransformState state = state_at(edit, edit->playhead);
  state.values[axis] = -state.values[axis];
  int id = ib_edit_set_transform(edit, state.values, IB_SCALE);
  /* Later keys would turn it back. */
  for (guint i = 0; i < edit->scene->active->transforms->len; i++) {
    IbTransformKey *key = ib_track_transform(edit->scene->active, i);
    key->values[axis] *= key->time > edit->playhead + SAME_TIME ? -1 : 1;
  }
  return id;
}

/* Moves the whole of the track's way, and leaves its timing alone. */
static void offset_position(IbEdit *edit, IbPoint by) {
  IbTrack *track = edit->scene->active;
  if (ib_norm(by) < IB_FLATNESS)
    return;
  hold(edit,
       track->transforms->len > 0 ? ib_track_transform(track, 0)->time : start_of(edit->scene),
       IB_POSITION);
  for (guint i = 0; i < track->transforms->len; i++) {
    IbTransformKey *key = ib_track_transform(track, i);
    double values[IB_CHANNELS] = {key->values[IB_CHANNEL_X] + by.x,
                                  key->values[IB_CHANNEL_Y] + by.y};
    set_channels(key, values, key->given & IB_POSITION);
  }
}

void ib_edit_set_pivot(IbEdit *edit, IbPoint pivot) {
  ib_scene_state_tracks(edit->scene);
  IbTransformState start = state_at(edit, start_of(edit->scene));
  pivot = glms_vec2_clamp(pivot, -IB_MAX_COORDINATE, IB_MAX_COORDINATE);
  IbPoint by = ib_sub(pivot, start.pivot);
  IbPoint scale = ib_point(start.values[IB_CHANNEL_SCALE_X], start.values[IB_CHANNEL_SCALE_Y]);
  edit->scene->active->has_pivot = TRUE;
  edit->scene->active->pivot = pivot;
  /* A track that grows from nothing is meant to grow from its pivot. */
  if (scale.x * scale.y != 0)
    offset_position(edit, ib_sub(ib_mul(glms_vec2_mul(by, scale),
                                        ib_polar(1, glm_rad(start.values[IB_CHANNEL_ANGLE]))),
                                 by));
}

/* Has both ends of the stretch give those channels, and all that change in it. Returns the entry
 * that starts it, or NULL if there is no stretch at that time. */
static IbTransformKey *open_stretch(IbEdit *edit, double time, guint channels) {
  double from = ib_track_mark_before(edit->scene->active, time),
         to = ib_track_mark_after(edit->scene->active, time);
  if (from < 0 || to < 0)
    return NULL;
  IbTransformState first = state_at(edit, from), last = state_at(edit, to);
  for (IbChannel c = 0; c < IB_CHANNELS; c++)
    channels |= (guint)(fabs(first.values[c] - last.values[c]) > 1e-3) << c;
  channels |= (channels & IB_POSITION ? IB_POSITION : 0) | (channels & IB_SCALE ? IB_SCALE : 0);
  hold(edit, to, channels);
  return hold(edit, from, channels);
}

void ib_edit_set_spacing(IbEdit *edit, double time, IbEasing easing, IbTimingCurve curve) {
  const IbTransformKey *start = open_stretch(edit, time, 0);
  for (guint i = 0; start && i < edit->scene->active->transforms->len; i++) {
    IbTransformKey *key = ib_track_transform(edit->scene->active, i);
    if (key->time == start->time) {
      key->easing = easing;
      key->curve = curve;
    }
  }
}

void ib_edit_straighten(IbEdit *edit, double time) {
  IbTransformKey *key = open_stretch(edit, time, IB_POSITION);
  if (key)
    ib_scene_drop_route(edit->scene, key);
}

static IbPoint position_at(const IbEdit *edit, double time) {
  IbTransformState state = state_at(edit, time);
  return ib_add(state.pivot, ib_point(state.values[IB_CHANNEL_X], state.values[IB_CHANNEL_Y]));
}

/* Each point moves by a share of `by` that falls off as a parabola to each end, so that a straight
 * line which is held by its middle becomes the arc of a throw. */
void ib_edit_bend(IbEdit *edit, double time, IbPoint by) {
  IbTransformKey *key = open_stretch(edit, time, IB_POSITION);
  if (!key)
    return;
  double to = ib_track_mark_after(edit->scene->active, time);
  double held = ib_ease_with(key->easing, &key->curve, (time - key->time) / (to - key->time));
  held = CLAMP(held, LEAST_SHARE, 1 - LEAST_SHARE);
  g_autoptr(IbLine) old = route_between(edit, key->time, to);
  if (!old)
    old = ib_line_new((IbPoint[]){position_at(edit, key->time), position_at(edit, to)}, 2, FALSE);
  g_autoptr(IbMeasure) measure = ib_measure_new(old);
  g_autoptr(IbLine) bent = ib_line_new(NULL, BEND_STEPS + 1, FALSE);
  for (guint i = 0; i < bent->n; i++) {
    double u = (double)i / BEND_STEPS, away = (u - held) / (u < held ? held : 1 - held);
    bent->points[i] = ib_step(ib_measure_point(measure, u), by, 1 - away * away);
  }
  set_route(edit->scene, key, bent);
}

void ib_edit_set_orient(IbEdit *edit, double time, gboolean orients) {
  IbTransformKey *key = ib_track_transform_before(edit->scene->active, time);
  if (orients && !(key && key->route))
    ib_edit_bend(edit, time, ib_point(0, 0));
  key = ib_track_transform_before(edit->scene->active, time);
  if (key && key->route)
    key->orients = orients;
}

static gboolean is_carried_by(const IbScene *scene, const IbTrack *track, int ancestor) {
  for (guint i = 0; track && track->id != ancestor && i < track->parents->len; i++)
    if (is_carried_by(scene, ib_scene_find_track(scene, ib_track_parent(track, i)->track),
                      ancestor))
      return TRUE;
  return track && track->id == ancestor;
}

/* A track that has a parent from its start gets the whole of that parent's placement. This changes
 * its own so that it stays where it is, as `parent` takes the place of the present one. */
static void cancel_first_placement(IbEdit *edit, int parent) {
  double time = start_of(edit->scene);
  const IbParentKey *old = ib_track_parent_at(edit->scene->active, time);
  IbAffine before = old && old->track ? state_of(edit->prepared, old->track, time).transform
                                      : ib_affine_identity();
  IbAffine after = parent ? state_of(edit->prepared, parent, time).transform : ib_affine_identity();
  IbAffine change = ib_affine_then(before, ib_affine_invert(after));
  if (ib_affine_area(change) == 0 || ib_affine_is_identity(change))
    return;
  IbPoint position = position_at(edit, time);
  offset_position(edit, ib_sub(ib_affine_apply(change, position), position));
  if (edit->scene->active->kind == IB_TRACK_CAMERA ||
      ib_affine_is_identity((IbAffine){change.x, change.y, ib_point(0, 0)}))
    return;
  IbTransformState state = state_at(edit, time);
  float side = copysignf(1, ib_affine_area(change));
  state.values[IB_CHANNEL_ANGLE] =
      side * state.values[IB_CHANNEL_ANGLE] + glm_deg(ib_angle(ib_scale(change.x, side)));
  state.values[IB_CHANNEL_SCALE_X] *= side * ib_norm(change.x);
  state.values[IB_CHANNEL_SCALE_Y] *= ib_norm(change.y);
  set_channels(hold(edit, time, 0), state.values, IB_SCALE | 1u << IB_CHANNEL_ANGLE);
}

gboolean ib_edit_set_parent(IbEdit *edit, int parent, const IbJointIndex *bone, GError **error) {
  IbScene *scene = edit->scene;
  IbTrack *track = scene->active, *carrier = ib_scene_find_track(scene, parent);
  if (is_carried_by(scene, carrier, track->id)) {
    g_autofree char *own = ib_track_label(track), *other = ib_track_label(carrier);
    return ib_fail(error, IB_ERROR_INPUT,
                   _("“%s” cannot ride on “%s”, which rides on it at some time."), own, other);
  }
  if (carrier) {
    ib_scene_select_track(scene, parent);
    ib_scene_state_tracks(scene);
    ib_scene_select_track(scene, track->id);
  }
  ib_scene_state_tracks(scene);
  double time = MAX(key_time(edit), start_of(scene));
  if (time < start_of(scene) + SAME_TIME) {
    time = start_of(scene);
    cancel_first_placement(edit, parent);
  }
  for (guint i = track->parents->len; i-- > 0;)
    if (fabs(ib_track_parent(track, i)->time - time) < SAME_TIME)
      g_array_remove_index(track->parents, i);
  const IbParentKey *before = ib_track_parent_at(track, time);
  IbParentKey key = {ib_new_id(), time, parent, bone != NULL, bone ? *bone : (IbJointIndex){0}};
  if (parent || (before && before->track))
    g_array_append_val(track->parents, key);
  ib_track_sort_marks(scene, track);
  return TRUE;
}
