/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/parts.h"

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"

gboolean ib_check_path(const IbPath *path, GError **error) {
  return ib_path_is_in_reach(path) ||
         ib_fail(error, IB_ERROR_LIMIT,
                 _("A point of the path “%s” lies past the limit of %d pixels from the canvas. "
                   "Move or delete that point."),
                 path->item.name, IB_MAX_COORDINATE);
}

static void read_strokes(const IbSettings *settings, IbKeyArt *key, const IbClassifiedPath *path) {
  IbStyle style = {settings->stroke_color, settings->fill_color, {.width = settings->stroke_width}};
  for (guint i = 0; i < path->path->curves->len; i++) {
    IbStroke *stroke = ib_stroke_new(path->path, i, &style);
    stroke->rank = key->strokes->len;
    stroke->part = g_quark_from_string(path->part);
    g_ptr_array_add(key->strokes, stroke);
  }
}

static void read_route(IbKeyArt *key, const IbPath *path, IbWarnings *warnings) {
  if (key->route || path->curves->len > 1)
    ib_warn(warnings,
            _("The key “%s” has more than one route, and follows the first. Leave one stroke in "
              "“%s”, or delete that path."),
            key->item->name, path->item.name);
  if (!key->route)
    key->route = ib_curve_flatten(path->curves->pdata[0], IB_FLATNESS);
}

static void read_camera(IbKeyArt *key, const IbPath *path, IbWarnings *warnings) {
  if (key->camera || path->curves->len > 1)
    ib_warn(warnings,
            _("The key “%s” has more than one camera, and uses the first. Leave one rectangle in "
              "“%s”, or delete that path."),
            key->item->name, path->item.name);
  if (!key->camera)
    key->camera = path;
}

static void read_bones(IbKeyArt *key, const IbPath *path, IbWarnings *warnings) {
  if (!key->bones) {
    key->bones = path;
    return;
  }
  g_ptr_array_remove(key->paths, (gpointer)path);
  ib_warn(warnings,
          _("The path “%s” is left out, as its key has bones already. Name it after a layer of its "
            "own to make it the next pose, or merge the two paths."),
          path->item.name);
}

gboolean ib_part_is_reserved(const char *part) {
  return part && g_strv_contains((const char *[]){"bones", "camera", "motion", NULL}, part);
}

gboolean ib_read_part(const IbTrackArt *art, IbKeyArt *key, const IbClassifiedPath *path,
                      IbWarnings *warnings, GError **error) {
  if (!ib_check_path(path->path, error))
    return FALSE;
  g_ptr_array_add(key->paths, (gpointer)path->path);

  if (g_strcmp0(path->part, "motion") == 0)
    read_route(key, path->path, warnings);
  else if (g_strcmp0(path->part, "bones") == 0)
    read_bones(key, path->path, warnings);
  else if (g_strcmp0(path->part, "camera") == 0)
    read_camera(key, path->path, warnings);
  else
    read_strokes(&art->settings, key, path);
  return TRUE;
}
