/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reading and editing a figure whose rest pose is on no frame. */

#include <string.h>

#include "core/edit/bones.h"
#include "core/edit/keys.h"
#include "core/edit/scene-json.h"
#include "tests/core/scenes.h"

#define HAND P(300, 200)
#define BAR ((IbRect){100, 190, 200, 20})

/* A bar in the layer of that name, with an arm at rest and in two poses. */
static IbSnapshot *figure(const char *layer, const char *rest, gboolean has_layers) {
  IbSnapshot *image = new_image();
  add_painted(image, layer, BAR, red);
  add_path(image, rest, arm(0, 0));
  if (has_layers) {
    add_pose(image, "fig 2", arm(0, 90));
    add_pose(image, "fig 3", arm(0, -90));
  } else {
    add_path(image, "bones 2", arm(0, 90));
    add_path(image, "bones 3", arm(0, -90));
  }
  return image;
}

static IbSnapshot *with_layers(void) {
  return figure("fig (rest)", "fig: bones", TRUE);
}

static IbSnapshot *with_tagged_path(void) {
  return figure("fig", "fig: bones (rest)", TRUE);
}

static IbSnapshot *with_bare_paths(void) {
  return figure("fig", "bones (rest)", FALSE);
}

static IbSnapshot *with_tagged_piece(void) {
  return figure("fig (rest)", "bones", FALSE);
}

/* Its paths go to its layers by their order alone. */
static IbSnapshot *with_guessed_owners(void) {
  IbSnapshot *image = figure("fig 1", "bones (rest)", FALSE);
  add_layer(image, "fig 2");
  add_layer(image, "fig 3");
  return image;
}

static IbSnapshot *with_strokes(void) {
  IbSnapshot *image = new_image();
  add_pose(image, "fig (rest)", arm(0, 0));
  add_path(image, "fig: upper", OPEN(SHOULDER, ELBOW));
  add_path(image, "fig: fore", OPEN(ELBOW, HAND));
  add_pose(image, "fig 2", arm(0, 90));
  add_pose(image, "fig 3", arm(0, -90));
  return image;
}

static IbSnapshot *(*const figures[])(void) = {with_layers,         with_tagged_path,
                                               with_bare_paths,     with_tagged_piece,
                                               with_guessed_owners, with_strokes};

static gboolean warns(const IbPreparedScene *prepared, const char *text) {
  g_autofree char *all = ib_warnings_text(prepared->scene->warnings);
  return strstr(all, text) != NULL;
}

static void assert_sound(const IbPreparedScene *prepared) {
  g_assert_no_error(prepared->error);
  g_autoptr(IbPreparedScene) again = open_image(saved(prepared));
  g_assert_no_error(again->error);
  g_assert_nonnull(again->scene->active->rest);
  g_assert_cmpuint(again->skeleton->n, ==, prepared->skeleton->n);
  assert_at(again->skeleton->bones[1].tail, prepared->skeleton->bones[1].tail, 0.01);
  if (ib_scene_n_keys(prepared->scene) > 1)
    assert_reads_back(prepared);
}

static void test_the_skeleton_is_at_rest(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
    g_autoptr(IbPreparedScene) prepared = open_image(figures[i]());
    g_assert_cmpuint(ib_scene_n_keys(prepared->scene), ==, 2);
    g_assert_cmpuint(prepared->warnings->len, ==, 0);
    assert_at(prepared->skeleton->bones[1].tail, HAND, 0.01);
    assert_at(bone_in(prepared, 0, 1).tail, P(200, 300), 0.01);
    g_assert_cmpint(ib_prepared_check_strokes(prepared, NULL), ==, figures[i] == with_strokes);
    assert_sound(prepared);
  }
}

static void test_chains_come_and_go(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
    g_autoptr(IbPreparedScene) prepared = open_image(figures[i]());
    EDIT(prepared, 0, ib_edit_add_chain(edit, POINTS(HAND, P(320, 200))));
    assert_sound(prepared);
    assert_at(prepared->skeleton->bones[2].tail, P(320, 200), 0.01);
    assert_at(bone_in(prepared, 0, 2).tail, P(200, 320), 0.01);
    EDIT(prepared, 0, ib_edit_remove_chain(edit, 2));
    EDIT(prepared, 0, ib_edit_remove_chain(edit, 0));
    g_assert_cmpuint(prepared->skeleton->n, ==, 2);
    assert_sound(prepared);
  }
}

static void test_poses_change_in_place_and_clear(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
    g_autoptr(IbPreparedScene) prepared = open_image(figures[i]());
    EDIT(prepared, 0, ib_edit_pose(edit, prepared->skeleton->bones));
    g_assert_cmpuint(ib_scene_n_keys(prepared->scene), ==, 2);
    assert_at(bone_in(prepared, 0, 1).tail, HAND, 0.01);

    g_autoptr(IbPreparedScene) cleared = open_image(figures[i]());
    EDIT(cleared, 0, ib_edit_clear_poses(edit));
    assert_at(bone_in(cleared, 0, 1).tail, HAND, 0.01);
    assert_at(bone_in(cleared, 1000, 1).tail, HAND, 0.01);
    assert_sound(cleared);
  }
}

static void test_a_key_is_added(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
    g_autoptr(IbPreparedScene) prepared = open_image(figures[i]());
    EDIT(prepared, 0, ib_edit_make_key(edit));
    assert_sound(prepared);
  }
}

static void test_every_key_is_deleted(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(with_layers());
  for (int i = 0; i < 2; i++)
    EDIT(prepared, 0, ib_edit_remove_keys(edit, key_number(prepared, 0)));
  assert_at(bone_in(prepared, 0, 1).tail, HAND, 0.01);
  assert_sound(prepared);
}

static void test_strokes_are_edited(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(with_strokes());
  draw(&prepared, 1000, OPEN(P(110, 180), P(150, 180)));
  g_assert_cmpuint(count_strokes(prepared, 0), ==, 2);
  g_assert_cmpuint(count_strokes(prepared, 1000), ==, 3);
  assert_sound(prepared);
  EDIT(prepared, 0, ib_edit_remove_strokes(edit, just(chain_number(prepared, 0, 0))));
  g_assert_cmpuint(count_strokes(prepared, 0), ==, 1);
  assert_sound(prepared);
}

static void test_text_has_the_rest_pose(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
    g_autoptr(IbPreparedScene) source = open_image(figures[i]());
    EDIT(source, 0, ib_edit_add_chain(edit, POINTS(HAND, P(320, 200))));
    g_autofree char *text = ib_scene_to_json(source);
    g_autoptr(IbPreparedScene) prepared = open_image(figures[i]());
    EDIT(prepared, 0, g_assert_true(ib_edit_read_json(edit, text, strlen(text), NULL)));
    assert_at(prepared->skeleton->bones[2].tail, P(320, 200), 0.01);
    assert_sound(prepared);
    if (figures[i] != with_strokes)
      continue;
    g_autoptr(IbPreparedScene) blank = open_image(new_image());
    EDIT(blank, 0, g_assert_true(ib_edit_read_json(edit, text, strlen(text), NULL)));
    assert_shows(blank, 0, OPEN(ELBOW, P(200, 300)));
    assert_sound(blank);
  }
}

static IbSnapshot *group_with_hat(const char *members) {
  IbSnapshot *image = new_image();
  IbLayer *group = add_painted(image, "fig (rest)", BAR, red);
  ib_layer_make_group(group);
  IbLayer *hat = ib_snapshot_add_layer(image, group, 900, "hat");
  hat->picture = group->picture;
  ib_pixels_ref(hat->picture.pixels);
  add_bones(image, "fig", OPEN(P(100, 100), SHOULDER), arm(0, 0));
  add_pose(image, "fig 2", OPEN(P(100, 100), SHOULDER), arm(0, 90));
  add_pose(image, "fig 3", OPEN(P(100, 100), SHOULDER), arm(0, -90));
  set_document(image, members);
  return image;
}

static void test_a_piece_keeps_its_bone(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(
      group_with_hat("'pieces': [{'layer': 'hat', 'bone': {'stroke': 1, 'anchor': 1}}]"));
  EDIT(prepared, 0, ib_edit_remove_chain(edit, 0));
  g_autoptr(IbPreparedScene) again = open_image(saved(prepared));
  const GArray *pieces = again->scene->active->attachments;
  g_assert_cmpuint(pieces->len, ==, 1);
  g_assert_cmpuint(g_array_index(pieces, IbAttachedPiece, 0).bone.chain, ==, 0);
  g_assert_cmpuint(g_array_index(pieces, IbAttachedPiece, 0).bone.anchor, ==, 1);
}

static void test_a_group_is_no_piece(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(
      group_with_hat("'pieces': [{'layer': 'fig (rest)', 'bone': {'stroke': 1, 'anchor': 1}}]"));
  g_assert_true(warns(prepared, "is ignored, as it is not a piece"));
}

static void test_a_second_rest_pose(void) {
  IbSnapshot *image = with_layers();
  add_pose(image, "fig 4 (rest)", arm(0, 45));
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  g_assert_true(warns(prepared, "“fig (rest)” is already the figure's rest pose"));
  g_assert_false(warns(prepared, "Name a “bones” path"));
}

/* As in GIMP, the copy has the stamp of the original. */
static void duplicate_first(IbSnapshot *image, const char *name) {
  IbLayer *copy = add_painted(image, name, BAR, red);
  copy->item.stamp = g_strdup(((IbItem *)image->layers->pdata[0])->stamp);
}

static void test_duplicates_in_a_listed_track(void) {
  IbSnapshot *image = with_layers();
  set_document(image, "'tracks': [{'name': 'f', 'layers': ['fig (rest)', 'fig 2', 'fig 3']}]");
  duplicate_first(image, "fig (rest) copy");
  g_autoptr(IbPreparedScene) spare = open_image(image);
  g_assert_cmpuint(ib_scene_n_keys(spare->scene), ==, 2);

  image = with_bare_paths();
  set_document(image, "'tracks': [{'name': 'f', 'layers': ['fig'],"
                      " 'paths': ['bones (rest)', 'bones 2', 'bones 3']}]");
  duplicate_first(image, "fig copy");
  g_autoptr(IbPreparedScene) piece = open_image(image);
  g_assert_cmpuint(ib_scene_n_keys(piece->scene), ==, 2);
  g_assert_cmpuint(piece->scene->active->pieces->len, ==, 2);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/rest/the-skeleton-is-at-rest", test_the_skeleton_is_at_rest);
  g_test_add_func("/rest/chains-come-and-go", test_chains_come_and_go);
  g_test_add_func("/rest/poses-change-in-place-and-clear", test_poses_change_in_place_and_clear);
  g_test_add_func("/rest/a-key-is-added", test_a_key_is_added);
  g_test_add_func("/rest/every-key-is-deleted", test_every_key_is_deleted);
  g_test_add_func("/rest/strokes-are-edited", test_strokes_are_edited);
  g_test_add_func("/rest/text-has-the-rest-pose", test_text_has_the_rest_pose);
  g_test_add_func("/rest/a-piece-keeps-its-bone", test_a_piece_keeps_its_bone);
  g_test_add_func("/rest/a-group-is-no-piece", test_a_group_is_no_piece);
  g_test_add_func("/rest/a-second-rest-pose", test_a_second_rest_pose);
  g_test_add_func("/rest/duplicates-in-a-listed-track", test_duplicates_in_a_listed_track);
  return g_test_run();
}
