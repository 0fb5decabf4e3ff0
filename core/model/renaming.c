/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/renaming.h"

/* An item that owns only its name, and keeps the snapshot that owns the rest. */
typedef struct {
  union {
    IbItem item;
    IbLayer layer;
    IbPath path;
  };
  IbSnapshot *source;
} Alias;

static void free_alias(gpointer data) {
  Alias *alias = data;
  g_free(alias->item.name);
  ib_snapshot_unref(alias->source);
  g_free(alias);
}

static void add_alias(GPtrArray *items, Alias alias, IbSnapshot *source) {
  alias.item.name = g_strdup(alias.item.name);
  alias.source = ib_snapshot_ref(source);
  g_ptr_array_add(items, g_memdup2(&alias, sizeof alias));
}

IbSnapshot *ib_snapshot_for_renaming(IbSnapshot *source) {
  IbSnapshot *copy = g_atomic_rc_box_dup(sizeof *source, source);
  copy->document = source->document ? g_bytes_ref(source->document) : NULL;
  copy->layers = g_ptr_array_new_with_free_func(free_alias);
  copy->paths = g_ptr_array_new_with_free_func(free_alias);
  for (guint i = 0; i < source->layers->len; i++)
    add_alias(copy->layers, (Alias){.layer = *(IbLayer *)source->layers->pdata[i]}, source);
  for (guint i = 0; i < source->paths->len; i++)
    add_alias(copy->paths, (Alias){.path = *(IbPath *)source->paths->pdata[i]}, source);
  return copy;
}

void ib_snapshot_rename(IbSnapshot *snapshot, int id, const char *name) {
  IbItem *item = (IbItem *)ib_snapshot_item(snapshot, id);
  g_return_if_fail(item);
  g_autofree char *old = item->name;
  item->name = g_strdup(name);
}

static void collect_renamed(const GPtrArray *before, const GPtrArray *after, GPtrArray *items) {
  for (guint i = 0; i < after->len; i++)
    if (!g_str_equal(((IbItem *)before->pdata[i])->name, ((IbItem *)after->pdata[i])->name))
      g_ptr_array_add(items, after->pdata[i]);
}

GPtrArray *ib_snapshot_renamed(const IbSnapshot *original, const IbSnapshot *renamed) {
  GPtrArray *items = g_ptr_array_new();
  collect_renamed(original->layers, renamed->layers, items);
  collect_renamed(original->paths, renamed->paths, items);
  return items;
}

IbSnapshot *ib_snapshot_with_names(IbSnapshot *snapshot, const GPtrArray *items) {
  IbSnapshot *copy = ib_snapshot_for_renaming(snapshot);
  for (guint i = 0; i < items->len; i++) {
    const IbItem *item = items->pdata[i];
    if (ib_snapshot_item(copy, item->id))
      ib_snapshot_rename(copy, item->id, item->name);
  }
  return copy;
}
