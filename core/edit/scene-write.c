/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/scene-write.h"

#include <glib/gi18n-lib.h>

#include "core/document/settings.h"
#include "core/document/store.h"
#include "core/document/text.h"
#include "core/edit/naming.h"
#include "core/edit/notes-write.h"
#include "core/model/renaming.h"

static void copy_item(IbItem *item, const IbItem *source) {
  *item = (IbItem){source->id, item->name, source->origin, source->tattoo, g_strdup(source->stamp)};
}

static IbLayer *copy_layer(IbSnapshot *items, IbLayer *group, const IbLayer *source,
                           const char *name) {
  IbLayer *layer = ib_snapshot_add_layer(items, group, source->item.id, name);
  IbItem item = layer->item;
  *layer = *source;
  layer->item = item;
  copy_item(&layer->item, &source->item);
  ib_pixels_ref(layer->picture.pixels);
  if (source->children)
    ib_layer_make_group(layer);
  for (guint i = 0; source->children && i < source->children->len; i++) {
    const IbLayer *child = source->children->pdata[i];
    copy_layer(items, layer, child, child->item.name);
  }
  return layer;
}

static const IbOtherItem *find_extra(const IbScene *scene, int id) {
  for (guint i = 0; i < scene->extras->len; i++)
    if (g_array_index(scene->extras, IbOtherItem, i).id == id)
      return &g_array_index(scene->extras, IbOtherItem, i);
  return NULL;
}

static void add_extra_layer(IbSnapshot *items, const IbLayer *source, const IbOtherItem *extra) {
  g_autofree char *name = extra->is_set_aside ? ib_name_set_aside(items, source->item.name) : NULL;
  copy_layer(items, NULL, source, name ? name : source->item.name)->visible &= !extra->is_set_aside;
}

static void add_key_layer(IbSnapshot *items, const IbScene *scene, guint index) {
  const IbKey *key = ib_scene_key(scene, index);
  const IbLayer *source = (const IbLayer *)ib_snapshot_item(scene->image, key->layer);
  g_autofree char *name = ib_name_key(scene, index);
  IbLayer *layer = source ? copy_layer(items, NULL, source, name)
                          : ib_snapshot_add_layer(items, NULL, key->layer, name);
  if (!source)
    layer->bounds = items->canvas;
  ib_pixels_unref(layer->picture.pixels);
  layer->picture = key->picture;
  ib_pixels_ref(layer->picture.pixels);
}

static gboolean is_key_layer(const IbScene *scene, int id) {
  for (guint k = 0; k < scene->keys->len; k++)
    if (ib_scene_key(scene, k)->layer == id)
      return TRUE;
  return FALSE;
}

/* Keys take the places in the stack that keys had, and a new one lies on the one before it. */
static void add_layers(IbSnapshot *items, const IbScene *scene) {
  guint next = 0, n = scene->is_cut_out ? 0 : scene->keys->len;
  for (guint i = 0; i < scene->image->layers->len; i++) {
    const IbLayer *source = scene->image->layers->pdata[i];
    const IbOtherItem *extra = find_extra(scene, source->item.id);
    if (extra)
      add_extra_layer(items, source, extra);
    if (extra && !extra->is_set_aside)
      continue;
    for (int old = is_key_layer(scene, source->item.id);
         next < n && (ib_scene_key(scene, next)->layer < 0 || old-- > 0); next++)
      add_key_layer(items, scene, next);
  }
  for (; next < n; next++)
    add_key_layer(items, scene, next);
}

static void add_curve(IbPath *path, const IbCurve *curve) {
  g_ptr_array_add(path->curves, ib_curve_new(curve->nodes, curve->n, curve->closed));
}

static void add_extra_path(IbSnapshot *items, const IbPath *source) {
  IbPath *path = ib_snapshot_add_path(items, source->item.id, source->item.name);
  copy_item(&path->item, &source->item);
  path->is_as_made = source->is_as_made;
  for (guint i = 0; i < source->curves->len; i++)
    add_curve(path, source->curves->pdata[i]);
}

static IbPath *add_key_path(IbSnapshot *items, const IbScene *scene, const IbKeyPath *own,
                            const char *name) {
  const IbItem *source = own->id > 0 ? ib_snapshot_item(scene->image, own->id) : NULL;
  IbPath *path = ib_snapshot_add_path(items, own->id, name);
  if (source)
    copy_item(&path->item, source);
  for (guint i = 0; i < own->strokes->len; i++)
    add_curve(path, ib_stroke_curve(ib_path_stroke(own, i)));
  return path;
}

/* Moves the top path to just under `above`. */
static void tuck_under(IbSnapshot *items, int above) {
  guint place;
  g_ptr_array_find(items->paths, ib_snapshot_item(items, above), &place);
  g_ptr_array_insert(items->paths, (int)place,
                     g_ptr_array_steal_index(items->paths, items->paths->len - 1));
}

static void add_new_paths(IbSnapshot *items, const IbScene *scene, const IbKey *key) {
  for (guint i = key->paths->len; i-- > 0;) {
    const IbKeyPath *own = ib_key_path(key, i);
    if (own->id > 0)
      continue;
    g_autofree char *name = ib_name_path(items, key, own);
    add_key_path(items, scene, own, name);
    if (i + 1 < key->paths->len)
      tuck_under(items, ib_key_path(key, i + 1)->id);
  }
}

/* The poses of a cut-out figure are its keys, so they go by time and carry the tags. */
static void add_poses(IbSnapshot *items, const IbScene *scene) {
  for (guint k = 0; k < scene->keys->len; k++) {
    g_autofree char *name = ib_name_key(scene, k);
    add_key_path(items, scene, ib_key_path(ib_scene_key(scene, k), 0), name);
  }
}

static void add_paths(IbSnapshot *items, const IbScene *scene) {
  g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
  for (guint k = 0; !scene->is_cut_out && k < scene->keys->len; k++)
    for (guint i = 0; i < ib_scene_key(scene, k)->paths->len; i++) {
      IbKeyPath *path = ib_key_path(ib_scene_key(scene, k), i);
      g_hash_table_insert(kept, GINT_TO_POINTER(path->id), path);
    }
  for (guint i = 0; i < scene->image->paths->len; i++) {
    const IbPath *source = scene->image->paths->pdata[i];
    const IbKeyPath *own = g_hash_table_lookup(kept, GINT_TO_POINTER(source->item.id));
    if (own)
      add_key_path(items, scene, own, own->name);
    else if (find_extra(scene, source->item.id))
      add_extra_path(items, source);
  }
  if (scene->is_cut_out)
    add_poses(items, scene);
  for (guint k = 0; !scene->is_cut_out && k < scene->keys->len; k++)
    add_new_paths(items, scene, ib_scene_key(scene, k));
}

IbSnapshot *ib_scene_items(const IbScene *scene) {
  const IbSnapshot *image = scene->image;
  IbSnapshot *items = ib_snapshot_new(image->canvas.width, image->canvas.height, image->format);
  items->id = image->id;
  items->document = image->document ? g_bytes_ref(image->document) : NULL;
  add_layers(items, scene);
  add_paths(items, scene);
  ib_name_until_understood(items, scene);
  return items;
}

char *ib_scene_document(const IbScene *scene, const IbSnapshot *items) {
  g_autoptr(JsonObject) document = ib_notes_write(scene, items);
  return ib_document_print(document);
}

static void restamp(gpointer item, gpointer stamp, gpointer data G_GNUC_UNUSED) {
  g_free(((IbItem *)item)->stamp);
  ((IbItem *)item)->stamp = g_strdup(stamp);
}

gboolean ib_snapshot_store_document(IbSnapshot *snapshot, const char *text, GError **error) {
  g_autoptr(IbDocumentChange) change = ib_document_store(snapshot, text, error);
  if (!change)
    return FALSE;
  g_hash_table_foreach(change->stamps, restamp, NULL);
  if (change->document) {
    g_bytes_unref(snapshot->document);
    snapshot->document = g_bytes_ref(change->document);
  }
  return TRUE;
}

static gboolean items_agree(const IbItem *a, const IbItem *b) {
  return a->id == b->id && g_str_equal(a->name, b->name);
}

static gboolean pictures_agree(const IbPicture *a, const IbPicture *b) {
  return a->opacity == b->opacity && a->blend == b->blend &&
         ib_pixels_hash(a->pixels) == ib_pixels_hash(b->pixels);
}

static gboolean layers_agree(const GPtrArray *these, const GPtrArray *those, gboolean in_pictures) {
  if (!these || !those || these->len != those->len)
    return these == those;
  for (guint i = 0; i < these->len; i++) {
    const IbLayer *a = these->pdata[i], *b = those->pdata[i];
    if (!items_agree(&a->item, &b->item) || a->visible != b->visible ||
        (in_pictures && !pictures_agree(&a->picture, &b->picture)) ||
        !layers_agree(a->children, b->children, in_pictures))
      return FALSE;
  }
  return TRUE;
}

/* The choice of keys is the one setting that decides which items a work is read from. */
static gboolean documents_agree(const IbSnapshot *a, const IbSnapshot *b) {
  IbSettings one, other;
  ib_stored_get_settings(a->document, a->format, &one);
  ib_stored_get_settings(b->document, b->format, &other);
  return one.keys == other.keys && ib_stored_equal_but_for_settings(a->document, b->document);
}

gboolean ib_outlines_agree(const IbSnapshot *a, const IbSnapshot *b) {
  if (a->canvas.width != b->canvas.width || a->canvas.height != b->canvas.height ||
      a->format != b->format || a->paths->len != b->paths->len || !documents_agree(a, b))
    return FALSE;
  for (guint i = 0; i < a->paths->len; i++) {
    const IbPath *one = a->paths->pdata[i], *other = b->paths->pdata[i];
    if (!items_agree(&one->item, &other->item) ||
        ib_path_hash(one->curves) != ib_path_hash(other->curves))
      return FALSE;
  }
  return layers_agree(a->layers, b->layers, FALSE);
}

gboolean ib_snapshots_agree(const IbSnapshot *a, const IbSnapshot *b) {
  return ib_outlines_agree(a, b) && layers_agree(a->layers, b->layers, TRUE);
}
