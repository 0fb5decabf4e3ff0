/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/stated.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/document/load.h"
#include "core/document/references.h"
#include "core/model/key.h"
#include "core/names/names.h"
#include "core/read/classify/cameras.h"
#include "core/read/classify/tracings.h"

typedef struct {
  IbClassification *classes;
  GHashTable *layers, *paths; /* from a name to its IbClassifiedLayer or IbClassifiedPath */
  IbWarnings *warnings;
} Finder;

static IbStatedTrack *add_track(IbClassification *classes, JsonObject *entry) {
  IbStatedTrack *track = g_new(IbStatedTrack, 1);
  *track =
      (IbStatedTrack){entry ? json_object_ref(entry) : NULL, g_ptr_array_new(), g_ptr_array_new()};
  g_ptr_array_add(classes->stated, track);
  return track;
}

static void add_layer(IbStatedTrack *track, IbClassifiedLayer *layer, const char *reason) {
  layer->role = IB_ROLE_KEY;
  layer->reason = reason;
  layer->stated = track;
  g_ptr_array_add(track->layers, layer);
}

static void claim_path(const IbStatedTrack *track, IbClassifiedPath *path, const char *reason) {
  path->stated = track;
  path->owner = NULL;
  path->reason = reason;
  g_clear_pointer(&path->part, g_free);
}

/* The reserved part that the path's name gives, as "bones 2" and "hero: bones" do; or NULL. */
static char *find_part(const IbClassifiedPath *path) {
  const char *colon = strrchr(path->folded, ':'), *part = colon ? colon + 1 : path->folded;
  g_autofree char *family = ib_name_family(part);
  if (ib_is_called_camera(part))
    return g_strdup("camera");
  return g_str_equal(family, "bones") ? g_steal_pointer(&family) : NULL;
}

static const char *name_at(JsonObject *entry, const char *list, guint index) {
  return json_array_get_string_element(json_object_get_array_member(entry, list), index);
}

static gboolean can_claim(const IbClassifiedPath *path) {
  return path && !path->stated && path->tags.role != IB_ROLE_IGNORED && path->path->curves->len > 0;
}

static void add_layers(const Finder *finder, IbStatedTrack *track) {
  for (guint i = 0; i < ib_entry_count(track->entry, "layers"); i++) {
    const char *name = name_at(track->entry, "layers", i);
    IbClassifiedLayer *layer = g_hash_table_lookup(finder->layers, name);
    if (!layer)
      ib_warn(finder->warnings,
              _("The track “%s” lists “%s”, which is an in-between and is left out. Duplicate that "
                "layer with Add Keyframe, and list the copy."),
              json_object_get_string_member(track->entry, "name"), name);
    else if (layer->tags.role != IB_ROLE_IGNORED && !layer->stated)
      add_layer(track, layer, _("the document lists it"));
  }
}

static void add_paths(const Finder *finder, IbStatedTrack *track) {
  for (guint i = 0; i < ib_entry_count(track->entry, "paths"); i++) {
    IbClassifiedPath *path = g_hash_table_lookup(finder->paths, name_at(track->entry, "paths", i));
    if (!can_claim(path))
      continue;
    g_autofree char *part = find_part(path);
    if (track->layers->len == 0 || g_strcmp0(part, "bones") == 0) {
      claim_path(track, path, _("the document lists it"));
      path->part = g_steal_pointer(&part);
      path->path_key = (int)track->paths->len;
      g_ptr_array_add(track->paths, path);
    } else if (!path->owner || path->owner->stated != track) {
      ib_warn(finder->warnings,
              _("The path “%s” is not a key of the track “%s”, as only bones can be listed beside "
                "layers. Name it after one of those layers, or give it a track of its own."),
              path->path->item.name, json_object_get_string_member(track->entry, "name"));
    }
  }
}

static void claim_routes(const Finder *finder, const IbStatedTrack *track) {
  for (guint i = 0; i < ib_entry_count(track->entry, "transforms"); i++) {
    const char *name = json_object_get_string_member_with_default(
        ib_entry(track->entry, "transforms", i), "route", NULL);
    IbClassifiedPath *path = name ? g_hash_table_lookup(finder->paths, name) : NULL;
    if (can_claim(path))
      claim_path(track, path, _("a track follows it"));
  }
}

static void find_listed(IbClassification *classes, JsonObject *document, IbWarnings *warnings) {
  g_autoptr(GHashTable) layers = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < classes->layers->len; i++)
    g_hash_table_insert(layers, ib_classified_layer(classes, i)->layer->item.name,
                        ib_classified_layer(classes, i));
  for (guint i = 0; i < classes->paths->len; i++)
    g_hash_table_insert(paths, ib_classified_path(classes, i)->path->item.name,
                        ib_classified_path(classes, i));

  Finder finder = {classes, layers, paths, warnings};
  for (guint t = 0; t < ib_entry_count(document, "tracks"); t++) {
    IbStatedTrack *track = add_track(classes, ib_entry(document, "tracks", t));
    add_layers(&finder, track);
    add_paths(&finder, track);
    if (track->layers->len + track->paths->len == 0)
      g_ptr_array_remove(classes->stated, track);
  }
  for (guint t = 0; t < classes->stated->len; t++)
    claim_routes(&finder, classes->stated->pdata[t]);

  /* A layer may have lost its only path to a track. */
  for (guint i = 0; i < classes->layers->len; i++)
    ib_classified_layer(classes, i)->owns_paths = FALSE;
  for (guint i = 0; i < classes->paths->len; i++)
    if (ib_classified_path(classes, i)->owner)
      ib_classified_path(classes, i)->owner->owns_paths = TRUE;
}

/* Whether the layer has a start, and nothing says that other keys follow it. */
static gboolean is_single(const IbClassification *classes, const IbClassifiedLayer *layer) {
  const IbTags *tags = &layer->tags;
  if (!ib_tag_time_is_given(tags->at) || layer->stated || tags->role == IB_ROLE_IGNORED)
    return FALSE;
  if (tags->role == IB_ROLE_STILL)
    return TRUE;
  for (guint i = layer->index + 1; i < classes->layers->len; i++) {
    const IbClassifiedLayer *above = ib_classified_layer(classes, i);
    if (!above->stated && g_str_equal(above->family, layer->family))
      return ib_tags_restart(tags, &above->tags);
  }
  for (guint i = layer->index; i-- > 0;) {
    const IbClassifiedLayer *below = ib_classified_layer(classes, i);
    if (!below->stated && g_str_equal(below->family, layer->family) &&
        !ib_tags_restart(&below->tags, tags))
      return FALSE;
  }
  return !ib_tags_give_time(tags) && !tags->loops && !tags->cuts && !tags->is_rest;
}

/* A path with no owner that was stroked on a stated layer is that layer's. */
static void find_tracings(IbClassification *classes) {
  g_autoptr(GPtrArray) layers = g_ptr_array_new();
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  for (guint i = 0; i < classes->layers->len; i++)
    if (ib_classified_layer(classes, i)->stated &&
        ib_classified_is_painted(ib_classified_layer(classes, i)))
      g_ptr_array_add(layers, ib_classified_layer(classes, i));
  for (guint i = 0; layers->len > 0 && i < classes->paths->len; i++) {
    IbClassifiedPath *path = ib_classified_path(classes, i);
    g_autofree char *part = find_part(path);
    if (!path->reason && !part)
      g_ptr_array_add(paths, path);
  }
  if (paths->len == 0)
    return;

  g_autofree IbClassifiedLayer **traced =
      ib_find_traced_layers(paths, layers, classes->snapshot->canvas);
  for (guint i = 0; i < paths->len; i++)
    if (traced[i])
      ib_classified_guess_owner(paths->pdata[i], traced[i], _("it traces this layer's ink"));
}

static void check_start(const IbItem *item, const IbTags *tags, IbWarnings *warnings) {
  if (tags->unreadable_start && tags->role != IB_ROLE_IGNORED)
    ib_warn(
        warnings,
        _("The start in the name “%s” cannot be read. Write it like “(at 2s)” or “(at 500ms)”."),
        item->name);
}

void ib_stated_find(IbClassification *classes, IbWarnings *warnings) {
  /* Reading the scene reports what is wrong with the document. */
  g_autoptr(JsonObject) document = ib_document_load(classes->snapshot, NULL, NULL);
  classes->was_animated |= document && ib_entry_count(document, "keys") > 0;
  if (document && ib_entry_count(document, "tracks") > 0)
    find_listed(classes, document, warnings);
  for (guint i = 0; i < classes->layers->len; i++)
    if (is_single(classes, ib_classified_layer(classes, i)))
      add_layer(add_track(classes, NULL), ib_classified_layer(classes, i),
                _("its name says when it appears"));
  find_tracings(classes);
  for (guint i = 0; i < classes->layers->len; i++)
    check_start(&ib_classified_layer(classes, i)->layer->item,
                &ib_classified_layer(classes, i)->tags, warnings);
  for (guint i = 0; i < classes->paths->len; i++)
    check_start(&ib_classified_path(classes, i)->path->item, &ib_classified_path(classes, i)->tags,
                warnings);
}
