/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The editor's camera, and what lies outside its frame. */

#include "core/edit/camera.h"
#include "core/edit/editor-renderer.h"
#include "core/edit/picking.h"
#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "tests/core/pictures.h"

static void push_in(IbPreparedScene **prepared) {
  double values[IB_CHANNELS] = {-100, 50, 0, 0.5, 0.5};
  EDIT(*prepared, 0, ib_scene_use_camera(edit->scene));
  EDIT(*prepared, 1000, ib_edit_set_transform(edit, values, IB_POSITION | IB_SCALE));
}

static IbPoint filmed_at(const IbPreparedScene *prepared, double time, IbPoint point) {
  return ib_affine_apply(ib_plan_view(prepared->plan, time), point);
}

static void test_transforms_move_the_frame(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_things());
  push_in(&prepared);
  assert_at(filmed_at(prepared, 1000, BALL), P(220, 200), 0.01);
  assert_survives(prepared, three_things());
}

static void test_it_films_from_its_start_to_its_end(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_things());
  push_in(&prepared);
  EDIT(prepared, 0, ib_scene_set_start(edit->scene, 1000));
  EDIT(prepared, 0, ib_scene_set_end(edit->scene, 1600));
  EDIT(prepared, 0, edit->scene->duration = 2000);
  assert_at(filmed_at(prepared, 960, BALL), BALL, 0.01);
  assert_at(filmed_at(prepared, 1560, BALL), P(220, 200), 0.01);
  assert_at(filmed_at(prepared, 1600, BALL), BALL, 0.01);
  assert_survives(prepared, three_things());
}

static void test_an_opacity_warns(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_things());
  push_in(&prepared);
  EDIT(prepared, 400, ib_edit_key_transform(edit));
  g_assert_cmpuint(prepared->warnings->len, ==, 0);
  set_channel(&prepared, 1000, IB_CHANNEL_OPACITY, 0);
  assert_holds(prepared->warnings->pdata[0], "has an opacity");
}

/* Four keys, with a camera path on those whose bits are set. */
static IbSnapshot *filmed_keys(guint shots, const char *document) {
  IbSnapshot *image = new_image();
  for (int k = 0; k < 4; k++) {
    g_autofree char *name = g_strdup_printf("a %d", k + 1);
    g_autofree char *path = g_strconcat(name, ": camera", NULL);
    float low = 20 * (k + 1), high = 400 - 10 * k * k;
    add_key(image, name, circle(P(150 + 30 * k, 200), 40));
    if (shots & 1u << k)
      add_path(image, path, CLOSED(P(low, low), P(high, low), P(high, high), P(low, high)));
  }
  set_document(image, document);
  return image;
}

static void test_the_shots_of_keys_become_its_own(void) {
  static const struct {
    guint shots;
    const char *document;
  } cases[] = {{0xf, "'keys': [{'layer': 'a 2', 'easing': 'both-slow'}]"},
               {0x9, "'keys': [{'layer': 'a 1', 'easing': 'both-slow'}]"},
               {0x2, "'keys': [{'layer': 'a 1', 'turns': 1}]"},
               {0x6, "'held': [{'path': 'a 3: camera'}]"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbPreparedScene) before = open_image(filmed_keys(cases[i].shots, cases[i].document));
    g_autoptr(IbPreparedScene) prepared = ib_prepared_ref(before);
    EDIT(prepared, 0, ib_scene_use_camera(edit->scene));
    g_assert_cmpuint(prepared->warnings->len, ==, 0);
    assert_plays_alike(before, prepared);
    move_to(&prepared, 0, P(10, 0));
    assert_at(filmed_at(prepared, 1500, P(210, 200)), filmed_at(before, 1500, P(200, 200)), 0.01);
    assert_survives(prepared, filmed_keys(cases[i].shots, cases[i].document));
  }
}

static void assert_reach(const IbPreparedScene *prepared, double time, IbRect wanted) {
  g_autoptr(IbDrawList) list = ib_prepared_tweaked(prepared, time, NULL);
  IbRect reach = ib_scene_reach(prepared->scene, list);
  g_assert_cmpmem(&reach, sizeof reach, &wanted, sizeof wanted);
}

static void test_the_reach_has_what_is_out_of_shot(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_things());
  select_track(&prepared, "ball");
  move_to(&prepared, 2000, P(-200, 0));
  assert_reach(prepared, 0, (IbRect){0, 0, 400, 400});
  assert_reach(prepared, 2000, (IbRect){-100, 0, 500, 400});
  push_in(&prepared);
  assert_reach(prepared, 1000, (IbRect){0, -300, 800, 800});
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/edit-camera/transforms-move-the-frame", test_transforms_move_the_frame);
  g_test_add_func("/edit-camera/it-films-from-its-start-to-its-end",
                  test_it_films_from_its_start_to_its_end);
  g_test_add_func("/edit-camera/an-opacity-warns", test_an_opacity_warns);
  g_test_add_func("/edit-camera/the-shots-of-keys-become-its-own",
                  test_the_shots_of_keys_become_its_own);
  g_test_add_func("/edit-camera/the-reach-has-what-is-out-of-shot",
                  test_the_reach_has_what_is_out_of_shot);
  return g_test_run();
}
