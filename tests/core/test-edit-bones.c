/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Edits to skeletons and poses. */

#include "core/edit/bones.h"
#include "core/edit/editor-renderer.h"
#include "core/edit/keys.h"
#include "core/edit/posing.h"
#include "tests/core/scenes.h"

#define HIPS P(200, 260)
#define NECK P(200, 150)

enum {
  SPINE,
  HEAD,
  LEFT_ARM,
  LEFT_HAND,
  RIGHT_ARM,
  RIGHT_HAND,
  BONES
};

static IbPreparedScene *stick_figure(void) {
  IbPreparedScene *prepared = open_image(new_image());
  draw(&prepared, 0, circle(P(200, 120), 30));
  draw(&prepared, 0, OPEN(NECK, HIPS));
  draw(&prepared, 0, OPEN(P(100, 190), NECK, P(300, 190)));
  EDIT(prepared, 0, ib_edit_add_chain(edit, POINTS(HIPS, NECK, P(200, 90))));
  EDIT(prepared, 0, ib_edit_add_chain(edit, POINTS(NECK, P(150, 170), P(100, 190))));
  EDIT(prepared, 0, ib_edit_add_chain(edit, POINTS(NECK, P(250, 170), P(300, 190))));
  return prepared;
}

static void turn(IbPreparedScene **prepared, double time, guint bone, float degrees) {
  g_autoptr(IbEdit) edit = ib_edit_new(*prepared, time);
  const IbSkeleton *skeleton = edit->prepared->skeleton;
  g_autofree IbBone *bones =
      g_memdup2(ib_edit_bones(*prepared, edit->drawing), skeleton->n * sizeof *bones);
  ib_pose_turn(skeleton, bones, bone, glm_rad(degrees));
  g_assert_true(ib_edit_pose(edit, bones));
  commit(prepared, edit);
}

static void test_posing_the_first_key_keeps_the_rest_pose(void) {
  g_autoptr(IbPreparedScene) prepared = stick_figure();
  turn(&prepared, 1000, RIGHT_ARM, 90);
  assert_at(bone_in(prepared, 0, RIGHT_HAND).tail, P(300, 190), 0.01);
  g_autoptr(IbEdit) refused = ib_edit_new(prepared, 500);
  g_assert_false(ib_edit_update_key(refused, 0, NULL));

  turn(&prepared, 0, RIGHT_ARM, -90);
  g_assert_cmpuint(ib_scene_n_keys(prepared->scene), ==, 2);
  assert_at(bone_in(prepared, 0, RIGHT_HAND).tail, P(240, 50), 0.01);
  assert_at(prepared->skeleton->bones[RIGHT_HAND].tail, P(300, 190), 0.01);
  assert_shows(prepared, 0, circle(P(200, 120), 30));
  g_autoptr(IbDrawList) rest = ib_prepared_at_rest(prepared);
  g_assert_cmpfloat(off_by(ib_draw_list_drawing(rest, 0), OPEN(P(100, 190), NECK, P(300, 190))), <,
                    0.5);
  g_assert_cmpuint(prepared->warnings->len, ==, 0);
  assert_reads_back(prepared);

  EDIT(prepared, 0, ib_edit_update_key(edit, 1, NULL));
  assert_at(bone_in(prepared, 1000, RIGHT_HAND).tail, P(240, 50), 0.01);
}

static void test_the_first_pose_is_made_at_the_playhead(void) {
  IbPreparedScene *figures[] = {stick_figure(), open_image(painted_arm())};
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
    g_autoptr(IbPreparedScene) prepared = figures[i];
    IbBone rest = prepared->skeleton->bones[1];
    IbPoint turned = ib_add(rest.head, ib_perpendicular(ib_bone_vector(&rest)));
    turn(&prepared, 0, 1, 90);
    g_assert_cmpuint(ib_scene_n_keys(prepared->scene), ==, 1);
    g_autoptr(IbPreparedScene) again = open_image(saved(prepared));
    assert_at(bone_in(again, 0, 1).tail, turned, 0.01);
    assert_at(again->skeleton->bones[1].tail, rest.tail, 0.01);
    turn(&again, 400, 1, -90);
    assert_at(bone_in(again, 0, 1).tail, turned, 0.01);
    assert_at(bone_in(again, 400, 1).tail, rest.tail, 0.01);
    assert_reads_back(again);
  }
}

static void test_mirroring_a_stride_swaps_the_legs(void) {
  const IbPoint legs[][2][2] = {{{P(180, 300), P(160, 350)}, {P(220, 300), P(240, 350)}},
                                {{P(190, 302), P(150, 335)}, {P(235, 290), P(232, 345)}}};
  for (gsize i = 0; i < G_N_ELEMENTS(legs); i++) {
    g_autoptr(IbPreparedScene) prepared = stick_figure();
    for (int leg = 0; leg < 2; leg++)
      EDIT(prepared, 0,
           ib_edit_add_chain(edit, POINTS(P(200, 250), legs[i][leg][0], legs[i][leg][1])));
    const IbSkeleton *skeleton = prepared->skeleton;
    g_autofree IbBone *bones = g_memdup2(skeleton->bones, skeleton->n * sizeof *bones);
    ib_pose_mirror(skeleton, bones);
    assert_at(bones[skeleton->n - 3].tail, legs[i][1][1], 4);
    assert_at(bones[skeleton->n - 1].tail, legs[i][0][1], 4);
    assert_at(bones[1].tail, skeleton->bones[1].tail, 0.01);
  }
}

static void test_reach(void) {
  g_autoptr(IbPreparedScene) prepared = stick_figure();
  const IbSkeleton *skeleton = prepared->skeleton;
  for (int i = 0; i < 50; i++) {
    g_autofree IbBone *bones = g_memdup2(skeleton->bones, BONES * sizeof *bones);
    IbPoint way = heading(random_between(20, 160), random_between(0, 360));
    float length = 2 * ib_bone_length(&bones[RIGHT_ARM]);
    ib_pose_reach(skeleton, bones, RIGHT_HAND, ib_add(NECK, way));
    assert_at(bones[RIGHT_HAND].tail, ib_step(NECK, ib_unit(way), MIN(ib_norm(way), length)), 0.5);
    assert_at(bones[RIGHT_ARM].head, NECK, 0.01);
    assert_near(ib_bone_length(&bones[RIGHT_HAND]), length / 2, 0.01);
    assert_at(bones[LEFT_HAND].tail, P(100, 190), 0.01);
  }
}

static void test_mirror_and_adopt(void) {
  g_autoptr(IbPreparedScene) prepared = stick_figure();
  const IbSkeleton *skeleton = prepared->skeleton;
  g_autofree IbBone *bones = g_memdup2(skeleton->bones, BONES * sizeof *bones);
  g_autofree IbBone *other = g_memdup2(skeleton->bones, BONES * sizeof *bones);
  ib_pose_turn(skeleton, bones, SPINE, 0.3f);
  ib_pose_turn(skeleton, bones, RIGHT_HAND, -1);
  IbPoint hand = bones[RIGHT_HAND].tail;
  ib_pose_shift(skeleton, other, LEFT_HAND, P(50, 0));
  ib_pose_adopt(skeleton, other, bones);
  assert_at(other[RIGHT_HAND].tail, P(hand.x + 50, hand.y), 0.01);
  ib_pose_mirror(skeleton, bones);
  assert_at(bones[LEFT_HAND].tail, P(400 - hand.x, hand.y), 0.01);
}

static void test_chains_come_and_go_in_every_pose(void) {
  g_autoptr(IbPreparedScene) prepared = stick_figure();
  turn(&prepared, 1000, RIGHT_ARM, -90);
  EDIT(prepared, 0, ib_edit_add_chain(edit, POINTS(P(300, 190), P(320, 190))));
  assert_at(bone_in(prepared, 1000, BONES).tail, P(240, 30), 0.01);

  EDIT(prepared, 0,
       ib_scene_set_depth(edit->scene, ib_bone_head(prepared->skeleton, RIGHT_ARM), 2));
  EDIT(prepared, 0,
       ib_scene_set_pin(edit->scene, 500, ib_bone_tail(prepared->skeleton, RIGHT_HAND), TRUE));
  EDIT(prepared, 0, ib_edit_remove_chain(edit, LEFT_ARM));
  assert_at(bone_in(prepared, 500, LEFT_HAND).tail, P(270, 120), 0.5);
  g_assert_cmpfloat(ib_scene_depth(prepared->scene, ib_bone_head(prepared->skeleton, LEFT_ARM)), ==,
                    2);
  assert_reads_back(prepared);
}

static void test_clear_poses(void) {
  g_autoptr(IbPreparedScene) prepared = stick_figure();
  turn(&prepared, 1000, SPINE, 30);
  turn(&prepared, 2000, SPINE, 30);
  EDIT(prepared, 2000, ib_edit_clear_poses(edit));
  g_assert_cmpuint(ib_scene_n_keys(prepared->scene), ==, 1);
  assert_at(bone_in(prepared, 2000, HEAD).tail, P(200, 90), 0.01);
  g_assert_cmpuint(count_strokes(prepared, 0), ==, 3);
}

static void test_drawing_on_a_pose_keeps_the_figure(void) {
  g_autoptr(IbPreparedScene) prepared = stick_figure();
  turn(&prepared, 1000, RIGHT_ARM, -45);
  turn(&prepared, 2000, RIGHT_ARM, -45);
  draw(&prepared, 1000, OPEN(P(190, 120), P(210, 120)));
  g_assert_cmpuint(count_strokes(prepared, 0), ==, 3);
  g_assert_cmpuint(count_strokes(prepared, 2000), ==, 4);
  assert_reads_back(prepared);
}

static void test_painted_figure(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "arm", (IbRect){100, 190, 200, 20}, red);
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  EDIT(prepared, 0, ib_edit_add_chain(edit, POINTS(SHOULDER, ELBOW, P(300, 200))));
  g_assert_false(ib_prepared_check_strokes(prepared, NULL));
  turn(&prepared, 1000, 1, 90);
  g_autoptr(IbPixels) bent = render_prepared(prepared, 1);
  assert_color(color_at(bent, 200, 280), red);

  IbBoneValue dab = {ib_bone_head(prepared->skeleton, 0), 1, P(270, 200), 200};
  EDIT(prepared, 0, g_array_append_val(edit->scene->active->dabs, dab));
  g_autoptr(IbPixels) stiff = render_prepared(prepared, 1);
  assert_color(color_at(stiff, 280, 200), red);
  assert_reads_back(prepared);
}

static void test_cut_out_figure(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "upper", (IbRect){100, 190, 100, 20}, red);
  add_painted(image, "fore", (IbRect){200, 190, 100, 20}, blue);
  add_path(image, "bones", arm(0, 0));
  add_path(image, "bones copy", arm(0, 45));
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  turn(&prepared, 1400, 1, 45);
  EDIT(prepared, 0, ib_edit_move_keys(edit, key_number(prepared, 1), 1000));
  assert_layers(prepared, "upper, fore");
  assert_at(bone_in(prepared, 1400, 1).tail, P(200, 300), 0.01);
  assert_reads_back(prepared);
}

static void test_a_pin_holds_on_the_way_to_its_key(void) {
  g_autoptr(IbPreparedScene) prepared = stick_figure();
  EDIT(prepared, 0, ib_edit_make_key(edit));
  EDIT(prepared, 0,
       ib_scene_set_pin(edit->scene, 1000, ib_bone_tail(prepared->skeleton, LEFT_HAND), TRUE));
  IbBone bones[BONES];
  memcpy(bones, prepared->skeleton->bones, sizeof bones);
  ib_pose_shift(prepared->skeleton, bones, SPINE, P(-60, 0));
  ib_pose_reach(prepared->skeleton, bones, LEFT_HAND, P(100, 190));
  EDIT(prepared, 1000, ib_edit_pose(edit, bones));
  for (int time = 0; time <= 1000; time += 250)
    assert_at(bone_in(prepared, time, LEFT_HAND).tail, P(100, 190), 0.5);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/edit-bones/first-key", test_posing_the_first_key_keeps_the_rest_pose);
  g_test_add_func("/edit-bones/stride", test_mirroring_a_stride_swaps_the_legs);
  g_test_add_func("/edit-bones/reach", test_reach);
  g_test_add_func("/edit-bones/mirror-and-adopt", test_mirror_and_adopt);
  g_test_add_func("/edit-bones/chains-come-and-go-in-every-pose",
                  test_chains_come_and_go_in_every_pose);
  g_test_add_func("/edit-bones/clear-poses", test_clear_poses);
  g_test_add_func("/edit-bones/drawing-on-a-pose-keeps-the-figure",
                  test_drawing_on_a_pose_keeps_the_figure);
  g_test_add_func("/edit-bones/painted-figure", test_painted_figure);
  g_test_add_func("/edit-bones/cut-out-figure", test_cut_out_figure);
  g_test_add_func("/edit-bones/a-pin-holds-on-the-way-to-its-key",
                  test_a_pin_holds_on_the_way_to_its_key);
  g_test_add_func("/edit-bones/the-first-pose-is-made-at-the-playhead",
                  test_the_first_pose_is_made_at_the_playhead);
  return g_test_run();
}
