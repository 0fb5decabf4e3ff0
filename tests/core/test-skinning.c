/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/segmentation.h"
#include "core/rig/skin.h"
#include "tests/core/figures.h"

static const IbColor none = {0};

/* Adds the pose "b" and renders it. Takes over the image and the chain. */
static IbPixels *posed(IbSnapshot *image, IbCurve *chain, const IbSettings *settings) {
  add_pose(image, "b", chain);
  g_autoptr(IbAnimation) animation = animate(image, settings);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  ib_snapshot_unref(image);
  return render(animation, 1);
}

static float thickness(const IbPixels *frame, IbPoint through, float degrees) {
  float sum = 0;
  for (int step = -160; step < 160; step++)
    sum += color_near(frame, ib_add(through, heading(step / 4.0f, degrees))).a / 4;
  return sum;
}

/* Noise of every colour and opacity, with gaps, in a few blobs. */
static IbLayer *add_random_art(IbSnapshot *image, const char *name) {
  IbLayer *layer = add_painted(image, name, (IbRect){60, 120, 280, 160}, none);
  for (int blob = 0; blob < 12; blob++) {
    IbRect rect = {g_test_rand_int_range(60, 280), g_test_rand_int_range(120, 240),
                   g_test_rand_int_range(1, 60), g_test_rand_int_range(1, 40)};
    for (int i = 0; i < rect.width * rect.height; i++) {
      guint8 *pixel =
          ib_pixels_at(layer->picture.pixels, rect.x + i % rect.width, rect.y + i / rect.width);
      pixel[3] = blob % 3 == 0 ? 255 : g_test_rand_int_range(0, blob % 3 == 1 ? 256 : 6);
      for (int channel = 0; channel < 3; channel++)
        pixel[channel] = pixel[3] > 0 ? g_test_rand_int_range(0, 256) : 0;
    }
  }
  return layer;
}

static void test_the_rest_pose_changes_no_pixel(void) {
  for (int round = 0; round < 5; round++) {
    g_autoptr(IbSnapshot) image = new_image();
    const IbPixels *art = add_random_art(image, "a")->picture.pixels;
    float upper = random_between(-30, 30), fore = random_between(-90, 90);
    add_bones(image, "a", arm(upper, fore));
    add_pose(image, "b", arm(upper, fore));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(IbPixels) frame = render(animation, 0.37);
    g_assert_cmpint(most_changed(art, frame, art->rect), ==, 0);
    assert_near(total_alpha(frame), total_alpha(art), 1e-6);
  }
}

static void test_moving_all_bones_as_one_loses_nothing(void) {
  for (int round = 0; round < 5; round++) {
    IbSnapshot *image = new_image();
    double before = total_alpha(add_random_art(image, "a")->picture.pixels);
    add_bones(image, "a", arm(0, 0));
    g_autoptr(IbPixels) frame = posed(
        image,
        moved(arm(0, 0), ELBOW, heading(1, random_between(0, 360)), P(random_between(-9, 9), 0.3f)),
        NULL);
    assert_near(total_alpha(frame) / before, 1, 0.01);
  }
}

static void assert_weights_sum_to_one(const IbWeights *weights, guint n) {
  for (guint i = 0; i < n; i++) {
    const float *w = weights[i].weights;
    assert_near(w[0] + w[1] + w[2] + w[3], 1, 1e-5);
    g_assert_true(w[0] >= w[1] && w[1] >= w[2] && w[2] >= w[3] && w[3] >= 0);
  }
}

static void test_weights_sum_to_one(void) {
  for (int round = 0; round < 10; round++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbTexturedMesh *textured = ib_textured_mesh_new(add_random_art(image, "a")->picture.pixels);
    const IbPath *path =
        add_path(image, "p", random_curve(P(200, 200), 200), random_curve(P(200, 200), 150),
                 random_curve(P(random_between(-300, 700), 0), 300));
    g_autoptr(IbSkeleton) skeleton = ib_skeleton_new(path, NULL);
    g_autofree IbBoneFit *fits = ib_bone_fits_measure(textured->mesh, skeleton->bones, skeleton->n);
    g_autofree guint *owners =
        ib_segment_by_bones(textured->mesh, skeleton->bones, fits, skeleton->n);
    g_autofree IbWeights *weights =
        ib_weights_find(&(IbBoneRegions){textured->mesh, skeleton, skeleton->bones, fits, owners});
    assert_weights_sum_to_one(weights, textured->mesh->vertices->len);
    ib_weights_dab(weights, textured->mesh, 1, round % 2, P(200, 200), 80, (round % 3) / 2.0f);
    assert_weights_sum_to_one(weights, textured->mesh->vertices->len);
    ib_textured_mesh_free(textured);
  }
}

static void test_an_elbow_keeps_its_thickness(void) {
  IbSettings linear = ib_settings_default();
  linear.skinning = IB_SKINNING_LINEAR;
  for (int way = -1; way <= 1; way += 2) {
    g_autoptr(IbPixels) kept = posed(painted_arm(), arm(0, way * 90), NULL);
    g_autoptr(IbPixels) pinched = posed(painted_arm(), arm(0, way * 90), &linear);
    assert_near(thickness(kept, ELBOW, -way * 45), 20, 1.5);
    assert_near(thickness(pinched, ELBOW, -way * 45), 14, 1.5);
  }
}

static void test_a_longer_bone_does_not_fatten(void) {
  g_autoptr(IbPixels) frame = posed(painted_arm(), OPEN(SHOULDER, P(230, 200), P(230, 285)), NULL);
  assert_near(thickness(frame, P(150, 200), 90), 20, 0.3);
  assert_near(thickness(frame, P(230, 260), 0), 20, 0.3);
  assert_color(color_at(frame, 230, 283), red);
  assert_color(color_at(frame, 230, 287), none);
}

static void test_no_seams_and_no_dark_fringe(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "a", (IbRect){100, 190, 200, 20}, ib_color_scale(white, 0.5f));
  add_bones(image, "a", arm(0, 0));
  g_autoptr(IbPixels) frame = posed(image, arm(23, 75), NULL);
  guint soft = 0;
  for (const guint8 *pixel = frame->data; pixel < frame->data + 4 * ib_rect_area(frame->rect);
       pixel += 4) {
    g_assert_cmpuint(pixel[3], <=, 128);
    g_assert_true(pixel[3] == 0 || pixel[0] == 255);
    soft += pixel[3] > 10 && pixel[3] < 118;
  }
  g_assert_cmpuint(soft, >, 250);
  g_autoptr(IbCurve) spine = arm(23, 75);
  for (int step = 5; step < 195; step++) {
    IbPoint point = ib_lerp(spine->nodes[step / 100].anchor, spine->nodes[step / 100 + 1].anchor,
                            step % 100 / 100.0f);
    assert_near(color_near(frame, point).a, 0.5, 0.005);
  }
}

/* A body with a thin arm hanging two pixels from its side, joined at the shoulder. */
#define SPINE OPEN(P(150, 300), P(150, 110))
#define HANGING(elbow, hand) OPEN(P(150, 110), P(210, 110), elbow, hand)

static IbLayer *add_body(IbSnapshot *image, gboolean filled) {
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 118, 200}, filled ? red : black);
  paint(layer, (IbRect){200, 120, 2, 180}, none);
  if (!filled) {
    paint(layer, (IbRect){102, 102, 96, 196}, none);
    paint(layer, (IbRect){102, 102, 114, 16}, none);
    paint(layer, (IbRect){204, 102, 12, 196}, none);
  }
  add_bones(image, "a", SPINE, HANGING(P(210, 200), P(210, 295)));
  return layer;
}

static void assert_the_arm_leaves_the_body(IbSnapshot *image, IbColor ink, IbColor ground) {
  add_pose(image, "b", SPINE, HANGING(P(274, 174), P(369, 174)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) before = render(animation, 0);
  g_autoptr(IbPixels) after = render(animation, 1);
  g_assert_cmpint(most_changed(before, after, (IbRect){0, 165, 201, 235}), ==, 0);
  assert_color(color_at(after, 340, 166), ink);
  assert_color(color_at(after, 340, 181), ink);
  assert_color(color_at(after, 203, 250), ground);
  ib_snapshot_unref(image);
}

static void test_an_arm_does_not_drag_the_body(void) {
  for (int filled = FALSE; filled <= TRUE; filled++) {
    IbSnapshot *image = new_image();
    add_body(image, filled);
    assert_the_arm_leaves_the_body(image, filled ? red : black, none);
  }
}

static void test_art_on_paper(void) {
  const IbColor paper = {0.9f, 0.8f, 0.6f, 1};
  IbSnapshot *image = new_image();
  IbLayer *layer = add_painted(image, "a", image->canvas, paper);
  paint(paint(layer, (IbRect){100, 100, 118, 200}, blue), (IbRect){200, 120, 2, 180}, paper);
  add_bones(image, "a", SPINE, HANGING(P(210, 200), P(210, 295)));
  add_pose(image, "a 2", SPINE, HANGING(P(210, 200), P(210, 295)));
  g_autoptr(IbAnimation) resting = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(resting, 0.5);
  g_assert_cmpint(most_changed(frame, layer->picture.pixels, image->canvas), <=, 1);

  g_ptr_array_remove_index(image->layers, 1);
  g_ptr_array_remove_index(image->paths, 1);
  assert_the_arm_leaves_the_body(image, blue, paper);
}

static void test_an_arm_against_the_body_comes_away_whole(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 120, 200}, red);
  paint(layer, (IbRect){200, 120, 20, 180}, white);
  add_bones(image, "a", SPINE, HANGING(P(209, 200), P(211, 295)));
  add_pose(image, "b", SPINE, HANGING(P(300, 111), P(395, 109)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) resting = render(animation, 0);
  g_autoptr(IbPixels) raised = render(animation, 1);

  g_assert_cmpint(most_changed(resting, layer->picture.pixels, layer->picture.pixels->rect), ==, 0);
  g_assert_cmpint(most_changed(resting, raised, (IbRect){0, 170, 194, 230}), ==, 0);
  assert_color(color_at(raised, 350, 110), white);
  assert_color(color_at(raised, 250, 190), none);
  assert_near(total_alpha(raised) / total_alpha(resting), 1, 0.03);
}

static IbColor where_the_hand_crosses(const char *document) {
  g_autoptr(IbSnapshot) image = new_image();
  paint(add_body(image, TRUE), (IbRect){202, 220, 16, 80}, blue);
  add_pose(image, "b", SPINE, HANGING(P(210, 200), P(115, 200)));
  set_document(image, document);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 1);
  return color_at(frame, 140, 200);
}

static void test_depth(void) {
  assert_color(where_the_hand_crosses("'bones': []"), blue);
  assert_color(where_the_hand_crosses(
                   "'bones': [{'path': 'a: bones', 'stroke': 1, 'anchor': 2, 'depth': -1}]"),
               red);
}

static void test_weights_set_by_hand_hold_for_any_mesh(void) {
  for (int large = FALSE; large <= TRUE; large++) {
    IbSnapshot *image = new_image();
    IbLayer *layer = add_painted(
        image, "a", large ? (IbRect){-900, 190, 1200, 1200} : (IbRect){100, 190, 200, 60}, none);
    paint(paint(layer, (IbRect){100, 190, 200, 20}, red), (IbRect){270, 230, 10, 10}, blue);
    add_bones(image, "a", arm(0, 0));
    set_document(image, "'weights': [{'path': 'a: bones', 'stroke': 0, 'anchor': 1, 'x': 275, 'y': "
                        "238, 'radius': 26, 'weight': 0}]");
    g_autoptr(IbPixels) frame = posed(image, arm(0, -90), NULL);
    assert_color(color_at(frame, 275, 235), blue);
    assert_color(color_at(frame, 200, 120), red);
  }
}

static IbLayer *add_child(IbSnapshot *image, IbLayer *group, IbRect rect, IbColor color) {
  add_painted(image, "child", rect, color);
  IbLayer *child = g_ptr_array_steal_index(image->layers, image->layers->len - 1);
  g_ptr_array_add(group->children, child);
  return child;
}

static void test_children_of_a_group_are_pieces(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *group = add_painted(image, "a", (IbRect){100, 100, 100, 200}, red);
  ib_layer_make_group(group);
  add_child(image, group, (IbRect){100, 100, 100, 200}, red);
  add_child(image, group, (IbRect){175, 120, 16, 160}, blue);
  add_child(image, group, (IbRect){140, 240, 20, 20}, green)->visible = FALSE;
  add_child(image, group, (IbRect){120, 150, 8, 8}, white);
  add_bones(image, "a", SPINE, OPEN(P(183, 125), P(183, 200), P(183, 278)));
  add_pose(image, "b", SPINE, OPEN(P(183, 125), P(258, 125), P(336, 125)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 1);
  assert_color(color_at(frame, 300, 125), blue);
  assert_color(color_at(frame, 190, 125), blue);
  assert_color(color_at(frame, 124, 154), white);
  for (int x = 101; x < 200; x += 7)
    assert_color(color_at(frame, x, 250), red);
}

static void test_new_art_is_carried_and_blended(void) {
  g_autoptr(IbSnapshot) image = painted_arm();
  add_painted(image, "b", (IbRect){90, 200, 20, 200}, blue);
  add_bones(image, "b", arm(90, 0));
  add_pose(image, "c", arm(0, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) between = render(animation, 0.5);
  g_autoptr(IbPixels) last = render(animation, 2);
  assert_color(color_near(between, ib_add(SHOULDER, heading(150, 45))),
               ib_color_mix(red, blue, 0.5f));
  assert_near(total_alpha(between), 4000, 20);
  assert_color(color_at(last, 250, 200), blue);
}

static void test_strokes_are_skinned_as_curves(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(190), bar(210), circle(P(320, 200), 18), OPEN(P(150, 200)));
  add_bones(image, "a", arm(0, 0));
  add_pose(image, "b", arm(0, 90));
  set_document(image, "'styles': [{'path': 'a', 'stroke': 2, 'fill': '#0000ff'}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbDrawing) rest = drawing_at(animation, 0);
  g_autoptr(IbDrawing) bent = drawing_at(animation, 1);
  g_assert_cmpfloat(off_by(rest, bar(190)), <, 0.01);
  g_assert_cmpfloat(off_by(bent, circle(P(200, 320), 18)), <, 0.05);

  g_autoptr(IbMeasure) outer = ib_measure_new(ib_drawing_stroke(bent, 0)->line);
  assert_near(ib_distance(ib_measure_point(outer, ib_measure_nearest(outer, ELBOW)), ELBOW), 10,
              0.5);
  assert_at(ib_measure_point(outer, 1), P(210, 300), 0.05);
  g_autoptr(IbPixels) frame = render(animation, 1);
  assert_color(color_at(frame, 200, 320), blue);
}

/* Each stroke is a part, as the editor saves them. Only the spine and one arm have bones, and that
 * arm has a sleeve. */
static void test_limbs_without_bones_hang_on_the_body(void) {
  const IbPoint hips = P(200, 200), neck = P(200, 130), crown = P(200, 80);
  for (int angle = -40; angle <= 50; angle += 10) {
    IbPoint way = heading(1, angle), side = ib_scale(ib_perpendicular(way), -6);
    IbPoint elbow = ib_step(neck, way, 42), hand = ib_step(neck, way, 84);
    IbPoint raised = ib_add(neck, heading(42, angle - 40));
    IbPoint waving = ib_add(raised, heading(42, angle - 90));
    IbCurve *still[] = {OPEN(hips, P(160, 280)), OPEN(hips, P(240, 280)),
                        OPEN(ib_add(neck, P(2, 0)), P(120, 130 + angle / 5.0f)),
                        circle(P(200, 80), 25), OPEN(P(192, 92), P(208, 92))};

    g_autoptr(IbSnapshot) image = new_image();
    add_key(image, "a", OPEN(P(200, 105), hips));
    add_path(image, "a: arm", OPEN(neck, hand));
    add_path(image, "a: sleeve", OPEN(ib_add(ib_step(neck, way, 20), side), ib_add(hand, side)));
    for (gsize i = 0; i < G_N_ELEMENTS(still); i++)
      add_path(image, ((char[]){'a', ':', (char)('p' + i), '\0'}), still[i]);
    add_bones(image, "a", OPEN(hips, neck, crown), OPEN(neck, elbow, hand));
    add_pose(image, "b", OPEN(hips, neck, crown), OPEN(neck, raised, waving));

    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(IbDrawing) posed = drawing_at(animation, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(still); i++)
      g_assert_cmpfloat(off_by(posed, copied(still[i])), <, 0.05);
    const IbLine *sleeve = ib_drawing_stroke(posed, 2)->line;
    assert_near(ib_distance(sleeve->points[sleeve->n - 1], waving), 6, 0.5);
  }
}

static void test_redrawn_strokes_are_carried_and_blended(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(190), circle(P(320, 200), 10));
  add_bones(image, "a", arm(0, 0));
  add_key(image, "b", circle(P(100, 420), 20), OPEN(P(120, 400), P(120, 200)));
  add_bones(image, "b", arm(90, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbDrawing) between = drawing_at(animation, 0.5);
  g_autoptr(IbDrawing) last = drawing_at(animation, 1);
  g_assert_cmpuint(between->strokes->len, ==, 2);
  g_assert_cmpfloat(off_by(between, moved(bar(185), SHOULDER, heading(1, 45), P(0, 0))), <, 0.1);
  g_assert_cmpfloat(off_by(between, circle(ib_add(SHOULDER, heading(220, 45)), 15)), <, 0.1);
  g_assert_cmpfloat(off_by(last, circle(P(100, 420), 20)), <, 0.05);
}

static void test_bare_bones_pose_layers_or_a_family(void) {
  for (int family = FALSE; family <= TRUE; family++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, "Background", image->canvas, white);
    add_painted(image, "arm", (IbRect){100, 190, family ? 200 : 100, 20}, red);
    add_painted(image, family ? "arm-Kopie" : "hand",
                family ? (IbRect){100, 190, 200, 20} : (IbRect){200, 190, 100, 20}, red);
    add_painted(image, "frame (still)", (IbRect){195, 250, 3, 10}, green);
    add_path(image, "Bones", arm(0, 0));
    add_path(image, "Bones-Kopie", arm(0, 90));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(IbPixels) frame = render(animation, 1);
    g_assert_cmpuint(animation->warnings->len, ==, 0);
    g_assert_cmpstr(ib_art_key(lead_of(animation), 1)->item->name, ==,
                    family ? "arm-Kopie" : "Bones-Kopie");
    assert_color(color_at(frame, 200, 280), red);
    assert_color(color_at(frame, 280, 200), white);
    assert_color(color_at(frame, 196, 255), green);
  }
}

static void test_a_cut_out_multiplies_the_backdrop(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "Background", image->canvas, white);
  add_painted(image, "sleeve", (IbRect){100, 190, 100, 20}, blue);
  add_painted(image, "ink", (IbRect){100, 190, 200, 20}, red)->picture.blend =
      in_mode(IB_MODE_MULTIPLY);
  add_path(image, "bones", arm(0, 0));
  add_path(image, "bones copy", arm(0, 90));
  add_path(image, "bones copy 2", arm(0, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 1);
  assert_color(color_at(frame, 200, 280), red);
  assert_color(color_at(frame, 130, 200), black);
}

static void test_paper_under_other_pieces_stays_still(void) {
  const IbColor paper = {0.9f, 0.8f, 0.6f, 1};
  const IbRect limb = {100, 190, 200, 20}, ring = {270, 186, 8, 28};
  for (int grouped = FALSE; grouped <= TRUE; grouped++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, "Background", image->canvas, white);
    IbLayer *layer = paint(add_painted(image, "a", image->canvas, paper), limb, red);
    if (grouped) {
      ib_layer_make_group(layer);
      paint(add_child(image, layer, image->canvas, paper), limb, red);
      add_child(image, layer, ring, blue);
      add_layer(image, "b");
    } else {
      add_painted(image, "ring", ring, blue);
    }
    add_path(image, grouped ? "a: bones" : "bones", arm(0, 0));
    add_path(image, grouped ? "b: bones" : "bones copy", arm(0, 90));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(IbPixels) frame = render(animation, 1);
    assert_color(color_at(frame, 200, 250), red);
    assert_color(color_at(frame, 200, 274), blue);
    assert_color(color_at(frame, 280, 200), paper);
    assert_color(color_at(frame, 390, 10), paper);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/laws/rest-pose", test_the_rest_pose_changes_no_pixel);
  g_test_add_func("/laws/nothing-lost", test_moving_all_bones_as_one_loses_nothing);
  g_test_add_func("/laws/weights-sum", test_weights_sum_to_one);
  g_test_add_func("/skin/elbow", test_an_elbow_keeps_its_thickness);
  g_test_add_func("/skin/stretch", test_a_longer_bone_does_not_fatten);
  g_test_add_func("/warp/seams-and-fringe", test_no_seams_and_no_dark_fringe);
  g_test_add_func("/warp/depth", test_depth);
  g_test_add_func("/weights/arm-and-body", test_an_arm_does_not_drag_the_body);
  g_test_add_func("/weights/tear", test_an_arm_against_the_body_comes_away_whole);
  g_test_add_func("/weights/paper", test_art_on_paper);
  g_test_add_func("/weights/by-hand", test_weights_set_by_hand_hold_for_any_mesh);
  g_test_add_func("/art/group", test_children_of_a_group_are_pieces);
  g_test_add_func("/art/new-pixels", test_new_art_is_carried_and_blended);
  g_test_add_func("/art/strokes", test_strokes_are_skinned_as_curves);
  g_test_add_func("/art/unrigged-limbs", test_limbs_without_bones_hang_on_the_body);
  g_test_add_func("/art/new-strokes", test_redrawn_strokes_are_carried_and_blended);
  g_test_add_func("/art/bare-bones", test_bare_bones_pose_layers_or_a_family);
  g_test_add_func("/art/multiply", test_a_cut_out_multiplies_the_backdrop);
  g_test_add_func("/art/paper-under-pieces", test_paper_under_other_pieces_stays_still);
  return g_test_run();
}
