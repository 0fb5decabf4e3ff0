/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/cels.h"

#include "core/names/names.h"

void ib_key_art_add_cel(IbKeyArt *key, IbPicture picture, GQuark part) {
  IbCel cel = {.picture = picture, .part = part, .depth = key->cels->len};
  if (ib_pixels_ref(picture.pixels))
    g_array_append_val(key->cels, cel);
}

static gboolean has_part(const IbKeyArt *key, GQuark part) {
  for (guint i = 0; i < key->cels->len; i++)
    if (g_array_index(key->cels, IbCel, i).part == part)
      return TRUE;
  return FALSE;
}

/* Children with the same name are numbered in stack order. */
static GQuark part_of_child(const IbKeyArt *key, const IbLayer *child) {
  g_autofree char *folded = ib_name_fold(child->item.name);
  g_autofree char *stem = ib_name_stem(folded);
  GQuark part = g_quark_from_string(stem);
  for (int count = 2; has_part(key, part); count++) {
    g_autofree char *numbered = g_strdup_printf("%s #%d", stem, count);
    part = g_quark_from_string(numbered);
  }
  return part;
}

static gboolean is_just_its_children(const IbLayer *layer) {
  return layer->children && !layer->has_effects && !ib_group_find_blending(layer);
}

static void add_children(IbKeyArt *key) {
  const GPtrArray *children = key->layer->children;
  for (guint i = 0; i < children->len; i++) {
    const IbLayer *child = children->pdata[i];
    IbPicture picture = {child->picture.pixels, child->picture.opacity * key->picture.opacity,
                         key->picture.blend};
    if (child->visible)
      ib_key_art_add_cel(key, picture, part_of_child(key, child));
  }
}

static gboolean share_a_part(const IbKeyArt *a, const IbKeyArt *b) {
  for (guint i = 0; i < a->cels->len; i++)
    if (has_part(b, g_array_index(a->cels, IbCel, i).part))
      return TRUE;
  return FALSE;
}

/* Returns whether the keys are all groups, each with a child's name in common with another. */
static gboolean cut_into_children(const GPtrArray *keys) {
  for (guint k = 0; k < keys->len; k++) {
    if (!is_just_its_children(((IbKeyArt *)keys->pdata[k])->layer))
      return FALSE;
    add_children(keys->pdata[k]);
  }
  for (guint k = 0; k < keys->len; k++) {
    gboolean is_linked = FALSE;
    for (guint other = 0; !is_linked && other < keys->len; other++)
      is_linked = other != k && share_a_part(keys->pdata[k], keys->pdata[other]);
    if (!is_linked)
      return FALSE;
  }
  return TRUE;
}

void ib_find_cels(IbTrackArt *art) {
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  for (guint k = 0; k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    if (!key->draws_strokes && key->picture.pixels && !ib_key_art_is_retouched(key))
      g_ptr_array_add(keys, key);
  }
  if (cut_into_children(keys))
    return;
  for (guint k = 0; k < keys->len; k++) {
    IbKeyArt *key = keys->pdata[k];
    g_array_set_size(key->cels, 0);
    ib_key_art_add_cel(key, key->picture, 0);
  }
}
