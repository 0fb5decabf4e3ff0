/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/camera.h"

#include <glib/gi18n-lib.h>

#include "core/edit/tracks.h"

IbTrack *ib_scene_camera(const IbScene *scene) {
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_scene_track(scene, t)->kind == IB_TRACK_CAMERA)
      return ib_scene_track(scene, t);
  return NULL;
}

static IbKeyPath *find_shot(const IbKey *key) {
  return ib_key_find_part(key, g_quark_from_static_string("camera"));
}

static guint count_shots(const IbTrack *track) {
  guint count = 0;
  for (guint k = 0; k < track->keys->len; k++)
    count += find_shot(ib_track_key(track, k)) != NULL;
  return count;
}

/* Adds a key with a copy of the shot, or for NULL with the whole canvas. */
static IbKey *add_shot(IbScene *scene, double time, const IbKeyPath *shot) {
  IbKey *key = ib_scene_add_key(scene, ib_scene_free_name(scene, "camera"), time);
  IbRect canvas = scene->image->canvas;
  IbPoint corners[] = {ib_point(0, 0), ib_point(canvas.width, 0),
                       ib_point(canvas.width, canvas.height), ib_point(0, canvas.height)};
  g_autoptr(IbLine) line = ib_line_new(corners, G_N_ELEMENTS(corners), TRUE);
  g_autoptr(IbCurve) whole = ib_curve_from_line(line);
  ib_path_add_stroke(ib_key_add_path(key, -1, "camera"),
                     shot ? ib_stroke_curve(ib_path_stroke(shot, 0)) : whole);
  return key;
}

/* The camera passes through a key between two shots. At the other keys it shows the whole canvas,
 * unless the last shot is held. Extra turns belong to the art, and so are not copied. */
static void copy_shots(IbScene *scene, const IbTrack *track) {
  const IbKeyPath *last = NULL;
  for (guint k = 0, left = count_shots(track); k < track->keys->len; k++) {
    const IbKey *source = ib_track_key(track, k);
    const IbKeyPath *shot = find_shot(source);
    left -= shot != NULL;
    if (!shot && last && left > 0)
      continue;
    last = shot ? shot : last;
    IbKey *key = add_shot(scene, source->time, shot || (last && last->is_held) ? last : NULL);
    key->gap[IB_GAP_EASING] = source->gap[IB_GAP_EASING];
    key->curve = source->curve;
  }
  IbTrack *camera = scene->active;
  camera->ending = track->ending;
  camera->playback.has_start = track->playback.has_start;
  camera->playback.loop = track->playback.loop;
  camera->gap[IB_GAP_EASING] = track->gap[IB_GAP_EASING];
  camera->gap[IB_GAP_TURNS] = scene->settings.turns ? 0 : IB_UNSET;
}

/* A key that was only a shot would be a blank drawing without it, so it goes too. */
static void remove_shots(IbTrack *track) {
  for (guint k = track->keys->len; k-- > 0;) {
    IbKey *key = ib_track_key(track, k);
    if (!find_shot(key))
      continue;
    g_ptr_array_remove(key->paths, find_shot(key));
    track->is_edited = TRUE;
    if (ib_key_is_empty(key) && k > 0)
      ib_track_remove_key(track, k);
  }
}

void ib_scene_use_camera(IbScene *scene) {
  if (ib_scene_camera(scene)) {
    ib_scene_select_track(scene, ib_scene_camera(scene)->id);
    return;
  }
  double wait = ib_scene_wait(scene);
  ib_scene_add_track(scene);
  IbTrack *camera = scene->active, *filmed = camera;
  camera->kind = IB_TRACK_CAMERA;
  camera->is_paths_only = TRUE;
  /* Translators: the name of the camera's track. */
  camera->name = ib_scene_free_track_name(scene, _("camera"));
  for (guint t = 0; t < scene->tracks->len; t++)
    if (count_shots(ib_scene_track(scene, t)) > count_shots(filmed))
      filmed = ib_scene_track(scene, t);
  if (filmed == camera) {
    add_shot(scene, wait, NULL);
    return;
  }
  copy_shots(scene, filmed);
  remove_shots(filmed);
}
