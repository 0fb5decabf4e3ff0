/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/roles.h"

#include <glib/gi18n-lib.h>

#include "core/read/classify/ambiguity.h"
#include "core/read/classify/nearest-layer.h"

/* A layer between two keys in the stack is likelier to be one, so its distance is scaled by
 * this. */
#define BETWEEN_KEYS_FACTOR 0.7

/* Beyond this descriptor distance, a layer shows something quite different from the likely keys. */
#define OUTLIER_DISTANCE 1.75

/* Shares of the canvas's width or height: the least that scenery spans, and the margin that a
 * watermark stays within. */
#define SCENERY_EXTENT 0.75
#define WATERMARK_MARGIN 0.25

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

static guint count_keys(const IbClassification *classes) {
  g_autoptr(GPtrArray) keys = ib_classified_keys(classes);
  return keys->len;
}

static gboolean is_candidate(const IbClassification *classes, IbClassifiedLayer *layer) {
  if (layer->is_backdrop)
    return ib_classified_is_on_paper(classes, layer);
  return is_undecided(layer) && ib_classified_is_painted(layer);
}

GPtrArray *ib_roles_list_candidates(const IbClassification *classes) {
  GPtrArray *candidates = g_ptr_array_new();
  for (guint i = 0; i < classes->layers->len; i++)
    if (is_candidate(classes, ib_classified_layer(classes, i)))
      g_ptr_array_add(candidates, ib_classified_layer(classes, i));
  return candidates;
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

/* Whether `above` replaces the layer: it either hides it, or is the next in a pile of scans that
 * are in a mode such as Multiply. */
static gboolean is_next_picture(const IbClassification *classes, IbClassifiedLayer *layer,
                                IbClassifiedLayer *above) {
  return ib_classified_covers(classes, above) &&
         (ib_blend_covers(above->layer->picture.blend) ||
          (ib_classified_is_on_paper(classes, layer) &&
           ib_layer_distance(classes, layer, above) < OUTLIER_DISTANCE));
}

/* The index of the first layer from `index` up that is not ignored, or the number of layers. */
static guint next_shown(const IbClassification *classes, guint index) {
  while (index < classes->layers->len &&
         ib_classified_layer(classes, index)->role == IB_ROLE_IGNORED)
    index++;
  return index;
}

static gboolean lies_under_transparency(const IbClassification *classes, guint index) {
  guint above = next_shown(classes, index + 1);
  return above < classes->layers->len &&
         !is_next_picture(classes, ib_classified_layer(classes, index),
                          ib_classified_layer(classes, above));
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
         ib_layers_are_copies(classes, bottom, other) ||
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
  if (could_be_backdrop(classes, index) &&
      ib_pixels_are_blank(ib_classified_layer(classes, index)->layer->picture.pixels)) {
    make_backdrop(ib_classified_layer(classes, index));
    index = next_shown(classes, index + 1);
  }
  if (could_be_backdrop(classes, index) && lies_under_transparency(classes, index) &&
      !starts_picture_series(classes, ib_classified_layer(classes, index)))
    make_backdrop(ib_classified_layer(classes, index));
}

static void find_keys_by_paths_or_time(IbClassification *classes) {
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

static void find_keys_by_family(IbClassification *classes) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) families = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    gboolean counts =
        layer->role == IB_ROLE_KEY || (is_undecided(layer) && ib_classified_is_painted(layer));
    if (counts && !g_hash_table_add(seen, layer->family))
      g_hash_table_add(families, layer->family);
  }
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (ib_classified_is_painted(layer) && g_hash_table_contains(families, layer->family))
      decide(layer, IB_ROLE_KEY, _("it is one of a series"));
  }
}

static gboolean lies_between(const IbClassifiedLayer *layer, const GPtrArray *others) {
  return ((IbClassifiedLayer *)others->pdata[0])->index < layer->index &&
         layer->index < ((IbClassifiedLayer *)others->pdata[others->len - 1])->index;
}

/* Each new key is compared with the later layers too, as a drawing may change a little at a
 * time. */
static void find_keys_by_resemblance(IbClassification *classes, IbWarnings *warnings) {
  g_autoptr(GPtrArray) keys = ib_classified_keys(classes);
  if (keys->len == 0 || ((IbClassifiedLayer *)keys->pdata[0])->is_frame)
    return;
  g_autoptr(GPtrArray) candidates = ib_roles_list_candidates(classes);
  for (guint i = 0; i < candidates->len; i++) {
    IbClassifiedLayer *layer = candidates->pdata[i];
    IbNearestLayer nearest = ib_nearest_key(classes, layer, keys);
    if (lies_between(layer, keys))
      nearest.distance *= BETWEEN_KEYS_FACTOR;
    if (nearest.distance >= IB_ALIKE)
      continue;
    ib_warn_of_weak_resemblance(layer, nearest, warnings);
    ib_roles_assign(layer, IB_ROLE_KEY,
                    layer->is_backdrop ? _("its drawing resembles the next key")
                                       : _("it resembles a key"));
    g_ptr_array_unref(keys);
    keys = ib_classified_keys(classes);
  }
}

void ib_roles_find_keys(IbClassification *classes, IbWarnings *warnings) {
  find_keys_by_paths_or_time(classes);
  find_keys_by_family(classes);
  find_keys_by_resemblance(classes, warnings);
}

/* A full-canvas picture is no outlier among others, as a slide show's pictures need not be
 * alike. */
static gboolean is_outlier(const IbClassification *classes, IbClassifiedLayer *layer,
                           const GPtrArray *alike) {
  IbNearestLayer nearest = ib_nearest_layer(classes, layer, alike);
  return nearest.distance >= OUTLIER_DISTANCE &&
         !(nearest.layer && ib_classified_covers(classes, layer) &&
           ib_classified_covers(classes, nearest.layer));
}

/* The candidates that resemble each other. Failing those, the full-canvas pictures, if there is
 * just one other candidate on top of them, such as a signature. */
static GPtrArray *list_likely_keys(const IbClassification *classes, const GPtrArray *candidates) {
  GPtrArray *likely = ib_similar_layers(classes, candidates);
  if (likely->len > 0 || candidates->len < 3)
    return likely;
  for (guint i = 0; i < candidates->len && ib_classified_covers(classes, candidates->pdata[i]); i++)
    g_ptr_array_add(likely, candidates->pdata[i]);
  if (likely->len + 1 != candidates->len)
    g_ptr_array_set_size(likely, 0);
  return likely;
}

static gboolean is_scenery(const IbClassification *classes, IbClassifiedLayer *layer) {
  IbRect canvas = classes->snapshot->canvas, own = layer->layer->picture.pixels->rect;
  return own.width >= SCENERY_EXTENT * canvas.width ||
         (own.height >= SCENERY_EXTENT * canvas.height &&
          ib_pixels_cover(layer->layer->picture.pixels, own));
}

static gboolean is_in_margin(int start, int length, int side) {
  return start + length <= WATERMARK_MARGIN * side || start >= (1 - WATERMARK_MARGIN) * side;
}

/* A watermark is translucent, or lies in a corner, or is text along the top or bottom. */
static gboolean is_watermark(const IbClassification *classes, IbClassifiedLayer *layer) {
  IbRect canvas = classes->snapshot->canvas, own = ib_classified_descriptor(classes, layer)->bounds;
  return layer->layer->picture.opacity < 1 ||
         (is_in_margin(own.y - canvas.y, own.height, canvas.height) &&
          (layer->layer->is_text || is_in_margin(own.x - canvas.x, own.width, canvas.width)));
}

GPtrArray *ib_roles_list_subjects(const IbClassification *classes) {
  GPtrArray *subjects = g_ptr_array_new();
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (is_undecided(layer) && ib_classified_is_painted(layer) && !layer->layer->is_text &&
        !is_scenery(classes, layer) && !is_watermark(classes, layer))
      g_ptr_array_add(subjects, layer);
  }
  return subjects;
}

/* Whether an outlier also looks like scenery or an overlay. Being unlike the keys is not enough to
 * make it a still, since a drawing may be meant to morph into something quite different. */
static gboolean is_background_or_overlay(const IbClassification *classes, IbClassifiedLayer *layer,
                                         const GPtrArray *alike) {
  const IbClassifiedLayer *first = alike->pdata[0], *last = alike->pdata[alike->len - 1];
  gboolean lies_on_pictures = layer->index > last->index && ib_classified_covers(classes, last);
  return first->is_backdrop || lies_on_pictures ||
         (layer->index < first->index && is_scenery(classes, layer)) ||
         is_watermark(classes, layer);
}

/* Decides, with a warning, the candidates that are very unlike the likely keys in `alike` and do
 * not lie between them, such as a photograph underneath or a signature on top. */
static void classify_outliers(IbClassification *classes, const GPtrArray *candidates,
                              GPtrArray *alike, IbWarnings *warnings) {
  for (guint i = 0; alike->len > 0 && i < candidates->len; i++) {
    IbClassifiedLayer *layer = candidates->pdata[i];
    if (!is_undecided(layer) || lies_between(layer, alike) ||
        g_ptr_array_find(alike, layer, NULL) || !is_outlier(classes, layer, alike))
      continue;
    if (is_background_or_overlay(classes, layer, alike))
      decide(layer, IB_ROLE_STILL, _("it is unlike the keys"));
    else
      decide(layer, IB_ROLE_KEY, _("there are no other keys"));
    if (layer->role != IB_ROLE_IGNORED)
      ib_warn_of_unlike_layer(layer, warnings);
  }
}

/* A drawing on the backdrop is the first key if it resembles another candidate, or if there is only
 * one key without it. */
static void try_backdrop_as_key(IbClassification *classes, IbClassifiedLayer *backdrop,
                                GPtrArray *alike, IbWarnings *warnings) {
  if (g_ptr_array_find(alike, backdrop, NULL)) {
    ib_roles_assign(backdrop, IB_ROLE_KEY, _("its drawing resembles the next key"));
  } else if (count_keys(classes) == 1) {
    ib_roles_assign(backdrop, IB_ROLE_KEY, _("there are no other keys"));
    ib_warn_of_unlike_layer(backdrop, warnings);
  }
}

void ib_roles_find_fallback_keys(IbClassification *classes, IbWarnings *warnings) {
  if (count_keys(classes) >= 2)
    return;
  g_autoptr(GPtrArray) candidates = ib_roles_list_candidates(classes);
  g_autoptr(GPtrArray) alike = list_likely_keys(classes, candidates);
  classify_outliers(classes, candidates, alike, warnings);
  for (guint i = 0; i < candidates->len; i++) {
    IbClassifiedLayer *layer = candidates->pdata[i];
    decide(layer, IB_ROLE_KEY, _("there are no other keys"));
    layer->is_last_resort = TRUE;
  }
  if (candidates->len > 0 && ((IbClassifiedLayer *)candidates->pdata[0])->is_backdrop)
    try_backdrop_as_key(classes, candidates->pdata[0], alike, warnings);

  /* Last of all, so that a spare empty layer does not become a key. */
  gboolean lacks_keys = count_keys(classes) < 2;
  for (guint i = 0; lacks_keys && i < classes->layers->len; i++)
    decide(ib_classified_layer(classes, i), IB_ROLE_KEY, _("there are no other keys"));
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
