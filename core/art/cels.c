/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/cels.h"

#include "core/image/descriptor.h"
#include "core/image/matting.h"
#include "core/read/names/names.h"

/* The distance from the key before past which a retouched frame is a flash, and not a pose. */
#define REPAINTED (1.5 * IB_ALIKE)

static void add_cel(IbKeyArt *key, IbPicture picture, GQuark part) {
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

/* Children of one name are told apart by their place in the stack. */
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
      add_cel(key, picture, part_of_child(key, child));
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

void ib_read_cels(IbTrackArt *art) {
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
    add_cel(key, key->picture, 0);
  }
}

static void composite(const GArray *pictures, IbRect area, IbColor *colors) {
  for (guint i = 0; i < pictures->len; i++) {
    IbPicture picture = g_array_index(pictures, IbPicture, i);
    g_autofree IbColor *own = ib_pixels_colors(picture.pixels, area);
    for (gsize p = 0; p < ib_rect_area(area); p++)
      colors[p] = ib_blend(picture.blend, ib_color_scale(own[p], picture.opacity), colors[p]);
  }
}

static IbPixels *lift_off_stills(const IbTrackArt *art, IbPixels *frame) {
  if (art->behind->len + art->front->len == 0 && art->settings.background_color.a == 0)
    return ib_pixels_ref(frame);
  g_autofree IbColor *ground = g_new(IbColor, ib_rect_area(frame->rect));
  for (gsize p = 0; p < ib_rect_area(frame->rect); p++)
    ground[p] = art->settings.background_color;
  composite(art->behind, frame->rect, ground);
  composite(art->front, frame->rect, ground);
  return ib_matte_from_ground(frame, ground);
}

static gboolean lies_under_a_still(const IbTrackArt *art, IbRect rect) {
  for (guint i = 0; i < art->front->len; i++)
    if (!ib_rect_is_empty(
            ib_rect_intersect(g_array_index(art->front, IbPicture, i).pixels->rect, rect)))
      return TRUE;
  return FALSE;
}

static gboolean resembles(const IbPixels *pixels, const IbPixels *model, IbRect canvas) {
  g_autofree IbImageDescriptor *own = ib_image_descriptor_new(pixels, canvas);
  g_autofree IbImageDescriptor *other = ib_image_descriptor_new(model, canvas);
  return ib_image_descriptor_distance(own, other) < REPAINTED ||
         ib_image_descriptor_is_copy(own, other);
}

/* Guides and parts would be lost on the way through a flat frame. */
static gboolean is_one_cel(const IbKeyArt *key) {
  return key && key->cels->len == 1 && has_part(key, 0) && key->strokes->len == 0;
}

/* Returns whether the marks will do as its cel. */
static gboolean offer_cel(const IbTrackArt *art, IbKeyArt *key, IbPixels *marks,
                          const IbKeyArt *before) {
  if (!marks || !is_one_cel(before) || lies_under_a_still(art, marks->rect) ||
      !resembles(marks, g_array_index(before->cels, IbCel, 0).picture.pixels,
                 art->snapshot->canvas))
    return FALSE;
  add_cel(key, (IbPicture){marks, key->picture.opacity, key->picture.blend}, 0);
  return TRUE;
}

static void lift_off_own_paper(const IbTrackArt *art, IbKeyArt *key, const IbKeyArt *before) {
  g_autoptr(IbPaper) paper = ib_paper_find(key->picture.pixels, art->snapshot->canvas);
  g_autoptr(IbPixels) marks = paper ? ib_matte_from_paper(key->picture.pixels, paper) : NULL;
  if (offer_cel(art, key, marks, before))
    key->paper =
        (IbPicture){ib_paper_without_marks(paper), key->picture.opacity, key->picture.blend};
}

/* Left in its picture, translucent stills would show twice. */
static void read_retouched(const IbTrackArt *art, IbKeyArt *key, const IbKeyArt *before) {
  if (before && before->paper.pixels) {
    lift_off_own_paper(art, key, before);
    return;
  }
  g_autoptr(IbPixels) frame = key->picture.pixels;
  key->picture.pixels = lift_off_stills(art, frame);
  offer_cel(art, key, key->picture.pixels, before);
}

void ib_read_retouched_cels(IbTrackArt *art) {
  const IbKeyArt *before = NULL;
  for (guint k = 0; !ib_art_has_camera(art) && k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    if (!ib_key_art_is_retouched(key))
      before = key;
    else if (key->picture.pixels)
      read_retouched(art, key, before);
  }
}
