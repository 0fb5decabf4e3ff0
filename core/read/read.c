/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/read.h"

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"
#include "core/read/cels.h"
#include "core/read/document.h"
#include "core/read/figure.h"
#include "core/read/look.h"
#include "core/read/parts.h"
#include "core/read/shots.h"

static gboolean read_time(const IbScene *scene, IbKey *key, const IbTags *tags,
                          IbWarnings *warnings, GError **error) {
  /* The time in a retouched frame's own name is one frame's, and not that to the next key. */
  if (key->item->origin == IB_ORIGIN_RETOUCHED && g_str_has_prefix(key->item->name, "Frame "))
    return TRUE;
  if (tags->unreadable)
    ib_warn(warnings,
            _("The time in the name “%s” cannot be read. Write it like “(300ms)” or “(0.3s)”."),
            key->item->name);
  key->gap.duration =
      tags->frames >= 0 ? 1000 * tags->frames / scene->settings.frame_rate : tags->milliseconds;
  if (key->gap.duration > IB_MAX_DURATION)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The time in the name “%s” is over the limit of %d seconds. Give that key a "
                     "shorter time."),
                   key->item->name, IB_MAX_DURATION / 1000);
  return TRUE;
}

/* The layer that is all of a figure whose poses are paths alone, or NULL. */
static const IbLayer *find_lone_figure(const IbCast *cast) {
  const IbLayer *figure = NULL;
  for (guint i = 0; i < cast->layers->len; i++)
    if (ib_cast_layer(cast, i)->role == IB_ROLE_KEY) {
      if (figure)
        return NULL;
      figure = ib_cast_layer(cast, i)->layer;
    }
  return figure;
}

static gboolean belongs(const IbCastPath *path, const IbCastLayer *layer, int own_key) {
  if (own_key == 0 && path->owner)
    return path->owner->role == IB_ROLE_KEY;
  return path->owner == layer && path->own_key == own_key;
}

/* `own_key` picks the paths when there is no `layer`. */
static gboolean read_key(IbScene *scene, const IbCast *cast, const IbCastLayer *layer, int own_key,
                         IbWarnings *warnings, GError **error) {
  const IbItem *item = layer ? &layer->layer->item : NULL;
  for (guint i = 0; !item; i++)
    if (ib_cast_path(cast, i)->own_key == own_key)
      item = &ib_cast_path(cast, i)->path->item;
  IbKey *key = ib_scene_add_key(scene, item,
                                layer          ? layer->layer
                                : own_key == 0 ? find_lone_figure(cast)
                                               : NULL);

  IbTags tags = ib_tags_parse(item->name);
  if (!read_time(scene, key, &tags, warnings, error))
    return FALSE;
  for (guint i = 0; i < cast->paths->len; i++)
    if (belongs(ib_cast_path(cast, i), layer, own_key) &&
        !ib_read_part(scene, key, ib_cast_path(cast, i), warnings, error))
      return FALSE;
  return TRUE;
}

static gboolean read_keys(IbScene *scene, const IbCast *cast, IbWarnings *warnings,
                          GError **error) {
  for (int k = 0; k < cast->own_keys; k++)
    if (!read_key(scene, cast, NULL, k, warnings, error))
      return FALSE;
  for (guint i = 0; cast->own_keys == 0 && i < cast->layers->len; i++) {
    const IbCastLayer *layer = ib_cast_layer(cast, i);
    if (layer->role == IB_ROLE_KEY && !read_key(scene, cast, layer, -1, warnings, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean is_empty(const IbKey *key) {
  return key->paths->len == 0 && !(key->layer && key->layer->picture.pixels);
}

/* Layers that are keys only for want of others do not count when they are empty. */
static gboolean check_keys(const IbScene *scene, IbWarnings *warnings, GError **error) {
  const IbKey *only = NULL;
  guint count = 0;
  for (guint k = 0; k < scene->keys->len; k++) {
    const IbKey *key = ib_scene_key(scene, k);
    gboolean meant = ib_tags_parse(key->item->name).role == IB_ROLE_KEY;
    if (is_empty(key) && !meant) {
      ib_warn(warnings,
              _("The key “%s” is empty. Draw on it, name a path after it, or add “(ignore)” to its "
                "name."),
              key->item->name);
    } else {
      only = key;
      count++;
    }
  }
  if (count >= 2)
    return TRUE;

  g_autofree char *found =
      only ? g_strdup_printf(_("“%s” is the only key, and an animation needs two."),
                             only->item->name)
           : g_strdup(_("This image has no keys, and an animation needs two."));
  g_autofree char *hints = ib_warnings_text(warnings);
  return ib_fail(
      error, IB_ERROR_TOO_FEW_KEYS, "%s %s%s%s", found,
      _("Give each key a layer, first key at the bottom, and draw its strokes in a path with the "
        "same name. Filters > Animation > Add Keyframe copies a key for you to change."),
      *hints ? "\n" : "", hints);
}

static void read_stills(IbScene *scene, const IbCast *cast, IbWarnings *warnings) {
  const IbLayer *last_key = NULL;
  for (guint i = 0; i < cast->layers->len; i++)
    if (ib_cast_layer(cast, i)->role == IB_ROLE_KEY)
      last_key = ib_cast_layer(cast, i)->layer;
  GArray *stills = scene->behind;
  for (guint i = 0; i < cast->layers->len; i++) {
    const IbCastLayer *layer = ib_cast_layer(cast, i);
    IbPicture picture = layer->layer->picture;
    if (layer->layer == last_key)
      stills = scene->front;
    if (layer->role == IB_ROLE_IGNORED || !picture.pixels)
      continue;
    if (picture.blend == IB_BLEND_OTHER)
      ib_warn(warnings,
              _("The layer “%s” is drawn in Normal mode, since only Normal and Multiply can be "
                "animated. Merge it down to keep its look."),
              layer->layer->item.name);
    if (layer->role == IB_ROLE_STILL) {
      ib_pixels_ref(picture.pixels);
      g_array_append_val(stills, picture);
    }
  }
}

IbScene *ib_read_scene(const IbCast *cast, const IbSettings *settings, IbWarnings *warnings,
                       GError **error) {
  g_autoptr(IbScene) scene = ib_scene_new(cast->snapshot, settings);
  if (!read_keys(scene, cast, warnings, error) || !check_keys(scene, warnings, error))
    return NULL;

  read_stills(scene, cast, warnings);
  ib_read_looks(scene, warnings);
  if (!ib_read_shots(scene, error) || !ib_read_document(scene, cast, warnings, error))
    return NULL;
  for (guint k = 0; k < scene->keys->len; k++)
    ib_strokes_find_shapes(ib_scene_key(scene, k)->strokes);
  ib_read_figure(scene, cast, warnings);
  if (!scene->is_posed)
    ib_read_cels(scene);
  return g_steal_pointer(&scene);
}
