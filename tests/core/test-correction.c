/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/renaming.h"
#include "core/read/classify/classify.h"
#include "core/read/classify/correction.h"
#include "tests/core/fixture.h"

static const IbRect patch = {10, 10, 20, 20};

static IbClassification *classes_of(IbSnapshot *image) {
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  return ib_classify(image, IB_KEYS_AUTO, warnings);
}

static int id_of(const GPtrArray *items, guint index) {
  return ((const IbItem *)items->pdata[index])->id;
}

static IbSnapshot *set_role(IbSnapshot *image, const GPtrArray *items, guint index, IbRole role) {
  return ib_correct(image, IB_KEYS_AUTO, (IbCorrection){id_of(items, index), .role = role});
}

static IbSnapshot *set_owner(IbSnapshot *image, guint path, guint layer) {
  IbCorrection correction = {id_of(image->paths, path), .owner = id_of(image->layers, layer)};
  return ib_correct(image, IB_KEYS_AUTO, correction);
}

static void assert_names(const GPtrArray *items, const char *wanted) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < items->len; i++)
    g_string_append_printf(names, "%s%s", i > 0 ? "|" : "", ((IbItem *)items->pdata[i])->name);
  g_assert_cmpstr(names->str, ==, wanted);
}

/* A digit for each path: the index of its layer, or "-" for none. */
static void assert_owners(IbSnapshot *image, const char *wanted) {
  g_autoptr(IbClassification) classes = classes_of(image);
  g_autoptr(GString) owners = g_string_new(NULL);
  for (guint i = 0, layer; i < classes->paths->len; i++) {
    gboolean owned =
        g_ptr_array_find(classes->layers, ib_classified_path(classes, i)->owner, &layer);
    g_string_append_c(owners, owned ? '0' + layer : '-');
  }
  g_assert_cmpstr(owners->str, ==, wanted);
}

static void test_role_is_a_tag_on_a_copy(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(10));
  add_key(image, "b", bar(20));
  add_key(image, "c (80ms)", bar(30));
  g_autoptr(IbSnapshot) ignored = set_role(image, image->layers, 2, IB_ROLE_IGNORED);
  assert_names(image->layers, "a|b|c (80ms)");
  assert_names(ignored->layers, "a|b|c (80ms) (ignore)");

  g_autoptr(IbSnapshot) restored = set_role(ignored, image->layers, 2, IB_ROLE_UNDECIDED);
  g_autoptr(GPtrArray) renamed = ib_snapshot_renamed(image, restored);
  g_assert_cmpuint(renamed->len, ==, 0);
}

static void test_copy_outlives_its_source(void) {
  IbSnapshot *image = new_image();
  add_key(image, "a", bar(10));
  add_key(image, "b", bar(30));
  g_autoptr(IbSnapshot) copy = set_role(image, image->layers, 0, IB_ROLE_KEY);
  ib_snapshot_unref(image);
  g_autoptr(IbAnimation) animation = animate(copy, NULL);
  g_autoptr(IbDrawing) drawing = drawing_at(animation, 0.5);
  g_assert_cmpfloat(off_by(drawing, bar(20)), <, 0.1);
}

static void test_other_roles_stay(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "tree", (IbRect){100, 50, 10, 300}, green);
  add_painted(image, "ball", patch, red);
  add_painted(image, "ball copy", patch, red);
  g_autoptr(IbSnapshot) corrected = set_role(image, image->layers, 2, IB_ROLE_IGNORED);
  assert_names(corrected->layers, "tree|ball (key)|ball copy (ignore)");
}

static void test_other_owners_stay(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_layer(image, "a");
  add_layer(image, "b");
  for (const char *name = "pqrstu"; *name; name++)
    add_path(image, ((char[]){*name, 0}), bar(*name));
  assert_owners(image, "000111");

  g_autoptr(IbSnapshot) moved_over = set_owner(image, 2, 1);
  assert_owners(moved_over, "001111");
  assert_names(moved_over->paths, "a|a:|b|b:|b: #1|b: #2");
  assert_names(moved_over->layers, "a|b");
  g_autoptr(IbClassification) classes = classes_of(moved_over);
  for (guint i = 0; i < classes->paths->len; i++)
    g_assert_null(ib_classified_path(classes, i)->part);

  g_autoptr(IbSnapshot) left_out = set_role(image, image->paths, 0, IB_ROLE_IGNORED);
  assert_owners(left_out, "-00111");
}

static void test_path_keeps_its_part(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(10));
  add_key(image, "b", bar(20));
  add_layer(image, "b #1");
  add_path(image, "a: Left Arm", bar(30));
  add_path(image, "typo: Left Arm (ignore)", bar(40));

  g_autoptr(IbSnapshot) one = set_owner(image, 2, 1);
  g_autoptr(IbSnapshot) both = set_owner(one, 3, 1);
  assert_names(both->paths, "a|b|b: Left Arm|b: Left Arm #2");
  assert_owners(both, "0111");
}

static void test_namesakes_stay_apart(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a (key)", bar(10));
  add_key(image, "a", bar(20));
  add_path(image, "stray", bar(30));
  g_autoptr(IbSnapshot) owned = set_owner(image, 2, 1);
  assert_owners(owned, "011");

  g_autoptr(IbSnapshot) tagged = set_role(owned, image->layers, 1, IB_ROLE_KEY);
  assert_names(tagged->layers, "a (key)|a  (key)");
  assert_owners(tagged, "011");
}

static void test_vector_layer_keeps_its_path(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_layer(image, "a")->vector_path = add_path(image, "shape", bar(10))->item.id;
  add_key(image, "b", bar(20));
  g_autoptr(IbSnapshot) corrected = set_owner(image, 0, 1);
  assert_names(corrected->paths, "shape|b");
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/correction/role-is-a-tag-on-a-copy", test_role_is_a_tag_on_a_copy);
  g_test_add_func("/correction/copy-outlives-its-source", test_copy_outlives_its_source);
  g_test_add_func("/correction/other-roles-stay", test_other_roles_stay);
  g_test_add_func("/correction/other-owners-stay", test_other_owners_stay);
  g_test_add_func("/correction/path-keeps-its-part", test_path_keeps_its_part);
  g_test_add_func("/correction/namesakes-stay-apart", test_namesakes_stay_apart);
  g_test_add_func("/correction/vector-layer-keeps-its-path", test_vector_layer_keeps_its_path);
  return g_test_run();
}
