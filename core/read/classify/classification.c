/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/classification.h"

#include <string.h>

#include "core/image/paper.h"
#include "core/read/classify/ambiguity.h"
#include "core/read/classify/cameras.h"
#include "core/read/classify/owners.h"
#include "core/read/classify/poses.h"
#include "core/read/classify/roles.h"
#include "core/read/classify/tracks.h"
#include "core/read/classify/unnamed.h"
#include "core/read/imported.h"
#include "core/read/names/names.h"
#include "core/read/retouched.h"

static void free_layer(gpointer data) {
  IbClassifiedLayer *layer = data;
  g_free(layer->folded);
  g_free(layer->family);
  g_free(layer->descriptor);
  g_free(layer);
}

static void free_path(gpointer data) {
  IbClassifiedPath *path = data;
  g_free(path->folded);
  g_free(path->part);
  g_free(path);
}

static void list_layers(IbClassification *classes) {
  classes->layers = g_ptr_array_new_with_free_func(free_layer);
  for (guint i = 0; i < classes->snapshot->layers->len; i++) {
    const IbLayer *source = classes->snapshot->layers->pdata[i];
    if (source->item.origin == IB_ORIGIN_MADE)
      continue;
    IbClassifiedLayer *layer = g_new0(IbClassifiedLayer, 1);
    layer->layer = source;
    layer->folded = ib_name_fold(source->item.name);
    layer->family = ib_name_family(layer->folded);
    layer->tags = ib_tags_parse(source->item.name);
    layer->index = classes->layers->len;
    layer->key = layer->track = -1;
    g_ptr_array_add(classes->layers, layer);
  }
}

static void list_paths(IbClassification *classes) {
  classes->paths = g_ptr_array_new_with_free_func(free_path);
  for (guint i = 0; i < classes->snapshot->paths->len; i++) {
    const IbPath *source = classes->snapshot->paths->pdata[i];
    if (source->item.origin == IB_ORIGIN_MADE)
      continue;
    IbClassifiedPath *path = g_new0(IbClassifiedPath, 1);
    path->path = source;
    path->folded = ib_name_fold(source->item.name);
    path->tags = ib_tags_parse(source->item.name);
    path->own_key = -1;
    g_ptr_array_add(classes->paths, path);
  }
}

/* From the surest guess down. Paths may reveal keys that names and looks did not. */
static void guess(IbClassification *classes, const GPtrArray *cameras, IbWarnings *warnings) {
  ib_roles_find_backdrop(classes);
  ib_classify_bare_poses(classes, warnings);
  if (classes->own_keys == 0) {
    ib_roles_find_keys(classes, warnings);
    ib_owners_guess(classes, warnings);
  }
  if (classes->own_keys == 0) {
    ib_roles_find_keys(classes, warnings);
    ib_cameras_make_keys(classes, cameras, warnings);
  }
  if (classes->own_keys == 0)
    ib_roles_make_up_keys(classes, warnings);
  ib_roles_settle(classes);
}

IbClassification *ib_classification_new(IbSnapshot *snapshot, IbKeyChoice keys,
                                        IbWarnings *warnings) {
  IbClassification *classes = g_new0(IbClassification, 1);
  classes->snapshot = ib_snapshot_ref(snapshot);
  classes->tracks = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  list_layers(classes);
  list_paths(classes);

  ib_owners_as_told(classes, warnings);
  g_autoptr(GPtrArray) cameras = ib_cameras_set_aside(classes);
  IbRetouched *retouched = ib_retouched_set_aside(classes);
  ib_imported_find(classes);
  ib_roles_as_told(classes, keys);
  guess(classes, cameras, warnings);
  if (classes->own_keys == 0)
    ib_tracks_find(classes, keys, warnings);
  ib_cameras_give_out(classes, cameras, warnings);
  if (keys == IB_KEYS_AUTO)
    ib_warn_of_ambiguous_keys(classes, warnings);
  ib_retouched_put_back(retouched, classes);
  ib_owners_report_unowned(classes, warnings);
  return classes;
}

void ib_classification_free(IbClassification *classes) {
  g_ptr_array_unref(classes->tracks);
  g_ptr_array_unref(classes->layers);
  g_ptr_array_unref(classes->paths);
  ib_snapshot_unref(classes->snapshot);
  g_free(classes);
}

gboolean ib_classified_covers(const IbClassification *classes, const IbClassifiedLayer *layer) {
  return ib_pixels_cover(layer->layer->picture.pixels, classes->snapshot->canvas);
}

const IbImageDescriptor *ib_classified_descriptor(const IbClassification *classes,
                                                  IbClassifiedLayer *layer) {
  if (!layer->descriptor)
    layer->descriptor =
        ib_image_descriptor_new(layer->layer->picture.pixels, classes->snapshot->canvas);
  return layer->descriptor;
}

gboolean ib_classified_is_on_paper(const IbClassification *classes, IbClassifiedLayer *layer) {
  if (ib_pixels_are_blank(layer->layer->picture.pixels))
    return FALSE;
  /* This spares a photograph its portrait. */
  g_autoptr(IbPaper) paper = ib_paper_find(layer->layer->picture.pixels, classes->snapshot->canvas);
  return paper && ib_classified_descriptor(classes, layer)->is_on_paper;
}

gboolean ib_classified_owns_part(const IbClassification *classes, const IbClassifiedLayer *layer,
                                 const char *part) {
  for (guint i = 0; layer->owns_paths && i < classes->paths->len; i++)
    if (ib_classified_path(classes, i)->owner == layer &&
        g_strcmp0(ib_classified_path(classes, i)->part, part) == 0)
      return TRUE;
  return FALSE;
}

guint ib_classified_key_index(const IbClassification *classes, const IbClassifiedLayer *layer) {
  gboolean is_retouched = ib_classified_is_retouched(layer), is_below = TRUE;
  guint index = is_retouched ? layer->key + 1 : MAX(layer->key, 0);
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *other = ib_classified_layer(classes, i);
    is_below &= other != layer;
    index += ib_classified_is_retouched(other) &&
             (other->key < layer->key || (other->key == layer->key && is_retouched && is_below));
  }
  return index;
}

GQuark ib_classified_part(const IbClassification *classes, const IbClassifiedLayer *layer,
                          const char *part) {
  if (classes->tracks->len < 2 || !layer || layer->track < 0)
    return g_quark_from_string(part);
  const GPtrArray *track = classes->tracks->pdata[layer->track];
  g_autofree char *name = ib_name_for_path(ib_classified_name(track->pdata[0]), part);
  return g_quark_from_string(name);
}

char *ib_classified_typed_part(const IbClassifiedPath *path) {
  g_autofree char *bare = ib_tags_strip(path->path->item.name);
  char *colon = strrchr(bare, ':');
  if (!path->part || !colon)
    return g_strdup(path->part);
  g_autofree char *folded = ib_name_fold(colon + 1);
  return g_strdup(g_str_equal(folded, path->part) ? g_strstrip(colon + 1) : path->part);
}
