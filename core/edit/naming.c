/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/naming.h"

#include <glib/gi18n-lib.h>

#include "core/model/renaming.h"
#include "core/read/classify/classification.h"
#include "core/read/names/names.h"

/* One correction can change the guess about another item, but not for ever. */
#define MOST_ROUNDS 4

/* With no time for a negative one. */
static char *with_time(const char *name, double time) {
  static const char *const disposals[] = {"", " (combine)", " (replace)", " (combine) (!)"};
  IbTags tags = ib_tags_parse(name);
  g_autofree char *bare = ib_tags_strip(name);
  g_autofree char *tag = time < 0 ? g_strdup("") : g_strdup_printf(" (%.0fms)", round(time));
  g_autofree char *timed =
      g_strconcat(bare, tag, disposals[tags.disposal], tags.follows ? " (then)" : "", NULL);
  return ib_tags_set_role(timed, tags.role);
}

char *ib_name_key(const IbScene *scene, guint index) {
  const IbKey *key = ib_scene_key(scene, index);
  gboolean is_last = index + 1 == scene->keys->len;
  IbTags tags = ib_tags_parse(key->name);
  double said = ib_tags_time(&tags, scene->settings.frame_rate);
  double wanted = is_last ? scene->ending : ib_scene_key(scene, index + 1)->time - key->time;
  if (said < 0 && !is_last)
    said = ib_scene_default_gap(scene, key);
  g_autofree char *name =
      fabs(said - wanted) < 0.5 ? g_strdup(key->name) : with_time(key->name, wanted);
  gboolean is_empty = key->paths->len == 0 && !key->picture.pixels;
  return is_empty ? ib_tags_set_role(name, IB_ROLE_KEY) : g_steal_pointer(&name);
}

static gboolean is_taken(const GPtrArray *items, const char *name) {
  for (guint i = 0; i < items->len; i++)
    if (g_str_equal(((IbItem *)items->pdata[i])->name, name))
      return TRUE;
  return FALSE;
}

/* After a colon, " #1" leaves the part as it is. */
char *ib_name_path(const IbSnapshot *items, const IbKey *key, const IbKeyPath *path) {
  char *name = ib_name_for_path(key->name, path->typed_part);
  g_autofree char *stem = ib_name_for_path(key->name, path->typed_part ? path->typed_part : "");
  for (guint n = 1; is_taken(items->paths, name); n++) {
    g_free(name);
    name = g_strdup_printf("%s #%u", stem, n);
  }
  return name;
}

char *ib_name_set_aside(const IbSnapshot *items, const char *name) {
  g_autofree char *bare = ib_tags_strip(name);
  /* Translators: the name of a layer that was the key %s, until the editor replaced it. */
  g_autofree char *old = g_strdup_printf(_("%s, before editing"), bare);
  char *result = ib_tags_set_role(old, IB_ROLE_IGNORED);
  for (guint n = 1; is_taken(items->layers, result); n++) {
    g_free(result);
    result = g_strdup_printf("%s #%u (ignore)", old, n);
  }
  return result;
}

static const IbClassifiedLayer *find_layer(const IbClassification *classes, int id) {
  for (guint i = 0; i < classes->layers->len; i++)
    if (ib_classified_layer(classes, i)->layer->item.id == id)
      return ib_classified_layer(classes, i);
  return NULL;
}

/* These return whether they renamed anything. */

static gboolean keep_role(const IbClassification *classes, int id, IbRole role) {
  const IbClassifiedLayer *layer = find_layer(classes, id);
  if (!layer || role == IB_ROLE_UNDECIDED || layer->role == role)
    return FALSE;
  g_autofree char *name = ib_tags_set_role(ib_classified_name(layer), role);
  ib_snapshot_rename(classes->snapshot, id, name);
  return TRUE;
}

static gboolean keep_roles(const IbClassification *classes, const IbScene *scene) {
  gboolean renamed = FALSE;
  for (guint k = 0; k < scene->keys->len; k++)
    renamed |= keep_role(classes, ib_scene_key(scene, k)->layer, IB_ROLE_KEY);
  for (guint i = 0; i < scene->extras->len; i++) {
    IbOtherItem extra = g_array_index(scene->extras, IbOtherItem, i);
    renamed |= keep_role(classes, extra.id, extra.role);
  }
  return renamed;
}

/* Two series of names would play side by side. */
static gboolean keep_in_turn(const IbClassification *classes, const IbScene *scene) {
  gboolean renamed = FALSE;
  for (guint k = 1; k < scene->keys->len; k++) {
    const IbClassifiedLayer *before = find_layer(classes, ib_scene_key(scene, k - 1)->layer),
                            *layer = find_layer(classes, ib_scene_key(scene, k)->layer);
    if (!before || !layer || layer->track == before->track || layer->tags.follows)
      continue;
    g_autofree char *name = g_strconcat(ib_classified_name(layer), " (then)", NULL);
    ib_snapshot_rename(classes->snapshot, layer->layer->item.id, name);
    renamed = TRUE;
  }
  return renamed;
}

static gboolean keep_owners(const IbClassification *classes, const IbScene *scene) {
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < classes->paths->len; i++)
    g_hash_table_insert(paths, GINT_TO_POINTER(ib_classified_path(classes, i)->path->item.id),
                        ib_classified_path(classes, i));
  gboolean renamed = FALSE;
  for (guint k = 0; k < scene->keys->len; k++)
    for (guint i = 0; i < ib_scene_key(scene, k)->paths->len; i++) {
      const IbKey *key = ib_scene_key(scene, k);
      const IbKeyPath *own = ib_key_path(key, i);
      const IbClassifiedPath *path = g_hash_table_lookup(paths, GINT_TO_POINTER(own->id));
      if (own->id < 0 || (path->owner && path->owner->layer->item.id == key->layer &&
                          g_quark_from_string(path->part) == own->part))
        continue;
      g_autofree char *name = ib_name_path(classes->snapshot, key, own);
      ib_snapshot_rename(classes->snapshot, own->id, name);
      renamed = TRUE;
    }
  return renamed;
}

void ib_name_until_understood(IbSnapshot *items, const IbScene *scene) {
  g_autoptr(IbWarnings) unheard = ib_warnings_new();
  for (int round = 0; !scene->is_cut_out && round < MOST_ROUNDS; round++) {
    g_autoptr(IbClassification) classes =
        ib_classification_new(items, scene->settings.keys, unheard);
    if (!keep_owners(classes, scene) && !keep_roles(classes, scene) &&
        !keep_in_turn(classes, scene))
      return;
  }
}
