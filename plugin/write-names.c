/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/write-names.h"

#include "core/model/snapshot.h"

static void rename_item(int id, const char *name) {
  /* The user may have deleted it while the dialog was open. */
  if (gimp_item_id_is_valid(id))
    gimp_item_set_name(gimp_item_get_by_id(id), name);
}

void ib_write_names(GimpImage *image, const GPtrArray *items) {
  if (items->len == 0)
    return;

  gimp_image_undo_group_start(image);
  /* One item may take the name that another gives up, so all give up theirs first. */
  for (guint i = 0; i < items->len; i++) {
    g_autofree char *temporary = g_uuid_string_random();
    rename_item(((IbItem *)items->pdata[i])->id, temporary);
  }
  for (guint i = 0; i < items->len; i++) {
    const IbItem *item = items->pdata[i];
    rename_item(item->id, item->name);
  }
  gimp_image_undo_group_end(image);
}
