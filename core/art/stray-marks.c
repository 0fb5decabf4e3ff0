/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/stray-marks.h"

static gboolean has_marks_within(const IbKeyArt *key) {
  IbRect bounds = {0};
  for (guint i = 0; key->marks && i < key->strokes->len; i++)
    bounds = ib_rect_union(bounds, ib_line_bounds(((IbStroke *)key->strokes->pdata[i])->line, 0));
  return key->marks && !ib_rect_is_empty(ib_rect_intersect(bounds, key->marks->rect));
}

void ib_find_painted_features(IbTrackArt *art, GHashTable *papers) {
  gboolean any_within = FALSE;
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    if (key->draws_strokes && key->picture.pixels && !key->marks)
      return;
    any_within |= has_marks_within(key);
  }
  for (guint k = 0; any_within && k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    if (key->marks) {
      key->draws_strokes = key->picture_is_strokes = FALSE;
      g_hash_table_remove(papers, key);
    }
  }
}

void ib_place_stray_marks(IbTrackArt *art) {
  for (guint k = 0; k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    if (key->marks && key->draws_strokes && !key->paper.pixels)
      key->paper = (IbPicture){ib_pixels_ref(key->marks), key->picture.opacity, key->picture.blend};
  }
}
