/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/path-keys.h"

#include <glib/gi18n-lib.h>

#include "core/names/names.h"
#include "core/read/classify/path-shapes.h"

/* Neighbouring paths that differ by more than this (see ib_paths_difference()) look like parts of
 * one drawing, and not like successive keys. */
#define UNLIKE_KEYS 0.9

/* Shapes that repeat with a shorter period than this may do so by chance, which gets a warning. */
#define SURE_PERIOD 3

static IbClassifiedPath *path_at(const GPtrArray *paths, guint index) {
  return paths->pdata[index];
}

static guint count_keys(const GPtrArray *paths) {
  return path_at(paths, paths->len - 1)->path_key + 1;
}

/* Puts `each` consecutive paths in each key, or returns FALSE if that is 0. Like it, the by_*()
 * rules below set each path's key, and return whether they apply. */
static gboolean split_evenly(const GPtrArray *paths, guint each, const char *reason) {
  for (guint i = 0; each > 0 && i < paths->len; i++) {
    path_at(paths, i)->path_key = (int)(i / each);
    path_at(paths, i)->reason = reason;
  }
  return each > 0;
}

static gboolean by_key_tags(const GPtrArray *paths) {
  int key = 0;
  for (guint i = 0; i < paths->len; i++) {
    key += i > 0 && path_at(paths, i)->tags.role == IB_ROLE_KEY;
    path_at(paths, i)->path_key = key;
    path_at(paths, i)->reason = _("a “(key)” tag starts a new key");
  }
  return key > 0;
}

static gboolean names_repeat_every(const GPtrArray *paths, guint period) {
  for (guint i = period; i < paths->len; i++)
    if (!g_str_equal(path_at(paths, i)->part, path_at(paths, i - period)->part))
      return FALSE;
  return paths->len % period == 0;
}

/* Unlike by_repeated_names(), this copes with a name that occurs twice in one drawing, as when only
 * some of an SVG file's elements have ids. */
static gboolean by_periodic_names(const GPtrArray *paths) {
  for (guint period = 1; 2 * period <= paths->len; period++)
    if (names_repeat_every(paths, period))
      return period > 1 && split_evenly(paths, period, _("a repeated name starts a new key"));
  return FALSE;
}

/* Twice the distance between the middles of two rectangles. */
static double centre_distance(IbRect a, IbRect b) {
  return hypot(2 * (a.x - b.x) + a.width - b.width, 2 * (a.y - b.y) + a.height - b.height);
}

static double distance_to_key(const GPtrArray *paths, guint index, int key) {
  IbRect own = ib_path_bounds(path_at(paths, index)->path);
  double least = INFINITY;
  for (guint i = 0; i < paths->len; i++)
    if (i != index && path_at(paths, i)->path_key == key)
      least = MIN(least, centre_distance(own, ib_path_bounds(path_at(paths, i)->path)));
  return least;
}

static guint count_with_part(const GPtrArray *paths, const char *part) {
  guint count = 0;
  for (guint i = 0; i < paths->len; i++)
    count += g_strcmp0(path_at(paths, i)->part, part) == 0;
  return count;
}

/* A path with a unique name at the boundary of two drawings could end one or begin the next. It
 * goes to the drawing that has the path nearest to it on the canvas. */
static void reassign_boundary_paths(const GPtrArray *paths) {
  for (guint i = paths->len - 1; i-- > 1;) {
    IbClassifiedPath *path = path_at(paths, i);
    int key = path->path_key;
    if (path_at(paths, i + 1)->path_key > key && count_with_part(paths, path->part) == 1 &&
        distance_to_key(paths, i, key + 1) < distance_to_key(paths, i, key))
      path->path_key++;
  }
}

static gboolean by_repeated_names(const GPtrArray *paths) {
  g_autoptr(GHashTable) in_key = g_hash_table_new(g_str_hash, g_str_equal);
  guint key = 0;
  for (guint i = 0; i < paths->len; i++) {
    IbClassifiedPath *path = path_at(paths, i);
    if (g_hash_table_contains(in_key, path->part)) {
      g_hash_table_remove_all(in_key);
      key++;
    }
    g_hash_table_add(in_key, path->part);
    path->path_key = (int)key;
    path->reason = _("a repeated name starts a new key");
  }
  reassign_boundary_paths(paths);
  return key > 0 && key + 1 < paths->len;
}

/* Whether all the paths have one name, or none has a better one from an SVG file than "path12". */
static gboolean names_are_generic(const GPtrArray *paths) {
  gboolean are_ids = TRUE;
  for (guint i = 0; are_ids && i < paths->len; i++)
    are_ids = ib_name_is_from_svg(path_at(paths, i)->folded);
  return are_ids || names_repeat_every(paths, 1);
}

static gboolean by_periodic_shapes(const GPtrArray *paths, IbWarnings *warnings) {
  guint period = names_are_generic(paths) ? ib_paths_period(paths) : 0;
  if (period > 0 && period < SURE_PERIOD)
    ib_warn(warnings,
            _("Every two paths will make one key, so “%s” starts the second key. To choose "
              "where the keys start, add “(key)” to the name of the lowest path of each "
              "drawing."),
            path_at(paths, period)->path->item.name);
  return split_evenly(paths, period, _("the same shapes start a new key"));
}

static void make_each_a_key(const GPtrArray *paths, IbWarnings *warnings) {
  split_evenly(paths, 1, _("each path is a key"));
  if (paths->len > 3 && ib_paths_difference(paths, 1) > UNLIKE_KEYS)
    ib_warn(warnings,
            _("Each path will be a key of its own, starting with “%s”, though they look "
              "unlike each other. If several paths make one drawing, add “(key)” to the name "
              "of the lowest path of each drawing."),
            path_at(paths, 0)->path->item.name);
}

/* Moves a path to the unnamed part if no other has its name. As a part of its own, it would have
 * nothing to pair with, and could not grow in. */
static void clear_unique_parts(const GPtrArray *paths) {
  gboolean one_each = count_keys(paths) == paths->len || names_repeat_every(paths, 1);
  for (guint i = 0; i < paths->len; i++)
    if (one_each || count_with_part(paths, path_at(paths, i)->part) == 1)
      g_clear_pointer(&path_at(paths, i)->part, g_free);
}

void ib_classify_path_keys(IbClassification *classes, const GPtrArray *paths,
                           IbWarnings *warnings) {
  for (guint i = 0; i < paths->len; i++)
    path_at(paths, i)->part = ib_name_stem(path_at(paths, i)->folded);
  if (!by_key_tags(paths) && !by_periodic_names(paths) && !by_repeated_names(paths) &&
      !by_periodic_shapes(paths, warnings))
    make_each_a_key(paths, warnings);
  clear_unique_parts(paths);
  classes->n_path_keys = (int)count_keys(paths);
}
