/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <time.h>

#include "core/image/paper.h"
#include "core/model/renaming.h"
#include "core/read/classify/classify.h"
#include "core/read/read.h"
#include "core/render/strokes.h"
#include "tests/core/art.h"
#include "tests/core/classifications.h"
#include "tests/core/fixture.h"

/* Ink here comes from our own renderer. tests/gimp/test_ink.py has GIMP's. */

#define ROUNDS 40

static IbStyle pen(IbColor color, float width) {
  return (IbStyle){.color = color, .pen.width = width};
}

/* Draws all the path's strokes over what the layer has, with any pressure from 0 to 1 along them.
 */
static void ink_with(IbSnapshot *image, IbLayer *layer, const IbPath *path, IbStyle style,
                     gboolean tapers) {
  g_autoptr(IbDrawing) drawing = ib_drawing_new();
  for (guint i = 0; i < path->curves->len; i++) {
    IbDrawnStroke drawn = {.line = ib_curve_flatten(path->curves->pdata[i], IB_FLATNESS),
                           .style = style,
                           .opacity = 1,
                           .shape = path};
    g_autoptr(IbMeasure) measure = ib_measure_new(drawn.line);
    drawn.pressure = tapers ? g_new(float, drawn.line->n) : NULL;
    for (guint p = 0; tapers && p < drawn.line->n; p++)
      drawn.pressure[p] = measure->places[p];
    g_array_append_val(drawing->strokes, drawn);
  }

  IbRect all = image->canvas;
  g_autoptr(IbPixels) old = g_steal_pointer(&layer->picture.pixels);
  IbPicture under = {old, 1, IB_BLEND_NORMAL};
  IbBackdrop *ground = ib_backdrop_new(all, (IbColor){0}, &under, old ? 1 : 0);
  g_autoptr(IbPixels) pixels = ib_pixels_new(all, image->format);
  IbCanvas *canvas = ib_canvas_new(all, ground);
  ib_render_strokes(drawing, canvas);
  for (int y = 0; y < all.height; y++)
    ib_pixels_set(pixels, 0, y, all.width, ib_canvas_touch(canvas, 0, y, all.width));
  ib_canvas_free(canvas);
  ib_backdrop_free(ground);
  layer->picture.pixels = ib_pixels_trim(pixels);
}

static void ink(IbSnapshot *image, IbLayer *layer, const IbPath *path, IbStyle style) {
  ink_with(image, layer, path, style, FALSE);
}

/* Paints with a path that is then deleted. */
static void paint(IbSnapshot *image, IbLayer *layer, IbCurve *curve, IbStyle style) {
  ink(image, layer, add_path(image, "brush", curve), style);
  g_ptr_array_remove_index(image->paths, image->paths->len - 1);
}

static void add_copy(IbSnapshot *image, const char *name, const IbLayer *original) {
  add_layer(image, name)->picture.pixels = ib_pixels_ref(original->picture.pixels);
}

static IbColor shaded(int x, int y) {
  float grey = 0.65f + 0.0004f * x + 0.0002f * y;
  return (IbColor){grey, grey, 0.9f * grey, 1};
}

static IbLayer *add_scan(IbSnapshot *image, const char *name) {
  IbLayer *layer = add_painted(image, name, image->canvas, white);
  for (int y = 0; y < image->canvas.height; y++)
    for (int x = 0; x < image->canvas.width; x++) {
      float grain = random_between(-0.04f, 0.04f);
      IbColor color = ib_color_add(shaded(x, y), (IbColor){grain, grain, grain, 0});
      ib_pixels_set(layer->picture.pixels, x, y, 1, &color);
    }
  return layer;
}

static const IbTrackArt *read_as(IbSnapshot *image, IbDrawChoice draw) {
  IbSettings settings = ib_settings_default();
  settings.draw = draw;
  return lead_art(image, &settings);
}

/* Adds an empty key, so that there are two. */
static const IbTrackArt *read_with_another(IbSnapshot *image) {
  add_key(image, "last", bar(10));
  return read_as(image, IB_DRAW_AUTO);
}

static const IbStroke *stroke_of(const IbTrackArt *art, guint key, guint rank) {
  g_assert_cmpuint(rank, <, ib_art_key(art, key)->strokes->len);
  return ib_art_key(art, key)->strokes->pdata[rank];
}

#define assert_color(got, wanted) g_assert_cmpfloat(ib_color_distance(got, wanted), <, 0.04)

#define assert_look(art, key, strokes, picture)                                                    \
  G_STMT_START {                                                                                   \
    g_assert_cmpint(ib_art_key(art, key)->draws_strokes, ==, strokes);                             \
    g_assert_cmpint(ib_art_key(art, key)->picture_is_strokes, ==, picture);                        \
  }                                                                                                \
  G_STMT_END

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

static void test_pixels_can_be_asked_for(void) {
  g_autoptr(IbSnapshot) image = new_image();
  ink(image, add_layer(image, "a"), add_path(image, "a", bar(100)), pen(red, 6));
  ink(image, add_layer(image, "b"), add_path(image, "b", bar(200)), pen(red, 6));
  const IbTrackArt *art = read_as(image, IB_DRAW_PIXELS);
  assert_look(art, 0, FALSE, FALSE);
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
  g_test_add_func("/ink/a-style-reads-back", test_a_style_reads_back);
  g_test_add_func("/ink/tangled-strokes", test_tangled_strokes_keep_their_styles);
  g_test_add_func("/ink/small-fills", test_small_fills_on_a_larger_one);
  g_test_add_func("/ink/small-outlined-shape", test_small_outlined_shape_behind_another);
  g_test_add_func("/ink/bold-letters", test_bold_letters);
  g_test_add_func("/ink/taper-is-pressure", test_taper_is_pressure);
  g_test_add_func("/ink/other-art", test_other_art_moves_as_pixels);
  g_test_add_func("/ink/pixels-asked-for", test_pixels_can_be_asked_for);
  g_test_add_func("/ink/past-the-layer", test_strokes_past_the_layer);
  g_test_add_func("/ink/large-drawing", test_a_large_drawing);
  g_test_add_func("/copies/changed-paths-win", test_changed_paths_win);
  g_test_add_func("/copies/many-moved", test_many_moved_and_one_added);
  g_test_add_func("/copies/first-key-changed", test_the_first_key_was_changed);
  g_test_add_func("/copies/changed-ink-wins", test_changed_ink_wins);
  g_test_add_func("/paper/stays-behind", test_paper_stays_behind);
  g_test_add_func("/paper/blank", test_blank_paper_is_an_empty_layer);
  g_test_add_func("/paper/not-a-picture", test_a_picture_is_not_paper);
  g_test_add_func("/owners/traced-ink", test_paths_go_to_the_ink_they_trace);
  g_test_add_func("/ink/stray-mark", test_a_stray_mark_fades_where_it_is);
  g_test_add_func("/ink/painted-eye", test_a_painted_eye_moves_with_its_face);
  g_test_add_func("/paper/translucent-ink", test_translucent_ink_on_paper_shows_what_it_crosses);
  g_test_add_func("/ink/separate-outline", test_a_separate_outline_keeps_to_its_fill);
  return g_test_run();
}
