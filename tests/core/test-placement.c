/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where tracks are: transforms, routes, parents and advancing laps. */

#include "core/render/raster-cache.h"
#include "tests/core/cartoon.h"
#include "tests/core/paint.h"
#include "tests/core/staging.h"

static void test_a_picture_is_placed_as_if_painted_there(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_picture(image, "a", badge, AT(100, 100));
  g_autoptr(IbAnimation) animation =
      play(image, "{'name': 'a', 'layers': ['a'], 'pivot': [100, 100], 'transforms': [{'time': 0, "
                  "'x': 0, 'angle': 0, 'scale': 1},"
                  "{'time': 1000, 'x': 200, 'y': 100, 'angle': 420, 'scale': [-2.6, 1]}]}");
  g_assert_cmpfloat(picture_error(animation, 0.5, badge, placed(-0.8f, 1, 210, P(200, 200))), <,
                    RESAMPLED);
}

static void test_strokes_are_drawn_afresh(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", OPEN(P(190, 200), P(210, 200)));
  set_document(image, "'styles': [{'path': 'a', 'width': 2}], 'tracks': [{'name': 'a', 'layers': "
                      "['a'], 'transforms': [{'time': 0, 'scale': 10}]}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render_frame(animation, 0);
  assert_near(color_at(frame, 120, 209).a, 1, 0.01);
  assert_near(color_at(frame, 120, 210).a, 0, 0.01);
}

static void test_a_fade_shows_no_overlaps(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(200), OPEN(P(200, 100), P(200, 300)));
  set_document(image, "'styles': [{'path': 'a', 'stroke': 0, 'color': 'red'}], 'tracks': [{'name': "
                      "'a', 'layers': ['a'], 'transforms': [{'time': 0, 'opacity': 0.5}]}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render_frame(animation, 0);
  assert_near(color_at(frame, 200, 200).a, 0.5, 0.01);
}

static IbSnapshot *new_striped_arm(void) {
  IbSnapshot *image = painted_arm();
  for (int x = 100; x < 300; x += 2)
    paint(image->layers->pdata[0], (IbRect){x, 190, 1, 20}, blue);
  add_pose(image, "b", arm(0, 90));
  return image;
}

static void test_a_posed_figure_is_mirrored_and_filtered(void) {
  g_autoptr(IbSnapshot) image = new_striped_arm();
  g_autoptr(IbAnimation) mirrored = play(
      image, "{'name': 'a', 'layers': ['a', 'b'], 'transforms': [{'time': 0, 'scale': [1, -1]}]}");
  g_autoptr(IbPixels) bent = render(mirrored, 1);
  assert_near(color_at(bent, 200, 120).a, 1, 0.01);

  g_autoptr(IbAnimation) shrunk = play(
      image, "{'name': 'a', 'layers': ['a', 'b'], 'transforms': [{'time': 0, 'scale': 0.24}]}");
  g_autoptr(IbPixels) small = render(shrunk, 0.02);
  for (int x = 182; x < 196; x++)
    assert_near(color_at(small, x, 200).r, 0.5, 0.08);
}

static void test_a_moved_film_ends_at_its_edges(void) {
  g_autoptr(IbSnapshot) image = PICTURES(photo, AT(0, 0), AT(30, 0));
  g_autoptr(IbAnimation) animation =
      play(image, "{'name': 'a', 'layers': ['a', 'b'], 'transforms': [{'time': 0, 'scale': 0.5}]}");
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  assert_near(total_alpha(frame), 200 * 200, 400);
}

/* Its nose is blue. */
static IbLayer *add_car(IbSnapshot *image, const char *name, int way) {
  IbLayer *layer = add_painted(image, name, (IbRect){20, 42, 60, 16}, red);
  paint(layer, (IbRect){way > 0 ? 70 : 20, 42, 10, 16}, blue);
  return paint(layer, (IbRect){40, 42, 20, 4}, green);
}

static void test_a_route_orients_and_mirrors(void) {
  for (int way = -1; way <= 1; way += 2) {
    g_autoptr(IbSnapshot) image = new_image();
    add_car(image, "car", way);
    add_path(image, "road",
             OPEN(P(200 - 100 * way, 100), P(200 + 100 * way, 100), P(200 + 100 * way, 300),
                  P(200 - 100 * way, 300)));
    g_autoptr(IbAnimation) animation =
        play(image, "{'name': 'car', 'layers': ['car'], 'transforms': [{'time': 0, 'route': "
                    "'road', 'orient': true}, {'time': 1200}]}");
    g_assert_cmpuint(animation->warnings->len, ==, 0);
    assert_on_frame(animation, 5, blue, P(200 + 25 * way, 100));
    assert_on_frame(animation, 15, blue, P(200 + 100 * way, 225));
    assert_on_frame(animation, 25, blue, P(200 - 25 * way, 300));
    assert_on_frame(animation, 25, green, P(200, 294));
  }
}

static void test_a_drawing_that_faces_its_motion_route_turns_with_it(void) {
  for (int faces = FALSE; faces <= TRUE; faces++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbPoint reach = faces ? P(30, 0) : P(0, 30), ends[] = {P(50, 100), P(350, 300)};
    for (int k = 0; k < 2; k++)
      add_key(image, k ? "b" : "a", OPEN(ib_sub(ends[k], reach), ib_add(ends[k], reach)));
    add_path(image, "a: motion", OPEN(ends[0], P(200, 100), P(200, 300), ends[1]));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(IbDrawing) drawing = drawing_at(animation, 0.5);
    g_assert_cmpfloat(off_by(drawing, OPEN(P(200, 170), P(200, 230))), <, 0.5);
  }
}

static void test_a_child_starts_where_it_is_drawn_on_its_parent(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_block(image, "a 1", red, P(200, 200));
  add_block(image, "a 2", red, P(200, 300));
  add_block(image, "hat", blue, P(200, 170));
  g_autoptr(IbAnimation) animation =
      play(image, "{'name': 'hat', 'layers': ['hat'], 'parents': [{'time': 0, 'track': 'a'}]},"
                  "{'name': 'a', 'layers': ['a 1', 'a 2'], 'transforms': [{'time': 0, 'x': -100}, "
                  "{'time': 1000, 'x': 100}]}");
  assert_on_frame(animation, 0, blue, P(100, 170));
  assert_on_frame(animation, 10, blue, P(180, 210));
}

static IbSnapshot *new_thrower(void) {
  IbSnapshot *image = painted_arm();
  add_pose(image, "b", arm(0, -90));
  add_block(image, "ball", blue, P(320, 200));
  add_path(image, "flight", OPEN(P(205, 80), P(150, 20), P(50, 80)));
  return image;
}

#define THROWER                                                                                    \
  "{'name': 'arm', 'layers': ['a', 'b']}, {'name': 'ball', 'layers': ['ball'], 'parents': ["       \
  "{'time': 0, 'track': 'arm', 'bone': {'stroke': 0, 'anchor': 1}}, {'time': 1000, 'track': "      \
  "null}],"

static void test_a_thrown_track_moves_along_the_canvas(void) {
  g_autoptr(IbSnapshot) image = new_thrower();
  g_autoptr(IbAnimation) keyed =
      play(image, THROWER "'transforms': [{'time': 1000, 'x': 0}, {'time': 2000, 'x': 100}]}");
  assert_on_frame(keyed, 25, blue, P(200, 80));
  assert_on_frame(keyed, 50, blue, P(300, 80));

  g_autoptr(IbAnimation) routed =
      play(image, THROWER "'transforms': [{'time': 1000, 'route': 'flight'}, {'time': 2000}]}");
  assert_on_frame(routed, 0, blue, P(320, 200));
  assert_on_frame(routed, 25, blue, P(200, 80));
  assert_on_frame(routed, 50, blue, P(50, 80));
}

static void test_a_camera_follows_its_parent(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_block(image, "post", blue, P(300, 300));
  add_block(image, "a", red, P(200, 200));
  add_path(image, "camera", CLOSED(P(0, 0), P(400, 0), P(400, 400), P(0, 400)));
  g_autoptr(IbAnimation) animation =
      play(image, "{'name': 'a', 'layers': ['a'], 'transforms': [{'time': 0, 'x': 0}, {'time': "
                  "1000, 'x': 100}]},"
                  "{'name': 'view', 'paths': ['camera'], 'parents': [{'time': 0, 'track': 'a'}], "
                  "'transforms': [{'time': 0, 'scale': 1}, {'time': 1000, 'scale': 0.8}]}");
  assert_on_frame(animation, 25, red, P(200, 200));
  assert_on_frame(animation, 25, blue, P(200, 325));
}

/* Two straight legs from the hip. Each step is 60 pixels, of which the hip is drawn to travel
 * `moves`. */
static IbAnimation *new_walk(float moves) {
  g_autoptr(IbSnapshot) image = new_image();
  for (int k = 0; k < 3; k++) {
    float x = 100 + k * moves, apart = k == 1 ? -30 : 30;
    char name[] = {(char)('a' + k), '\0'};
    add_pose(image, name, OPEN(P(x, 100), P(x, 150), P(x + apart, 240)),
             OPEN(P(x, 150), P(x - apart / 3, 190), P(x - apart, 240)));
  }
  set_document(
      image,
      "'duration': 6000, 'tracks': [{'name': 'w', 'layers': ['a', 'b', 'c'], 'loop': 'advance'}],"
      "'pins': [{'path': 'a: bones', 'stroke': 0, 'anchor': 2}, {'path': 'b: bones', 'stroke': 1, "
      "'anchor': 2}]");
  return animate(image, NULL);
}

static void test_advancing_keeps_feet_planted(void) {
  for (int is_on_the_spot = FALSE; is_on_the_spot <= TRUE; is_on_the_spot++) {
    g_autoptr(IbAnimation) animation = new_walk(is_on_the_spot ? 0 : 60);
    for (int time = 0; time < 6000; time += 130) {
      g_autoptr(IbDrawList) list = ib_plan_at(animation->plan, time);
      const IbDrawing *drawing = ib_draw_list_drawing(list, 0);
      int step = time / 1000;
      IbPoint foot = g_array_index(drawing->bones, IbBone, step % 2 ? 3 : 1).tail;
      assert_at(ib_affine_apply(drawing->transform, foot), P(130 + 60 * step, 240), 0.1);
    }
  }
}

static void test_a_loop_is_drawn_once(void) {
  g_autoptr(IbSnapshot) image = new_striped_arm();
  set_document(image, "'keys': [{'layer': 'a', 'inbetweens': 1}, {'layer': 'b', 'inbetweens': 1}], "
                      "'tracks': [{'name': 'a', "
                      "'layers': ['a', 'b'], 'loop': 'cycle', 'transforms': [{'time': 0, 'x': "
                      "-155}, {'time': 800, 'x': 45}]}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (guint i = 0; i < count_frames(animation); i++) {
    g_autoptr(IbPixels) cached = render_frame(animation, i);
    g_autoptr(IbPixels) direct = render_plan(animation->plan, 40 * i);
    g_assert_cmpfloat(fabs(total_alpha(cached) - total_alpha(direct)), <, 2);
    g_assert_cmpfloat(
        ib_color_distance(color_at(cached, 10 * i + 1, 200), color_at(direct, 10 * i + 1, 200)), <,
        0.02);
  }
  g_autoptr(IbDrawList) list = ib_plan_frame(animation->plan, 0);
  g_assert_cmpuint(ib_raster_cache_count_made(list->rasters), ==, 4);
}

/* The track's keys are "a" and "b". Each frame must be the mirror image of what it was. */
static void assert_mirrors(IbSnapshot *image) {
  g_autoptr(IbAnimation) plain = play(image, "{'name': 'a', 'layers': ['a', 'b']}");
  g_autoptr(IbAnimation) mirrored =
      play(image, "{'name': 'a', 'layers': ['a', 'b'], 'pivot': [200, 0], 'transforms': [{'time': "
                  "0, 'scale': [-1, 1]}]}");
  for (guint i = 0; i < 26; i += 8) {
    g_autoptr(IbPixels) wanted = render_frame(plain, i);
    g_autoptr(IbPixels) got = render_frame(mirrored, i);
    double error = 0;
    for (int y = 0; y < 400; y++)
      for (int x = 0; x < 400; x++)
        error += ib_color_distance(color_at(got, 399 - x, y), color_at(wanted, x, y));
    g_assert_cmpfloat(error, <, 0.02 * total_alpha(wanted));
  }
}

static void test_every_kind_of_painted_motion_is_mirrored(void) {
  Cartoon standing = {.x = 200, .size = 1, .arm = 50, .legs = 20, .outline = 2}, swung = standing;
  swung.arm = -35;
  g_autoptr(IbSnapshot) limbs = cartoons(standing, swung);
  assert_mirrors(limbs);
  g_autoptr(IbSnapshot) copies = PICTURES(badge, AT(100, 100), placed(1, 1, 40, P(250, 200)));
  assert_mirrors(copies);
  g_autoptr(IbSnapshot) redrawn = new_image();
  add_picture(redrawn, "a", badge, AT(100, 100));
  add_picture(redrawn, "b", ball, AT(140, 120));
  assert_mirrors(redrawn);
  g_autoptr(IbSnapshot) guided = PICTURES(plank, AT(100, 100), AT(100, 100));
  add_path(guided, "a", OPEN(P(100, 100), P(150, 100), P(200, 100)));
  add_path(guided, "b", OPEN(P(100, 100), P(150, 100), P(185, 135)));
  assert_mirrors(guided);
}

static void test_a_camera_follows_only_the_position(void) {
  for (int time = 0; time <= 200; time += 200) {
    g_autoptr(IbSnapshot) image = new_image();
    add_block(image, "post", blue, P(350, 300));
    add_block(image, "a", red, P(200, 200));
    add_path(image, "camera", CLOSED(P(0, 0), P(400, 0), P(400, 400), P(0, 400)));
    g_autofree char *tracks = g_strdup_printf(
        "{'name': 'a', 'layers': ['a'], 'transforms': [{'time': 200, 'x': 0, 'angle': 0, 'scale': "
        "1}, {'time': 1000, 'x': 100, 'angle': 70, 'scale': [-2, 0.5]}]},"
        "{'name': 'view', 'paths': ['camera'], 'parents': [{'time': %d, 'track': 'a'}]}",
        time);
    g_autoptr(IbAnimation) animation = play(image, tracks);
    assert_on_frame(animation, 25, red, P(200, 200));
    assert_on_frame(animation, 25, blue, P(250, 300));
  }
}

static void test_a_route_keeps_its_start_until_the_track_is_let_go(void) {
  static const char *const parents[] = {
      "", "{'time': 0, 'track': 'a'}", "{'time': 400, 'track': 'a'}", "{'time': 0, 'track': null}"};
  for (gsize i = 0; i < G_N_ELEMENTS(parents); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_block(image, "a", red, P(50, 100));
    add_block(image, "ball", blue, P(50, 50));
    add_path(image, "way", OPEN(P(150, 300), P(250, 300)));
    g_autofree char *tracks = g_strdup_printf(
        "{'name': 'a', 'layers': ['a']}, {'name': 'ball', 'layers': ['ball'], 'parents': [%s], "
        "'transforms': [{'time': 0, 'route': 'way'}, {'time': 400}]}",
        parents[i]);
    g_autoptr(IbAnimation) animation = play(image, tracks);
    for (guint frame = 0; frame <= 10; frame += 5)
      assert_on_frame(animation, frame, blue, P(150 + 10 * frame, 300));
  }
}

static void test_a_steep_route_keeps_tall_art_upright(void) {
  g_autoptr(IbSnapshot) image = new_image();
  paint(add_painted(image, "a", (IbRect){40, 20, 20, 60}, red), (IbRect){40, 20, 20, 10}, blue);
  add_path(image, "jump", OPEN(P(100, 300), P(120, 100), P(220, 100), P(240, 300)));
  g_autoptr(IbAnimation) animation =
      play(image, "{'name': 'a', 'layers': ['a'], 'transforms': [{'time': 0, 'route': 'jump', "
                  "'orient': true}, {'time': 800}]}");
  assert_on_frame(animation, 10, blue, P(170, 75));
  for (guint i = 0; i <= 20; i++)
    g_assert_cmpfloat(find_color(animation, i, blue).y, <, find_color(animation, i, red).y);
}

static void test_a_flat_parent_picks_up_with_no_jump(void) {
  static const char *const scales[] = {"-1", "[-1, 1]", "[-0.99, 1]"};
  for (gsize i = 0; i < G_N_ELEMENTS(scales); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_block(image, "a", red, P(50, 200));
    add_block(image, "ball", blue, P(70, 50));
    g_autofree char *tracks =
        g_strdup_printf("{'name': 'a', 'layers': ['a'], 'transforms': [{'time': 0, 'x': 0, "
                        "'scale': 1}, {'time': 800, 'x': 200, 'scale': %s}]}, {'name': 'ball', "
                        "'layers': ['ball'], 'parents': [{'time': 400, 'track': 'a'}]}",
                        scales[i]);
    g_autoptr(IbAnimation) animation = play(image, tracks);
    for (guint frame = 9; frame <= 20; frame++)
      assert_on_frame(animation, frame, blue, P(70 + 10 * (MAX(frame, 10) - 10), 50));
  }
}

static void test_a_symmetric_picture_turns_round_a_u_turn(void) {
  g_autoptr(IbSnapshot) image = new_image();
  paint(add_painted(image, "a", (IbRect){70, 92, 60, 16}, red), (IbRect){120, 92, 10, 16}, blue);
  paint(add_painted(image, "b", (IbRect){70, 292, 60, 16}, red), (IbRect){70, 292, 10, 16}, blue);
  g_autoptr(IbAnimation) flipping = animate(image, NULL);
  assert_near(find_color(flipping, 10, blue).y, 180, 0.6);

  add_path(image, "a: motion", OPEN(P(100, 100), P(300, 100), P(300, 300), P(100, 300)));
  g_autoptr(IbAnimation) turning = animate(image, NULL);
  assert_on_frame(turning, 10, blue, P(300, 165));
  assert_on_frame(turning, 20, blue, P(195, 300));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/placement/a-picture-is-placed-as-if-painted-there",
                  test_a_picture_is_placed_as_if_painted_there);
  g_test_add_func("/placement/strokes-are-drawn-afresh", test_strokes_are_drawn_afresh);
  g_test_add_func("/placement/a-fade-shows-no-overlaps", test_a_fade_shows_no_overlaps);
  g_test_add_func("/placement/a-posed-figure-is-mirrored-and-filtered",
                  test_a_posed_figure_is_mirrored_and_filtered);
  g_test_add_func("/placement/a-moved-film-ends-at-its-edges", test_a_moved_film_ends_at_its_edges);
  g_test_add_func("/placement/a-route-orients-and-mirrors", test_a_route_orients_and_mirrors);
  g_test_add_func("/placement/a-drawing-that-faces-its-motion-route-turns-with-it",
                  test_a_drawing_that_faces_its_motion_route_turns_with_it);
  g_test_add_func("/placement/a-child-starts-where-it-is-drawn-on-its-parent",
                  test_a_child_starts_where_it_is_drawn_on_its_parent);
  g_test_add_func("/placement/a-thrown-track-moves-along-the-canvas",
                  test_a_thrown_track_moves_along_the_canvas);
  g_test_add_func("/placement/a-camera-follows-its-parent", test_a_camera_follows_its_parent);
  g_test_add_func("/placement/advancing-keeps-feet-planted", test_advancing_keeps_feet_planted);
  g_test_add_func("/placement/a-loop-is-drawn-once", test_a_loop_is_drawn_once);
  g_test_add_func("/placement/every-kind-of-painted-motion-is-mirrored",
                  test_every_kind_of_painted_motion_is_mirrored);
  g_test_add_func("/placement/a-camera-follows-only-the-position",
                  test_a_camera_follows_only_the_position);
  g_test_add_func("/placement/a-route-keeps-its-start-until-the-track-is-let-go",
                  test_a_route_keeps_its_start_until_the_track_is_let_go);
  g_test_add_func("/placement/a-steep-route-keeps-tall-art-upright",
                  test_a_steep_route_keeps_tall_art_upright);
  g_test_add_func("/placement/a-flat-parent-picks-up-with-no-jump",
                  test_a_flat_parent_picks_up_with_no_jump);
  g_test_add_func("/placement/a-symmetric-picture-turns-round-a-u-turn",
                  test_a_symmetric_picture_turns_round_a_u_turn);
  return g_test_run();
}
