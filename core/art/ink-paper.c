/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/ink-paper.h"

static IbPicture blank_of(const IbKeyArt *key, const IbPaper *paper) {
  return (IbPicture){ib_paper_without_marks(paper), key->picture.opacity, key->picture.blend};
}

static gboolean paper_changes(const IbTrackArt *art, GHashTable *papers, const IbPaper *first) {
  gboolean changes = FALSE;
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    const IbPaper *paper = g_hash_table_lookup(papers, key);
    if (!key->draws_strokes && !ib_key_art_is_retouched(key))
      return FALSE;
    changes |= paper && !ib_papers_look_alike(paper, first);
  }
  return changes;
}

void ib_place_ink_paper(IbTrackArt *art, GHashTable *papers, gboolean must_be_still) {
  const IbPaper *last = NULL;
  const IbKeyArt *first = NULL;
  for (guint k = 0; !last && k < art->keys->len; k++)
    last = g_hash_table_lookup(papers, first = ib_art_key(art, k));
  if (!last)
    return;

  IbPicture blank = blank_of(first, last);
  g_array_append_val(art->papers, blank);
  /* Paper that can be seen through would show twice. */
  if (must_be_still || blank.opacity < 1 || !ib_blend_covers(blank.blend) ||
      !paper_changes(art, papers, last))
    return;

  ib_pixels_ref(blank.pixels);
  /* A key with no paper of its own has that of the key before. */
  for (guint k = 0; k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    const IbPaper *paper = g_hash_table_lookup(papers, key);
    if (paper && !ib_papers_look_alike(paper, last)) {
      ib_pixels_unref(blank.pixels);
      blank = blank_of(key, last = paper);
    }
    key->picture_is_strokes &= paper != NULL;
    key->paper = blank;
    ib_pixels_ref(blank.pixels);
  }
  ib_pixels_unref(blank.pixels);
}
