/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A layer's name, and the tags in it. */

#include "core/names/names.h"
#include "core/names/tags.h"
#include "tests/fuzz/laws.h"

/* Takes over the name. */
static char *fold(char *name) {
  g_autofree char *owned = name;
  g_assert_true(g_utf8_validate(owned, -1, NULL));
  return ib_name_fold(owned);
}

static void assert_same_but_for_role(IbTags a, IbTags b) {
  g_assert_true(a.time.milliseconds == b.time.milliseconds && a.time.frames == b.time.frames);
  g_assert_true(a.disposal == b.disposal && a.continues == b.continues);
  g_assert_true(a.loops == b.loops && a.cuts == b.cuts);
  g_assert_true(a.at.milliseconds == b.at.milliseconds && a.at.frames == b.at.frames);
}

/* The dialog corrects a role by renaming, which must not retime the key nor disown its paths. */
static void try_roles(const char *name, const char *folded) {
  for (IbRole role = IB_ROLE_UNDECIDED; role <= IB_ROLE_STILL; role += IB_ROLE_STILL) {
    char *renamed = ib_tags_set_role(name, role);
    IbTags tags = ib_tags_parse(renamed);
    g_assert_cmpint(tags.role, ==, role);
    assert_same_but_for_role(tags, ib_tags_parse(name));
    g_autofree char *same = fold(renamed);
    g_assert_cmpstr(same, ==, folded);
  }
}

static void try_next(const char *name, char *folded) {
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_add(taken, folded);
  char *next = ib_name_next(name, taken);
  assert_same_but_for_role(ib_tags_parse(next), ib_tags_parse(name));
  g_autofree char *other = fold(next);
  g_assert_cmpstr(other, !=, folded);
}

static void try_family(const char *folded) {
  g_autofree char *stem = ib_name_stem(folded), *again = ib_name_stem(stem);
  g_autofree char *family = ib_name_family(folded);
  g_assert_true(g_utf8_validate(stem, -1, NULL) && g_utf8_validate(family, -1, NULL));
  g_assert_cmpstr(again, ==, stem);
  g_assert_true(!ib_name_is_copy(folded) || strlen(stem) < strlen(folded));
  g_assert_cmpint(ib_name_frame_number(folded), >=, -1);
}

void try_input(const char *data, gsize size) {
  /* GIMP's names are always UTF-8. */
  g_autofree char *name = g_utf8_make_valid(data, (gssize)size);
  g_autofree char *folded = fold(g_strdup(name));
  IbTags tags = ib_tags_parse(name);
  g_assert_true(isfinite(tags.time.milliseconds) && isfinite(tags.time.frames));
  g_assert_true(tags.time.milliseconds < 0 || tags.time.frames < 0);

  /* A path that is named for the layer belongs to it. */
  g_autofree char *of_path = fold(ib_name_for_path(name, NULL));
  g_assert_cmpstr(of_path, ==, folded);

  try_roles(name, folded);
  try_next(name, folded);
  try_family(folded);
}
