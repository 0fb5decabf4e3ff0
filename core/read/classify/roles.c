/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/roles.h"

#include <glib/gi18n-lib.h>

#include "core/read/classify/appearance.h"

static gboolean is_undecided(const IbClassifiedLayer *layer) {
  return layer->role == IB_ROLE_UNDECIDED;
}

void ib_roles_assign(IbClassifiedLayer *layer, IbRole role, const char *reason) {
  gboolean is_hidden = role == IB_ROLE_STILL && !layer->layer->visible && layer->tags.role != role;
  layer->role = is_hidden ? IB_ROLE_IGNORED : role;
  layer->reason = is_hidden ? _("it is hidden") : reason;
  layer->is_backdrop &= role != IB_ROLE_KEY;
}

static void decide(IbClassifiedLayer *layer, IbRole role, const char *reason) {
  if (is_undecided(layer) && role != IB_ROLE_UNDECIDED)
    ib_roles_assign(layer, role, reason);
}

void ib_roles_assign_explicit(IbClassification *classes, IbKeyChoice keys) {
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    decide(layer, layer->tags.role, _("its name says so"));
    if (keys == IB_KEYS_ALL)
      decide(layer, IB_ROLE_KEY, _("all layers are keys"));
    else if (keys == IB_KEYS_SELECTED && layer->layer->selected)
      decide(layer, IB_ROLE_KEY, _("it is selected"));
    else if (keys == IB_KEYS_SELECTED)
      decide(layer, layer->is_frame ? IB_ROLE_IGNORED : IB_ROLE_STILL, _("it is not selected"));
    else if (layer->is_frame)
      decide(layer, IB_ROLE_KEY, _("it is a frame of an animation"));
  }
}

/* The index of the first layer from `index` up that is not ignored, or the number of layers. */
static guint next_shown(const IbClassification *classes, guint index) {
  while (index < classes->layers->len &&
         ib_classified_layer(classes, index)->role == IB_ROLE_IGNORED)
    index++;
  return index;
}

/* A scan in a mode such as Multiply is not opaque either, but a backdrop on paper can still become
 * the first key. */
static gboolean shows_through(const IbClassification *classes, guint index) {
  guint next = next_shown(classes, index + 1);
  const IbClassifiedLayer *above =
      next < classes->layers->len ? ib_classified_layer(classes, next) : NULL;
  return above &&
         (!ib_classified_covers(classes, above) || !ib_blend_covers(above->layer->picture.blend));
}

/* Whether the bottom picture is a first key and not a backdrop, because its family has another like
 * it. Examples are a slide show, a sky that pans, and a photograph that shrinks away. */
static gboolean starts_picture_series(const IbClassification *classes, IbClassifiedLayer *bottom) {
  IbRect own = bottom->layer->picture.pixels->rect;
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *other = ib_classified_layer(classes, i);
    const IbPixels *pixels = other->layer->picture.pixels;
    if (other != bottom && pixels && other->role != IB_ROLE_IGNORED &&
        g_str_equal(other->family, bottom->family) &&
        (classes->layers->len == 2 || ib_classified_covers(classes, other) ||
         ib_layers_differ_in_mask(bottom, other) ||
         ib_layer_distance(classes, bottom, other) == 0 ||
         (pixels->rect.width == own.width && pixels->rect.height == own.height &&
          ib_pixels_cover(pixels, pixels->rect))))
      return TRUE;
  }
  return FALSE;
}

static gboolean could_be_backdrop(const IbClassification *classes, guint index) {
  const IbClassifiedLayer *layer =
      index < classes->layers->len ? ib_classified_layer(classes, index) : NULL;
  return layer && is_undecided(layer) && !layer->owns_paths && !ib_tags_give_time(&layer->tags) &&
         !ib_tags_state_track(&layer->tags) && ib_classified_covers(classes, layer);
}

static void make_backdrop(IbClassifiedLayer *layer) {
  layer->is_backdrop = TRUE;
  decide(layer, IB_ROLE_STILL, _("it is the backdrop"));
}

/* A photograph opened as a layer over the blank Background is a backdrop too. */
void ib_roles_find_backdrop(IbClassification *classes) {
  guint index = next_shown(classes, 0);
  IbClassifiedLayer *bottom =
      could_be_backdrop(classes, index) ? ib_classified_layer(classes, index) : NULL;
  /* A numbered series of pictures may start with a blank one, to fade in from. */
  if (bottom && ib_pixels_are_blank(bottom->layer->picture.pixels) &&
      (bottom->number < 0 || !starts_picture_series(classes, bottom))) {
    make_backdrop(bottom);
    index = next_shown(classes, index + 1);
  }
  if (could_be_backdrop(classes, index) && shows_through(classes, index) &&
      !starts_picture_series(classes, ib_classified_layer(classes, index)))
    make_backdrop(ib_classified_layer(classes, index));
}

void ib_roles_find_stated_keys(IbClassification *classes) {
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer->owns_paths && (is_undecided(layer) || layer->is_backdrop))
      ib_roles_assign(layer, IB_ROLE_KEY, _("it has paths"));
    else if (ib_tags_give_time(&layer->tags))
      decide(layer, IB_ROLE_KEY, _("its name gives a time"));
    else if (ib_tags_state_track(&layer->tags))
      decide(layer, IB_ROLE_KEY, _("its name says so"));
  }
}

void ib_roles_find_first_keys(IbClassification *classes) {
  g_autoptr(GPtrArray) keys = ib_classified_keys(classes);
  guint shown = keys->len;
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    shown += is_undecided(layer) && ib_classified_is_painted(layer) && layer->layer->visible;
  }
  if (shown > 1 || classes->stated->len > 0)
    return;

  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (!ib_classified_is_painted(layer) || layer->layer->visible)
      decide(layer, IB_ROLE_KEY, _("there are no other keys"));
  }
  g_autoptr(GPtrArray) track = ib_classified_keys(classes);
  g_ptr_array_set_size(classes->tracks, 0);
  if (track->len > 0)
    g_ptr_array_add(classes->tracks, g_steal_pointer(&track));
}

void ib_roles_assign_remaining(IbClassification *classes) {
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (!ib_classified_is_painted(layer))
      decide(layer, IB_ROLE_IGNORED, _("it is empty"));
    else
      decide(layer, IB_ROLE_STILL,
             classes->n_path_keys > 0 ? _("the paths are the keys")
                                      : _("it has no paths or copies"));
  }
}
