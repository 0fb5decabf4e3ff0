/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/folders.h"

#include <string.h>

#include "core/names/names.h"

/* The share of a folder's layers that are in series. The rest may be a backdrop, or a body. */
#define MIN_IN_SERIES 0.75

typedef struct {
  gboolean (*is_plain)(const IbLayer *group);
  gboolean may_guess;
} Opener;

static char *fold(gconstpointer item) {
  return ib_name_fold(((const IbItem *)item)->name);
}

/* Whether at most one of the layers shows, as when they are frames that lie in one place. */
static gboolean is_flip_book(const GPtrArray *layers) {
  guint visible = 0;
  for (guint i = 0; i < layers->len; i++)
    visible += ((const IbLayer *)layers->pdata[i])->visible;
  return visible <= 1;
}

/* How many of the layers have a time, or share their family with another. GIMP's own names count
 * only in a flip book, and in-betweens not at all. */
static guint count_in_series(const GPtrArray *layers, guint *total) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  gboolean counts_defaults = is_flip_book(layers);
  guint in_series = *total = 0;
  for (guint i = 0; i < layers->len; i++) {
    IbTags tags = ib_tags_parse(((const IbItem *)layers->pdata[i])->name);
    g_autofree char *folded = fold(layers->pdata[i]);
    if (tags.disposal == IB_DISPOSAL_CLEAR && ib_name_frame_number(folded) >= 0)
      continue;
    ++*total;
    if (ib_tags_give_time(&tags) || tags.role == IB_ROLE_KEY)
      in_series++;
    else if (counts_defaults || !ib_name_is_default(folded))
      g_ptr_array_add(names, g_steal_pointer(&folded));
  }
  g_autofree IbNumbering *found = ib_names_find_numbering(names);
  for (guint i = 0; i < names->len; i++) {
    in_series += found[i].has_relative;
    g_free(found[i].family);
  }
  return in_series;
}

static gboolean are_mostly_in_series(const GPtrArray *layers) {
  guint total, in_series = count_in_series(layers, &total);
  return in_series >= 2 && in_series >= MIN_IN_SERIES * total;
}

gboolean ib_group_may_hold_frames(const IbLayer *layer) {
  return layer->children && is_flip_book(layer->children) && are_mostly_in_series(layer->children);
}

/* Whether a path is named after one of the top-level layers, or is a pose of them. */
static gboolean any_has_paths(const IbSnapshot *snapshot) {
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < snapshot->layers->len; i++)
    g_hash_table_add(names, fold(snapshot->layers->pdata[i]));
  for (guint i = 0; i < snapshot->paths->len; i++) {
    g_autofree char *folded = fold(snapshot->paths->pdata[i]), *family = ib_name_family(folded);
    folded[strcspn(folded, ":")] = '\0';
    if (g_hash_table_contains(names, folded) || g_str_equal(family, "bones"))
      return TRUE;
  }
  return FALSE;
}

/* Whether a sibling has a child of the same name, as keys that are made of parts do. */
static gboolean shares_parts(const IbLayer *group, const GPtrArray *siblings) {
  g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < group->children->len; i++)
    g_hash_table_add(parts, GUINT_TO_POINTER(ib_name_part_of_layer(
                                ((const IbItem *)group->children->pdata[i])->name)));
  for (guint s = 0; s < siblings->len; s++) {
    const IbLayer *other = siblings->pdata[s];
    for (guint i = 0; other != group && other->children && i < other->children->len; i++)
      if (g_hash_table_contains(parts, GUINT_TO_POINTER(ib_name_part_of_layer(
                                           ((const IbItem *)other->children->pdata[i])->name))))
        return TRUE;
  }
  return FALSE;
}

static gboolean is_folder(const Opener *opener, const IbLayer *group, const GPtrArray *siblings) {
  if (!group->children)
    return FALSE;
  IbTags tags = ib_tags_parse(group->item.name);
  if (tags.is_folder)
    return opener->is_plain(group);
  if (!opener->may_guess || tags.role != IB_ROLE_UNDECIDED || ib_tags_state_track(&tags) ||
      group->item.stamp || (!is_flip_book(group->children) && shares_parts(group, siblings)))
    return FALSE;
  gboolean holds_keys = are_mostly_in_series(group->children);
  for (guint i = 0; !holds_keys && i < group->children->len; i++)
    holds_keys = is_folder(opener, group->children->pdata[i], group->children);
  return holds_keys && opener->is_plain(group);
}

static void open_folders(const Opener *opener, GPtrArray *layers) {
  g_autofree gboolean *opens = g_new0(gboolean, layers->len + 1);
  for (guint i = 0; i < layers->len; i++)
    opens[i] = is_folder(opener, layers->pdata[i], layers);
  for (guint i = layers->len; i-- > 0;) {
    const IbLayer *folder = layers->pdata[i];
    if (!opens[i])
      continue;
    open_folders(opener, folder->children);
    while (folder->children->len > 0) {
      IbLayer *layer = g_ptr_array_steal_index(folder->children, folder->children->len - 1);
      layer->visible &= folder->visible;
      g_ptr_array_insert(layers, (int)i + 1, layer);
    }
    g_ptr_array_remove_index(layers, i);
  }
}

void ib_open_folders(IbSnapshot *snapshot, gboolean (*is_plain)(const IbLayer *group)) {
  gboolean has_group = FALSE;
  for (guint i = 0; i < snapshot->layers->len; i++)
    has_group |= ((const IbLayer *)snapshot->layers->pdata[i])->children != NULL;
  guint total;
  Opener opener = {is_plain, has_group && count_in_series(snapshot->layers, &total) == 0 &&
                                 !any_has_paths(snapshot)};
  open_folders(&opener, snapshot->layers);
}
