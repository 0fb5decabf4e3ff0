/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Doubtful places are collected from the gaps that frames show, and put into words. */

#include "core/plan/problem-text.h"
#include "tests/core/paint.h"

static const IbRect corner = {10, 20, 60, 40}, middle = {150, 160, 100, 80};

/* Keys with a level line each, whose names are given between commas. */
static IbAnimation *animate_bars(const char *names, const IbSettings *settings) {
  g_autoptr(IbSnapshot) image = new_image();
  g_auto(GStrv) list = g_strsplit(names, ",", 0);
  for (int i = 0; list[i]; i++)
    add_key(image, list[i], bar(20 + 30 * i));
  return animate(image, settings);
}

static IbProblemLog *new_log(const IbAnimation *animation) {
  return ib_problem_log_new(lead_of(animation), ib_plan_timing(animation->plan));
}

static void add_all(IbProblemLog *log, IbSpan span, const IbProblem *problems, guint n) {
  g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(IbProblem));
  ib_problem_log_add(log, span, g_array_append_vals(array, problems, n));
}
#define ADD(log, first, last, ...)                                                                 \
  add_all(log, (IbSpan){first, last}, (IbProblem[]){__VA_ARGS__},                                  \
          G_N_ELEMENTS(((IbProblem[]){__VA_ARGS__})))
#define TANGLE(where) {.kind = IB_PROBLEM_TANGLES, .box = where}
#define UNLIKE(where) {.kind = IB_PROBLEM_UNLIKE, .box = where}

static GArray *list_of(IbProblemLog *log) {
  GArray *problems = g_array_new(FALSE, FALSE, sizeof(IbTrackProblem));
  ib_problem_log_list(log, problems);
  return problems;
}

/* `wanted` has each problem's two keys, and the left edge of its box. */
static void assert_lists(IbProblemLog *log, const char *wanted) {
  g_autoptr(GArray) problems = list_of(log);
  g_autoptr(GString) got = g_string_new(NULL);
  for (guint i = 0; i < problems->len; i++) {
    const IbTrackProblem *found = &g_array_index(problems, IbTrackProblem, i);
    g_string_append_printf(got, "%s-%s@%d ", ib_problem_key_name(found, 0),
                           ib_problem_key_name(found, 1), found->problem.box.x);
  }
  g_assert_cmpstr(g_strchomp(got->str), ==, wanted);
}

static IbWarnings *warnings_of(IbProblemLog *log) {
  g_autoptr(GArray) problems = list_of(log);
  IbWarnings *warnings = ib_warnings_new();
  ib_problems_warn(problems, warnings);
  return warnings;
}

static void assert_says(const IbWarnings *warnings, guint index, const char *words) {
  g_assert_cmpuint(index, <, warnings->len);
  if (!strstr(warnings->pdata[index], words))
    g_assert_cmpstr(warnings->pdata[index], ==, words);
}

/* The one box that is outlined at that position; an empty one if none is. */
static IbRect box_at(IbProblemLog *log, const IbAnimation *animation, double position,
                     IbAffine view) {
  g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(IbRect));
  ib_problem_log_boxes_at(log, ib_art_time_at(lead_of(animation), position), view, boxes);
  g_assert_cmpuint(boxes->len, <=, 1);
  return boxes->len ? g_array_index(boxes, IbRect, 0) : (IbRect){0};
}

static void assert_box(IbRect got, IbRect wanted) {
  g_assert_true(ib_rect_covers(got, wanted));
  g_assert_true(ib_rect_covers(ib_rect_grow(wanted, 1), got));
}

static void test_the_order_of_matching_does_not_matter(void) {
  IbSettings settings = ib_settings_default();
  settings.loop = IB_LOOP_CYCLE;
  g_autoptr(IbAnimation) animation = animate_bars("a,b,c", &settings);
  for (int start = 0; start < 4; start++) {
    g_autoptr(IbProblemLog) log = new_log(animation);
    /* Each is matched twice, as after it was dropped. */
    for (int step = start; step < start + 8; step++) {
      if (step % 4 == 0)
        ADD(log, 2, 3, TANGLE(corner));
      else if (step % 4 == 1)
        ADD(log, 0, 1, UNLIKE(middle), TANGLE(corner));
      else
        ADD(log, 1, 2, TANGLE(step % 4 == 2 ? middle : corner));
    }
    assert_lists(log, "a-b@150 a-b@10 b-c@10 b-c@150 c-a@10");
  }
}

static void test_a_gap_with_no_inbetween_has_no_problem(void) {
  IbSettings holding = ib_settings_default(), bare = holding;
  holding.easing = IB_EASING_HOLD;
  bare.inbetweens = 0;
  const struct {
    const IbSettings *settings;
    const char *wanted;
  } cases[] = {{NULL, "a-b@10 a-c@150"}, {&holding, ""}, {&bare, "a-c@150"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbAnimation) animation = animate_bars("a,b,c", cases[i].settings);
    g_autoptr(IbProblemLog) log = new_log(animation);
    ADD(log, 0, 1, TANGLE(corner));
    /* A part that passes through "b" is between its keys on that key's frame. */
    ADD(log, 0, 2, TANGLE(middle));
    ADD(log, 2, 2, TANGLE(middle));
    assert_lists(log, cases[i].wanted);
  }
}

static void test_a_retouched_frame_covers_its_problem(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(50));
  IbLayer *frame = add_painted(image, "Frame 013 (40ms)(replace)", middle, red);
  frame->item.origin = IB_ORIGIN_RETOUCHED;
  frame->made_at = 0.5;
  add_key(image, "b", bar(150));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbProblemLog) log = new_log(animation);
  ADD(log, 0, 2, TANGLE(corner));
  assert_lists(log, "a-b@10");
  assert_box(box_at(log, animation, 1.5, ib_affine_identity()), corner);
  g_assert_true(ib_rect_is_empty(box_at(log, animation, 1, ib_affine_identity())));
}

static void test_a_box_shows_only_between_its_keys(void) {
  g_autoptr(IbAnimation) animation = animate_bars("a,b,c,d,e", NULL);
  g_autoptr(IbProblemLog) log = new_log(animation);
  ADD(log, 0, 1, TANGLE(corner));
  ADD(log, 2, 4, TANGLE(middle));
  IbAffine whole = ib_affine_identity();
  assert_box(box_at(log, animation, 0.1, whole), corner);
  for (int halves = 5; halves <= 7; halves++)
    assert_box(box_at(log, animation, halves / 2.0, whole), middle);
  const double clear[] = {0, 1, 1.5, 2, 4};
  for (gsize i = 0; i < G_N_ELEMENTS(clear); i++)
    g_assert_true(ib_rect_is_empty(box_at(log, animation, clear[i], whole)));
}

static void test_a_box_is_seen_through_the_camera(void) {
  g_autoptr(IbAnimation) animation = animate_bars("a,b", NULL);
  g_autoptr(IbProblemLog) log = new_log(animation);
  ADD(log, 0, 1, TANGLE(corner));
  assert_box(box_at(log, animation, 0.5, placed(2, 2, 0, P(5, 0))), (IbRect){25, 40, 120, 80});
  assert_box(box_at(log, animation, 0.5, placed(1, 1, 90, P(400, 0))), (IbRect){340, 10, 40, 60});
  assert_box(box_at(log, animation, 0.5, AT(-40, 0)), (IbRect){0, 20, 30, 40});
  g_assert_true(ib_rect_is_empty(box_at(log, animation, 0.5, AT(-200, 0))));
}

static void test_a_gap_has_one_warning_about_its_worst_problem(void) {
  g_autoptr(IbAnimation) animation = animate_bars("crouch,jump,land", NULL);
  g_autoptr(IbProblemLog) log = new_log(animation);
  ADD(log, 0, 1, TANGLE(corner));
  ADD(log, 1, 2, UNLIKE(middle), TANGLE(corner));
  g_autoptr(IbWarnings) warnings = warnings_of(log);
  g_assert_cmpuint(warnings->len, ==, 2);
  g_assert_cmpstr(warnings->pdata[0], ==,
                  "The in-betweens from “crouch” to “jump” may look wrong. An outline tangles or "
                  "collapses. Look at the top left of the canvas. The area is 60 × 40 pixels, at "
                  "x 10, y 20. Draw a key between the two, to show how it should move.");
  assert_says(warnings, 1, "from “jump” to “land”");
  assert_says(warnings, 1, "melt into each other. Look at the middle");
  assert_says(warnings, 1, "Pair tool");
  assert_says(warnings, 1, "1 more place between");
}

static void test_the_place_is_given_in_words(void) {
  static const struct {
    IbRect box;
    const char *words;
  } cases[] = {
      {{300, 0, 100, 100}, "the top right of"},   {{0, 0, 400, 50}, "the top of"},
      {{0, 100, 80, 200}, "the left of"},         {{399, 399, 1, 1}, "the bottom right of"},
      {{150, 350, 100, 900}, "the bottom of"},    {{-900, 300, 1200, 50}, "the bottom of"},
      {{20, 20, 360, 360}, "most of the canvas"}, {{-90, 20, 50, 50}, "beyond the edge"}};
  g_autoptr(IbAnimation) animation = animate_bars("a,b", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbProblemLog) log = new_log(animation);
    ADD(log, 0, 1, {.kind = IB_PROBLEM_NO_PARTNER, .box = cases[i].box});
    g_autoptr(IbWarnings) warnings = warnings_of(log);
    assert_says(warnings, 0, cases[i].words);
    assert_says(warnings, 0, "name the two as one part");
  }
}

static void test_many_gaps_do_not_flood(void) {
  g_autoptr(IbAnimation) animation = animate_bars("a,b,c,d,e,f,g,h,i,j,k", NULL);
  g_autoptr(IbProblemLog) log = new_log(animation);
  for (guint gap = 0; gap < 10; gap++)
    ADD(log, gap, gap + 1, TANGLE(corner), UNLIKE(middle));
  g_autoptr(IbWarnings) warnings = warnings_of(log);
  g_assert_cmpuint(warnings->len, ==, 4);
  assert_says(warnings, 2, "from “c” to “d”");
  assert_says(warnings, 3, "7 more gaps may look wrong, starting with those from “d” to “e”");
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/problems/order", test_the_order_of_matching_does_not_matter);
  g_test_add_func("/problems/no-inbetween", test_a_gap_with_no_inbetween_has_no_problem);
  g_test_add_func("/problems/retouched", test_a_retouched_frame_covers_its_problem);
  g_test_add_func("/problems/between-keys", test_a_box_shows_only_between_its_keys);
  g_test_add_func("/problems/camera", test_a_box_is_seen_through_the_camera);
  g_test_add_func("/problems/warning", test_a_gap_has_one_warning_about_its_worst_problem);
  g_test_add_func("/problems/place", test_the_place_is_given_in_words);
  g_test_add_func("/problems/many-gaps", test_many_gaps_do_not_flood);
  return g_test_run();
}
