/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/tween-cache.h"


/* The costly part of a tween. It outlives the strokes, so its morphs store numbers from
 * number_strokes() in their `partners.strokes`. */
typedef struct {
  GPtrArray *morphs;
  IbSimilarityTween frame;
  gboolean arcs;
  GArray *contacts, *problems;
} Entry;

/* Maps each IbStroke to its index plus one, so that NULL still means no stroke. */
static GHashTable *number_strokes(const GPtrArray *strokes) {
  GHashTable *numbers = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < strokes->len; i++)
    g_hash_table_insert(numbers, strokes->pdata[i], GUINT_TO_POINTER(i + 1));
  return numbers;
}

static IbDigest add_stroke(IbDigest digest, const IbStroke *stroke, GHashTable *numbers) {
  gpointer relatives[] = {g_hash_table_lookup(numbers, stroke->shape),
                          g_hash_table_lookup(numbers, stroke->outline)};
  IB_DIGEST_ADD(digest, stroke->style);
  IB_DIGEST_ADD(digest, stroke->part);
  IB_DIGEST_ADD(digest, stroke->index);
  IB_DIGEST_ADD(digest, relatives);
  guint counts[] = {ib_stroke_source(stroke)->n, stroke->pressure ? stroke->pressure->len : 0};
  IB_DIGEST_ADD(digest, counts);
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

static void clear_entry(gpointer data) {
  Entry *entry = data;
  g_ptr_array_unref(entry->morphs);
  g_array_unref(entry->contacts);
  g_array_unref(entry->problems);
}

static void release_entry(gpointer entry) {
  g_atomic_rc_box_release_full(entry, clear_entry);
}

static Entry *entry_from_tween(const IbTween *tween, GHashTable *const numbers[2]) {
  Entry *entry = g_atomic_rc_box_new(Entry);
  *entry = (Entry){g_ptr_array_copy(tween->morphs, copy_morph, NULL), tween->frame, tween->arcs,
                   g_array_copy(tween->contacts), g_array_copy(tween->problems)};
  for (guint i = 0; i < entry->morphs->len; i++) {
    const IbStroke **own = ((IbMorph *)entry->morphs->pdata[i])->partners.strokes;
    for (int side = 0; side < 2; side++)
      own[side] = g_hash_table_lookup(numbers[side], own[side]);
  }
  return entry;
}

static IbTween *tween_from_entry(const Entry *entry, GPtrArray *const strokes[2]) {
  GPtrArray *morphs = g_ptr_array_copy(entry->morphs, copy_morph, NULL);
  for (guint i = 0; i < morphs->len; i++) {
    const IbStroke **own = ((IbMorph *)morphs->pdata[i])->partners.strokes;
    for (int side = 0; side < 2; side++)
      own[side] = own[side] ? strokes[side]->pdata[GPOINTER_TO_UINT(own[side]) - 1] : NULL;
  }
  IbTween *tween = g_new(IbTween, 1);
  *tween = (IbTween){.morphs = morphs,
                     .frame = entry->frame,
                     .arcs = entry->arcs,
                     .contacts = g_array_copy(entry->contacts),
                     .problems = g_array_copy(entry->problems),
                     .stacking = ib_stacking_find(morphs),
                     .arrivals = ib_arrivals_find(morphs, entry->contacts)};
  return tween;
}

IbTween *ib_tween_new_cached(const IbTrackArt *art, GPtrArray *const strokes[2]) {
  if (!art->cache)
    return ib_tween_new(art, strokes);
  g_autoptr(GHashTable) from = number_strokes(strokes[0]);
  g_autoptr(GHashTable) to = number_strokes(strokes[1]);
  IbDigest digest = digest_of(art, strokes, (GHashTable *[]){from, to});
  Entry *entry = ib_cache_lookup(art->cache, digest);
  IbTween *tween = entry ? tween_from_entry(entry, strokes) : ib_tween_new(art, strokes);
  if (!entry) {
    entry = entry_from_tween(tween, (GHashTable *[]){from, to});
    ib_cache_insert(art->cache, digest, entry, g_atomic_rc_box_acquire, release_entry);
  }
  release_entry(entry);
  return tween;
}
