/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/spacing.h"

static IbSpacedKey *key_at(const GArray *keys, guint index) {
  return &g_array_index(keys, IbSpacedKey, index);
}

/* Follows the keys that are delayed after key `first`, until a gap has made up for the delay. Gives
 * the key that ends the last short gap among them, and returns the greatest delay. */
static double measure_run(const double *times, guint gaps, guint first, double shortest,
                          guint *last) {
  double delay = 0, greatest = 0;
  *last = first + 1;
  for (guint g = first; g < gaps && (g == first || delay > IB_TIME_EPSILON); g++) {
    double shortfall = shortest - (times[g + 1] - times[g]);
    /* A gap with room for two frames can make up for any delay that is allowed. */
    if (shortfall < IB_TIME_EPSILON - shortest)
      break;
    if (shortfall > IB_TIME_EPSILON)
      *last = g + 1;
    delay += shortfall;
    greatest = MAX(greatest, delay);
  }
  return greatest;
}

/* Leaves out the key whose neighbours are closest together. */
static void drop_tightest(GArray *keys) {
  guint tightest = 1;
  for (guint i = 2; i + 1 < keys->len; i++)
    if (key_at(keys, i + 1)->time - key_at(keys, i - 1)->time <
        key_at(keys, tightest + 1)->time - key_at(keys, tightest - 1)->time - IB_TIME_EPSILON)
      tightest = i;
  g_array_remove_index(keys, tightest);
}

GArray *ib_space_keys(const double *times, guint gaps, double end, double shortest) {
  double room = (end - times[0] + IB_TIME_EPSILON) / shortest;
  GArray *keys = g_array_new(FALSE, FALSE, sizeof(IbSpacedKey));
  g_array_append_vals(keys, &(IbSpacedKey){0, times[0]}, 1);
  for (guint first = 0, last; first < gaps; first = last) {
    double delay = measure_run(times, gaps, first, shortest, &last);
    gboolean overruns = last == gaps && keys->len - 1 + last - first > room;
    gboolean is_resampled = overruns || delay > shortest - IB_TIME_EPSILON;
    for (guint k = is_resampled ? last : first + 1; k <= last; k++)
      g_array_append_vals(keys, &(IbSpacedKey){k, times[k]}, 1);
  }
  while (keys->len > 2 && keys->len - 1 > room)
    drop_tightest(keys);

  /* Keys that come too soon are delayed. The last ones have no room for that, so they come
   * early. */
  guint last = keys->len - 1;
  for (guint i = 1; i < last; i++)
    key_at(keys, i)->time = MAX(key_at(keys, i)->time, key_at(keys, i - 1)->time + shortest);
  key_at(keys, last)->time = end;
  for (guint i = last - 1; i > 0; i--)
    key_at(keys, i)->time = MIN(key_at(keys, i)->time, key_at(keys, i + 1)->time - shortest);
  return keys;
}
