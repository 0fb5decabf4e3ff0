/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/edit.h"

#include "core/geom/curve-fit.h"
#include "core/render/canvas.h"
#include "core/render/painter.h"

/* Pixels that a curve may stray from the in-between that it is fitted to. */
#define FIT_TOLERANCE 0.2f

/* Pixels. A mark whose length and centre are this near to a stroke's is that stroke. */
#define UNMOVED 0.02f

#define PRESSURE_STEPS 24

IbEdit *ib_edit_new(IbTake *take, double time) {
  IbEdit *edit = g_new(IbEdit, 1);
  *edit = (IbEdit){ib_work_copy(take->work), ib_take_ref(take), time, ib_take_at(take, time),
                   g_hash_table_new(NULL, NULL)};
  return edit;
}

void ib_edit_free(IbEdit *edit) {
  ib_drawing_free(edit->drawing);
  ib_take_unref(edit->take);
  ib_work_unref(edit->work);
  g_hash_table_unref(edit->copies);
  g_free(edit);
}

int ib_edit_thread(const IbEdit *edit, const IbWorkStroke *stroke) {
  int copied = GPOINTER_TO_INT(g_hash_table_lookup(edit->copies, GINT_TO_POINTER(stroke->id)));
  return copied ? copied : ib_take_thread(edit->take, stroke->id);
}

void ib_work_force_pair(IbWork *work, IbWorkPair pair) {
  for (guint i = work->pairs->len; i-- > 0;) {
    IbWorkPair old = g_array_index(work->pairs, IbWorkPair, i);
    if ((pair.from && old.from == pair.from) || (pair.to && old.to == pair.to))
      g_array_remove_index(work->pairs, i);
  }
  g_array_append_val(work->pairs, pair);
}

/* Counts the thread's strokes in a key, and gives the id of one. */
static guint count_strokes(const IbEdit *edit, const IbWorkKey *key, int thread, int *id) {
  guint count = 0;
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0; i < ib_work_path(key, p)->strokes->len; i++) {
      const IbWorkStroke *stroke = ib_work_stroke(ib_work_path(key, p), i);
      if (ib_edit_thread(edit, stroke) == thread) {
        *id = stroke->id;
        count++;
      }
    }
  return count;
}

/* The thread's next stroke in that direction; 0 if there is none, or it is in pieces there. */
static int find_neighbor(const IbEdit *edit, const IbWorkKey *key, int thread, int step) {
  int id = 0, n = (int)edit->work->keys->len;
  for (int k = ib_work_find_key(edit->work, key->id) + step; k >= 0 && k < n; k += step) {
    guint count = count_strokes(edit, ib_work_key(edit->work, k), thread, &id);
    if (count > 0)
      return count == 1 ? id : 0;
  }
  return 0;
}

static IbDirection direction_between(const IbWork *work, int from, int to) {
  for (guint i = 0; i < work->pairs->len; i++) {
    IbWorkPair pair = g_array_index(work->pairs, IbWorkPair, i);
    if (pair.from == from && pair.to == to)
      return pair.direction;
  }
  return IB_DIRECTION_AUTO;
}

/* A stroke that comes between two runs as the first does. */
void ib_edit_fix_pairs(IbEdit *edit, const IbWorkKey *key, const IbWorkStroke *stroke) {
  int thread = ib_edit_thread(edit, stroke), own;
  if (count_strokes(edit, key, thread, &own) > 1)
    return;
  int before = find_neighbor(edit, key, thread, -1), after = find_neighbor(edit, key, thread, 1);
  IbDirection whole = direction_between(edit->work, before, after);
  if (before)
    ib_work_force_pair(edit->work, (IbWorkPair){before, stroke->id,
                                                whole ? IB_DIRECTION_SAME : IB_DIRECTION_AUTO});
  if (after)
    ib_work_force_pair(edit->work, (IbWorkPair){stroke->id, after, whole});
}

static gboolean lies_as(const IbMark *mark, const IbStroke *stroke) {
  if (!stroke || mark->line->closed != stroke->line->closed)
    return FALSE;
  return fabs(ib_line_length(mark->line) - stroke->measure->length) < UNMOVED &&
         ib_distance(ib_line_centroid(mark->line), ib_line_centroid(stroke->line)) < UNMOVED &&
         ib_distance(mark->line->points[0], stroke->line->points[0]) < UNMOVED;
}

static GArray *sample_pressure(const IbMark *mark) {
  g_autoptr(IbMeasure) measure = ib_measure_new(mark->line);
  GArray *pressure = g_array_new(FALSE, FALSE, sizeof(float));
  for (guint i = 0; i <= PRESSURE_STEPS; i++) {
    guint point = ib_bracket(measure->places, mark->line->n + 1, (double)i / PRESSURE_STEPS);
    g_array_append_val(pressure, mark->pressure[MIN(point, mark->line->n - 1)]);
  }
  return pressure;
}

static void copy_mark(IbEdit *edit, const IbMark *mark, IbWorkPath *path) {
  const IbStroke *same = lies_as(mark, mark->from) ? mark->from
                         : lies_as(mark, mark->to) ? mark->to
                                                   : NULL;
  g_autoptr(IbCurve) fitted = same ? NULL : ib_curve_fit(mark->line, FIT_TOLERANCE);
  g_autoptr(GArray) sampled = mark->pressure && !same ? sample_pressure(mark) : NULL;
  IbWorkStroke *stroke =
      ib_work_add_stroke(path, same ? same->path->curves->pdata[same->index] : fitted);
  ib_work_set_pressure(stroke, same ? same->pressure : sampled);
  stroke->style = mark->style;
  stroke->style.color = ib_color_scale(mark->style.color, mark->opacity);
  stroke->style.fill = ib_color_scale(mark->style.fill, mark->opacity);
  stroke->given = IB_GIVES_ALL;
  g_hash_table_insert(edit->copies, GINT_TO_POINTER(stroke->id),
                      GINT_TO_POINTER(ib_take_mark_thread(edit->take, mark)));
}

static const IbWorkPath *source_of(const IbEdit *edit, const IbMark *mark) {
  return ib_take_path(edit->take, mark->from ? mark->from : mark->to);
}

/* The set of parts to copy. A posed key's art is all its own, or none of it. */
static GHashTable *find_missing(const IbEdit *edit, const IbWorkKey *key, const IbDrawing *drawing,
                                const GArray *threads) {
  GHashTable *parts = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < drawing->marks->len; i++) {
    const IbMark *mark = ib_drawing_mark(drawing, i);
    const IbWorkPath *source = source_of(edit, mark);
    if (source && !ib_work_find_part(key, source->part) &&
        (!threads || edit->take->skeleton ||
         ib_ids_have(threads, ib_take_mark_thread(edit->take, mark))))
      g_hash_table_add(parts, GUINT_TO_POINTER(source->part));
  }
  return parts;
}

void ib_edit_fill_key(IbEdit *edit, IbWorkKey *key, const IbDrawing *drawing,
                      const GArray *threads) {
  g_autoptr(GHashTable) missing = find_missing(edit, key, drawing, threads);
  g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
  guint place = 0;
  for (guint i = 0; i < drawing->marks->len; i++) {
    const IbWorkPath *source = source_of(edit, ib_drawing_mark(drawing, i));
    if (!source)
      continue;
    IbWorkPath *path = g_hash_table_lookup(made, source);
    if (!g_hash_table_contains(missing, GUINT_TO_POINTER(source->part))) {
      place += g_ptr_array_find(key->paths, ib_work_find_part(key, source->part), &place);
      continue;
    }
    if (!path) {
      path = ib_work_add_path(key, (int)place++, source->typed_part);
      path->is_held = source->is_held;
      g_hash_table_insert(made, (gpointer)source, path);
    }
    copy_mark(edit, ib_drawing_mark(drawing, i), path);
  }
  for (guint p = 0; p < key->paths->len; p++) {
    const IbWorkPath *path = ib_work_path(key, p);
    gboolean is_new = g_hash_table_contains(missing, GUINT_TO_POINTER(path->part));
    for (guint i = 0; is_new && i < path->strokes->len; i++)
      ib_edit_fix_pairs(edit, key, ib_work_stroke(path, i));
  }
}

void ib_edit_complete_key(IbEdit *edit, IbWorkKey *key, const GArray *threads) {
  g_autoptr(IbDrawing) drawing = ib_take_at(edit->take, key->time);
  ib_edit_fill_key(edit, key, drawing, threads);
}

const IbBone *ib_edit_bones(const IbTake *take, const IbDrawing *drawing) {
  if (!take->skeleton)
    return NULL;
  return drawing->bones->len == take->skeleton->n ? (const IbBone *)drawing->bones->data
                                                  : take->skeleton->bones;
}

void ib_edit_pose_key(IbEdit *edit, IbWorkKey *key, const IbBone *bones) {
  const IbSkeleton *skeleton = edit->take->skeleton;
  if (!skeleton)
    return;
  IbWorkPath *path = ib_work_bones(key) ? ib_work_bones(key) : ib_work_add_path(key, -1, "bones");
  g_array_set_size(path->strokes, 0);
  for (guint chain = 0; chain < ib_skeleton_chains(skeleton); chain++) {
    const IbCurve *rest = skeleton->path->curves->pdata[chain];
    const IbBone *own = bones + skeleton->first_bone[chain];
    g_autoptr(IbCurve) curve = ib_curve_new(NULL, rest->n, rest->closed);
    for (guint anchor = 0; anchor < rest->n; anchor++) {
      guint before = ib_skeleton_bones_before(skeleton, chain, anchor);
      IbPoint joint = before == 0 ? own->head : own[before - 1].tail;
      curve->nodes[anchor] = (IbNode){joint, joint, joint};
    }
    ib_work_add_stroke(path, curve);
  }
}

/* Whether pixels move, and not by bones. */
static gboolean is_painted(const IbTake *take) {
  for (guint k = 0; !take->skeleton && k < take->work->keys->len; k++) {
    const IbKey *key = ib_take_key(take, ib_work_key(take->work, k));
    if (key && key->picture.pixels && !key->draws_strokes)
      return TRUE;
  }
  return FALSE;
}

/* What moves, with no still layer, background or camera. */
static IbPixels *render(const IbScene *scene, const IbDrawing *drawing) {
  g_autoptr(IbScene) bare = ib_scene_new(scene->snapshot, &scene->settings);
  bare->settings.background_color = (IbColor){0};
  g_autoptr(IbStage) stage = ib_stage_new(bare, scene->snapshot->format);
  g_autoptr(IbPainter) painter = ib_painter_new(stage, IB_CELL, IB_CELL);
  IbDrawing unviewed = *drawing;
  unviewed.view = ib_affine_identity();
  g_autoptr(IbPixels) frame = ib_painter_frame(painter, &unviewed);
  return ib_pixels_trim(frame);
}

void ib_edit_paint_key(IbEdit *edit, IbWorkKey *key, const IbDrawing *drawing) {
  if (!is_painted(edit->take))
    return;
  ib_work_set_layer_aside(edit->work, key);
  key->picture = (IbPicture){render(edit->take->animation->scene, drawing), 1, IB_BLEND_NORMAL};
  ib_edit_fill_key(edit, key, drawing, NULL);
}

/* The two halves of a gap share its frames, and keep its easing and pins. */
static void split_gap(IbWorkKey *before, IbWorkKey *key, const IbWorkKey *after) {
  key->gap[IB_GAP_EASING] = before->gap[IB_GAP_EASING];
  g_array_append_vals(key->pins, before->pins->data, before->pins->len);
  int count = before->gap[IB_GAP_INBETWEENS];
  if (!after || count < 0)
    return;
  double share = (key->time - before->time) / (after->time - before->time);
  before->gap[IB_GAP_INBETWEENS] = MAX((int)lround((count + 1) * share) - 1, 0);
  key->gap[IB_GAP_INBETWEENS] = MAX(count - 1 - before->gap[IB_GAP_INBETWEENS], 0);
}

/* The threads that would not reach a key after the last. */
static GArray *list_unheld(const IbEdit *edit, const IbDrawing *drawing) {
  GArray *threads = ib_ids_new();
  for (guint i = 0; i < drawing->marks->len; i++) {
    const IbWorkPath *source = source_of(edit, ib_drawing_mark(drawing, i));
    if (source && !source->is_held)
      ib_ids_add(threads, ib_take_mark_thread(edit->take, ib_drawing_mark(drawing, i)));
  }
  return threads;
}

IbWorkKey *ib_edit_add_key(IbEdit *edit, double time, const IbDrawing *drawing) {
  IbWork *work = edit->work;
  IbWorkKey *key = ib_work_add_key(work, NULL, round(time));
  guint index = ib_work_find_key(work, key->id);
  gboolean is_last = index + 1 == work->keys->len;
  if (index > 0)
    split_gap(ib_work_key(work, index - 1), key, is_last ? NULL : ib_work_key(work, index + 1));
  ib_edit_pose_key(edit, key, ib_edit_bones(edit->take, drawing));
  ib_edit_paint_key(edit, key, drawing);
  if (!edit->take->skeleton && (index == 0 || is_last)) {
    g_autoptr(GArray) unheld = list_unheld(edit, drawing);
    ib_edit_fill_key(edit, key, drawing, index == 0 ? NULL : unheld);
  }
  return key;
}

IbWorkKey *ib_edit_key_at(IbEdit *edit, double time) {
  int index = ib_work_key_at(edit->work, time);
  if (index >= 0)
    return ib_work_key(edit->work, index);
  g_autoptr(IbDrawing) drawing = ib_take_at(edit->take, time);
  return ib_edit_add_key(edit, time, drawing);
}

static gboolean has_vectors(const IbLayer *layer) {
  for (guint i = 0; layer->children && i < layer->children->len; i++)
    if (has_vectors(layer->children->pdata[i]))
      return TRUE;
  return layer->vector_path != 0;
}

static void lift_ink(IbEdit *edit, IbWorkKey *key) {
  const IbKey *read = ib_take_key(edit->take, key);
  if (!read || !read->draws_strokes)
    return;
  for (guint s = 0; s < read->strokes->len; s++) {
    const IbStroke *inked = read->strokes->pdata[s];
    for (guint p = 0; p < key->paths->len; p++)
      if (ib_work_path(key, p)->id == inked->path->item.id) {
        IbWorkStroke *stroke = ib_work_stroke(ib_work_path(key, p), inked->index);
        stroke->style = inked->style;
        stroke->given = IB_GIVES_ALL;
        ib_work_set_pressure(stroke, inked->pressure);
      }
  }
  /* GIMP draws a vector layer again when its path is saved. */
  if (has_vectors(read->layer))
    g_clear_pointer(&key->picture.pixels, ib_pixels_unref);
  else
    ib_work_set_layer_aside(edit->work, key);
}

void ib_edit_lift_ink(IbEdit *edit, IbWorkKey *key) {
  g_autoptr(IbPixels) ink = ib_pixels_ref(key->picture.pixels);
  for (guint k = 0; ink && k < edit->work->keys->len; k++) {
    IbWorkKey *twin = ib_work_key(edit->work, k);
    if (twin->picture.pixels && ib_pixels_equal(twin->picture.pixels, ink))
      lift_ink(edit, twin);
  }
}
