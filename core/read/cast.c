/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/cast.h"

#include <string.h>

#include "core/read/names.h"
#include "core/read/owners.h"
#include "core/read/poses.h"
#include "core/read/roles.h"

static void free_layer(gpointer data) {
  IbCastLayer *layer = data;
  g_free(layer->folded);
  g_free(layer->family);
  g_free(layer);
}

static void free_path(gpointer data) {
  IbCastPath *path = data;
  g_free(path->folded);
  g_free(path->part);
  g_free(path);
}

static void list_layers(IbCast *cast) {
  cast->layers = g_ptr_array_new_with_free_func(free_layer);
  for (guint i = 0; i < cast->snapshot->layers->len; i++) {
    const IbLayer *source = cast->snapshot->layers->pdata[i];
    if (source->item.origin == IB_ORIGIN_MADE)
      continue;
    IbCastLayer *layer = g_new0(IbCastLayer, 1);
    layer->layer = source;
    layer->folded = ib_name_fold(source->item.name);
    layer->family = ib_name_family(layer->folded);
    layer->tags = ib_tags_parse(source->item.name);
    g_ptr_array_add(cast->layers, layer);
  }
}

static void list_paths(IbCast *cast) {
  cast->paths = g_ptr_array_new_with_free_func(free_path);
  for (guint i = 0; i < cast->snapshot->paths->len; i++) {
    const IbPath *source = cast->snapshot->paths->pdata[i];
    if (source->item.origin == IB_ORIGIN_MADE)
      continue;
    IbCastPath *path = g_new0(IbCastPath, 1);
    path->path = source;
    path->folded = ib_name_fold(source->item.name);
    path->tags = ib_tags_parse(source->item.name);
    path->own_key = -1;
    g_ptr_array_add(cast->paths, path);
  }
}

IbCast *ib_cast_new(IbSnapshot *snapshot, IbKeyChoice keys, IbWarnings *warnings) {
  IbCast *cast = g_new0(IbCast, 1);
  cast->snapshot = ib_snapshot_ref(snapshot);
  list_layers(cast);
  list_paths(cast);

  /* What the user said comes first, and the guesses follow from the surest down. */
  ib_owners_as_told(cast, warnings);
  ib_roles_as_told(cast, keys);
  ib_roles_find_backdrop(cast);
  ib_cast_bare_poses(cast);
  if (cast->own_keys == 0)
    ib_owners_guess(cast);
  ib_roles_guess(cast);
  ib_owners_report_strays(cast, warnings);
  return cast;
}

void ib_cast_free(IbCast *cast) {
  g_ptr_array_unref(cast->layers);
  g_ptr_array_unref(cast->paths);
  ib_snapshot_unref(cast->snapshot);
  g_free(cast);
}

char *ib_cast_typed_part(const IbCastPath *path) {
  g_autofree char *bare = ib_tags_strip(path->path->item.name);
  char *colon = strrchr(bare, ':');
  if (!path->part || !colon)
    return g_strdup(path->part);
  g_autofree char *folded = ib_name_fold(colon + 1);
  return g_strdup(g_str_equal(folded, path->part) ? g_strstrip(colon + 1) : path->part);
}
