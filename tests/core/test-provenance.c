/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/alignment.h"
#include "core/provenance/copies.h"
#include "core/provenance/path-fingerprint.h"
#include "core/provenance/recorded-pixels.h"
#include "core/provenance/registration.h"
#include "core/provenance/three-way-merge.h"
#include "tests/core/fixture.h"
#include "tests/core/paint.h"

static const IbRect canvas = {0, 0, 240, 160};

static void fill(IbPixels *pixels, IbRect area, IbColor color) {
  area = ib_rect_intersect(area, pixels->rect);
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      ib_pixels_set(pixels, x, y, 1, &color);
}

static IbPixels *random_boxes(void) {
  IbPixels *pixels = ib_pixels_new(canvas, babl_format("R'G'B'A u8"));
  for (int i = 0; i < 12; i++)
    fill(pixels,
         (IbRect){g_test_rand_int_range(0, 220), g_test_rand_int_range(0, 140),
                  g_test_rand_int_range(5, 60), g_test_rand_int_range(5, 60)},
         (IbColor){random_between(0, 0.5f), random_between(0, 0.5f), random_between(0, 1), 1});
  return pixels;
}

/* A crop or a larger canvas, flipped and turned at random. */
static IbImageChange random_change(void) {
  int margin = g_test_rand_bit() ? 1 : -1;
  IbRect window = {.x = margin * g_test_rand_int_range(1, 40),
                   .y = margin * g_test_rand_int_range(1, 30)};
  window.width = canvas.width - window.x - margin * g_test_rand_int_range(0, 40);
  window.height = canvas.height - window.y - margin * g_test_rand_int_range(0, 30);

  float x = g_test_rand_bit() ? 1 : -1, y = g_test_rand_bit() ? 1 : -1;
  gboolean is_turned = g_test_rand_bit();
  IbRect after = {0, 0, is_turned ? window.height : window.width,
                  is_turned ? window.width : window.height};
  IbAffine turn =
      is_turned ? (IbAffine){.x = P(0, y), .y = P(x, 0)} : (IbAffine){.x = P(x, 0), .y = P(0, y)};
  return (IbImageChange){
      canvas, after,
      .transform = ib_affine_through(turn, ib_rect_centre(window), ib_rect_centre(after))};
}

static IbPixels *changed(const IbPixels *pixels, const IbImageChange *change) {
  IbRect moved = ib_affine_bounds(change->transform, canvas, 0);
  IbPixels *result = ib_pixels_new(ib_rect_intersect(moved, change->after), pixels->format);
  for (int y = 0; y < canvas.height; y++)
    for (int x = 0; x < canvas.width; x++) {
      IbPoint to = ib_affine_apply(change->transform, P(x + 0.5f, y + 0.5f));
      fill(result, (IbRect){(int)floorf(to.x), (int)floorf(to.y), 1, 1}, color_at(pixels, x, y));
    }
  return result;
}

static void test_a_crop_is_recovered_and_hides_no_pixel_of_paint(void) {
  for (int trial = 0; trial < 20; trial++) {
    g_autoptr(IbPixels) before = random_boxes();
    g_autoptr(IbCellGrid) fresh = ib_fingerprint_new(before, canvas);
    g_autoptr(GBytes) stored = ib_fingerprint_save(fresh);
    g_autoptr(IbCellGrid) fingerprint = ib_fingerprint_load(stored, canvas);
    IbImageChange change = random_change();
    g_autoptr(IbPixels) after = changed(before, &change);

    IbAffine found =
        ib_register_frames(&(IbFrameSample){fingerprint, after, change.after}, 1, &change);
    assert_near(ib_affine_distance(found, change.transform, canvas), 0, 1e-3);
    g_assert_true(ib_fingerprint_matches(fingerprint, after, change.after, &change));

    IbRect inner = ib_rect_grow(after->rect, -3);
    fill(after,
         (IbRect){inner.x + g_test_rand_int_range(0, inner.width),
                  inner.y + g_test_rand_int_range(0, inner.height), 1, 1},
         white);
    g_assert_false(ib_fingerprint_matches(fingerprint, after, change.after, &change));
  }
}

static void test_a_damaged_fingerprint_is_none(void) {
  g_autoptr(IbPixels) pixels = random_boxes();
  g_autoptr(IbCellGrid) fingerprint = ib_fingerprint_new(pixels, canvas);
  g_autoptr(GBytes) whole = ib_fingerprint_save(fingerprint);
  for (gsize size = 1; size < g_bytes_get_size(whole); size *= 3) {
    g_autoptr(GBytes) part = g_bytes_new_from_bytes(whole, 0, size);
    g_assert_null(ib_fingerprint_load(part, canvas));
  }
  g_assert_null(ib_fingerprint_load(whole, (IbRect){0, 0, 100, 100}));
  g_assert_null(ib_fingerprint_load(whole, (IbRect){0, 0, 1000, 1000}));
}

static void test_a_path_follows_the_image_or_is_retouched(void) {
  for (int trial = 0; trial < 20; trial++) {
    g_autoptr(IbCurve) curve = random_curve(P(100, 80), 60);
    g_autoptr(GPtrArray) curves = g_ptr_array_new();
    g_ptr_array_add(curves, curve);
    g_autoptr(GBytes) fingerprint = ib_path_fingerprint(curves);
    IbImageChange change = random_change();
    for (IbNode *node = curve->nodes; node < curve->nodes + curve->n; node++) {
      node->in = ib_affine_apply(change.transform, node->in);
      node->anchor = ib_affine_apply(change.transform, node->anchor);
      node->out = ib_affine_apply(change.transform, node->out);
    }
    g_assert_true(ib_path_fingerprint_matches(fingerprint, curves, &change));
    curve->nodes[0].out.x += 0.25f;
    g_assert_false(ib_path_fingerprint_matches(fingerprint, curves, &change));
  }
}

static void test_recorded_pixels_are_read_back_or_refused(void) {
  g_autoptr(IbPixels) pixels = random_boxes();
  g_autofree char *text = ib_recorded_save(pixels);
  g_autoptr(IbRecorded) recorded = ib_recorded_new(text, canvas);
  g_assert_true(ib_pixels_equal(ib_recorded_pixels(recorded), pixels));
  assert_near(
      ib_cell_means_share_kept(ib_recorded_means(recorded), pixels, ib_affine_identity(), canvas),
      1, 1e-4);
  static const IbRect wrong[] = {{0, 0, 0, 4}, {0, 0, 4, 4}, {0, 0, 1 << 20, 1 << 20}};
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_autoptr(IbRecorded) misfit = ib_recorded_new(text, wrong[i]);
    g_assert_null(ib_recorded_means(misfit));
  }
  g_autofree char *start = g_strndup(text, strlen(text) / 2);
  g_autoptr(IbRecorded) damaged = ib_recorded_new(start, canvas);
  g_assert_null(ib_recorded_pixels(damaged));
}

static void test_a_merge_has_both_changes_with_the_copy_on_top(void) {
  for (int trial = 0; trial < 10; trial++) {
    g_autoptr(IbPixels) base = random_boxes();
    g_autoptr(IbPixels) copy = ib_pixels_convert(base, base->format);
    g_autoptr(IbPixels) original = ib_pixels_convert(base, base->format);
    IbRect theirs = {g_test_rand_int_range(90, 110), 60, 20, 30},
           own = {100, g_test_rand_int_range(50, 95), 30, 3};
    fill(original, theirs, red);
    fill(copy, own, white);
    g_autoptr(IbPixels) merged =
        ib_merge_changes(base, copy, ib_affine_identity(), original, ib_affine_identity());
    fill(original, own, white);
    g_autoptr(IbPixels) wanted = ib_pixels_trim(original);
    g_assert_true(ib_pixels_equal(merged, wanted));
  }
}

/* A ball with two small marks, whose outline does not say how it is turned. */
static IbColor marked_ball(IbPoint point) {
  if (ib_distance(point, P(10, 0)) < 2.5f)
    return white;
  return ib_distance(point, P(-4, 9)) < 2 ? red : ball(point);
}

static void test_any_similarity_is_aligned(void) {
  for (int round = 0; round < 24; round++) {
    Shader shader = round % 2 ? badge : marked_ball;
    float size = random_between(1.5f, 3);
    IbAffine from = placed(2, 2, 0, P(200, 200)),
             to = placed(round % 4 < 2 ? size : -size, size, random_between(-180, 180),
                         P(random_between(170, 230), random_between(170, 230)));
    g_autoptr(IbSnapshot) image = PICTURES(shader, from, to);
    IbAlignedPair pair = {((IbLayer *)image->layers->pdata[0])->picture.pixels,
                          ((IbLayer *)image->layers->pdata[1])->picture.pixels};
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof pair);
    g_array_append_val(pairs, pair);
    IbAffine found = ib_affine_then(from, ib_align_pictures(pairs, ib_affine_identity(), NULL));
    g_assert_cmpfloat(ib_affine_distance(found, to, (IbRect){-14, -14, 28, 28}), <, 1.5);
  }
}

static void test_a_record_that_was_cut_short_is_written_again(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "figure", (IbRect){10, 10, 40, 30}, red);
  g_autofree char *origin = NULL, *whole = ib_copies_add(layer, image, &origin);
  for (gsize length = 1; length < strlen(whole); length++) {
    if (whole[length - 1] == '\n')
      continue;
    g_free(layer->item.copies);
    layer->item.copies = g_strndup(whole, length);
    g_autoptr(IbCopies) copies = ib_copies_read(layer);
    g_assert_false(ib_copies_lack_child(copies, &layer->item, &layer->item));
    g_autofree char *from = NULL, *again = ib_copies_add(layer, image, &from);
    g_assert_cmpstr(again, ==, whole);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/provenance/crop", test_a_crop_is_recovered_and_hides_no_pixel_of_paint);
  g_test_add_func("/provenance/damaged", test_a_damaged_fingerprint_is_none);
  g_test_add_func("/provenance/path", test_a_path_follows_the_image_or_is_retouched);
  g_test_add_func("/provenance/recorded", test_recorded_pixels_are_read_back_or_refused);
  g_test_add_func("/provenance/merge", test_a_merge_has_both_changes_with_the_copy_on_top);
  g_test_add_func("/provenance/alignment", test_any_similarity_is_aligned);
  g_test_add_func("/provenance/cut-record", test_a_record_that_was_cut_short_is_written_again);
  return g_test_run();
}
