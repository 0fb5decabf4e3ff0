/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/foreground.h"

#include "core/geom/affine.h"
#include "core/pixels/flow/proxy.h"

/* Colour differences, out of 255: one that is always a change, and one that never is. Between them,
 * the threshold is a multiple of the median difference, which is dither or noise. */
#define MAX_NOISE 36
#define MIN_NOISE 4
#define NOISE_FACTOR 4

/* If more than this share of the picture changes, there is no common background. */
#define MAX_CHANGE 0.6f

/* The radius by which the changed area is closed, as a share of its size. A flat shape that moves a
 * little changes only along two edges. */
#define CLOSING_SHARE 0.08f

/* Colours are counted in bins of this many steps in each channel. */
#define STEPS 12
#define BINS (STEPS * STEPS * STEPS)

/* The prior odds that a changed pixel is foreground in both keys, and that an unchanged one is. */
#define BOTH_ODDS 0.3f
#define UNCHANGED_ODDS 0.3f

/* The probability above which a pixel is foreground. It is under a half, since background that is
 * dragged along is less noticeable than a hole. */
#define MIN_PROBABILITY 0.43f

/* A probability that is at least this share of the other key's counts as about as likely. */
#define MIN_PROBABILITY_RATIO 0.8f

#define EM_ROUNDS 4

/* The radius, in pixels, over which evidence is averaged. */
#define POOL_RADIUS 2

/* A changed pixel is noise unless this share of the pixels round it change too. */
#define MIN_CHANGE_DENSITY 0.16f

/* One key compared with the other at the same points of the background. */
typedef struct {
  IbMask *changed;
  IbMask *zone;     /* `changed`, closed and with its holes filled */
  guint16 *bins[2]; /* each pixel's histogram bin in this key, and in the other */
} Difference;

/* The likelihood of each colour bin. */
typedef struct {
  float foreground[BINS], background[BINS];
} Histograms;

static void difference_clear(Difference *diff) {
  ib_mask_free(diff->changed);
  ib_mask_free(diff->zone);
  g_free(diff->bins[0]);
  g_free(diff->bins[1]);
}

static guint16 bin_of(IbColor color) {
  float most = STEPS - 0.001f;
  return ((int)(color.r * most) * STEPS + (int)(color.g * most)) * STEPS + (int)(color.b * most);
}

/* The mean difference between a pixel and its neighbours. */
static float contrast_at(const IbRaster *raster, int x, int y) {
  IbColor own = ib_color_as_seen(*ib_raster_at(raster, x, y));
  float sum = 0;
  for (int offset = -1; offset <= 1; offset += 2)
    sum += sqrtf(ib_color_miss2(own, ib_color_as_seen(*ib_raster_at(raster, x + offset, y)))) +
           sqrtf(ib_color_miss2(own, ib_color_as_seen(*ib_raster_at(raster, x, y + offset))));
  return sum / 4;
}

/* Leaves the size of each pixel's difference in `changed`, which is not yet thresholded. */
static Difference difference_of(const IbTexture *own, const IbTexture *other, IbSimilarity pan) {
  IbRect rect = own->pixels->rect;
  gsize area = ib_rect_area(rect), i = 0;
  Difference diff = {ib_mask_new(rect), NULL, {g_new0(guint16, area), g_new0(guint16, area)}};
  const IbRaster *own_colors = ib_texture_level(own, 0), *other_colors = ib_texture_level(other, 0);
  gboolean is_whole = ib_affine_keeps_grid(ib_affine_of(pan), rect);
  int across = (int)roundf(pan.shift.x), down = (int)roundf(pan.shift.y);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++, i++) {
      IbPoint there = ib_similarity_apply(pan, ib_point(x + 0.5f, y + 0.5f));
      IbColor a = ib_color_as_seen(*ib_raster_at(own_colors, x, y)), b = a;
      if (ib_texture_depth(other, there) > 0)
        b = ib_color_as_seen(is_whole ? *ib_raster_at(other_colors, x + across, y + down)
                                      : ib_raster_sample(other_colors, there));
      float distance = sqrtf(ib_color_miss2(a, b));
      /* Resampling blurs edges, which must not count as a change. */
      if (!is_whole && distance * IB_MASK_FULL > MIN_NOISE)
        distance -= contrast_at(own_colors, x, y);
      diff.changed->values[i] = (guint8)(IB_MASK_FULL * ib_clamp01(distance));
      diff.bins[0][i] = bin_of(a);
      diff.bins[1][i] = bin_of(b);
    }
  return diff;
}

static void threshold_changes(IbMask *changed) {
  gsize area = ib_rect_area(changed->rect), counts[IB_MASK_FULL + 1] = {0};
  for (gsize i = 0; i < area; i++)
    counts[changed->values[i]]++;
  int median = 0;
  for (gsize below = counts[0]; below < area / 2;)
    below += counts[++median];
  int noise = CLAMP(NOISE_FACTOR * median, MIN_NOISE, MAX_NOISE);
  for (gsize i = 0; i < area; i++)
    changed->values[i] = IB_MASK_FULL * (changed->values[i] > noise);

  g_autoptr(IbMask) density = ib_mask_copy(changed);
  ib_mask_blur(density, POOL_RADIUS);
  for (gsize i = 0; i < area; i++)
    changed->values[i] *= density->values[i] > MIN_CHANGE_DENSITY * IB_MASK_FULL;
}

static int closing_radius(const IbMask *changed) {
  return (int)(CLOSING_SHARE * sqrtf(ib_mask_count(changed))) + POOL_RADIUS;
}

static IbMask *zone_of(const IbMask *changed) {
  IbMask *zone = ib_mask_copy(changed);
  ib_mask_close_and_fill(zone, closing_radius(changed));
  return zone;
}

/* Makes counts into likelihoods, none of which is quite zero. */
static void normalise(float *counts) {
  double total = 1;
  for (int bin = 0; bin < BINS; bin++)
    total += counts[bin];
  for (int bin = 0; bin < BINS; bin++)
    counts[bin] = counts[bin] / total + 0.01f / BINS;
}

/* `which` is 0 for the key that `diff` belongs to, and 1 for the other key. */
static float foreground_probability(const Histograms *histograms, const Difference *diff, int which,
                                    gsize pixel) {
  const float *foreground = histograms->foreground, *background = histograms->background;
  guint own = diff->bins[which][pixel], other = diff->bins[!which][pixel];
  if (!ib_mask_has(diff->changed, pixel))
    return UNCHANGED_ODDS * foreground[own] / (UNCHANGED_ODDS * foreground[own] + background[own]);
  float odds = foreground[own] * (background[other] + BOTH_ODDS * foreground[other]);
  return odds / (odds + background[own] * foreground[other]);
}

/* Learns the background's colours from outside the zones, and the foreground's by
 * expectation-maximisation over the changed pixels. */
static Histograms *learn_histograms(const Difference diffs[2]) {
  Histograms *histograms = g_new0(Histograms, 1);
  for (const Difference *diff = diffs; diff < diffs + 2; diff++)
    for (gsize i = 0; i < ib_rect_area(diff->zone->rect); i++)
      histograms->background[diff->bins[0][i]] += !ib_mask_has(diff->zone, i);
  normalise(histograms->background);

  for (int round = 0; round < EM_ROUNDS; round++) {
    g_autofree float *counts = g_new0(float, 2 * (gsize)BINS);
    for (int side = 0; side < 2; side++)
      for (gsize i = 0; i < ib_rect_area(diffs[side].zone->rect); i++)
        if (ib_mask_has(diffs[side].changed, i))
          counts[side * BINS + diffs[side].bins[0][i]] +=
              round == 0 ? 1 : foreground_probability(histograms, &diffs[side], 0, i);
    for (int bin = 0; bin < BINS; bin++)
      histograms->foreground[bin] = sqrtf(counts[bin] * counts[BINS + bin]);
    normalise(histograms->foreground);
  }
  return histograms;
}

static IbMask *probabilities_of(const Histograms *histograms, const Difference *diff, int which) {
  IbMask *probabilities = ib_mask_new(diff->zone->rect);
  for (gsize i = 0; i < ib_rect_area(probabilities->rect); i++)
    if (ib_mask_has(diff->zone, i))
      probabilities->values[i] =
          (guint8)(IB_MASK_FULL * foreground_probability(histograms, diff, which, i));
  return probabilities;
}

/* Where the other key has its foreground, bits of background with the same colours are mistaken for
 * foreground. A piece is kept only if somewhere in it the neighbourhood is about as likely to be
 * foreground in this key as in the other. */
static void drop_false_positives(IbMask *foreground, const Histograms *histograms,
                                 const Difference *diff) {
  g_autoptr(IbMask) seeds = probabilities_of(histograms, diff, 0);
  g_autoptr(IbMask) other = probabilities_of(histograms, diff, 1);
  ib_mask_blur(seeds, closing_radius(diff->changed));
  ib_mask_blur(other, closing_radius(diff->changed));
  for (gsize i = 0; i < ib_rect_area(seeds->rect); i++)
    seeds->values[i] =
        IB_MASK_FULL * (seeds->values[i] >= MIN_PROBABILITY_RATIO * other->values[i]);
  ib_mask_keep_connected(foreground, seeds);
}

static IbMask *foreground_of(const Histograms *histograms, const Difference *diff) {
  gsize area = ib_rect_area(diff->zone->rect);
  IbMask *foreground = probabilities_of(histograms, diff, 0);
  g_autoptr(IbMask) pooled = ib_mask_copy(foreground);
  ib_mask_blur(pooled, POOL_RADIUS);
  for (gsize i = 0; i < area; i++)
    foreground->values[i] = diff->zone->values[i] * (foreground->values[i] + 2 * pooled->values[i] >
                                                     3 * MIN_PROBABILITY * IB_MASK_FULL);
  drop_false_positives(foreground, histograms, diff);

  /* A changed pixel inside the foreground, or on its edge, belongs to it whatever its colour. */
  g_autoptr(IbMask) whole = ib_mask_copy(foreground);
  ib_mask_fill_holes(whole);
  ib_mask_dilate(whole, 1);
  for (gsize i = 0; i < area; i++)
    foreground->values[i] |= whole->values[i] & diff->changed->values[i];
  return foreground;
}

gboolean ib_foregrounds_find(const IbTexture *const textures[2], IbSimilarity pan,
                             IbMask *masks[2]) {
  Difference diffs[] = {difference_of(textures[0], textures[1], pan),
                        difference_of(textures[1], textures[0], ib_similarity_invert(pan))};
  for (int side = 0; side < 2; side++) {
    threshold_changes(diffs[side].changed);
    diffs[side].zone = zone_of(diffs[side].changed);
  }
  IbRect rect = textures[0]->pixels->rect,
         shared = ib_rect_intersect(ib_affine_bounds(ib_affine_of(ib_similarity_invert(pan)),
                                                     textures[1]->pixels->rect, 0),
                                    rect);
  gboolean has_background = ib_mask_count(diffs[0].zone) <= MAX_CHANGE * ib_rect_area(shared);
  masks[0] = masks[1] = NULL;
  if (has_background) {
    g_autofree Histograms *histograms = learn_histograms(diffs);
    for (int side = 0; side < 2; side++)
      masks[side] = foreground_of(histograms, &diffs[side]);
    if (ib_mask_count(masks[0]) == 0 || ib_mask_count(masks[1]) == 0)
      for (int side = 0; side < 2; side++)
        g_clear_pointer(&masks[side], ib_mask_free);
  }
  difference_clear(&diffs[0]);
  difference_clear(&diffs[1]);
  return has_background;
}
