/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/originals.h"

#include "core/geom/point-tree.h"

/* The strokes of one part, or of all. Two k-d trees, built when first needed, shortlist the similar
 * ones: a stroke that was reshaped is still near its original, and one that was moved has the same
 * shape. */
typedef struct {
  GPtrArray *strokes;
  IbPoint *centres;
  IbPointTree *by_position, *by_shape;
} StrokeSet;

static int compare_paths(gconstpointer a, gconstpointer b, gpointer positions) {
  return GPOINTER_TO_INT(g_hash_table_lookup(positions, (*(IbStroke *const *)a)->path)) -
         GPOINTER_TO_INT(g_hash_table_lookup(positions, (*(IbStroke *const *)b)->path));
}

GPtrArray *ib_key_art_stacked_strokes(const IbKeyArt *key) {
  g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
  for (guint p = 0; p < key->paths->len; p++)
    g_hash_table_insert(positions, key->paths->pdata[p], GUINT_TO_POINTER(p));
  GPtrArray *strokes = g_ptr_array_sized_new(key->strokes->len);
  g_ptr_array_extend(strokes, key->strokes, NULL, NULL);
  g_ptr_array_sort_with_data(strokes, compare_paths, positions);
  return strokes;
}

static guint count_anchors(const IbStroke *stroke) {
  return ((const IbCurve *)stroke->path->curves->pdata[stroke->index])->n;
}

/* Each term is at most 1. Moving anchors changes neither their number nor whether a stroke is
 * closed, and seldom takes it far. */
static double match_cost(const IbStroke *a, const IbStroke *b, double distance) {
  double first = a->measure->length + 1, second = b->measure->length + 1;
  return distance / (distance + (first + second) / 4) + fabs(first - second) / (first + second) +
         (a->line->closed != b->line->closed) + (count_anchors(a) != count_anchors(b)) / 2.0;
}

/* A point that is near another stroke's when the terms of match_cost(), other than the distance,
 * are small. */
static IbPoint shape_descriptor(const IbStroke *stroke) {
  float size = logf((float)stroke->measure->length + 1) / 2;
  return ib_point(size + (float)stroke->line->closed, size + (float)count_anchors(stroke) / 2);
}

static StrokeSet *set_new(void) {
  StrokeSet *set = g_new0(StrokeSet, 1);
  set->strokes = g_ptr_array_new();
  return set;
}

static void set_free(StrokeSet *set) {
  g_ptr_array_unref(set->strokes);
  g_clear_pointer(&set->by_position, ib_point_tree_free);
  g_clear_pointer(&set->by_shape, ib_point_tree_free);
  g_free(set->centres);
  g_free(set);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(StrokeSet, set_free)

static void build_trees(StrokeSet *set) {
  IbStroke **models = (IbStroke **)set->strokes->pdata;
  gboolean has_ink = FALSE;
  for (guint i = 0; i < set->strokes->len; i++)
    has_ink |= ib_style_shows(&models[i]->style);

  GArray *positions = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  GArray *shapes = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  set->centres = g_new(IbPoint, set->strokes->len);
  for (guint i = 0; i < set->strokes->len; i++)
    if (!has_ink || ib_style_shows(&models[i]->style)) {
      set->centres[i] = ib_line_centroid(models[i]->line);
      g_array_append_vals(positions, &(IbTreePoint){set->centres[i], i}, 1);
      g_array_append_vals(shapes, &(IbTreePoint){shape_descriptor(models[i]), i}, 1);
    }
  set->by_position = ib_point_tree_new(positions);
  set->by_shape = ib_point_tree_new(shapes);
}

static IbStroke *best_match(StrokeSet *set, const IbStroke *stroke) {
  if (!set->by_position)
    build_trees(set);
  IbPoint centre = ib_line_centroid(stroke->line);
  guint ids[2 * IB_MOST_NEIGHBOURS];
  guint n = ib_point_tree_nearest(set->by_position, centre, INFINITY, IB_MOST_NEIGHBOURS, ids);
  n += ib_point_tree_nearest(set->by_shape, shape_descriptor(stroke), INFINITY, IB_MOST_NEIGHBOURS,
                             ids + n);

  guint best = 0;
  double least = INFINITY;
  for (guint i = 0; i < n; i++) {
    double cost =
        match_cost(stroke, set->strokes->pdata[ids[i]], ib_distance(centre, set->centres[ids[i]]));
    if (cost < least || (cost == least && ids[i] < best)) {
      least = cost;
      best = ids[i];
    }
  }
  return set->strokes->pdata[best];
}

/* Returns a table from each part to the StrokeSet of its strokes. */
static GHashTable *group_by_part(const GPtrArray *strokes) {
  GHashTable *sets = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)set_free);
  for (guint i = 0; i < strokes->len; i++) {
    gpointer part = GUINT_TO_POINTER(((const IbStroke *)strokes->pdata[i])->part);
    if (!g_hash_table_contains(sets, part))
      g_hash_table_insert(sets, part, set_new());
    g_ptr_array_add(((StrokeSet *)g_hash_table_lookup(sets, part))->strokes, strokes->pdata[i]);
  }
  return sets;
}

/* Returns a table from each stroke to the model at the same index, for the parts whose number of
 * strokes is unchanged. */
static GHashTable *pair_by_index(const GPtrArray *strokes, GHashTable *model_sets) {
  g_autoptr(GHashTable) sets = group_by_part(strokes);
  GHashTable *pairs = g_hash_table_new(NULL, NULL);
  GHashTableIter parts;
  g_hash_table_iter_init(&parts, sets);
  for (gpointer part, set; g_hash_table_iter_next(&parts, &part, &set);) {
    const StrokeSet *now = set, *before = g_hash_table_lookup(model_sets, part);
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

/* Returns a hash set in which looking up a stroke finds the identical model. */
static GHashTable *index_lines(const GPtrArray *models) {
  GHashTable *lines = g_hash_table_new(hash_stroke, is_unchanged);
  for (guint i = 0; i < models->len; i++) {
    IbStroke *model = models->pdata[i], *identical = g_hash_table_lookup(lines, model);
    if (!identical || (ib_style_shows(&model->style) && !ib_style_shows(&identical->style)))
      g_hash_table_add(lines, model);
  }
  return lines;
}

GPtrArray *ib_find_originals(const GPtrArray *strokes, const GPtrArray *models) {
  g_autoptr(GHashTable) sets = group_by_part(models);
  g_autoptr(GHashTable) by_index = pair_by_index(strokes, sets);
  g_autoptr(GHashTable) lines = index_lines(models);
  g_autoptr(StrokeSet) all = set_new();
  g_ptr_array_extend(all->strokes, (GPtrArray *)models, NULL, NULL);

  GPtrArray *originals = g_ptr_array_sized_new(strokes->len);
  for (guint i = 0; i < strokes->len; i++) {
    IbStroke *stroke = strokes->pdata[i], *original = g_hash_table_lookup(by_index, stroke);
    IbStroke *identical = g_hash_table_lookup(lines, stroke);
    if (identical && !(original && is_unchanged(stroke, original)))
      original = identical;
    StrokeSet *part = g_hash_table_lookup(sets, GUINT_TO_POINTER(stroke->part));
    g_ptr_array_add(originals, original ? original : best_match(part ? part : all, stroke));
  }
  return originals;
}
