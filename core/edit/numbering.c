/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/numbering.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/geom/order.h"
#include "core/names/names.h"

static char *family_of(const char *name) {
  g_autofree char *folded = ib_name_fold(name);
  return ib_name_family(folded);
}

/* The number that a name with no tags ends in, or 0. */
static guint64 number_of(const char *name) {
  const char *digits = name + strlen(name);
  while (digits > name && g_ascii_isdigit(digits[-1]))
    digits--;
  return g_ascii_strtoull(digits, NULL, 10);
}

static int lower_number_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(number_of(*(char *const *)a), number_of(*(char *const *)b));
}

/* Its tags stay, and its paths are named after it again. */
static void rename_key(IbKey *key, const char *name) {
  g_autofree char *old = ib_tags_strip(key->name);
  if (g_str_equal(old, name))
    return;
  g_autofree char *tagged = g_strconcat(name, key->name + strlen(old), NULL);
  key->name = g_intern_string(tagged);
  for (guint p = 0; p < key->paths->len; p++)
    ib_key_path(key, p)->name = NULL;
}

static void renumber_family(IbScene *scene, const char *family, gboolean takes_old_keys) {
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (guint k = 0; k < ib_scene_n_keys(scene); k++) {
    IbKey *key = ib_scene_key(scene, k);
    g_autofree char *own = family_of(key->name), *bare = ib_tags_strip(key->name);
    if (g_str_equal(own, family) && g_str_has_prefix(key->name, bare) && number_of(bare) > 0 &&
        (takes_old_keys || ib_key_item(key) <= 0)) {
      g_ptr_array_add(keys, key);
      g_ptr_array_add(names, g_steal_pointer(&bare));
    }
  }
  g_ptr_array_sort(names, lower_number_first);
  for (guint k = 0; k < keys->len; k++)
    rename_key(keys->pdata[k], names->pdata[k]);
}

void ib_scene_renumber_keys(IbScene *scene) {
  g_autofree char *usual = family_of(_("key 1"));
  g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint k = 0; k < ib_scene_n_keys(scene); k++) {
    g_autofree char *family = family_of(ib_scene_key(scene, k)->name);
    if (g_hash_table_add(done, g_strdup(family)))
      renumber_family(scene, family, g_str_has_suffix(family, usual));
  }
}
