/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/cameras.h"

#include <glib/gi18n-lib.h>

#include "core/model/scene.h"
#include "core/names/names.h"
#include "core/read/classify/readings.h"
#include "core/read/classify/roles.h"

gboolean ib_is_called_camera(const char *folded) {
  g_autofree char *family = folded ? ib_name_family(folded) : NULL;
  return family && (g_str_equal(family, "camera") || g_str_has_prefix(family, "camera "));
}

/* If there are several cameras and one layer owns them all, they are successive shots of that
 * layer. This takes them from it, and adds them to `cameras`. */
static void detach_from_single_owner(IbClassification *classes, GPtrArray *cameras) {
  for (guint i = 0; i < classes->paths->len; i++)
    if (ib_classified_path(classes, i)->owner &&
        ib_is_called_camera(ib_classified_path(classes, i)->part))
      g_ptr_array_add(cameras, ib_classified_path(classes, i));
  IbClassifiedLayer *owner =
      cameras->len > 1 ? ((IbClassifiedPath *)cameras->pdata[0])->owner : NULL;
  for (guint i = 0; i < cameras->len; i++)
    if (((IbClassifiedPath *)cameras->pdata[i])->owner != owner)
      g_ptr_array_set_size(cameras, 0);
  if (!owner || cameras->len == 0)
    return;

  for (guint i = 0; i < cameras->len; i++)
    ((IbClassifiedPath *)cameras->pdata[i])->owner = NULL;
  owner->owns_paths = FALSE;
  for (guint i = 0; i < classes->paths->len; i++)
    owner->owns_paths |= ib_classified_path(classes, i)->owner == owner;
}

GPtrArray *ib_cameras_collect(IbClassification *classes) {
  GPtrArray *cameras = g_ptr_array_new();
  for (guint i = 0; i < classes->paths->len; i++)
    if (!ib_classified_path(classes, i)->reason &&
        ib_is_called_camera(ib_classified_path(classes, i)->folded))
      g_ptr_array_add(cameras, ib_classified_path(classes, i));
  if (cameras->len == 0)
    detach_from_single_owner(classes, cameras);
  for (guint i = 0; i < cameras->len; i++) {
    IbClassifiedPath *path = cameras->pdata[i];
    g_free(path->part);
    path->part = g_strdup("camera");
    path->reason = _("by its order in the Paths list");
    path->is_guess = TRUE;
  }
  return cameras;
}

void ib_cameras_make_keys(IbClassification *classes, const GPtrArray *cameras,
                          IbWarnings *warnings) {
  if (cameras->len == 0 || ib_classified_any_stated(classes))
    return;
  g_autoptr(GPtrArray) keys = ib_readings_likely_keys(classes, NULL);
  if (keys->len >= 2)
    return;

  if (cameras->len == 1) {
    g_autoptr(IbEvidence) evidence = ib_evidence_new(classes);
    if (evidence->n < 2)
      ib_warn(warnings,
              _("The path “%s” is the only camera, so the view will not move. Duplicate that "
                "path, and move or scale the copy."),
              ((IbClassifiedPath *)cameras->pdata[0])->path->item.name);
    return;
  }

  classes->n_path_keys = (int)cameras->len;
  /* A single key becomes a still for the camera to film, unless it has paths, which are drawn only
   * for keys. */
  if (keys->len == 1 && !((IbClassifiedLayer *)keys->pdata[0])->owns_paths)
    ib_roles_assign(keys->pdata[0], IB_ROLE_STILL, _("the paths are the keys"));
}

static gboolean need_own_clock(const IbClassification *classes, const GPtrArray *cameras) {
  for (guint i = 0; i < cameras->len; i++) {
    const IbClassifiedPath *path = cameras->pdata[i];
    if (classes->lead && (ib_tags_give_time(&path->tags) || ib_tags_state_track(&path->tags)))
      return TRUE;
  }
  return ib_classified_any_stated(classes);
}

void ib_cameras_distribute(IbClassification *classes, const GPtrArray *cameras) {
  if (need_own_clock(classes, cameras)) {
    g_ptr_array_extend(classes->cameras, (GPtrArray *)cameras, NULL, NULL);
    for (guint i = 0; i < cameras->len; i++)
      ((IbClassifiedPath *)cameras->pdata[i])->path_key = (int)i;
    return;
  }
  guint keys = classes->lead ? classes->lead->len : (guint)classes->n_path_keys;
  for (guint i = 0; keys > 0 && i < cameras->len; i++) {
    IbClassifiedPath *path = cameras->pdata[i];
    guint key = ib_spread_index(i, cameras->len, keys);
    if (classes->lead)
      path->owner = classes->lead->pdata[key];
    else
      path->path_key = (int)key;
    if (cameras->len == 1 || cameras->len > keys)
      g_ptr_array_add(classes->cameras, path);
  }
}
