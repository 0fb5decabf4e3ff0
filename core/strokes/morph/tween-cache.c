/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/tween-cache.h"

/* Maps each IbStroke to its index plus one, and back. NULL still means no stroke. */
static GHashTable *number_strokes(const GPtrArray *strokes) {
  GHashTable *numbers = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < strokes->len; i++) {
    g_hash_table_insert(numbers, strokes->pdata[i], GUINT_TO_POINTER(i + 1));
    g_hash_table_insert(numbers, GUINT_TO_POINTER(i + 1), strokes->pdata[i]);
  }
  return numbers;
}

static IbDigest add_stroke(IbDigest digest, const IbStroke *stroke, GHashTable *numbers) {
  gpointer relatives[] = {g_hash_table_lookup(numbers, stroke->shape),
                          g_hash_table_lookup(numbers, stroke->outline)};
  IB_DIGEST_ADD(digest, stroke->style);
  IB_DIGEST_ADD(digest, stroke->part);
  IB_DIGEST_ADD(digest, stroke->index);
  IB_DIGEST_ADD(digest, relatives);
  const IbCurve *curve = ib_stroke_source(stroke);
  guint steps = stroke->pressure ? stroke->pressure->len : 0;
  IB_DIGEST_ADD(digest, steps);
  digest = ib_digest_bytes(digest, curve->nodes, curve->n * sizeof *curve->nodes);
  return ib_digest_line(digest, stroke->line);
}

static IbDigest digest_of(const IbTrackArt *art, GPtrArray *const strokes[2],
                          GHashTable *const numbers[2]) {
  IbDigest digest = ib_digest_new("tween");
  IB_DIGEST_ADD(digest, art->settings.motion);
  IB_DIGEST_ADD(digest, art->settings.pairing);
  for (int side = 0; side < 2; side++) {
    IB_DIGEST_ADD(digest, strokes[side]->len);
    for (guint i = 0; i < strokes[side]->len; i++)
      digest = add_stroke(digest, strokes[side]->pdata[i], numbers[side]);
  }
  for (guint i = 0; i < art->forced_pairs->len; i++) {
    IbForcedPair pair = g_array_index(art->forced_pairs, IbForcedPair, i);
    for (int first = 0; first < 2; first++) {
      gpointer ends[] = {g_hash_table_lookup(numbers[first], pair.from),
                         g_hash_table_lookup(numbers[!first], pair.to)};
      if (!ends[0] == !pair.from && !ends[1] == !pair.to) {
        IB_DIGEST_ADD(digest, first);
        IB_DIGEST_ADD(digest, ends);
        IB_DIGEST_ADD(digest, pair.direction);
      }
    }
  }
  return digest;
}

static gpointer copy_morph(gconstpointer source, gpointer data G_GNUC_UNUSED) {
  IbMorph *morph = g_memdup2(source, sizeof *morph);
  morph->points = g_memdup2(morph->points, morph->n * sizeof *morph->points);
  morph->along = g_memdup2(morph->along, morph->n * sizeof *morph->along);
  return morph;
}

/* A cached tween outlives its strokes, so its morphs hold numbers from number_strokes() in their
 * place. This copies the costly part of a tween, and looks up each stroke or number in `maps`. */
static IbTween copy_tween(const IbTween *tween, GHashTable *const maps[2]) {
  IbTween copy = {.morphs = g_ptr_array_copy(tween->morphs, copy_morph, NULL),
                  .frame = tween->frame,
                  .arcs = tween->arcs,
                  .contacts = g_array_copy(tween->contacts),
                  .borders = g_array_copy(tween->borders),
                  .problems = g_array_copy(tween->problems)};
  for (guint i = 0; i < copy.morphs->len; i++) {
    const IbStroke **own = ((IbMorph *)copy.morphs->pdata[i])->partners.strokes;
    for (int side = 0; side < 2; side++)
      own[side] = g_hash_table_lookup(maps[side], own[side]);
  }
  return copy;
}

static void release_entry(gpointer entry) {
  g_atomic_rc_box_release_full(entry, (GDestroyNotify)ib_tween_clear);
}

IbTween *ib_tween_new_cached(const IbTrackArt *art, GPtrArray *const strokes[2]) {
  if (!art->cache)
    return ib_tween_new(art, strokes);
  g_autoptr(GHashTable) from = number_strokes(strokes[0]);
  g_autoptr(GHashTable) to = number_strokes(strokes[1]);
  GHashTable *const numbers[] = {from, to};
  IbDigest digest = digest_of(art, strokes, numbers);
  IbTween *entry = ib_cache_lookup(art->cache, digest),
          *tween = entry ? g_new(IbTween, 1) : ib_tween_new(art, strokes);
  if (entry) {
    *tween = copy_tween(entry, numbers);
    tween->stacking = ib_stacking_find(tween->morphs);
    tween->arrivals = ib_arrivals_find(tween->morphs, tween->contacts);
  } else {
    *(entry = g_atomic_rc_box_new(IbTween)) = copy_tween(tween, numbers);
    ib_cache_insert(art->cache, digest, entry, g_atomic_rc_box_acquire, release_entry);
  }
  release_entry(entry);
  return tween;
}
