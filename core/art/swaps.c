/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/swaps.h"

static const GArray *find_list(const GPtrArray *keys, int id) {
  for (guint k = 0; k < keys->len; k++)
    if (((IbKey *)keys->pdata[k])->id == id)
      return ((IbKey *)keys->pdata[k])->pieces;
  return NULL;
}

/* A piece that the art has already is taken from there, as it may have been lifted off its paper.
 */
static IbPiece find_piece(const IbScene *scene, const IbKeyArt *art, int id) {
  for (guint i = 0; i < art->pieces->len; i++)
    if (ib_key_art_piece(art, i)->item->id == id)
      return *ib_key_art_piece(art, i);
  const IbLayer *layer = ib_snapshot_find_layer(scene->image, id);
  return layer ? (IbPiece){layer->picture, &layer->item} : (IbPiece){0};
}

/* Returns FALSE, and changes nothing, if none of the layers has paint. */
static gboolean swap(const IbScene *scene, IbKeyArt *key, const GArray *layers) {
  const IbKeyArt *art = key->shows;
  g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(IbPiece));
  for (guint i = 0; i < layers->len; i++) {
    IbPiece piece = find_piece(scene, art, g_array_index(layers, int, i));
    if (ib_pixels_ref(piece.picture.pixels))
      g_array_append_val(pieces, piece);
  }
  if (pieces->len == 0)
    return FALSE;
  g_array_append_vals(g_array_set_size(key->pieces, 0), pieces->data, pieces->len);
  if (art != key && !key->picture.pixels) {
    key->picture.opacity *= art->picture.opacity;
    key->picture.blend = art->picture.blend;
    key->passes_through = art->passes_through;
  }
  key->shows = key;
  key->drawn_on = art->drawn_on;
  key->drawn_map = art->drawn_map;
  key->draws_strokes = FALSE;
  return TRUE;
}

void ib_apply_swaps(IbTrackArt *art, const IbScene *scene, const IbTrack *track) {
  g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
  const IbKeyArt *replaced = NULL, *latest = NULL;
  for (guint k = 0; art->is_posed && k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    const IbKeyArt *shown = key->shows;
    const GArray *layers = find_list(keys, key->id);
    if (layers && shown->pieces->len > 0 && swap(scene, key, layers)) {
      replaced = shown;
      latest = key;
    } else if (shown == replaced && shown != key) {
      key->shows = latest;
    }
  }
}
