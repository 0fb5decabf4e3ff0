/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/strokes.h"

#include <glib/gi18n-lib.h>

#include "core/read/names/names.h"

gboolean ib_take_check_strokes(const IbTake *take, GError **error) {
  int rest = ib_work_rest_key(take->work);
  const IbKey *key = rest >= 0 ? ib_take_key(take, ib_work_key(take->work, rest)) : NULL;
  if (take->work->is_cut_out || (key && !key->draws_strokes))
    return ib_fail(error, IB_ERROR_INPUT,
                   _("These bones move a painted figure, so there are no strokes to draw. Paint "
                     "on its layer in GIMP, and the change shows here."));
  return TRUE;
}

/* The key at this time, with shapes of its own for those threads. */
static IbWorkKey *open_key(IbEdit *edit, const GArray *threads) {
  IbWorkKey *key = ib_edit_key_at(edit, edit->time);
  ib_edit_lift_ink(edit, key);
  ib_edit_fill_key(edit, key, edit->drawing, threads);
  return key;
}

/* The key's strokes (IbWorkStroke, borrowed) of those threads. */
static GPtrArray *list_strokes(const IbEdit *edit, const IbWorkKey *key, const GArray *threads) {
  GPtrArray *strokes = g_ptr_array_new();
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0; i < ib_work_path(key, p)->strokes->len; i++) {
      IbWorkStroke *stroke = ib_work_stroke(ib_work_path(key, p), i);
      if (ib_ids_have(threads, ib_edit_thread(edit, stroke)))
        g_ptr_array_add(strokes, stroke);
    }
  return strokes;
}

static gboolean has_any(const IbEdit *edit, const IbWorkKey *key, const GArray *threads) {
  g_autoptr(GPtrArray) strokes = list_strokes(edit, key, threads);
  return strokes->len > 0;
}

/* All but the stroke `kept`, which may be 0. */
static void remove_from(IbEdit *edit, IbWorkKey *key, const GArray *threads, int kept) {
  if (has_any(edit, key, threads))
    ib_edit_lift_ink(edit, key);
  for (guint p = key->paths->len; p-- > 0;) {
    IbWorkPath *path = ib_work_path(key, p);
    for (guint i = path->strokes->len; i-- > 0;)
      if (ib_work_stroke(path, i)->id != kept &&
          ib_ids_have(threads, ib_edit_thread(edit, ib_work_stroke(path, i))))
        g_array_remove_index(path->strokes, i);
    if (path->strokes->len == 0)
      g_ptr_array_remove_index(key->paths, p);
  }
}

static char *name_new_part(const IbWork *work, guint *number) {
  for (;;) {
    /* Translators: the name of a part, as in the path "key 2: stroke 5". Use no colon or
     * brackets. */
    g_autofree char *name = g_strdup_printf(_("stroke %u"), ++*number);
    g_autofree char *folded = ib_name_fold(name);
    gboolean is_free = TRUE;
    for (guint k = 0; is_free && k < work->keys->len; k++)
      is_free = !ib_work_find_part(ib_work_key(work, k), g_quark_from_string(folded));
    if (is_free)
      return g_steal_pointer(&name);
  }
}

static int add_shape(IbWorkKey *key, const IbShape *shape, const char *part) {
  if (part)
    ib_work_add_path(key, -1, part)->is_held = TRUE;
  IbWorkStroke *stroke = ib_work_add_stroke(ib_work_path(key, key->paths->len - 1), shape->curve);
  ib_work_set_pressure(stroke, shape->pressure);
  stroke->style = shape->style;
  stroke->given = IB_GIVES_ALL;
  return stroke->id;
}

GArray *ib_edit_add_shapes(IbEdit *edit, const IbShape *shapes, guint n) {
  IbWork *work = edit->work;
  GArray *threads = ib_ids_new();
  ib_work_make_picture_still(work);
  /* The first drawing of all is the first key, wherever the playhead is. */
  if (work->keys->len == 0)
    ib_work_add_key(work, NULL, 0);
  if (work->keys->len == 1 && !ib_work_key_has_art(ib_work_key(work, 0)))
    edit->time = ib_work_key(work, 0)->time;

  IbWorkKey *key = open_key(edit, threads);
  guint number = 0, index = ib_work_find_key(work, key->id);
  for (guint i = 0; i < n; i++) {
    g_autofree char *part = i > 0 && shapes[i].continues ? NULL : name_new_part(work, &number);
    ib_ids_add(threads, add_shape(key, &shapes[i], part));
    /* Under bones, nothing passes through a key that has art of its own. */
    for (guint k = index + 1; edit->take->skeleton && k < work->keys->len; k++)
      if (ib_work_key_has_art(ib_work_key(work, k)))
        add_shape(ib_work_key(work, k), &shapes[i], part);
  }
  return threads;
}

void ib_edit_redraw(IbEdit *edit, int thread, const IbShape *shape) {
  g_autoptr(GArray) threads = g_array_append_val(ib_ids_new(), thread);
  IbWorkKey *key = open_key(edit, threads);
  g_autoptr(GPtrArray) pieces = list_strokes(edit, key, threads);
  if (pieces->len == 0)
    return;
  remove_from(edit, key, threads, ((IbWorkStroke *)pieces->pdata[0])->id);
  g_autoptr(GPtrArray) whole = list_strokes(edit, key, threads);
  ib_work_set_curve(whole->pdata[0], shape->curve);
  ib_work_set_pressure(whole->pdata[0], shape->pressure);
  ib_edit_fix_pairs(edit, key, whole->pdata[0]);
}

void ib_edit_transform(IbEdit *edit, const GArray *threads, IbAffine map) {
  g_autoptr(GPtrArray) strokes = list_strokes(edit, open_key(edit, threads), threads);
  for (guint i = 0; i < strokes->len; i++) {
    const IbCurve *old = ib_work_curve(strokes->pdata[i]);
    g_autoptr(IbCurve) curve = ib_curve_new(old->nodes, old->n, old->closed);
    ib_curve_transform(curve, map);
    ib_work_set_curve(strokes->pdata[i], curve);
  }
}

static void restyle_in(const IbEdit *edit, const IbWorkKey *key, const GArray *threads,
                       const IbStyle *style, guint members) {
  g_autoptr(GPtrArray) strokes = list_strokes(edit, key, threads);
  for (guint i = 0; i < strokes->len; i++) {
    IbWorkStroke *stroke = strokes->pdata[i];
    stroke->given |= members;
    if (members & IB_GIVES_COLOR)
      stroke->style.color = style->color;
    if (members & IB_GIVES_FILL)
      stroke->style.fill = style->fill;
    if (members & IB_GIVES_WIDTH)
      stroke->style.pen.width = style->pen.width;
  }
}

void ib_edit_restyle(IbEdit *edit, const GArray *threads, const IbStyle *style, guint members,
                     gboolean everywhere) {
  if (!everywhere)
    restyle_in(edit, open_key(edit, threads), threads, style, members);
  for (guint k = 0; everywhere && k < edit->work->keys->len; k++)
    restyle_in(edit, ib_work_key(edit->work, k), threads, style, members);
}

void ib_edit_remove_strokes(IbEdit *edit, const GArray *threads) {
  for (guint k = 0; k < edit->work->keys->len; k++)
    remove_from(edit, ib_work_key(edit->work, k), threads, 0);
}

static void stop_holding(IbWork *work, GQuark part) {
  for (guint k = 0; k < work->keys->len; k++)
    for (guint p = 0; p < ib_work_key(work, k)->paths->len; p++) {
      IbWorkPath *path = ib_work_path(ib_work_key(work, k), p);
      path->is_held &= path->part != part;
    }
}

void ib_edit_end_strokes(IbEdit *edit, const GArray *threads) {
  IbWork *work = edit->work;
  const IbWorkKey *key = open_key(edit, threads);
  guint next = ib_work_find_key(work, key->id) + 1;
  if (next == work->keys->len)
    ib_edit_add_key(edit, key->time + ib_work_frame_time(work), edit->drawing);

  /* The rest of their parts must go on without them. */
  ib_edit_complete_key(edit, ib_work_key(work, next), threads);
  for (guint k = next; k < work->keys->len; k++)
    remove_from(edit, ib_work_key(work, k), threads, 0);
  for (guint p = 0; p < key->paths->len; p++) {
    const IbWorkPath *path = ib_work_path(key, p);
    if (ib_ids_have(threads, ib_edit_thread(edit, ib_work_stroke(path, 0))) &&
        !ib_work_find_part(ib_work_key(work, next), path->part))
      stop_holding(work, path->part);
  }
}

GArray *ib_edit_copy_shapes(IbEdit *edit, const GArray *threads) {
  g_autoptr(IbEdit) scratch = ib_edit_new(edit->take, edit->time);
  g_ptr_array_set_size(scratch->work->keys, 0);
  IbWorkKey *key = ib_work_add_key(scratch->work, NULL, 0);
  ib_edit_fill_key(scratch, key, edit->drawing, threads);

  GArray *shapes = ib_shapes_new();
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0, first = shapes->len; i < ib_work_path(key, p)->strokes->len; i++) {
      const IbWorkStroke *stroke = ib_work_stroke(ib_work_path(key, p), i);
      if (!ib_ids_have(threads, ib_edit_thread(scratch, stroke)))
        continue;
      const IbCurve *curve = ib_work_curve(stroke);
      IbShape shape = {.curve = ib_curve_new(curve->nodes, curve->n, curve->closed),
                       .style = stroke->style,
                       .continues = shapes->len > first && curve->closed &&
                                    ib_style_has_fill(&stroke->style)};
      if (stroke->pressure)
        shape.pressure = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(float)),
                                             g_bytes_get_data(stroke->pressure, NULL),
                                             g_bytes_get_size(stroke->pressure) / sizeof(float));
      g_array_append_val(shapes, shape);
    }
  return shapes;
}
