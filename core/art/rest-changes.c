/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/rest-changes.h"

/* A piece of the copy, and the place in the original's stack of what it was copied from. */
typedef struct {
  IbPiece piece; /* owned */
  int level;
} Stacked;

/* The index of the shown child of that name, or -1. */
static int find_child(const IbLayer *group, const char *name) {
  for (guint i = 0; i < group->children->len; i++) {
    const IbLayer *child = group->children->pdata[i];
    if (child->visible && child->picture.pixels && g_str_equal(child->item.name, name))
      return (int)i;
  }
  return -1;
}

static gboolean is_untouched(const IbPixels *pixels, const IbCopied *copied) {
  return ib_pixels_hash(pixels) == copied->pixels;
}

/* Returns a new reference to the copy's pixels, with what has been painted on the original. */
static IbPixels *follow_paint(IbPixels *copy, IbPixels *original, const IbCopied *copied) {
  if (is_untouched(copy, copied))
    return ib_pixels_ref(original);
  IbPixels *merged =
      is_untouched(original, copied) ? NULL : ib_tiles_merge(copied->tiles, copy, original);
  return merged ? merged : ib_pixels_ref(copy);
}

/* Returns a piece that owns its pixels. */
static IbPiece follow_child(IbPiece piece, const IbLayer *child, const IbCopies *copies,
                            const IbCopied *copied) {
  IbPiece followed = {piece.picture,
                      is_untouched(piece.picture.pixels, copied) ? &child->item : piece.item};
  if (ib_copies_have_look(copies, copied->name, piece.picture))
    followed.picture = child->picture;
  followed.picture.pixels = follow_paint(piece.picture.pixels, child->picture.pixels, copied);
  return followed;
}

static int compare_levels(gconstpointer a, gconstpointer b) {
  return ((const Stacked *)a)->level - ((const Stacked *)b)->level;
}

/* Puts in each child that the copy never had, over the highest piece that is under it. */
static void add_new_children(GArray *stack, const IbLayer *original, const IbCopies *copies) {
  for (guint i = 0; i < original->children->len; i++) {
    const IbLayer *child = original->children->pdata[i];
    if (!child->visible || !child->picture.pixels || !ib_copies_lack_child(copies, &child->item))
      continue;
    guint place = stack->len;
    while (place > 0 && g_array_index(stack, Stacked, place - 1).level > (int)i)
      place--;
    Stacked added = {{child->picture, &child->item}, (int)i};
    ib_pixels_ref(child->picture.pixels);
    g_array_insert_val(stack, place, added);
  }
}

/* A piece that is the copy's own stays on the one under it. A copy with no known piece may have
 * been moved or flipped, so a new child has no place in it. */
static void follow_group(IbKeyArt *key, const IbLayer *original, const IbCopies *copies) {
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Stacked));
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  int level = -1;
  gboolean is_in_place = FALSE;
  for (guint i = 0; i < key->pieces->len; i++) {
    IbPiece piece = *ib_key_art_piece(key, i);
    const IbCopied *copied = ib_copies_find(copies, piece.picture.pixels);
    is_in_place |= copied != NULL;
    int index = copied ? find_child(original, copied->name) : -1;
    if (index >= 0) {
      level = index;
      piece = follow_child(piece, original->children->pdata[index], copies, copied);
      g_ptr_array_add(names, (gpointer)copied->name);
    } else if (copied && is_untouched(piece.picture.pixels, copied)) {
      continue;
    } else {
      ib_pixels_ref(piece.picture.pixels);
    }
    g_array_append_vals(stack, &(Stacked){piece, level}, 1);
  }
  if (ib_copies_have_order(copies, names))
    g_array_sort(stack, compare_levels);
  if (is_in_place)
    add_new_children(stack, original, copies);
  g_array_set_size(key->pieces, 0);
  for (guint i = 0; i < stack->len; i++)
    g_array_append_val(key->pieces, g_array_index(stack, Stacked, i).piece);
}

static void follow_layer(IbPicture *picture, const IbLayer *original, const IbCopies *copies) {
  const IbCopied *copied = ib_copies_find(copies, picture->pixels);
  if (!copied || !original->picture.pixels)
    return;
  g_autoptr(IbPixels) own = picture->pixels;
  picture->pixels = follow_paint(own, original->picture.pixels, copied);
}

void ib_follow_rest_changes(IbKeyArt *key, const IbLayer *original, const IbCopies *copies) {
  if (key->pieces->len == 0)
    return;
  if (original->children && key->layer->children)
    follow_group(key, original, copies);
  else if (!original->children && !key->layer->children)
    follow_layer(&ib_key_art_piece(key, 0)->picture, original, copies);
}
