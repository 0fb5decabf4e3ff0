/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/palette.h"

#include <math.h>

#include "core/system/simd.h"

/* A colour bands if this share of its pixels is in smooth shading, and those are on average so many
 * levels away from it. Neighbouring bands then differ by about four levels. */
#define BANDING_SHARE 0.4
#define BANDING_LEVELS 1.2

/* Sums over some swatches. A swatch counts as the square root of its weight, so that a backdrop
 * does not take every colour from the small thing that moves on it. */
typedef struct {
  double weight, sums[3];
} Moments;

/* Swatches that will share a colour, and the best way to cut them in two. */
typedef struct {
  IbSwatch *swatches;
  guint n;
  Moments moments;
  int channel, level; /* those at or below the level go to one side */
  double gain;        /* in squared error; 0 if they cannot be cut */
} Box;

static void add_swatch(Moments *moments, IbSwatch swatch) {
  double weight = sqrt(swatch.weight);
  moments->weight += weight;
  for (int c = 0; c < 3; c++)
    moments->sums[c] += weight * ib_rgb_channel(swatch.color, c);
}

static double gain_of_cut(const Moments *part, const Moments *whole) {
  const int importance[3] = {ib_color_error(1, 0, 0), ib_color_error(0, 1, 0),
                             ib_color_error(0, 0, 1)};
  double rest = whole->weight - part->weight, apart = 0;
  for (int c = 0; c < 3; c++) {
    double step = part->sums[c] / part->weight - (whole->sums[c] - part->sums[c]) / rest;
    apart += importance[c] * step * step;
  }
  return apart * part->weight * rest / whole->weight;
}

static void try_cuts(Box *box, int channel) {
  Moments levels[256] = {0}, below = {0};
  int highest = 0;
  for (guint i = 0; i < box->n; i++) {
    int level = ib_rgb_channel(box->swatches[i].color, channel);
    add_swatch(&levels[level], box->swatches[i]);
    highest = MAX(highest, level);
  }
  for (int level = 0; level < highest; level++) {
    below.weight += levels[level].weight;
    for (int c = 0; c < 3; c++)
      below.sums[c] += levels[level].sums[c];
    double gain = levels[level].weight > 0 ? gain_of_cut(&below, &box->moments) : 0;
    if (gain > box->gain)
      *box = (Box){box->swatches, box->n, box->moments, channel, level, gain};
  }
}

static Box box_around(IbSwatch *swatches, guint n) {
  Box box = {.swatches = swatches, .n = n};
  for (guint i = 0; i < n; i++)
    add_swatch(&box.moments, swatches[i]);
  for (int c = 0; c < 3; c++)
    try_cuts(&box, c);
  return box;
}

/* Leaves one half in `box`, and returns the other. */
static Box cut(Box *box) {
  IbSwatch *swatches = box->swatches;
  guint n = box->n, low = 0;
  for (guint i = 0; i < n; i++) {
    IbSwatch swatch = swatches[i];
    if (ib_rgb_channel(swatch.color, box->channel) > box->level)
      continue;
    swatches[i] = swatches[low];
    swatches[low++] = swatch;
  }
  *box = box_around(swatches, low);
  return box_around(swatches + low, n - low);
}

static int error_of(const IbPalette *palette, int index, IbRgb color) {
  return ib_color_error(palette->channels[0][index] - ib_rgb_channel(color, 0),
                        palette->channels[1][index] - ib_rgb_channel(color, 1),
                        palette->channels[2][index] - ib_rgb_channel(color, 2));
}

static gboolean would_band(const IbPalette *palette, int index, const Box *box, double total) {
  double smooth = 0, error = 0;
  for (guint i = 0; i < box->n; i++) {
    smooth += box->swatches[i].smooth;
    error += box->swatches[i].smooth * error_of(palette, index, box->swatches[i].color);
  }
  return smooth > BANDING_SHARE * total &&
         error > smooth * ib_color_error(1, 1, 1) * BANDING_LEVELS * BANDING_LEVELS;
}

static void add_color(IbPalette *palette, const Box *box, gboolean adds_colors) {
  IbSwatch commonest = {0};
  double total = 0;
  for (guint i = 0; i < box->n; i++) {
    total += box->swatches[i].weight;
    if (box->swatches[i].weight > commonest.weight)
      commonest = box->swatches[i];
  }
  gboolean is_mean = adds_colors && commonest.weight < total / 2;
  for (int c = 0; c < 3; c++)
    palette->channels[c][palette->n] = is_mean
                                           ? (int)lround(box->moments.sums[c] / box->moments.weight)
                                           : ib_rgb_channel(commonest.color, c);
  palette->bands[palette->n] = adds_colors && would_band(palette, palette->n, box, total);
  palette->n++;
}

/* Always cuts where that lessens the squared error most, as in Wu, "Efficient statistical
 * computations for optimal color quantization", 1991. */
IbPalette ib_palette_choose(GArray *swatches, int most, gboolean adds_colors) {
  g_autofree Box *boxes = g_new(Box, most);
  int n = 0;
  boxes[n++] = box_around((IbSwatch *)swatches->data, swatches->len);
  while (n < most) {
    Box *best = boxes;
    for (Box *box = boxes; box < boxes + n; box++)
      best = box->gain > best->gain ? box : best;
    if (best->gain == 0)
      break;
    boxes[n++] = cut(best);
  }

  IbPalette palette = {.is_exact = n >= (int)swatches->len};
  for (int i = 0; i < n; i++)
    add_color(&palette, &boxes[i], adds_colors);
  return palette;
}

/* The index is packed into the low bits of the distance, so the loop is a plain minimum, which the
 * compiler can vectorise. */
IB_SIMD_FUNCTION(int, find_least, (const IbPalette *palette, int red, int green, int blue),
                 (palette, red, green, blue)) {
  int least = G_MAXINT;
  for (int i = 0; i < palette->n; i++) {
    int error = ib_color_error(palette->channels[0][i] - red, palette->channels[1][i] - green,
                               palette->channels[2][i] - blue);
    least = MIN(least, error * IB_PALETTE_SIZE + i);
  }
  return least;
}

int ib_palette_nearest(const IbPalette *palette, const int channels[3]) {
  return find_least(palette, channels[0], channels[1], channels[2]) % IB_PALETTE_SIZE;
}

double ib_palette_error(const IbPalette *palette, const GArray *swatches) {
  double error = 0, total = 0;
  for (guint i = 0; i < swatches->len; i++) {
    IbSwatch swatch = g_array_index(swatches, IbSwatch, i);
    int least = find_least(palette, ib_rgb_channel(swatch.color, 0),
                           ib_rgb_channel(swatch.color, 1), ib_rgb_channel(swatch.color, 2)) /
                IB_PALETTE_SIZE;
    error += sqrt(swatch.weight) * least;
    total += sqrt(swatch.weight);
  }
  return total > 0 ? error / total : 0;
}
