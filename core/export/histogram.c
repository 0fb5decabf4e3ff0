/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/histogram.h"

#include <math.h>

#define SLOT_BITS 18
#define SLOTS (1u << SLOT_BITS)

/* A slot's colour is chosen by majority vote (Boyer and Moore), so that a flat area keeps its exact
 * colour among the near ones of its edges. */
typedef struct {
  IbSwatch swatch; /* no weight in a free slot */
  double lead;
} Slot;

struct IbHistogram {
  Slot *slots;
  guint used;
  IbRgb mask; /* the bits that tell colours apart */
};

IbHistogram *ib_histogram_new(void) {
  IbHistogram *histogram = g_new(IbHistogram, 1);
  *histogram = (IbHistogram){.slots = g_new0(Slot, SLOTS), .mask = 0xffffff};
  return histogram;
}

void ib_histogram_free(IbHistogram *histogram) {
  g_free(histogram->slots);
  g_free(histogram);
}

static void count(IbHistogram *histogram, IbSwatch swatch) {
  IbRgb key = swatch.color & histogram->mask;
  Slot *slot = &histogram->slots[ib_rgb_hash(key, SLOT_BITS)];
  while (slot->swatch.weight > 0 && (slot->swatch.color & histogram->mask) != key)
    slot = slot + 1 < histogram->slots + SLOTS ? slot + 1 : histogram->slots;

  histogram->used += slot->swatch.weight == 0;
  slot->swatch.weight += swatch.weight;
  slot->lead += slot->swatch.color == swatch.color ? swatch.weight : -swatch.weight;
  if (slot->lead < 0)
    slot->swatch.color = swatch.color;
  slot->lead = fabs(slot->lead);
}

static void drop_a_bit(IbHistogram *histogram) {
  g_autofree Slot *old = histogram->slots;
  *histogram = (IbHistogram){.slots = g_new0(Slot, SLOTS), .mask = histogram->mask << 1 & 0xfefefe};
  for (const Slot *slot = old; slot < old + SLOTS; slot++)
    if (slot->swatch.weight > 0)
      count(histogram, slot->swatch);
}

void ib_histogram_add(IbHistogram *histogram, IbRgb color, double weight) {
  count(histogram, (IbSwatch){color, weight});
  if (histogram->used > SLOTS / 2)
    drop_a_bit(histogram);
}

GArray *ib_histogram_swatches(const IbHistogram *histogram) {
  GArray *swatches = g_array_sized_new(FALSE, FALSE, sizeof(IbSwatch), histogram->used);
  for (const Slot *slot = histogram->slots; slot < histogram->slots + SLOTS; slot++)
    if (slot->swatch.weight > 0)
      g_array_append_val(swatches, slot->swatch);
  return swatches;
}
