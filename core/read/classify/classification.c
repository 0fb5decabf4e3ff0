/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/classification.h"

#include <string.h>

#include "core/image/paper.h"
#include "core/names/names.h"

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

static void free_stated(gpointer data) {
  IbStatedTrack *track = data;
  g_clear_pointer(&track->entry, json_object_unref);
  g_ptr_array_unref(track->layers);
  g_ptr_array_unref(track->paths);
  g_free(track);
}

static void list_layers(IbClassification *classes) {
  classes->layers = g_ptr_array_new_with_free_func(free_layer);
  for (guint i = 0; i < classes->snapshot->layers->len; i++) {
    const IbLayer *source = classes->snapshot->layers->pdata[i];
    classes->was_animated |= source->item.origin != IB_ORIGIN_USER;
    if (source->item.origin == IB_ORIGIN_MADE)
      continue;
    IbClassifiedLayer *layer = g_new0(IbClassifiedLayer, 1);
    layer->layer = source;
    layer->folded = ib_name_fold(source->item.name);
    layer->tags = ib_tags_parse(source->item.name);
    layer->index = classes->layers->len;
    layer->kind = layer->key = layer->track = -1;
    g_ptr_array_add(classes->layers, layer);
  }
}

static void find_families(const IbClassification *classes) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < classes->layers->len; i++)
    g_ptr_array_add(names, ib_classified_layer(classes, i)->folded);
  g_autofree IbNumbering *found = ib_names_find_numbering(names);
  for (guint i = 0; i < classes->layers->len; i++) {
    ib_classified_layer(classes, i)->family = found[i].family;
    ib_classified_layer(classes, i)->number = found[i].number;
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
    path->path_key = -1;
    g_ptr_array_add(classes->paths, path);
  }
}

IbClassification *ib_classification_new(IbSnapshot *snapshot) {
  IbClassification *classes = g_new0(IbClassification, 1);
  classes->snapshot = ib_snapshot_ref(snapshot);
  classes->tracks = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  classes->stated = g_ptr_array_new_with_free_func(free_stated);
  classes->cameras = g_ptr_array_new();
  list_layers(classes);
  find_families(classes);
  list_paths(classes);
  return classes;
}

void ib_classification_free(IbClassification *classes) {
  g_ptr_array_unref(classes->tracks);
  g_ptr_array_unref(classes->stated);
  g_ptr_array_unref(classes->cameras);
  g_ptr_array_unref(classes->layers);
  g_ptr_array_unref(classes->paths);
  ib_snapshot_unref(classes->snapshot);
  g_free(classes);
}

IbClassifiedLayer *ib_classified_find(const IbClassification *classes, int id) {
  for (guint i = 0; i < classes->layers->len; i++)
    if (ib_classified_layer(classes, i)->layer->item.id == id)
      return ib_classified_layer(classes, i);
  return NULL;
}

GPtrArray *ib_classified_keys(const IbClassification *classes) {
  GPtrArray *keys = g_ptr_array_new();
  for (guint i = 0; i < classes->layers->len; i++)
    if (ib_classified_layer(classes, i)->role == IB_ROLE_KEY)
      g_ptr_array_add(keys, ib_classified_layer(classes, i));
  return keys;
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
  /* Looking for paper first avoids computing a descriptor for a photograph. */
  g_autoptr(IbPaper) paper = ib_paper_find(layer->layer->picture.pixels, classes->snapshot->canvas);
  return paper && ib_classified_descriptor(classes, layer)->is_on_paper;
}

void ib_classified_guess_owner(IbClassifiedPath *path, IbClassifiedLayer *owner,
                               const char *reason) {
  path->owner = owner;
  path->reason = reason;
  path->is_guess = TRUE;
  owner->owns_paths = TRUE;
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
  gboolean leads = layer->track < 0 || classes->tracks->pdata[layer->track] == classes->lead;
  for (guint i = 0; leads && i < classes->layers->len; i++) {
    const IbClassifiedLayer *other = ib_classified_layer(classes, i);
    is_below &= other != layer;
    index += ib_classified_is_retouched(other) && !ib_classified_is_whole_frame(other) &&
             (other->key < layer->key || (other->key == layer->key && is_retouched && is_below));
  }
  return index;
}

char *ib_classified_track_name(const IbClassification *classes, const IbClassifiedLayer *layer) {
  if (layer->stated && layer->stated->entry)
    return g_strdup(json_object_get_string_member(layer->stated->entry, "name"));
  const GPtrArray *track = layer->track >= 0 ? classes->tracks->pdata[layer->track] : NULL;
  return track ? ib_name_for_series(ib_classified_name(track->pdata[0]), track->len) : NULL;
}

char *ib_classified_typed_part(const IbClassifiedPath *path) {
  g_autofree char *bare = ib_tags_strip(path->path->item.name);
  char *colon = strrchr(bare, ':');
  if (!path->part || !colon)
    return g_strdup(path->part);
  g_autofree char *folded = ib_name_fold(colon + 1);
  return g_strdup(g_str_equal(folded, path->part) ? g_strstrip(colon + 1) : path->part);
}

gboolean ib_classified_any_listed(const IbClassification *classes) {
  /* The listed tracks come first. */
  return classes->stated->len > 0 && ((IbStatedTrack *)classes->stated->pdata[0])->entry;
}

gboolean ib_classified_any_stated(const IbClassification *classes) {
  for (guint i = 0; i < classes->layers->len; i++)
    if (ib_classified_layer(classes, i)->tags.role != IB_ROLE_IGNORED &&
        ib_tags_state_track(&ib_classified_layer(classes, i)->tags))
      return TRUE;
  return classes->stated->len > 0;
}
