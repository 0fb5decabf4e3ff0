/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/scenes.h"

#include "core/edit/scene-read.h"
#include "core/edit/scene-write.h"

IbTake *open_image(IbSnapshot *image) {
  g_autoptr(GError) error = NULL;
  g_autoptr(IbWork) work = ib_work_read(image, &error);
  g_assert_no_error(error);
  ib_snapshot_unref(image);
  IbTake *take = ib_take_new(work, NULL);
  g_assert_no_error(take->error);
  return take;
}

void commit(IbTake **take, const IbEdit *edit) {
  g_autoptr(IbTake) earlier = *take;
  *take = ib_take_new(edit->work, earlier);
  g_assert_no_error((*take)->error);
}

int draw(IbTake **take, double time, IbCurve *curve) {
  g_auto(IbShape) shape = {.curve = curve, .style = {.color = black, .pen = {.width = 4}}};
  g_autoptr(GArray) threads = NULL;
  EDIT(*take, time, threads = ib_edit_add_shapes(edit, &shape, 1));
  return g_array_index(threads, int, 0);
}

void redraw(IbTake **take, double time, int thread, IbCurve *curve) {
  g_auto(IbShape) shape = {.curve = curve};
  EDIT(*take, time, ib_edit_redraw(edit, ib_take_thread(*take, thread), &shape));
}

static void give_ids(const GPtrArray *items) {
  for (guint i = 0; i < items->len; i++) {
    IbItem *item = items->pdata[i];
    item->id = item->id < 0 ? 1000000 - item->id : item->id;
  }
}

IbSnapshot *saved(const IbTake *take) {
  IbSnapshot *image = ib_work_items(take->work);
  g_autofree char *document = ib_work_document(take->work, image);
  g_autoptr(GError) error = NULL;
  give_ids(image->layers);
  give_ids(image->paths);
  ib_snapshot_store_document(image, document, &error);
  g_assert_no_error(error);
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

GArray *key_number(const IbTake *take, guint index) {
  return just(ib_work_key(take->work, index)->id);
}

guint count_marks(const IbTake *take, double time) {
  g_autoptr(IbDrawing) drawing = ib_take_at(take, time);
  return drawing->marks->len;
}

int thread_number(const IbTake *take, double time, guint mark) {
  g_autoptr(IbDrawing) drawing = ib_take_at(take, time);
  return ib_take_mark_thread(take, ib_drawing_mark(drawing, mark));
}

float miss(const IbTake *take, double time, IbCurve *curve) {
  g_autoptr(IbDrawing) drawing = ib_take_at(take, time);
  return off_by(drawing, curve);
}

IbBone bone_in(const IbTake *take, double time, guint index) {
  return bone_at(take->animation, ib_take_position(take, time), index);
}

static void assert_same_frames(const IbAnimation *a, const IbAnimation *b) {
  g_assert_cmpuint(a->scene->keys->len, ==, b->scene->keys->len);
  g_assert_cmpint(ib_plan_timing(a->plan)->duration, ==, ib_plan_timing(b->plan)->duration);
  for (guint step = 0; step <= 2 * ib_scene_gaps(a->scene); step++) {
    g_autoptr(IbPixels) one = render(a, step / 2.0);
    g_autoptr(IbPixels) other = render(b, step / 2.0);
    g_assert_cmpint(most_changed(one, other, one->rect), ==, 0);
  }
}

void assert_reads_back(const IbTake *take) {
  IbSnapshot *image = saved(take);
  IbSettings settings = take->work->settings;
  settings.clock = &ib_clock_editor;
  g_autoptr(IbAnimation) filtered = animate(image, &settings);
  g_autoptr(IbTake) again = open_image(image);
  g_assert_cmpuint(again->work->keys->len, ==, take->work->keys->len);
  assert_same_frames(take->animation, filtered);
  assert_same_frames(take->animation, again->animation);
}
