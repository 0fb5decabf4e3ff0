/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/translucency.h"

#include "core/image/color-stats.h"
#include "core/image/paper.h"

/* Ink with less alpha than this is translucent. */
#define SOLID 0.95f

/* The colour distance within which two inks are one. */
#define SAME_INK 0.03f

static void add_if_translucent(GArray *inks, IbColor color) {
  if (color.a == 0 || color.a >= SOLID)
    return;
  for (guint i = 0; i < inks->len; i++)
    if (ib_colors_within(g_array_index(inks, IbColor, i), color, SAME_INK))
      return;
  g_array_append_val(inks, color);
}

static void adopt(const GArray *inks, IbColor paper, IbColor *color) {
  for (guint i = 0; color->a >= SOLID && i < inks->len; i++)
    if (ib_colors_within(ib_color_over(g_array_index(inks, IbColor, i), paper), *color, SAME_INK))
      *color = g_array_index(inks, IbColor, i);
}

void ib_ink_share_translucency(const IbTrackArt *art, GHashTable *papers) {
  g_autoptr(GArray) inks = g_array_new(FALSE, FALSE, sizeof(IbColor));
  for (guint k = 0; g_hash_table_size(papers) > 0 && k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    for (guint i = 0; key->draws_strokes && i < key->strokes->len; i++) {
      const IbStroke *stroke = key->strokes->pdata[i];
      add_if_translucent(inks, stroke->style.color);
      add_if_translucent(inks, stroke->style.fill);
    }
  }
  for (guint k = 0; inks->len > 0 && k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    const IbPaper *paper = g_hash_table_lookup(papers, key);
    for (guint i = 0; paper && i < key->strokes->len; i++) {
      IbStroke *stroke = key->strokes->pdata[i];
      IbPoint start = stroke->line->points[0];
      IbColor under = ib_paper_color(paper, (int)start.x, (int)start.y);
      adopt(inks, under, &stroke->style.color);
      adopt(inks, under, &stroke->style.fill);
    }
  }
}
