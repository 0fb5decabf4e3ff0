/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/roles.h"

#include <glib/gi18n-lib.h>

static gboolean is_open(const IbCastLayer *layer) {
  return layer->role == IB_ROLE_UNDECIDED;
}

static gboolean is_painted(const IbCastLayer *layer) {
  return layer->layer->picture.pixels != NULL;
}

static void decide(IbCastLayer *layer, IbRole role, const char *reason) {
  if (!is_open(layer) || role == IB_ROLE_UNDECIDED)
    return;
  gboolean unseen = role == IB_ROLE_STILL && !layer->layer->visible && layer->tags.role != role;
  layer->role = unseen ? IB_ROLE_IGNORED : role;
  layer->reason = unseen ? _("it is hidden") : reason;
}

static guint count_keys(const IbCast *cast) {
  guint keys = 0;
  for (guint i = 0; i < cast->layers->len; i++)
    keys += ib_cast_layer(cast, i)->role == IB_ROLE_KEY;
  return keys;
}

void ib_roles_as_told(IbCast *cast, IbKeyChoice keys) {
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
    decide(layer, layer->tags.role, _("its name says so"));
    if (keys == IB_KEYS_ALL)
      decide(layer, IB_ROLE_KEY, _("all layers are keys"));
    else if (keys == IB_KEYS_SELECTED && layer->layer->selected)
      decide(layer, IB_ROLE_KEY, _("it is selected"));
    else if (layer->layer->item.origin == IB_ORIGIN_RETOUCHED)
      decide(layer, IB_ROLE_KEY, _("you changed this in-between"));
    else if (keys == IB_KEYS_SELECTED)
      decide(layer, IB_ROLE_STILL, _("it is not selected"));
  }
}

static gboolean covers_canvas(const IbCast *cast, const IbCastLayer *layer) {
  return ib_pixels_cover(layer->layer->picture.pixels, cast->snapshot->canvas);
}

static gboolean lies_under_transparency(const IbCast *cast, guint index) {
  for (guint i = index + 1; i < cast->layers->len; i++) {
    const IbCastLayer *above = ib_cast_layer(cast, i);
    if (above->role != IB_ROLE_IGNORED && above->layer->picture.blend != IB_BLEND_NORMAL)
      return TRUE;
    if (above->role != IB_ROLE_IGNORED && !covers_canvas(cast, above))
      return TRUE;
  }
  return FALSE;
}

void ib_roles_find_backdrop(IbCast *cast) {
  guint index = 0;
  while (index < cast->layers->len && ib_cast_layer(cast, index)->role == IB_ROLE_IGNORED)
    index++;
  if (index == cast->layers->len)
    return;

  IbCastLayer *bottom = ib_cast_layer(cast, index);
  if (!is_open(bottom) || bottom->owns_paths || ib_tags_give_time(&bottom->tags) ||
      !covers_canvas(cast, bottom))
    return;
  if (ib_pixels_are_blank(bottom->layer->picture.pixels) || lies_under_transparency(cast, index)) {
    bottom->is_backdrop = TRUE;
    decide(bottom, IB_ROLE_STILL, _("it is the backdrop"));
  }
}

static gboolean could_be_key(const IbCastLayer *layer) {
  return layer->role == IB_ROLE_KEY || (is_open(layer) && is_painted(layer));
}

static guint family_size(const IbCast *cast, const char *family) {
  guint size = 0;
  for (guint i = 0; i < cast->layers->len; i++) {
    const IbCastLayer *layer = ib_cast_layer(cast, i);
    size += could_be_key(layer) && g_str_equal(layer->family, family);
  }
  return size;
}

guint ib_roles_count_painted_keys(const IbCast *cast) {
  guint keys = 0;
  for (guint i = 0; i < cast->layers->len; i++) {
    const IbCastLayer *layer = ib_cast_layer(cast, i);
    if (is_painted(layer) && could_be_key(layer))
      keys += !is_open(layer) || ib_tags_give_time(&layer->tags) ||
              family_size(cast, layer->family) >= 2;
  }
  return keys;
}

static void owners_and_timed_layers_are_keys(IbCast *cast) {
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
    if (layer->owns_paths)
      decide(layer, IB_ROLE_KEY, _("it has paths"));
    else if (ib_tags_give_time(&layer->tags))
      decide(layer, IB_ROLE_KEY, _("its name gives a time"));
  }
}

static void family_members_are_keys(IbCast *cast, const char *family) {
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
    if (is_painted(layer) && g_str_equal(layer->family, family))
      decide(layer, IB_ROLE_KEY, _("it is one of a series"));
  }
}

/* The families of the keys known so far; failing those, the largest family. */
static void families_are_keys(IbCast *cast) {
  const char *largest = NULL;
  guint most = 1;
  for (guint i = 0; i < cast->layers->len; i++) {
    const IbCastLayer *layer = ib_cast_layer(cast, i);
    guint size = family_size(cast, layer->family);
    if (layer->role == IB_ROLE_KEY && size >= 2)
      family_members_are_keys(cast, layer->family);
    if (size > most) {
      most = size;
      largest = layer->family;
    }
  }
  if (largest && count_keys(cast) < 2)
    family_members_are_keys(cast, largest);
}

/* Painted layers first, so that a spare empty layer does not become a key. */
static void every_layer_is_a_key(IbCast *cast) {
  for (int empty = FALSE; empty <= TRUE && count_keys(cast) < 2; empty++)
    for (guint i = 0; i < cast->layers->len; i++)
      if (empty || is_painted(ib_cast_layer(cast, i)))
        decide(ib_cast_layer(cast, i), IB_ROLE_KEY, _("there are no other keys"));
}

static void the_rest_are_still(IbCast *cast) {
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
    if (!is_painted(layer))
      decide(layer, IB_ROLE_IGNORED, _("it is empty"));
    else
      decide(layer, IB_ROLE_STILL,
             cast->own_keys > 0 ? _("the paths make the keys") : _("it has no paths or copies"));
  }
}

void ib_roles_guess(IbCast *cast) {
  if (cast->own_keys == 0) {
    owners_and_timed_layers_are_keys(cast);
    families_are_keys(cast);
    every_layer_is_a_key(cast);
  }
  the_rest_are_still(cast);
}
