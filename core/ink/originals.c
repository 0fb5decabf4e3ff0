/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/originals.h"

#include "core/geom/point-tree.h"

/* The strokes of one part, or of all. The trees, made when first needed, shortlist the most like: a
 * stroke that was reshaped is still near its original, and one that was moved has its shape. */
typedef struct {
  GPtrArray *strokes;
  IbPoint *centres;
  IbPointTree *by_place, *by_shape;
} Pool;

static int compare_paths(gconstpointer a, gconstpointer b, gpointer places) {
  return GPOINTER_TO_INT(g_hash_table_lookup(places, (*(IbStroke *const *)a)->path)) -
         GPOINTER_TO_INT(g_hash_table_lookup(places, (*(IbStroke *const *)b)->path));
}

GPtrArray *ib_key_art_stacked_strokes(const IbKeyArt *key) {
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  for (guint p = 0; p < key->paths->len; p++)
    g_hash_table_insert(places, key->paths->pdata[p], GUINT_TO_POINTER(p));
  GPtrArray *strokes = g_ptr_array_sized_new(key->strokes->len);
  g_ptr_array_extend(strokes, key->strokes, NULL, NULL);
  g_ptr_array_sort_with_data(strokes, compare_paths, places);
  return strokes;
}

static guint count_anchors(const IbStroke *stroke) {
  return ((const IbCurve *)stroke->path->curves->pdata[stroke->index])->n;
}

/* Each term is at most 1. Moving anchors changes neither their number nor whether a stroke is
 * closed, and seldom takes it far. */
static double unlikeness(const IbStroke *a, const IbStroke *b, double distance) {
  double first = a->measure->length + 1, second = b->measure->length + 1;
  return distance / (distance + (first + second) / 4) + fabs(first - second) / (first + second) +
         (a->line->closed != b->line->closed) + (count_anchors(a) != count_anchors(b)) / 2.0;
}

/* Near that of another where the terms of `unlikeness`, but for the distance, are small. */
static IbPoint shape_of(const IbStroke *stroke) {
  float size = logf((float)stroke->measure->length + 1) / 2;
  return ib_point(size + (float)stroke->line->closed, size + (float)count_anchors(stroke) / 2);
}

static Pool *pool_new(void) {
  Pool *pool = g_new0(Pool, 1);
  pool->strokes = g_ptr_array_new();
  return pool;
}

static void pool_free(Pool *pool) {
  g_ptr_array_unref(pool->strokes);
  g_clear_pointer(&pool->by_place, ib_point_tree_free);
  g_clear_pointer(&pool->by_shape, ib_point_tree_free);
  g_free(pool->centres);
  g_free(pool);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

static void plant_trees(Pool *pool) {
  IbStroke **models = (IbStroke **)pool->strokes->pdata;
  gboolean has_ink = FALSE;
  for (guint i = 0; i < pool->strokes->len; i++)
    has_ink |= ib_style_shows(&models[i]->style);

  GArray *places = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  GArray *shapes = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  pool->centres = g_new(IbPoint, pool->strokes->len);
  for (guint i = 0; i < pool->strokes->len; i++)
    if (!has_ink || ib_style_shows(&models[i]->style)) {
      pool->centres[i] = ib_line_centroid(models[i]->line);
      g_array_append_vals(places, &(IbTreePoint){pool->centres[i], i}, 1);
      g_array_append_vals(shapes, &(IbTreePoint){shape_of(models[i]), i}, 1);
    }
  pool->by_place = ib_point_tree_new(places);
  pool->by_shape = ib_point_tree_new(shapes);
}

static IbStroke *most_like(Pool *pool, const IbStroke *stroke) {
  if (!pool->by_place)
    plant_trees(pool);
  IbPoint centre = ib_line_centroid(stroke->line);
  guint ids[2 * IB_MOST_NEIGHBOURS];
  guint n = ib_point_tree_nearest(pool->by_place, centre, INFINITY, IB_MOST_NEIGHBOURS, ids);
  n += ib_point_tree_nearest(pool->by_shape, shape_of(stroke), INFINITY, IB_MOST_NEIGHBOURS,
                             ids + n);

  guint best = 0;
  double least = INFINITY;
  for (guint i = 0; i < n; i++) {
    double unlike = unlikeness(stroke, pool->strokes->pdata[ids[i]],
                               ib_distance(centre, pool->centres[ids[i]]));
    if (unlike < least || (unlike == least && ids[i] < best)) {
      least = unlike;
      best = ids[i];
    }
  }
  return pool->strokes->pdata[best];
}

/* From each part to the Pool of its strokes. */
static GHashTable *pool_by_part(const GPtrArray *strokes) {
  GHashTable *pools = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)pool_free);
  for (guint i = 0; i < strokes->len; i++) {
    gpointer part = GUINT_TO_POINTER(((const IbStroke *)strokes->pdata[i])->part);
    if (!g_hash_table_contains(pools, part))
      g_hash_table_insert(pools, part, pool_new());
    g_ptr_array_add(((Pool *)g_hash_table_lookup(pools, part))->strokes, strokes->pdata[i]);
  }
  return pools;
}

/* From each stroke of a part that has as many as before to the model in its place. */
static GHashTable *pair_by_place(const GPtrArray *strokes, GHashTable *model_pools) {
  g_autoptr(GHashTable) pools = pool_by_part(strokes);
  GHashTable *pairs = g_hash_table_new(NULL, NULL);
  GHashTableIter parts;
  g_hash_table_iter_init(&parts, pools);
  for (gpointer part, pool; g_hash_table_iter_next(&parts, &part, &pool);) {
    const Pool *now = pool, *before = g_hash_table_lookup(model_pools, part);
    if (!before || before->strokes->len != now->strokes->len)
      continue;
    for (guint i = 0; i < now->strokes->len; i++)
      g_hash_table_insert(pairs, now->strokes->pdata[i], before->strokes->pdata[i]);
  }
  return pairs;
}

static guint hash_stroke(gconstpointer stroke) {
  return (guint)ib_digest_line(((const IbStroke *)stroke)->part, ((const IbStroke *)stroke)->line);
}

static gboolean is_unchanged(gconstpointer a, gconstpointer b) {
  const IbStroke *first = a, *second = b;
  return first->part == second->part && ib_line_equal(first->line, second->line);
}

/* A set in which a stroke finds the model that it is an unchanged copy of. */
static GHashTable *index_lines(const GPtrArray *models) {
  GHashTable *lines = g_hash_table_new(hash_stroke, is_unchanged);
  for (guint i = 0; i < models->len; i++) {
    IbStroke *model = models->pdata[i], *twin = g_hash_table_lookup(lines, model);
    if (!twin || (ib_style_shows(&model->style) && !ib_style_shows(&twin->style)))
      g_hash_table_add(lines, model);
  }
  return lines;
}

GPtrArray *ib_find_originals(const GPtrArray *strokes, const GPtrArray *models) {
  g_autoptr(GHashTable) pools = pool_by_part(models);
  g_autoptr(GHashTable) in_place = pair_by_place(strokes, pools);
  g_autoptr(GHashTable) lines = index_lines(models);
  g_autoptr(Pool) all = pool_new();
  g_ptr_array_extend(all->strokes, (GPtrArray *)models, NULL, NULL);

  GPtrArray *originals = g_ptr_array_sized_new(strokes->len);
  for (guint i = 0; i < strokes->len; i++) {
    IbStroke *stroke = strokes->pdata[i], *original = g_hash_table_lookup(in_place, stroke);
    IbStroke *twin = g_hash_table_lookup(lines, stroke);
    if (twin && !(original && is_unchanged(stroke, original)))
      original = twin;
    Pool *part = g_hash_table_lookup(pools, GUINT_TO_POINTER(stroke->part));
    g_ptr_array_add(originals, original ? original : most_like(part ? part : all, stroke));
  }
  return originals;
}
