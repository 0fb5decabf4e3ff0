/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/correction.h"

#include <string.h>

#include "core/model/renaming.h"
#include "core/names/names.h"
#include "core/read/classify/classify.h"

/* Layers within groups count too, as GIMP requires all of an image's layer names to differ. */
static gboolean is_taken(const IbSnapshot *snapshot, int id, const char *name) {
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(snapshot);
  return ib_items_have_name(ib_snapshot_path(snapshot, id) ? snapshot->paths : layers, id, name);
}

/* If the tagged name is taken, spaces are added. They make it unique for GIMP and, unlike " #1", do
 * not change the folded name. */
static void set_role(IbSnapshot *snapshot, int id, IbRole role) {
  const IbItem *item = ib_snapshot_item(snapshot, id);
  g_autofree char *tagged = ib_tags_set_role(item->name, role);
  g_autoptr(GString) name = g_string_new(tagged);
  const char *tag = strrchr(tagged, '(');
  while (name->len == 0 || is_taken(snapshot, id, name->str))
    g_string_insert_c(name, tag ? tag - tagged : -1, ' ');
  ib_snapshot_rename(snapshot, id, name->str);
}

static guint count_layers_called(const IbClassification *classes, const char *name) {
  g_autofree char *folded = ib_name_fold(name);
  guint count = 0;
  for (guint i = 0; i < classes->layers->len; i++)
    count += g_str_equal(ib_classified_layer(classes, i)->folded, folded);
  return count;
}

/* The path's part, or NULL. An ignored path has not been parsed, but its name may still give
 * one. */
static char *part_of(const IbClassification *classes, const IbClassifiedPath *path) {
  if (path->owner || path->part)
    return ib_classified_typed_part(path);
  g_autofree char *bare = ib_tags_strip(path->path->item.name);
  char *colon = strrchr(bare, ':');
  if (!colon || count_layers_called(classes, bare) > 0)
    return NULL;
  char *part = ib_name_stem(g_strstrip(colon + 1));
  if (!*part)
    g_clear_pointer(&part, g_free);
  return part;
}

/* The name by which a path refers to the layer. Tags are left out, unless they are needed to tell
 * it from another layer. */
static char *name_to_use(const IbClassification *classes, const IbItem *layer) {
  g_autofree char *bare = ib_name_for_path(layer->name, NULL);
  gboolean is_unique = *bare && count_layers_called(classes, bare) == 1;
  return g_strdup(is_unique ? bare : layer->name);
}

/* Renames the path after the layer L, using the first free name of "L", "L:", "L: #1" and so on.
 * With a part, the names are "L: part", "L: part #1" and so on. A "(rest)" tag is kept. */
static void set_owner(IbSnapshot *snapshot, const IbClassification *classes,
                      const IbClassifiedPath *path, int owner) {
  int id = path->path->item.id;
  g_autofree char *layer = name_to_use(classes, ib_snapshot_item(snapshot, owner));
  g_autofree char *part = part_of(classes, path);
  g_autofree char *stem = g_strconcat(layer, part ? ": " : ":", part, NULL);
  g_autofree char *name = g_strdup(part ? stem : layer);

  for (int n = 0; is_taken(snapshot, id, name); n++) {
    /* "L: part #1" would belong to a layer "L #1". */
    g_autofree char *numbered = g_strdup_printf("%s #%d", layer, n);
    if (part && count_layers_called(classes, numbered) > 0)
      continue;
    g_free(name);
    name = n > 0 ? g_strdup_printf("%s #%d", stem, n) : g_strdup(stem);
  }
  g_autofree char *tagged = g_strconcat(name, path->tags.is_rest ? " (rest)" : "", NULL);
  ib_snapshot_rename(snapshot, id, is_taken(snapshot, id, tagged) ? name : tagged);
}

static int owner_of(const IbClassifiedPath *path) {
  return path->owner ? path->owner->layer->item.id : 0;
}

static const IbClassifiedPath *find_path(const IbClassification *classes, int id) {
  for (guint i = 0; i < classes->paths->len; i++)
    if (ib_classified_path(classes, i)->path->item.id == id)
      return ib_classified_path(classes, i);
  return NULL;
}

/* These two rename the items whose owner or role has changed as a side effect, and return whether
 * there were any. Both classifications list the same items in the same order. */
static gboolean preserve_owners(IbSnapshot *snapshot, const IbClassification *before,
                                const IbClassification *after, IbCorrection correction) {
  gboolean renamed = FALSE;
  for (guint i = 0; i < before->paths->len; i++) {
    const IbClassifiedPath *was = ib_classified_path(before, i), *is = ib_classified_path(after, i);
    if (was->owner && owner_of(was) != owner_of(is) && was->path->item.id != correction.item) {
      set_owner(snapshot, before, was, owner_of(was));
      renamed = TRUE;
    }
  }
  return renamed;
}

static gboolean preserve_roles(IbSnapshot *snapshot, const IbClassification *before,
                               const IbClassification *after, IbCorrection correction) {
  gboolean renamed = FALSE;
  for (guint i = 0; i < before->layers->len; i++) {
    const IbClassifiedLayer *was = ib_classified_layer(before, i),
                            *is = ib_classified_layer(after, i);
    int id = was->layer->item.id;
    /* A layer that gains a path is expected to become a key, and an empty layer's role depends only
     * on its paths. */
    gboolean may_change =
        id == correction.item || id == correction.owner || !was->layer->picture.pixels;
    if (was->role != is->role && !may_change) {
      set_role(snapshot, id, was->role);
      renamed = TRUE;
    }
  }
  return renamed;
}

IbSnapshot *ib_correct(IbSnapshot *snapshot, IbKeyChoice keys, IbCorrection correction) {
  g_autoptr(IbClassification) before = ib_classify(snapshot, keys, NULL);
  g_autoptr(IbSnapshot) renamed = ib_snapshot_for_renaming(snapshot);
  if (correction.owner)
    set_owner(renamed, before, find_path(before, correction.item), correction.owner);
  else
    set_role(renamed, correction.item, correction.role);

  /* Each renaming can change a further guess, but no item is renamed twice, which bounds the
   * rounds. Owners are restored first, as roles depend on them. */
  for (guint round = 0; round <= before->layers->len + before->paths->len; round++) {
    g_autoptr(IbClassification) after = ib_classify(renamed, keys, NULL);
    if (correction.owner && owner_of(find_path(after, correction.item)) != correction.owner)
      return ib_snapshot_ref(snapshot);
    if (!preserve_owners(renamed, before, after, correction) &&
        !preserve_roles(renamed, before, after, correction))
      break;
  }
  return g_steal_pointer(&renamed);
}
