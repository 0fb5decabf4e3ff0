/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/cycle-pairs.h"

#include "core/strokes/match/match.h"

/* From each stroke to its partner in the next key that has one. */
static GHashTable *link_strokes(const IbTrackArt *art, const GPtrArray *spans) {
  GHashTable *next = g_hash_table_new(NULL, NULL);
  for (guint s = 0; s < spans->len; s++) {
    const IbStrokeSpan *span = spans->pdata[s];
    if (span->keys.last >= art->keys->len || span->keys.first == span->keys.last)
      continue;
    g_autoptr(GArray) matches = ib_match_strokes(art, span->strokes);
    for (guint i = 0; i < matches->len; i++) {
      const IbStroke *const *strokes = g_array_index(matches, IbStrokeMatch, i).strokes;
      if (strokes[0] && strokes[1] && strokes[0] != strokes[1])
        g_hash_table_insert(next, (gpointer)strokes[0], (gpointer)strokes[1]);
    }
  }
  return next;
}

GArray *ib_cycle_pairs(const IbTrackArt *art, const GPtrArray *spans, const IbStrokeSpan *closing) {
  g_autoptr(GHashTable) forced = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < art->forced_pairs->len; i++)
    g_hash_table_add(forced, (gpointer)g_array_index(art->forced_pairs, IbForcedPair, i).from);
  g_autoptr(GHashTable) next = link_strokes(art, spans);
  GArray *pairs = g_array_new(FALSE, FALSE, sizeof(IbForcedPair));
  for (guint i = 0; i < closing->strokes[1]->len; i++) {
    IbForcedPair pair = {.from = closing->strokes[1]->pdata[i],
                         .to = closing->strokes[1]->pdata[i]};
    gboolean is_forced = FALSE;
    for (; g_hash_table_contains(next, pair.from); pair.from = g_hash_table_lookup(next, pair.from))
      is_forced |= g_hash_table_contains(forced, pair.from);
    if (is_forced)
      g_array_append_val(pairs, pair);
  }
  return g_array_append_vals(pairs, art->forced_pairs->data, art->forced_pairs->len);
}
