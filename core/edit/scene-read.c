/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/scene-read.h"

#include "core/edit/notes-read.h"
#include "core/document/settings.h"
#include "core/model/timing.h"
#include "core/document/load.h"
#include "core/read/read.h"

static void add_extra(IbWork *work, int id, IbRole role) {
  IbWorkExtra extra = {.id = id, .role = role};
  g_array_append_val(work->extras, extra);
}

/* Until their times are read, keys only need to be in order. */
static IbWorkKey *append_key(IbWork *work, const char *name) {
  return ib_work_add_key(work, name, IB_LEAST_GAP * work->keys->len);
}

static gboolean is_blank(const IbCastLayer *layer) {
  return !ib_cast_is_painted(layer) && !layer->owns_paths && layer->tags.role != IB_ROLE_KEY &&
         !ib_tags_give_time(&layer->tags) && !layer->is_frame;
}

/* Of several series that play together, only the lead is edited. */
static void read_layers(IbWork *work, const IbCast *cast) {
  for (guint i = 0; i < cast->snapshot->layers->len; i++) {
    const IbItem *item = cast->snapshot->layers->pdata[i];
    if (item->origin == IB_ORIGIN_MADE)
      add_extra(work, item->id, IB_ROLE_UNDECIDED);
  }
  for (guint i = 0; i < cast->layers->len; i++) {
    const IbCastLayer *layer = ib_cast_layer(cast, i);
    gboolean leads = cast->lead && g_ptr_array_find((GPtrArray *)cast->lead, layer, NULL);
    if (!leads || is_blank(layer)) {
      add_extra(work, layer->layer->item.id, is_blank(layer) ? IB_ROLE_UNDECIDED : layer->role);
      work->is_cut_out |= cast->own_keys > 0 && layer->role == IB_ROLE_KEY;
      continue;
    }
    IbWorkKey *key = append_key(work, ib_cast_name(layer));
    key->layer = layer->layer->item.id;
    key->picture = layer->layer->picture;
    ib_pixels_ref(key->picture.pixels);
  }
}

static const char *first_name_in(const IbCast *cast, int own_key) {
  guint i = 0;
  while (ib_cast_path(cast, i)->own_key != own_key)
    i++;
  return ib_cast_path(cast, i)->path->item.name;
}

/* Keys that are paths alone get layers, unless they pose the image's own. */
static void add_path_keys(IbWork *work, const IbCast *cast) {
  for (int k = 0; k < cast->own_keys; k++)
    append_key(work, work->is_cut_out ? first_name_in(cast, k) : NULL);
}

static IbWorkKey *find_owner(const IbWork *work, const IbCastPath *path) {
  if (path->own_key >= 0)
    return ib_work_key(work, path->own_key);
  for (guint k = 0; path->owner && k < work->keys->len; k++)
    if (ib_work_key(work, k)->layer == path->owner->layer->item.id)
      return ib_work_key(work, k);
  return NULL;
}

static void read_path(IbWork *work, const IbCastPath *source) {
  IbWorkKey *key = find_owner(work, source);
  if (!key || source->path->curves->len == 0) {
    add_extra(work, source->path->item.id, IB_ROLE_UNDECIDED);
    return;
  }
  g_autofree char *part = ib_cast_typed_part(source);
  IbWorkPath *path = ib_work_add_path(key, -1, part);
  path->id = source->path->item.id;
  path->name = g_intern_string(source->path->item.name);
  for (guint i = 0; i < source->path->curves->len; i++)
    ib_work_add_stroke(path, source->path->curves->pdata[i]);
}

static void read_paths(IbWork *work, const IbCast *cast) {
  for (guint i = 0; i < cast->snapshot->paths->len; i++) {
    const IbItem *item = cast->snapshot->paths->pdata[i];
    if (item->origin == IB_ORIGIN_MADE)
      add_extra(work, item->id, IB_ROLE_UNDECIDED);
  }
  for (guint i = 0; i < cast->paths->len; i++)
    read_path(work, ib_cast_path(cast, i));
}

static void time_by_names(IbWork *work, double wait) {
  for (guint k = 0; k < work->keys->len; k++) {
    IbWorkKey *key = ib_work_key(work, k);
    IbTags tags = ib_tags_parse(key->name);
    key->time = wait;
    work->ending = ib_tags_time(&tags, work->settings.frame_rate);
    wait += work->ending < 0 ? ib_work_default_gap(work, key) : MAX(work->ending, IB_LEAST_GAP);
  }
}

static gboolean is_read_from(const IbWorkKey *key, const IbItem *item) {
  return key->layer == item->id || (key->paths->len > 0 && ib_work_path(key, 0)->id == item->id);
}

/* The scene also knows the times that other series, paths and a GIF's frames give. */
static void time_by_scene(IbWork *work, const IbCast *cast, IbWarnings *unheard) {
  g_autoptr(IbScene) scene = ib_read_scene(cast, &work->settings, unheard, NULL);
  g_autoptr(IbTiming) timing = scene ? ib_timing_new(scene, unheard, NULL) : NULL;
  for (guint s = 0, k = 0; timing && s < scene->keys->len && k < work->keys->len; s++)
    if (is_read_from(ib_work_key(work, k), ib_scene_key(scene, s)->item)) {
      ib_work_key(work, k++)->time = timing->key_times[s];
      if (s + 1 == scene->keys->len)
        work->ending = ib_scene_key(scene, s)->gap.duration;
    }
}

IbWork *ib_work_read(IbSnapshot *image, GError **error) {
  g_autoptr(IbWarnings) unheard = ib_warnings_new();
  g_autoptr(JsonObject) document = ib_document_load(image, unheard, error);
  if (!document)
    return NULL;
  IbWork *work = ib_work_new(image);
  work->settings = ib_document_get_settings(document, image->format);
  g_autoptr(IbCast) cast = ib_cast_new(image, work->settings.keys, unheard);
  read_layers(work, cast);
  add_path_keys(work, cast);
  read_paths(work, cast);
  if (work->keys->len == 0)
    append_key(work, NULL);

  double wait = json_object_get_double_member_with_default(document, "wait", 0);
  ib_notes_read(work, document);
  time_by_names(work, wait);
  time_by_scene(work, cast, unheard);
  return work;
}
