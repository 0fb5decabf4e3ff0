/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/group-parts.h"

static IbPiece *piece_at(const GArray *pieces, guint index) {
  return &g_array_index(pieces, IbPiece, index);
}

static void clear_piece(gpointer piece) {
  ib_pixels_unref(((IbPiece *)piece)->picture.pixels);
}

void ib_pieces_mask(GArray *pieces, const IbPixels *mask) {
  for (guint i = pieces->len; i-- > 0;) {
    g_autoptr(IbPixels) whole = piece_at(pieces, i)->picture.pixels;
    piece_at(pieces, i)->picture.pixels = ib_pixels_masked(whole, mask);
    if (!piece_at(pieces, i)->picture.pixels)
      g_array_remove_index(pieces, i);
  }
}

/* Runs the group's filters on each piece, as far as `strength` and the mask say. */
static void filter_pieces(GArray *pieces, const IbLayer *group, float strength,
                          const IbPixels *mask) {
  for (guint i = 0; group->filters && i < pieces->len; i++) {
    g_autoptr(IbPixels) pixels = piece_at(pieces, i)->picture.pixels;
    IbRect rect = pixels->rect;
    g_autoptr(IbRaster) before = ib_raster_of(pixels, rect), after = ib_raster_of(pixels, rect);
    g_autofree IbColor *shown = mask ? ib_pixels_colors(mask, rect) : NULL;
    ib_filters_run(group->filters, after, ib_affine_identity());
    for (gsize p = 0; p < ib_rect_area(rect); p++)
      after->colors[p] =
          ib_color_mix(before->colors[p], after->colors[p], strength * (shown ? shown[p].a : 1));
    IbPixels *filtered = piece_at(pieces, i)->picture.pixels = ib_pixels_new(rect, pixels->format);
    for (int y = rect.y; y < rect.y + rect.height; y++)
      ib_pixels_set(filtered, rect.x, y, rect.width, ib_raster_at(after, rect.x, y));
  }
}

static void add_passing_child(GArray *pieces, const IbLayer *child) {
  g_autoptr(GArray) inner = ib_group_parts(child);
  filter_pieces(pieces, child, child->picture.opacity, child->mask);
  filter_pieces(inner, child, 1, NULL);
  ib_pieces_mask(inner, child->mask);
  for (guint i = 0; i < inner->len; i++) {
    IbPiece piece = {piece_at(inner, i)->picture, &child->item};
    piece.picture.opacity *= child->picture.opacity;
    ib_pixels_ref(piece.picture.pixels);
    g_array_append_val(pieces, piece);
  }
}

GArray *ib_group_parts(const IbLayer *group) {
  GArray *pieces = g_array_new(FALSE, FALSE, sizeof(IbPiece));
  g_array_set_clear_func(pieces, clear_piece);
  for (guint i = 0; i < group->children->len; i++) {
    const IbLayer *child = group->children->pdata[i];
    if (child->visible && child->passes_through)
      add_passing_child(pieces, child);
    else if (child->visible && ib_pixels_ref(child->picture.pixels))
      g_array_append_vals(pieces, &(IbPiece){child->picture, &child->item}, 1);
  }
  return pieces;
}

gboolean ib_group_is_just_its_parts(const IbLayer *group) {
  for (guint i = 0; i < group->children->len; i++) {
    const IbLayer *child = group->children->pdata[i];
    if (child->visible && (child->passes_through ||
                           (child->picture.pixels && !ib_blend_covers(child->picture.blend))))
      return FALSE;
  }
  return !group->mask && !group->filters;
}

void ib_key_art_mask(IbKeyArt *key, GArray *pieces) {
  ib_pieces_mask(pieces, key->layer->mask);
  if (key->layer->mask && !key->mask)
    key->mask = ib_texture_new(key->layer->mask, 0);
}
