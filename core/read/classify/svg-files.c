/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/svg-files.h"

#include <glib/gi18n-lib.h>

#include "core/names/names.h"
#include "core/read/classify/edge-owners.h"
#include "core/read/classify/path-shapes.h"
#include "core/read/classify/roles.h"
#include "core/read/classify/tracings.h"

/* A layer shows a file if this share of the paths' length, per file, runs along its edges.
 * Little contrast makes few edges, so less is asked of a layer that has a file's name. */
#define SHOWN 0.4
#define SHOWN_IF_NAMED 0.05

/* In traced paths: the evidence that it takes to put two files in another order than their layers.
 */
#define MIN_INVERSION 0.25

/* What a path counts for in a file that has no layer, in place of its traced share. */
#define UNSEEN_SHARE 0.5

/* A file's paths are compared with the next file's at this many places from each end. Each that has
 * the same shape counts this much towards a boundary, beside the traced shares. */
#define COMPARED 4
#define SAME_SHAPE 0.15

/* What it counts towards a boundary if the path before it is as large as any. A run ends with its
 * file's backmost shape. This is only a guess, for where the next file has no layer to show more.
 */
#define BACKMOST 0.8

/* What it counts if the runs on either side are equally long. */
#define EVEN 0.5

/* What it counts towards a boundary if the paths on one side of it account for all the edges of
 * their layer. A path on the wrong side leaves some with none. */
#define ALL_EDGES 10

/* The traced share that a path needs to account for any of those edges. */
#define MIN_OWNER_SHARE 0.35

/* Paths that are left over make another file if they are at least this many for each in the first.
 */
#define MIN_FILE_RATIO 0.4

typedef struct {
  const GPtrArray *paths;
  gsize largest;     /* the greatest area of a path's bounds */
  IbRect *bounds;    /* of each path */
  GPtrArray *layers; /* those that show a file, in the order of their paths */
  GPtrArray *shares; /* for each of them, an array of each path's traced share */
  GPtrArray *edges;  /* for each of them, its IbEdgeOwners */
} Files;

static gboolean are_imported(const GPtrArray *paths, const GPtrArray *layers) {
  guint imported = 0;
  for (guint i = 0; i < paths->len; i++)
    imported += ib_name_is_from_svg(((IbClassifiedPath *)paths->pdata[i])->folded);
  for (guint i = 0; i < layers->len; i++)
    if (ib_name_is_from_svg(((IbClassifiedLayer *)layers->pdata[i])->folded))
      return TRUE;
  return 2 * imported > paths->len;
}

static float *trace_paths(const Files *files, const IbClassifiedLayer *layer, IbRect canvas) {
  float *shares = g_new(float, files->paths->len);
  for (guint p = 0; p < files->paths->len; p++)
    shares[p] = ib_traced_share(((IbClassifiedPath *)files->paths->pdata[p])->path,
                                layer->layer->picture.pixels, canvas);
  return shares;
}

/* Lists the layers that show a file. A layer that has a file's name must have at least
 * `least_if_named` of the paths along its edges. */
static void find_layers(const Files *files, const GPtrArray *layers, IbRect canvas,
                        double least_if_named) {
  guint n = files->paths->len;
  g_ptr_array_set_size(files->layers, 0);
  g_ptr_array_set_size(files->shares, 0);
  for (guint l = 0; l < layers->len; l++) {
    IbClassifiedLayer *layer = layers->pdata[l];
    g_autofree float *shares = trace_paths(files, layer, canvas);
    double sum = 0, least = ib_name_is_from_svg(layer->folded) ? least_if_named : SHOWN;
    for (guint p = 0; p < n; p++)
      sum += shares[p] * shares[p];
    if (!layer->owns_paths && sum >= least * n / MAX(layers->len, 2)) {
      g_ptr_array_add(files->layers, layer);
      g_ptr_array_add(files->shares, g_steal_pointer(&shares));
    }
  }
}

/* How much more the first layer shows the high paths, and the second the low ones, than the other
 * way round. */
static double find_inversion(const Files *files, guint first, guint second) {
  const float *a = files->shares->pdata[first], *b = files->shares->pdata[second];
  double sum = 0;
  for (guint p = 0; p < files->paths->len; p++)
    sum += (a[p] - b[p]) * (p + 0.5 - files->paths->len / 2.0);
  return sum / files->paths->len;
}

/* The files need not have been imported in the order of their layers. */
static void sort_layers(const Files *files) {
  for (guint l = 1; l < files->layers->len; l++) {
    guint to = l;
    while (to > 0 && find_inversion(files, to - 1, l) > MIN_INVERSION)
      to--;
    g_ptr_array_insert(files->layers, (int)to, g_ptr_array_steal_index(files->layers, l));
    g_ptr_array_insert(files->shares, (int)to, g_ptr_array_steal_index(files->shares, l));
  }
}

/* A path that only crosses a layer's lines is as near to their edges as the paths that drew them,
 * so it must not own any. */
static void find_edge_owners(const Files *files) {
  g_autofree const IbPath **paths = g_new(const IbPath *, files->paths->len);
  for (guint l = 0; l < files->layers->len; l++) {
    const IbClassifiedLayer *layer = files->layers->pdata[l];
    for (guint p = 0; p < files->paths->len; p++)
      paths[p] = ((float *)files->shares->pdata[l])[p] >= MIN_OWNER_SHARE
                     ? ((IbClassifiedPath *)files->paths->pdata[p])->path
                     : NULL;
    g_ptr_array_add(files->edges,
                    ib_edge_owners_new(layer->layer->picture.pixels, paths, files->paths->len));
  }
}

/* How much more the path counts for in the file that starts at `start` than in a later one. One
 * that repeats a path of that file says nothing beside a file with no layer: it may be the outline
 * of a fill, or a shape that both files have. */
static double favour_of(const Files *files, guint file, guint start, guint path) {
  guint seen = files->layers->len;
  if (file >= seen)
    return 0;
  double later = file + 1 < seen ? 0 : UNSEEN_SHARE;
  for (guint other = file + 1; other < seen; other++)
    later = MAX(later, ((float *)files->shares->pdata[other])[path]);
  for (guint other = start; file + 1 == seen && other < path; other++)
    if (ib_bounds_coincide(files->bounds[other], files->bounds[path]))
      return 0;
  return ((float *)files->shares->pdata[file])[path] - later;
}

static double likeness(const Files *files, guint a, guint b) {
  return SAME_SHAPE *
         MAX(1 - ib_path_difference(files->paths->pdata[a], files->paths->pdata[b]), 0);
}

/* Whether a file was opened between the making of this path and the one below it, which settles
 * that a run starts here. GIMP's tattoos rise in order of creation. */
static gboolean was_opened_before(const Files *files, guint path) {
  if (path >= files->paths->len)
    return FALSE;
  guint before = ((IbClassifiedPath *)files->paths->pdata[path - 1])->path->item.tattoo,
        after = ((IbClassifiedPath *)files->paths->pdata[path])->path->item.tattoo;
  for (guint l = 0; l < files->layers->len; l++) {
    guint made = ((IbClassifiedLayer *)files->layers->pdata[l])->layer->item.tattoo;
    if (before < made && made < after)
      return TRUE;
  }
  return FALSE;
}

/* Where the file that starts at `start` ends, which is at `last` at most. Drawings of one thing
 * start with the same shapes, and end with them. */
static guint find_end(const Files *files, guint file, guint start, guint last) {
  guint n = files->paths->len, best = last;
  double gain = 0, best_score = -INFINITY;
  for (guint end = start + 1; end <= last; end++) {
    gain += favour_of(files, file, start, end - 1);
    double score = gain;
    for (guint i = 0; i < MIN(COMPARED, MIN(end - start, n - end)); i++)
      score += likeness(files, start + i, end + i) + likeness(files, end - 1 - i, n - 1 - i);
    if (end < n)
      score += EVEN * MIN(end - start, n - end) / MAX(end - start, n - end);
    if (file < files->edges->len)
      score += ALL_EDGES * ib_edge_owners_share(files->edges->pdata[file], start, end);
    if (file + 1 < files->edges->len)
      score += ALL_EDGES * ib_edge_owners_share(files->edges->pdata[file + 1], end, n);
    else
      score += BACKMOST * ib_rect_area(files->bounds[end - 1]) / files->largest;
    if (was_opened_before(files, end))
      return end;
    if (score > best_score) {
      best_score = score;
      best = end;
    }
  }
  return best;
}

static void give_runs_to_layers(const Files *files) {
  guint n = files->paths->len, count = files->layers->len;
  for (guint file = 0, start = 0, end; file < count; file++, start = end) {
    end = file + 1 < count ? find_end(files, file, start, n - (count - 1 - file)) : n;
    for (guint p = start; p < end; p++) {
      IbClassifiedPath *path = files->paths->pdata[p];
      ib_classified_guess_owner(path, files->layers->pdata[file],
                                _("it came from this layer's file"));
      path->is_from_file = TRUE;
    }
  }
}

/* Where a file with no layer ends. The first file, which ends at `first`, tells about how long it
 * is and what its backmost shape is like. */
static guint find_unseen_end(const Files *files, guint file, guint start, guint first) {
  guint n = files->paths->len, end = find_end(files, file, start, MIN(start + 3 * first / 2, n));
  gboolean is_followed = n - start > first && n - end >= MIN_FILE_RATIO * first &&
                         end - start >= MIN_FILE_RATIO * first;
  return is_followed && likeness(files, end - 1, first - 1) > SAME_SHAPE / 2 ? end : n;
}

static void make_runs_keys(IbClassification *classes, const Files *files, guint first) {
  for (guint start = 0, end; start < files->paths->len; start = end, classes->n_path_keys++) {
    end = start == 0 ? first : find_unseen_end(files, classes->n_path_keys, start, first);
    for (guint p = start; p < end; p++) {
      IbClassifiedPath *path = files->paths->pdata[p];
      path->path_key = classes->n_path_keys;
      path->reason = _("each file is a key");
    }
  }
  ib_roles_assign(files->layers->pdata[0], IB_ROLE_KEY, _("it shows the first key's paths"));
}

gboolean ib_svg_files_assign(IbClassification *classes, const GPtrArray *paths,
                             const GPtrArray *layers) {
  if (!are_imported(paths, layers))
    return FALSE;
  g_autofree IbRect *bounds = g_new(IbRect, paths->len);
  gsize largest = 1;
  for (guint p = 0; p < paths->len; p++) {
    bounds[p] = ib_path_bounds(((IbClassifiedPath *)paths->pdata[p])->path);
    largest = MAX(largest, ib_rect_area(bounds[p]));
  }
  g_autoptr(GPtrArray) showing = g_ptr_array_new();
  g_autoptr(GPtrArray) shares = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) edges = g_ptr_array_new_with_free_func((GDestroyNotify)ib_edge_owners_free);
  Files files = {paths, largest, bounds, showing, shares, edges};
  find_layers(&files, layers, classes->snapshot->canvas, SHOWN_IF_NAMED);
  /* Two opened files are two keys, even if their paths cannot be seen in them. */
  if (showing->len < 2)
    find_layers(&files, layers, classes->snapshot->canvas, 0);
  if (showing->len == 0 || showing->len > paths->len)
    return FALSE;
  sort_layers(&files);
  find_edge_owners(&files);

  g_autoptr(GPtrArray) keys = ib_classified_keys(classes);
  guint first =
      showing->len == 1 && keys->len < 2 ? find_end(&files, 0, 0, paths->len) : paths->len;
  if (paths->len - first >= MIN_FILE_RATIO * first)
    make_runs_keys(classes, &files, first);
  else
    give_runs_to_layers(&files);
  return TRUE;
}
