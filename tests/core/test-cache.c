/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An edit works out again only what it touched, and gives the frames that the filter would. */

#include "core/edit/bones.h"
#include "core/edit/keys.h"
#include "tests/core/scenes.h"

#define assert_redid(prepared, count)                                                              \
  g_assert_cmpuint(ib_cache_count_new((prepared)->cache), ==, count)

static IbCurve *elbow(float degrees) {
  return OPEN(P(60, 200), P(200, 200), ib_add(P(200, 200), heading(140, degrees)));
}

/* A skeleton with a third bone has it as a spine, which stays. */
static void bend_elbow(IbPreparedScene **prepared, double time, float degrees) {
  g_autoptr(IbEdit) edit = ib_edit_new(*prepared, time);
  IbBone bones[] = {
      bone_in(*prepared, time, 0), bone_in(*prepared, time, 1), {P(150, 290), P(150, 110), -1}};
  bones[1].tail = ib_add(bones[1].head, heading(140, degrees));
  g_assert_true(ib_edit_pose(edit, bones));
  commit(prepared, edit);
}

static void test_posing_paint_keeps_its_binding(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "a", (IbRect){50, 180, 300, 40}, red);
  add_layer(image, "b");
  add_bones(image, "a", elbow(0));
  add_bones(image, "b", elbow(30));
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  assert_redid(prepared, 2);
  bend_elbow(&prepared, 1000, -50);
  assert_redid(prepared, 0);
  assert_reads_back(prepared);
}

static void test_posing_strokes_keeps_their_binding(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(new_image());
  draw(&prepared, 0, elbow(0));
  EDIT(prepared, 0, ib_edit_add_chain(edit, POINTS(P(60, 200), P(200, 200), P(340, 200))));
  bend_elbow(&prepared, 1000, 40);
  bend_elbow(&prepared, 1000, -50);
  assert_redid(prepared, 0);
  draw(&prepared, 0, circle(P(340, 200), 20));
  assert_redid(prepared, 2);
  assert_reads_back(prepared);
}

/* The arm lies against the body, and is cut free once for all the poses that lift it. */
static void test_a_limb_is_cut_free_once(void) {
  IbSnapshot *image = new_image();
  paint(add_painted(image, "a", (IbRect){100, 100, 120, 200}, red), (IbRect){200, 100, 20, 200},
        blue);
  add_layer(image, "b");
  add_bones(image, "a", OPEN(P(210, 110), P(210, 200), P(210, 295)),
            OPEN(P(150, 290), P(150, 110)));
  add_bones(image, "b", OPEN(P(210, 110), P(300, 110), P(395, 110)),
            OPEN(P(150, 290), P(150, 110)));
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  bend_elbow(&prepared, 1000, 90);
  assert_redid(prepared, 0);
  assert_reads_back(prepared);
}

static void test_guided_paint_is_redone_only_in_touched_gaps(void) {
  IbSnapshot *image = new_image();
  const char *names[] = {"a", "b", "c"};
  for (int k = 0; k < 3; k++) {
    IbLayer *layer = add_painted(image, names[k], (IbRect){50, 150, 300, 100}, red);
    for (int x = 70; x < 320; x += 60)
      paint(layer, (IbRect){x, 170, 30, 50}, blue);
    add_path(image, names[k], elbow(20.0f * k));
  }
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  g_assert_false(ib_art_key(ib_prepared_art(prepared), 0)->draws_strokes);
  assert_redid(prepared, 6);
  EDIT(prepared, 0, ib_scene_set_duration(edit->scene, 1, 500));
  assert_redid(prepared, 0);
  assert_reads_back(prepared);
  redraw(&prepared, 1500, chain_number(prepared, 0, 0), elbow(-30));
  assert_redid(prepared, 3);
  assert_reads_back(prepared);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/memo/posed-paint", test_posing_paint_keeps_its_binding);
  g_test_add_func("/memo/posed-strokes", test_posing_strokes_keeps_their_binding);
  g_test_add_func("/memo/limbs", test_a_limb_is_cut_free_once);
  g_test_add_func("/memo/guides", test_guided_paint_is_redone_only_in_touched_gaps);
  return g_test_run();
}
