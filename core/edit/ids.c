/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/ids.h"

GArray *ib_ids_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(int));
}

static int find_id(const GArray *ids, int id) {
  for (guint i = 0; i < ids->len; i++)
    if (g_array_index(ids, int, i) == id)
      return (int)i;
  return -1;
}

gboolean ib_ids_have(const GArray *ids, int id) {
  return find_id(ids, id) >= 0;
}

void ib_ids_add(GArray *ids, int id) {
  if (!ib_ids_have(ids, id))
    g_array_append_val(ids, id);
}

void ib_ids_toggle(GArray *ids, int id) {
  if (ib_ids_have(ids, id))
    g_array_remove_index(ids, find_id(ids, id));
  else
    g_array_append_val(ids, id);
}
