/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/edges/novelty.h"
#include "core/pixels/layers/articulation.h"
#include "core/pixels/layers/rigid-parts.h"
#include "tests/core/cartoon.h"

#define POSE(...) ((Cartoon){.x = 200, .size = 1, .legs = 20, .outline = 2, __VA_ARGS__})

static IbRaster *as_seen(const IbLayer *layer) {
  const IbPixels *pixels = layer->picture.pixels;
  IbRaster *raster = ib_raster_of(pixels, ib_rect_grow(pixels->rect, 4));
  for (gsize i = 0; i < ib_rect_area(raster->rect); i++)
    raster->colors[i] = ib_color_as_seen(raster->colors[i]);
  return raster;
}

static IbRaster *draw_pose(Cartoon pose) {
  g_autoptr(IbSnapshot) image = new_image();
  return as_seen(add_cartoon(image, "pose", pose));
}

static void test_edgels_lie_on_the_edge(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbPoint centre = P(100.3f, 90.6f);
  g_autoptr(IbRaster) raster = as_seen(add_picture(image, "ball", ball, AT(centre.x, centre.y)));
  g_autoptr(IbEdgeMap) map = ib_edge_map_new(raster);
  g_assert_cmpuint(map->edgels->len, >, 100);
  for (guint i = 0; i < map->edgels->len; i++) {
    IbPoint radius = ib_sub(ib_edgel(map, i)->at, centre);
    assert_near(ib_norm(radius), 20, 0.4);
    g_assert_cmpfloat(fabsf(ib_dot(ib_unit(radius), ib_edgel(map, i)->normal)), >, 0.97);
  }
}

static void test_a_swung_arm_is_a_part_of_its_own(void) {
  for (int round = 0; round < 5; round++) {
    float from = random_between(35, 60), to = -random_between(20, 45);
    g_autoptr(IbRaster) first = draw_pose(POSE(.arm = from));
    g_autoptr(IbRaster) second = draw_pose(POSE(.arm = to));
    g_autoptr(IbEdgeMap) first_edges = ib_edge_map_new(first);
    g_autoptr(IbEdgeMap) second_edges = ib_edge_map_new(second);
    g_autoptr(GArray) parts = ib_rigid_parts_find((IbEdgeMap *[]){first_edges, second_edges}, 1);
    g_assert_cmpuint(parts->len, >=, 2);
    IbSimilarity body = g_array_index(parts, IbRigidPart, 0).map,
                 arm = g_array_index(parts, IbRigidPart, 1).map;
    IbPoint shoulder = P(200, 160);
    assert_at(ib_similarity_apply(body, shoulder), shoulder, 0.2);
    assert_at(ib_similarity_apply(arm, shoulder), shoulder, 1);
    assert_near(glm_deg(ib_angle(arm.turn)), to - from, 1);
  }
}

/* A still body, an arm that turns about the origin, and a hand that turns on the end of it. */
static GArray *posed_arm(float arm, float hand, IbPoint slip) {
  IbPoint origin = P(0, 0), wrist = P(50, 0);
  IbSimilarity upper = ib_similarity_through(TURN(arm), origin, slip),
               lower = ib_similarity_then(ib_similarity_through(TURN(hand), wrist, wrist), upper);
  IbArticulatedPart parts[] = {{ib_similarity_identity(), .parent = -1},
                               {upper, 0, origin, P(25, 0)},
                               {lower, 1, wrist, P(120, 0)}};
  GArray *articulation = g_array_new(FALSE, FALSE, sizeof *parts);
  return g_array_append_vals(articulation, parts, G_N_ELEMENTS(parts));
}

static void test_slips_and_detours_are_measured(void) {
  g_autoptr(GArray) sound = posed_arm(90, 40, P(0, 0));
  assert_near(ib_articulation_slip(sound), 0, 0.01);
  assert_near(ib_articulation_detour(sound), 0, 0.01);
  g_autoptr(GArray) dislocated = posed_arm(90, 40, P(40, 0));
  assert_near(ib_articulation_slip(dislocated), 40, 0.01);
  g_autoptr(GArray) wound = posed_arm(170, 170, P(0, 0));
  g_assert_cmpfloat(ib_articulation_detour(wound), >, 50);
}

static float novel_length(const IbNovelty *novelty, const IbRaster *frame, IbRect within) {
  g_autoptr(GArray) edges = ib_novelty_find(novelty, frame);
  float length = 0;
  for (guint i = 0; i < edges->len; i++) {
    IbEdgeSample edge = g_array_index(edges, IbEdgeSample, i);
    length += ib_rect_has(within, (int)edge.at.x, (int)edge.at.y) ? edge.length : 0;
  }
  return length;
}

static void test_a_hole_is_novel_and_a_new_pose_is_not(void) {
  g_autoptr(IbRaster) first = draw_pose(POSE(.arm = 60));
  g_autoptr(IbRaster) second = draw_pose(POSE(.arm = 30));
  g_autoptr(IbNovelty) novelty = ib_novelty_new((const IbRaster *[]){first, second});
  g_autoptr(IbRaster) frame = draw_pose(POSE(.arm = 45));
  g_assert_cmpfloat(novel_length(novelty, frame, frame->rect), <, 10);

  IbRect hole = {205, 185, 14, 14};
  for (int y = hole.y; y < hole.y + hole.height; y++)
    memset(ib_raster_at(frame, hole.x, y), 0, hole.width * sizeof(IbColor));
  g_assert_cmpfloat(novel_length(novelty, frame, ib_rect_grow(hole, 2)), >, 30);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/edges/edgels-lie-on-the-edge", test_edgels_lie_on_the_edge);
  g_test_add_func("/edges/a-swung-arm-is-a-part-of-its-own", test_a_swung_arm_is_a_part_of_its_own);
  g_test_add_func("/edges/a-hole-is-novel-and-a-new-pose-is-not",
                  test_a_hole_is_novel_and_a_new_pose_is_not);
  g_test_add_func("/edges/slips-and-detours-are-measured", test_slips_and_detours_are_measured);
  return g_test_run();
}
