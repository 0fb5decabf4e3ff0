/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/names.h"
#include "core/names/tags.h"
#include "tests/core/fixture.h"

static void test_times_as_people_type_them(void) {
  static const struct {
    const char *name;
    double milliseconds;
  } cases[] = {
      {"a (300ms)", 300},
      {"a(300 ms)", 300},
      {"a ( 300MS )", 300},
      {"a [300ms]", 300},
      {"a (0.3 s)", 300},
      {"a (0,3s)", 300},
      {"a (.3s)", 300},
      {"a (2 seconds)", 2000},
      {"a (1,500ms)", 1500},
      {"a (1.500 ms)", 1500},
      {"a (1 500 ms)", 1500},
      {"a (1.500s)", 1500},
      {"a (41.67ms)", 41.67},
      {"a（３００ｍｓ）", 300},
      {"a (300\u00a0ms)", 300},
      {"(300ms) a", 300},
      {"a (key, 300ms)", 300},
      {"a (300ms,key)", 300},
      {"a (100ms) (300ms)", 300},
      {"a (0ms)", 0},
      {"a (300ms)(replace)", 300},
      {"a (2 sec.)", 2000},
      {"a (300 millisecond)", 300},
      {"a (1min)", 60000},
      {"a (1s 500ms)", 1500},
      {"a (1min30s)", 90000},
      {"a (key 300ms)", 300},
      {"a (300 ms key)", 300},
      {"a (3 Sekunden)", 3000},
      {"a (1 seconde)", 1000},
      {"a (1,5 segundos)", 1500},
      {"a (1s, 500ms)", 1500},
      {"a (key, 1 min, 30 s)", 90000},
      {"a (3秒)", 3000},
      {"a (3 СЕК)", 3000},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].name);
    g_autofree char *bare = ib_tags_strip(cases[i].name);
    assert_near(ib_tags_parse(cases[i].name).time.milliseconds, cases[i].milliseconds, 1e-9);
    g_assert_cmpstr(bare, ==, "a");
  }
  g_assert_cmpfloat(ib_tags_parse("a (6 frames)").time.frames, ==, 6);
  g_assert_cmpfloat(ib_tags_parse("a (1 Bild)").time.frames, ==, 1);
  g_assert_cmpfloat(ib_tags_parse("a (300ms) (6f)").time.milliseconds, <, 0);
}

static void test_other_brackets_are_part_of_the_name(void) {
  static const char *const names[] = {"a (2)", "a (left)", "a (keys)",   "a (20",
                                      "a ()",  "300ms",    "a (2 legs)", "a (key light)"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    IbTags tags = ib_tags_parse(names[i]);
    g_autofree char *bare = ib_tags_strip(names[i]);
    g_assert_cmpstr(bare, ==, names[i]);
    g_assert_false(ib_tags_give_time(&tags) || tags.unreadable || tags.role);
  }
}

static void test_times_that_cannot_be_read_are_noticed(void) {
  static const char *const names[] = {"a (-300ms)",
                                      "a (−1 s)",
                                      "a (1.2.3s)",
                                      "a (2-3 s)",
                                      "a (1/2 s)",
                                      "a (hold 300ms)",
                                      "a (1:30)",
                                      "a (0.5)",
                                      "a (1s 2f)",
                                      "a (2 sekuntia)",
                                      "a (1h)",
                                      "a (20ms",
                                      "a {20ms}",
                                      "a (500mss)",
                                      "a (2\")",
                                      "a (eine Sekunde)",
                                      "a (half a second)",
                                      "a (une demi-seconde)"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_test_message("%s", names[i]);
    IbTags tags = ib_tags_parse(names[i]);
    g_assert_true(tags.unreadable && !ib_tags_give_time(&tags));
  }
}

static void test_a_new_role_replaces_the_old(void) {
  static const char *const names[] = {"sky (300ms)", "sky (Ignored) (300ms)", "sky (key, 300ms)",
                                      "sky [300ms; KEY]"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    for (int role = IB_ROLE_UNDECIDED; role <= IB_ROLE_IGNORED; role++) {
      g_autofree char *name = ib_tags_set_role(names[i], role), *bare = ib_tags_strip(name);
      g_test_message("%s", name);
      g_assert_cmpint(ib_tags_parse(name).role, ==, role);
      g_assert_cmpfloat(ib_tags_parse(name).time.milliseconds, ==, 300);
      g_assert_cmpstr(bare, ==, "sky");
    }
}

static void test_folding(void) {
  static const char *const cases[][2] = {
      {"  Big   Jump (300ms) ", "big jump"},
      {"jump : Arm", "jump:arm"},
      {"jump (key): arm", "jump:arm"},
      {"STRASSE", "strasse"},
      {"Straße", "strasse"},
      {"E\u0301te\u0301", "été"},
      {"jump\u00a0\u200b1", "jump 1"},
      {"ｊｕｍｐ：arm", "jump:arm"},
      {"big (key)jump", "big jump"},
      {"", ""},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *folded = ib_name_fold(cases[i][0]);
    g_assert_cmpstr(folded, ==, cases[i][1]);
  }
}

static char *family_of(const char *name) {
  g_autofree char *folded = ib_name_fold(name);
  return ib_name_family(folded);
}

static void test_families(void) {
  static const char *const kin[] = {"Ball",           "ball copy",
                                    "ball copy #1",   "ball #2",
                                    "ball 07",        "ball_3",
                                    "ball-4",         "ball5",
                                    "ball 2 copy",    "Ball (300ms) copy",
                                    "Copie de ball",  "ball-Kopie",
                                    "ball copy copy", "ball copy 2",
                                    "ball_01.png",    "ball_01.png copy",
                                    "ball (2)",       "ball (2).png"};
  static const char *const strangers[] = {"balloon", "ball 2b", "ball shadow", "ballcopy", "copy"};
  for (gsize i = 0; i < G_N_ELEMENTS(kin); i++) {
    g_autofree char *family = family_of(kin[i]);
    g_test_message("%s", kin[i]);
    g_assert_cmpstr(family, ==, "ball");
  }
  for (gsize i = 0; i < G_N_ELEMENTS(strangers); i++) {
    g_autofree char *family = family_of(strangers[i]);
    g_assert_cmpstr(family, ==, strangers[i]);
  }
}

static void test_the_next_name_is_free_and_in_the_family(void) {
  static const char *const cases[][2] = {
      {"walk 09 (80ms)", "walk 10 (80ms)"},
      {"jump", "jump 2"},
      {"Run 1", "Run 4"},
      {"f007", "f008"},
      {"ball copy", "ball copy 2"},
      {"ball_01.png", "ball_02.png"},
      {"ball.png", "ball 2.png"},
      {"hop (2)", "hop (3)"},
  };
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_add(taken, "run 2");
  g_hash_table_add(taken, "run 3");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *next = ib_name_next(cases[i][0], taken);
    g_autofree char *family = family_of(cases[i][0]), *next_family = family_of(next);
    g_assert_cmpstr(next, ==, cases[i][1]);
    g_assert_cmpstr(next_family, ==, family);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/names/times-as-people-type-them", test_times_as_people_type_them);
  g_test_add_func("/names/other-brackets-are-part-of-the-name",
                  test_other_brackets_are_part_of_the_name);
  g_test_add_func("/names/times-that-cannot-be-read-are-noticed",
                  test_times_that_cannot_be_read_are_noticed);
  g_test_add_func("/names/a-new-role-replaces-the-old", test_a_new_role_replaces_the_old);
  g_test_add_func("/names/folding", test_folding);
  g_test_add_func("/names/families", test_families);
  g_test_add_func("/names/the-next-name-is-free-and-in-the-family",
                  test_the_next_name_is_free_and_in_the_family);
  return g_test_run();
}
