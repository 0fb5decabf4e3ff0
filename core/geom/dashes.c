/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/dashes.h"

#include <string.h>

#include "core/geom/point.h"

/* Lengths are kept in this many steps per pixel, as the document and the clipboard write them. */
#define STEPS_PER_PIXEL 1000.0

static float quantize(double length) {
  return (
      float)(round(fmax(fmin(length, IB_MAX_DASH_LENGTH), -IB_MAX_DASH_LENGTH) * STEPS_PER_PIXEL) /
             STEPS_PER_PIXEL);
}

/* The fewest leading lengths that give the whole list when they are repeated. */
static guint shortest_repeat(const float *lengths, guint n) {
  for (guint size = 2; size < n && size <= IB_MAX_DASHES; size += 2)
    if (n % size == 0 && memcmp(lengths, lengths + size, (n - size) * sizeof *lengths) == 0)
      return size;
  return n;
}

IbDashes ib_dashes_new(const float *lengths, guint n, float offset) {
  guint total = n % 2 ? 2 * n : n, count = 0;
  g_autofree float *merged = g_new(float, total);
  double dash = 0;
  for (guint i = 0; i < total; i += 2) {
    float gap = quantize(lengths[(i + 1) % n]);
    if (lengths[i % n] < 0 || gap < 0)
      return (IbDashes){0};
    dash += lengths[i % n];
    if (gap > 0) {
      merged[count++] = quantize(dash);
      merged[count++] = gap;
      dash = 0;
    }
  }
  if (count == 0)
    return (IbDashes){0};

  /* A last dash with no gap after it is the beginning of the first. */
  merged[0] = quantize(merged[0] + dash);
  IbDashes dashes = {.n = MIN(shortest_repeat(merged, count), IB_MAX_DASHES),
                     .offset = quantize(offset + dash)};
  memcpy(dashes.lengths, merged, dashes.n * sizeof *merged);
  return dashes;
}

static double sum_of(const IbDashes *dashes, guint first, guint end) {
  double sum = 0;
  for (guint i = first; i < end; i++)
    sum += dashes->lengths[i];
  return sum;
}

double ib_dashes_period(const IbDashes *dashes) {
  return sum_of(dashes, 0, dashes->n);
}

gboolean ib_dashes_equal(const IbDashes *a, const IbDashes *b, float tolerance) {
  for (guint i = 0; i < a->n; i++)
    if (fabsf(a->lengths[i] - b->lengths[i]) > tolerance)
      return FALSE;
  return a->n == b->n && fabsf(a->offset - b->offset) <= tolerance;
}

IbDashes ib_dashes_scale(const IbDashes *dashes, double factor) {
  IbDashes scaled = {.n = dashes->n, .offset = (float)(dashes->offset * factor)};
  for (guint i = 0; i < dashes->n; i++)
    scaled.lengths[i] = (float)(dashes->lengths[i] * factor);
  return scaled;
}

IbDashes ib_dashes_reverse(const IbDashes *dashes) {
  IbDashes reversed = {.n = dashes->n, .offset = dashes->lengths[0] - dashes->offset};
  for (guint i = 0; i < dashes->n; i++)
    reversed.lengths[i] = dashes->lengths[(dashes->n - i) % dashes->n];
  return reversed;
}

/* Repeats the pattern about `times` times, or as often as there is room for. */
static void repeat(IbDashes *dashes, double times) {
  guint size = dashes->n, most = IB_MAX_DASHES / size;
  dashes->n *= (guint)CLAMP(round(times), 1, most);
  for (guint i = size; i < dashes->n; i++)
    dashes->lengths[i] = dashes->lengths[i - size];
}

/* The middle of the gap at `index`, as a share of the period. */
static double gap_place(const IbDashes *dashes, guint index) {
  return (sum_of(dashes, 0, index) + dashes->lengths[index] / 2) / ib_dashes_period(dashes);
}

/* Gives `sparse` as many gaps as `dense`. Each of its own corresponds to the nearest of those, and
 * the rest are empty, and divide its dashes in the proportions that `dense` has. */
static IbDashes add_empty_gaps(const IbDashes *sparse, const IbDashes *dense) {
  IbDashes split = {.n = dense->n, .offset = sparse->offset};
  for (guint own = 1, first = 0; own < sparse->n; own += 2) {
    guint last = dense->n - (sparse->n - own), gap = own + 1 == sparse->n ? last : first + 1;
    double place = gap_place(sparse, own);
    while (gap < last && gap_place(dense, gap) + gap_place(dense, gap + 2) < 2 * place)
      gap += 2;
    double whole = MAX(sum_of(dense, first, gap + 1), G_MINFLOAT);
    for (guint i = first; i < gap; i += 2)
      split.lengths[i] = (float)(sparse->lengths[own - 1] * sum_of(dense, i, i + 2) / whole);
    split.lengths[gap] = sparse->lengths[own];
    first = gap + 1;
  }
  return split;
}

void ib_dashes_pair(IbDashes pair[2], double stretch) {
  if (pair[0].n == 0 && pair[1].n == 0)
    return;
  for (int side = 0; side < 2; side++)
    if (pair[side].n == 0)
      pair[side] = (IbDashes){2, pair[!side].offset, {(float)ib_dashes_period(&pair[!side])}};

  /* How much coarser the second is, in pixels or in shares of the line, whichever is less. */
  double in_pixels = ib_dashes_period(&pair[1]) / ib_dashes_period(&pair[0]);
  double in_shares = in_pixels / stretch;
  double coarser = CLAMP(1, MIN(in_pixels, in_shares), MAX(in_pixels, in_shares));
  repeat(&pair[0], coarser);
  repeat(&pair[1], 1 / coarser);

  int sparse = pair[1].n < pair[0].n;
  if (pair[0].n != pair[1].n)
    pair[sparse] = add_empty_gaps(&pair[sparse], &pair[!sparse]);
}

IbDashes ib_dashes_mix(const IbDashes *a, const IbDashes *b, float t) {
  if (t == 0 || t == 1 || ib_dashes_equal(a, b, 0))
    return t == 1 ? *b : *a;
  IbDashes pair[2] = {*a, *b};
  ib_dashes_pair(pair, 1);
  IbDashes mixed = {.n = pair[0].n};
  for (guint i = 0; i < mixed.n; i++)
    mixed.lengths[i] = ib_mix(pair[0].lengths[i], pair[1].lengths[i], t);
  double from = pair[0].offset / ib_dashes_period(&pair[0]),
         to = pair[1].offset / ib_dashes_period(&pair[1]);
  mixed.offset = (float)((from + t * remainder(to - from, 1)) * ib_dashes_period(&mixed));
  return mixed;
}
