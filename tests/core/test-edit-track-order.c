/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Raising, lowering and deleting the editor's tracks, and what Save and the text keep of that. */

#include "core/edit/camera.h"
#include "core/edit/keys.h"
#include "core/edit/placement.h"
#include "core/edit/regroup.h"
#include "core/edit/scene-json.h"
#include "core/edit/track-order.h"
#include "core/edit/tracks.h"
#include "tests/core/figures.h"
#include "tests/core/pictures.h"

static void restack(IbPreparedScene **prepared, const char *label, int step) {
  select_track(prepared, label);
  g_assert_true(ib_scene_can_restack((*prepared)->scene, step));
  EDIT(*prepared, 0, ib_scene_restack_track(edit->scene, step));
}

static void delete_track(IbPreparedScene **prepared, const char *label) {
  select_track(prepared, label);
  EDIT(*prepared, 0, ib_scene_delete_track(edit->scene));
}

static char *list_labels(const IbScene *scene) {
  GString *text = g_string_new(NULL);
  for (guint t = 0; t < scene->tracks->len; t++) {
    g_autofree char *label = ib_track_label(ib_scene_track(scene, t));
    if (ib_scene_track(scene, t)->kind != IB_TRACK_CAMERA)
      g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", label);
  }
  return g_string_free(text, FALSE);
}

static void assert_same_tracks(const IbPreparedScene *prepared, const IbPreparedScene *again) {
  g_autofree char *before = list_labels(prepared->scene), *after = list_labels(again->scene);
  g_assert_cmpstr(after, ==, before);
  assert_plays_alike(prepared, again);
}

/* Takes over the image, and pastes the animation's text into it. */
static IbPreparedScene *paste_into(IbSnapshot *image, IbPreparedScene *source) {
  g_autofree char *text = ib_scene_to_json(source);
  IbPreparedScene *pasted = open_image(image);
  EDIT(pasted, 0, g_assert_true(ib_edit_read_json(edit, text, strlen(text), NULL)));
  return pasted;
}

/* The same tracks come back in the same order, and give the same frames: from the saved image, and
 * from the text pasted into that or into `original`, which this takes over. */
static void assert_reopens(IbPreparedScene *prepared, IbSnapshot *original) {
  g_autoptr(IbPreparedScene) again = open_image(saved(prepared));
  assert_same_tracks(prepared, again);
  IbSnapshot *images[] = {original, saved(prepared)};
  for (gsize i = 0; i < G_N_ELEMENTS(images); i++) {
    g_autoptr(IbPreparedScene) pasted = paste_into(images[i], prepared);
    assert_same_tracks(prepared, pasted);
    g_autoptr(IbPreparedScene) reopened = open_image(saved(pasted));
    assert_same_tracks(prepared, reopened);
  }
}

static void test_stills(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_things());
  g_assert_false(ib_scene_can_restack(prepared->scene, 1));
  restack(&prepared, "ball", -1);
  restack(&prepared, "ball", -1);
  g_assert_false(ib_scene_can_restack(prepared->scene, -1));
  g_autoptr(IbPixels) frame = render_plan(prepared->plan, 0);
  assert_color(color_near(frame, BALL), white);
  assert_reopens(prepared, three_things());
}

static void test_a_move_goes_behind(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_things());
  select_track(&prepared, "ball");
  move_to(&prepared, 1000, ib_sub(MAN, BALL));
  EDIT(prepared, 0, ib_scene_use_camera(edit->scene));
  g_assert_false(ib_scene_can_restack(prepared->scene, -1));
  restack(&prepared, "man", 1);
  g_autoptr(IbPixels) frame = render_plan(prepared->plan, 1000);
  assert_color(color_near(frame, MAN), red);
  assert_layers(prepared, "paper, ball, man, robot");
  assert_reopens(prepared, three_things());
}

static IbSnapshot *with_sketch(void) {
  IbSnapshot *image = three_things();
  add_painted(image, "sketch", (IbRect){300, 180, 10, 10}, red);
  ((IbLayer *)image->layers->pdata[4])->visible = FALSE;
  return image;
}

static void test_unsaved_drawings_and_hidden_layers(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(with_sketch());
  select_track(&prepared, "man");
  move_to(&prepared, 1000, P(10, 0));
  redraw(&prepared, 1000, draw(&prepared, 0, bar(50)), bar(250));
  restack(&prepared, "drawing", -1);
  restack(&prepared, "robot", -1);
  restack(&prepared, "robot", -1);
  restack(&prepared, "drawing", -1);
  g_autofree char *labels = list_labels(prepared->scene);
  g_assert_cmpstr(labels, ==, "paper, man, robot, drawing, ball");
  g_autoptr(IbSnapshot) written = saved(prepared);
  g_assert_cmpuint(written->layers->len, ==, 7);
  g_assert_cmpstr(((IbItem *)written->layers->pdata[3])->name, ==, "sketch");
  assert_reopens(prepared, with_sketch());
}

static IbSnapshot *two_series(void) {
  IbSnapshot *image = new_image();
  add_key(image, "a 1", bar(20));
  add_key(image, "b 1 (300ms)", circle(P(50, 300), 20));
  add_key(image, "a 2", bar(120));
  add_key(image, "b 2", circle(P(250, 300), 20));
  return image;
}

static void test_series_keep_their_times(void) {
  g_autoptr(IbPreparedScene) raised = open_image(two_series());
  restack(&raised, "a", 1);
  assert_shows(raised, 150, bar(70));
  assert_reopens(raised, two_series());

  g_autoptr(IbPreparedScene) alone = open_image(two_series());
  delete_track(&alone, "b");
  assert_shows(alone, 150, bar(70));
  assert_reopens(alone, two_series());
}

static void test_deleting_takes_routes_and_lets_go(void) {
  g_autoptr(IbPreparedScene) first = open_image(three_things());
  select_track(&first, "man");
  move_to(&first, 1000, P(200, 0));
  EDIT(first, 1000, ib_edit_bend(edit, 500, P(0, -100)));
  select_track(&first, "ball");
  EDIT(first, 0, ib_edit_set_parent(edit, track_id(first, "man"), NULL, NULL));
  g_autoptr(IbPreparedScene) prepared = open_image(saved(first));
  delete_track(&prepared, "man");
  assert_at(shown_at(prepared, "ball", 1000, BALL), BALL, 0.01);
  assert_layers(prepared, "paper, ball, robot");
  g_autoptr(IbSnapshot) written = saved(prepared);
  g_assert_cmpuint(written->paths->len, ==, 0);
  assert_reopens(prepared, saved(first));
}

static void test_deleting_all_leaves_one_to_draw_on(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_things());
  for (int i = 0; i < 5; i++)
    EDIT(prepared, 0, ib_scene_delete_track(edit->scene));
  g_assert_cmpuint(prepared->scene->tracks->len, ==, 1);
  redraw(&prepared, 1000, draw(&prepared, 0, bar(50)), bar(250));
  assert_reopens(prepared, three_things());
}

static void test_the_text_deletes_no_other_art(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_things());
  delete_track(&prepared, "ball");
  select_track(&prepared, "man");
  move_to(&prepared, 1000, P(10, 0));
  EDIT(prepared, 0, ib_scene_find_label(edit->scene, "robot")->is_locked = TRUE);
  IbSnapshot *other = three_things();
  paint(other->layers->pdata[2], (IbRect){105, 245, 4, 4}, blue);
  g_autoptr(IbPreparedScene) pasted = paste_into(other, prepared);
  assert_layers(pasted, "paper, man, ball, robot");
  g_assert_true(ib_scene_find_label(pasted->scene, "robot")->is_locked);
}

static IbSnapshot *three_drawings(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "hop 1", (IbRect){20, 200, 40, 40}, red);
  add_painted(image, "hop 2", (IbRect){120, 100, 40, 40}, red);
  add_painted(image, "hop 3", (IbRect){220, 200, 40, 40}, red);
  return image;
}

static void test_painted_keys_keep_their_paint(void) {
  for (int change = 0; change < 4; change++) {
    g_autoptr(IbPreparedScene) prepared = open_image(three_drawings());
    if (change == 0)
      EDIT(prepared, 0, ib_edit_remove_keys(edit, key_number(prepared, 1)));
    else if (change == 1)
      EDIT(prepared, 0, ib_edit_move_keys(edit, key_number(prepared, 2), -1600));
    else if (change == 2)
      EDIT(prepared, 2000, ib_edit_make_key(edit));
    else
      EDIT(prepared, 0, ib_scene_split_track(edit->scene));
    assert_reopens(prepared, three_drawings());
  }
}

static void test_paint_that_was_never_saved_is_passed_through(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_drawings());
  EDIT(prepared, 400, ib_edit_make_key(edit));
  g_autoptr(IbPreparedScene) pasted = paste_into(three_drawings(), prepared);
  g_autoptr(IbPreparedScene) original = open_image(three_drawings());
  assert_plays_alike(original, pasted);
}

static void edit_at_random(IbPreparedScene **prepared) {
  const IbScene *scene = (*prepared)->scene;
  g_autoptr(IbPreparedScene) earlier = *prepared;
  *prepared = ib_prepared_select(
      earlier, ib_scene_track(scene, g_test_rand_int_range(0, (int)scene->tracks->len))->id);
  int choice = g_test_rand_int_range(0, 12), step = g_test_rand_bit() ? 1 : -1;
  if (choice == 0 && scene->tracks->len > 3)
    EDIT(*prepared, 0, ib_scene_delete_track(edit->scene));
  else if (choice == 1)
    move_to(prepared, 400, P(40 * step, 0));
  else if (choice == 2 && !ib_track_is_picture((*prepared)->scene->active))
    EDIT(*prepared, 200, ib_edit_make_key(edit));
  else if (ib_scene_can_restack((*prepared)->scene, step))
    EDIT(*prepared, 0, ib_scene_restack_track(edit->scene, step));
}

static void test_any_order_survives(void) {
  for (int round = 0; round < 12; round++) {
    g_autoptr(IbPreparedScene) prepared = open_image(three_things());
    g_autoptr(GArray) pieces = ib_ids_new();
    ib_ids_add(pieces, track_id(prepared, "man"));
    ib_ids_add(pieces, track_id(prepared, "robot"));
    if (round % 2)
      EDIT(prepared, 0, g_assert_true(ib_scene_make_figure(edit->scene, pieces, NULL)));
    select_track(&prepared, "ball");
    move_to(&prepared, 1000, P(-50, 0));
    redraw(&prepared, 400, draw(&prepared, 0, bar(50)), bar(250));
    for (int step = 0; step < 16; step++)
      edit_at_random(&prepared);
    assert_reopens(prepared, three_things());
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/edit-track-order/stills", test_stills);
  g_test_add_func("/edit-track-order/a-move-goes-behind", test_a_move_goes_behind);
  g_test_add_func("/edit-track-order/unsaved-drawings-and-hidden-layers",
                  test_unsaved_drawings_and_hidden_layers);
  g_test_add_func("/edit-track-order/series-keep-their-times", test_series_keep_their_times);
  g_test_add_func("/edit-track-order/deleting-takes-routes-and-lets-go",
                  test_deleting_takes_routes_and_lets_go);
  g_test_add_func("/edit-track-order/deleting-all-leaves-one-to-draw-on",
                  test_deleting_all_leaves_one_to_draw_on);
  g_test_add_func("/edit-track-order/the-text-deletes-no-other-art",
                  test_the_text_deletes_no_other_art);
  g_test_add_func("/edit-track-order/painted-keys-keep-their-paint",
                  test_painted_keys_keep_their_paint);
  g_test_add_func("/edit-track-order/paint-that-was-never-saved-is-passed-through",
                  test_paint_that_was_never_saved_is_passed_through);
  g_test_add_func("/edit-track-order/any-order-survives", test_any_order_survives);
  return g_test_run();
}
