/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/track-import.h"

#include <glib/gi18n-lib.h>

#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "core/names/names.h"

static void import_paths(IbKey *key, const IbKey *source) {
  for (guint p = 0; p < source->paths->len; p++) {
    const IbKeyPath *model = ib_key_path(source, p);
    gboolean has_it = model == ib_key_bones(source) && ib_key_bones(key);
    IbKeyPath *path = has_it ? ib_key_bones(key) : ib_key_add_path(key, -1, model->typed_part);
    g_array_unref(path->strokes);
    path->strokes = g_array_ref(model->strokes);
    path->is_held = model->is_held;
  }
}

IbKey *ib_scene_copy_key(IbScene *scene, const IbKey *source, const char *name) {
  IbKey *key = ib_scene_add_key(scene, name, source->time);
  for (int i = 0; i < IB_GAP_MEMBERS; i++)
    key->gap[i] = source->gap[i];
  key->curve = source->curve;
  g_array_append_vals(key->pins, source->pins->data, source->pins->len);
  import_paths(key, source);
  return key;
}

/* Gives the track, which has no rest pose, a copy of another scene's on a new layer. */
static void add_rest(IbScene *scene, const IbKey *source) {
  g_autofree char *name =
      g_strconcat(ib_scene_free_name(scene, scene->active->name), " (rest)", NULL);
  scene->active->rest = ib_key_new(ib_new_id(), g_intern_string(name), 0);
  import_paths(scene->active->rest, source);
}

/* A rest pose that is on no frame gets the bones of the source's, so that the new poses fit it. It
 * gets the strokes too, unless its art is painted. */
static void import_rest(IbScene *scene, const IbScene *source) {
  IbKey *own = scene->active->rest;
  const IbKey *rest = ib_scene_rest_key(source);
  gboolean has_strokes = source->active->rest && ib_key_has_art(rest);
  if (!own && has_strokes && !scene->active->is_paths_only) {
    add_rest(scene, rest);
  } else if (own && has_strokes && own->layer && !own->picture.pixels) {
    for (guint i = own->paths->len; i-- > 0;)
      if (ib_key_path(own, i) != ib_key_bones(own))
        g_ptr_array_remove_index(own->paths, i);
    import_paths(own, rest);
  } else if (own && rest) {
    g_array_unref(ib_key_bones(own)->strokes);
    ib_key_bones(own)->strokes = g_array_ref(ib_key_bones(rest)->strokes);
  }
}

static void replace_array(GArray *array, const GArray *source) {
  g_array_append_vals(g_array_set_size(array, 0), source->data, source->len);
}

static void import_rig(IbScene *scene, const IbScene *source) {
  scene->active->ending = source->active->ending;
  replace_array(scene->active->pairs, source->active->pairs);
  replace_array(scene->active->depths, source->active->depths);
  replace_array(scene->active->dabs, source->active->dabs);
}

void ib_scene_copy_settings(IbScene *scene, const IbScene *source) {
  IbSettings own = scene->settings;
  scene->settings = source->settings;
  scene->settings.keys = own.keys;
  scene->settings.draw = own.draw;
  scene->settings.background_color = own.background_color;
  scene->settings.pixel_art = own.pixel_art;
  scene->settings.detect_pixel_art = own.detect_pixel_art;
}

void ib_scene_copy_keys(IbScene *scene, const IbScene *source) {
  if (source->active->rest)
    add_rest(scene, source->active->rest);
  for (guint k = 0; k < ib_scene_n_keys(source); k++)
    ib_scene_copy_key(scene, ib_scene_key(source, k), NULL);
  import_rig(scene, source);
}

static gboolean fits_cut_out(const IbScene *source, GError **error) {
  for (guint k = 0; k < ib_scene_n_keys(source); k++)
    if (ib_scene_key(source, k)->paths->len != 1 || !ib_key_bones(ib_scene_key(source, k)))
      return ib_fail(
          error, IB_ERROR_INPUT,
          _("The keys of this image can only pose its layers with bones, and that animation has "
            "more than poses, so nothing was changed. Paste or load it into a new image."));
  return TRUE;
}

/* A group that shows no paint may still have the user's paint in hidden layers. */
static gboolean has_children(const IbScene *scene, const IbKey *key) {
  const IbLayer *layer = ib_snapshot_layer(scene->image, key->layer);
  return layer && layer->children && layer->children->len > 0;
}

/* Poses that are paths alone get a rest pose by giving up their first key. */
static void make_rest_of_first(IbScene *scene) {
  IbKey *rest = scene->active->rest = g_ptr_array_steal_index(scene->active->keys, 0);
  g_autofree char *bare = ib_tags_strip(rest->name), *tagged = g_strconcat(bare, " (rest)", NULL);
  rest->name = ib_key_bones(rest)->name = g_intern_string(tagged);
}

/* A painted key gives its layer to the rest pose, so that the first pose is not taken for that. */
static void make_rest_of_painted(IbScene *scene) {
  IbKey *rest = scene->active->rest = g_ptr_array_steal_index(scene->active->keys, 0);
  IbKeyPath *bones = ib_key_bones(rest) ? ib_key_bones(rest) : ib_key_add_path(rest, -1, "bones");
  g_autofree char *path = ib_name_for_path(rest->name, "bones (rest)");
  bones->name = g_intern_string(path);
}

gboolean ib_edit_import_keys(IbEdit *edit, const IbScene *source, GError **error) {
  IbScene *scene = edit->scene;
  if (scene->active->kind == IB_TRACK_ART && scene->active->is_paths_only &&
      !fits_cut_out(source, error))
    return FALSE;
  if (ib_key_has_art(source->active->rest ? source->active->rest : ib_scene_key(source, 0)))
    ib_scene_draw_over_picture(scene);
  if (scene->active->kind == IB_TRACK_STILL)
    ib_scene_state_tracks(scene);
  for (guint k = 0; k < ib_scene_n_keys(scene); k++)
    ib_edit_ink_to_styles(edit, ib_scene_key(scene, k));
  if (source->active->rest && !scene->active->rest && ib_scene_n_keys(scene) > 0) {
    if (scene->active->is_paths_only && ib_key_bones(ib_scene_key(scene, 0)))
      make_rest_of_first(scene);
    else if (ib_scene_key(scene, 0)->picture.pixels && !ib_key_has_art(source->active->rest))
      make_rest_of_painted(scene);
  }
  for (guint k = 0; k < ib_scene_n_keys(scene); k++) {
    IbKey *key = ib_scene_key(scene, k);
    if (key->picture.pixels ? k >= ib_scene_n_keys(source) : has_children(scene, key))
      ib_scene_set_layer_aside(scene, key);
  }

  g_autoptr(IbScene) old = ib_scene_copy(scene);
  g_ptr_array_set_size(scene->active->keys, 0);
  import_rest(scene, source);
  for (guint k = 0; k < ib_scene_n_keys(source); k++) {
    const IbKey *own = k < ib_scene_n_keys(old) ? ib_scene_key(old, k) : NULL;
    gboolean reuses_layer = own && (own->picture.pixels || scene->active->is_paths_only);
    IbKey *key = ib_scene_copy_key(scene, ib_scene_key(source, k), reuses_layer ? own->name : NULL);
    if (reuses_layer) {
      key->layer = own->layer;
      key->picture = own->picture;
      ib_pixels_ref(key->picture.pixels);
    }
  }
  import_rig(scene, source);
  return TRUE;
}

void ib_scene_copy_placement(IbScene *scene, const IbScene *source, GHashTable *map) {
  IbTrack *track = scene->active;
  const IbTrack *model = source->active;
  for (guint i = 0; i < track->transforms->len; i++)
    ib_scene_drop_route(scene, ib_track_transform(track, i));
  gboolean had_start = track->playback.has_start;
  track->playback = model->playback;
  track->playback.has_start |= had_start;
  for (IbGapMember m = 0; m < IB_GAP_MEMBERS; m++)
    track->gap[m] = model->gap[m];
  track->has_pivot = model->has_pivot;
  track->pivot = model->pivot;
  replace_array(track->transforms, model->transforms);
  replace_array(track->parents, model->parents);
  for (guint i = 0; i < track->transforms->len; i++) {
    IbTransformKey *key = ib_track_transform(track, i);
    const IbCurve *route = ib_scene_route(source, key->route);
    key->route = route ? ib_new_id() : 0;
    if (route)
      ib_scene_set_route(scene, key->route, route);
  }
  for (guint i = 0; i < track->parents->len; i++) {
    IbParentKey *key = ib_track_parent(track, i);
    key->track = GPOINTER_TO_INT(g_hash_table_lookup(map, GINT_TO_POINTER(key->track)));
  }
}
