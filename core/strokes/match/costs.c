/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/costs.h"

/* Leaving two strokes unmatched costs this many spacings, plus this share of the shorter one's
 * length, since long strokes may move further. */
#define UNMATCHED_SPACINGS 1.4f
#define UNMATCHED_LENGTH 0.8f

/* The residual that even a correct motion leaves, and the share by which a radian of unexpected
 * rotation raises a motion's cost. */
#define NOISE_FLOOR 0.03f
#define TURN_COST 0.5f

/* Another colour costs this many spacings, plus this share of the shorter stroke's length. */
#define STYLE_SPACINGS 2
#define STYLE_LENGTH 0.5f

/* Another colour also adds this many times the geometric cost. */
#define STYLE_FACTOR 3

/* The distinct styles (IbStyle) in a set. */
static GPtrArray *list_styles(const IbStrokeSet *set) {
  GPtrArray *styles = g_ptr_array_new();
  g_autoptr(GHashTable) seen =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  for (guint i = 0; i < set->n; i++) {
    const IbStyle *style = &set->descriptors[i]->stroke->style;
    if (g_hash_table_add(seen, g_bytes_new_static(style, sizeof *style)))
      g_ptr_array_add(styles, (gpointer)style);
  }
  return styles;
}

static void find_style_floors(const IbStrokeSet *set, const IbStrokeSet *other) {
  g_autoptr(GPtrArray) styles = list_styles(other);
  for (guint i = 0; i < set->n; i++) {
    IbStrokeDescriptor *descriptor = set->descriptors[i];
    descriptor->style_floor = G_MAXFLOAT;
    for (guint j = 0; j < styles->len && descriptor->style_floor > 0; j++)
      descriptor->style_floor =
          fminf(descriptor->style_floor,
                ib_style_difference(&descriptor->stroke->style, styles->pdata[j]));
  }
}

IbCosts ib_costs_new(const IbStrokeSet *from, const IbStrokeSet *to) {
  find_style_floors(from, to);
  find_style_floors(to, from);
  return (IbCosts){from, to, 2 * to->radius / sqrtf(MAX(from->n, to->n))};
}

float ib_costs_unmatched(const IbCosts *costs, const IbStrokeDescriptor *a, IbSimilarity warp,
                         const IbStrokeDescriptor *b) {
  return UNMATCHED_SPACINGS * costs->spacing +
         UNMATCHED_LENGTH * MIN(ib_norm(warp.turn) * a->length, b->length);
}

float ib_costs_pair(const IbCosts *costs, const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                    float geometric) {
  float difference = ib_style_difference(&a->stroke->style, &b->stroke->style);
  float needless = MAX(difference - MAX(a->style_floor, b->style_floor), 0);
  return geometric * (1 + STYLE_FACTOR * difference) +
         needless * (STYLE_SPACINGS * costs->spacing + STYLE_LENGTH * MIN(a->length, b->length));
}

float ib_motion_cost(float residual, IbSimilarity whole) {
  float turn = fabsf(ib_angle(whole.turn));
  float log_scale = fabsf(logf(ib_norm(whole.turn)));
  return (residual + NOISE_FLOOR) * (1 + TURN_COST * (turn + log_scale));
}
