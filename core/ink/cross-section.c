/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/cross-section.h"

#include "core/ink/color.h"

/* The distance between samples: half a pixel, so that an edge's blur can be measured. */
#define STEP 0.5f

/* Ink that continues for more than this many pixels is an area, and not a line. */
#define MAX_WIDTH 128

/* The ink starts within this many pixels of the centre line, since the Pencil rounds to the
 * grid. */
#define CORE_WIDTH 1.25f

/* Less coverage than this is no ink. */
#define MIN_COVERAGE 0.02f

/* Below this fraction of the peak the profile must keep falling, or it has met other ink. */
#define SHOULDER 0.8f

/* The greatest fraction of a sample's bilinear weight that may be hidden or unknown. */
#define MAX_UNKNOWN 0.3f

typedef struct {
  float amount, hidden, unknown;
} Sample;

/* The last pixel that was read for each parity of x and y. Successive samples share most of their
 * four pixels. */
typedef struct {
  gboolean is_set;
  int x, y;
  Sample sample;
} CachedPixel;

static Sample read_pixel(const IbInkProbe *probe, int x, int y) {
  const IbInkPixel *pixel = ib_ink_buffer_pixel(probe->buffer, x, y);
  if (ib_ink_visibility(pixel, probe->op) > probe->worst_visibility)
    return (Sample){.hidden = 1};
  IbInkCoverage inked = ib_ink_coverage(pixel, probe->color, probe->buffer->tolerance);
  return (Sample){.amount = inked.amount, .unknown = inked.unknown};
}

/* Samples bilinearly, so that the samples along a ray sum to the ink that it crosses. */
static Sample sample_at(const IbInkProbe *probe, IbPoint point, CachedPixel cache[2][2]) {
  int left = (int)floorf(point.x - 0.5f), top = (int)floorf(point.y - 0.5f);
  float across = point.x - 0.5f - left, down = point.y - 0.5f - top;
  Sample sum = {0};
  for (int i = 0; i < 4; i++) {
    int x = left + i % 2, y = top + i / 2;
    CachedPixel *cached = &cache[y & 1][x & 1];
    if (!cached->is_set || cached->x != x || cached->y != y)
      *cached = (CachedPixel){TRUE, x, y, read_pixel(probe, x, y)};
    float weight = (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
    sum.amount += weight * cached->sample.amount;
    sum.hidden += weight * cached->sample.hidden;
    sum.unknown += weight * cached->sample.unknown;
  }
  return sum;
}

IbHalfProfile ib_ink_half_profile(const IbInkProbe *probe, IbPoint start, IbPoint direction) {
  float sum = 0, squares = 0, peak = 0, before = 0;
  CachedPixel cache[2][2] = {0};
  for (int i = 0; i < MAX_WIDTH / STEP; i++) {
    float distance = (i + 0.5f) * STEP;
    Sample sample = sample_at(probe, ib_step(start, direction, distance), cache);
    float amount = sample.amount;
    gboolean past_core = distance >= CORE_WIDTH;
    if (sample.hidden > MAX_UNKNOWN || (past_core && sample.unknown > MAX_UNKNOWN))
      break;

    gboolean meets_other_ink = amount < SHOULDER * peak && amount >= before;
    if (past_core && (amount < MIN_COVERAGE || meets_other_ink)) {
      /* Across an edge with a Gaussian blur of s, coverage a has a(1 - a) integrate to s /
       * sqrt(pi). */
      float blur = peak > 0 ? (sum / peak - squares / (peak * peak)) * sqrtf(IB_PI) : 0;
      return (IbHalfProfile){TRUE, STEP * sum, STEP * blur};
    }
    sum += amount;
    squares += amount * amount;
    peak = MAX(peak, amount);
    before = amount;
  }
  return (IbHalfProfile){0};
}
