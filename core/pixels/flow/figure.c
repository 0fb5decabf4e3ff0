/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/figure.h"

#include "core/geom/affine.h"
#include "core/pixels/flow/proxy.h"

/* Differences of colour, out of 255: one that is always a change, and one that never is. Between
 * them, a change is some times the usual difference, which is dither or noise. */
#define MOST_NOISE 36
#define LEAST_NOISE 4
#define NOISE_FACTOR 4

/* Share of the picture that may change over a ground. */
#define MOST_CHANGE 0.6f

/* Gaps in what changes that are bridged, as a share of its size: a flat figure that moves a little
 * changes only along two edges. */
#define BRIDGE 0.08f

/* Colours are counted in bins of this many steps in each channel. */
#define STEPS 12
#define BINS (STEPS * STEPS * STEPS)

/* The odds of a changed pixel being figure in both keys, and of an unchanged one being so. */
#define BOTH_ODDS 0.3f
#define UNCHANGED_ODDS 0.3f

/* The chance from which a pixel is figure. Under a half, since ground that is carried along shows
 * less than a hole does. */
#define LIKELY 0.43f

/* Share of the other key's chance that counts as about as likely. */
#define RIVALRY 0.8f

#define LEARNING_ROUNDS 4

/* Pixels each way over which the evidence of colours is pooled. */
#define POOL 2

/* Share of the pixels round one that must change too, for it to be more than noise. */
#define CROWD 0.16f

/* One key, and what the other has at the same points of the ground. */
typedef struct {
  IbMask *changed;
  IbMask *zone;     /* that, and all that it encloses */
  guint16 *bins[2]; /* of its own colours, and of the other's */
} View;

/* How likely each colour is. */
typedef struct {
  float figure[BINS], ground[BINS];
} Palettes;

static void view_clear(View *view) {
  ib_mask_free(view->changed);
  ib_mask_free(view->zone);
  g_free(view->bins[0]);
  g_free(view->bins[1]);
}

static guint16 bin_of(IbColor look) {
  float most = STEPS - 0.001f;
  return ((int)(look.r * most) * STEPS + (int)(look.g * most)) * STEPS + (int)(look.b * most);
}

/* The mean difference between a pixel and its neighbours. */
static float contrast_at(const IbRaster *raster, int x, int y) {
  IbColor own = ib_color_as_seen(*ib_raster_at(raster, x, y));
  float sum = 0;
  for (int way = -1; way <= 1; way += 2)
    sum += sqrtf(ib_color_miss2(own, ib_color_as_seen(*ib_raster_at(raster, x + way, y)))) +
           sqrtf(ib_color_miss2(own, ib_color_as_seen(*ib_raster_at(raster, x, y + way))));
  return sum / 4;
}

/* Leaves in `changed` how much each pixel differs. */
static View view_of(const IbTexture *own, const IbTexture *other, IbSimilarity pan) {
  IbRect rect = own->pixels->rect;
  gsize area = ib_rect_area(rect), i = 0;
  View view = {ib_mask_new(rect), NULL, {g_new0(guint16, area), g_new0(guint16, area)}};
  const IbRaster *mine = ib_texture_levels(own)->pdata[0],
                 *theirs = ib_texture_levels(other)->pdata[0];
  gboolean is_whole = ib_affine_keeps_grid(ib_affine_of(pan), rect);
  int across = (int)roundf(pan.shift.x), down = (int)roundf(pan.shift.y);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++, i++) {
      IbPoint there = ib_similarity_apply(pan, ib_point(x + 0.5f, y + 0.5f));
      IbColor a = ib_color_as_seen(*ib_raster_at(mine, x, y)), b = a;
      if (ib_texture_depth(other, there) > 0)
        b = ib_color_as_seen(is_whole ? *ib_raster_at(theirs, x + across, y + down)
                                      : ib_raster_sample(theirs, there));
      float miss = sqrtf(ib_color_miss2(a, b));
      /* Resampling blurs edges, and that is no change. */
      if (!is_whole && miss * IB_MASK_FULL > LEAST_NOISE)
        miss -= contrast_at(mine, x, y);
      view.changed->values[i] = (guint8)(IB_MASK_FULL * ib_clamp01(miss));
      view.bins[0][i] = bin_of(a);
      view.bins[1][i] = bin_of(b);
    }
  return view;
}

static void keep_real_changes(IbMask *changed) {
  gsize area = ib_rect_area(changed->rect), counts[IB_MASK_FULL + 1] = {0};
  for (gsize i = 0; i < area; i++)
    counts[changed->values[i]]++;
  int usual = 0;
  for (gsize below = counts[0]; below < area / 2;)
    below += counts[++usual];
  int noise = CLAMP(NOISE_FACTOR * usual, LEAST_NOISE, MOST_NOISE);
  for (gsize i = 0; i < area; i++)
    changed->values[i] = IB_MASK_FULL * (changed->values[i] > noise);

  g_autoptr(IbMask) crowd = ib_mask_copy(changed);
  ib_mask_blur(crowd, POOL);
  for (gsize i = 0; i < area; i++)
    changed->values[i] *= crowd->values[i] > CROWD * IB_MASK_FULL;
}

static int bridge_of(const IbMask *changed) {
  return (int)(BRIDGE * sqrtf(ib_mask_count(changed))) + POOL;
}

static IbMask *zone_of(const IbMask *changed) {
  IbMask *zone = ib_mask_copy(changed);
  int radius = bridge_of(changed);
  ib_mask_grow(zone, radius);
  ib_mask_fill_holes(zone);
  ib_mask_shrink(zone, radius);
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

/* In the view's own key for `which` 0, and in the other for 1. */
static float chance_of_figure(const Palettes *palettes, const View *view, int which, gsize pixel) {
  const float *figure = palettes->figure, *ground = palettes->ground;
  guint own = view->bins[which][pixel], other = view->bins[!which][pixel];
  if (!ib_mask_has(view->changed, pixel))
    return UNCHANGED_ODDS * figure[own] / (UNCHANGED_ODDS * figure[own] + ground[own]);
  float is = figure[own] * (ground[other] + BOTH_ODDS * figure[other]);
  return is / (is + ground[own] * figure[other]);
}

/* By expectation and maximisation. */
static Palettes *learn_palettes(const View views[2]) {
  Palettes *palettes = g_new0(Palettes, 1);
  for (const View *view = views; view < views + 2; view++)
    for (gsize i = 0; i < ib_rect_area(view->zone->rect); i++)
      palettes->ground[view->bins[0][i]] += !ib_mask_has(view->zone, i);
  normalise(palettes->ground);

  for (int round = 0; round < LEARNING_ROUNDS; round++) {
    g_autofree float *counts = g_new0(float, 2 * (gsize)BINS);
    for (int side = 0; side < 2; side++)
      for (gsize i = 0; i < ib_rect_area(views[side].zone->rect); i++)
        if (ib_mask_has(views[side].changed, i))
          counts[side * BINS + views[side].bins[0][i]] +=
              round == 0 ? 1 : chance_of_figure(palettes, &views[side], 0, i);
    for (int bin = 0; bin < BINS; bin++)
      palettes->figure[bin] = sqrtf(counts[bin] * counts[BINS + bin]);
    normalise(palettes->figure);
  }
  return palettes;
}

static IbMask *chances_of(const Palettes *palettes, const View *view, int which) {
  IbMask *chances = ib_mask_new(view->zone->rect);
  for (gsize i = 0; i < ib_rect_area(chances->rect); i++)
    if (ib_mask_has(view->zone, i))
      chances->values[i] = (guint8)(IB_MASK_FULL * chance_of_figure(palettes, view, which, i));
  return chances;
}

/* Where the other key has its figure, bits of ground that share its colours pass for figure too.
 * Each real piece has a place where, all round, this key is about as likely as the other. */
static void drop_lookalikes(IbMask *figure, const Palettes *palettes, const View *view) {
  g_autoptr(IbMask) seeds = chances_of(palettes, view, 0);
  g_autoptr(IbMask) other = chances_of(palettes, view, 1);
  ib_mask_blur(seeds, bridge_of(view->changed));
  ib_mask_blur(other, bridge_of(view->changed));
  for (gsize i = 0; i < ib_rect_area(seeds->rect); i++)
    seeds->values[i] = IB_MASK_FULL * (seeds->values[i] >= RIVALRY * other->values[i]);
  ib_mask_keep_joined(figure, seeds);
}

static IbMask *figure_of(const Palettes *palettes, const View *view) {
  gsize area = ib_rect_area(view->zone->rect);
  IbMask *figure = chances_of(palettes, view, 0);
  g_autoptr(IbMask) pooled = ib_mask_copy(figure);
  ib_mask_blur(pooled, POOL);
  for (gsize i = 0; i < area; i++)
    figure->values[i] = view->zone->values[i] *
                        (figure->values[i] + 2 * pooled->values[i] > 3 * LIKELY * IB_MASK_FULL);
  drop_lookalikes(figure, palettes, view);

  /* What changes inside it, or right on its edge, is part of it whatever its colour. */
  g_autoptr(IbMask) whole = ib_mask_copy(figure);
  ib_mask_fill_holes(whole);
  ib_mask_grow(whole, 1);
  for (gsize i = 0; i < area; i++)
    figure->values[i] |= whole->values[i] & view->changed->values[i];
  return figure;
}

gboolean ib_figures_find(const IbTexture *const textures[2], IbSimilarity pan, IbMask *masks[2]) {
  View views[] = {view_of(textures[0], textures[1], pan),
                  view_of(textures[1], textures[0], ib_similarity_invert(pan))};
  for (int side = 0; side < 2; side++) {
    keep_real_changes(views[side].changed);
    views[side].zone = zone_of(views[side].changed);
  }
  IbRect rect = textures[0]->pixels->rect,
         shared = ib_rect_intersect(ib_affine_bounds(ib_affine_of(ib_similarity_invert(pan)),
                                                     textures[1]->pixels->rect, 0),
                                    rect);
  gboolean has_ground = ib_mask_count(views[0].zone) <= MOST_CHANGE * ib_rect_area(shared);
  masks[0] = masks[1] = NULL;
  if (has_ground) {
    g_autofree Palettes *palettes = learn_palettes(views);
    for (int side = 0; side < 2; side++)
      masks[side] = figure_of(palettes, &views[side]);
    if (ib_mask_count(masks[0]) == 0 || ib_mask_count(masks[1]) == 0)
      for (int side = 0; side < 2; side++)
        g_clear_pointer(&masks[side], ib_mask_free);
  }
  view_clear(&views[0]);
  view_clear(&views[1]);
  return has_ground;
}
