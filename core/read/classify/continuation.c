/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/continuation.h"

#include "core/read/classify/appearance.h"
#include "core/read/classify/path-shapes.h"

/* The fewest strokes that identify a figure. Simpler drawings, such as two balls, are often alike
 * by chance. */
#define MIN_FIGURE_STROKES 3

/* The difference within which the paths of two keys are poses of one figure. */
#define SAME_FIGURE 0.5

static IbRect art_bounds(const IbClassification *classes, IbClassifiedLayer *layer) {
  IbRect bounds = ib_classified_is_painted(layer) ? ib_classified_descriptor(classes, layer)->bounds
                                                  : (IbRect){0};
  for (guint i = 0; i < classes->paths->len; i++)
    if (ib_classified_path(classes, i)->owner == layer)
      bounds = ib_rect_union(bounds, ib_path_bounds(ib_classified_path(classes, i)->path));
  return bounds;
}

static gboolean starts_near(const IbClassification *classes, IbClassifiedLayer *last,
                            IbClassifiedLayer *first) {
  IbRect from = art_bounds(classes, last), to = art_bounds(classes, first);
  int reach = MAX(from.width, from.height) / 2;
  return !ib_rect_is_empty(ib_rect_intersect(ib_rect_grow(from, reach), to));
}

/* Adds the paths that draw the layer, and returns the number of their strokes. */
static guint add_paths(const IbClassification *classes, const IbClassifiedLayer *layer,
                       GPtrArray *paths) {
  guint strokes = 0;
  for (guint i = 0; i < classes->paths->len; i++) {
    IbClassifiedPath *path = ib_classified_path(classes, i);
    if (path->owner == layer && g_strcmp0(path->part, "motion") != 0) {
      g_ptr_array_add(paths, path);
      strokes += path->path->curves->len;
    }
  }
  return strokes;
}

static gboolean are_one_figure(const IbClassification *classes, IbClassifiedLayer *a,
                               IbClassifiedLayer *b) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  guint strokes = add_paths(classes, a, paths), each = paths->len;
  if (strokes < MIN_FIGURE_STROKES || add_paths(classes, b, paths) != strokes ||
      paths->len != 2 * each)
    return FALSE;
  return ib_paths_difference(paths, each) < SAME_FIGURE &&
         (!ib_classified_is_painted(a) || !ib_classified_is_painted(b) ||
          ib_layer_distance(classes, a, b) < IB_ALIKE);
}

static guint count_visible(const GPtrArray *series) {
  guint visible = 0;
  for (guint i = 0; i < series->len; i++)
    visible += ((const IbClassifiedLayer *)series->pdata[i])->layer->visible;
  return visible;
}

/* Whether some of the series shows and some is hidden, as when the artist looks at one frame. */
static gboolean is_leafed_through(const GPtrArray *series) {
  return count_visible(series) > 0 && count_visible(series) < series->len;
}

/* A sprite's actions all lie in one place, where they could not be seen together. The series of a
 * near limb and a far one do too, but then the artist shows a frame of each. */
static gboolean are_actions(const IbClassification *classes, const GPtrArray *before,
                            const GPtrArray *after) {
  IbClassifiedLayer *ends[] = {before->pdata[0], before->pdata[before->len - 1], after->pdata[0],
                               after->pdata[after->len - 1]};
  for (gsize i = 1; i < G_N_ELEMENTS(ends); i++)
    if (!ib_classified_is_painted(ends[i - 1]) || !ib_classified_is_painted(ends[i]) ||
        !ib_layers_share_place(classes, ends[i - 1], ends[i]))
      return FALSE;
  return !is_leafed_through(before) || !is_leafed_through(after);
}

IbContinuation ib_series_continuation(const IbClassification *classes, const GPtrArray *before,
                                      const GPtrArray *after) {
  IbClassifiedLayer *last = before->pdata[before->len - 1], *first = after->pdata[0];
  int ends = last->number, starts = first->number;
  if (last->index > first->index || !starts_near(classes, last, first))
    return IB_CONTINUES_NOT;
  gboolean are_strokes = !ib_classified_is_painted(last) && !ib_classified_is_painted(first);
  gboolean are_alike = ib_layer_distance(classes, last, first) < IB_ALIKE;
  if (ends > 0 && starts - 1 == ends && (are_strokes || are_alike))
    return IB_CONTINUES_SURELY;

  /* Unlike series are taken for parts of one figure only if the artist shows some of them. */
  gboolean any_shows = count_visible(before) + count_visible(after) > 0;
  if (((are_alike || !any_shows) && are_actions(classes, before, after)) ||
      (ends >= 0 && starts >= 0 && are_one_figure(classes, last, first)))
    return IB_CONTINUES_LIKELY;
  gboolean slides = are_alike && ib_layer_distance(classes, first, after->pdata[1]) == 0;
  return are_strokes || (are_alike && !slides) ? IB_CONTINUES_PERHAPS : IB_CONTINUES_NOT;
}
