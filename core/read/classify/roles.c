/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/roles.h"

#include <glib/gi18n-lib.h>

#include "core/read/classify/ambiguity.h"
#include "core/read/classify/nearest-layer.h"

/* A layer that lies between keys is likelier to be one: its distance from them counts this much. */
#define AMID 0.7

/* The distance past which a layer is another kind of thing than those that resemble each other. */
#define FOREIGN 1.75

/* Shares of the canvas's width or height: what scenery spans at least, and the margin that a
 * signature keeps within. */
#define SPAN 0.75
#define MARGIN 0.25

static gboolean is_open(const IbCastLayer *layer) {
  return layer->role == IB_ROLE_UNDECIDED;
}

void ib_roles_give(IbCastLayer *layer, IbRole role, const char *reason) {
  gboolean unseen = role == IB_ROLE_STILL && !layer->layer->visible && layer->tags.role != role;
  layer->role = unseen ? IB_ROLE_IGNORED : role;
  layer->reason = unseen ? _("it is hidden") : reason;
  layer->is_backdrop &= role != IB_ROLE_KEY;
}

static void decide(IbCastLayer *layer, IbRole role, const char *reason) {
  if (is_open(layer) && role != IB_ROLE_UNDECIDED)
    ib_roles_give(layer, role, reason);
}

GPtrArray *ib_roles_list_keys(const IbCast *cast) {
  GPtrArray *keys = g_ptr_array_new();
  for (guint i = 0; i < cast->layers->len; i++)
    if (ib_cast_layer(cast, i)->role == IB_ROLE_KEY)
      g_ptr_array_add(keys, ib_cast_layer(cast, i));
  return keys;
}

static guint count_keys(const IbCast *cast) {
  g_autoptr(GPtrArray) keys = ib_roles_list_keys(cast);
  return keys->len;
}

static gboolean is_candidate(const IbCast *cast, IbCastLayer *layer) {
  if (layer->is_backdrop)
    return ib_cast_is_on_paper(cast, layer);
  return is_open(layer) && ib_cast_is_painted(layer);
}

GPtrArray *ib_roles_list_candidates(const IbCast *cast) {
  GPtrArray *candidates = g_ptr_array_new();
  for (guint i = 0; i < cast->layers->len; i++)
    if (is_candidate(cast, ib_cast_layer(cast, i)))
      g_ptr_array_add(candidates, ib_cast_layer(cast, i));
  return candidates;
}

void ib_roles_as_told(IbCast *cast, IbKeyChoice keys) {
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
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

/* Whether `above` hides the layer, or is the next of a pile of scans in Multiply. */
static gboolean is_next_picture(const IbCast *cast, IbCastLayer *layer, IbCastLayer *above) {
  return ib_cast_covers(cast, above) &&
         (above->layer->picture.blend == IB_BLEND_NORMAL ||
          (ib_cast_is_on_paper(cast, layer) && ib_layers_apart(cast, layer, above) < FOREIGN));
}

/* The index of the first layer from `index` up that is not ignored, or the number of layers. */
static guint next_shown(const IbCast *cast, guint index) {
  while (index < cast->layers->len && ib_cast_layer(cast, index)->role == IB_ROLE_IGNORED)
    index++;
  return index;
}

static gboolean lies_under_transparency(const IbCast *cast, guint index) {
  guint above = next_shown(cast, index + 1);
  return above < cast->layers->len &&
         !is_next_picture(cast, ib_cast_layer(cast, index), ib_cast_layer(cast, above));
}

/* Such as the first of several photographs, a sky that pans, or a photograph that shrinks away. */
static gboolean is_first_of_its_kind(const IbCast *cast, IbCastLayer *bottom) {
  IbRect own = bottom->layer->picture.pixels->rect;
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *other = ib_cast_layer(cast, i);
    const IbPixels *pixels = other->layer->picture.pixels;
    if (other != bottom && pixels && other->role != IB_ROLE_IGNORED &&
        g_str_equal(other->family, bottom->family) &&
        (cast->layers->len == 2 || ib_cast_covers(cast, other) ||
         ib_layers_are_copies(cast, bottom, other) ||
         (pixels->rect.width == own.width && pixels->rect.height == own.height &&
          ib_pixels_cover(pixels, pixels->rect))))
      return TRUE;
  }
  return FALSE;
}

static gboolean could_be_backdrop(const IbCast *cast, guint index) {
  const IbCastLayer *layer = index < cast->layers->len ? ib_cast_layer(cast, index) : NULL;
  return layer && is_open(layer) && !layer->owns_paths && !ib_tags_give_time(&layer->tags) &&
         ib_cast_covers(cast, layer);
}

static void make_backdrop(IbCastLayer *layer) {
  layer->is_backdrop = TRUE;
  decide(layer, IB_ROLE_STILL, _("it is the backdrop"));
}

/* A photograph opened as a layer over the blank Background is a backdrop too. */
void ib_roles_find_backdrop(IbCast *cast) {
  guint index = next_shown(cast, 0);
  if (could_be_backdrop(cast, index) &&
      ib_pixels_are_blank(ib_cast_layer(cast, index)->layer->picture.pixels)) {
    make_backdrop(ib_cast_layer(cast, index));
    index = next_shown(cast, index + 1);
  }
  if (could_be_backdrop(cast, index) && lies_under_transparency(cast, index) &&
      !is_first_of_its_kind(cast, ib_cast_layer(cast, index)))
    make_backdrop(ib_cast_layer(cast, index));
}

static void owners_and_timed_layers_are_keys(IbCast *cast) {
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
    if (layer->owns_paths && (is_open(layer) || layer->is_backdrop))
      ib_roles_give(layer, IB_ROLE_KEY, _("it has paths"));
    else if (ib_tags_give_time(&layer->tags))
      decide(layer, IB_ROLE_KEY, _("its name gives a time"));
  }
}

static void families_are_keys(IbCast *cast) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) families = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < cast->layers->len; i++) {
    const IbCastLayer *layer = ib_cast_layer(cast, i);
    gboolean counts = layer->role == IB_ROLE_KEY || (is_open(layer) && ib_cast_is_painted(layer));
    if (counts && !g_hash_table_add(seen, layer->family))
      g_hash_table_add(families, layer->family);
  }
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
    if (ib_cast_is_painted(layer) && g_hash_table_contains(families, layer->family))
      decide(layer, IB_ROLE_KEY, _("it is one of a series"));
  }
}

static gboolean lies_amid(const IbCastLayer *layer, const GPtrArray *others) {
  return ((IbCastLayer *)others->pdata[0])->index < layer->index &&
         layer->index < ((IbCastLayer *)others->pdata[others->len - 1])->index;
}

/* A new key vouches for the next, as a drawing may change a little at a time. */
static void lookalikes_are_keys(IbCast *cast, IbWarnings *warnings) {
  g_autoptr(GPtrArray) keys = ib_roles_list_keys(cast);
  if (keys->len == 0 || ((IbCastLayer *)keys->pdata[0])->is_frame)
    return;
  g_autoptr(GPtrArray) candidates = ib_roles_list_candidates(cast);
  for (guint i = 0; i < candidates->len; i++) {
    IbCastLayer *layer = candidates->pdata[i];
    IbLookalike like = ib_lookalike_key(cast, layer, keys);
    if (lies_amid(layer, keys))
      like.distance *= AMID;
    if (like.distance >= IB_ALIKE)
      continue;
    ib_doubt_lookalike(layer, like, warnings);
    ib_roles_give(layer, IB_ROLE_KEY,
                  layer->is_backdrop ? _("its marks resemble the next key")
                                     : _("it resembles a key"));
    g_ptr_array_unref(keys);
    keys = ib_roles_list_keys(cast);
  }
}

void ib_roles_find_keys(IbCast *cast, IbWarnings *warnings) {
  owners_and_timed_layers_are_keys(cast);
  families_are_keys(cast);
  lookalikes_are_keys(cast, warnings);
}

/* One whole picture may well follow another that is quite unlike it. */
static gboolean is_foreign(const IbCast *cast, IbCastLayer *layer, const GPtrArray *alike) {
  IbLookalike like = ib_lookalike(cast, layer, alike);
  return like.distance >= FOREIGN &&
         !(like.layer && ib_cast_covers(cast, layer) && ib_cast_covers(cast, like.layer));
}

/* The candidates that resemble each other; failing those, the whole pictures under one signature.
 */
static GPtrArray *list_kindred(const IbCast *cast, const GPtrArray *candidates) {
  GPtrArray *kindred = ib_lookalikes(cast, candidates);
  if (kindred->len > 0 || candidates->len < 3)
    return kindred;
  for (guint i = 0; i < candidates->len && ib_cast_covers(cast, candidates->pdata[i]); i++)
    g_ptr_array_add(kindred, candidates->pdata[i]);
  if (kindred->len + 1 != candidates->len)
    g_ptr_array_set_size(kindred, 0);
  return kindred;
}

static gboolean is_scenery(const IbCast *cast, IbCastLayer *layer) {
  IbRect canvas = cast->snapshot->canvas, own = layer->layer->picture.pixels->rect;
  return own.width >= SPAN * canvas.width ||
         (own.height >= SPAN * canvas.height && ib_pixels_cover(layer->layer->picture.pixels, own));
}

static gboolean is_in_margin(int start, int length, int side) {
  return start + length <= MARGIN * side || start >= (1 - MARGIN) * side;
}

/* It is translucent, or tucked into a corner, or lettering along the top or bottom. */
static gboolean is_watermark(const IbCast *cast, IbCastLayer *layer) {
  IbRect canvas = cast->snapshot->canvas, own = ib_cast_portrait(cast, layer)->bounds;
  return layer->layer->picture.opacity < 1 ||
         (is_in_margin(own.y - canvas.y, own.height, canvas.height) &&
          (layer->layer->is_text || is_in_margin(own.x - canvas.x, own.width, canvas.width)));
}

GPtrArray *ib_roles_list_subjects(const IbCast *cast) {
  GPtrArray *subjects = g_ptr_array_new();
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
    if (is_open(layer) && ib_cast_is_painted(layer) && !layer->layer->is_text &&
        !is_scenery(cast, layer) && !is_watermark(cast, layer))
      g_ptr_array_add(subjects, layer);
  }
  return subjects;
}

/* A drawing may turn into something quite else, so being unlike the rest is not enough. */
static gboolean is_setting(const IbCast *cast, IbCastLayer *layer, const GPtrArray *alike) {
  const IbCastLayer *first = alike->pdata[0], *last = alike->pdata[alike->len - 1];
  gboolean lies_on_pictures = layer->index > last->index && ib_cast_covers(cast, last);
  return first->is_backdrop || lies_on_pictures ||
         (layer->index < first->index && is_scenery(cast, layer)) || is_watermark(cast, layer);
}

/* Where some layers are plainly drawings of one thing, a photograph or a signature is not another.
 */
static void foreign_layers_are_still(IbCast *cast, const GPtrArray *candidates, GPtrArray *alike,
                                     IbWarnings *warnings) {
  for (guint i = 0; alike->len > 0 && i < candidates->len; i++) {
    IbCastLayer *layer = candidates->pdata[i];
    if (!is_open(layer) || lies_amid(layer, alike) || g_ptr_array_find(alike, layer, NULL) ||
        !is_foreign(cast, layer, alike))
      continue;
    if (is_setting(cast, layer, alike))
      decide(layer, IB_ROLE_STILL, _("it is unlike the keys"));
    else
      decide(layer, IB_ROLE_KEY, _("there are no other keys"));
    if (layer->role != IB_ROLE_IGNORED)
      ib_doubt_unlike(layer, warnings);
  }
}

/* With one other layer or none, a drawing on the backdrop is all that there is to start from. */
static void backdrop_may_be_first_key(IbCast *cast, IbCastLayer *backdrop, GPtrArray *alike,
                                      IbWarnings *warnings) {
  if (g_ptr_array_find(alike, backdrop, NULL)) {
    ib_roles_give(backdrop, IB_ROLE_KEY, _("its marks resemble the next key"));
  } else if (count_keys(cast) == 1) {
    ib_roles_give(backdrop, IB_ROLE_KEY, _("there are no other keys"));
    ib_doubt_unlike(backdrop, warnings);
  }
}

void ib_roles_make_up_keys(IbCast *cast, IbWarnings *warnings) {
  if (count_keys(cast) >= 2)
    return;
  g_autoptr(GPtrArray) candidates = ib_roles_list_candidates(cast);
  g_autoptr(GPtrArray) alike = list_kindred(cast, candidates);
  foreign_layers_are_still(cast, candidates, alike, warnings);
  for (guint i = 0; i < candidates->len; i++)
    decide(candidates->pdata[i], IB_ROLE_KEY, _("there are no other keys"));
  if (candidates->len > 0 && ((IbCastLayer *)candidates->pdata[0])->is_backdrop)
    backdrop_may_be_first_key(cast, candidates->pdata[0], alike, warnings);

  /* Last of all, so that a spare empty layer does not become a key. */
  gboolean lacks_keys = count_keys(cast) < 2;
  for (guint i = 0; lacks_keys && i < cast->layers->len; i++)
    decide(ib_cast_layer(cast, i), IB_ROLE_KEY, _("there are no other keys"));
}

void ib_roles_settle(IbCast *cast) {
  for (guint i = 0; i < cast->layers->len; i++) {
    IbCastLayer *layer = ib_cast_layer(cast, i);
    if (!ib_cast_is_painted(layer))
      decide(layer, IB_ROLE_IGNORED, _("it is empty"));
    else
      decide(layer, IB_ROLE_STILL,
             cast->own_keys > 0 ? _("the paths make the keys") : _("it has no paths or copies"));
  }
}
