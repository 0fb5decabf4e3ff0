/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/renaming.h"
#include "core/names/names.h"
#include "core/provenance/copies.h"
#include "core/read/classify/classify.h"
#include "core/read/classify/correction.h"
#include "core/read/classify/unnamed.h"
#include "plugin/layers.h"
#include "plugin/made-items.h"
#include "plugin/parasites.h"
#include "plugin/procedures.h"
#include "plugin/read-image.h"
#include "plugin/vector-layer.h"
#include "plugin/write-names.h"

static void describe(GimpProcedure *procedure) {
  gimp_procedure_set_menu_label(procedure, _("Add _Keyframe"));
  gimp_procedure_add_menu_path(procedure, IB_MENU);
  gimp_procedure_set_documentation(
      procedure, _("Copy the selected key with its paths, to change into the next"),
      _("Copies the selected top-level layer to just above itself, and its paths, renamed so that "
        "they belong to the copy."),
      gimp_procedure_get_name(procedure));
  gimp_procedure_add_layer_return_value(procedure, "layer", _("Layer"), _("The new key"), FALSE,
                                        G_PARAM_READWRITE);
}

/* The topmost selected layer, or NULL. */
static IbClassifiedLayer *find_selected(const IbClassification *classes) {
  for (guint i = classes->layers->len; i-- > 0;)
    if (ib_classified_layer(classes, i)->layer->selected)
      return ib_classified_layer(classes, i);
  return NULL;
}

static char *choose_name(const IbClassification *classes, const char *model) {
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < classes->layers->len; i++)
    g_hash_table_add(taken, ib_classified_layer(classes, i)->folded);
  for (guint i = 0; i < classes->paths->len; i++)
    g_hash_table_add(taken, ib_classified_path(classes, i)->folded);
  /* The first key's tags say how the whole track plays. */
  g_autofree char *tags = ib_tags_of_track(model);
  g_autofree char *plain = *tags ? ib_tags_strip_track(model) : NULL;
  return ib_name_next(plain ? plain : model, taken);
}

static GimpLayer *copy_layer(GimpImage *image, const IbClassification *classes,
                             const IbClassifiedLayer *key) {
  GimpLayer *layer = gimp_layer_get_by_id(key->layer->item.id), *copy = gimp_layer_copy(layer);
  g_autofree char *name = choose_name(classes, ib_classified_name(key));
  ib_item_forget_made(GIMP_ITEM(copy));
  gimp_item_set_name(GIMP_ITEM(copy), name);
  ib_item_set_text(GIMP_ITEM(copy), IB_ADDED_KEY_PARASITE, "1");
  IbStackPlace place = ib_place_above(GIMP_ITEM(layer));
  gimp_image_insert_layer(image, copy, place.group, place.position);
  return copy;
}

/* A second path of the unnamed part gets a trailing colon, so that the " #1" which GIMP adds to a
 * duplicate name is not read as a part. */
static char *name_path(GimpImage *image, const IbClassifiedPath *path, const char *layer_name) {
  g_autofree char *part = ib_classified_typed_part(path);
  g_autofree char *name = ib_name_for_path(layer_name, part);
  if (!part && gimp_image_get_path_by_name(image, name))
    return ib_name_for_path(layer_name, "");
  return g_steal_pointer(&name);
}

static void copy_path(GimpImage *image, const IbClassifiedPath *path, const char *layer_name,
                      int position) {
  GimpPath *copy = gimp_path_copy(gimp_path_get_by_id(path->path->item.id));
  g_autofree char *name = name_path(image, path, layer_name);
  ib_item_forget_made(GIMP_ITEM(copy));
  gimp_item_set_name(GIMP_ITEM(copy), name);
  gimp_image_insert_path(image, copy, NULL, position);
}

/* A vector layer's path is copied with the layer. */
static gboolean needs_own_copy(const IbClassifiedPath *path, const IbClassifiedLayer *key) {
  return path->owner == key && !ib_vector_layer_draws(key->layer, path->path);
}

/* The copies go just above the key's topmost path. A route is not copied, as it leads from the old
 * key. */
static void copy_paths(GimpImage *image, const IbClassification *classes,
                       const IbClassifiedLayer *key, GimpLayer *layer) {
  g_autofree char *layer_name = gimp_item_get_name(GIMP_ITEM(layer));
  int position = 0;
  for (guint i = 0; i < classes->paths->len; i++)
    if (needs_own_copy(ib_classified_path(classes, i), key))
      position = gimp_image_get_item_position(
          image, gimp_item_get_by_id(ib_classified_path(classes, i)->path->item.id));

  for (guint i = 0; i < classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(classes, i);
    if (needs_own_copy(path, key) && g_strcmp0(path->part, "motion") != 0)
      copy_path(image, path, layer_name, position);
  }
}

/* Paths that were assigned to layers by their order would lose those owners once other paths are
 * named, so they are named too. */
static void name_guessed_paths(GimpImage *image, const IbClassification *classes,
                               const IbClassifiedLayer *key) {
  for (guint i = 0; i < classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(classes, i);
    if (path->owner != key || !path->is_guess)
      continue;
    IbCorrection correction = {path->path->item.id, .owner = key->layer->item.id};
    g_autoptr(IbSnapshot) named = ib_correct(classes->snapshot, IB_KEYS_AUTO, correction);
    g_autoptr(GPtrArray) renamed = ib_snapshot_renamed(classes->snapshot, named);
    if (renamed->len > 1)
      ib_write_names(image, renamed);
    return;
  }
}

/* Poses that are called just "bones" go to layers only while there are as many of each, so they are
 * named before a layer is added. */
static void name_guessed_poses(GimpImage *image, const IbClassification *classes) {
  for (guint i = 0; i < classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(classes, i);
    if (!path->owner || !path->is_guess || g_strcmp0(path->part, "bones") != 0)
      continue;
    g_autofree char *plain = name_path(image, path, ib_classified_name(path->owner));
    g_autofree char *name = g_strconcat(plain, path->tags.is_rest ? " (rest)" : "", NULL);
    gimp_item_set_name(gimp_item_get_by_id(path->path->item.id), name);
  }
}

static void adopt_paths(GimpImage *image, IbClassification *classes, IbClassifiedLayer *key) {
  g_autoptr(GPtrArray) adopted = ib_owners_adopt(classes, key);
  for (guint i = 0; i < adopted->len; i++) {
    const IbClassifiedPath *path = adopted->pdata[i];
    g_autofree char *name = name_path(image, path, ib_classified_name(key));
    gimp_item_set_name(gimp_item_get_by_id(path->path->item.id), name);
  }
}

/* "crouch", "crouch 2" and "jump" are one track, but adding "jump 2" would split them into two. A
 * "(then)" tag on each later track joins them again. */
static void keep_one_track(GimpImage *image) {
  g_autoptr(IbSnapshot) snapshot = ib_read_image(image);
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  g_autoptr(IbClassification) classes = ib_classify(snapshot, IB_KEYS_AUTO, warnings);
  for (guint t = 1; t < classes->tracks->len; t++) {
    const IbClassifiedLayer *first = ((GPtrArray *)classes->tracks->pdata[t])->pdata[0];
    g_autofree char *name = g_strconcat(ib_classified_name(first), " (then)", NULL);
    gimp_item_set_name(gimp_item_get_by_id(first->layer->item.id), name);
  }
}

/* Whether the image has one track, in which the key's name family (ib_name_family()) is unique
 * while another repeats. A numbered copy of the key would then start a second track. */
static gboolean would_split_track(const IbClassification *classes, const IbClassifiedLayer *key) {
  g_autoptr(GHashTable) families = g_hash_table_new(g_str_hash, g_str_equal);
  gboolean has_repeat = FALSE;
  for (guint i = 0; classes->tracks->len == 1 && key->track == 0 && i < classes->lead->len; i++) {
    const IbClassifiedLayer *other = classes->lead->pdata[i];
    if (other != key)
      has_repeat |= !g_hash_table_add(families, other->family);
  }
  return has_repeat && !g_hash_table_contains(families, key->family);
}

static GimpLayer *copy_key(GimpImage *image, IbClassification *classes, IbClassifiedLayer *key) {
  name_guessed_paths(image, classes, key);
  if (ib_classified_owns_part(classes, key, "bones"))
    name_guessed_poses(image, classes);
  adopt_paths(image, classes, key);
  GimpLayer *layer = copy_layer(image, classes, key);
  if (ib_classified_is_painted(key) && ib_classified_owns_part(classes, key, "bones")) {
    g_autofree char *origin = NULL, *record = ib_copies_add(key->layer, classes->snapshot, &origin);
    ib_item_set_text(gimp_item_get_by_id(key->layer->item.id), IB_COPIES_PARASITE, record);
    ib_item_set_text(GIMP_ITEM(layer), IB_COPIES_PARASITE, origin);
  }
  ib_vector_layer_adopt_paths(layer);
  copy_paths(image, classes, key, layer);
  /* A copy joins a listed track by itself: see core/document/new-keys.h. */
  if (!(key->stated && key->stated->entry) && would_split_track(classes, key))
    keep_one_track(image);
  return layer;
}

/* The last pose of the cut-out figure that the layer is a piece of; or NULL. */
static const IbClassifiedPath *find_last_pose(const IbClassification *classes,
                                              const IbClassifiedLayer *piece) {
  const IbClassifiedPath *last = NULL;
  for (guint i = 0; piece->role == IB_ROLE_KEY && piece->key < 0 && i < classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(classes, i);
    if (path->stated == piece->stated && g_strcmp0(path->part, "bones") == 0 &&
        path->path_key > (last ? last->path_key : -1))
      last = path;
  }
  return last;
}

/* A path "bones (rest)" that has no pose yet, if the layer could be a piece of its figure; or
 * NULL. */
static const IbClassifiedPath *find_lone_rest(const IbClassification *classes,
                                              const IbClassifiedLayer *piece) {
  if (piece->stated || piece->tags.role == IB_ROLE_STILL || piece->tags.role == IB_ROLE_IGNORED)
    return NULL;
  const IbClassifiedPath *rest = NULL;
  for (guint i = 0; i < classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(classes, i);
    g_autofree char *family = ib_name_family(path->folded);
    gboolean is_bare = g_str_equal(family, "bones");
    if (path->stated || path->tags.role == IB_ROLE_IGNORED)
      continue;
    if (is_bare ? rest || !path->tags.is_rest
                : path->owner == piece && g_strcmp0(path->part, "bones") == 0)
      return NULL;
    rest = is_bare ? path : rest;
  }
  return rest;
}

/* A cut-out figure's next key is a copy of its last pose. A copy of the rest pose loses the tag. */
static void copy_pose(GimpImage *image, const IbClassification *classes,
                      const IbClassifiedPath *last) {
  GimpPath *pose = gimp_path_get_by_id(last->path->item.id), *copy = gimp_path_copy(pose);
  if (last->tags.is_rest) {
    g_autofree char *name = choose_name(classes, last->path->item.name);
    gimp_item_set_name(GIMP_ITEM(copy), name);
  }
  gimp_image_insert_path(image, copy, NULL, gimp_image_get_item_position(image, GIMP_ITEM(pose)));
}

static gboolean run(GimpRunMode mode, GimpImage *image, GimpDrawable **drawables,
                    GimpProcedureConfig *config G_GNUC_UNUSED, GimpValueArray *results,
                    GError **error) {
  g_autoptr(IbSnapshot) snapshot = ib_read_image_for(image, drawables, IB_READ_FOR_PLAN, error);
  if (!snapshot)
    return FALSE;
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  g_autoptr(IbClassification) classes = ib_classify(snapshot, IB_KEYS_AUTO, warnings);
  IbClassifiedLayer *key = find_selected(classes);
  if (!key)
    return ib_fail(error, IB_ERROR_INPUT,
                   _("No key is selected. Select the layer to copy in the Layers dialog."));

  gimp_image_undo_group_start(image);
  const IbClassifiedPath *pose = find_last_pose(classes, key);
  pose = pose ? pose : find_lone_rest(classes, key);
  GimpLayer *layer =
      pose ? gimp_layer_get_by_id(key->layer->item.id) : copy_key(image, classes, key);
  if (pose)
    copy_pose(image, classes, pose);
  gimp_image_undo_group_end(image);

  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush();
  ib_return_object(results, GIMP_TYPE_LAYER, layer);
  return TRUE;
}

const IbProcedure ib_add_key_procedure = {"plug-in-inbetween-add-key", describe, run};
