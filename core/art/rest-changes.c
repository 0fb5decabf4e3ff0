/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/rest-changes.h"

#include "core/image/resample.h"
#include "core/provenance/copy-map.h"
#include "core/provenance/three-way-merge.h"

/* A picture that was resampled is untouched if it has kept this share of its mean colours. */
#define ALL_KEPT 0.95f

/* The original's record, and how the copy is found in it. */
typedef struct {
  const IbCopies *copies;
  const IbCopyMap *map; /* NULL if no picture has to be looked for or merged */
  gboolean is_in_place; /* the copy has pixels that are exactly as recorded */
} Record;

/* What one picture of the copy was copied from. */
typedef struct {
  const IbCopied *copied; /* or NULL */
  gboolean is_untouched;
} Source;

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

static Source find_source(Record record, const char *name, const IbPixels *pixels) {
  const IbCopied *copied = record.is_in_place ? ib_copies_find(record.copies, pixels) : NULL;
  if (copied || !record.map)
    return (Source){copied, copied != NULL};
  float kept;
  copied = ib_copy_map_find_picture(record.copies, record.map, name, pixels, &kept);
  return (Source){copied, !record.is_in_place && kept > ALL_KEPT};
}

/* Returns a new reference to the copy's pixels, with what has been painted on the original. */
static IbPixels *follow_paint(Record record, Source source, IbPixels *copy, IbPixels *original) {
  if (record.is_in_place && source.is_untouched)
    return ib_pixels_ref(original);
  IbPixels *merged = NULL;
  if (ib_pixels_hash(original) != source.copied->pixels &&
      ib_copy_map_finds_original(record.map, source.copied, original))
    merged = ib_merge_changes(ib_recorded_pixels(source.copied->recorded), copy,
                              record.map->to_copy, original, record.map->to_original);
  return merged ? merged : ib_pixels_ref(copy);
}

/* Returns a piece that owns its pixels. */
static IbPiece follow_child(Record record, Source source, IbPiece piece, const IbLayer *child) {
  IbPiece followed = {piece.picture, source.is_untouched ? &child->item : piece.item};
  if (ib_copies_have_look(record.copies, source.copied->name, piece.picture))
    followed.picture = child->picture;
  followed.picture.pixels =
      follow_paint(record, source, piece.picture.pixels, child->picture.pixels);
  return followed;
}

static int compare_levels(gconstpointer a, gconstpointer b) {
  return ((const Stacked *)a)->level - ((const Stacked *)b)->level;
}

static gboolean has_level(const GArray *stack, int level) {
  for (guint i = 0; i < stack->len; i++)
    if (g_array_index(stack, Stacked, i).level == level)
      return TRUE;
  return FALSE;
}

/* Puts in each child that the copy never had, over the highest piece that is under it. */
static void add_new_children(GArray *stack, const IbLayer *copy, const IbLayer *original,
                             Record record) {
  for (guint i = 0; i < original->children->len; i++) {
    const IbLayer *child = original->children->pdata[i];
    if (!child->visible || !child->picture.pixels || has_level(stack, (int)i) ||
        !ib_copies_lack_child(record.copies, &copy->item, &child->item))
      continue;
    guint place = stack->len;
    while (place > 0 && g_array_index(stack, Stacked, place - 1).level > (int)i)
      place--;
    Stacked added = {{child->picture, &child->item}, (int)i};
    added.piece.picture.pixels =
        !record.is_in_place
            ? ib_pixels_resample(
                  child->picture.pixels,
                  ib_affine_then(ib_affine_invert(record.map->to_original), record.map->to_copy))
            : ib_pixels_ref(child->picture.pixels);
    if (added.piece.picture.pixels)
      g_array_insert_val(stack, place, added);
  }
}

/* A piece that is the copy's own stays on the one under it. */
static void follow_group(IbKeyArt *key, const IbLayer *original, Record record) {
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Stacked));
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  int level = -1;
  for (guint i = 0; i < key->pieces->len; i++) {
    IbPiece piece = *ib_key_art_piece(key, i);
    Source source = find_source(record, piece.item->name, piece.picture.pixels);
    int index = source.copied ? find_child(original, source.copied->name) : -1;
    if (index >= 0) {
      level = index;
      piece = follow_child(record, source, piece, original->children->pdata[index]);
      g_ptr_array_add(names, (gpointer)source.copied->name);
    } else if (source.is_untouched) {
      continue;
    } else {
      ib_pixels_ref(piece.picture.pixels);
    }
    g_array_append_vals(stack, &(Stacked){piece, level}, 1);
  }
  if (ib_copies_have_order(record.copies, names))
    g_array_sort(stack, compare_levels);
  add_new_children(stack, key->layer, original, record);
  g_array_set_size(key->pieces, 0);
  for (guint i = 0; i < stack->len; i++)
    g_array_append_val(key->pieces, g_array_index(stack, Stacked, i).piece);
}

static void follow_layer(IbPicture *picture, const IbLayer *original, Record record) {
  Source source = find_source(record, "", picture->pixels);
  if (!source.copied || !original->picture.pixels)
    return;
  g_autoptr(IbPixels) own = picture->pixels;
  picture->pixels = follow_paint(record, source, own, original->picture.pixels);
}

/* Whether some piece is known by its exact pixels, and `map`, which may be NULL, agrees. A shape
 * that has been flipped may have kept its pixels by chance. */
static gboolean is_in_place(const IbKeyArt *key, const IbCopies *copies, const IbCopyMap *map) {
  gboolean has_exact = FALSE;
  for (guint i = 0; !has_exact && i < key->pieces->len; i++)
    has_exact = ib_copies_find(copies, ib_key_art_piece(key, i)->picture.pixels) != NULL;
  return has_exact && (!map || ib_affine_is_identity(map->to_copy));
}

static gboolean is_wholly_exact(const IbKeyArt *key, const IbCopies *copies) {
  for (guint i = 0; i < key->pieces->len; i++)
    if (!ib_copies_find(copies, ib_key_art_piece(key, i)->picture.pixels))
      return FALSE;
  return TRUE;
}

void ib_follow_rest_changes(IbKeyArt *key, const IbLayer *original, const IbCopies *copies,
                            IbRect canvas) {
  if (key->pieces->len == 0 || !original->children != !key->layer->children)
    return;
  IbCopyMap map;
  gboolean must_look = !is_wholly_exact(key, copies) && !ib_copies_are_current(copies, original),
           is_mapped = must_look && ib_copy_map_find(copies, key->layer, original, canvas, &map);
  Record record = {copies, must_look ? &map : NULL,
                   is_in_place(key, copies, is_mapped ? &map : NULL)};
  if (record.is_in_place)
    map.to_original = ib_affine_identity();
  else if (!is_mapped)
    return;
  if (original->children)
    follow_group(key, original, record);
  else
    follow_layer(&ib_key_art_piece(key, 0)->picture, original, record);
}
