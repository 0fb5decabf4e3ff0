/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/prepared-scene.h"

#include "core/edit/tracks.h"

static void clear_prepared(gpointer data) {
  IbPreparedScene *prepared = data;
  g_clear_pointer(&prepared->skeleton, ib_skeleton_free);
  g_clear_pointer(&prepared->rest.curves, g_ptr_array_unref);
  g_hash_table_unref(prepared->paths);
  g_hash_table_unref(prepared->chains);
  ib_scene_unref(prepared->scene);
  if (prepared->owner) {
    ib_prepared_unref(prepared->owner);
    return;
  }
  g_clear_pointer(&prepared->plan, ib_plan_free);
  g_ptr_array_unref(prepared->warnings);
  g_clear_error(&prepared->error);
  ib_cache_free(prepared->cache);
}

/* A hidden still is left clear, as it is composited with the others once. A plan needs a track that
 * is not still. */
static IbScene *copy_for_plan(const IbScene *scene) {
  IbScene *copy = ib_scene_copy(scene);
  copy->settings.clock = &ib_clock_editor;
  for (guint t = 0; t < copy->tracks->len; t++)
    if (ib_scene_track(copy, t)->kind == IB_TRACK_STILL && ib_scene_track(copy, t)->is_hidden)
      ib_track_key(ib_scene_track(copy, t), 0)->picture.opacity = 0;
  if (!ib_scene_lead(copy)) {
    ib_scene_add_track(copy);
    ib_scene_add_key(copy, NULL, 0);
  }
  return copy;
}

/* There are no warnings until something moves, as a scene that has just been started is incomplete.
 */
static void make_plan(IbPreparedScene *prepared) {
  g_autoptr(IbScene) scene = copy_for_plan(prepared->scene);
  ib_warnings_add(prepared->warnings, scene->warnings);
  prepared->plan = ib_plan_new(scene, prepared->cache, prepared->warnings, &prepared->error);
  if (!ib_prepared_moves(prepared))
    g_ptr_array_set_size(prepared->warnings, 0);
}

/* It is found even with no plan, so that a pose that does not fit can be mended. */
static void find_skeleton(IbPreparedScene *prepared) {
  const IbKey *rest = ib_scene_rest_key(prepared->scene);
  if (!rest)
    return;
  const IbKeyPath *bones = ib_key_bones(rest);
  prepared->rest = (IbPath){{.name = (char *)rest->name}, .curves = g_ptr_array_new()};
  for (guint i = 0; i < bones->strokes->len; i++)
    g_ptr_array_add(prepared->rest.curves, (gpointer)ib_stroke_curve(ib_path_stroke(bones, i)));
  if (ib_path_is_in_reach(&prepared->rest))
    prepared->skeleton = ib_skeleton_new(&prepared->rest, NULL);
}

static void join(IbPreparedScene *prepared, const IbKeyStroke *a, const IbKeyStroke *b) {
  int one = a ? ib_prepared_stroke_chain(prepared, a->id) : 0,
      other = b ? ib_prepared_stroke_chain(prepared, b->id) : 0;
  if (one && other && one != other)
    g_hash_table_insert(prepared->chains, GINT_TO_POINTER(MIN(one, other)),
                        GINT_TO_POINTER(MAX(one, other)));
}

/* A cycle's last gap is left out, as it may take one stroke to the start of another and so merge
 * their chains. */
static void find_chains(IbPreparedScene *prepared) {
  const IbTrackArt *art = ib_prepared_art(prepared);
  gboolean has_strokes = art && art->rest && art->rest->strokes->len > 0;
  for (guint k = 0; art && k < art->keys->len; k++)
    has_strokes |= ib_art_key(art, k)->strokes->len > 0;
  for (guint gap = 0; has_strokes && gap + 1 < art->keys->len; gap++) {
    g_autoptr(IbDrawing) drawing =
        ib_plan_track_at(prepared->plan, art->id, ib_art_time_at(art, gap + 0.5));
    for (guint i = 0; i < drawing->strokes->len; i++) {
      const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
      join(prepared, ib_prepared_stroke(prepared, drawn->from),
           ib_prepared_stroke(prepared, drawn->to));
    }
  }
}

static void index_paths(IbPreparedScene *prepared, const IbKey *key) {
  for (guint i = 0; key && i < key->paths->len; i++)
    g_hash_table_insert(prepared->paths, GINT_TO_POINTER(ib_key_path(key, i)->id),
                        ib_key_path(key, i));
}

static IbPreparedScene *new_prepared(IbScene *scene) {
  IbPreparedScene *prepared = g_atomic_rc_box_new0(IbPreparedScene);
  prepared->scene = ib_scene_ref(scene);
  prepared->paths = g_hash_table_new(NULL, NULL);
  prepared->chains = g_hash_table_new(NULL, NULL);
  for (guint k = 0; k < ib_scene_n_keys(scene); k++)
    index_paths(prepared, ib_scene_key(scene, k));
  index_paths(prepared, scene->active->rest);
  find_skeleton(prepared);
  return prepared;
}

IbPreparedScene *ib_prepared_start(IbScene *scene, const IbPreparedScene *earlier) {
  IbPreparedScene *prepared = new_prepared(scene);
  prepared->cache = ib_cache_new(earlier ? earlier->cache : NULL);
  prepared->warnings = ib_warnings_new();
  make_plan(prepared);
  find_chains(prepared);
  return prepared;
}

void ib_prepared_match(const IbPreparedScene *prepared) {
  if (ib_prepared_moves(prepared))
    ib_plan_prepare(prepared->plan);
  ib_cache_close(prepared->cache);
}

void ib_prepared_warn(const IbPreparedScene *prepared) {
  if (ib_prepared_moves(prepared))
    ib_plan_warn(prepared->plan, prepared->warnings);
}

IbPreparedScene *ib_prepared_new(IbScene *scene, const IbPreparedScene *earlier) {
  IbPreparedScene *prepared = ib_prepared_start(scene, earlier);
  ib_prepared_match(prepared);
  ib_prepared_warn(prepared);
  return prepared;
}

IbPreparedScene *ib_prepared_select(IbPreparedScene *prepared, int track) {
  g_autoptr(IbScene) scene = ib_scene_copy(prepared->scene);
  ib_scene_select_track(scene, track);
  IbPreparedScene *selected = new_prepared(scene);
  selected->owner = ib_prepared_ref(prepared->owner ? prepared->owner : prepared);
  selected->warnings = prepared->warnings;
  selected->plan = prepared->plan;
  selected->error = prepared->error;
  selected->cache = prepared->cache;
  find_chains(selected);
  return selected;
}

IbPreparedScene *ib_prepared_ref(IbPreparedScene *prepared) {
  return g_atomic_rc_box_acquire(prepared);
}

void ib_prepared_unref(IbPreparedScene *prepared) {
  g_atomic_rc_box_release_full(prepared, clear_prepared);
}

int ib_prepared_track_index(const IbPreparedScene *prepared, int track) {
  const IbScene *scene = prepared->plan ? ib_plan_scene(prepared->plan) : NULL;
  return scene && ib_scene_find_track(scene, track) ? (int)ib_scene_track_index(scene, track) : -1;
}

const IbTrackArt *ib_prepared_art(const IbPreparedScene *prepared) {
  int index = ib_prepared_track_index(prepared, prepared->scene->active->id);
  return index < 0 ? NULL : ib_scene_art_track(ib_plan_art(prepared->plan), index);
}

gboolean ib_prepared_moves(const IbPreparedScene *prepared) {
  return prepared->plan && ib_scene_moves(prepared->scene);
}

double ib_prepared_snap(const IbPreparedScene *prepared, double time) {
  int k = ib_scene_key_at(prepared->scene, time);
  time = k >= 0 ? ib_scene_key(prepared->scene, k)->time : time;
  return ib_scene_is_stated(prepared->scene) ? time : MIN(time, ib_prepared_end(prepared));
}

double ib_prepared_end(const IbPreparedScene *prepared) {
  double end = ib_scene_last_key(prepared->scene)->time;
  for (guint t = 0; prepared->plan && t < prepared->scene->tracks->len; t++) {
    const IbTrackArt *art = ib_scene_art_track(ib_plan_art(prepared->plan), t);
    if (art && art->keys->len > 1)
      end = MAX(end, art->times[ib_art_gaps(art)]);
  }
  const IbTiming *timing = prepared->plan ? ib_plan_timing(prepared->plan) : NULL;
  for (guint i = 0; timing && timing->is_even && i < timing->frames->len; i++)
    end = MAX(end, ib_timing_frame(timing, i)->time);
  return end;
}

double ib_prepared_step(const IbPreparedScene *prepared, double time, int steps) {
  const IbScene *scene = prepared->scene;
  double first = ib_scene_is_stated(scene) ? 0 : ib_scene_key(scene, 0)->time,
         end = ib_prepared_end(prepared), probe = time + steps;
  double nearest = steps > 0 ? end : first;
  if (!prepared->plan || probe <= first || probe >= end) {
    double next = MAX(ib_scene_snap(scene, time + steps * ib_scene_frame_time(scene)), 0);
    return probe <= first ? MIN(next, first) : MAX(next, end);
  }
  const IbTiming *timing = ib_plan_timing(prepared->plan);
  for (guint i = 0; i < timing->frames->len; i++) {
    double at = ib_timing_frame(timing, i)->time;
    if ((at - probe) * steps > 0 && (nearest - at) * steps > 0)
      nearest = at;
  }
  return nearest;
}

guint ib_prepared_frame(const IbPreparedScene *prepared, double time) {
  const IbTiming *timing = ib_plan_timing(prepared->plan);
  time = ib_prepared_snap(prepared, time) + IB_TIME_EPSILON;
  guint i = 0;
  for (; i + 1 < timing->frames->len; i++) {
    double next = ib_timing_frame(timing, i + 1)->time;
    if (next > time || next < ib_timing_frame(timing, i)->time)
      break;
  }
  return i;
}

IbDrawing *ib_prepared_at(const IbPreparedScene *prepared, double time) {
  return prepared->plan ? ib_plan_track_at(prepared->plan, prepared->scene->active->id,
                                           ib_prepared_snap(prepared, time))
                        : ib_drawing_new();
}

const IbKeyPath *ib_prepared_path(const IbPreparedScene *prepared, const IbStroke *stroke) {
  return stroke ? g_hash_table_lookup(prepared->paths, GINT_TO_POINTER(stroke->path->item.id))
                : NULL;
}

const IbKeyStroke *ib_prepared_stroke(const IbPreparedScene *prepared, const IbStroke *stroke) {
  const IbKeyPath *path = ib_prepared_path(prepared, stroke);
  return path ? ib_path_stroke(path, stroke->index) : NULL;
}

int ib_prepared_stroke_chain(const IbPreparedScene *prepared, int stroke) {
  for (gpointer older; (older = g_hash_table_lookup(prepared->chains, GINT_TO_POINTER(stroke)));)
    stroke = GPOINTER_TO_INT(older);
  return stroke;
}

int ib_prepared_drawn_chain(const IbPreparedScene *prepared, const IbDrawnStroke *drawn) {
  const IbKeyStroke *stroke = ib_prepared_stroke(prepared, drawn->from ? drawn->from : drawn->to);
  return stroke ? ib_prepared_stroke_chain(prepared, stroke->id) : 0;
}

const IbKeyArt *ib_prepared_key(const IbPreparedScene *prepared, const IbKey *key) {
  const IbTrackArt *art = ib_prepared_art(prepared);
  if (art && art->rest && key->layer && art->rest->id == key->id)
    return art->rest;
  for (guint k = 0; art && key->layer && k < art->keys->len; k++)
    if (ib_art_key(art, k)->item->id == key->layer)
      return ib_art_key(art, k);
  return NULL;
}
