/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/ground/foreground.h"

#include <string.h>

#include "core/pixels/ground/difference.h"
#include "core/pixels/ground/grid-cut.h"
#include "core/pixels/ground/inpaint.h"

/* If more than this share of the paint changes, or is foreground, there is no common ground. */
#define MAX_CHANGE 0.6f

/* Colours are counted in bins of this many steps in each channel, and one for transparency. */
#define STEPS 12
#define BINS (STEPS * STEPS * STEPS + 1)

/* The weight of a colour that only one key's foreground has, against one that both have. */
#define ONE_KEY_WEIGHT 0.1f

/* The prior odds that a changed pixel is foreground in both keys, and that any other pixel is. */
#define BOTH_ODDS 0.3f
#define UNCHANGED_ODDS 0.3f

/* Limits to the log-odds of one pixel. An unchanged one is never foreground but for its
 * neighbours. */
#define MAX_EVIDENCE 3
#define MAX_UNSEEN_EVIDENCE 0.5f
#define MAX_UNCHANGED_EVIDENCE (-0.02f)

/* The cost of a pixel's length of border through flat colour, in log-odds, the colour distance
 * of an edge that makes it cheap, and its cost along the sharpest edge. */
#define BORDER_COST 16
#define EDGE 0.06f
#define MIN_BORDER_COST 0.3f

/* The likelihood that a colour gains as ground by continuing the ground round it, and the colour
 * distance within which it does so. */
#define CONTINUATION 0.5f
#define CONTINUATION_REACH 0.03f

/* The changes round a figure that hardly moves may have gaps of twice this many pixels. */
#define CLOSING_RADIUS 6

/* The least share of a piece of foreground that must bear it out. */
#define MIN_SUPPORT 0.03f

/* How many times the colours are learnt and the keys cut. */
#define ROUNDS 3

/* The likelihood of each colour bin. */
typedef struct {
  float foreground[BINS], ground[BINS];
} Histograms;

static guint bin_at(const IbDifference *difference, int key, gsize pixel) {
  IbColor color = ib_difference_color(difference, key, pixel);
  float most = STEPS - 0.001f;
  return color.a < 0.5f ? BINS - 1
                        : ((int)(color.r * most) * STEPS + (int)(color.g * most)) * STEPS +
                              (int)(color.b * most);
}

/* Makes counts into likelihoods, none of which is quite zero. */
static void normalise(float *counts) {
  double total = 1;
  for (int bin = 0; bin < BINS; bin++)
    total += counts[bin];
  for (int bin = 0; bin < BINS; bin++)
    counts[bin] = counts[bin] / total + 0.01f / BINS;
}

/* A figure is in both keys, so a colour is the foreground's mainly as far as both masks have it. */
static Histograms *learn_colors(IbDifference *const differences[2], IbMask *const masks[2]) {
  Histograms *histograms = g_new0(Histograms, 1);
  g_autofree guint *counts = g_new0(guint, 3 * (gsize)BINS);
  for (int side = 0; side < 2; side++)
    for (gsize i = 0; i < ib_rect_area(masks[side]->rect); i++)
      counts[(ib_mask_has(masks[side], i) ? side : 2) * BINS + bin_at(differences[side], 0, i)]++;
  for (int bin = 0; bin < BINS; bin++) {
    histograms->foreground[bin] = sqrtf((float)counts[bin] * counts[BINS + bin]) +
                                  ONE_KEY_WEIGHT * (counts[bin] + counts[BINS + bin]);
    histograms->ground[bin] = counts[2 * BINS + bin];
  }
  histograms->foreground[BINS - 1] = 0;
  normalise(histograms->foreground);
  normalise(histograms->ground);
  return histograms;
}

static float ground_likelihood(const Histograms *histograms, const IbDifference *difference,
                               int key, gsize pixel, IbColor expected) {
  float miss = ib_color_miss2(ib_difference_color(difference, key, pixel), expected);
  return histograms->ground[bin_at(difference, key, pixel)] +
         CONTINUATION / glm_pow2(1 + miss / (CONTINUATION_REACH * CONTINUATION_REACH));
}

/* The log-odds that a pixel is foreground. If it changed, it is so in one key or in both, and
 * `expected` is what the ground round the change suggests there. */
static float evidence_at(const Histograms *histograms, const IbDifference *difference, gsize pixel,
                         IbColor expected) {
  guint own = bin_at(difference, 0, pixel), other = bin_at(difference, 1, pixel);
  float odds = UNCHANGED_ODDS / histograms->ground[own],
        most =
            ib_mask_has(difference->unseen, pixel) ? MAX_UNSEEN_EVIDENCE : MAX_UNCHANGED_EVIDENCE;
  if (ib_mask_has(difference->changed, pixel)) {
    odds = (BOTH_ODDS + ground_likelihood(histograms, difference, 1, pixel, expected) /
                            histograms->foreground[other]) /
           ground_likelihood(histograms, difference, 0, pixel, expected);
    most = MAX_EVIDENCE;
  }
  return glm_clamp(logf(odds * histograms->foreground[own]), -MAX_EVIDENCE, most);
}

/* An edge that the other key has too is the ground's, and is no outline (Sun and others 2006). */
static float border_cost(const IbDifference *difference, gsize first, gsize second) {
  IbColor steps[2];
  for (int key = 0; key < 2; key++)
    steps[key] = ib_color_sub(ib_difference_color(difference, key, second),
                              ib_difference_color(difference, key, first));
  float edge = ib_color_dot(steps[0], steps[0]);
  if (!ib_mask_has(difference->unseen, first))
    edge = MIN(edge, ib_color_miss2(steps[0], steps[1]));
  return MIN_BORDER_COST + BORDER_COST / glm_pow2(1 + edge / (EDGE * EDGE));
}

/* The grid covers the changes, and as much again of what the other key does not show. */
static IbCutGrid *grid_for(const IbDifference *difference) {
  IbRect all = difference->changed->rect, rect = ib_mask_bounds(difference->changed);
  IbRect unseen = ib_rect_intersect(ib_mask_bounds(difference->unseen),
                                    ib_rect_grow(rect, MAX(rect.width, rect.height)));
  IbCutGrid *grid =
      ib_cut_grid_new(ib_rect_intersect(ib_rect_grow(ib_rect_union(rect, unseen), 2), all));
  rect = grid->rect;
  for (int y = 0, i = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++, i++) {
      gsize pixel = ib_rect_index(all, rect.x + x, rect.y + y);
      if (x + 1 < rect.width)
        grid->links[0][i] = border_cost(difference, pixel, pixel + 1);
      if (y + 1 < rect.height)
        grid->links[1][i] = border_cost(difference, pixel, pixel + all.width);
    }
  return grid;
}

/* The ground over a rectangle, as it continues from round the changes. */
static IbRaster *expect_ground(const IbDifference *difference, IbRect rect) {
  IbRaster *expected = ib_raster_new(rect);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      *ib_raster_at(expected, x, y) =
          ib_difference_color(difference, 0, ib_rect_index(difference->changed->rect, x, y));
  g_autoptr(IbMask) hole = ib_mask_crop(difference->changed, rect);
  ib_mask_close_and_fill(hole, CLOSING_RADIUS);
  ib_inpaint(expected, hole);
  return expected;
}

/* Keeps only the connected components that lie partly in `support`. */
static void keep_supported(IbMask *mask, const IbMask *support) {
  guint count;
  g_autofree guint *labels = ib_mask_label(mask, &count);
  g_autofree float *surpluses = g_new0(float, count + 1);
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    surpluses[labels[i]] += ib_mask_has(support, i) - MIN_SUPPORT;
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    mask->values[i] *= surpluses[labels[i]] > 0;
}

static IbMask *cut(IbCutGrid *grid, const IbRaster *expected, const Histograms *histograms,
                   const IbDifference *difference) {
  IbRect all = difference->changed->rect, rect = grid->rect;
  for (int y = rect.y, i = 0; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++, i++)
      grid->gains[i] =
          evidence_at(histograms, difference, ib_rect_index(all, x, y), expected->colors[i]);
  g_autoptr(IbMask) within = ib_grid_cut(grid);
  IbMask *mask = ib_mask_crop(within, all);
  keep_supported(mask, difference->changed);
  return mask;
}

/* The other key's mask at the same points of the ground. */
static IbMask *seen_from(const IbMask *other, IbSimilarity pan) {
  IbMask *mask = ib_mask_new(other->rect);
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    mask->values[i] =
        IB_MASK_FULL * ib_mask_has_point(other, ib_similarity_apply(pan, ib_mask_point(mask, i)));
  return mask;
}

/* Ground that has a figure's colours can be cut out with it, where the other key's figure stands.
 * A true figure also lies somewhere that the other key's does not, unless it shrinks or grows in
 * place. */
static void drop_false_positives(IbMask *own, const IbMask *other) {
  g_autoptr(IbMask) clear = ib_mask_copy(other);
  ib_mask_dilate(clear, 1);
  ib_mask_invert(clear);
  g_autoptr(IbMask) kept = ib_mask_copy(own);
  keep_supported(kept, clear);
  if (ib_mask_count(kept) > 0)
    memcpy(own->values, kept->values, ib_rect_area(own->rect));
}

/* A cut leaves out what is faint or thin, such as the skirt of a glow. Returns a new mask that has
 * the changes which neither key explains, if they adjoin this key's foreground and are nearest to
 * it. */
static IbMask *with_unexplained(const IbMask *own, const IbMask *other, const IbMask *changed) {
  g_autoptr(IbMask) either = ib_mask_copy(own);
  ib_mask_add(either, other);
  g_autofree guint *nearest = ib_mask_nearest(either);
  IbMask *mask = ib_mask_copy(own);
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    mask->values[i] |= changed->values[i] & own->values[nearest[i]];
  ib_mask_keep_connected(mask, own);
  return mask;
}

static gboolean leaves_enough(const IbDifference *difference, const IbMask *mask) {
  gsize paint = 0, taken = 0;
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    if (!ib_mask_has(difference->unseen, i) && ib_difference_color(difference, 0, i).a > 0) {
      paint++;
      taken += ib_mask_has(mask, i);
    }
  return taken <= MAX_CHANGE * paint;
}

static gboolean are_both_filled(IbMask *const masks[2]) {
  return ib_mask_count(masks[0]) > 0 && ib_mask_count(masks[1]) > 0;
}

/* Replaces the masks, which start as the changes, by the foregrounds. */
static void segment(IbDifference *const differences[2], const IbSimilarity pans[2],
                    IbMask *masks[2]) {
  IbCutGrid *grids[] = {grid_for(differences[0]), grid_for(differences[1])};
  IbRaster *expected[] = {expect_ground(differences[0], grids[0]->rect),
                          expect_ground(differences[1], grids[1]->rect)};
  for (int round = 0; round < ROUNDS && are_both_filled(masks); round++) {
    g_autofree Histograms *histograms = learn_colors(differences, masks);
    for (int side = 0; side < 2; side++) {
      ib_mask_free(masks[side]);
      masks[side] = cut(grids[side], expected[side], histograms, differences[side]);
    }
    g_autoptr(IbMask) over_first = seen_from(masks[1], pans[0]),
                      over_second = seen_from(masks[0], pans[1]);
    drop_false_positives(masks[0], over_first);
    drop_false_positives(masks[1], over_second);
  }
  for (int side = 0; side < 2; side++) {
    ib_cut_grid_free(grids[side]);
    ib_raster_free(expected[side]);
  }
}

static void complete(IbDifference *const differences[2], const IbSimilarity pans[2],
                     IbMask *const cuts[2], IbForegrounds *foregrounds) {
  for (int side = 0; side < 2; side++) {
    g_autoptr(IbMask) other = seen_from(cuts[!side], pans[side]);
    foregrounds->masks[side] = with_unexplained(cuts[side], other, differences[side]->changed);
  }
  g_autoptr(IbMask) rest = ib_mask_copy(differences[0]->changed),
                    other = seen_from(foregrounds->masks[1], pans[0]);
  ib_mask_remove(rest, foregrounds->masks[0]);
  ib_mask_remove(rest, other);
  foregrounds->unexplained = ib_mask_count(rest);
}

IbForegrounds *ib_foregrounds_find(const IbTexture *const textures[2], IbSimilarity pan) {
  IbSimilarity pans[] = {pan, ib_similarity_invert(pan)};
  g_autoptr(IbDifference) first = ib_difference_new(textures[0], textures[1], pans[0]);
  if (!leaves_enough(first, first->changed))
    return NULL;
  g_autoptr(IbDifference) second = ib_difference_new(textures[1], textures[0], pans[1]);
  IbDifference *differences[] = {first, second};
  IbMask *cuts[] = {ib_mask_copy(first->changed), ib_mask_copy(second->changed)};
  if (are_both_filled(cuts))
    segment(differences, pans, cuts);

  IbForegrounds *foregrounds = NULL;
  if (leaves_enough(first, cuts[0]) && leaves_enough(second, cuts[1])) {
    foregrounds = g_new0(IbForegrounds, 1);
    foregrounds->changed = foregrounds->unexplained = ib_mask_count(first->changed);
    if (are_both_filled(cuts))
      complete(differences, pans, cuts, foregrounds);
  }
  ib_mask_free(cuts[0]);
  ib_mask_free(cuts[1]);
  return foregrounds;
}

void ib_foregrounds_free(IbForegrounds *foregrounds) {
  ib_mask_free(foregrounds->masks[0]);
  ib_mask_free(foregrounds->masks[1]);
  g_free(foregrounds);
}
