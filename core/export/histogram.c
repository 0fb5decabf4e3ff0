/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/histogram.h"

#include <math.h>
#include <stdlib.h>

/* Levels. A pixel lies in smooth shading if no channel differs by more from its neighbours'. */
#define GENTLE 2

/* A slot's colour is chosen by majority vote (Boyer and Moore), so that a flat area keeps its exact
 * colour among the near ones of its edges. */
typedef struct {
  IbSwatch swatch; /* no weight in a free slot */
  double lead;
} Slot;

struct IbHistogram {
  Slot *slots;
  int bits;
  guint used;
  IbRgb mask; /* the bits that tell colours apart */
};

static guint count_slots(const IbHistogram *histogram) {
  return 1u << histogram->bits;
}

IbHistogram *ib_histogram_new(int bits) {
  IbHistogram *histogram = g_new(IbHistogram, 1);
  *histogram = (IbHistogram){g_new0(Slot, 1u << bits), bits, .mask = 0xffffff};
  return histogram;
}

void ib_histogram_free(IbHistogram *histogram) {
  g_free(histogram->slots);
  g_free(histogram);
}

static inline void count(IbHistogram *histogram, IbSwatch swatch) {
  IbRgb key = swatch.color & histogram->mask;
  guint at = ib_rgb_hash(key, histogram->bits);
  while (histogram->slots[at].swatch.weight > 0 &&
         (histogram->slots[at].swatch.color & histogram->mask) != key)
    at = (at + 1) & (count_slots(histogram) - 1);

  Slot *slot = &histogram->slots[at];
  histogram->used += slot->swatch.weight == 0;
  slot->swatch.weight += swatch.weight;
  slot->swatch.smooth += swatch.smooth;
  slot->lead += slot->swatch.color == swatch.color ? swatch.weight : -swatch.weight;
  slot->swatch.color = slot->lead < 0 ? swatch.color : slot->swatch.color;
  slot->lead = fabs(slot->lead);
}

static void drop_a_bit(IbHistogram *histogram) {
  g_autofree Slot *old = histogram->slots;
  *histogram = (IbHistogram){g_new0(Slot, count_slots(histogram)), histogram->bits,
                             .mask = histogram->mask << 1 & 0xfefefe};
  for (const Slot *slot = old; slot < old + count_slots(histogram); slot++)
    if (slot->swatch.weight > 0)
      count(histogram, slot->swatch);
}

void ib_histogram_add(IbHistogram *histogram, IbSwatch swatch) {
  count(histogram, swatch);
  if (histogram->used > count_slots(histogram) / 2)
    drop_a_bit(histogram);
}

static inline gboolean is_gentle(const guint8 *a, const guint8 *b) {
  return (abs(a[0] - b[0]) <= GENTLE) & (abs(a[1] - b[1]) <= GENTLE) & (abs(a[2] - b[2]) <= GENTLE);
}

void ib_histogram_add_row(IbHistogram *histogram, const IbPixels *frame, int x, int y, int n,
                          const guint16 *weights) {
  const guint8 *pixel = ib_pixels_at(frame, x, y), *above = ib_pixels_at(frame, x, MAX(y - 1, 0));
  IbSwatch run = {0};
  for (int i = 0; i < n; i++, pixel += 4, above += 4) {
    if (weights[i] == 0 || ib_rgb_of(pixel) == IB_NO_RGB)
      continue;
    if (run.weight > 0 && run.color != ib_rgb_of(pixel)) {
      ib_histogram_add(histogram, run);
      run = (IbSwatch){0};
    }
    run.color = ib_rgb_of(pixel);
    run.weight += weights[i];
    run.smooth +=
        weights[i] * (is_gentle(pixel, above) & is_gentle(pixel, x + i > 0 ? pixel - 4 : pixel));
  }
  if (run.weight > 0)
    ib_histogram_add(histogram, run);
}

GArray *ib_histogram_swatches(const IbHistogram *histogram) {
  GArray *swatches = g_array_sized_new(FALSE, FALSE, sizeof(IbSwatch), histogram->used);
  for (guint i = 0; i < count_slots(histogram); i++)
    if (histogram->slots[i].swatch.weight > 0)
      g_array_append_val(swatches, histogram->slots[i].swatch);
  return swatches;
}
