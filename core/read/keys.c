/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/keys.h"

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"
#include "core/read/imported.h"
#include "core/read/modes.h"
#include "core/read/parts.h"

typedef struct {
  IbScene *scene;
  const IbCast *cast;
  IbWarnings *warnings;
  GError **error;
  GHashTable *owned;    /* from an IbCastLayer to an array of its IbCastPath */
  GPtrArray *retouched; /* IbCastLayer */
} Reader;

static GHashTable *list_owned_paths(const IbCast *cast) {
  GHashTable *owned = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < cast->layers->len; i++)
    g_hash_table_insert(owned, ib_cast_layer(cast, i), g_ptr_array_new());
  for (guint i = 0; i < cast->paths->len; i++)
    if (ib_cast_path(cast, i)->owner)
      g_ptr_array_add(g_hash_table_lookup(owned, ib_cast_path(cast, i)->owner),
                      ib_cast_path(cast, i));
  return owned;
}

static GPtrArray *list_retouched(const IbCast *cast) {
  GPtrArray *retouched = g_ptr_array_new();
  for (guint i = 0; i < cast->layers->len; i++)
    if (ib_cast_is_retouched(ib_cast_layer(cast, i)))
      g_ptr_array_add(retouched, ib_cast_layer(cast, i));
  return retouched;
}

/* Negative if the name gives none. `layer` is NULL for a path. */
static double time_of(const Reader *reader, const IbItem *item, const IbCastLayer *layer) {
  IbTags tags = layer ? layer->tags : ib_tags_parse(item->name);
  double rate = reader->scene->settings.frame_rate;
  /* The time that we gave an in-between is one frame's, and not that to the next key. */
  if (item->origin == IB_ORIGIN_RETOUCHED &&
      (tags.disposal == IB_DISPOSAL_CLEAR || g_str_has_prefix(item->name, "Frame ")))
    return -1;
  if (tags.unreadable)
    ib_warn(reader->warnings,
            _("The time in the name “%s” cannot be read. Write it like “(300ms)” or “(0.3s)”."),
            item->name);
  return layer && layer->is_frame ? ib_film_time(reader->cast, layer, rate)
                                  : ib_tags_time(&tags, rate);
}

static gboolean set_time(const Reader *reader, IbKey *key, const IbItem *item, double time) {
  key->gap.duration = time;
  return time <= IB_MAX_DURATION ||
         ib_fail(reader->error, IB_ERROR_LIMIT,
                 _("The time in the name “%s” is over the limit of %d seconds. Give that key a "
                   "shorter time."),
                 item->name, IB_MAX_DURATION / 1000);
}

static gboolean is_piece(const IbCastLayer *layer) {
  return layer->role == IB_ROLE_KEY && !ib_cast_is_retouched(layer);
}

/* `own_key` picks the paths when there is no `layer`. */
static gboolean read_paths(const Reader *reader, IbKey *key, const IbCastLayer *layer,
                           int own_key) {
  const GPtrArray *paths = layer ? g_hash_table_lookup(reader->owned, layer) : reader->cast->paths;
  for (guint i = 0; i < paths->len; i++) {
    const IbCastPath *path = paths->pdata[i];
    gboolean belongs = own_key == 0 && path->owner
                           ? is_piece(path->owner)
                           : path->owner == layer && path->own_key == own_key;
    if (belongs && !ib_read_part(reader->scene, key, path, reader->warnings, reader->error))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_layer(const Reader *reader, IbKey *key, const IbCastLayer *layer) {
  g_ptr_array_add(key->layers, (gpointer)layer->layer);
  return read_paths(reader, key, layer, -1);
}

static IbKey *add_layer_key(const Reader *reader, const IbCastLayer *layer) {
  const IbItem *item = &layer->layer->item;
  IbKey *key = ib_scene_add_key(reader->scene, item, layer->layer);
  key->picture.blend = ib_blend_in_frames(reader->cast, layer, &reader->scene->settings);
  gboolean is_sound =
      set_time(reader, key, item, time_of(reader, item, layer)) && read_layer(reader, key, layer);
  return is_sound ? key : NULL;
}

/* The layer that is all of a figure whose poses are paths alone, or NULL. */
static const IbCastLayer *find_lone_figure(const IbCast *cast) {
  const IbCastLayer *figure = NULL;
  for (guint i = 0; i < cast->layers->len; i++)
    if (is_piece(ib_cast_layer(cast, i))) {
      if (figure)
        return NULL;
      figure = ib_cast_layer(cast, i);
    }
  return figure;
}

static gboolean add_path_key(const Reader *reader, int number) {
  const IbItem *item = NULL;
  for (guint i = 0; !item; i++)
    if (ib_cast_path(reader->cast, i)->own_key == number)
      item = &ib_cast_path(reader->cast, i)->path->item;
  const IbCastLayer *figure = number == 0 ? find_lone_figure(reader->cast) : NULL;
  IbKey *key = ib_scene_add_key(reader->scene, item, figure ? figure->layer : NULL);
  if (figure) {
    g_ptr_array_add(key->layers, (gpointer)key->layer);
    key->picture = key->layer->picture;
    key->picture.blend = ib_blend_in_frames(reader->cast, figure, &reader->scene->settings);
    ib_pixels_ref(key->picture.pixels);
  }
  return set_time(reader, key, item, time_of(reader, item, NULL)) &&
         read_paths(reader, key, NULL, number);
}

static gboolean add_lead_key(const Reader *reader, int number, GHashTable *film) {
  const IbCastLayer *lead = reader->cast->lead->pdata[number];
  IbKey *key = add_layer_key(reader, lead);
  if (!key)
    return FALSE;
  key->picture = ib_film_picture(film, lead, key->picture.blend);
  for (guint i = 0; reader->cast->tracks->len > 1 && i < reader->cast->layers->len; i++) {
    const IbCastLayer *layer = ib_cast_layer(reader->cast, i);
    if (layer != lead && layer->track >= 0 && layer->key == number &&
        !read_layer(reader, key, layer))
      return FALSE;
  }
  return TRUE;
}

static gboolean add_retouched_keys(const Reader *reader, int after) {
  for (guint i = 0; i < reader->retouched->len; i++) {
    const IbCastLayer *layer = reader->retouched->pdata[i];
    if (layer->key == after && !add_layer_key(reader, layer))
      return FALSE;
  }
  return TRUE;
}

/* A time on a layer of another track fills the gaps up to that track's next key. `keys` are the
 * user's own. */
static gboolean share_time(const Reader *reader, const GPtrArray *keys, const IbCastLayer *layer,
                           int end) {
  double time = time_of(reader, &layer->layer->item, layer), left = time;
  int open = 0;
  for (int k = layer->key; k < end; k++) {
    double given = ((IbKey *)keys->pdata[k])->gap.duration;
    left -= MAX(given, 0);
    open += given < 0;
  }
  if (time >= 0 && (open > 0 ? left < 0 : fabs(left) >= 1))
    ib_warn(reader->warnings,
            _("The time in the name “%s” is not used, as it plays together with “%s”, which has "
              "another. Give the time on one series only."),
            ib_cast_name(layer), ((IbKey *)keys->pdata[layer->key])->item->name);
  for (int k = layer->key; left >= 0 && k < end; k++)
    if (((IbKey *)keys->pdata[k])->gap.duration < 0 &&
        !set_time(reader, keys->pdata[k], &layer->layer->item, left / open))
      return FALSE;
  return TRUE;
}

static gboolean read_other_times(const Reader *reader) {
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  for (guint k = 0; k < reader->scene->keys->len; k++)
    if (!ib_key_is_retouched(ib_scene_key(reader->scene, k)))
      g_ptr_array_add(keys, ib_scene_key(reader->scene, k));
  for (guint t = 0; t < reader->cast->tracks->len; t++) {
    const GPtrArray *track = reader->cast->tracks->pdata[t];
    for (guint i = 0; track != reader->cast->lead && i < track->len; i++) {
      int end = i + 1 < track->len ? ((IbCastLayer *)track->pdata[i + 1])->key : (int)keys->len;
      if (!share_time(reader, keys, track->pdata[i], end))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean is_empty(const IbKey *key) {
  for (guint i = 0; i < key->layers->len; i++)
    if (((const IbLayer *)key->layers->pdata[i])->picture.pixels)
      return FALSE;
  return key->paths->len == 0;
}

/* An empty layer is a blank frame only if it was asked for, and not a key for want of others. */
static gboolean is_meant_blank(const Reader *reader, const IbKey *key, gboolean has_art) {
  return ib_tags_parse(key->item->name).role == IB_ROLE_KEY ||
         (has_art && (reader->scene->settings.keys != IB_KEYS_AUTO || ib_film_leads(reader->cast) ||
                      ib_key_is_retouched(key)));
}

static gboolean check_keys(const Reader *reader) {
  const IbScene *scene = reader->scene;
  const IbKey *only = NULL;
  guint count = 0;
  gboolean has_art = FALSE;
  for (guint k = 0; k < scene->keys->len; k++)
    has_art |= !is_empty(ib_scene_key(scene, k));
  for (guint k = 0; k < scene->keys->len; k++) {
    const IbKey *key = ib_scene_key(scene, k);
    if (is_empty(key) && !is_meant_blank(reader, key, has_art)) {
      ib_warn(reader->warnings,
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
  g_autofree char *hints = ib_warnings_text(reader->warnings);
  return ib_fail(
      reader->error, IB_ERROR_TOO_FEW_KEYS, "%s %s%s%s", found,
      _("Give each key a layer, first key at the bottom, and draw its strokes in a path with the "
        "same name. Filters > Animation > Add Keyframe copies a key for you to change."),
      *hints ? "\n" : "", hints);
}

gboolean ib_read_keys(IbScene *scene, const IbCast *cast, IbWarnings *warnings, GError **error) {
  g_autoptr(GHashTable) owned = list_owned_paths(cast);
  g_autoptr(GPtrArray) retouched = list_retouched(cast);
  Reader reader = {scene, cast, warnings, error, owned, retouched};
  int count = cast->lead ? (int)cast->lead->len : cast->own_keys;
  if (count > IB_MAX_FRAMES)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The image has %d keys, and the limit is %d. Split the animation into several "
                     "images."),
                   count, IB_MAX_FRAMES);
  g_autoptr(GHashTable) film = ib_film_compose(cast);
  if (!add_retouched_keys(&reader, -1))
    return FALSE;
  for (int k = 0; k < count; k++)
    if (!(cast->lead ? add_lead_key(&reader, k, film) : add_path_key(&reader, k)) ||
        !add_retouched_keys(&reader, k))
      return FALSE;
  return read_other_times(&reader) && check_keys(&reader);
}
