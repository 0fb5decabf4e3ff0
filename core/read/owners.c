/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/owners.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/read/names.h"
#include "core/read/parts.h"
#include "core/read/roles.h"
#include "core/read/trace.h"

/* The share of a path that must lie on a layer's ink. Later fills may hide the rest. */
#define TRACED 0.55f

/* Layers whose shares are this close have the same ink there. */
#define SAME_SHARE 0.1f

/* Pixels within which two paths are in the same place. */
#define SAME_PLACE 2

/* Takes over `part`. */
static void give(IbCastPath *path, IbCastLayer *owner, char *part, const char *reason) {
  path->owner = owner;
  path->part = part;
  path->reason = reason;
  owner->owns_paths = TRUE;
}

static const IbLayer *find_vector_layer(const IbLayer *layer, int path_id) {
  const IbLayer *found = layer->vector_path == path_id ? layer : NULL;
  for (guint i = 0; !found && layer->children && i < layer->children->len; i++)
    found = find_vector_layer(layer->children->pdata[i], path_id);
  return found;
}

static void by_vector_layer(IbCast *cast, IbCastPath *path) {
  for (guint i = 0; !path->reason && i < cast->layers->len; i++) {
    IbCastLayer *owner = ib_cast_layer(cast, i);
    const IbLayer *vector = find_vector_layer(owner->layer, path->path->item.id);
    if (!vector)
      continue;
    g_autofree char *child = ib_name_fold(vector->item.name);
    give(path, owner, vector == owner->layer ? NULL : ib_name_stem(child),
         _("it is this vector layer's path"));
  }
}

/* Whether the path's name is the layer's, letter for letter, with or without a part. */
static gboolean spells_out(const IbCastPath *path, const IbCastLayer *layer) {
  const char *name = path->path->item.name, *wanted = layer->layer->item.name;
  return g_str_has_prefix(name, wanted) && strchr(":", name[strlen(wanted)]);
}

/* Layers that differ only in case or tags take like-named paths in the order of the stacks. */
static IbCastLayer *layer_called(const IbCast *cast, const IbCastPath *path, const char *folded) {
  g_autoptr(GPtrArray) namesakes = g_ptr_array_new();
  for (guint i = 0; i < cast->layers->len; i++)
    if (g_str_equal(ib_cast_layer(cast, i)->folded, folded))
      g_ptr_array_add(namesakes, ib_cast_layer(cast, i));
  for (guint i = 0; i < namesakes->len; i++)
    if (spells_out(path, namesakes->pdata[i]))
      return namesakes->pdata[i];

  guint earlier = 0;
  for (guint i = 0; namesakes->len > 1 && ib_cast_path(cast, i) != path; i++)
    earlier += g_str_equal(ib_cast_path(cast, i)->folded, path->folded);
  return namesakes->len > 0 ? namesakes->pdata[MIN(earlier, namesakes->len - 1)] : NULL;
}

static void by_whole_name(IbCast *cast, IbCastPath *path) {
  IbCastLayer *owner = path->reason ? NULL : layer_called(cast, path, path->folded);
  if (owner)
    give(path, owner, NULL, _("it has the layer's name"));
}

static void by_name_before_colon(IbCast *cast, IbCastPath *path) {
  const char *colon = strrchr(path->folded, ':');
  if (path->reason || !colon)
    return;
  g_autofree char *layer = g_strndup(path->folded, colon - path->folded);
  g_autofree char *part = ib_name_stem(colon + 1);

  /* GIMP copies "L: arm" as "L: arm copy", and its layer as "L copy". */
  g_autofree char *copy =
      g_strconcat(layer, g_str_has_prefix(colon + 1, part) ? colon + 1 + strlen(part) : "", NULL);
  IbCastLayer *owner = layer_called(cast, path, copy);
  if (!owner)
    owner = layer_called(cast, path, layer);
  if (owner)
    give(path, owner, *part ? g_steal_pointer(&part) : NULL, _("it is named after the layer"));
}

void ib_owners_as_told(IbCast *cast, IbWarnings *warnings) {
  for (guint i = 0; i < cast->paths->len; i++) {
    IbCastPath *path = ib_cast_path(cast, i);
    if (path->tags.role == IB_ROLE_IGNORED) {
      path->reason = _("its name says so");
    } else if (path->path->curves->len == 0) {
      path->reason = _("it is empty");
      ib_warn(warnings,
              _("The path “%s” is empty and is left out. Draw in it with the Paths tool, or delete "
                "it."),
              path->path->item.name);
    }
    by_vector_layer(cast, path);
    by_whole_name(cast, path);
    by_name_before_colon(cast, path);
  }
}

static guint count_owners(const IbCast *cast) {
  guint owners = 0;
  for (guint i = 0; i < cast->layers->len; i++)
    owners += ib_cast_layer(cast, i)->owns_paths;
  return owners;
}

/* Once names have made the keys, a path left over from drawing the scenery does not add one. */
static gboolean may_be_traced(const IbCast *cast, const IbCastLayer *layer) {
  if (!layer->layer->picture.pixels || layer->role == IB_ROLE_IGNORED)
    return FALSE;
  for (guint i = 0; i < cast->layers->len; i++)
    if (ib_cast_layer(cast, i)->owns_paths &&
        g_str_equal(ib_cast_layer(cast, i)->family, layer->family))
      return TRUE;
  return layer->role == IB_ROLE_KEY || count_owners(cast) < 2;
}

/* What rule 4 makes of a path. */
typedef struct {
  IbRect bounds;
  int layer; /* an index, or -1 */
} Tracing;

static IbRect path_bounds(const IbPath *path) {
  IbRect bounds = {0};
  for (guint i = 0; i < path->curves->len; i++) {
    g_autoptr(IbLine) line = ib_curve_flatten(path->curves->pdata[i], IB_FLATNESS);
    bounds = ib_rect_union(bounds, ib_line_bounds(line, 1));
  }
  return bounds;
}

static gboolean is_taken(const Tracing *earlier, guint n, int layer, IbRect bounds) {
  for (guint i = 0; i < n; i++)
    if (earlier[i].layer == layer &&
        ib_rect_covers(ib_rect_grow(bounds, SAME_PLACE), earlier[i].bounds) &&
        ib_rect_covers(ib_rect_grow(earlier[i].bounds, SAME_PLACE), bounds))
      return TRUE;
  return FALSE;
}

/* Of layers with the same ink, the first that has no path there yet, counting from the layer of the
 * path before: both stacks grow as the keys are drawn. */
static int choose_traced(const float *shares, guint layers, const Tracing *tracings, guint index) {
  float best = 0;
  for (guint i = 0; i < layers; i++)
    best = MAX(best, shares[i]);
  int start = 0, chosen = -1;
  for (guint i = 0; i < index; i++)
    start = tracings[i].layer >= 0 ? tracings[i].layer : start;

  for (guint i = 0; i < layers; i++) {
    int layer = (int)((start + i) % layers);
    if (shares[layer] < MAX(TRACED, best - SAME_SHARE))
      continue;
    if (!is_taken(tracings, index, layer, tracings[index].bounds))
      return layer;
    chosen = layer;
  }
  return chosen;
}

static Tracing *trace_paths(const IbCast *cast) {
  Tracing *tracings = g_new0(Tracing, cast->paths->len);
  g_autofree float *shares = g_new0(float, cast->layers->len);
  for (guint p = 0; p < cast->paths->len; p++) {
    const IbCastPath *path = ib_cast_path(cast, p);
    tracings[p].layer = -1;
    if (path->reason || !ib_check_path(path->path, NULL))
      continue;
    for (guint i = 0; i < cast->layers->len; i++) {
      const IbCastLayer *layer = ib_cast_layer(cast, i);
      shares[i] =
          may_be_traced(cast, layer)
              ? ib_trace_share(path->path, layer->layer->picture.pixels, cast->snapshot->canvas)
              : 0;
    }
    tracings[p].bounds = path_bounds(path->path);
    tracings[p].layer = choose_traced(shares, cast->layers->len, tracings, p);
  }
  return tracings;
}

/* One layer that paths trace is no animation, and is left to the later rules. */
static void by_ink(IbCast *cast) {
  g_autofree Tracing *tracings = trace_paths(cast);
  g_autoptr(GHashTable) gained = g_hash_table_new(NULL, NULL);
  for (guint p = 0; p < cast->paths->len; p++)
    if (tracings[p].layer >= 0 && !ib_cast_layer(cast, tracings[p].layer)->owns_paths)
      g_hash_table_add(gained, ib_cast_layer(cast, tracings[p].layer));
  if (count_owners(cast) + g_hash_table_size(gained) < 2)
    return;

  for (guint p = 0; p < cast->paths->len; p++) {
    if (tracings[p].layer < 0)
      continue;
    IbCastLayer *owner = ib_cast_layer(cast, tracings[p].layer);
    give(ib_cast_path(cast, p), owner, NULL, _("it traces this layer's ink"));
    if (owner->is_backdrop) {
      owner->is_backdrop = FALSE;
      owner->role = IB_ROLE_UNDECIDED;
    }
  }
}

static GPtrArray *list_empty_layers(const IbCast *cast) {
  GPtrArray *empty = g_ptr_array_new();
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
    if (!layer->layer->picture.pixels &&
        (layer->role == IB_ROLE_UNDECIDED || layer->role == IB_ROLE_KEY))
      g_ptr_array_add(empty, layer);
  }
  return empty;
}

static gboolean by_stack_order(const IbCast *cast, const GPtrArray *paths) {
  g_autoptr(GPtrArray) layers = list_empty_layers(cast);
  if (layers->len < 2 || paths->len % layers->len != 0)
    return FALSE;
  for (guint i = 0; i < paths->len; i++)
    give(paths->pdata[i], layers->pdata[i / (paths->len / layers->len)], NULL,
         _("by its place in the list"));
  return TRUE;
}

/* A name that comes round again starts a new key, and names the part. */
static void paths_make_the_keys(IbCast *cast, const GPtrArray *paths) {
  g_autoptr(GHashTable) in_key = g_hash_table_new(g_str_hash, g_str_equal);
  guint key = 0;
  for (guint i = 0; i < paths->len; i++) {
    IbCastPath *path = paths->pdata[i];
    path->part = ib_name_stem(path->folded);
    if (g_hash_table_contains(in_key, path->part)) {
      g_hash_table_remove_all(in_key);
      key++;
    }
    g_hash_table_add(in_key, path->part);
    path->own_key = (int)key;
    path->reason = _("a repeated name starts a new key");
  }

  gboolean one_each = key == 0 || key + 1 == paths->len;
  for (guint i = 0; one_each && i < paths->len; i++) {
    IbCastPath *path = paths->pdata[i];
    g_clear_pointer(&path->part, g_free);
    path->own_key = (int)i;
    path->reason = _("each path is a key");
  }
  cast->own_keys = (int)(one_each ? paths->len : key + 1);
}

void ib_owners_guess(IbCast *cast) {
  by_ink(cast);

  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  for (guint i = 0; i < cast->paths->len; i++) {
    if (ib_cast_path(cast, i)->owner)
      return;
    if (!ib_cast_path(cast, i)->reason)
      g_ptr_array_add(paths, ib_cast_path(cast, i));
  }
  if (paths->len > 1 && ib_roles_count_painted_keys(cast) < 2 && !by_stack_order(cast, paths))
    paths_make_the_keys(cast, paths);
}

void ib_owners_report_strays(IbCast *cast, IbWarnings *warnings) {
  for (guint i = 0; i < cast->paths->len; i++) {
    IbCastPath *path = ib_cast_path(cast, i);
    const IbCastLayer *owner = path->owner;
    if (!path->reason) {
      path->reason = _("no layer has its name");
      ib_warn(warnings,
              _("The path “%s” belongs to no layer and is left out. Name it after a key's layer, "
                "or add “(ignore)” to its name."),
              path->path->item.name);
    } else if (owner && owner->role == IB_ROLE_STILL && !owner->layer->picture.pixels) {
      ib_warn(warnings,
              _("The path “%s” is not drawn, because “%s” is a still layer. Stroke the path onto "
                "that layer, or make the layer a key."),
              path->path->item.name, owner->layer->item.name);
    }
  }
}
