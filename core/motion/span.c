/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/motion/span.h"

gboolean ib_span_from(const IbTrackArt *art, guint first,
                      gboolean (*shows)(const IbTrackArt *art, guint index, gconstpointer data),
                      gconstpointer data, IbSpan *span) {
  for (*span = (IbSpan){first, first + 1}; span->last <= ib_art_gaps(art); span->last++)
    if (shows(art, span->last, data))
      return TRUE;
  return FALSE;
}

double ib_span_ease(const IbTrackArt *art, IbSpan span, double share) {
  IbGapSettings gap = ib_art_key(art, span.first)->gap;
  for (guint k = span.first + 1; k < span.last && gap.to < 1; k++)
    gap.to = ib_art_key(art, k)->gap.to;
  return ib_gap_ease(&gap, share);
}

static void clear_junction(gpointer junction) {
  g_array_unref(((IbJunction *)junction)->arriving);
  g_array_unref(((IbJunction *)junction)->leaving);
}

static gboolean holds(const IbTrackArt *art, guint gap) {
  return gap < ib_art_gaps(art) && ib_art_key(art, gap)->gap.easing == IB_EASING_HOLD;
}

/* The motion rests where it turns back, waits, or holds on one side. */
static gboolean stops_at(const IbTrackArt *art, guint key) {
  guint last = art->keys->len - 1;
  gboolean turns_back = art->settings.loop == IB_LOOP_PING_PONG && (key == 0 || key == last);
  return turns_back || (key == 0 && art->times[0] > art->clock.start + IB_TIME_EPSILON) ||
         holds(art, key) || holds(art, key > 0 ? key - 1 : last);
}

GArray *ib_junctions_find(const IbTrackArt *art, const GPtrArray *spans) {
  GArray *junctions = g_array_new(FALSE, FALSE, sizeof(IbJunction));
  g_array_set_clear_func(junctions, clear_junction);
  for (guint k = 0; k < art->keys->len; k++) {
    IbJunction junction = {g_array_new(FALSE, FALSE, sizeof(guint)),
                           g_array_new(FALSE, FALSE, sizeof(guint)), stops_at(art, k)};
    g_array_append_val(junctions, junction);
  }
  for (guint i = 0; i < spans->len; i++) {
    const IbSpan *span = spans->pdata[i];
    if (span->first == span->last)
      continue;
    g_array_append_val(g_array_index(junctions, IbJunction, span->first).leaving, i);
    g_array_append_val(g_array_index(junctions, IbJunction, ib_art_wrap(art, span->last)).arriving,
                       i);
  }
  return junctions;
}
