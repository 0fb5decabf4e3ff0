/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/tween-cache.h"

#include "core/strokes/morph/holes.h"

/* The costly part of a tween. Its morphs have places (see below) where their strokes were. */
typedef struct {
  GPtrArray *morphs;
  IbSimilarityTween frame;
  gboolean arcs;
  GArray *sites;
} Memory;

/* From each IbStroke to its place: its index on that side, plus one. */
static GHashTable *number_strokes(const GPtrArray *strokes) {
  GHashTable *places = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < strokes->len; i++)
    g_hash_table_insert(places, strokes->pdata[i], GUINT_TO_POINTER(i + 1));
  return places;
}

static IbDigest add_stroke(IbDigest digest, const IbStroke *stroke, GHashTable *places) {
  gpointer relatives[] = {g_hash_table_lookup(places, stroke->shape),
                          g_hash_table_lookup(places, stroke->outline)};
  IB_DIGEST_ADD(digest, stroke->style);
  IB_DIGEST_ADD(digest, stroke->part);
  IB_DIGEST_ADD(digest, stroke->index);
  IB_DIGEST_ADD(digest, relatives);
  return ib_digest_line(digest, stroke->line);
}

static IbDigest digest_of(const IbTrackArt *art, GPtrArray *const strokes[2],
                          GHashTable *const places[2]) {
  IbDigest digest = ib_digest_new("tween");
  IB_DIGEST_ADD(digest, art->settings.motion);
  IB_DIGEST_ADD(digest, art->settings.pairing);
  for (int side = 0; side < 2; side++) {
    IB_DIGEST_ADD(digest, strokes[side]->len);
    for (guint i = 0; i < strokes[side]->len; i++)
      digest = add_stroke(digest, strokes[side]->pdata[i], places[side]);
  }
  for (guint i = 0; i < art->forced_pairs->len; i++) {
    IbForcedPair pair = g_array_index(art->forced_pairs, IbForcedPair, i);
    for (int first = 0; first < 2; first++) {
      gpointer ends[] = {g_hash_table_lookup(places[first], pair.from),
                         g_hash_table_lookup(places[!first], pair.to)};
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

static void clear_memory(gpointer data) {
  Memory *memory = data;
  g_ptr_array_unref(memory->morphs);
  g_array_unref(memory->sites);
}

static void release_memory(gpointer memory) {
  g_atomic_rc_box_release_full(memory, clear_memory);
}

static Memory *memorize(const IbTween *tween, GHashTable *const places[2]) {
  Memory *memory = g_atomic_rc_box_new(Memory);
  *memory = (Memory){g_ptr_array_copy(tween->morphs, copy_morph, NULL), tween->frame, tween->arcs,
                     g_array_copy(tween->sites)};
  for (guint i = 0; i < memory->morphs->len; i++) {
    const IbStroke **own = ((IbMorph *)memory->morphs->pdata[i])->partners.strokes;
    for (int side = 0; side < 2; side++)
      own[side] = g_hash_table_lookup(places[side], own[side]);
  }
  return memory;
}

static IbTween *revive(const Memory *memory, GPtrArray *const strokes[2]) {
  GPtrArray *morphs = g_ptr_array_copy(memory->morphs, copy_morph, NULL);
  for (guint i = 0; i < morphs->len; i++) {
    const IbStroke **own = ((IbMorph *)morphs->pdata[i])->partners.strokes;
    for (int side = 0; side < 2; side++)
      own[side] = own[side] ? strokes[side]->pdata[GPOINTER_TO_UINT(own[side]) - 1] : NULL;
  }
  IbTween *tween = g_new(IbTween, 1);
  *tween = (IbTween){.morphs = morphs,
                     .frame = memory->frame,
                     .arcs = memory->arcs,
                     .sites = g_array_copy(memory->sites),
                     .holes = ib_holes_find(morphs),
                     .stacking = ib_stacking_find(morphs),
                     .arrivals = ib_arrivals_find(morphs, memory->sites)};
  return tween;
}

IbTween *ib_tween_new_cached(const IbTrackArt *art, GPtrArray *const strokes[2]) {
  if (!art->cache)
    return ib_tween_new(art, strokes);
  g_autoptr(GHashTable) from = number_strokes(strokes[0]);
  g_autoptr(GHashTable) to = number_strokes(strokes[1]);
  IbDigest digest = digest_of(art, strokes, (GHashTable *[]){from, to});
  Memory *memory = ib_cache_lookup(art->cache, digest);
  IbTween *tween = memory ? revive(memory, strokes) : ib_tween_new(art, strokes);
  if (!memory) {
    memory = memorize(tween, (GHashTable *[]){from, to});
    ib_cache_insert(art->cache, digest, memory, g_atomic_rc_box_acquire, release_memory);
  }
  release_memory(memory);
  return tween;
}
