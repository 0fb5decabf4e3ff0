/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/tween/recall.h"

#include "core/tween/holes.h"

#define ADD(sum, value) g_checksum_update(sum, (const guchar *)&(value), sizeof(value))

/* The costly part of a tween. Its morphs have places (see below) where their strokes were. */
typedef struct {
  GPtrArray *morphs;
  IbSwing frame;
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

static void add_stroke(GChecksum *sum, const IbStroke *stroke, GHashTable *places) {
  const IbLine *line = stroke->line;
  gpointer relatives[] = {g_hash_table_lookup(places, stroke->shape),
                          g_hash_table_lookup(places, stroke->outline)};
  g_checksum_update(sum, (const guchar *)line, (gssize)(sizeof *line + line->n * sizeof(IbPoint)));
  ADD(sum, stroke->style);
  ADD(sum, stroke->part);
  ADD(sum, stroke->index);
  ADD(sum, relatives);
}

static char *digest_of(const IbScene *scene, GPtrArray *const strokes[2],
                       GHashTable *const places[2]) {
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
  ADD(sum, scene->settings.motion);
  ADD(sum, scene->settings.pairing);
  for (int side = 0; side < 2; side++) {
    ADD(sum, strokes[side]->len);
    for (guint i = 0; i < strokes[side]->len; i++)
      add_stroke(sum, strokes[side]->pdata[i], places[side]);
  }
  for (guint i = 0; i < scene->forced_pairs->len; i++) {
    IbForcedPair pair = g_array_index(scene->forced_pairs, IbForcedPair, i);
    for (int first = 0; first < 2; first++) {
      gpointer ends[] = {g_hash_table_lookup(places[first], pair.from),
                         g_hash_table_lookup(places[!first], pair.to)};
      if (!ends[0] == !pair.from && !ends[1] == !pair.to) {
        ADD(sum, first);
        ADD(sum, ends);
        ADD(sum, pair.direction);
      }
    }
  }
  return g_strdup(g_checksum_get_string(sum));
}

static gpointer copy_morph(gconstpointer source, gpointer data G_GNUC_UNUSED) {
  IbMorph *morph = g_memdup2(source, sizeof *morph);
  morph->points = g_memdup2(morph->points, morph->n * sizeof *morph->points);
  morph->along = g_memdup2(morph->along, morph->n * sizeof *morph->along);
  return morph;
}

static void free_memory(gpointer data) {
  Memory *memory = data;
  g_ptr_array_unref(memory->morphs);
  g_array_unref(memory->sites);
  g_free(memory);
}

static Memory *memorize(const IbTween *tween, GHashTable *const places[2]) {
  Memory *memory = g_new(Memory, 1);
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

IbTween *ib_tween_recall(const IbScene *scene, GPtrArray *const strokes[2]) {
  if (!scene->memo)
    return ib_tween_new(scene, strokes);
  g_autoptr(GHashTable) from = number_strokes(strokes[0]);
  g_autoptr(GHashTable) to = number_strokes(strokes[1]);
  g_autofree char *digest = digest_of(scene, strokes, (GHashTable *[]){from, to});
  const Memory *memory = ib_memo_recall(scene->memo, digest);
  if (memory)
    return revive(memory, strokes);
  IbTween *tween = ib_tween_new(scene, strokes);
  ib_memo_keep(scene->memo, digest, memorize(tween, (GHashTable *[]){from, to}), free_memory);
  return tween;
}
