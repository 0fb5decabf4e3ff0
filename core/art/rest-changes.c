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
  IbAffine to_copy;
  gboolean is_untouched; /* it has no paint of its own */
  gboolean has_moved;    /* within its layer */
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

static Source find_source(Record record, const char *name, IbPixels *pixels) {
  const IbCopied *copied = record.is_in_place ? ib_copies_find(record.copies, pixels) : NULL;
  if (copied || !record.map)
    return (Source){copied, ib_affine_identity(), copied != NULL, FALSE};
  IbCopySource found = ib_copy_map_find_picture(record.copies, record.map, name, pixels);
  return (Source){found.copied, found.to_copy,
                  (found.has_moved || !record.is_in_place) && found.kept > ALL_KEPT,
                  found.has_moved};
}

/* Returns a new reference to the copy's pixels, with what has been painted on the original. If that
 * was drawn anew, it replaces only a copy that has no paint of its own. */
static IbPixels *follow_paint(Record record, Source source, IbPixels *copy, IbPixels *original) {
  if (record.is_in_place && source.is_untouched && !source.has_moved)
    return ib_pixels_ref(original);
  IbPixels *merged = NULL;
  if (ib_pixels_hash(original) != source.copied->pixels &&
      (source.is_untouched || ib_copy_map_finds_original(record.map, source.copied, original)))
    merged = ib_merge_changes(ib_recorded_pixels(source.copied->recorded), copy, source.to_copy,
                              original, record.map->to_original);
  return merged ? merged : ib_pixels_ref(copy);
}

/* Returns a piece that owns its pixels. */
static IbPiece follow_child(Record record, Source source, IbPiece piece, const IbLayer *child) {
  IbPiece followed = {piece.picture,
                      source.is_untouched && !source.has_moved ? &child->item : piece.item};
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
  if (record.is_in_place || record.map->has_copy || names->len > 0)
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

/* Whether some piece is known by its exact pixels. A shape that has been flipped or turned may have
 * kept those by chance, so one that `map`, which may be NULL, accounts for does not count. */
static gboolean is_in_place(const IbKeyArt *key, const IbCopies *copies, const IbCopyMap *map) {
  for (guint i = 0; i < key->pieces->len; i++) {
    const IbPixels *pixels = ib_key_art_piece(key, i)->picture.pixels;
    const IbCopied *copied = ib_copies_find(copies, pixels);
    if (!copied)
      continue;
    const IbCellMeans *means =
        map && !ib_affine_is_identity(map->to_copy) ? ib_recorded_means(copied->recorded) : NULL;
    if (!means || ib_cell_means_share_kept(means, pixels, map->to_copy, map->canvas) <= ALL_KEPT)
      return TRUE;
  }
  return FALSE;
}

static gboolean is_wholly_exact(const IbKeyArt *key, const IbCopies *copies) {
  for (guint i = 0; i < key->pieces->len; i++)
    if (!ib_copies_find(copies, ib_key_art_piece(key, i)->picture.pixels))
      return FALSE;
  return TRUE;
}

/* The similarities (IbAffine) that take each bone of the rest pose to the key's, plain and flipped.
 * Art that was transformed with a bone has been through one of them. */
static GArray *list_bone_maps(const IbPath *rest, const IbPath *own) {
  GArray *maps = g_array_new(FALSE, FALSE, sizeof(IbAffine));
  for (guint c = 0; rest && own && c < MIN(rest->curves->len, own->curves->len); c++) {
    const IbCurve *a = rest->curves->pdata[c], *b = own->curves->pdata[c];
    for (guint i = 0; i + 1 < MIN(a->n, b->n); i++) {
      IbPoint from = ib_sub(a->nodes[i + 1].anchor, a->nodes[i].anchor),
              to = ib_sub(b->nodes[i + 1].anchor, b->nodes[i].anchor);
      IbAffine back =
          ib_affine_invert((IbAffine){from, ib_perpendicular(from), a->nodes[i].anchor});
      for (int side = 1; side >= -1; side -= 2) {
        IbAffine map = ib_affine_then(
            back, (IbAffine){to, ib_scale(ib_perpendicular(to), side), b->nodes[i].anchor});
        g_array_append_vals(maps, &map, !ib_affine_is_identity(map));
      }
    }
  }
  return maps;
}

gboolean ib_follow_rest_changes(IbKeyArt *key, const IbKeyArt *rest, const IbCopies *copies,
                                IbRect canvas, IbAffine *to_copy) {
  const IbLayer *original = rest->layer;
  if (key->pieces->len == 0 || !original->children != !key->layer->children)
    return FALSE;
  g_autoptr(GArray) hints = list_bone_maps(rest->bones, key->bones);
  IbCopyMap map = {canvas, hints, .to_copy = ib_affine_identity()};
  gboolean must_look = ib_copies_pictures(copies)->len > 0 && !is_wholly_exact(key, copies),
           is_mapped = must_look && ib_copy_map_find(copies, key->layer, original, &map);
  Record record = {copies, must_look ? &map : NULL,
                   is_in_place(key, copies, is_mapped ? &map : NULL)};
  if (record.is_in_place)
    map.to_copy = map.to_original = ib_affine_identity();
  else if (!is_mapped)
    return FALSE;
  if (original->children)
    follow_group(key, original, record);
  else
    follow_layer(&ib_key_art_piece(key, 0)->picture, original, record);
  *to_copy = ib_affine_then(ib_affine_invert(map.to_original), map.to_copy);
  return record.is_in_place || map.has_copy;
}
