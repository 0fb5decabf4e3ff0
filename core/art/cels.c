/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/cels.h"

#include "core/art/group-parts.h"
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
static GQuark part_of_child(const IbKeyArt *key, const char *name) {
  g_autofree char *folded = ib_name_fold(name);
  g_autofree char *stem = ib_name_stem(folded);
  GQuark part = *stem ? g_quark_from_string(stem) : 0;
  for (int count = 2; has_part(key, part); count++) {
    g_autofree char *numbered = g_strdup_printf("%s #%d", stem, count);
    part = g_quark_from_string(numbered);
  }
  return part;
}

/* With `by_name` FALSE, the children are known only by their order. */
static void add_children(IbKeyArt *key, gboolean by_name) {
  g_autoptr(GArray) parts = ib_group_parts(key->layer);
  ib_key_art_mask(key, parts);
  key->fade = key->passes_through ? key->picture.opacity : 1;
  for (guint i = 0; i < parts->len; i++) {
    IbPiece part = g_array_index(parts, IbPiece, i);
    IbPicture picture = {part.picture.pixels,
                         part.picture.opacity * (key->passes_through ? 1 : key->picture.opacity),
                         key->picture.blend};
    ib_key_art_add_cel(key, picture, part_of_child(key, by_name ? part.item->name : ""));
    IbCel *cel = &g_array_index(key->cels, IbCel, i);
    cel->own_blend = i > 0 || key->passes_through ? part.picture.blend : IB_BLEND_NORMAL;
    cel->mask = key->mask;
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
    IbKeyArt *key = keys->pdata[k];
    if (!key->passes_through && !(key->layer->children && ib_group_is_just_its_parts(key->layer)))
      return FALSE;
    add_children(key, TRUE);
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
  if (!art->moves_masks && cut_into_children(keys))
    return;
  for (guint k = 0; k < keys->len; k++) {
    IbKeyArt *key = keys->pdata[k];
    g_array_set_size(key->cels, 0);
    if (key->passes_through && !art->moves_masks)
      add_children(key, FALSE);
    else
      ib_key_art_add_cel(key, key->picture, 0);
  }
}
