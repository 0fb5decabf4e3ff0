/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/skeleton.h"
#include "tests/core/figures.h"

static IbPoint vector_at(const IbAnimation *animation, double position, guint index) {
  IbBone bone = bone_at(animation, position, index);
  return ib_bone_vector(&bone);
}

static void test_chains_join_near_joints(void) {
  g_autoptr(IbSnapshot) image = new_image();
  const IbPath *path =
      add_path(image, "p",
               OPEN(P(204, 97), P(260, 100), P(300, 130)), /* near the neck, and drawn before it */
               OPEN(P(200, 220), P(200, 100), P(200, 60)), /* the spine */
               OPEN(P(196, 223), P(180, 300)),             /* a leg, from the spine's start */
               OPEN(P(202, 160), P(120, 170)),             /* from the middle of a bone */
               OPEN(P(20, 20), P(20, 20), P(60, 20)));     /* apart, with a double click */
  g_autoptr(IbSkeleton) skeleton = ib_skeleton_new(path, NULL);
  const int parents[] = {2, 0, -1, 2, -1, 2, -1};
  g_assert_cmpuint(skeleton->n, ==, G_N_ELEMENTS(parents));
  for (guint i = 0; i < skeleton->n; i++)
    g_assert_cmpint(skeleton->bones[i].parent, ==, parents[i]);
  g_assert_true(ib_skeleton_are_joined(skeleton, 2, 4));
  g_assert_false(ib_skeleton_are_joined(skeleton, 2, 6));
}

static void test_a_ring_of_chains_has_a_root(void) {
  g_autoptr(IbSnapshot) image = new_image();
  const IbPath *path = add_path(image, "p", OPEN(P(0, 0), P(90, 0)), OPEN(P(90, 0), P(0, 90)),
                                OPEN(P(0, 90), P(0, 0)));
  g_autoptr(IbSkeleton) skeleton = ib_skeleton_new(path, NULL);
  g_assert_cmpuint(skeleton->links[0].level + skeleton->links[1].level + skeleton->links[2].level,
                   ==, 3);
}

static void test_joints_turn_evenly_the_short_way(void) {
  for (int round = 0; round < 20; round++) {
    float upper = random_between(-180, 180), fore = random_between(-180, 180);
    float turn = random_between(-179, 179), bend = random_between(-179, 179),
          t = random_between(0, 1);
    g_autoptr(IbSnapshot) image = new_image();
    add_pose(image, "a", arm(upper, fore));
    add_pose(image, "b", arm(upper + turn, fore + bend));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    assert_at(vector_at(animation, t, 0), heading(100, upper + t * turn), 0.01);
    assert_at(vector_at(animation, t, 1), heading(100, upper + fore + t * (turn + bend)), 0.01);
    assert_at(bone_at(animation, t, 1).head, bone_at(animation, t, 0).tail, 0.01);
  }
}

#define HIP P(200, 200)
#define NECK P(200, 100)

static IbCurve *limb(IbPoint start, float upper, float bend) {
  IbPoint middle = ib_add(start, heading(60, upper));
  return OPEN(start, middle, ib_add(middle, heading(60, upper + bend)));
}

static void test_chains_in_another_order(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_pose(image, "a", OPEN(HIP, NECK), limb(NECK, 10, 0), limb(NECK, 170, 0), limb(HIP, 70, 0),
           limb(HIP, 110, 0));
  add_pose(image, "b", limb(HIP, 120, 0), limb(NECK, 150, 0), limb(HIP, 40, 0), OPEN(HIP, NECK),
           limb(NECK, -50, 0));
  add_pose(image, "c", limb(HIP, 120, 0), limb(NECK, 170, 0), limb(HIP, 40, 0), OPEN(HIP, NECK),
           limb(NECK, -30, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  const float first[] = {-20, 160, 55, 115}, second[] = {-40, 160, 40, 120};
  for (guint i = 0; i < 4; i++) {
    assert_at(vector_at(animation, 0.5, 1 + 2 * i), heading(60, first[i]), 0.01);
    assert_at(vector_at(animation, 1.5, 1 + 2 * i), heading(60, second[i]), 0.01);
  }
}

static void test_the_legs_of_a_copy_pass_each_other(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_pose(image, "a", OPEN(HIP, NECK), limb(HIP, 55, 0), limb(HIP, 125, 0));
  add_pose(image, "b", OPEN(HIP, NECK), limb(HIP, 125, 0), limb(HIP, 55, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_at(vector_at(animation, 0.5, 1), heading(60, 90), 0.01);
}

static void assert_refused(IbSnapshot *image, const char *path, const char *difference) {
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
  g_assert_error(animation->error, IB_ERROR, IB_ERROR_INPUT);
  assert_holds(animation->error->message, path);
  assert_holds(animation->error->message, difference);
  ib_snapshot_unref(image);
}

static void test_a_pose_that_does_not_fit(void) {
  IbSnapshot *image = painted_arm();
  add_pose(image, "b", OPEN(SHOULDER, ELBOW));
  assert_refused(image, "“b: bones”", "at 100, 200 has 2 anchors, where the skeleton has 3");
  image = painted_arm();
  add_pose(image, "b", arm(0, 0), arm(90, 0));
  assert_refused(image, "“b: bones”", "chains is 2, where the skeleton has 1");
  image = painted_arm();
  add_pose(image, "b", OPEN(ELBOW));
  assert_refused(image, "“b: bones”", "lone anchor at 200, 200");
}

static void test_turns_easing_and_loops(void) {
  g_autoptr(IbSnapshot) image = painted_arm();
  add_pose(image, "b", arm(40, 20));
  IbSettings settings = ib_settings_default();
  settings.turns = -1;
  settings.easing = IB_EASING_START_SLOW;
  settings.loop = IB_LOOP_CYCLE;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  assert_at(vector_at(animation, 0.5, 0), heading(100, -80), 0.01);
  assert_at(vector_at(animation, 0.5, 1), heading(100, -75), 0.01);
  assert_at(vector_at(animation, 1.5, 0), heading(100, -60), 0.01);
}

static void test_the_root_follows_its_route(void) {
  g_autoptr(IbSnapshot) image = painted_arm();
  add_path(image, "a: motion", OPEN(P(200, 200), P(200, 100), P(100, 100), SHOULDER));
  add_pose(image, "b", moved(arm(0, 0), SHOULDER, P(1, 0), P(100, 0)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_at(bone_at(animation, 0.25, 0).head, P(100, 125), 0.01);
  assert_at(bone_at(animation, 0.5, 1).tail, P(350, 100), 0.01);
}

static void test_a_key_without_bones_is_passed_through(void) {
  g_autoptr(IbSnapshot) image = painted_arm();
  add_layer(image, "between (key) (3s)");
  add_pose(image, "c", arm(80, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_at(vector_at(animation, 1, 0), heading(100, 20), 0.01);
}

static void test_a_cycle_closes_when_its_first_key_has_no_bones(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "a (key)", (IbRect){100, 190, 200, 20}, red);
  add_pose(image, "b", arm(0, 0));
  add_pose(image, "c", arm(80, 0));
  IbSettings settings = ib_settings_default();
  settings.loop = IB_LOOP_CYCLE;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  assert_at(vector_at(animation, 0.5, 0), heading(100, 0), 0.01);
  assert_at(vector_at(animation, 2, 0), heading(100, 80), 0.01);
  assert_at(vector_at(animation, 2.75, 0), heading(100, 20), 0.01);
}

static void test_spline(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_pose(image, "a (500ms)", arm(0, 0));
  add_pose(image, "b (2s)", arm(100, 0));
  add_pose(image, "c", arm(200, 50));
  add_pose(image, "d", arm(300, 50));
  IbSettings settings = ib_settings_default();
  settings.spline = TRUE;
  settings.loop = IB_LOOP_CYCLE;
  g_autoptr(IbAnimation) animation = animate(image, &settings);

  const double seconds[] = {0.5, 2, 1, 1};
  for (int key = 0; key < 4; key++) {
    int before = (key + 3) % 4;
    IbPoint here = bone_at(animation, key, 1).tail;
    IbPoint in = ib_sub(here, bone_at(animation, before + 1 - 0.002 / seconds[before], 1).tail);
    IbPoint out = ib_sub(bone_at(animation, key + 0.002 / seconds[key], 1).tail, here);
    assert_at(in, out, 0.03 * ib_norm(out));
  }
  assert_near(ib_angle_between(vector_at(animation, 2.4, 0), vector_at(animation, 2.4, 1)),
              glm_rad(50), 1e-4);
}

/* A leg of two bones of 60 pixels, and a flat foot. `knee` is -1, 0 or 1: which way it bends. */
static IbCurve *leg(IbPoint hip, IbPoint ankle, float knee) {
  IbPoint way = ib_sub(ankle, hip);
  IbPoint middle = ib_step(ib_lerp(hip, ankle, 0.5f), ib_perpendicular(ib_unit(way)),
                           knee * sqrtf(MAX(3600 - ib_dot(way, way) / 4, 0)));
  return OPEN(hip, middle, ankle, ib_add(ankle, P(25, 0)));
}

static void assert_planted(IbPoint first, float first_knee, IbPoint second, float second_knee) {
  IbPoint ankle = P(200, 320);
  g_autoptr(IbSnapshot) image = new_image();
  add_pose(image, "a", OPEN(first, ib_add(first, P(0, -80))), leg(first, ankle, first_knee));
  add_pose(image, "b", leg(second, ankle, second_knee), OPEN(second, ib_add(second, P(0, -80))));
  set_document(image, "'pins': [{'path': 'a: bones', 'stroke': 1, 'anchor': 2}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);

  for (int step = 1; step <= 100; step++) {
    double t = step / 100.0;
    assert_at(bone_at(animation, t, 2).tail, ankle, 0.01);
    assert_near(ib_norm(vector_at(animation, t, 1)), 60, 0.02);
    assert_near(ib_norm(vector_at(animation, t, 2)), 60, 0.02);
    assert_at(vector_at(animation, t, 3), P(25, 0), 0.02);
    assert_at(bone_at(animation, t, 0).head, bone_at(animation, t, 1).head, 0.01);
    assert_at(bone_at(animation, t, 2).head, bone_at(animation, t - 0.01, 2).head, 4);
    if (first_knee == second_knee && first_knee != 0)
      assert_at(bone_at(animation, t, 0).head, ib_lerp(first, second, t), 0.01);
  }
}

static void test_a_pinned_foot_does_not_slide(void) {
  assert_planted(P(150, 220), -1, P(250, 225), -1);
  assert_planted(P(128, 224), 0, P(272, 224), 0);
  assert_planted(P(150, 220), -1, P(250, 225), 1);
}

static void test_two_pinned_feet(void) {
  IbPoint left = P(160, 320), right = P(250, 320), high = P(190, 225), low = P(230, 280);
  g_autoptr(IbSnapshot) image = new_image();
  add_pose(image, "a", leg(high, left, 1), leg(high, right, -1));
  add_pose(image, "b", leg(low, left, 1), leg(low, right, -1));
  set_document(image, "'pins': [{'path': 'a: bones', 'stroke': 0, 'anchor': 2}, {'path': 'a: "
                      "bones', 'stroke': 1, 'anchor': 2},"
                      "{'path': 'a: bones', 'stroke': 1, 'anchor': 3}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int step = 1; step < 10; step++) {
    assert_at(bone_at(animation, step / 10.0, 1).tail, left, 0.01);
    assert_at(bone_at(animation, step / 10.0, 4).tail, right, 0.01);
    assert_at(bone_at(animation, step / 10.0, 5).tail, ib_add(right, P(25, 0)), 0.01);
    assert_near(ib_norm(vector_at(animation, step / 10.0, 4)), 60, 0.02);
  }
}

/* A plank rocks on a post that hangs from its middle. */
static void test_a_pin_between_the_joints_of_a_bone(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (int k = 0; k < 2; k++) {
    IbPoint half = heading(100, k ? 50 : -50);
    add_pose(image, k ? "b" : "a", OPEN(ib_sub(HIP, half), ib_add(HIP, half)),
             OPEN(HIP, P(200, 300)));
  }
  set_document(image, "'pins': [{'path': 'a: bones', 'stroke': 1, 'anchor': 0}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int step = 1; step < 10; step++) {
    assert_at(bone_at(animation, step / 10.0, 1).head, HIP, 0.01);
    assert_at(vector_at(animation, step / 10.0, 0), heading(200, 10 * step - 50), 0.01);
  }
}

static void test_bones_in_one_key_only_warn(void) {
  g_autoptr(IbSnapshot) image = painted_arm();
  add_painted(image, "b", (IbRect){150, 20, 9, 9}, red);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "“a: bones” is left out"));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/skeleton/joins", test_chains_join_near_joints);
  g_test_add_func("/skeleton/ring", test_a_ring_of_chains_has_a_root);
  g_test_add_func("/skeleton/one-key", test_bones_in_one_key_only_warn);
  g_test_add_func("/match/another-order", test_chains_in_another_order);
  g_test_add_func("/match/legs-pass", test_the_legs_of_a_copy_pass_each_other);
  g_test_add_func("/match/misfit", test_a_pose_that_does_not_fit);
  g_test_add_func("/poses/even-and-short", test_joints_turn_evenly_the_short_way);
  g_test_add_func("/poses/turns-easing-loops", test_turns_easing_and_loops);
  g_test_add_func("/poses/route", test_the_root_follows_its_route);
  g_test_add_func("/poses/passed-through", test_a_key_without_bones_is_passed_through);
  g_test_add_func("/poses/cycle-closes", test_a_cycle_closes_when_its_first_key_has_no_bones);
  g_test_add_func("/poses/spline", test_spline);
  g_test_add_func("/pins/one-foot", test_a_pinned_foot_does_not_slide);
  g_test_add_func("/pins/two-feet", test_two_pinned_feet);
  g_test_add_func("/pins/on-a-shaft", test_a_pin_between_the_joints_of_a_bone);
  return g_test_run();
}
