/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/scenes.h"

#include "core/edit/open.h"
#include "core/read/write.h"

IbPreparedScene *open_image(IbSnapshot *image) {
  g_autoptr(GError) error = NULL;
  g_autoptr(IbScene) scene = ib_scene_open(image, &error);
  g_assert_no_error(error);
  ib_snapshot_unref(image);
  IbPreparedScene *prepared = ib_prepared_new(scene, NULL);
  g_assert_no_error(prepared->error);
  return prepared;
}

void commit(IbPreparedScene **prepared, const IbEdit *edit) {
  g_autoptr(IbPreparedScene) earlier = *prepared;
  *prepared = ib_prepared_new(edit->scene, earlier);
  g_assert_no_error((*prepared)->error);
}

int draw(IbPreparedScene **prepared, double time, IbCurve *curve) {
  g_auto(IbShape) shape = {.curve = curve, .style = {.color = black, .pen = {.width = 4}}};
  g_autoptr(GArray) chains = NULL;
  EDIT(*prepared, time, chains = ib_edit_add_shapes(edit, &shape, 1));
  return g_array_index(chains, int, 0);
}

void redraw(IbPreparedScene **prepared, double time, int chain, IbCurve *curve) {
  g_auto(IbShape) shape = {.curve = curve};
  EDIT(*prepared, time, ib_edit_redraw(edit, ib_prepared_stroke_chain(*prepared, chain), &shape));
}

IbPixels *render_prepared(const IbPreparedScene *prepared, double position) {
  return render_plan(prepared->plan, ib_art_time_at(ib_plan_lead(prepared->plan), position));
}

static void give_ids(const GPtrArray *items) {
  for (guint i = 0; i < items->len; i++) {
    IbItem *item = items->pdata[i];
    item->id = saved_id(item->id);
  }
}

IbSnapshot *saved(const IbPreparedScene *prepared) {
  g_autoptr(GError) error = NULL;
  IbSnapshot *image = ib_write_scene(prepared->scene, NULL, &error);
  g_assert_no_error(error);
  give_ids(image->layers);
  give_ids(image->paths);
  return image;
}

const char *names_of(const GPtrArray *items) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < items->len; i++)
    g_string_append_printf(names, "%s%s", i ? ", " : "", ((IbItem *)items->pdata[i])->name);
  return g_intern_string(names->str);
}

GArray *just(int id) {
  static GArray *ids;
  ids = ids ? g_array_set_size(ids, 0) : ib_ids_new();
  return g_array_append_val(ids, id);
}

GArray *key_number(const IbPreparedScene *prepared, guint index) {
  return just(ib_scene_key(prepared->scene, index)->id);
}

guint count_strokes(const IbPreparedScene *prepared, double time) {
  g_autoptr(IbDrawing) drawing = ib_prepared_at(prepared, time);
  return drawing->strokes->len;
}

int chain_number(const IbPreparedScene *prepared, double time, guint drawn) {
  g_autoptr(IbDrawing) drawing = ib_prepared_at(prepared, time);
  return ib_prepared_drawn_chain(prepared, ib_drawing_stroke(drawing, drawn));
}

float miss(const IbPreparedScene *prepared, double time, IbCurve *curve) {
  g_autoptr(IbDrawing) drawing = ib_prepared_at(prepared, time);
  return off_by(drawing, curve);
}

IbBone bone_in(const IbPreparedScene *prepared, double time, guint index) {
  g_autoptr(IbDrawing) drawing = ib_prepared_at(prepared, time);
  g_assert_cmpuint(index, <, drawing->bones->len);
  return g_array_index(drawing->bones, IbBone, index);
}

/* A saved colour is rounded to 8 bits. */
static void assert_same_frames(const IbPlan *a, const IbPlan *b) {
  const IbTrackArt *lead = ib_plan_lead(a);
  g_assert_cmpuint(lead->keys->len, ==, ib_plan_lead(b)->keys->len);
  g_assert_cmpint(abs(ib_plan_timing(a)->duration - ib_plan_timing(b)->duration), <=, 1);
  for (guint step = 0; step <= 2 * ib_art_gaps(lead); step++) {
    g_autoptr(IbPixels) one = render_plan(a, ib_art_time_at(lead, step / 2.0));
    g_autoptr(IbPixels) other = render_plan(b, ib_art_time_at(ib_plan_lead(b), step / 2.0));
    g_assert_cmpint(most_changed(one, other, one->rect), <=, 1);
  }
}

void assert_reads_back(const IbPreparedScene *prepared) {
  IbSnapshot *image = saved(prepared);
  IbSettings settings = prepared->scene->settings;
  settings.clock = &ib_clock_editor;
  g_autoptr(IbAnimation) filtered = animate(image, &settings);
  g_autoptr(IbPreparedScene) again = open_image(image);
  g_assert_cmpuint(ib_scene_n_keys(again->scene), ==, ib_scene_n_keys(prepared->scene));
  assert_same_frames(prepared->plan, filtered->plan);
  assert_same_frames(prepared->plan, again->plan);
}
