/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/classify.h"

#include <glib/gi18n-lib.h>

#include "core/read/classify/cameras.h"
#include "core/read/classify/certainty.h"
#include "core/read/classify/imported.h"
#include "core/read/classify/owners.h"
#include "core/read/classify/poses.h"
#include "core/read/classify/readings.h"
#include "core/read/classify/roles.h"
#include "core/read/classify/stated.h"
#include "core/read/classify/tracks.h"
#include "core/read/classify/unnamed.h"

/* Neither retouching an in-between nor stating a track may change how the other items are
 * classified. So those layers and their paths are hidden from the rules. These are the complete
 * lists, which own their items and are put back afterwards. */
typedef struct {
  GPtrArray *layers, *paths;
} ItemLists;

static void find_retouched(const IbClassification *classes) {
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (!layer->stated && layer->layer->item.origin == IB_ORIGIN_RETOUCHED &&
        (layer->tags.role == IB_ROLE_UNDECIDED || layer->tags.role == IB_ROLE_KEY)) {
      layer->role = IB_ROLE_KEY;
      layer->reason = _("you changed this in-between");
    }
  }
}

/* An adjustment layer says nothing about what moves, and is a key only if the user says so. */
static void find_adjustments(const IbClassification *classes, IbKeyChoice keys) {
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (ib_layer_is_adjustment(layer->layer) && layer->role == IB_ROLE_UNDECIDED &&
        layer->tags.role == IB_ROLE_UNDECIDED && !ib_tags_give_time(&layer->tags) &&
        !(keys == IB_KEYS_SELECTED && layer->layer->selected))
      ib_roles_assign(layer, IB_ROLE_STILL, _("it is an adjustment layer"));
  }
}

static gboolean is_settled(const IbClassifiedLayer *layer) {
  return layer && (layer->stated || ib_classified_is_retouched(layer) ||
                   (ib_layer_is_adjustment(layer->layer) && layer->role != IB_ROLE_UNDECIDED));
}

/* Imported frames are found before the stated layers are hidden, as a track may list them. */
static ItemLists hide_settled(IbClassification *classes) {
  ItemLists all = {classes->layers, classes->paths};
  classes->layers = g_ptr_array_new();
  classes->paths = g_ptr_array_new();
  for (guint i = 0; i < all.layers->len; i++)
    if (!ib_classified_is_retouched(all.layers->pdata[i]))
      g_ptr_array_add(classes->layers, all.layers->pdata[i]);
  ib_imported_find(classes);
  for (guint i = classes->layers->len; i-- > 0;)
    if (is_settled(ib_classified_layer(classes, i)))
      g_ptr_array_remove_index(classes->layers, i);

  for (guint i = 0; i < all.paths->len; i++) {
    IbClassifiedPath *path = all.paths->pdata[i];
    if (!path->stated && !is_settled(path->owner))
      g_ptr_array_add(classes->paths, path);
  }
  return all;
}

/* The key that a retouched in-between follows. If paths make the keys, the layer stack cannot show
 * that, so the position that was stored with the in-between is used. */
static int key_before(const IbClassification *classes, const IbClassifiedLayer *layer,
                      int key_below) {
  return classes->n_path_keys > 0 ? (int)CLAMP(layer->layer->made_at, 0, classes->n_path_keys - 1)
                                  : key_below;
}

static void restore_settled(ItemLists all, IbClassification *classes) {
  g_ptr_array_unref(classes->layers);
  g_ptr_array_unref(classes->paths);
  classes->layers = all.layers;
  classes->paths = all.paths;

  int key_below = -1;
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (ib_classified_is_retouched(layer))
      layer->key = key_before(classes, layer, key_below);
    else if (layer->track >= 0 && classes->tracks->pdata[layer->track] == classes->lead)
      key_below = layer->key;
  }
}

/* A layer that gets a path becomes a key. Once paths make the keys by themselves, the remaining
 * rules are skipped. */
static void find_owners(IbClassification *classes, const GPtrArray *cameras, IbWarnings *warnings) {
  ib_classify_poses(classes, warnings);
  if (classes->n_path_keys == 0) {
    ib_roles_find_stated_keys(classes);
    ib_owners_guess(classes, warnings);
  }
  if (classes->n_path_keys == 0) {
    ib_roles_find_stated_keys(classes);
    ib_cameras_make_keys(classes, cameras, warnings);
  }
}

IbClassification *ib_classify(IbSnapshot *snapshot, IbKeyChoice keys, IbWarnings *warnings) {
  IbClassification *classes = ib_classification_new(snapshot);

  ib_owners_assign_explicit(classes, warnings);
  ib_stated_find(classes, warnings);
  g_autoptr(GPtrArray) cameras = ib_cameras_collect(classes);
  find_retouched(classes);
  find_adjustments(classes, keys);
  ItemLists all = hide_settled(classes);
  ib_roles_assign_explicit(classes, keys);
  ib_roles_find_backdrop(classes);
  find_owners(classes, cameras, warnings);
  if (classes->n_path_keys == 0) {
    ib_readings_apply_best(classes, warnings);
    ib_roles_find_first_keys(classes);
    ib_tracks_arrange(classes, keys, warnings);
    ib_tracks_report_doubts(classes, keys == IB_KEYS_AUTO ? warnings : NULL);
  }
  ib_roles_assign_remaining(classes);
  ib_cameras_distribute(classes, cameras);
  ib_tracks_add_stated(classes);
  restore_settled(all, classes);
  ib_owners_report_unowned(classes, warnings);
  return classes;
}
