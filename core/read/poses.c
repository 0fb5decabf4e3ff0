/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/poses.h"

#include <glib/gi18n-lib.h>

#include "core/read/names.h"

static GPtrArray *list_poses(const IbCast *cast) {
  GPtrArray *poses = g_ptr_array_new();
  for (guint i = 0; i < cast->paths->len; i++) {
    IbCastPath *path = ib_cast_path(cast, i);
    g_autofree char *family = ib_name_family(path->folded);
    if (!path->reason && g_str_equal(family, "bones"))
      g_ptr_array_add(poses, path);
  }
  return poses;
}

static gboolean could_be_key(const IbCastLayer *layer) {
  return layer->role == IB_ROLE_UNDECIDED || layer->role == IB_ROLE_KEY;
}

static GPtrArray *find_family(const IbCast *cast, guint size) {
  for (guint i = 0; i < cast->layers->len; i++) {
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint j = 0; j < cast->layers->len; j++)
      if (could_be_key(ib_cast_layer(cast, j)) &&
          g_str_equal(ib_cast_layer(cast, j)->family, ib_cast_layer(cast, i)->family))
        g_ptr_array_add(members, ib_cast_layer(cast, j));
    if (members->len == size)
      return g_steal_pointer(&members);
  }
  return NULL;
}

static void layers_are_one_figure(IbCast *cast) {
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
    if (layer->role == IB_ROLE_UNDECIDED && layer->layer->visible &&
        (layer->layer->picture.pixels || layer->owns_paths)) {
      layer->role = IB_ROLE_KEY;
      layer->reason = _("the bones pose it");
    }
  }
}

void ib_cast_bare_poses(IbCast *cast) {
  g_autoptr(GPtrArray) poses = list_poses(cast);
  if (poses->len < 2)
    return;

  g_autoptr(GPtrArray) family = find_family(cast, poses->len);
  for (guint i = 0; i < poses->len; i++) {
    IbCastPath *path = poses->pdata[i];
    path->part = g_strdup("bones");
    path->reason = family ? _("by its place in the list") : _("it is a pose of the figure");
    path->owner = family ? family->pdata[i] : NULL;
    path->own_key = family ? -1 : (int)i;
    if (path->owner)
      path->owner->owns_paths = TRUE;
  }
  if (!family) {
    cast->own_keys = (int)poses->len;
    layers_are_one_figure(cast);
  }
}
