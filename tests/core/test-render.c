/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <string.h>

#include "core/plan/pipeline.h"
#include "core/render/painter.h"
#include "tests/core/documents.h"

/* Two keys, "a" and "b", both of these curves. */
static IbSnapshot *still_of(IbCurve *const *curves) {
  IbSnapshot *image = new_image();
  add_layer(image, "a");
  add_layer(image, "b");
  add_path_of(image, "a", curves);
  IbPath *twin = add_path_of(image, "b", (IbCurve *[]){NULL});
  for (; *curves; curves++)
    g_ptr_array_add(twin->curves, copied(*curves));
  return image;
}
#define still(...) still_of((IbCurve *[]){__VA_ARGS__, NULL})

/* The frame halfway between them, with both paths in that style. It frees the image. */
static IbPixels *in_style(IbSnapshot *image, const char *style) {
  g_autofree char *styles =
      g_strdup_printf("'styles': [{'path': 'a', %s}, {'path': 'b', %s}]", style, style);
  set_document(image, styles);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  ib_snapshot_unref(image);
  return render(animation, 0.5);
}

static IbPixels *paint(IbDrawing *drawing) {
  g_autoptr(IbSnapshot) image = new_image();
  g_autoptr(IbStills) stills = ib_stills_new(image->canvas, image->format, FALSE);
  g_autoptr(IbBackground) background = ib_background_new(stills);
  g_autoptr(IbPainter) painter = ib_painter_new(background, 64, 64);
  g_autoptr(GPtrArray) drawings = g_ptr_array_new();
  g_ptr_array_add(drawings, drawing);
  return ib_painter_frame(painter, &(IbDrawList){ib_affine_identity(), .drawings = drawings});
}

/* It frees the curve. */
static IbDrawnStroke *add_drawn(IbDrawing *drawing, IbCurve *curve, IbStyle style) {
  IbDrawnStroke drawn = {
      .line = ib_curve_flatten(curve, IB_FLATNESS), .style = style, .opacity = 1};
  drawn.shape = drawn.line;
  ib_curve_free(curve);
  g_array_append_val(drawing->strokes, drawn);
  return ib_drawing_stroke(drawing, drawing->strokes->len - 1);
}

static void test_caps(void) {
  static const struct {
    const char *style;
    double area;
  } cases[] = {{"'width': 20", 4000 + 100 * G_PI},
               {"'width': 20, 'cap': 'butt'", 4000},
               {"'width': 20, 'cap': 'square'", 4400},
               {"'width': 0.5, 'cap': 'butt'", 100},
               {"'width': 0", 0},
               {"'color': 'none'", 0}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbPixels) frame = in_style(still(bar(100)), cases[i].style);
    assert_near(total_alpha(frame), cases[i].area, 8);
  }
}

static void test_joins(void) {
  static const struct {
    const char *style;
    double lost;
  } cases[] = {{"'width': 20, 'join': 'miter'", 0},
               {"'width': 20", 400 - 100 * G_PI},
               {"'width': 20, 'join': 'bevel'", 200}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbPixels) frame =
        in_style(still(CLOSED(P(100, 100), P(200, 100), P(200, 200), P(100, 200))), cases[i].style);
    assert_near(total_alpha(frame), 8000 - cases[i].lost, 8);
  }
}

static void test_a_sharp_miter_is_not_clipped(void) {
  g_autoptr(IbPixels) frame =
      in_style(still(OPEN(P(50, 160), P(250, 200), P(50, 240))), "'width': 20, 'join': 'miter'");
  g_assert_cmpfloat(color_at(frame, 285, 200).a, ==, 1);
}

static void test_a_dot_is_drawn(void) {
  g_autoptr(IbPixels) frame = in_style(still(OPEN(P(50, 50))), "'width': 10");
  assert_near(total_alpha(frame), 25 * G_PI, 2);
}

static void test_holes_stay_holes(void) {
  IbPoint centre = P(200, 200);
  g_autoptr(IbPixels) frame =
      in_style(still(circle(centre, 50), circle(centre, 100), reversed(circle(centre, 20))),
               "'width': 0, 'fill': 'red'");
  assert_near(total_alpha(frame), G_PI * (10000 - 2500 + 400), 60);
  g_assert_true(color_at(frame, 200, 200).a == 1 && color_at(frame, 235, 200).a == 0);
}

static void test_soft_ink_keeps_its_amount(void) {
  g_autoptr(IbPixels) frame = in_style(still(bar(100)), "'width': 4, 'cap': 'butt', 'softness': 3");
  assert_near(total_alpha(frame), 800, 16);
  g_assert_true(color_at(frame, 200, 100).a < 0.6f && color_at(frame, 200, 105).a > 0.05f);
}

static void test_translucent_ink_darkens_only_where_strokes_cross(void) {
  g_autoptr(IbPixels) frame =
      in_style(still(OPEN(P(50, 100), P(300, 100), P(300, 200), P(200, 200), P(200, 50)),
                     OPEN(P(100, 50), P(100, 150))),
               "'width': 10, 'color': '#ff000080'");
  assert_near(color_at(frame, 300, 100).a, 0.5, 0.01);
  assert_near(color_at(frame, 200, 100).a, 0.5, 0.01);
  assert_near(color_at(frame, 100, 100).a, 0.75, 0.01);
}

/* Two pieces of one shape that overlap around x = 200, with a blue post between them in depth. */
static IbPixels *paint_pieces(IbStyle style, gboolean tapers, float post) {
  g_autoptr(IbDrawing) drawing = ib_drawing_new();
  add_drawn(drawing, OPEN(P(100, 100), P(220, 100)), style)->shape = drawing;
  add_drawn(drawing, OPEN(P(post, 50), P(post, 150)), (IbStyle){.color = blue, .pen.width = 10});
  IbDrawnStroke *front = add_drawn(drawing, OPEN(P(180, 100), P(300, 100)), style);
  front->shape = drawing;
  front->path = &(IbPath){0};
  front->pressure = tapers ? g_memdup2((float[]){1, 0.5f}, 2 * sizeof(float)) : NULL;
  return paint(drawing);
}

static void test_the_pieces_of_a_stroke_have_one_coat(void) {
  for (int round = 0; round < 6; round++) {
    IbStyle style = {.color = ib_color_scale(red, 0.5f),
                     .pen = {.width = round % 2 ? 6 : 20, .softness = round / 2 == 1}};
    g_autoptr(IbPixels) frame = paint_pieces(style, round / 2 == 2, 50);
    for (int x = 105; x < 295; x++)
      assert_near(color_at(frame, x, 100).a, 0.5, 0.01);
  }
}

static void test_the_pieces_of_a_stroke_keep_their_depths(void) {
  IbStyle style = {.color = ib_color_scale(red, 0.5f), .pen.width = 10};
  for (int x = 140; x <= 260; x += 60) {
    g_autoptr(IbPixels) frame = paint_pieces(style, FALSE, x);
    IbColor wanted = x < 180 ? blue : ib_color_over(style.color, blue);
    assert_near(ib_color_distance(color_at(frame, x, 100), wanted), 0, 0.01);
  }
}

static void test_pressure_is_width_in_one_coat(void) {
  g_autoptr(IbDrawing) drawing = ib_drawing_new();
  IbDrawnStroke *drawn =
      add_drawn(drawing, OPEN(P(100, 100), P(200, 100), P(300, 100)),
                (IbStyle){.color = ib_color_scale(black, 0.5f), .pen.width = 20});
  drawn->pressure = g_memdup2((float[]){0, 2, 0}, 3 * sizeof(float));
  g_autoptr(IbPixels) frame = paint(drawing);
  assert_near(total_alpha(frame), 0.5 * 4000, 80);
  assert_near(color_at(frame, 200, 100).a, 0.5, 0.01);
  assert_near(color_at(frame, 200, 117).a, 0.5, 0.01);
  g_assert_cmpfloat(color_at(frame, 125, 108).a, ==, 0);
}

static void test_a_drawings_opacity_applies_to_it_as_one(void) {
  g_autoptr(IbDrawing) drawing = ib_drawing_new();
  add_drawn(drawing, bar(100), (IbStyle){.color = red, .pen.width = 10});
  add_drawn(drawing, OPEN(P(200, 50), P(200, 150)), (IbStyle){.color = blue, .pen.width = 10});
  drawing->opacity = 0.5f;
  g_autoptr(IbPixels) frame = paint(drawing);
  assert_near(ib_color_distance(color_at(frame, 200, 100), ib_color_scale(blue, 0.5f)), 0, 0.01);
}

static void test_a_vanishing_alpha_spoils_no_pixel(void) {
  g_autoptr(IbDrawing) drawing = ib_drawing_new();
  add_drawn(drawing, bar(100), (IbStyle){.color = red, .pen.width = 10});
  add_drawn(drawing, bar(100), (IbStyle){.color = ib_color_scale(blue, 1e-40f), .pen.width = 10});
  g_autoptr(IbPixels) frame = paint(drawing);
  assert_near(ib_color_distance(color_at(frame, 200, 100), red), 0, 0.01);
}

static void test_layers_composite_in_linear_light(void) {
  IbSnapshot *image = still(bar(100));
  add_painted(image, "sky (still)", (IbRect){0, 0, 400, 400}, white);
  g_ptr_array_insert(image->layers, 0, g_ptr_array_steal_index(image->layers, 2));
  add_painted(image, "post (still)", (IbRect){240, 0, 20, 400}, green);
  g_autoptr(IbPixels) frame = in_style(image, "'width': 10, 'color': 'rgba(0, 0, 0, 0.5)'");
  assert_near(*ib_pixels_at(frame, 200, 100), 188, 1.01);
  assert_near(ib_color_distance(color_at(frame, 250, 100), green), 0, 0.01);
}

/* Strokes that run off a canvas which is no whole number of tiles, between still layers. */
static IbAnimation *busy_animation(void) {
  g_autoptr(IbSnapshot) image = ib_snapshot_new(203, 131, babl_format("R'G'B'A u8"));
  add_painted(image, "hill (still)", (IbRect){-5, 60, 150, 90}, ib_color_scale(green, 0.7f));
  for (int k = 0; k < 2; k++) {
    IbPath *path = add_key(image, k ? "b" : "a", circle(P(20 + 170 * k, 100), 35));
    for (int i = 0; i < 4; i++)
      g_ptr_array_add(path->curves,
                      random_curve(P(random_between(0, 200), random_between(0, 130)), 80));
  }
  add_painted(image, "mist (still)", (IbRect){90, 20, 200, 50}, ib_color_scale(white, 0.4f));
  set_document(image, "'keys': [{'layer': 'a', 'inbetweens': 10}], "
                      "'styles': [{'path': 'a', 'fill': '#ff880080', 'softness': 2}]");
  return animate(image, NULL);
}

static void assert_patches_make(const IbBackground *background, const GPtrArray *patches,
                                const IbPixels *whole) {
  g_autoptr(IbPixels) frame = ib_pixels_new(background->rect, background->format);
  ib_pixels_paste(frame, background->empty);
  for (guint i = 0; i < patches->len; i++) {
    g_assert_true(ib_rect_covers(background->rect, ((IbPixels *)patches->pdata[i])->rect));
    ib_pixels_paste(frame, patches->pdata[i]);
  }
  g_assert_true(ib_pixels_equal(frame, whole));
}

static void test_patches_make_the_whole_frame_at_any_thread_count(void) {
  g_autoptr(IbAnimation) animation = busy_animation();
  g_autoptr(IbBackground) background = ib_background_new(ib_plan_stills(animation->plan));
  const IbTiming *timing = ib_plan_timing(animation->plan);
  g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < timing->frames->len; i++)
    g_array_append_val(frames, i);

  static const IbPipelineOptions options[] = {
      {1, 8, 8, NULL, 0, FALSE}, {2, 128, 64, NULL, 0, TRUE}, {7, 32, 16, NULL, 0, TRUE}};
  for (gsize o = 0; o < G_N_ELEMENTS(options); o++) {
    g_autoptr(IbPipeline) pipeline =
        ib_pipeline_new(animation->plan, background, frames, options[o]);
    for (guint i = 0; i < frames->len; i++) {
      g_autoptr(IbRendered) rendered = ib_pipeline_next(pipeline);
      g_autoptr(IbPixels) whole = render(animation, ib_timing_frame(timing, i)->position);
      assert_patches_make(background, rendered->patches, whole);
    }
    g_assert_null(ib_pipeline_next(pipeline));
  }

  /* One that is dropped halfway must neither hang nor leak. */
  g_autoptr(IbPipeline) dropped = ib_pipeline_new(animation->plan, background, frames, options[2]);
  ib_rendered_free(ib_pipeline_next(dropped));
}

static void test_a_larger_frame_has_sharp_strokes(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(100));
  add_key(image, "b", bar(200));
  IbSettings settings = ib_settings_default();
  settings.stroke_width = 4;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  IbRect size = {0, 0, 1200, 1200};
  g_autoptr(IbBackground) background =
      ib_background_new_sized(ib_plan_stills(animation->plan), size);
  g_autoptr(IbPainter) painter = ib_painter_new(background, 8, 8);
  g_autoptr(IbDrawList) list = ib_plan_frame_sized(animation->plan, 0, size);
  g_autoptr(IbPixels) frame = ib_painter_frame(painter, list);
  for (int y = 290; y < 310; y++)
    assert_near(color_at(frame, 850, y).a, y >= 294 && y < 306, 0.01);
}

static void test_a_stroke_may_cross_a_very_wide_canvas(void) {
  IbSnapshot *image = still(OPEN(P(0, 8), P(40000, 8)));
  image->canvas = (IbRect){0, 0, 40000, 16};
  g_autoptr(IbPixels) frame = in_style(image, "'width': 4");
  assert_near(total_alpha(frame), 160000, 10);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/render/caps", test_caps);
  g_test_add_func("/render/joins", test_joins);
  g_test_add_func("/render/a-sharp-miter-is-not-clipped", test_a_sharp_miter_is_not_clipped);
  g_test_add_func("/render/a-dot-is-drawn", test_a_dot_is_drawn);
  g_test_add_func("/render/holes-stay-holes", test_holes_stay_holes);
  g_test_add_func("/render/soft-ink-keeps-its-amount", test_soft_ink_keeps_its_amount);
  g_test_add_func("/render/translucent-ink-darkens-only-where-strokes-cross",
                  test_translucent_ink_darkens_only_where_strokes_cross);
  g_test_add_func("/render/pieces-have-one-coat", test_the_pieces_of_a_stroke_have_one_coat);
  g_test_add_func("/render/pieces-keep-their-depths",
                  test_the_pieces_of_a_stroke_keep_their_depths);
  g_test_add_func("/render/pressure-is-width-in-one-coat", test_pressure_is_width_in_one_coat);
  g_test_add_func("/render/a-drawings-opacity-applies-to-it-as-one",
                  test_a_drawings_opacity_applies_to_it_as_one);
  g_test_add_func("/render/a-vanishing-alpha-spoils-no-pixel",
                  test_a_vanishing_alpha_spoils_no_pixel);
  g_test_add_func("/render/layers-composite-in-linear-light",
                  test_layers_composite_in_linear_light);
  g_test_add_func("/render/patches-make-the-whole-frame-at-any-thread-count",
                  test_patches_make_the_whole_frame_at_any_thread_count);
  g_test_add_func("/render/a-larger-frame-has-sharp-strokes",
                  test_a_larger_frame_has_sharp_strokes);
  g_test_add_func("/render/a-stroke-may-cross-a-very-wide-canvas",
                  test_a_stroke_may_cross_a_very_wide_canvas);
  return g_test_run();
}
