/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/edit.h"

#include "core/edit/numbering.h"
#include "core/edit/tracks.h"
#include "core/geom/curve-fit.h"
#include "core/model/dash-tween.h"
#include "core/render/canvas.h"
#include "core/render/painter.h"

/* Pixels that a curve may stray from the in-between that it is fitted to. */
#define FIT_TOLERANCE 0.2f

/* A drawn stroke is unchanged from a key's if its length, centre and start are within this many
 * pixels of that one's. */
#define UNMOVED 0.02f

#define PRESSURE_STEPS 24

IbEdit *ib_edit_new(IbPreparedScene *prepared, double time) {
  IbEdit *edit = g_new(IbEdit, 1);
  *edit = (IbEdit){ib_scene_copy(prepared->scene),       ib_prepared_ref(prepared),
                   ib_scene_fold(prepared->scene, time), time,
                   ib_prepared_at(prepared, time),       g_hash_table_new(NULL, NULL)};
  return edit;
}

void ib_edit_restart(IbEdit *edit) {
  ib_scene_unref(edit->scene);
  edit->scene = ib_scene_copy(edit->prepared->scene);
  g_hash_table_remove_all(edit->copies);
}

void ib_edit_select_track(IbEdit *edit, int track) {
  if (edit->scene->active->id == track)
    return;
  g_autoptr(IbPreparedScene) earlier = edit->prepared;
  edit->prepared = ib_prepared_select(earlier, track);
  ib_scene_select_track(edit->scene, track);
  edit->time = ib_scene_fold(edit->prepared->scene, edit->playhead);
  ib_drawing_free(edit->drawing);
  edit->drawing = ib_prepared_at(edit->prepared, edit->playhead);
}

double ib_edit_result_time(const IbEdit *edit) {
  return edit->time == ib_scene_fold(edit->prepared->scene, edit->playhead) ? edit->playhead
                                                                            : edit->time;
}

void ib_edit_free(IbEdit *edit) {
  ib_drawing_free(edit->drawing);
  ib_prepared_unref(edit->prepared);
  ib_scene_unref(edit->scene);
  g_hash_table_unref(edit->copies);
  g_free(edit);
}

int ib_edit_stroke_chain(const IbEdit *edit, const IbKeyStroke *stroke) {
  int copied = GPOINTER_TO_INT(g_hash_table_lookup(edit->copies, GINT_TO_POINTER(stroke->id)));
  return copied ? copied : ib_prepared_stroke_chain(edit->prepared, stroke->id);
}

void ib_scene_force_pair(IbScene *scene, IbStrokePair pair) {
  for (guint i = scene->active->pairs->len; i-- > 0;) {
    IbStrokePair old = g_array_index(scene->active->pairs, IbStrokePair, i);
    if ((pair.from && old.from == pair.from) || (pair.to && old.to == pair.to))
      g_array_remove_index(scene->active->pairs, i);
  }
  g_array_append_val(scene->active->pairs, pair);
}

/* Counts the chain's strokes in a key, and sets `id` to one of them. */
static guint count_strokes(const IbEdit *edit, const IbKey *key, int chain, int *id) {
  guint count = 0;
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0; i < ib_key_path(key, p)->strokes->len; i++) {
      const IbKeyStroke *stroke = ib_path_stroke(ib_key_path(key, p), i);
      if (ib_edit_stroke_chain(edit, stroke) == chain) {
        *id = stroke->id;
        count++;
      }
    }
  return count;
}

/* The id of the chain's next stroke in that direction; 0 if there is none, or it is in pieces
 * there. */
static int find_neighbor(const IbEdit *edit, const IbKey *key, int chain, int step) {
  int id = 0, n = (int)ib_scene_n_keys(edit->scene);
  for (int k = ib_scene_find_key(edit->scene, key->id) + step; k >= 0 && k < n; k += step) {
    guint count = count_strokes(edit, ib_scene_key(edit->scene, k), chain, &id);
    if (count > 0)
      return count == 1 ? id : 0;
  }
  return 0;
}

static IbDirection direction_between(const IbScene *scene, int from, int to) {
  for (guint i = 0; i < scene->active->pairs->len; i++) {
    IbStrokePair pair = g_array_index(scene->active->pairs, IbStrokePair, i);
    if (pair.from == from && pair.to == to)
      return pair.direction;
  }
  return IB_DIRECTION_AUTO;
}

/* A stroke inserted into a pair runs the same way as the first, so any reversal comes after it. */
void ib_edit_fix_pairs(IbEdit *edit, const IbKey *key, const IbKeyStroke *stroke) {
  int chain = ib_edit_stroke_chain(edit, stroke), own;
  if (count_strokes(edit, key, chain, &own) > 1)
    return;
  int before = find_neighbor(edit, key, chain, -1), after = find_neighbor(edit, key, chain, 1);
  IbDirection direction = direction_between(edit->scene, before, after);
  if (before)
    ib_scene_force_pair(
        edit->scene,
        (IbStrokePair){before, stroke->id, direction ? IB_DIRECTION_SAME : IB_DIRECTION_AUTO});
  if (after)
    ib_scene_force_pair(edit->scene, (IbStrokePair){stroke->id, after, direction});
}

static gboolean has_shape_of(const IbDrawnStroke *drawn, const IbStroke *stroke) {
  if (!stroke || drawn->line->closed != stroke->line->closed)
    return FALSE;
  return fabs(ib_line_length(drawn->line) - stroke->measure->length) < UNMOVED &&
         ib_distance(ib_line_centroid(drawn->line), ib_line_centroid(stroke->line)) < UNMOVED &&
         ib_distance(drawn->line->points[0], stroke->line->points[0]) < UNMOVED;
}

static GArray *sample_pressure(const IbDrawnStroke *drawn) {
  g_autoptr(IbMeasure) measure = ib_measure_new(drawn->line);
  GArray *pressure = g_array_new(FALSE, FALSE, sizeof(float));
  for (guint i = 0; i <= PRESSURE_STEPS; i++) {
    guint point = ib_bracket(measure->places, drawn->line->n + 1, (double)i / PRESSURE_STEPS);
    g_array_append_val(pressure, drawn->pressure[MIN(point, drawn->line->n - 1)]);
  }
  return pressure;
}

static void copy_drawn(IbEdit *edit, const IbDrawnStroke *shown, IbKeyPath *path) {
  IbDrawnStroke copy = ib_drawn_stroke_from_seam(shown), *drawn = &copy;
  const IbStroke *same = has_shape_of(drawn, drawn->from) ? drawn->from
                         : has_shape_of(drawn, drawn->to) ? drawn->to
                                                          : NULL;
  g_autoptr(IbCurve) fitted = same ? NULL
                              : drawn->style.pen.dashes.n > 0
                                  ? ib_curve_fit_from_start(drawn->line, FIT_TOLERANCE)
                                  : ib_curve_fit(drawn->line, FIT_TOLERANCE);
  g_autoptr(GArray) sampled = drawn->pressure && !same ? sample_pressure(drawn) : NULL;
  IbKeyStroke *stroke =
      ib_path_add_stroke(path, same ? same->path->curves->pdata[same->index] : fitted);
  ib_stroke_set_pressure(stroke, same ? same->pressure : sampled);
  stroke->style = drawn->style;
  stroke->style.color = ib_color_scale(drawn->style.color, drawn->opacity);
  stroke->style.fill = ib_color_scale(drawn->style.fill, drawn->opacity);
  /* The document cannot store it. */
  stroke->style.shading = (IbShading){0};
  stroke->given = IB_GIVES_ALL;
  g_hash_table_insert(edit->copies, GINT_TO_POINTER(stroke->id),
                      GINT_TO_POINTER(ib_prepared_drawn_chain(edit->prepared, shown)));
  ib_line_free(copy.line);
  g_free(copy.pressure);
}

static const IbKeyPath *source_of(const IbEdit *edit, const IbDrawnStroke *drawn) {
  return ib_prepared_path(edit->prepared, drawn->from ? drawn->from : drawn->to);
}

/* The set of parts to copy. A posed key must have all of the art or none of it. */
static GHashTable *find_missing(const IbEdit *edit, const IbKey *key, const IbDrawing *drawing,
                                const GArray *chains) {
  GHashTable *parts = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    const IbKeyPath *source = source_of(edit, drawn);
    if (source && !ib_key_find_part(key, source->part) &&
        (!chains || edit->prepared->skeleton ||
         ib_ids_have(chains, ib_prepared_drawn_chain(edit->prepared, drawn))))
      g_hash_table_add(parts, GUINT_TO_POINTER(source->part));
  }
  return parts;
}

void ib_edit_fill_key(IbEdit *edit, IbKey *key, const IbDrawing *drawing, const GArray *chains) {
  g_autoptr(GHashTable) missing = find_missing(edit, key, drawing, chains);
  g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
  guint position = 0;
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbKeyPath *source = source_of(edit, ib_drawing_stroke(drawing, i));
    if (!source)
      continue;
    IbKeyPath *path = g_hash_table_lookup(made, source);
    if (!g_hash_table_contains(missing, GUINT_TO_POINTER(source->part))) {
      position += g_ptr_array_find(key->paths, ib_key_find_part(key, source->part), &position);
      continue;
    }
    if (!path) {
      path = ib_key_add_path(key, (int)position++, source->typed_part);
      path->is_held = source->is_held;
      g_hash_table_insert(made, (gpointer)source, path);
    }
    copy_drawn(edit, ib_drawing_stroke(drawing, i), path);
  }
  for (guint p = 0; p < key->paths->len; p++) {
    const IbKeyPath *path = ib_key_path(key, p);
    gboolean is_new = g_hash_table_contains(missing, GUINT_TO_POINTER(path->part));
    for (guint i = 0; is_new && i < path->strokes->len; i++)
      ib_edit_fix_pairs(edit, key, ib_path_stroke(path, i));
  }
}

void ib_edit_complete_key(IbEdit *edit, IbKey *key, const GArray *chains) {
  g_autoptr(IbDrawing) drawing = ib_prepared_at(edit->prepared, key->time);
  ib_edit_fill_key(edit, key, drawing, chains);
}

const IbBone *ib_edit_bones(const IbPreparedScene *prepared, const IbDrawing *drawing) {
  if (!prepared->skeleton)
    return NULL;
  return drawing->bones->len == prepared->skeleton->n ? (const IbBone *)drawing->bones->data
                                                      : prepared->skeleton->bones;
}

void ib_edit_pose_key(IbEdit *edit, IbKey *key, const IbBone *bones) {
  const IbSkeleton *skeleton = edit->prepared->skeleton;
  if (!skeleton)
    return;
  IbKeyPath *path = ib_key_bones(key) ? ib_key_bones(key) : ib_key_add_path(key, -1, "bones");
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
    ib_path_add_stroke(path, curve);
  }
}

/* Whether pixels move, and not by bones. */
static gboolean is_painted(const IbPreparedScene *prepared) {
  for (guint k = 0; !prepared->skeleton && k < ib_scene_n_keys(prepared->scene); k++) {
    const IbKeyArt *key = ib_prepared_key(prepared, ib_scene_key(prepared->scene, k));
    if (key && key->picture.pixels && !key->draws_strokes && !ib_key_art_is_retouched(key))
      return TRUE;
  }
  return FALSE;
}

/* Renders the track alone, with no still layer, background or camera. */
static IbPixels *render(const IbScene *scene, const IbDrawing *drawing) {
  g_autoptr(IbStills) none =
      ib_stills_new(scene->image->canvas, scene->image->format, drawing->is_pixel_art);
  g_autoptr(IbBackground) background = ib_background_new(none);
  g_autoptr(IbPainter) painter = ib_painter_new(background, IB_CELL, IB_CELL);
  g_autoptr(GPtrArray) drawings = g_ptr_array_new();
  g_autoptr(IbDrawing) alone = ib_drawing_viewed(drawing, ib_affine_identity());
  ib_drawing_isolate(alone);
  g_ptr_array_add(drawings, alone);
  g_autoptr(IbPixels) frame =
      ib_painter_frame(painter, &(IbDrawList){ib_affine_identity(), .drawings = drawings});
  return ib_pixels_trim(frame);
}

void ib_edit_paint_key(IbEdit *edit, IbKey *key, const IbDrawing *drawing) {
  if (!is_painted(edit->prepared))
    return;
  ib_scene_set_layer_aside(edit->scene, key);
  key->picture = (IbPicture){render(edit->scene, drawing), 1, drawing->blend};
  ib_edit_fill_key(edit, key, drawing, NULL);
}

/* The two halves of a gap share its frames, and keep its easing and pins. */
static void split_gap(IbKey *before, IbKey *key, const IbKey *after) {
  key->gap[IB_GAP_EASING] = before->gap[IB_GAP_EASING];
  key->curve = before->curve;
  g_array_append_vals(key->pins, before->pins->data, before->pins->len);
  int count = before->gap[IB_GAP_INBETWEENS];
  if (!after || count < 0)
    return;
  double share = (key->time - before->time) / (after->time - before->time);
  before->gap[IB_GAP_INBETWEENS] = MAX((int)lround((count + 1) * share) - 1, 0);
  key->gap[IB_GAP_INBETWEENS] = MAX(count - 1 - before->gap[IB_GAP_INBETWEENS], 0);
}

/* The chains that are not held, and so would not show in a key after the last. */
static GArray *list_unheld(const IbEdit *edit, const IbDrawing *drawing) {
  GArray *chains = ib_ids_new();
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbKeyPath *source = source_of(edit, ib_drawing_stroke(drawing, i));
    if (source && !source->is_held)
      ib_ids_add(chains, ib_prepared_drawn_chain(edit->prepared, ib_drawing_stroke(drawing, i)));
  }
  return chains;
}

IbKey *ib_edit_add_key(IbEdit *edit, double time, const IbDrawing *drawing) {
  IbScene *scene = edit->scene;
  IbKey *key = ib_scene_add_key(scene, NULL, round(time));
  ib_scene_renumber_keys(scene);
  guint index = ib_scene_find_key(scene, key->id);
  gboolean is_last = index + 1 == ib_scene_n_keys(scene);
  if (index > 0)
    split_gap(ib_scene_key(scene, index - 1), key, is_last ? NULL : ib_scene_key(scene, index + 1));
  ib_edit_pose_key(edit, key, ib_edit_bones(edit->prepared, drawing));
  ib_edit_paint_key(edit, key, drawing);
  if (index == 0 && !is_last && ib_scene_key(scene, 1)->pieces)
    key->pieces = g_array_ref(ib_scene_key(scene, 1)->pieces);
  if (!edit->prepared->skeleton && (index == 0 || is_last)) {
    g_autoptr(GArray) unheld = list_unheld(edit, drawing);
    ib_edit_fill_key(edit, key, drawing, index == 0 ? NULL : unheld);
  }
  return key;
}

IbKey *ib_edit_key_at(IbEdit *edit, double time) {
  int index = ib_scene_key_at(edit->scene, time);
  if (index >= 0)
    return ib_scene_key(edit->scene, index);
  g_autoptr(IbDrawing) drawing = ib_prepared_at(edit->prepared, time);
  return ib_edit_add_key(edit, time, drawing);
}

static gboolean has_vectors(const IbLayer *layer) {
  for (guint i = 0; layer->children && i < layer->children->len; i++)
    if (has_vectors(layer->children->pdata[i]))
      return TRUE;
  return layer->vector_path != 0;
}

static void convert_ink(IbEdit *edit, IbKey *key) {
  const IbKeyArt *art = ib_prepared_key(edit->prepared, key);
  if (!art || !art->draws_strokes)
    return;
  for (guint s = 0; s < art->strokes->len; s++) {
    const IbStroke *inked = art->strokes->pdata[s];
    const IbKeyPath *path = ib_key_find_path(key, inked->path->item.id);
    if (!path)
      continue;
    IbKeyStroke *stroke = ib_path_stroke(path, inked->index);
    stroke->style = inked->style;
    stroke->given = IB_GIVES_ALL;
    ib_stroke_set_pressure(stroke, inked->pressure);
  }
  /* GIMP draws a vector layer again when its path is saved. */
  if (has_vectors(art->layer))
    g_clear_pointer(&key->picture.pixels, ib_pixels_unref);
  else
    ib_scene_set_layer_aside(edit->scene, key);
}

void ib_edit_ink_to_styles(IbEdit *edit, IbKey *key) {
  g_autoptr(IbPixels) ink = ib_pixels_ref(key->picture.pixels);
  for (guint k = 0; ink && k < ib_scene_n_keys(edit->scene); k++) {
    IbKey *other = ib_scene_key(edit->scene, k);
    if (other->picture.pixels && ib_pixels_equal(other->picture.pixels, ink))
      convert_ink(edit, other);
  }
  if (ink && key == edit->scene->active->rest)
    convert_ink(edit, key);
}
