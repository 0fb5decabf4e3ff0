/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Choosing whether a key's ink or its paths move, and what becomes of the ink and the paper. */

#include "core/image/paper.h"
#include "core/read/classify/classify.h"
#include "tests/core/classifications.h"
#include "tests/core/inks.h"

/* Paints with a path that is then deleted. */
static void paint(IbSnapshot *image, IbLayer *layer, IbCurve *curve, IbStyle style) {
  ink(image, layer, add_path(image, "brush", curve), style);
  g_ptr_array_remove_index(image->paths, image->paths->len - 1);
}

static void add_copy(IbSnapshot *image, const char *name, const IbLayer *original) {
  add_layer(image, name)->picture.pixels = ib_pixels_ref(original->picture.pixels);
}

static void test_other_art_moves_as_pixels(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", image->canvas, white);
  ink(image, layer, add_path(image, "a", circle(P(200, 200), 80)),
      (IbStyle){black, red, .pen = {.width = 5}});
  paint(image, layer, circle(P(180, 180), 6), (IbStyle){.fill = blue});
  add_path(image, "a: guide", bar(350));

  const IbTrackArt *art = read_with_another(image);
  assert_look(art, 0, FALSE, FALSE);
  assert_look(art, 1, TRUE, FALSE);
  g_assert_cmpuint(ib_art_key(art, 0)->cels->len, ==, 1);
  g_assert_cmpuint(art->papers->len, ==, 1);

  const IbTrackArt *forced = read_as(image, IB_DRAW_STROKES);
  assert_look(forced, 0, TRUE, FALSE);
  assert_color(stroke_of(forced, 0, 0)->style.fill, red);
  assert_near(stroke_of(forced, 0, 0)->style.pen.width, 5, 0.1);
  assert_near(stroke_of(forced, 0, 1)->style.pen.width, forced->settings.stroke_width, 1e-6);
}

/* Two stroked circles, of which each may have a dab of paint at an offset from its centre. */
static IbSnapshot *circles_with_dabs(const IbPoint *first, const IbPoint *second,
                                     gboolean is_on_paper) {
  IbSnapshot *image = new_image();
  for (int k = 0; k < 2; k++) {
    const char *name = k ? "b" : "a";
    IbLayer *layer =
        is_on_paper ? add_painted(image, name, image->canvas, white) : add_layer(image, name);
    IbPoint centre = P(100 + 200 * k, 200);
    ink(image, layer, add_path(image, name, circle(centre, 60)), pen(black, 5));
    if (k ? second : first)
      paint(image, layer, circle(ib_add(centre, *(k ? second : first)), 5),
            (IbStyle){.fill = blue});
  }
  return image;
}

static void test_a_stray_mark_fades_where_it_is(void) {
  const IbPoint places[] = {P(0, 150), P(10, 10)};
  for (int i = 0; i < 4; i++) {
    IbPoint dab = places[i % 2];
    g_autoptr(IbSnapshot) image = circles_with_dabs(&dab, i == 0 ? &dab : NULL, i >= 2);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    assert_look(lead_of(animation), 0, TRUE, TRUE);
    g_autoptr(IbPixels) middle = render(animation, 0.5);
    assert_color(color_at(middle, 200, 140), black);
    assert_color(color_at(middle, 100 + (int)dab.x, 200 + (int)dab.y),
                 ib_color_mix(i >= 2 ? white : (IbColor){0}, blue, 0.5f));
  }
}

static void test_a_painted_eye_moves_with_its_face(void) {
  IbPoint eye = P(10, 10);
  g_autoptr(IbSnapshot) image = circles_with_dabs(&eye, &eye, FALSE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) middle = render(animation, 0.5);
  assert_color(color_at(middle, 210, 210), blue);
}

static void test_pixels_can_be_asked_for(void) {
  g_autoptr(IbSnapshot) image = new_image();
  ink(image, add_layer(image, "a"), add_path(image, "a", bar(100)), pen(red, 6));
  ink(image, add_layer(image, "b"), add_path(image, "b", bar(200)), pen(red, 6));
  const IbTrackArt *art = read_as(image, IB_DRAW_PIXELS);
  assert_look(art, 0, FALSE, FALSE);
}

/* Key "a" has a thin red bar and a thick blue ring. */
static IbLayer *add_original(IbSnapshot *image) {
  IbLayer *layer = add_layer(image, "a");
  paint(image, layer, bar(50), pen(red, 4));
  paint(image, layer, circle(P(200, 200), 40), pen(blue, 10));
  return layer;
}

static void test_changed_paths_win(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *original = add_original(image);
  add_path(image, "a", bar(50), circle(P(200, 200), 40));
  add_copy(image, "b", original);
  add_path(image, "b", bar(250), circle(P(200, 60), 30));
  add_copy(image, "c", original);
  add_path(image, "c", circle(P(100, 100), 30));
  add_copy(image, "d", original);
  add_path(image, "d", circle(P(100, 100), 30), circle(P(300, 100), 30));

  const IbTrackArt *art = read_as(image, IB_DRAW_AUTO);
  for (guint k = 0; k < 4; k++)
    assert_look(art, k, TRUE, k == 0);
  assert_color(stroke_of(art, 1, 0)->style.color, red);
  assert_color(stroke_of(art, 1, 1)->style.color, blue);
  assert_color(stroke_of(art, 2, 0)->style.color, blue);
  assert_near(stroke_of(art, 3, 1)->style.pen.width, 10, 0.1);
}

/* More strokes than are shortlisted, each a length of its own, so that only its shape tells where a
 * moved one came from. */
static void test_many_moved_and_one_added(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *original = add_layer(image, "a");
  IbPath *before = add_path(image, "a", NULL);
  IbPath *after = add_path(image, "b", circle(P(50, 50), 20));
  for (int i = 0; i < 4 * 25; i++) {
    int row = i / 4;
    IbPoint start = P(5 + 98 * (i % 4), 8 + 15 * row), end = ib_add(start, P(30 + 0.6f * i, 0));
    paint(image, original, OPEN(start, end), pen(i % 3 ? red : blue, 4));
    g_ptr_array_add(before->curves, OPEN(start, end));
    g_ptr_array_add(after->curves, moved(OPEN(start, end), start, P(1, 0), P(0, 5000)));
  }
  add_copy(image, "b", original);

  const IbTrackArt *art = read_as(image, IB_DRAW_AUTO);
  for (guint i = 0; i < before->curves->len; i++)
    assert_color(stroke_of(art, 1, i + 1)->style.color, i % 3 ? red : blue);
}

static void test_the_first_key_was_changed(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_copy(image, "b", add_original(image));
  add_path(image, "a", bar(300), circle(P(200, 200), 40));
  add_path(image, "b", bar(50), circle(P(200, 200), 40));
  const IbTrackArt *art = read_as(image, IB_DRAW_AUTO);
  assert_look(art, 0, TRUE, FALSE);
  assert_look(art, 1, TRUE, TRUE);
  assert_color(stroke_of(art, 0, 0)->style.color, red);
}

static void test_changed_ink_wins(void) {
  g_autoptr(IbSnapshot) image = new_image();
  ink(image, add_layer(image, "a"), add_path(image, "a", bar(100)), pen(red, 6));
  paint(image, add_layer(image, "a copy"), bar(200), pen(red, 6));
  add_path(image, "a copy", bar(100));
  const IbTrackArt *art = read_as(image, IB_DRAW_AUTO);
  assert_look(art, 0, FALSE, FALSE);
  assert_look(art, 1, FALSE, FALSE);
}

static void test_paper_stays_behind(void) {
  g_autoptr(IbSnapshot) image = new_image();
  ink(image, add_scan(image, "a"), add_path(image, "a", circle(P(150, 200), 90)),
      (IbStyle){black, red, .pen = {.width = 5}});
  ink(image, add_scan(image, "b"), add_path(image, "b", bar(200)), pen(black, 5));
  const IbTrackArt *art = read_as(image, IB_DRAW_AUTO);
  g_assert_cmpuint(art->papers->len, ==, 1);
  const IbPixels *paper = g_array_index(art->papers, IbPicture, 0).pixels;
  for (int x = 0; x < 400; x++)
    g_assert_cmpfloat(ib_color_distance(color_at(paper, x, 200), shaded(x, 200)), <, 0.05);
}

static void test_blank_paper_is_an_empty_layer(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "a", image->canvas, white);
  add_path(image, "a", bar(100));
  const IbTrackArt *art = read_with_another(image);
  assert_look(art, 0, TRUE, FALSE);
  assert_color(stroke_of(art, 0, 0)->style.color, art->settings.stroke_color);
  g_assert_cmpuint(art->papers->len, ==, 1);
}

static IbLayer *add_noise(IbSnapshot *image, const char *name) {
  IbLayer *layer = add_painted(image, name, image->canvas, white);
  for (int i = 0; i < 400 * 400; i++)
    ib_pixels_set(layer->picture.pixels, i % 400, i / 400, 1,
                  &(IbColor){random_between(0, 1), random_between(0, 1), random_between(0, 1), 1});
  return layer;
}

static void test_a_picture_is_not_paper(void) {
  g_autoptr(IbSnapshot) image = new_image();
  g_assert_null(ib_paper_find(add_noise(image, "a")->picture.pixels, image->canvas));
  g_assert_null(ib_paper_find(add_original(image)->picture.pixels, image->canvas));
}

static void test_paths_go_to_the_ink_they_trace(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_noise(image, "photo");
  for (int k = 0; k < 3; k++) {
    IbLayer *layer = add_layer(image, "Layer");
    ink(image, layer, add_path(image, "Unnamed", circle(P(200, 100), 60)), (IbStyle){.fill = red});
    ink(image, layer, add_path(image, "Unnamed", bar(200 + 50 * k)), pen(black, 1 + 8 * k));
  }
  add_path(image, "Selection", circle(P(190, 90), 20));
  add_path(image, "Selection", circle(P(50, 50), 30));

  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  g_autoptr(IbClassification) classes = ib_classify(image, IB_KEYS_AUTO, warnings);
  for (guint i = 0; i < classes->paths->len; i++)
    g_assert_true(ib_classified_path(classes, i)->owner ==
                  (i < 6 ? ib_classified_layer(classes, 1 + i / 2) : NULL));
  g_assert_true(ib_classified_layer(classes, 0)->is_backdrop);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/ink/other-art", test_other_art_moves_as_pixels);
  g_test_add_func("/ink/stray-mark", test_a_stray_mark_fades_where_it_is);
  g_test_add_func("/ink/painted-eye", test_a_painted_eye_moves_with_its_face);
  g_test_add_func("/ink/pixels-asked-for", test_pixels_can_be_asked_for);
  g_test_add_func("/copies/changed-paths-win", test_changed_paths_win);
  g_test_add_func("/copies/many-moved", test_many_moved_and_one_added);
  g_test_add_func("/copies/first-key-changed", test_the_first_key_was_changed);
  g_test_add_func("/copies/changed-ink-wins", test_changed_ink_wins);
  g_test_add_func("/paper/stays-behind", test_paper_stays_behind);
  g_test_add_func("/paper/blank", test_blank_paper_is_an_empty_layer);
  g_test_add_func("/paper/not-a-picture", test_a_picture_is_not_paper);
  g_test_add_func("/owners/traced-ink", test_paths_go_to_the_ink_they_trace);
  return g_test_run();
}
