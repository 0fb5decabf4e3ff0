/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Strokes as SVG, and whole animations as text. */

#include <string.h>

#include "core/edit/keys.h"
#include "core/edit/scene-json.h"
#include "core/edit/svg.h"
#include "tests/core/scenes.h"

static GArray *parse(const char *svg, GError **error) {
  g_autoptr(IbSnapshot) image = new_image();
  return ib_shapes_from_svg(svg, strlen(svg), image, error);
}

static float shape_misses(const IbShape *shape, IbCurve *wanted) {
  g_autoptr(IbLine) got = ib_curve_flatten(shape->curve, IB_FLATNESS);
  g_autoptr(IbLine) line = ib_curve_flatten(wanted, IB_FLATNESS);
  ib_curve_free(wanted);
  return lines_apart(got, line);
}

static void test_svg_of_other_programs(void) {
  g_autoptr(GArray) shapes = parse(
      "<?xml version='1.0'?><svg width='1in' viewBox='0 0 48 48'>"
      "<defs><path d='M0 0h9'/></defs>"
      "<g transform='translate(10) rotate(90)' style='fill:none; stroke:#f00' stroke-width='2'>"
      "<path d='m0,0 10-10v20H0z'/><circle cx='20' r='5' fill='blue'/></g>"
      "<path d='M0 0a10 10 0 0110 10Q10 20 0 20t-10-10'/><rect width='8' height='4' rx='2'/>"
      "<polyline points='0,0 5,5' display='none'/></svg>",
      NULL);
  const IbShape *all = (IbShape *)shapes->data;
  g_assert_cmpuint(shapes->len, ==, 4);
  assert_near(shape_misses(all, CLOSED(P(20, 0), P(40, 20), P(0, 20), P(0, 0))), 0, 0.01);
  assert_near(shape_misses(all + 1, circle(P(20, 40), 10)), 0, 0.1);
  assert_color(all[0].style.color, red);
  assert_color(all[1].style.fill, blue);
  assert_near(all[0].style.pen.width, 4, 1e-4);
  assert_at(all[2].curve->nodes[0].out, P(11.05, 0), 0.02);
  assert_at(all[2].curve->nodes[3].anchor, P(-20, 20), 0.01);
  g_assert_true(all[2].curve->closed && all[3].curve->closed);
}

static void test_bad_svg(void) {
  static const char *const cases[][2] = {
      {"", "no SVG"},
      {"hello", "no SVG"},
      {"<svg><path d='M0 0 L5 5'>", "not SVG"},
      {"<svg><text>hi</text></svg>", "no paths"},
      {"<svg><path d='M0 0 L5 oops'/></svg>", "“L5 oops”"},
      {"<svg><path d='1 2'/></svg>", "“1 2”"},
      {"<svg><path d='M0 0 L5 5z 3'/></svg>", "“3”"},
      {"<svg><path d='M0 0 L1e9 0'/></svg>", "limit"},
      {"<svg><path d='M0 0 A1e38 1e-38 0 0 0 1e38 5'/></svg>", "limit"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(parse(cases[i][0], &error));
    assert_holds(error->message, cases[i][1]);
  }
}

static void test_copy_and_paste(void) {
  IbSnapshot *image = new_image();
  add_key(image, "a", circle(P(200, 200), 80), circle(P(200, 200), 30));
  add_key(image, "b", circle(P(200, 200), 80), circle(P(200, 200), 30));
  set_document(image, "'styles': [{'path': 'a', 'fill': '#ff000080', 'pressure': [0.5, 2]}]");
  g_autoptr(IbPreparedScene) source = open_image(image);
  g_autoptr(IbEdit) copying = ib_edit_new(source, 0);
  GArray *both = just(chain_number(source, 0, 0));
  ib_ids_add(both, chain_number(source, 0, 1));
  g_autoptr(GArray) copied = ib_edit_copy_shapes(copying, both);
  g_autofree char *svg = ib_shapes_to_svg(copied, image);
  g_autoptr(GArray) shapes = parse(svg, NULL);

  g_autoptr(IbPreparedScene) prepared = open_image(new_image());
  EDIT(prepared, 0, g_array_unref(ib_edit_add_shapes(edit, (IbShape *)shapes->data, shapes->len)));
  g_autoptr(IbPixels) before = render_prepared(source, 0);
  g_autoptr(IbPixels) after = render_prepared(prepared, 0);
  g_assert_cmpfloat(color_at(after, 200, 200).a, ==, 0);
  assert_color(color_at(after, 250, 200), color_at(before, 250, 200));
  assert_near(total_alpha(after), total_alpha(before), 5);
}

static void test_transcript(void) {
  g_autoptr(IbPreparedScene) source = open_image(new_image());
  redraw(&source, 600, draw(&source, 0, bar(100)), bar(300));
  EDIT(source, 0, ib_scene_insert_time(edit->scene, 0, 200));
  EDIT(source, 0, ib_scene_key(edit->scene, 0)->gap[IB_GAP_TURNS] = 1);
  EDIT(source, 0, edit->scene->settings.loop = IB_LOOP_PING_PONG);
  g_autofree char *text = ib_scene_to_json(source);

  g_autoptr(IbPreparedScene) prepared = open_image(three_keys());
  EDIT(prepared, 0, ib_edit_read_json(edit, text, strlen(text), NULL));
  assert_shows(prepared, 350, OPEN(P(200, 50), P(200, 250)));
  g_autofree char *again = ib_scene_to_json(prepared);
  g_assert_cmpstr(again, ==, text);
  assert_reads_back(prepared);
}

static void test_pasted_poses_move_the_paint(void) {
  IbSnapshot *image = painted_arm();
  add_pose(image, "b", arm(0, 90));
  g_autoptr(IbPreparedScene) source = open_image(image);
  g_autofree char *text = ib_scene_to_json(source);
  IbSnapshot *other = new_image();
  add_painted(other, "blue arm", (IbRect){100, 190, 200, 20}, blue);
  g_autoptr(IbPreparedScene) prepared = open_image(other);
  EDIT(prepared, 0, ib_edit_read_json(edit, text, strlen(text), NULL));
  g_autoptr(IbPixels) bent = render_prepared(prepared, 1);
  assert_color(color_at(bent, 200, 280), blue);
}

static void test_pasted_strokes_show_over_a_lone_picture(void) {
  g_autoptr(IbPreparedScene) source = open_image(new_image());
  redraw(&source, 600, draw(&source, 0, bar(100)), bar(300));
  g_autofree char *text = ib_scene_to_json(source);
  IbSnapshot *other = new_image();
  add_painted(other, "photo", (IbRect){50, 50, 300, 100}, blue);
  g_autoptr(IbPreparedScene) prepared = open_image(other);
  EDIT(prepared, 0, ib_edit_read_json(edit, text, strlen(text), NULL));
  g_autoptr(IbPixels) last = render_prepared(prepared, 1);
  assert_color(color_at(last, 200, 100), blue);
  assert_color(color_at(last, 200, 300), black);
  assert_reads_back(prepared);
}

static void test_bad_transcripts(void) {
#define START "{'inbetween-animation': 1, 'keys': [{'name': 'a'}], "
  static const char *const cases[][2] = {
      {"", "not an animation"},
      {"{'version': 1}", "not an animation"},
      {"{'inbetween-animation': 2}", "newer"},
      {"{'inbetween-animation': 1, 'keys': [7], 'paths': [], 'document': {}}", "keys[0]"},
      {START "'paths': [{'name': 'a', 'strokes': [{'points': [1]}]}], 'document': {}}", "paths[0]"},
      {START "'paths': [{'name': 'a', 'strokes': [{'points': [0, 0, 1e30, 0, 0, 0]}]}],"
             "'document': {}}",
       "limit"},
      {START "'paths': [{'name': 'a', 'strokes': [{'points': [0, 0, 0, 0, 0, 0]}]},"
             "{'name': 'z', 'strokes': [{'points': [9, 9, 9, 9, 9, 9]}]}],"
             "'document': {'version': 1}}",
       "paths[1]"},
      {START "'paths': [], 'document': {'version': 1, 'held': [{'path': 'x'}]}}", "held[0]"},
  };
  g_autoptr(IbPreparedScene) prepared = open_image(three_keys());
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(IbEdit) edit = ib_edit_new(prepared, 0);
    g_autofree char *text = double_quoted(cases[i][0]);
    g_assert_false(ib_edit_read_json(edit, text, strlen(text), &error));
    assert_holds(error->message, cases[i][1]);
    g_assert_cmpuint(ib_scene_n_keys(edit->scene), ==, 3);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/edit-text/svg-of-other-programs", test_svg_of_other_programs);
  g_test_add_func("/edit-text/bad-svg", test_bad_svg);
  g_test_add_func("/edit-text/copy-and-paste", test_copy_and_paste);
  g_test_add_func("/edit-text/transcript", test_transcript);
  g_test_add_func("/edit-text/pasted-poses-move-the-paint", test_pasted_poses_move_the_paint);
  g_test_add_func("/edit-text/pasted-over-a-picture", test_pasted_strokes_show_over_a_lone_picture);
  g_test_add_func("/edit-text/bad-transcripts", test_bad_transcripts);
  return g_test_run();
}
