/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/figure.h"

#include <glib/gi18n-lib.h>

#include "core/art/group-parts.h"
#include "core/art/rest-changes.h"
#include "core/art/substitution.h"
#include "core/image/matting.h"

static void insert_piece(IbKeyArt *key, guint index, IbPiece piece) {
  if (ib_pixels_ref(piece.picture.pixels))
    g_array_insert_val(key->pieces, MIN(index, key->pieces->len), piece);
}

static void cut_into_pieces(IbKeyArt *key) {
  g_autoptr(GArray) parts = key->layer->children ? ib_group_parts(key->layer) : NULL;
  if (!parts)
    insert_piece(key, 0, (IbPiece){{key->picture.pixels, 1, IB_BLEND_NORMAL}, key->item});
  for (guint i = 0; parts && i < parts->len; i++)
    insert_piece(key, G_MAXUINT, g_array_index(parts, IbPiece, i));
}

/* The layers of a cut-out figure, whose poses are paths alone. */
static void gather_pieces(IbKeyArt *key, const GArray *layers, const IbSettings *settings) {
  for (guint i = 0; settings->draw != IB_DRAW_STROKES && i < layers->len; i++)
    insert_piece(key, G_MAXUINT, g_array_index(layers, IbPiece, i));
  key->draws_strokes = key->pieces->len == 0;
  key->passes_through = TRUE;
}

/* Within a group, a piece in a mode such as Multiply blends only with the pieces under it, so their
 * paper must stay. */
static gboolean needs_its_background(const IbKeyArt *key) {
  for (guint i = 0; key->layer && i < key->pieces->len; i++)
    if (!ib_blend_covers(ib_key_art_piece(key, i)->picture.blend))
      return TRUE;
  return FALSE;
}

/* Mattes the bottom piece from its paper, if it has any. The first key's paper becomes a still. */
static void separate_from_paper(IbTrackArt *art, IbKeyArt *key, gboolean is_first) {
  if (key->pieces->len == 0 || needs_its_background(key))
    return;
  IbPiece piece = *ib_key_art_piece(key, 0);
  IbPicture sheet = piece.picture;
  g_autoptr(IbPixels) pixels = ib_pixels_ref(sheet.pixels);
  g_autoptr(IbPaper) paper = ib_paper_find(pixels, art->snapshot->canvas);
  if (!paper)
    return;

  g_array_remove_index(key->pieces, 0);
  g_autoptr(IbPixels) matte = piece.picture.pixels = ib_matte_from_paper(pixels, paper);
  insert_piece(key, 0, piece);
  if (is_first) {
    IbPicture blank = {ib_paper_without_marks(paper), sheet.opacity * key->picture.opacity,
                       key->layer ? key->picture.blend : sheet.blend};
    g_array_append_val(art->papers, blank);
  }
}

static guint find_first_art(const IbTrackArt *art) {
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    if (!ib_key_art_is_insert(key) && (key->picture.pixels || key->strokes->len > 0))
      return k;
  }
  return 0;
}

static gboolean is_posed(const IbTrackArt *art, IbWarnings *warnings) {
  const IbPath *only = NULL;
  for (guint k = 0; k < art->keys->len; k++) {
    const IbPath *bones = ib_art_key(art, k)->bones;
    if (bones && (only || art->keys->len == 1))
      return TRUE;
    only = bones ? bones : only;
  }
  if (only)
    ib_warn(warnings,
            _("The path “%s” is left out, as no other key has bones. Select its layer, use Filters "
              "> Animation > Add Keyframe, and move the anchors of the copy."),
            only->item.name);
  return FALSE;
}

static IbDigest digest_pieces(const IbKeyArt *key) {
  IbDigest digest = ib_digest_new("pieces");
  for (guint i = 0; i < key->pieces->len; i++) {
    IbPicture picture = ib_key_art_piece(key, i)->picture;
    digest = ib_digest_word(ib_digest_pixels(digest, picture.pixels), (guintptr)picture.blend);
    IB_DIGEST_ADD(digest, picture.opacity);
  }
  return digest;
}

/* A key with art of its own, and the digest of its pieces as they were before any matting. */
typedef struct {
  const IbKeyArt *key;
  IbDigest pieces;
  gboolean has_map; /* it is the first art, or the record of that art's copies has placed it */
  IbAffine map;     /* from the first art */
  IbKeyThumbnail *thumbnail; /* owned; NULL until it is needed */
} Art;

static void clear_art(gpointer data) {
  ib_key_thumbnail_free(((Art *)data)->thumbnail);
}

static const IbKeyThumbnail *thumbnail_of(Art *art) {
  if (!art->thumbnail)
    art->thumbnail = ib_key_thumbnail_new(art->key);
  return art->thumbnail;
}

/* Whether the key's pixels and strokes are absent, or the same as the earlier art's. */
static gboolean only_poses(const IbKeyArt *key, IbDigest pieces, const Art *earlier) {
  gboolean same_pixels = key->pieces->len > 0
                             ? pieces == earlier->pieces
                             : ib_pixels_equal(key->picture.pixels, earlier->key->picture.pixels);
  return (!key->picture.pixels || same_pixels) &&
         (key->strokes->len == 0 || ib_strokes_are_same(key->strokes, earlier->key->strokes));
}

/* What has been read of the keys so far. */
typedef struct {
  GArray *arts;     /* Art */
  IbCopies *copies; /* the record of the first art, if that is a layer; or NULL */
} Reading;

static const IbKeyArt *first_art(const Reading *reading) {
  return reading->arts->len > 0 ? g_array_index(reading->arts, Art, 0).key : NULL;
}

static Art list_pieces(const IbTrackArt *art, IbKeyArt *key, const GArray *layers,
                       const Reading *reading) {
  Art own = {key, .has_map = !first_art(reading), .map = ib_affine_identity()};
  if (!key->layer && !first_art(reading))
    gather_pieces(key, layers, &art->settings);
  else if (key->layer && !key->draws_strokes)
    cut_into_pieces(key);
  if (reading->copies)
    own.has_map = ib_follow_rest_changes(key, first_art(reading), reading->copies,
                                         art->snapshot->canvas, &own.map);
  IbPicture *lowest = key->pieces->len > 0 ? &ib_key_art_piece(key, 0)->picture : NULL;
  if (lowest && !key->passes_through)
    lowest->blend = ib_blend_as_lowest(lowest->blend);
  own.pieces = digest_pieces(key);
  return own;
}

/* The latest of the arts that the key merely poses, or NULL. */
static const IbKeyArt *find_same(const IbKeyArt *key, IbDigest pieces, const Reading *reading) {
  for (guint i = reading->arts->len; i-- > 0;)
    if (only_poses(key, pieces, &g_array_index(reading->arts, Art, i)))
      return g_array_index(reading->arts, Art, i).key;
  return key->pieces->len > 0 && reading->copies &&
                 ib_copies_have_layer(reading->copies, key->layer)
             ? first_art(reading)
             : NULL;
}

static void read_key(IbTrackArt *art, IbKeyArt *key, const GArray *layers, Reading *reading) {
  GArray *arts = reading->arts;
  Art own = list_pieces(art, key, layers, reading);
  const IbKeyArt *same = find_same(key, own.pieces, reading);
  if (same) {
    key->shows = same;
    g_array_set_size(key->pieces, 0);
    return;
  }
  if (key->layer && key->layer->children)
    ib_key_art_mask(key, key->pieces);
  separate_from_paper(art, key, arts->len == 0);
  for (guint i = arts->len; i-- > 0 && key->drawn_on == key;) {
    Art *earlier = &g_array_index(arts, Art, i);
    IbAffine between = ib_affine_then(ib_affine_invert(earlier->map), own.map);
    if (i + 1 == arts->len || earlier->key->drawn_on == earlier->key)
      ib_try_substitution(key, earlier->key,
                          (const IbKeyThumbnail *[]){thumbnail_of(earlier), thumbnail_of(&own)},
                          earlier->has_map && own.has_map ? &between : NULL);
  }
  if (arts->len == 0 && key->layer)
    reading->copies = ib_copies_read(key->layer);
  g_array_append_val(arts, own);
}

void ib_find_figure(IbTrackArt *art, const GArray *layers, IbWarnings *warnings) {
  art->is_posed = is_posed(art, warnings);
  guint first = find_first_art(art);
  g_autoptr(GArray) arts = g_array_new(FALSE, FALSE, sizeof(Art));
  g_array_set_clear_func(arts, clear_art);
  Reading reading = {.arts = arts};
  for (guint k = 0; art->is_posed && k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    if (k < first)
      key->shows = ib_art_key(art, first);
    else if (k > first &&
             (ib_key_art_is_insert(key) || (!key->picture.pixels && key->strokes->len == 0)))
      key->shows = ib_art_key(art, k - 1)->shows;
    else
      read_key(art, key, layers, &reading);
  }
  g_clear_pointer(&reading.copies, ib_copies_free);
}
