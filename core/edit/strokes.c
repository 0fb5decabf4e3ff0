/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/strokes.h"

#include <glib/gi18n-lib.h>

#include "core/edit/tracks.h"
#include "core/names/names.h"

gboolean ib_prepared_check_strokes(const IbPreparedScene *prepared, GError **error) {
  const IbKey *rest = ib_scene_rest_key(prepared->scene);
  const IbKeyArt *key = rest ? ib_prepared_key(prepared, rest) : NULL;
  if (prepared->scene->active->is_paths_only || (key && !key->draws_strokes))
    return ib_fail(error, IB_ERROR_INPUT,
                   _("These bones move a painted figure, so there are no strokes to draw. Paint "
                     "on its layer in GIMP, and the change shows here."));
  return TRUE;
}

IbKey *ib_edit_open_key(IbEdit *edit, const GArray *chains) {
  IbKey *key = ib_edit_key_at(edit, edit->time);
  ib_edit_ink_to_styles(edit, key);
  ib_edit_fill_key(edit, key, edit->drawing, chains);
  return key;
}

/* The key's strokes (IbKeyStroke, borrowed) of those chains. */
static GPtrArray *list_strokes(const IbEdit *edit, const IbKey *key, const GArray *chains) {
  GPtrArray *strokes = g_ptr_array_new();
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0; i < ib_key_path(key, p)->strokes->len; i++) {
      IbKeyStroke *stroke = ib_path_stroke(ib_key_path(key, p), i);
      if (ib_ids_have(chains, ib_edit_stroke_chain(edit, stroke)))
        g_ptr_array_add(strokes, stroke);
    }
  return strokes;
}

static gboolean has_any(const IbEdit *edit, const IbKey *key, const GArray *chains) {
  g_autoptr(GPtrArray) strokes = list_strokes(edit, key, chains);
  return strokes->len > 0;
}

/* Removes the chains' strokes from the key, except the one whose id is `kept`, which may be 0. */
static void remove_from(IbEdit *edit, IbKey *key, const GArray *chains, int kept) {
  if (has_any(edit, key, chains))
    ib_edit_ink_to_styles(edit, key);
  for (guint p = key->paths->len; p-- > 0;) {
    IbKeyPath *path = ib_key_path(key, p);
    for (guint i = path->strokes->len; i-- > 0;)
      if (ib_path_stroke(path, i)->id != kept &&
          ib_ids_have(chains, ib_edit_stroke_chain(edit, ib_path_stroke(path, i))))
        g_array_remove_index(path->strokes, i);
    if (path->strokes->len == 0)
      g_ptr_array_remove_index(key->paths, p);
  }
}

static char *name_new_part(const IbScene *scene, guint *number) {
  for (;;) {
    /* Translators: the name of a part, as in the path "key 2: stroke 5". Use no colon or
     * brackets. */
    g_autofree char *name = g_strdup_printf(_("stroke %u"), ++*number);
    g_autofree char *folded = ib_name_fold(name);
    const IbKey *rest = scene->active->rest;
    gboolean is_free = !rest || !ib_key_find_part(rest, g_quark_from_string(folded));
    for (guint k = 0; is_free && k < ib_scene_n_keys(scene); k++)
      is_free = !ib_key_find_part(ib_scene_key(scene, k), g_quark_from_string(folded));
    if (is_free)
      return g_steal_pointer(&name);
  }
}

static int add_shape(IbKey *key, const IbShape *shape, const char *part) {
  if (part)
    ib_key_add_path(key, -1, part)->is_held = TRUE;
  IbKeyStroke *stroke = ib_path_add_stroke(ib_key_path(key, key->paths->len - 1), shape->curve);
  ib_stroke_set_pressure(stroke, shape->pressure);
  stroke->style = shape->style;
  stroke->given = IB_GIVES_ALL;
  return stroke->id;
}

GArray *ib_edit_add_shapes(IbEdit *edit, const IbShape *shapes, guint n) {
  IbScene *scene = edit->scene;
  GArray *chains = ib_ids_new();
  ib_scene_draw_over_picture(scene);
  /* The first thing that is drawn goes into the first key, wherever the playhead is. */
  if (ib_scene_n_keys(scene) == 0)
    ib_scene_add_key(scene, NULL, ib_scene_wait(scene));
  if (ib_scene_n_keys(scene) == 1 && !scene->active->rest &&
      !ib_key_has_art(ib_scene_key(scene, 0)))
    edit->time = ib_scene_key(scene, 0)->time;

  IbKey *key = ib_edit_open_key(edit, chains);
  guint number = 0, index = ib_scene_find_key(scene, key->id);
  for (guint i = 0; i < n; i++) {
    g_autofree char *part = i > 0 && shapes[i].continues ? NULL : name_new_part(scene, &number);
    ib_ids_add(chains, add_shape(key, &shapes[i], part));
    /* In a posed track, strokes do not pass through a key that has art, so it needs a copy. */
    for (guint k = index + 1; edit->prepared->skeleton && k < ib_scene_n_keys(scene); k++)
      if (ib_key_has_art(ib_scene_key(scene, k)))
        add_shape(ib_scene_key(scene, k), &shapes[i], part);
  }
  return chains;
}

/* A line has no fill, so one that is closed again takes that of the last key where it was closed.
 */
static void restore_fill(const IbEdit *edit, const IbKey *key, int chain, IbKeyStroke *stroke) {
  for (int k = ib_scene_find_key(edit->scene, key->id) - 1; k >= 0; k--) {
    g_autoptr(IbDrawing) drawing =
        ib_prepared_at(edit->prepared, ib_scene_key(edit->scene, k)->time);
    for (guint i = 0; i < drawing->strokes->len; i++) {
      const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
      if (drawn->line->closed && ib_prepared_drawn_chain(edit->prepared, drawn) == chain) {
        stroke->style.fill = drawn->style.fill;
        stroke->given |= IB_GIVES_FILL;
        return;
      }
    }
  }
}

void ib_edit_redraw(IbEdit *edit, int chain, const IbShape *shape) {
  g_autoptr(GArray) chains = g_array_append_val(ib_ids_new(), chain);
  IbKey *key = ib_edit_open_key(edit, chains);
  g_autoptr(GPtrArray) pieces = list_strokes(edit, key, chains);
  if (pieces->len == 0)
    return;
  remove_from(edit, key, chains, ((IbKeyStroke *)pieces->pdata[0])->id);
  g_autoptr(GPtrArray) whole = list_strokes(edit, key, chains);
  if (shape->curve->closed && !ib_stroke_curve(whole->pdata[0])->closed)
    restore_fill(edit, key, chain, whole->pdata[0]);
  ib_stroke_set_curve(whole->pdata[0], shape->curve);
  ib_stroke_set_pressure(whole->pdata[0], shape->pressure);
  ib_edit_fix_pairs(edit, key, whole->pdata[0]);
}

void ib_edit_transform(IbEdit *edit, const GArray *chains, IbAffine map) {
  g_autoptr(GPtrArray) strokes = list_strokes(edit, ib_edit_open_key(edit, chains), chains);
  for (guint i = 0; i < strokes->len; i++) {
    const IbCurve *old = ib_stroke_curve(strokes->pdata[i]);
    g_autoptr(IbCurve) curve = ib_curve_new(old->nodes, old->n, old->closed);
    ib_curve_transform(curve, map);
    ib_stroke_set_curve(strokes->pdata[i], curve);
  }
}

static void restyle_in(const IbEdit *edit, const IbKey *key, const GArray *chains,
                       const IbStyle *style, guint members) {
  g_autoptr(GPtrArray) strokes = list_strokes(edit, key, chains);
  for (guint i = 0; i < strokes->len; i++) {
    IbKeyStroke *stroke = strokes->pdata[i];
    stroke->given |= members;
    ib_style_assign(&stroke->style, style, members);
  }
}

void ib_edit_restyle(IbEdit *edit, const GArray *chains, const IbStyle *style, guint members,
                     gboolean everywhere) {
  if (!everywhere)
    restyle_in(edit, ib_edit_open_key(edit, chains), chains, style, members);
  for (guint k = 0; everywhere && k < ib_scene_n_keys(edit->scene); k++)
    restyle_in(edit, ib_scene_key(edit->scene, k), chains, style, members);
  if (everywhere && edit->scene->active->rest)
    restyle_in(edit, edit->scene->active->rest, chains, style, members);
}

void ib_edit_remove_strokes(IbEdit *edit, const GArray *chains) {
  for (guint k = 0; k < ib_scene_n_keys(edit->scene); k++)
    remove_from(edit, ib_scene_key(edit->scene, k), chains, 0);
  if (edit->scene->active->rest)
    remove_from(edit, edit->scene->active->rest, chains, 0);
}

static void stop_holding(IbScene *scene, GQuark part) {
  for (guint k = 0; k < ib_scene_n_keys(scene); k++)
    for (guint p = 0; p < ib_scene_key(scene, k)->paths->len; p++) {
      IbKeyPath *path = ib_key_path(ib_scene_key(scene, k), p);
      path->is_held &= path->part != part;
    }
}

void ib_edit_end_strokes(IbEdit *edit, const GArray *chains) {
  IbScene *scene = edit->scene;
  const IbKey *key = ib_edit_open_key(edit, chains);
  guint next = ib_scene_find_key(scene, key->id) + 1;
  if (next == ib_scene_n_keys(scene))
    ib_edit_add_key(edit, key->time + ib_scene_frame_time(scene), edit->drawing);

  /* The other strokes of their parts continue, so the next key needs copies of those. */
  ib_edit_complete_key(edit, ib_scene_key(scene, next), chains);
  for (guint k = next; k < ib_scene_n_keys(scene); k++)
    remove_from(edit, ib_scene_key(scene, k), chains, 0);
  for (guint p = 0; p < key->paths->len; p++) {
    const IbKeyPath *path = ib_key_path(key, p);
    if (ib_ids_have(chains, ib_edit_stroke_chain(edit, ib_path_stroke(path, 0))) &&
        !ib_key_find_part(ib_scene_key(scene, next), path->part))
      stop_holding(scene, path->part);
  }
}

GArray *ib_edit_copy_shapes(IbEdit *edit, const GArray *chains) {
  g_autoptr(IbEdit) scratch = ib_edit_new(edit->prepared, edit->time);
  g_ptr_array_set_size(scratch->scene->active->keys, 0);
  IbKey *key = ib_scene_add_key(scratch->scene, NULL, 0);
  ib_edit_fill_key(scratch, key, edit->drawing, chains);

  GArray *shapes = ib_shapes_new();
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0, first = shapes->len; i < ib_key_path(key, p)->strokes->len; i++) {
      const IbKeyStroke *stroke = ib_path_stroke(ib_key_path(key, p), i);
      if (!ib_ids_have(chains, ib_edit_stroke_chain(scratch, stroke)))
        continue;
      const IbCurve *curve = ib_stroke_curve(stroke);
      IbShape shape = {.curve = ib_curve_new(curve->nodes, curve->n, curve->closed),
                       .style = stroke->style,
                       .continues = shapes->len > first && curve->closed &&
                                    ib_style_has_fill(&stroke->style)};
      shape.pressure = ib_stroke_get_pressure(stroke);
      g_array_append_val(shapes, shape);
    }
  return shapes;
}
