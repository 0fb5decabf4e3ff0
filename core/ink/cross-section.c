/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/cross-section.h"

#include "core/ink/color.h"

/* Pixels between readings: half the grid's, so that an edge's blur can be measured. */
#define STEP 0.5f

/* Pixels. Ink that runs on further than this is an area, and not a line. */
#define MAX_REACH 128

/* Pixels from the line within which its ink starts: a pencil rounds to the grid. */
#define CORE 1.25f

/* Coats. Less than this is no ink. */
#define TRACE 0.02f

/* Of the strongest reading. Below this the ink is past its plateau, and must keep fading. */
#define SHOULDER 0.8f

/* Of a reading's weight: the most that may be unknown. */
#define UNKNOWN 0.3f

typedef struct {
  float amount, hidden, blind;
} Reading;

/* The last pixel read of each parity in x and y, as the next reading shares most of its four. */
typedef struct {
  gboolean is_set;
  int x, y;
  Reading reading;
} Recent;

static Reading read_pixel(const IbProbe *probe, int x, int y) {
  const IbSpot *spot = ib_ink_sheet_spot(probe->sheet, x, y);
  if (ib_spot_view(spot, probe->coat) > probe->worst)
    return (Reading){.hidden = 1};
  IbShare share = ib_ink_share(spot, probe->color, probe->sheet->tolerance);
  return (Reading){.amount = share.amount, .blind = share.blind};
}

/* Bilinear, so that readings along a line add up to the ink that it crosses. */
static Reading read_at(const IbProbe *probe, IbPoint point, Recent recent[2][2]) {
  int left = (int)floorf(point.x - 0.5f), top = (int)floorf(point.y - 0.5f);
  float across = point.x - 0.5f - left, down = point.y - 0.5f - top;
  Reading sum = {0};
  for (int i = 0; i < 4; i++) {
    int x = left + i % 2, y = top + i / 2;
    Recent *pixel = &recent[y & 1][x & 1];
    if (!pixel->is_set || pixel->x != x || pixel->y != y)
      *pixel = (Recent){TRUE, x, y, read_pixel(probe, x, y)};
    float weight = (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
    sum.amount += weight * pixel->reading.amount;
    sum.hidden += weight * pixel->reading.hidden;
    sum.blind += weight * pixel->reading.blind;
  }
  return sum;
}

IbFlank ib_ink_flank(const IbProbe *probe, IbPoint start, IbPoint direction) {
  float sum = 0, squares = 0, peak = 0, before = 0;
  Recent recent[2][2] = {0};
  for (int i = 0; i < MAX_REACH / STEP; i++) {
    float distance = (i + 0.5f) * STEP;
    Reading reading = read_at(probe, ib_step(start, direction, distance), recent);
    float amount = reading.amount;
    gboolean past_core = distance >= CORE;
    if (reading.hidden > UNKNOWN || (past_core && reading.blind > UNKNOWN))
      break;

    gboolean meets_other_ink = amount < SHOULDER * peak && amount >= before;
    if (past_core && (amount < TRACE || meets_other_ink)) {
      /* Across an edge blurred by s, a(1 - a) adds up to s / sqrt(pi). */
      float blur = peak > 0 ? (sum / peak - squares / (peak * peak)) * sqrtf(IB_PI) : 0;
      return (IbFlank){TRUE, STEP * sum, STEP * blur};
    }
    sum += amount;
    squares += amount * amount;
    peak = MAX(peak, amount);
    before = amount;
  }
  return (IbFlank){0};
}
