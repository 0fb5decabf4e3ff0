/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/item-ids.h"

enum {
  ID,
  TATTOO,
  NEWEST,
  NAME,
  FIELDS
};

struct IbStamps {
  GHashTable *holders; /* id to an array of IbItem */
  GHashTable *ids;     /* each original or claimed IbItem to its id */
  GHashTable *changes;
  guint newest;
};

/* Returns the fields, or NULL if the stamp is missing or malformed. */
static GStrv parse_stamp(const IbItem *item) {
  g_auto(GStrv) fields = g_strsplit(item->stamp ? item->stamp : "", " ", FIELDS);
  gboolean is_valid = g_strv_length(fields) == FIELDS && g_str_is_ascii(fields[ID]);
  return is_valid ? g_steal_pointer(&fields) : NULL;
}

static guint64 parse_number(const char *field) {
  return g_ascii_strtoull(field, NULL, 10);
}

/* Duplicate Image assigns new tattoos, and often gives a copy the tattoo that is in the stamp. So
 * the name is tried first, and the tattoo is trusted only if every other holder is newer than the
 * stamp, as a copy would be. */
static guint find_original(const GPtrArray *holders) {
  g_auto(GStrv) stamp = parse_stamp(holders->pdata[0]);
  guint old = 0, count_of_old = 0;
  for (guint i = 0; i < holders->len; i++) {
    const IbItem *item = holders->pdata[i];
    if (g_str_equal(item->name, stamp[NAME]))
      return i;
    if (item->tattoo <= parse_number(stamp[NEWEST])) {
      old = i;
      count_of_old++;
    }
  }
  const IbItem *oldest = holders->pdata[old];
  /* Failing both, choose the lowest, since GIMP puts a copy above its original. */
  return count_of_old == 1 && oldest->tattoo == parse_number(stamp[TATTOO]) ? old : 0;
}

static void add_holders(IbStamps *stamps, const GPtrArray *items) {
  for (guint i = 0; i < items->len; i++) {
    IbItem *item = items->pdata[i];
    stamps->newest = MAX(stamps->newest, item->tattoo);
    g_auto(GStrv) stamp = parse_stamp(item);
    if (!stamp)
      continue;
    if (!g_hash_table_contains(stamps->holders, stamp[ID]))
      g_hash_table_insert(stamps->holders, g_strdup(stamp[ID]), g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(stamps->holders, stamp[ID]), item);
  }
}

static void resolve_original(gpointer id, gpointer value, gpointer data) {
  IbStamps *stamps = data;
  GPtrArray *holders = value;
  g_ptr_array_insert(holders, 0, g_ptr_array_steal_index(holders, find_original(holders)));
  g_hash_table_insert(stamps->ids, holders->pdata[0], g_strdup(id));
  for (guint i = 1; i < holders->len; i++)
    g_hash_table_insert(stamps->changes, holders->pdata[i], NULL);
}

IbStamps *ib_stamps_new(const IbSnapshot *snapshot) {
  IbStamps *stamps = g_new0(IbStamps, 1);
  stamps->holders =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  stamps->ids = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  stamps->changes = g_hash_table_new_full(NULL, NULL, NULL, g_free);

  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(snapshot);
  add_holders(stamps, layers);
  add_holders(stamps, snapshot->paths);
  g_hash_table_foreach(stamps->holders, resolve_original, stamps);
  return stamps;
}

void ib_stamps_free(IbStamps *stamps) {
  g_hash_table_unref(stamps->holders);
  g_hash_table_unref(stamps->ids);
  g_hash_table_unref(stamps->changes);
  g_free(stamps);
}

const GPtrArray *ib_stamps_holders(const IbStamps *stamps, const char *id) {
  return g_hash_table_lookup(stamps->holders, id);
}

static gboolean is_up_to_date(const IbItem *item, const char *id) {
  g_auto(GStrv) stamp = parse_stamp(item);
  return stamp && g_str_equal(stamp[ID], id) && parse_number(stamp[TATTOO]) == item->tattoo &&
         g_str_equal(stamp[NAME], item->name);
}

const char *ib_stamps_claim(IbStamps *stamps, const IbItem *item) {
  /* Ids are random, since items that are pasted from other images bring their stamps with them. */
  if (!g_hash_table_contains(stamps->ids, item))
    g_hash_table_insert(stamps->ids, (gpointer)item, g_uuid_string_random());
  const char *id = g_hash_table_lookup(stamps->ids, item);
  if (!is_up_to_date(item, id))
    g_hash_table_insert(
        stamps->changes, (gpointer)item,
        g_strdup_printf("%s %u %u %s", id, item->tattoo, stamps->newest, item->name));
  return id;
}

GHashTable *ib_stamps_changes(const IbStamps *stamps) {
  return stamps->changes;
}
