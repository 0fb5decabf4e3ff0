/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/prepared-scene.h"

#include "core/edit/scene-write.h"
#include "core/model/renaming.h"

static void clear_prepared(gpointer data) {
  IbPreparedScene *prepared = data;
  g_clear_pointer(&prepared->skeleton, ib_skeleton_free);
  g_clear_pointer(&prepared->animation, ib_animation_free);
  g_clear_error(&prepared->error);
  ib_cache_free(prepared->cache);
  g_hash_table_unref(prepared->paths);
  g_hash_table_unref(prepared->chains);
  ib_scene_unref(prepared->scene);
}

/* A scene needs two keys, so a lone one gets a second, in the same pose, that is never shown. */
static IbScene *with_two_keys(IbScene *scene) {
  if (scene->keys->len > 1)
    return ib_scene_ref(scene);
  IbScene *padded = ib_scene_copy(scene);
  const IbKey *lone = ib_scene_key(padded, 0);
  IbKey *second = ib_scene_add_key(padded, NULL, lone->time + ib_scene_default_gap(scene, lone));
  const IbKeyPath *bones = ib_key_bones(lone);
  IbKeyPath *pose = bones ? ib_key_add_path(second, -1, "bones") : NULL;
  for (guint i = 0; bones && i < bones->strokes->len; i++)
    ib_path_add_stroke(pose, ib_stroke_curve(ib_path_stroke(bones, i)));
  return padded;
}

static void animate(IbPreparedScene *prepared) {
  g_autoptr(IbScene) scene = with_two_keys(prepared->scene);
  g_autoptr(IbSnapshot) image = ib_scene_items(scene);
  g_autofree char *document = ib_scene_document(scene, image);
  if (!ib_snapshot_store_document(image, document, &prepared->error))
    return;
  IbSettings settings = scene->settings;
  settings.clock = &ib_clock_editor;
  prepared->animation = ib_animation_new_with_cache(image, &settings, prepared->cache);
  prepared->plan = prepared->animation->plan;
  if (!prepared->plan)
    prepared->error = g_error_copy(prepared->animation->error);
  if (scene != prepared->scene)
    g_ptr_array_set_size(prepared->animation->warnings, 0);

  int rest = ib_scene_rest_key(prepared->scene);
  if (rest >= 0)
    prepared->skeleton = ib_skeleton_new(
        (const IbPath *)ib_snapshot_item(image, ib_key_bones(ib_scene_key(scene, rest))->id), NULL);
}

static void join(IbPreparedScene *prepared, const IbKeyStroke *a, const IbKeyStroke *b) {
  int one = a ? ib_prepared_stroke_chain(prepared, a->id) : 0,
      other = b ? ib_prepared_stroke_chain(prepared, b->id) : 0;
  if (one && other && one != other)
    g_hash_table_insert(prepared->chains, GINT_TO_POINTER(MIN(one, other)),
                        GINT_TO_POINTER(MAX(one, other)));
}

/* A cycle's way back is left out, as it may lead a stroke to another's start. */
static void find_chains(IbPreparedScene *prepared) {
  for (guint gap = 0; prepared->plan && gap + 1 < prepared->animation->art->keys->len; gap++) {
    g_autoptr(IbDrawing) drawing = ib_plan_at(prepared->plan, gap + 0.5);
    for (guint i = 0; i < drawing->strokes->len; i++) {
      const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
      join(prepared, ib_prepared_stroke(prepared, drawn->from),
           ib_prepared_stroke(prepared, drawn->to));
    }
  }
}

IbPreparedScene *ib_prepared_new(IbScene *scene, const IbPreparedScene *earlier) {
  IbPreparedScene *prepared = g_atomic_rc_box_new0(IbPreparedScene);
  prepared->scene = ib_scene_ref(scene);
  prepared->paths = g_hash_table_new(NULL, NULL);
  prepared->chains = g_hash_table_new(NULL, NULL);
  for (guint k = 0; k < scene->keys->len; k++)
    for (guint i = 0; i < ib_scene_key(scene, k)->paths->len; i++) {
      IbKeyPath *path = ib_key_path(ib_scene_key(scene, k), i);
      g_hash_table_insert(prepared->paths, GINT_TO_POINTER(path->id), path);
    }
  prepared->cache = ib_cache_new(earlier ? earlier->cache : NULL);
  animate(prepared);
  ib_cache_close(prepared->cache);
  find_chains(prepared);
  return prepared;
}

IbPreparedScene *ib_prepared_ref(IbPreparedScene *prepared) {
  return g_atomic_rc_box_acquire(prepared);
}

void ib_prepared_unref(IbPreparedScene *prepared) {
  g_atomic_rc_box_release_full(prepared, clear_prepared);
}

double ib_prepared_position(const IbPreparedScene *prepared, double time) {
  const double *times = ib_plan_timing(prepared->plan)->key_times;
  guint gaps = prepared->scene->keys->len > 1 ? ib_art_gaps(prepared->animation->art) : 0;
  for (guint gap = 0; gap < gaps; gap++) {
    /* Names round times, and a key must still come out as drawn. */
    if (time < times[gap] + IB_LEAST_GAP / 2.0)
      return gap;
    if (time <= times[gap + 1] - IB_LEAST_GAP / 2.0)
      return gap + (time - times[gap]) / (times[gap + 1] - times[gap]);
  }
  return gaps;
}

double ib_prepared_time(const IbPreparedScene *prepared, double position) {
  const double *times = ib_plan_timing(prepared->plan)->key_times;
  guint gap = (guint)CLAMP(position, 0, ib_art_gaps(prepared->animation->art) - 1);
  return times[gap] + (position - gap) * (times[gap + 1] - times[gap]);
}

double ib_prepared_end(const IbPreparedScene *prepared) {
  return prepared->plan && prepared->scene->keys->len > 1
             ? ib_prepared_time(prepared, ib_art_gaps(prepared->animation->art))
             : ib_scene_last_key(prepared->scene)->time;
}

double ib_prepared_step(const IbPreparedScene *prepared, double time, int steps) {
  const IbScene *scene = prepared->scene;
  double first = ib_scene_key(scene, 0)->time, end = ib_prepared_end(prepared),
         probe = time + steps;
  double nearest = steps > 0 ? end : first;
  if (!prepared->plan || probe <= first || probe >= end) {
    double next = MAX(ib_scene_snap(scene, time + steps * ib_scene_frame_time(scene)), 0);
    return probe <= first ? MIN(next, first) : MAX(next, end);
  }
  const IbTiming *timing = ib_plan_timing(prepared->plan);
  for (guint i = 0; i < timing->frames->len; i++) {
    double at = ib_prepared_time(prepared, ib_timing_frame(timing, i)->position);
    if ((at - probe) * steps > 0 && (nearest - at) * steps > 0)
      nearest = at;
  }
  return nearest;
}

guint ib_prepared_frame(const IbPreparedScene *prepared, double time) {
  const IbTiming *timing = ib_plan_timing(prepared->plan);
  double position = ib_prepared_position(prepared, time) + 1e-6;
  guint i = 0;
  for (; i + 1 < timing->frames->len; i++) {
    double next = ib_timing_frame(timing, i + 1)->position;
    if (next > position || next < ib_timing_frame(timing, i)->position)
      break;
  }
  return i;
}

IbDrawing *ib_prepared_at(const IbPreparedScene *prepared, double time) {
  return prepared->plan ? ib_plan_at(prepared->plan, ib_prepared_position(prepared, time))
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
  const IbTrackArt *art = prepared->animation ? prepared->animation->art : NULL;
  for (guint k = 0; art && k < art->keys->len; k++)
    if (ib_art_key(art, k)->item->id == key->layer)
      return ib_art_key(art, k);
  return NULL;
}
