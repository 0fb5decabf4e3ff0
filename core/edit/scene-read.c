/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/scene-read.h"

#include "core/document/load.h"
#include "core/document/settings.h"
#include "core/edit/notes-read.h"
#include "core/model/timing.h"
#include "core/read/read.h"

static void add_extra(IbScene *scene, int id, IbRole role) {
  IbOtherItem extra = {.id = id, .role = role};
  g_array_append_val(scene->extras, extra);
}

/* Until their times are read, keys only need to be in order. */
static IbKey *append_key(IbScene *scene, const char *name) {
  return ib_scene_add_key(scene, name, IB_LEAST_GAP * scene->keys->len);
}

static gboolean is_blank(const IbClassifiedLayer *layer) {
  return !ib_classified_is_painted(layer) && !layer->owns_paths &&
         layer->tags.role != IB_ROLE_KEY && !ib_tags_give_time(&layer->tags) && !layer->is_frame;
}

/* Of several series that play together, only the lead is edited. */
static void read_layers(IbScene *scene, const IbClassification *classes) {
  for (guint i = 0; i < classes->snapshot->layers->len; i++) {
    const IbItem *item = classes->snapshot->layers->pdata[i];
    if (item->origin == IB_ORIGIN_MADE)
      add_extra(scene, item->id, IB_ROLE_UNDECIDED);
  }
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    gboolean leads = classes->lead && g_ptr_array_find((GPtrArray *)classes->lead, layer, NULL);
    if (!leads || is_blank(layer)) {
      add_extra(scene, layer->layer->item.id, is_blank(layer) ? IB_ROLE_UNDECIDED : layer->role);
      scene->is_cut_out |= classes->own_keys > 0 && layer->role == IB_ROLE_KEY;
      continue;
    }
    IbKey *key = append_key(scene, ib_classified_name(layer));
    key->layer = layer->layer->item.id;
    key->picture = layer->layer->picture;
    ib_pixels_ref(key->picture.pixels);
  }
}

static const char *first_name_in(const IbClassification *classes, int own_key) {
  guint i = 0;
  while (ib_classified_path(classes, i)->own_key != own_key)
    i++;
  return ib_classified_path(classes, i)->path->item.name;
}

/* Keys that are paths alone get layers, unless they pose the image's own. */
static void add_path_keys(IbScene *scene, const IbClassification *classes) {
  for (int k = 0; k < classes->own_keys; k++)
    append_key(scene, scene->is_cut_out ? first_name_in(classes, k) : NULL);
}

static IbKey *find_owner(const IbScene *scene, const IbClassifiedPath *path) {
  if (path->own_key >= 0)
    return ib_scene_key(scene, path->own_key);
  for (guint k = 0; path->owner && k < scene->keys->len; k++)
    if (ib_scene_key(scene, k)->layer == path->owner->layer->item.id)
      return ib_scene_key(scene, k);
  return NULL;
}

static void read_path(IbScene *scene, const IbClassifiedPath *source) {
  IbKey *key = find_owner(scene, source);
  if (!key || source->path->curves->len == 0) {
    add_extra(scene, source->path->item.id, IB_ROLE_UNDECIDED);
    return;
  }
  g_autofree char *part = ib_classified_typed_part(source);
  IbKeyPath *path = ib_key_add_path(key, -1, part);
  path->id = source->path->item.id;
  path->name = g_intern_string(source->path->item.name);
  for (guint i = 0; i < source->path->curves->len; i++)
    ib_path_add_stroke(path, source->path->curves->pdata[i]);
}

static void read_paths(IbScene *scene, const IbClassification *classes) {
  for (guint i = 0; i < classes->snapshot->paths->len; i++) {
    const IbItem *item = classes->snapshot->paths->pdata[i];
    if (item->origin == IB_ORIGIN_MADE)
      add_extra(scene, item->id, IB_ROLE_UNDECIDED);
  }
  for (guint i = 0; i < classes->paths->len; i++)
    read_path(scene, ib_classified_path(classes, i));
}

static void time_by_names(IbScene *scene, double wait) {
  for (guint k = 0; k < scene->keys->len; k++) {
    IbKey *key = ib_scene_key(scene, k);
    IbTags tags = ib_tags_parse(key->name);
    key->time = wait;
    scene->ending = ib_tags_time(&tags, scene->settings.frame_rate);
    wait += scene->ending < 0 ? ib_scene_default_gap(scene, key) : MAX(scene->ending, IB_LEAST_GAP);
  }
}

static gboolean is_read_from(const IbKey *key, const IbItem *item) {
  return key->layer == item->id || (key->paths->len > 0 && ib_key_path(key, 0)->id == item->id);
}

/* The scene also knows the times that other series, paths and a GIF's frames give. */
static void time_by_scene(IbScene *scene, const IbClassification *classes, IbWarnings *unheard) {
  g_autoptr(IbTrackArt) art = ib_read_scene(classes, &scene->settings, unheard, NULL);
  g_autoptr(IbTiming) timing = art ? ib_timing_new(art, unheard, NULL) : NULL;
  for (guint s = 0, k = 0; timing && s < art->keys->len && k < scene->keys->len; s++)
    if (is_read_from(ib_scene_key(scene, k), ib_art_key(art, s)->item)) {
      ib_scene_key(scene, k++)->time = timing->key_times[s];
      if (s + 1 == art->keys->len)
        scene->ending = ib_art_key(art, s)->gap.duration;
    }
}

IbScene *ib_scene_read(IbSnapshot *image, GError **error) {
  g_autoptr(IbWarnings) unheard = ib_warnings_new();
  g_autoptr(JsonObject) document = ib_document_load(image, unheard, error);
  if (!document)
    return NULL;
  IbScene *scene = ib_scene_new(image);
  scene->settings = ib_document_get_settings(document, image->format);
  g_autoptr(IbClassification) classes = ib_classification_new(image, scene->settings.keys, unheard);
  read_layers(scene, classes);
  add_path_keys(scene, classes);
  read_paths(scene, classes);
  if (scene->keys->len == 0)
    append_key(scene, NULL);

  double wait = json_object_get_double_member_with_default(document, "wait", 0);
  ib_notes_read(scene, document);
  time_by_names(scene, wait);
  time_by_scene(scene, classes, unheard);
  return scene;
}
