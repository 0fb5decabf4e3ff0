/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/bones.h"
#include "core/edit/keys.h"
#include "core/edit/pieces.h"
#include "core/edit/placement.h"
#include "core/edit/posing.h"
#include "core/edit/regroup.h"
#include "core/edit/tracks.h"
#include "tests/core/figures.h"
#include "tests/core/pictures.h"

#define HAND P(290, 200)

/* An arm along arm(0, 0), in a group or in loose layers. Its hand is green, and a blue one is
 * hidden. */
static IbSnapshot *cut_out(gboolean is_grouped) {
  static const struct {
    const char *name;
    IbRect rect;
    const IbColor *color;
  } pieces[] = {{"sleeve", {100, 180, 110, 40}, &red},
                {"forearm", {190, 192, 95, 16}, &black},
                {"open", {275, 185, 30, 30}, &green},
                {"fist", {280, 190, 20, 20}, &blue}};
  g_autoptr(IbSnapshot) loose = new_image();
  IbSnapshot *image = new_image();
  add_painted(image, "paper", image->canvas, white);
  IbLayer *group = is_grouped ? add_painted(image, "arm", (IbRect){100, 180, 205, 40}, red) : NULL;
  if (group)
    ib_layer_make_group(group);
  for (int i = 0; i < (int)G_N_ELEMENTS(pieces); i++) {
    IbLayer *layer = ib_snapshot_copy_layer(
        image, group, add_painted(loose, pieces[i].name, pieces[i].rect, *pieces[i].color),
        pieces[i].name);
    layer->item.id = 500 + i;
    layer->visible = pieces[i].color != &blue;
  }
  return image;
}

enum {
  SLEEVE = 500,
  FOREARM,
  OPEN_HAND,
  FIST,
};

static void bend(IbPreparedScene **prepared, double time, float degrees) {
  g_autoptr(IbEdit) edit = ib_edit_new(*prepared, time);
  IbBone bones[2] = {(*prepared)->skeleton->bones[0], (*prepared)->skeleton->bones[1]};
  ib_pose_turn((*prepared)->skeleton, bones, 1, glm_rad(degrees));
  g_assert_true(ib_edit_pose(edit, bones));
  commit(prepared, edit);
}

static IbPreparedScene *rigged(gboolean is_grouped) {
  IbPreparedScene *prepared = open_image(cut_out(is_grouped));
  g_autoptr(GArray) tracks = ib_ids_new();
  for (guint t = 1; t < prepared->scene->tracks->len; t++)
    ib_ids_add(tracks, ib_scene_track(prepared->scene, t)->id);
  if (!is_grouped) {
    EDIT(prepared, 0, g_assert_true(ib_scene_make_figure(edit->scene, tracks, NULL)));
    g_autoptr(IbPreparedScene) again = open_image(saved(prepared));
    g_assert_true(ib_scene_has_stand_in(again->scene));
  }
  EDIT(prepared, 0, ib_edit_add_chain(edit, POINTS(SHOULDER, ELBOW, P(300, 200))));
  g_assert_cmpuint(prepared->skeleton->n, ==, 2);
  return prepared;
}

static IbColor color_in(const IbPreparedScene *prepared, double time, IbPoint point) {
  g_autoptr(IbPixels) frame = render_plan(prepared->plan, time);
  return color_near(frame, point);
}

static void test_swapping_a_piece(void) {
  for (int is_grouped = 0; is_grouped < 2; is_grouped++) {
    g_autoptr(IbPreparedScene) prepared = rigged(is_grouped);
    assert_color(color_in(prepared, 0, HAND), green);
    bend(&prepared, 1000, 90);
    bend(&prepared, 0, -90);
    EDIT(prepared, 500, ib_edit_swap_piece(edit, OPEN_HAND, FIST));
    assert_color(color_in(prepared, 0, P(200, 110)), green);
    assert_color(color_in(prepared, 490, HAND), green);
    assert_color(color_in(prepared, 500, HAND), blue);
    assert_color(color_in(prepared, 1000, P(200, 290)), blue);
    assert_color(color_in(prepared, 1000, P(212, 302)), white);
    assert_survives(prepared, cut_out(is_grouped));
  }
}

static void test_restacking_a_piece(void) {
  g_autoptr(IbPreparedScene) prepared = rigged(FALSE);
  EDIT(prepared, 1000, ib_edit_raise_piece(edit, SLEEVE, 1));
  EDIT(prepared, 2000, ib_edit_show_piece(edit, SLEEVE, FALSE));
  assert_color(color_in(prepared, 900, P(205, 200)), black);
  assert_color(color_in(prepared, 1000, P(205, 200)), red);
  assert_color(color_in(prepared, 2000, P(150, 200)), white);
  assert_survives(prepared, cut_out(FALSE));

  EDIT(prepared, 0, ib_edit_remove_keys(edit, key_number(prepared, 0)));
  assert_color(color_in(prepared, 0, HAND), green);
}

static void test_choosing_a_bone(void) {
  for (int is_grouped = 0; is_grouped < 2; is_grouped++) {
    g_autoptr(IbPreparedScene) prepared = rigged(is_grouped);
    bend(&prepared, 1000, 90);
    g_autoptr(GArray) bones = ib_prepared_piece_bones(prepared, OPEN_HAND, 0);
    g_assert_true(bones->len == 1 && ib_ids_have(bones, 1));
    EDIT(prepared, 0, ib_scene_set_piece_bone(edit->scene, OPEN_HAND, &(IbJointIndex){0, 0}));
    assert_color(color_in(prepared, 1000, HAND), green);
    assert_survives(prepared, cut_out(is_grouped));
    EDIT(prepared, 0, ib_scene_set_piece_bone(edit->scene, OPEN_HAND, NULL));
    assert_color(color_in(prepared, 1000, HAND), white);
  }
}

static void test_a_bone_picks_a_track_up(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_things());
  select_track(&prepared, "man");
  EDIT(prepared, 0, ib_edit_add_chain(edit, POINTS(P(60, 320), P(60, 250), P(60, 200))));
  bend(&prepared, 1000, 90);
  select_track(&prepared, "ball");
  EDIT(prepared, 0,
       ib_edit_set_parent(edit, track_id(prepared, "man"), &(IbJointIndex){0, 1}, NULL));
  assert_at(shown_at(prepared, "ball", 1000, BALL), P(60, 300), 0.1);
  assert_survives(prepared, three_things());
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/edit-figures/swapping-a-piece", test_swapping_a_piece);
  g_test_add_func("/edit-figures/restacking-a-piece", test_restacking_a_piece);
  g_test_add_func("/edit-figures/choosing-a-bone", test_choosing_a_bone);
  g_test_add_func("/edit-figures/a-bone-picks-a-track-up", test_a_bone_picks_a_track_up);
  return g_test_run();
}
