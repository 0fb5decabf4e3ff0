/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/write-routes.h"

#include <glib/gi18n-lib.h>

static char *name_route(const IbSnapshot *items, const IbTrack *track) {
  g_autofree char *label = ib_track_label(track);
  for (guint n = 1;; n++) {
    /* Translators: the name of a path that the track %s follows. Use no colon or brackets. */
    g_autofree char *name = g_strdup_printf(_("route %u of %s"), n, label);
    if (!ib_items_have_name(items->paths, 0, name))
      return g_steal_pointer(&name);
  }
}

static void write_route(const IbScene *scene, const IbTrack *track, int id, IbSnapshot *items) {
  IbPath *path = (IbPath *)ib_snapshot_path(items, id);
  if (!path) {
    g_autofree char *name = name_route(items, track);
    path = ib_snapshot_add_path(items, id, name);
  }
  const IbCurve *curve = ib_scene_route(scene, id);
  g_ptr_array_set_size(path->curves, 0);
  g_ptr_array_add(path->curves, ib_curve_new(curve->nodes, curve->n, curve->closed));
}

void ib_write_routes(const IbScene *scene, IbSnapshot *items) {
  g_autoptr(GHashTable) followed = g_hash_table_new(NULL, NULL);
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    for (guint i = 0; i < track->transforms->len; i++) {
      int id = ib_track_transform(track, i)->route;
      if (g_hash_table_contains(scene->routes, GINT_TO_POINTER(id)) &&
          g_hash_table_add(followed, GINT_TO_POINTER(id)))
        write_route(scene, track, id, items);
    }
  }
  for (guint i = items->paths->len; i-- > 0;) {
    gpointer id = GINT_TO_POINTER(((IbItem *)items->paths->pdata[i])->id);
    if (g_hash_table_contains(scene->routes, id) && !g_hash_table_contains(followed, id))
      g_ptr_array_remove_index(items->paths, i);
  }
}
