/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/keys.h"

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"
#include "core/read/imported.h"
#include "core/read/modes.h"
#include "core/read/parts.h"

typedef struct {
  IbTrackArt *art;
  const IbClassification *classes;
  IbWarnings *warnings;
  GError **error;
  GHashTable *owned;    /* from an IbClassifiedLayer to an array of its IbClassifiedPath */
  GPtrArray *retouched; /* IbClassifiedLayer */
} Reader;

static GHashTable *list_owned_paths(const IbClassification *classes) {
  GHashTable *owned = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < classes->layers->len; i++)
    g_hash_table_insert(owned, ib_classified_layer(classes, i), g_ptr_array_new());
  for (guint i = 0; i < classes->paths->len; i++)
    if (ib_classified_path(classes, i)->owner)
      g_ptr_array_add(g_hash_table_lookup(owned, ib_classified_path(classes, i)->owner),
                      ib_classified_path(classes, i));
  return owned;
}

static GPtrArray *list_retouched(const IbClassification *classes) {
  GPtrArray *retouched = g_ptr_array_new();
  for (guint i = 0; i < classes->layers->len; i++)
    if (ib_classified_is_retouched(ib_classified_layer(classes, i)))
      g_ptr_array_add(retouched, ib_classified_layer(classes, i));
  return retouched;
}

/* Negative if the name gives none. `layer` is NULL for a path. */
static double time_of(const Reader *reader, const IbItem *item, const IbClassifiedLayer *layer) {
  IbTags tags = layer ? layer->tags : ib_tags_parse(item->name);
  double rate = reader->art->settings.frame_rate;
  /* The time that we gave an in-between is one frame's, and not that to the next key. */
  if (item->origin == IB_ORIGIN_RETOUCHED &&
      (tags.disposal == IB_DISPOSAL_CLEAR || g_str_has_prefix(item->name, "Frame ")))
    return -1;
  if (tags.unreadable)
    ib_warn(reader->warnings,
            _("The time in the name “%s” cannot be read. Write it like “(300ms)” or “(0.3s)”."),
            item->name);
  return layer && layer->is_frame ? ib_imported_time(reader->classes, layer, rate)
                                  : ib_tags_time(&tags, rate);
}

static gboolean set_time(const Reader *reader, IbKeyArt *key, const IbItem *item, double time) {
  key->gap.duration = time;
  return time <= IB_MAX_DURATION ||
         ib_fail(reader->error, IB_ERROR_LIMIT,
                 _("The time in the name “%s” is over the limit of %d seconds. Give that key a "
                   "shorter time."),
                 item->name, IB_MAX_DURATION / 1000);
}

static gboolean is_piece(const IbClassifiedLayer *layer) {
  return layer->role == IB_ROLE_KEY && !ib_classified_is_retouched(layer);
}

/* `own_key` picks the paths when there is no `layer`. */
static gboolean read_paths(const Reader *reader, IbKeyArt *key, const IbClassifiedLayer *layer,
                           int own_key) {
  const GPtrArray *paths =
      layer ? g_hash_table_lookup(reader->owned, layer) : reader->classes->paths;
  for (guint i = 0; i < paths->len; i++) {
    const IbClassifiedPath *path = paths->pdata[i];
    gboolean belongs = own_key == 0 && path->owner
                           ? is_piece(path->owner)
                           : path->owner == layer && path->own_key == own_key;
    if (belongs && !ib_read_part(reader->art, key, path, reader->warnings, reader->error))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_layer(const Reader *reader, IbKeyArt *key, const IbClassifiedLayer *layer) {
  g_ptr_array_add(key->layers, (gpointer)layer->layer);
  return read_paths(reader, key, layer, -1);
}

static IbKeyArt *add_layer_key(const Reader *reader, const IbClassifiedLayer *layer) {
  const IbItem *item = &layer->layer->item;
  IbKeyArt *key = ib_art_add_key(reader->art, item, layer->layer);
  key->picture.blend = ib_blend_in_frames(reader->classes, layer, &reader->art->settings);
  gboolean is_sound =
      set_time(reader, key, item, time_of(reader, item, layer)) && read_layer(reader, key, layer);
  return is_sound ? key : NULL;
}

/* The layer that is all of a figure whose poses are paths alone, or NULL. */
static const IbClassifiedLayer *find_lone_figure(const IbClassification *classes) {
  const IbClassifiedLayer *figure = NULL;
  for (guint i = 0; i < classes->layers->len; i++)
    if (is_piece(ib_classified_layer(classes, i))) {
      if (figure)
        return NULL;
      figure = ib_classified_layer(classes, i);
    }
  return figure;
}

static gboolean add_path_key(const Reader *reader, int number) {
  const IbItem *item = NULL;
  for (guint i = 0; !item; i++)
    if (ib_classified_path(reader->classes, i)->own_key == number)
      item = &ib_classified_path(reader->classes, i)->path->item;
  const IbClassifiedLayer *figure = number == 0 ? find_lone_figure(reader->classes) : NULL;
  IbKeyArt *key = ib_art_add_key(reader->art, item, figure ? figure->layer : NULL);
  if (figure) {
    g_ptr_array_add(key->layers, (gpointer)key->layer);
    key->picture = key->layer->picture;
    key->picture.blend = ib_blend_in_frames(reader->classes, figure, &reader->art->settings);
    ib_pixels_ref(key->picture.pixels);
  }
  return set_time(reader, key, item, time_of(reader, item, NULL)) &&
         read_paths(reader, key, NULL, number);
}

static gboolean add_lead_key(const Reader *reader, int number, GHashTable *film) {
  const IbClassifiedLayer *lead = reader->classes->lead->pdata[number];
  IbKeyArt *key = add_layer_key(reader, lead);
  if (!key)
    return FALSE;
  key->picture = ib_imported_picture(film, lead, key->picture.blend);
  for (guint i = 0; reader->classes->tracks->len > 1 && i < reader->classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(reader->classes, i);
    if (layer != lead && layer->track >= 0 && layer->key == number &&
        !read_layer(reader, key, layer))
      return FALSE;
  }
  return TRUE;
}

static gboolean add_retouched_keys(const Reader *reader, int after) {
  for (guint i = 0; i < reader->retouched->len; i++) {
    const IbClassifiedLayer *layer = reader->retouched->pdata[i];
    if (layer->key == after && !add_layer_key(reader, layer))
      return FALSE;
  }
  return TRUE;
}

/* A time on a layer of another track fills the gaps up to that track's next key. `keys` are the
 * user's own. */
static gboolean share_time(const Reader *reader, const GPtrArray *keys,
                           const IbClassifiedLayer *layer, int end) {
  double time = time_of(reader, &layer->layer->item, layer), left = time;
  int open = 0;
  for (int k = layer->key; k < end; k++) {
    double given = ((IbKeyArt *)keys->pdata[k])->gap.duration;
    left -= MAX(given, 0);
    open += given < 0;
  }
  if (time >= 0 && (open > 0 ? left < 0 : fabs(left) >= 1))
    ib_warn(reader->warnings,
            _("The time in the name “%s” is not used, as it plays together with “%s”, which has "
              "another. Give the time on one series only."),
            ib_classified_name(layer), ((IbKeyArt *)keys->pdata[layer->key])->item->name);
  for (int k = layer->key; left >= 0 && k < end; k++)
    if (((IbKeyArt *)keys->pdata[k])->gap.duration < 0 &&
        !set_time(reader, keys->pdata[k], &layer->layer->item, left / open))
      return FALSE;
  return TRUE;
}

static gboolean read_other_times(const Reader *reader) {
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  for (guint k = 0; k < reader->art->keys->len; k++)
    if (!ib_key_art_is_retouched(ib_art_key(reader->art, k)))
      g_ptr_array_add(keys, ib_art_key(reader->art, k));
  for (guint t = 0; t < reader->classes->tracks->len; t++) {
    const GPtrArray *track = reader->classes->tracks->pdata[t];
    for (guint i = 0; track != reader->classes->lead && i < track->len; i++) {
      int end =
          i + 1 < track->len ? ((IbClassifiedLayer *)track->pdata[i + 1])->key : (int)keys->len;
      if (!share_time(reader, keys, track->pdata[i], end))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean is_empty(const IbKeyArt *key) {
  for (guint i = 0; i < key->layers->len; i++)
    if (((const IbLayer *)key->layers->pdata[i])->picture.pixels)
      return FALSE;
  return key->paths->len == 0;
}

/* An empty layer is a blank frame only if it was asked for, and not a key for want of others. */
static gboolean is_meant_blank(const Reader *reader, const IbKeyArt *key, gboolean has_art) {
  return ib_tags_parse(key->item->name).role == IB_ROLE_KEY ||
         (has_art && (reader->art->settings.keys != IB_KEYS_AUTO ||
                      ib_imported_leads(reader->classes) || ib_key_art_is_retouched(key)));
}

static gboolean check_keys(const Reader *reader) {
  const IbTrackArt *art = reader->art;
  const IbKeyArt *only = NULL;
  guint count = 0;
  gboolean has_art = FALSE;
  for (guint k = 0; k < art->keys->len; k++)
    has_art |= !is_empty(ib_art_key(art, k));
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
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

gboolean ib_read_keys(IbTrackArt *art, const IbClassification *classes, IbWarnings *warnings,
                      GError **error) {
  g_autoptr(GHashTable) owned = list_owned_paths(classes);
  g_autoptr(GPtrArray) retouched = list_retouched(classes);
  Reader reader = {art, classes, warnings, error, owned, retouched};
  int count = classes->lead ? (int)classes->lead->len : classes->own_keys;
  if (count > IB_MAX_FRAMES)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The image has %d keys, and the limit is %d. Split the animation into several "
                     "images."),
                   count, IB_MAX_FRAMES);
  g_autoptr(GHashTable) film = ib_imported_compose(classes);
  if (!add_retouched_keys(&reader, -1))
    return FALSE;
  for (int k = 0; k < count; k++)
    if (!(classes->lead ? add_lead_key(&reader, k, film) : add_path_key(&reader, k)) ||
        !add_retouched_keys(&reader, k))
      return FALSE;
  return read_other_times(&reader) && check_keys(&reader);
}
