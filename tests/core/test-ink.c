/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reading a stroke's style from the ink under its path. */

#include <time.h>

#include "tests/core/inks.h"

#define ROUNDS 40

static void test_small_fills_on_a_larger_one(void) {
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *layer = add_layer(image, "a");
    IbStyle body = pen(blue, 3);
    body.fill = red;
    ink(image, layer, add_path(image, "a", circle(P(200, 200), 40)), body);
    float across = random_between(2, 5), down = random_between(2, 5);
    IbPoint left = P(random_between(185, 186), random_between(190, 191));
    ink(image, layer,
        add_path(image, "a: eyes", ellipse(left, across, down, 4),
                 ellipse(P(215, 190), across, down, 4)),
        (IbStyle){.fill = black});

    const IbTrackArt *art = read_with_another(image);
    assert_look(art, 0, TRUE, TRUE);
    assert_color(stroke_of(art, 0, 1)->style.fill, black);
    g_assert_cmpfloat(stroke_of(art, 0, 1)->style.pen.width, <, 1);
  }
}

/* A beak: most of what lies inside its path is its own outline, or the head's. */
static void test_small_outlined_shape_behind_another(void) {
  const IbColor orange = {1, 0.4f, 0.05f, 1};
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *layer = add_layer(image, "a");
    IbStyle beak = pen(black, random_between(1.5f, 2.5f)), head = beak;
    beak.fill = orange;
    head.fill = blue;
    float size = random_between(5, 9);
    IbCurve *shape = CLOSED(P(227, 200 - size), P(227 + 2.6f * size, 200), P(227, 200 + size));
    ink(image, layer,
        add_path(image, "a: beak", moved(shape, P(200, 200), ib_polar(1, round), P(0, 0))), beak);
    ink(image, layer, add_path(image, "a: head", circle(P(200, 200), 30)), head);

    const IbTrackArt *art = read_with_another(image);
    assert_look(art, 0, TRUE, TRUE);
    assert_color(stroke_of(art, 0, 0)->style.fill, orange);
  }
}

static IbColor random_color(void) {
  return (IbColor){random_between(0, 0.4f), random_between(0, 0.4f), random_between(0, 0.4f), 1};
}

static IbLayer *add_random_ground(IbSnapshot *image, int round) {
  if (round % 3 == 0)
    return add_layer(image, "a");
  return round % 3 == 1 ? add_painted(image, "a", image->canvas, white) : add_scan(image, "a");
}

static void test_a_style_reads_back(void) {
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbStyle style = pen(random_color(), random_between(4, 20));
    if (g_test_rand_bit())
      style.pen.softness = style.pen.width * random_between(0.12f, 0.2f);
    else
      style.pen.cap = g_test_rand_int_range(0, 3);
    ink(image, add_random_ground(image, round),
        add_path(image, "a", random_curve(P(200, 200), 150)), style);

    const IbTrackArt *art = read_with_another(image);
    const IbStroke *stroke = stroke_of(art, 0, 0);
    assert_look(art, 0, TRUE, TRUE);
    assert_color(stroke->style.color, style.color);
    assert_near(stroke->style.pen.width, style.pen.width, 0.1 + 0.03 * style.pen.width);
    assert_near(stroke->style.pen.softness, style.pen.softness, 0.1 + 0.3 * style.pen.softness);
    g_assert_cmpint(stroke->style.pen.cap, ==, style.pen.cap);
    g_assert_false(ib_style_has_fill(&stroke->style));
    g_assert_null(stroke->pressure);
  }
}

static void test_tangled_strokes_keep_their_styles(void) {
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *layer = add_random_ground(image, round);
    IbStyle styles[8];
    for (guint i = 0; i < G_N_ELEMENTS(styles); i++) {
      IbPoint start = P(random_between(140, 260), random_between(140, 260));
      gboolean is_shape = i % 3 == 1;
      styles[i] = pen(random_color(), random_between(3, 8));
      styles[i].fill = is_shape ? (IbColor){0.9f, random_between(0, 0.4f), 0.1f, 1} : (IbColor){0};
      ink(image, layer,
          add_path(image, "a", is_shape ? circle(start, 20 + 30.0f / i) : random_curve(start, 200)),
          styles[i]);
    }
    const IbTrackArt *art = read_with_another(image);
    assert_look(art, 0, TRUE, TRUE);
    for (guint i = 0; i < G_N_ELEMENTS(styles); i++) {
      const IbStroke *stroke = stroke_of(art, 0, i);
      guint drawn_as = 0;
      g_ptr_array_find(image->paths, ib_snapshot_item(image, stroke->path->item.id), &drawn_as);
      assert_color(stroke->style.color, styles[drawn_as].color);
      assert_color(stroke->style.fill, styles[drawn_as].fill);
      assert_near(stroke->style.pen.width, styles[drawn_as].pen.width, 0.4);
    }
  }
}

/* In bold lettering, a stroke's ink runs into that of its own other parts. */
static void test_bold_letters(void) {
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbCurve *letter = round % 4 < 2 ? OPEN(P(0, 0), P(8, 26), P(17, 4), P(26, 26), P(34, 0))
                                    : OPEN(P(1, 13), P(22, 11), P(19, 2), P(10, 0), P(2, 6),
                                           P(0, 16), P(5, 25), P(13, 26), P(21, 20));
    float size = random_between(1, 3);
    moved(letter, P(0, 0), ib_polar(size, random_between(0, 2 * IB_PI)), P(200, 200));
    IbStyle style = pen(random_color(), size * random_between(5, 7.5f));
    ink(image, add_random_ground(image, round), add_path(image, "a", letter), style);

    const IbTrackArt *art = read_with_another(image);
    assert_look(art, 0, TRUE, TRUE);
    assert_near(stroke_of(art, 0, 0)->style.pen.width, style.pen.width, 0.05 * style.pen.width);
    g_assert_cmpint(stroke_of(art, 0, 0)->style.pen.cap, ==, IB_CAP_ROUND);
  }
}

static void test_taper_is_pressure(void) {
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(IbSnapshot) image = new_image();
    float width = random_between(5, 16);
    ink_with(image, add_random_ground(image, round),
             add_path(image, "a", random_curve(P(200, 200), 170)), pen(black, width), TRUE);
    const IbTrackArt *art = read_with_another(image);
    const IbStroke *stroke = stroke_of(art, 0, 0);
    for (int i = 1; i < 10; i++)
      assert_near(stroke->style.pen.width * ib_stroke_pressure(stroke, i / 10.0), width * i / 10,
                  0.5);
  }
}

static void test_translucent_ink_on_paper_shows_what_it_crosses(void) {
  IbColor wash = ib_color_scale(red, 0.5f);
  for (int width = 4; width <= 16; width *= 2) {
    g_autoptr(IbSnapshot) image = new_image();
    for (int k = 0; k < 2; k++) {
      const char *name = k ? "b" : "a";
      IbLayer *layer = add_painted(image, name, image->canvas, white);
      float x = k ? 340 : 200;
      ink(image, layer, add_path(image, name, bar(200)), pen(blue, 4));
      ink(image, layer, add_path(image, name, OPEN(P(x, 140), P(x, 260))), pen(wash, width));
    }
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(IbPixels) middle = render(animation, 0.5);
    assert_color(color_at(middle, 270, 200), ib_color_over(wash, blue));
    assert_color(color_at(middle, 270, 160), ib_color_over(wash, white));
  }
}

/* Two keys of a fill with those corners, and lines of their own along runs of `each` of them. */
static IbSnapshot *outlined_fills(IbPoint *const corners[2], guint n, guint each,
                                  const char *path) {
  IbSnapshot *image = new_image();
  for (int k = 0; k < 2; k++) {
    const char *name = k ? "key 2" : "key 1";
    IbLayer *layer = add_layer(image, name);
    ink(image, layer, add_path(image, path ? path : name, curve_through(corners[k], n, TRUE)),
        (IbStyle){.fill = red});
    for (guint first = 0; first + each <= n; first += each)
      ink(image, layer,
          add_path(image, path ? path : name, curve_through(corners[k] + first, each, FALSE)),
          pen(black, 4));
  }
  return image;
}

static void assert_lines_keep_to_the_fill(IbSnapshot *image, guint lines) {
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int k = 0; k < 2; k++) {
    g_assert_cmpuint(ib_art_key(lead_of(animation), k)->strokes->len, ==, lines + 1);
    for (guint i = 0; i <= lines; i++)
      g_assert_cmpint(ib_style_has_outline(&stroke_of(lead_of(animation), k, i)->style), ==, i > 0);
  }
  for (int step = 1; step < 4; step++) {
    g_autoptr(IbLine) edge = line_at(animation, step / 4.0, 0);
    for (guint i = 1; i <= lines; i++) {
      g_autoptr(IbLine) line = line_at(animation, step / 4.0, i);
      for (guint p = 0; p < line->n; p++)
        g_assert_cmpfloat(distance_to(edge, line->points[p]), <, 1.5);
    }
  }
}

static void test_a_separate_outline_keeps_to_its_fill(void) {
  IbPoint straight[] = {P(80, 168), P(200, 168), P(320, 168), P(320, 232), P(200, 232), P(80, 232)},
          bent[] = {P(74, 268), P(172, 252), P(188, 96), P(252, 104), P(228, 308), P(86, 332)};
  IbPoint lobed[2][48];
  for (int k = 0; k < 2; k++)
    for (int i = 0; i < 48; i++)
      lobed[k][i] = ib_step(P(200, 200), ib_polar(1, i * IB_PI / 24),
                            100 + 36 * sinf((3 + k) * i * IB_PI / 24 + k));
  for (guint lines = 1; lines <= 2; lines++) {
    g_autoptr(IbSnapshot) sleeve =
        outlined_fills((IbPoint *[]){straight, bent}, 6, 6 / lines, "Unnamed");
    assert_lines_keep_to_the_fill(sleeve, lines);
    g_autoptr(IbSnapshot) leaf =
        outlined_fills((IbPoint *[]){lobed[0], lobed[1]}, 48, 36 / lines, NULL);
    assert_lines_keep_to_the_fill(leaf, lines);
  }
}

static void test_strokes_past_the_layer(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "a", (IbRect){100, 97, 80, 6}, red);
  add_path(image, "a", bar(100), bar(-50));
  const IbTrackArt *art = read_with_another(image);
  assert_look(art, 0, TRUE, FALSE);
  for (guint i = 0; i < 2; i++)
    assert_near(stroke_of(art, 0, i)->style.pen.width, 6, 0.1);
  g_assert_null(stroke_of(art, 0, 0)->pressure);
}

/* With -m perf, prints the least processor time of a few runs. */
static void time_reading(const char *label, IbColor ground, float softness) {
  g_autoptr(IbSnapshot) image = ib_snapshot_new(1920, 1080, babl_format("R'G'B'A u8"));
  IbPath *path = add_path(image, "a", bar(10));
  while (path->curves->len < 300)
    g_ptr_array_add(path->curves,
                    random_curve(P(random_between(100, 1800), random_between(100, 1000)), 200));
  ink(image, add_painted(image, "a", image->canvas, ground), path,
      (IbStyle){.color = black, .pen = {.width = 4, .softness = softness}});
  add_key(image, "b", bar(10));

  double best = G_MAXDOUBLE;
  for (int i = 0; i < (g_test_perf() ? 5 : 1); i++) {
    clock_t start = clock();
    const IbTrackArt *art = read_as(image, IB_DRAW_AUTO);
    best = fmin(best, (double)(clock() - start) / CLOCKS_PER_SEC);
    assert_look(art, 0, TRUE, TRUE);
    for (guint s = 0; s < 300; s++)
      assert_near(stroke_of(art, 0, s)->style.pen.width, 4, 0.4);
  }
  g_test_message("%s: %.0f ms", label, 1000 * best);
}

static void test_a_large_drawing(void) {
  time_reading("hard, on transparency", (IbColor){0}, 0);
  time_reading("soft, on paper", white, 0.8f);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/ink/small-fills", test_small_fills_on_a_larger_one);
  g_test_add_func("/ink/small-outlined-shape", test_small_outlined_shape_behind_another);
  g_test_add_func("/ink/a-style-reads-back", test_a_style_reads_back);
  g_test_add_func("/ink/tangled-strokes", test_tangled_strokes_keep_their_styles);
  g_test_add_func("/ink/bold-letters", test_bold_letters);
  g_test_add_func("/ink/taper-is-pressure", test_taper_is_pressure);
  g_test_add_func("/paper/translucent-ink", test_translucent_ink_on_paper_shows_what_it_crosses);
  g_test_add_func("/ink/separate-outline", test_a_separate_outline_keeps_to_its_fill);
  g_test_add_func("/ink/past-the-layer", test_strokes_past_the_layer);
  g_test_add_func("/ink/large-drawing", test_a_large_drawing);
  return g_test_run();
}
