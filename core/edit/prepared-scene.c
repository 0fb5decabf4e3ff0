/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/prepared-scene.h"

#include "core/edit/scene-write.h"
#include "core/model/renaming.h"

static void clear_take(gpointer data) {
  IbTake *take = data;
  g_clear_pointer(&take->skeleton, ib_skeleton_free);
  g_clear_pointer(&take->animation, ib_animation_free);
  g_clear_error(&take->error);
  ib_memo_free(take->memo);
  g_hash_table_unref(take->paths);
  g_hash_table_unref(take->threads);
  ib_work_unref(take->work);
}

/* A scene needs two keys, so a lone one gets a second, in the same pose, that is never shown. */
static IbWork *with_two_keys(IbWork *work) {
  if (work->keys->len > 1)
    return ib_work_ref(work);
  IbWork *padded = ib_work_copy(work);
  const IbWorkKey *lone = ib_work_key(padded, 0);
  IbWorkKey *second = ib_work_add_key(padded, NULL, lone->time + ib_work_default_gap(work, lone));
  const IbWorkPath *bones = ib_work_bones(lone);
  IbWorkPath *pose = bones ? ib_work_add_path(second, -1, "bones") : NULL;
  for (guint i = 0; bones && i < bones->strokes->len; i++)
    ib_work_add_stroke(pose, ib_work_curve(ib_work_stroke(bones, i)));
  return padded;
}

static void animate(IbTake *take) {
  g_autoptr(IbWork) work = with_two_keys(take->work);
  g_autoptr(IbSnapshot) image = ib_work_items(work);
  g_autofree char *document = ib_work_document(work, image);
  if (!ib_snapshot_store_document(image, document, &take->error))
    return;
  IbSettings settings = work->settings;
  settings.clock = &ib_clock_editor;
  take->animation = ib_animation_new_with_memo(image, &settings, take->memo);
  take->plan = take->animation->plan;
  if (!take->plan)
    take->error = g_error_copy(take->animation->error);
  if (work != take->work)
    g_ptr_array_set_size(take->animation->warnings, 0);

  int rest = ib_work_rest_key(take->work);
  if (rest >= 0)
    take->skeleton = ib_skeleton_new(
        (const IbPath *)ib_snapshot_item(image, ib_work_bones(ib_work_key(work, rest))->id), NULL);
}

static void join(IbTake *take, const IbWorkStroke *a, const IbWorkStroke *b) {
  int one = a ? ib_take_thread(take, a->id) : 0, other = b ? ib_take_thread(take, b->id) : 0;
  if (one && other && one != other)
    g_hash_table_insert(take->threads, GINT_TO_POINTER(MIN(one, other)),
                        GINT_TO_POINTER(MAX(one, other)));
}

/* A cycle's way back is left out, as it may lead a stroke to another's start. */
static void find_threads(IbTake *take) {
  for (guint gap = 0; take->plan && gap + 1 < take->animation->scene->keys->len; gap++) {
    g_autoptr(IbDrawing) drawing = ib_plan_at(take->plan, gap + 0.5);
    for (guint i = 0; i < drawing->marks->len; i++) {
      const IbMark *mark = ib_drawing_mark(drawing, i);
      join(take, ib_take_stroke(take, mark->from), ib_take_stroke(take, mark->to));
    }
  }
}

IbTake *ib_take_new(IbWork *work, const IbTake *earlier) {
  IbTake *take = g_atomic_rc_box_new0(IbTake);
  take->work = ib_work_ref(work);
  take->paths = g_hash_table_new(NULL, NULL);
  take->threads = g_hash_table_new(NULL, NULL);
  for (guint k = 0; k < work->keys->len; k++)
    for (guint i = 0; i < ib_work_key(work, k)->paths->len; i++) {
      IbWorkPath *path = ib_work_path(ib_work_key(work, k), i);
      g_hash_table_insert(take->paths, GINT_TO_POINTER(path->id), path);
    }
  take->memo = ib_memo_new(earlier ? earlier->memo : NULL);
  animate(take);
  ib_memo_close(take->memo);
  find_threads(take);
  return take;
}

IbTake *ib_take_ref(IbTake *take) {
  return g_atomic_rc_box_acquire(take);
}

void ib_take_unref(IbTake *take) {
  g_atomic_rc_box_release_full(take, clear_take);
}

double ib_take_position(const IbTake *take, double time) {
  const double *times = ib_plan_timing(take->plan)->key_times;
  guint gaps = take->work->keys->len > 1 ? ib_scene_gaps(take->animation->scene) : 0;
  for (guint gap = 0; gap < gaps; gap++) {
    /* Names round times, and a key must still come out as drawn. */
    if (time < times[gap] + IB_LEAST_GAP / 2.0)
      return gap;
    if (time <= times[gap + 1] - IB_LEAST_GAP / 2.0)
      return gap + (time - times[gap]) / (times[gap + 1] - times[gap]);
  }
  return gaps;
}

double ib_take_time(const IbTake *take, double position) {
  const double *times = ib_plan_timing(take->plan)->key_times;
  guint gap = (guint)CLAMP(position, 0, ib_scene_gaps(take->animation->scene) - 1);
  return times[gap] + (position - gap) * (times[gap + 1] - times[gap]);
}

double ib_take_end(const IbTake *take) {
  return take->plan && take->work->keys->len > 1
             ? ib_take_time(take, ib_scene_gaps(take->animation->scene))
             : ib_work_last_key(take->work)->time;
}

double ib_take_step(const IbTake *take, double time, int steps) {
  const IbWork *work = take->work;
  double first = ib_work_key(work, 0)->time, end = ib_take_end(take), probe = time + steps;
  double nearest = steps > 0 ? end : first;
  if (!take->plan || probe <= first || probe >= end) {
    double next = MAX(ib_work_snap(work, time + steps * ib_work_frame_time(work)), 0);
    return probe <= first ? MIN(next, first) : MAX(next, end);
  }
  const IbTiming *timing = ib_plan_timing(take->plan);
  for (guint i = 0; i < timing->frames->len; i++) {
    double at = ib_take_time(take, ib_timing_frame(timing, i)->position);
    if ((at - probe) * steps > 0 && (nearest - at) * steps > 0)
      nearest = at;
  }
  return nearest;
}

guint ib_take_frame(const IbTake *take, double time) {
  const IbTiming *timing = ib_plan_timing(take->plan);
  double position = ib_take_position(take, time) + 1e-6;
  guint i = 0;
  for (; i + 1 < timing->frames->len; i++) {
    double next = ib_timing_frame(timing, i + 1)->position;
    if (next > position || next < ib_timing_frame(timing, i)->position)
      break;
  }
  return i;
}

IbDrawing *ib_take_at(const IbTake *take, double time) {
  return take->plan ? ib_plan_at(take->plan, ib_take_position(take, time)) : ib_drawing_new();
}

const IbWorkPath *ib_take_path(const IbTake *take, const IbStroke *stroke) {
  return stroke ? g_hash_table_lookup(take->paths, GINT_TO_POINTER(stroke->path->item.id)) : NULL;
}

const IbWorkStroke *ib_take_stroke(const IbTake *take, const IbStroke *stroke) {
  const IbWorkPath *path = ib_take_path(take, stroke);
  return path ? ib_work_stroke(path, stroke->index) : NULL;
}

int ib_take_thread(const IbTake *take, int stroke) {
  for (gpointer older; (older = g_hash_table_lookup(take->threads, GINT_TO_POINTER(stroke)));)
    stroke = GPOINTER_TO_INT(older);
  return stroke;
}

int ib_take_mark_thread(const IbTake *take, const IbMark *mark) {
  const IbWorkStroke *stroke = ib_take_stroke(take, mark->from ? mark->from : mark->to);
  return stroke ? ib_take_thread(take, stroke->id) : 0;
}

const IbKey *ib_take_key(const IbTake *take, const IbWorkKey *key) {
  const IbScene *scene = take->animation ? take->animation->scene : NULL;
  for (guint k = 0; scene && k < scene->keys->len; k++)
    if (ib_scene_key(scene, k)->item->id == key->layer)
      return ib_scene_key(scene, k);
  return NULL;
}
