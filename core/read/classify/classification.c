/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/classification.h"

#include <string.h>

#include "core/read/classify/cameras.h"
#include "core/read/classify/ambiguity.h"
#include "core/read/imported.h"
#include "core/read/names/names.h"
#include "core/read/classify/owners.h"
#include "core/image/paper.h"
#include "core/read/classify/poses.h"
#include "core/read/retouched.h"
#include "core/read/classify/roles.h"
#include "core/read/classify/tracks.h"
#include "core/read/classify/unnamed.h"

static void free_layer(gpointer data) {
  IbCastLayer *layer = data;
  g_free(layer->folded);
  g_free(layer->family);
  g_free(layer->portrait);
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
    layer->index = cast->layers->len;
    layer->key = layer->track = -1;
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

/* From the surest guess down. Paths may reveal keys that names and looks did not. */
static void guess(IbCast *cast, const GPtrArray *cameras, IbWarnings *warnings) {
  ib_roles_find_backdrop(cast);
  ib_cast_bare_poses(cast, warnings);
  if (cast->own_keys == 0) {
    ib_roles_find_keys(cast, warnings);
    ib_owners_guess(cast, warnings);
  }
  if (cast->own_keys == 0) {
    ib_roles_find_keys(cast, warnings);
    ib_cameras_make_keys(cast, cameras, warnings);
  }
  if (cast->own_keys == 0)
    ib_roles_make_up_keys(cast, warnings);
  ib_roles_settle(cast);
}

IbCast *ib_cast_new(IbSnapshot *snapshot, IbKeyChoice keys, IbWarnings *warnings) {
  IbCast *cast = g_new0(IbCast, 1);
  cast->snapshot = ib_snapshot_ref(snapshot);
  cast->tracks = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  list_layers(cast);
  list_paths(cast);

  ib_owners_as_told(cast, warnings);
  g_autoptr(GPtrArray) cameras = ib_cameras_set_aside(cast);
  IbRetouched *retouched = ib_retouched_set_aside(cast);
  ib_film_find(cast);
  ib_roles_as_told(cast, keys);
  guess(cast, cameras, warnings);
  if (cast->own_keys == 0)
    ib_tracks_find(cast, keys, warnings);
  ib_cameras_give_out(cast, cameras, warnings);
  if (keys == IB_KEYS_AUTO)
    ib_doubt_keys(cast, warnings);
  ib_retouched_put_back(retouched, cast);
  ib_owners_report_strays(cast, warnings);
  return cast;
}

void ib_cast_free(IbCast *cast) {
  g_ptr_array_unref(cast->tracks);
  g_ptr_array_unref(cast->layers);
  g_ptr_array_unref(cast->paths);
  ib_snapshot_unref(cast->snapshot);
  g_free(cast);
}

gboolean ib_cast_covers(const IbCast *cast, const IbCastLayer *layer) {
  return ib_pixels_cover(layer->layer->picture.pixels, cast->snapshot->canvas);
}

const IbPortrait *ib_cast_portrait(const IbCast *cast, IbCastLayer *layer) {
  if (!layer->portrait)
    layer->portrait = ib_portrait_new(layer->layer->picture.pixels, cast->snapshot->canvas);
  return layer->portrait;
}

gboolean ib_cast_is_on_paper(const IbCast *cast, IbCastLayer *layer) {
  if (ib_pixels_are_blank(layer->layer->picture.pixels))
    return FALSE;
  /* This spares a photograph its portrait. */
  g_autoptr(IbPaper) paper = ib_paper_find(layer->layer->picture.pixels, cast->snapshot->canvas);
  return paper && ib_cast_portrait(cast, layer)->is_on_paper;
}

gboolean ib_cast_owns_part(const IbCast *cast, const IbCastLayer *layer, const char *part) {
  for (guint i = 0; layer->owns_paths && i < cast->paths->len; i++)
    if (ib_cast_path(cast, i)->owner == layer && g_strcmp0(ib_cast_path(cast, i)->part, part) == 0)
      return TRUE;
  return FALSE;
}

guint ib_cast_key_index(const IbCast *cast, const IbCastLayer *layer) {
  gboolean is_retouched = ib_cast_is_retouched(layer), is_below = TRUE;
  guint index = is_retouched ? layer->key + 1 : MAX(layer->key, 0);
  for (guint i = 0; i < cast->layers->len; i++) {
    const IbCastLayer *other = ib_cast_layer(cast, i);
    is_below &= other != layer;
    index += ib_cast_is_retouched(other) &&
             (other->key < layer->key || (other->key == layer->key && is_retouched && is_below));
  }
  return index;
}

GQuark ib_cast_part(const IbCast *cast, const IbCastLayer *layer, const char *part) {
  if (cast->tracks->len < 2 || !layer || layer->track < 0)
    return g_quark_from_string(part);
  const GPtrArray *track = cast->tracks->pdata[layer->track];
  g_autofree char *name = ib_name_for_path(ib_cast_name(track->pdata[0]), part);
  return g_quark_from_string(name);
}

char *ib_cast_typed_part(const IbCastPath *path) {
  g_autofree char *bare = ib_tags_strip(path->path->item.name);
  char *colon = strrchr(bare, ':');
  if (!path->part || !colon)
    return g_strdup(path->part);
  g_autofree char *folded = ib_name_fold(colon + 1);
  return g_strdup(g_str_equal(folded, path->part) ? g_strstrip(colon + 1) : path->part);
}
