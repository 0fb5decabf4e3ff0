/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/camera.h"

#include <glib/gi18n-lib.h>

#include "core/motion/affine-tween.h"
#include "core/motion/detour.h"
#include "core/motion/moment.h"

/* Canvas pixels by which a shot may pass the edge of the backdrop without a warning. */
#define EDGE_TOLERANCE 1

/* The camera's motion from one key with a shot to the next. */
typedef struct {
  IbSpan keys;
  IbAffine shot; /* at the first key: from the frame to the canvas */
  IbAffineTween tween;
  IbDetour detour; /* its turns rotate the picture in the frame */
} CameraSpan;

struct IbCameraPlan {
  const IbTrackArt *art, *lead;
  const IbSceneGraph *graph;
  const IbTrack *track; /* the camera's own, or NULL if another track has the shots */
  guint index;          /* of that in the scene */
  GPtrArray *spans;     /* CameraSpan, in time order; they cover every gap */
};

/* The nearest key with a camera, from `index` on in steps of 1 or -1; or NULL. */
static const IbKeyArt *find_camera(const IbTrackArt *art, guint index, int step) {
  for (guint k = index; k < art->keys->len; k += step)
    if (ib_art_key(art, k)->camera)
      return ib_art_key(art, k);
  return NULL;
}

/* Whether a span ends at this key. The camera passes through a key with no camera path if there are
 * keys with one on both sides of it. */
static gboolean has_shot(const IbTrackArt *art, guint index, gconstpointer data G_GNUC_UNUSED) {
  index = ib_art_wrap(art, index);
  if (ib_key_art_is_skipped(ib_art_key(art, index)))
    return FALSE;
  return ib_art_key(art, index)->camera || !find_camera(art, index, -1) ||
         !find_camera(art, index, 1);
}

/* A key with no camera path shows the whole canvas, unless the document marks the camera as held,
 * in which case it keeps the previous shot. */
static IbAffine shot_at(const IbTrackArt *art, guint index) {
  const IbKeyArt *key = ib_art_key_at(art, index);
  if (ib_art_holds_part(art, g_quark_from_static_string("camera")))
    key = find_camera(art, ib_art_wrap(art, index), -1);
  return key && key->camera ? ib_affine_of(key->shot) : ib_affine_identity();
}

/* A gap's extra turns rotate the camera only if no track has moving art to rotate, or if
 * the document lists the camera, whose turns are then its own. */
static gboolean takes_turns(const IbSceneArt *scene) {
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrackArt *art = ib_scene_art_track(scene, t);
    for (guint k = 0; art && art->keys->len > 1 && k < art->keys->len; k++) {
      const IbKeyArt *key = ib_art_key(art, k);
      if (key->cels->len > 0 || key->strokes->len > 0 || key->bones)
        return FALSE;
    }
  }
  return TRUE;
}

static CameraSpan *new_span(const IbTrackArt *art, IbSpan keys, gboolean turns) {
  IbAffine from = shot_at(art, keys.first), to = shot_at(art, keys.last);
  IbPoint half = ib_rect_centre(art->snapshot->canvas);
  gboolean is_straight = art->settings.motion == IB_MOTION_STRAIGHT;
  CameraSpan *span = g_new(CameraSpan, 1);
  *span = (CameraSpan){keys, from,
                       .tween = ib_affine_tween_new(
                           ib_affine_then(ib_affine_invert(from), to), ib_affine_apply(from, half),
                           ib_norm(half) * ib_affine_zoom(from),
                           is_straight ? IB_TWEEN_STRAIGHT : IB_TWEEN_ZOOMS)};
  for (guint k = keys.first; turns && k < keys.last; k++)
    span->detour.turns += ib_art_key(art, k)->gap.turns;
  return span;
}

/* At most one camera span arrives at or leaves a key. Returns it, or NULL. */
static CameraSpan *only_span(const IbCameraPlan *plan, const GArray *indices) {
  return indices->len > 0 ? plan->spans->pdata[g_array_index(indices, guint, 0)] : NULL;
}

static void smooth_through_keys(const IbCameraPlan *plan) {
  g_autoptr(GArray) junctions = ib_junctions_find(plan->art, plan->spans);
  for (guint k = 0; k < junctions->len; k++) {
    const IbJunction *junction = &g_array_index(junctions, IbJunction, k);
    CameraSpan *arriving = only_span(plan, junction->arriving),
               *leaving = only_span(plan, junction->leaving);
    if (junction->stops && arriving)
      ib_affine_tween_stop(&arriving->tween, 1);
    if (junction->stops && leaving)
      ib_affine_tween_stop(&leaving->tween, 0);
    if (!junction->stops && arriving && leaving)
      ib_affine_tween_smooth(&arriving->tween, ib_span_duration(plan->art, arriving->keys),
                             &leaving->tween, ib_span_duration(plan->art, leaving->keys));
  }
}

IbCameraPlan *ib_camera_plan_new(const IbSceneArt *scene, const IbSceneGraph *graph) {
  IbCameraPlan *plan = g_new(IbCameraPlan, 1);
  guint index = ib_scene_track_index(scene->scene, scene->camera->id);
  const IbTrack *track = ib_scene_track(scene->scene, index);
  *plan = (IbCameraPlan){scene->camera, scene->lead,
                         graph,         track->kind == IB_TRACK_CAMERA ? track : NULL,
                         index,         g_ptr_array_new_with_free_func(g_free)};
  gboolean turns = takes_turns(scene) || (plan->track && track->name);
  for (IbSpan keys = {0, 0}; ib_span_from(plan->art, keys.last, has_shot, NULL, &keys);)
    g_ptr_array_add(plan->spans, new_span(plan->art, keys, turns));
  if (plan->art->settings.spline)
    smooth_through_keys(plan);
  return plan;
}

void ib_camera_plan_free(IbCameraPlan *plan) {
  g_ptr_array_unref(plan->spans);
  g_free(plan);
}

IbAffine ib_camera_plan_view(const IbCameraPlan *plan, double time) {
  /* An insert is a whole frame, which was drawn through the camera already. */
  int shown = ib_art_key_index(plan->lead, time);
  const IbKeyArt *key = shown >= 0 ? ib_art_key(plan->lead, shown) : NULL;
  if (key && ib_key_art_is_insert(key) && key->picture.pixels && !key->camera)
    return ib_affine_identity();

  if (plan->track && !ib_track_time(&plan->art->clock, time).shows)
    return ib_affine_identity();

  IbMoment moment = ib_moment_in_scene(plan->art, time);
  CameraSpan **span = (CameraSpan **)plan->spans->pdata;
  while ((*span)->keys.last <= moment.gap)
    span++;
  float t = ib_moment_within(plan->art, &moment, (*span)->keys);
  IbPoint middle = ib_rect_centre(plan->art->snapshot->canvas);
  IbAffine shot = ib_affine_then((*span)->shot, ib_affine_tween_at(&(*span)->tween, t));
  if (plan->track)
    shot = ib_affine_then(shot, ib_scene_graph_at(plan->graph, plan->index, time).transform);
  return ib_affine_then(ib_affine_invert(shot),
                        ib_affine_of(ib_detour_turn(&(*span)->detour, t, middle, middle)));
}

/* The bounds of the still layers that fill the canvas. The result is empty if there is no edge to
 * see, as a background colour or a layer of one colour is extended without limit. */
static IbRect find_backdrop(const IbStills *stills) {
  IbRect backdrop = {0};
  for (guint i = 0; stills->color.a == 0 && i < stills->behind->len; i++) {
    const IbPixels *pixels = g_array_index(stills->behind, IbPicture, i).pixels;
    if (!ib_pixels_cover(pixels, stills->canvas))
      continue;
    if (ib_pixels_are_blank(pixels))
      return (IbRect){0};
    backdrop = ib_rect_union(backdrop, pixels->rect);
  }
  return backdrop;
}

static void warn_of_opacity(const IbTrack *camera, IbWarnings *warnings) {
  for (guint i = 0; i < camera->transforms->len; i++) {
    const IbTransformKey *key = ib_track_transform(camera, i);
    if (ib_transform_key_gives(key, IB_CHANNEL_OPACITY) && key->values[IB_CHANNEL_OPACITY] < 1) {
      ib_warn(warnings,
              _("The camera “%s” has an opacity, which does nothing. To fade the picture, change "
                "the opacity of a filled layer in front of it."),
              camera->name);
      return;
    }
  }
}

void ib_camera_plan_warn(const IbCameraPlan *plan, const IbStills *stills, const IbTiming *timing,
                         IbWarnings *warnings) {
  if (plan->track)
    warn_of_opacity(plan->track, warnings);
  IbRect backdrop = find_backdrop(stills);
  for (guint i = 0; !ib_rect_is_empty(backdrop) && i < timing->frames->len; i++) {
    double time = ib_timing_frame(timing, i)->time;
    IbAffine shot = ib_affine_invert(ib_camera_plan_view(plan, time));
    if (!ib_rect_covers(ib_rect_grow(backdrop, EDGE_TOLERANCE + 1),
                        ib_affine_bounds(shot, stills->canvas, 0))) {
      IbMoment moment = ib_moment_in_scene(plan->art, time);
      ib_warn(warnings,
              _("The camera looks past the edge of the picture between “%s” and “%s”, so part of "
                "those frames will be empty. Make the rectangles of the camera paths smaller, or "
                "set a background color."),
              moment.keys[0]->item->name, moment.keys[1]->item->name);
      return;
    }
  }
}
