/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/editor-renderer.h"
#include "core/edit/history.h"
#include "core/edit/keys.h"
#include "core/edit/marks.h"
#include "core/edit/picking.h"
#include "core/edit/placement.h"
#include "core/edit/regroup.h"
#include "core/edit/tracks.h"
#include "tests/core/figures.h"
#include "tests/core/pictures.h"

static IbPreparedScene *open_with(const char *track) {
  IbPreparedScene *prepared = open_image(three_things());
  select_track(&prepared, track);
  return prepared;
}

/* A new set of the marks of all tracks at that time. */
static GArray *marks_at(const IbPreparedScene *prepared, double time) {
  GArray *ids = ib_ids_new();
  for (guint t = 0; t < prepared->scene->tracks->len; t++) {
    g_autoptr(GArray) marks = ib_track_marks(prepared->scene, ib_scene_track(prepared->scene, t));
    for (guint i = 0; i < marks->len; i++)
      if (g_array_index(marks, IbMark, i).time == time)
        ib_ids_add(ids, g_array_index(marks, IbMark, i).id);
  }
  return ids;
}

static void test_unlike_layers_are_tracks(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_things());
  g_assert_cmpuint(prepared->scene->tracks->len, ==, 4);
  g_assert_false(ib_scene_moves(prepared->scene));

  g_autoptr(GArray) two = ib_ids_new();
  ib_ids_add(two, track_id(prepared, "robot"));
  ib_ids_add(two, track_id(prepared, "man"));
  EDIT(prepared, 0, g_assert_true(ib_scene_join_tracks(edit->scene, two, NULL)));
  g_assert_cmpstr(ib_scene_key(prepared->scene, 1)->name, ==, "robot");
  assert_survives(prepared, three_things());
  EDIT(prepared, 0, ib_scene_split_track(edit->scene));
  g_assert_cmpuint(prepared->scene->tracks->len, ==, 4);
}

static void test_copies_are_keys(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "up", (IbRect){40, 40, 40, 40}, red);
  add_painted(image, "down", (IbRect){40, 300, 40, 40}, red);
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  g_assert_cmpuint(ib_scene_n_keys(prepared->scene), ==, 2);
}

static void test_a_change_blends_from_the_key_before(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("man");
  move_to(&prepared, 1000, P(100, 0));
  move_to(&prepared, 3000, P(100, -100));
  set_channel(&prepared, 2000, IB_CHANNEL_ANGLE, 90);
  assert_at(shown_at(prepared, "man", 500, MAN), P(110, 260), 0.01);
  assert_at(shown_at(prepared, "man", 1000, P(60, 200)), P(160, 200), 0.01);
  assert_at(shown_at(prepared, "man", 3000, P(60, 200)), P(220, 160), 0.01);
  assert_layers(prepared, "paper, man, ball, robot");
  assert_survives(prepared, three_things());
}

static void test_a_tweak_shows_what_the_edit_will(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("ball");
  EDIT(prepared, 0, ib_edit_set_parent(edit, track_id(prepared, "man"), NULL, NULL));
  select_track(&prepared, "man");
  move_to(&prepared, 1000, P(10, 0));
  g_autoptr(IbEdit) edit = ib_edit_new(prepared, 1000);
  ib_edit_set_transform(edit, (double[IB_CHANNELS]){80, -30}, IB_POSITION);
  g_autoptr(IbDrawList) list =
      ib_prepared_tweaked(prepared, 1000, &(IbTweak){.placed = edit->scene});
  assert_at(ib_draw_list_find(list, track_id(prepared, "ball"))->transform.shift, P(80, -30), 0.01);
}

static void test_pivots_and_flips(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("robot");
  set_channel(&prepared, 0, IB_CHANNEL_SCALE_X, 0.5);
  IbPoint corner = shown_at(prepared, "robot", 0, P(300, 320));
  EDIT(prepared, 0, ib_edit_set_pivot(edit, P(300, 320)));
  assert_at(shown_at(prepared, "robot", 0, P(300, 320)), corner, 0.01);
  set_channel(&prepared, 2000, IB_CHANNEL_SCALE_X, 1);
  EDIT(prepared, 1000, ib_edit_flip(edit, IB_CHANNEL_SCALE_X));
  g_assert_cmpfloat(shown_at(prepared, "robot", 960, ROBOT).x, >, corner.x + 25);
  g_assert_cmpfloat(shown_at(prepared, "robot", 1000, ROBOT).x, <, corner.x - 25);
  assert_near(shown_at(prepared, "robot", 2000, ROBOT).x, corner.x - 40, 0.01);
  assert_survives(prepared, three_things());
}

static void test_routes(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("ball");
  move_to(&prepared, 1000, P(200, 0));
  EDIT(prepared, 1000, ib_edit_bend(edit, 500, P(0, -100)));
  assert_at(shown_at(prepared, "ball", 500, BALL), P(210, 150), 1);
  assert_at(shown_at(prepared, "ball", 1000, BALL), P(310, 250), 0.01);

  IbPoint before = shown_at(prepared, "ball", 700, BALL);
  set_channel(&prepared, 320, IB_CHANNEL_OPACITY, 0.5);
  assert_at(shown_at(prepared, "ball", 700, BALL), before, 1);
  EDIT(prepared, 0, ib_edit_set_orient(edit, 500, TRUE));
  assert_survives(prepared, three_things());

  g_autoptr(IbPreparedScene) again = open_image(saved(prepared));
  g_assert_cmpuint(again->scene->image->paths->len, ==, 2);
  EDIT(again, 0, ib_edit_straighten(edit, 0));
  g_autoptr(GArray) last = marks_at(again, 1000);
  EDIT(again, 0, ib_edit_remove_marks(edit, last));
  g_autoptr(IbSnapshot) image = saved(again);
  g_assert_cmpuint(image->paths->len, ==, 0);
}

static void test_curves(void) {
  for (IbEasing easing = IB_EASING_LINEAR; easing <= IB_EASING_OVERSHOOT; easing++) {
    IbTimingCurve curve = ib_easing_curve(easing);
    assert_near(ib_ease_with(IB_EASING_HOLD, &curve, 0.3), ib_ease(easing, 0.3), 1e-6);
  }
  g_autoptr(IbPreparedScene) prepared = open_with("ball");
  move_to(&prepared, 2000, P(200, 0));
  set_channel(&prepared, 1000, IB_CHANNEL_OPACITY, 0.5);
  EDIT(prepared, 0,
       ib_edit_set_spacing(edit, 1500, IB_EASING_LINEAR, ib_easing_curve(IB_EASING_START_SLOW)));
  assert_near(shown_at(prepared, "ball", 500, BALL).x, 160, 0.01);
  assert_near(shown_at(prepared, "ball", 1500, BALL).x, 235, 0.01);
  assert_survives(prepared, three_things());
}

static void test_nothing_jumps_as_it_is_picked_up(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("man");
  move_to(&prepared, 0, P(20, -50));
  set_channel(&prepared, 0, IB_CHANNEL_ANGLE, 30);
  set_channel(&prepared, 0, IB_CHANNEL_SCALE_X, -1);
  move_to(&prepared, 2000, P(120, -50));
  select_track(&prepared, "ball");
  EDIT(prepared, 0, ib_edit_set_parent(edit, track_id(prepared, "man"), NULL, NULL));
  assert_at(shown_at(prepared, "ball", 0, P(100, 240)), P(100, 240), 0.01);
  EDIT(prepared, 1000, ib_edit_set_parent(edit, 0, NULL, NULL));
  assert_at(shown_at(prepared, "ball", 2000, BALL), P(160, 250), 0.01);
  assert_survives(prepared, three_things());

  select_track(&prepared, "man");
  g_autoptr(IbEdit) edit = ib_edit_new(prepared, 1500);
  g_autoptr(GError) error = NULL;
  g_assert_false(ib_edit_set_parent(edit, track_id(prepared, "ball"), NULL, &error));
  g_assert_error(error, IB_ERROR, IB_ERROR_INPUT);
}

static void test_marks_of_several_tracks(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("man");
  move_to(&prepared, 1000, P(100, 0));
  int line = draw(&prepared, 0, bar(50));
  redraw(&prepared, 1000, line, bar(150));
  select_track(&prepared, "ball");
  g_autoptr(GArray) ends = marks_at(prepared, 1000);
  g_assert_cmpuint(ends->len, ==, 2);
  EDIT(prepared, 0, ib_edit_move_marks(edit, ends, -600));
  g_autoptr(GArray) starts = marks_at(prepared, 0);
  g_autoptr(IbPreparedScene) source = ib_prepared_ref(prepared);
  EDIT(prepared, 800, g_array_unref(ib_edit_paste_marks(edit, source, starts)));
  g_array_append_vals(ends, starts->data, starts->len);
  EDIT(prepared, 0, ib_scene_set_gaps(edit->scene, ends, 200));
  g_assert_cmpint(prepared->scene->active->id, ==, track_id(prepared, "ball"));

  select_track(&prepared, "drawing");
  for (int step = 0; step <= 4; step++) {
    float share = 1 - abs(step - 2) / 2.0f;
    assert_at(shown_at(prepared, "man", 100 * step, MAN), P(60 + 100 * share, 260), 0.01);
    assert_shows(prepared, 100 * step, bar(50 + 100 * share));
  }
  assert_survives(prepared, three_things());

  EDIT(prepared, 0, ib_scene_find_label(edit->scene, "man")->is_locked = TRUE);
  g_autoptr(GArray) middles = marks_at(prepared, 200);
  EDIT(prepared, 0, ib_edit_remove_marks(edit, middles));
  assert_shows(prepared, 200, bar(50));
  assert_at(shown_at(prepared, "man", 200, MAN), P(160, 260), 0.01);
}

static void test_one_track_starts_without_the_others(void) {
  IbSnapshot *image = new_image();
  add_key(image, "a 1", bar(20));
  add_key(image, "a 2", bar(120));
  add_key(image, "b 1", circle(P(50, 300), 20));
  add_key(image, "b 2", circle(P(250, 300), 20));
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  EDIT(prepared, 0, ib_scene_delay_marks(edit->scene, 0, 400));
  assert_shows(prepared, 900, circle(P(150, 300), 20));
  select_track(&prepared, "a");
  assert_shows(prepared, 500, bar(70));
  assert_survives(prepared, new_image());
}

static void test_bars_and_loops(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("ball");
  int line = draw(&prepared, 0, bar(50));
  redraw(&prepared, 400, line, bar(150));
  move_to(&prepared, 2000, P(50, 0));
  EDIT(prepared, 0, ib_scene_set_playback(edit->scene, IB_LOOP_PING_PONG, 2));
  EDIT(prepared, 0, ib_scene_shift_track(edit->scene, 200));
  EDIT(prepared, 0, ib_scene_set_end(edit->scene, 2400));
  EDIT(prepared, 0, g_assert_false(ib_scene_rename_track(edit->scene, "man", NULL)));
  EDIT(prepared, 0, ib_scene_rename_track(edit->scene, " wire: (1) ", NULL));
  g_assert_cmpint(ib_plan_timing(prepared->plan)->duration, ==, 2400);
  assert_at(shown_at(prepared, "wire: (1)", 2200, P(0, 0)), P(50, 0), 2);

  /* An edit in the second lap goes into the key of the first. */
  redraw(&prepared, 1400, line, bar(90));
  g_assert_cmpuint(ib_scene_n_keys(prepared->scene), ==, 2);
  assert_shows(prepared, 600, bar(90));
  assert_survives(prepared, three_things());
}

static void test_a_straight_move_can_orient(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("ball");
  move_to(&prepared, 1000, P(100, -100));
  EDIT(prepared, 0, ib_edit_set_orient(edit, 0, TRUE));
  assert_at(shown_at(prepared, "ball", 500, BALL), P(160, 200), 0.01);
  assert_at(shown_at(prepared, "ball", 500, P(120, 250)), P(167.07, 192.93), 0.01);
  assert_survives(prepared, three_things());
}

static void test_picking(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("man");
  move_to(&prepared, 1000, P(50, 0));
  g_autoptr(IbDrawList) list = ib_prepared_tweaked(prepared, 1000, NULL);
  g_assert_cmpint(ib_pick_track(prepared->scene, list, BALL, 1), ==, track_id(prepared, "ball"));
  g_assert_cmpint(ib_pick_track(prepared->scene, list, P(110, 300), 1), ==,
                  track_id(prepared, "man"));
  g_assert_cmpint(ib_pick_track(prepared->scene, list, MAN, 1), ==, 0);
  g_autoptr(IbScene) locked = ib_scene_copy(prepared->scene);
  ib_scene_find_label(locked, "ball")->is_locked = TRUE;
  g_assert_cmpint(ib_pick_track(locked, list, BALL, 1), ==, track_id(prepared, "man"));
}

static void test_picking_through_mist(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("robot");
  move_to(&prepared, 0, ib_sub(BALL, ROBOT));
  for (int is_thick = 0; is_thick < 2; is_thick++) {
    set_channel(&prepared, 0, IB_CHANNEL_OPACITY, is_thick ? 0.7 : 0.3);
    g_autoptr(IbDrawList) list = ib_prepared_tweaked(prepared, 0, NULL);
    g_assert_cmpint(ib_pick_track(prepared->scene, list, BALL, 1), ==,
                    track_id(prepared, is_thick ? "robot" : "ball"));
    g_assert_cmpint(ib_pick_track(prepared->scene, list, P(110, 300), 1), ==,
                    track_id(prepared, "robot"));
  }
}

static void test_hiding_is_for_the_editor(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("man");
  move_to(&prepared, 1000, P(50, 0));
  EDIT(prepared, 0, ib_scene_find_label(edit->scene, "robot")->is_hidden = TRUE);
  g_autoptr(IbPreparedScene) again = open_image(saved(prepared));
  g_autoptr(IbPixels) shown = render_plan(again->plan, 0);
  assert_color(color_near(shown, ROBOT), white);
  g_autoptr(IbAnimation) filtered = animate(again->scene->image, NULL);
  g_autoptr(IbPixels) frame = render_plan(filtered->plan, 0);
  assert_color(color_near(frame, ROBOT), blue);
}

static void test_selecting_is_no_undo_step(void) {
  g_autoptr(IbPreparedScene) prepared = open_with("man");
  g_autoptr(IbHistory) history = ib_history_new(prepared->scene);
  select_track(&prepared, "ball");
  ib_history_replace(history, prepared->scene);
  g_assert_true(ib_history_is_saved(history));
  g_assert_false(ib_history_can_go(history, -1));
  move_to(&prepared, 1000, P(50, 0));
  ib_history_add(history, prepared->scene, 1000, NULL);
  ib_history_go(history, -1);
  g_assert_false(ib_scene_is_stated(ib_history_scene(history)));
  g_assert_cmpint(ib_history_scene(history)->active->id, ==, track_id(prepared, "ball"));
}

static void edit_at_random(IbPreparedScene **prepared) {
  const IbScene *scene = (*prepared)->scene;
  g_autoptr(IbPreparedScene) earlier = *prepared;
  int other = ib_scene_track(scene, g_test_rand_int_range(0, (int)scene->tracks->len))->id;
  *prepared = ib_prepared_select(
      earlier, ib_scene_track(scene, g_test_rand_int_range(1, (int)scene->tracks->len))->id);
  double time = 200 * g_test_rand_int_range(0, 6), by = 200 * g_test_rand_int_range(-2, 3);
  IbPoint offset = P(g_test_rand_int_range(-60, 60), g_test_rand_int_range(-60, 60));
  g_autoptr(GArray) marks = marks_at(*prepared, 200 * g_test_rand_int_range(0, 6));
  g_autoptr(IbEdit) edit = ib_edit_new(*prepared, time);
  switch (g_test_rand_int_range(0, 10)) {
  case 0:
    ib_edit_bend(edit, time + 100, offset);
    break;
  case 1:
    ib_edit_set_parent(edit, by > 0 ? 0 : other, NULL, NULL);
    break;
  case 2:
    ib_edit_move_marks(edit, marks, by);
    break;
  case 3:
    ib_edit_remove_marks(edit, marks);
    break;
  case 4:
    g_array_unref(ib_edit_paste_marks(edit, *prepared, marks));
    break;
  case 5:
    ib_scene_shift_track(edit->scene, by);
    break;
  case 6:
    if (!ib_track_is_picture(edit->scene->active))
      ib_edit_make_key(edit);
    break;
  default:
    ib_edit_set_transform(edit, (double[IB_CHANNELS]){offset.x, offset.y, offset.x},
                          by > 0 ? 1u << IB_CHANNEL_ANGLE : IB_POSITION);
  }
  commit(prepared, edit);
}

static void test_any_edits_survive(void) {
  for (int round = 0; round < 8; round++) {
    g_autoptr(IbPreparedScene) prepared = open_with("man");
    redraw(&prepared, 400, draw(&prepared, 0, bar(50)), bar(150));
    for (int step = 0; step < 20; step++)
      edit_at_random(&prepared);
    assert_survives(prepared, three_things());
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/edit-tracks/unlike-layers-are-tracks", test_unlike_layers_are_tracks);
  g_test_add_func("/edit-tracks/copies-are-keys", test_copies_are_keys);
  g_test_add_func("/edit-tracks/a-change-blends-from-the-key-before",
                  test_a_change_blends_from_the_key_before);
  g_test_add_func("/edit-tracks/a-tweak-shows-what-the-edit-will",
                  test_a_tweak_shows_what_the_edit_will);
  g_test_add_func("/edit-tracks/pivots-and-flips", test_pivots_and_flips);
  g_test_add_func("/edit-tracks/routes", test_routes);
  g_test_add_func("/edit-tracks/curves", test_curves);
  g_test_add_func("/edit-tracks/nothing-jumps-as-it-is-picked-up",
                  test_nothing_jumps_as_it_is_picked_up);
  g_test_add_func("/edit-tracks/marks-of-several-tracks", test_marks_of_several_tracks);
  g_test_add_func("/edit-tracks/one-track-starts-without-the-others",
                  test_one_track_starts_without_the_others);
  g_test_add_func("/edit-tracks/bars-and-loops", test_bars_and_loops);
  g_test_add_func("/edit-tracks/a-straight-move-can-orient", test_a_straight_move_can_orient);
  g_test_add_func("/edit-tracks/picking", test_picking);
  g_test_add_func("/edit-tracks/hiding-is-for-the-editor", test_hiding_is_for_the_editor);
  g_test_add_func("/edit-tracks/selecting-is-no-undo-step", test_selecting_is_no_undo_step);
  g_test_add_func("/edit-tracks/any-edits-survive", test_any_edits_survive);
  g_test_add_func("/edit-tracks/picking-through-mist", test_picking_through_mist);
  return g_test_run();
}
