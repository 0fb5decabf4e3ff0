/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/color.h"
#include "core/model/limits.h"
#include "tests/core/documents.h"

static void assert_refused(const char *text, const char *message) {
  g_autoptr(IbSnapshot) image = three_keys();
  add_path(image, "Twin", bar(1));
  add_path(image, "TWIN", bar(2));
  g_autofree char *got = try_document(image, text);
  assert_holds(got ? got : text, message);
  g_assert_true(got && g_utf8_validate(got, -1, NULL));
}

static void test_text_that_is_not_one_object(void) {
  static const char *const cases[][2] = {
      {"", "is empty"},
      {"[]", "Line 1"},
      {"{\"version\": 1}\n{}", "Line 2"},
      {"{\n\n'version': 1}", "Line 3"},
      {"{“version”: 1}", "straight double quotes"},
      {"{\"version\": 1 /* \" */}", "no comments"},
      {"{\"version\": 1", "ends too soon"},
      {"{\"version\": \"1\\", "Line 1"},
      {"{\"version\": 1,}", "not JSON"},
      {"{\"version\": 1, \"wait\": 0,5}", "not JSON"},
      {"{\"version\": 1, \"wait\": 1,\n\"wait\": 2}",
       "Line 2 of the document gives “wait” a second"},
      {"{\"version\": 1, \"editor\": {\"a\": 1e999}}", "JSON"},
      {"{\"version\": 1, \"held\": [{\"path\": \"\\ud800\"}]}", "document"},
      {"{\"version\": 1, \"\\ud800\": 1}", "document"},
      {"{\"version\": 1, \"editor\": {\"caf\xe9\": 1}}", "UTF-8"},
      {"{}", "“version” is missing. Give the number 1."},
      {"{\"version\": 2, \"new\": 1}", "later release"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_refused(cases[i][0], cases[i][1]);
}

static void test_messages_give_place_value_and_fix(void) {
  static const char *const cases[][2] = {
      {"'wiat': 5", "“wiat” is unknown. Remove it, or use one of \"version\", \"wait\""},
      {"'wait': '5'", "“wait” is \"5\". Give a number from 0 to 655350, without quotes."},
      {"'wait': null", "“wait” is null"},
      {"'wait': 18446744073709551617", "document"},
      {"'keys': {}", "“keys” is {}. Give a list"},
      {"'keys': [3]", "“keys[0]” is 3"},
      {"'keys': [{'turns': 1}]", "“keys[0]” needs either \"layer\" or \"path\""},
      {"'keys': [{'layer': 'a', 'path': 'a'}]", "needs either"},
      {"'keys': [{'layer': 'a', 'turns': 0.5}]", "is 0.5. Give a whole number from -100 to 100"},
      {"'keys': [{'layer': 'a'}, {'layer': 'b', 'easing': 'ease-in'}]",
       "“keys[1].easing” is \"ease-in\". Give one of \"linear\", \"start-slow\""},
      {"'keys': [{'layer': 'a: bones'}]", "“keys[0].layer” is \"a: bones\", and no layer"},
      {"'held': [{'path': 'twin'}]", "could be “Twin” or “TWIN”"},
      {"'styles': [{'path': 'a', 'colour': 'red'}]", "“styles[0].colour” is unknown"},
      {"'styles': [{'path': 'a', 'fill': '#12345'}]", "is \"#12345\". Give a color like"},
      {"'styles': [{'path': 'a', 'pressure': []}]", "one or more numbers"},
      {"'styles': [{'path': 'a', 'pressure': [1, -1]}]", "“styles[0].pressure[1]” is -1"},
      {"'styles': [{'path': 'a', 'stroke': 2}]",
       "is 2, which is past the end in “a”. Give one from 0 to 1."},
      {"'pairs': [{'from': {'path': 'a', 'stroke': 0}}]", "“pairs[0].to” is missing"},
      {"'pairs': [{'from': null, 'to': null}]", "both ends of “pairs[0]” are null"},
      {"'pairs': [{'from': {'path': 'a', 'stroke': 0}, 'to': {'path': 'a', 'stroke': 1}}]",
       "different keys"},
      {"'bones': [{'path': 'a: bones', 'stroke': 0, 'anchor': 2}]", "Give one from 0 to 1."},
      {"'pins': [{'path': 'a: bones', 'stroke': 0, 'anchor': 3}]", "Give one from 0 to 2."},
      {"'weights': [{'weight': 1.5}]", "“weights[0].weight” is 1.5. Give a number from 0 to 1"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strdup_printf("{'version': 1, %s}", cases[i][0]);
    assert_refused(g_strdelimit(text, "'", '"'), cases[i][1]);
  }
}

static void test_limits(void) {
  g_autofree char *brackets = g_strnfill(200000, '['),
                  *spaces = g_strnfill(IB_MAX_DOCUMENT_SIZE, ' ');
  g_autofree char *deep = g_strconcat("{\"editor\": ", brackets, NULL);
  g_autofree char *large = g_strconcat("{\"version\": 1}", spaces, NULL);
  assert_refused(deep, "limit of 32");
  assert_refused(large, "limit of 8 MiB");
}

static void test_text_as_editors_save_it(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  add_path(image, "ä \"[{\\", bar(1));
  g_assert_null(try_document(image, "\xef\xbb\xbf{\r\n\t\"version\": 1.0,\r\n\"wait\": 1.5E2, "
                                    "\"held\": [{\"path\": \"\\u00c4 \\\"[{\\\\\"}]}\r\n\r\n"));
  g_autofree char *text = get_document(image);
  assert_holds(text, "'version': 1,\n  'wait': 150,");
  assert_holds(text, "'ä \\'[{\\\\'");
}

static void test_an_exact_name_comes_first(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  add_path(image, "A", bar(1));
  set_document(image, "'held': [{'path': 'A'}]");
  g_assert_true(path_called(image, "A")->stamp && !path_called(image, "a")->stamp);
}

static void test_changed_text_is_taken_or_refused(void) {
  g_autofree char *sound = read_data("document-1.json");
  static const char marks[] = "0129-e.\"\\{}[]:, nu";
  IbSettings settings = ib_settings_default();
  for (int i = 0; i < 1000; i++) {
    g_autoptr(IbSnapshot) image = three_keys();
    g_autofree char *text = g_strdup(sound);
    text[g_test_rand_int_range(0, (int)strlen(text))] =
        marks[g_test_rand_int_range(0, sizeof marks)];
    g_autofree char *message = try_document(image, text);
    g_assert_true(!message != !image->document);
    g_autoptr(IbAnimation) animation = message ? NULL : ib_animation_new(image, &settings);
    g_assert_true(message || lead_of(animation));
  }
}

static void test_colours_as_people_write_them(void) {
  static const char *const oranges[] = {"#ff8800",
                                        "FF8800",
                                        " #F80 ",
                                        "#f80f",
                                        "#ff8800ff",
                                        "rgb(255,136,0)",
                                        "RGBA(255, 136, 0, 1)",
                                        "rgb(100% 53.33% 0% / 100%)"};
  static const char *const wrong[] = {
      "",          "#",           "#ff880",           "#gg8800",        "rgb(256, 0, 0)",
      "rgb(1, 2)", "rgb(1, 2, 3", "rgba(1, 2, 3, 4)", "rgb(nan, 0, 0)", "reddish"};
  float rgba[4];
  for (gsize i = 0; i < G_N_ELEMENTS(oranges); i++) {
    g_assert_true(ib_color_parse(oranges[i], rgba));
    g_assert_true(rgba[0] == 1 && rgba[2] == 0 && rgba[3] == 1);
    assert_near(rgba[1], 136 / 255.0, 1e-4);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
    g_assert_false(ib_color_parse(wrong[i], rgba));
  g_assert_true(ib_color_parse("None", rgba) && rgba[3] == 0);
}

static void test_colour_names_are_those_of_css(void) {
  /* X11 has other colours for gray, green, maroon and purple. 0.1.0 knew those before gold. */
  static const char *const cases[][2] = {
      {"none", "#0000"},      {"transparent", "#0000"},  {"black", "#000"},
      {"silver", "#c0c0c0"},  {"gray", "#808080"},       {"grey", "#808080"},
      {"white", "#fff"},      {"maroon", "#800000"},     {"red", "#f00"},
      {"purple", "#800080"},  {"fuchsia", "#f0f"},       {"magenta", "#f0f"},
      {"green", "#008000"},   {"lime", "#0f0"},          {"olive", "#808000"},
      {"yellow", "#ff0"},     {"navy", "#000080"},       {"blue", "#00f"},
      {"teal", "#008080"},    {"aqua", "#0ff"},          {"cyan", "#0ff"},
      {"orange", "#ffa500"},  {"gold", "#ffd700"},       {" SteelBlue ", "#4682b4"},
      {"crimson", "#dc143c"}, {"rebeccapurple", "#639"}, {"fade", "#ffaaddee"},
  };
  static const char *const wrong[] = {"gray50", "light blue", "#gold", "#fffffffff", "göld"};
  float got[4], wanted[4];
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_assert_true(ib_color_parse(cases[i][0], got) && ib_color_parse(cases[i][1], wanted));
    g_assert_cmpmem(got, sizeof got, wanted, sizeof wanted);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
    g_assert_false(ib_color_parse(wrong[i], got));
}

static void test_colours_come_into_the_images_space(void) {
  const Babl *adobe = babl_format_with_space("R'G'B'A u8", babl_space("Adobish"));
  IbColor grey = ib_color_from_srgb((float[]){0.5f, 0.5f, 0.5f, 0.5f}, babl_format("R'G'B'A u8"));
  assert_near(grey.g, 0.214 / 2, 1e-3);
  assert_near(ib_color_from_srgb((float[]){1, 0, 0, 1}, adobe).r, 0.715, 0.01);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/document-input/text-that-is-not-one-object", test_text_that_is_not_one_object);
  g_test_add_func("/document-input/messages-give-place-value-and-fix",
                  test_messages_give_place_value_and_fix);
  g_test_add_func("/document-input/limits", test_limits);
  g_test_add_func("/document-input/text-as-editors-save-it", test_text_as_editors_save_it);
  g_test_add_func("/document-input/an-exact-name-comes-first", test_an_exact_name_comes_first);
  g_test_add_func("/document-input/changed-text-is-taken-or-refused",
                  test_changed_text_is_taken_or_refused);
  g_test_add_func("/document-input/colours-as-people-write-them",
                  test_colours_as_people_write_them);
  g_test_add_func("/document-input/colour-names-are-those-of-css",
                  test_colour_names_are_those_of_css);
  g_test_add_func("/document-input/colours-come-into-the-images-space",
                  test_colours_come_into_the_images_space);
  return g_test_run();
}
