/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/cards.h"

/* How many rows are sampled, and the share of their ends that must have the paper's colour. */
#define SAMPLE_ROWS 16
#define MIN_PAPER_ENDS 0.6

/* The colour distance within which a pixel has the paper's colour. */
#define SAME_COLOR 0.03f

/* A scaled copy keeps its aspect ratio to within this share. */
#define ASPECT_TOLERANCE 0.02

static gboolean is_paper_color(IbColor color, const IbPaper *paper) {
  return ib_color_distance(color, ib_paper_color(paper, 0, 0)) < SAME_COLOR;
}

/* Only the edges count, so that white paint inside a figure's outline is not mistaken for a
 * card. */
static gboolean has_paper_at_edges(const IbPixels *pixels, const IbPaper *paper) {
  IbRect rect = pixels->rect;
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  int count = 0;
  for (int probe = 0; probe < SAMPLE_ROWS; probe++) {
    ib_pixels_get(pixels, rect.x, rect.y + (2 * probe + 1) * rect.height / (2 * SAMPLE_ROWS),
                  rect.width, row);
    int first = 0, last = rect.width - 1;
    while (first < last && row[first].a < 1)
      first++;
    while (first < last && row[last].a < 1)
      last--;
    count += is_paper_color(row[first], paper) + is_paper_color(row[last], paper);
  }
  return count >= MIN_PAPER_ENDS * 2 * SAMPLE_ROWS;
}

static gboolean hides_something(const GArray *behind, const IbPaper *paper) {
  for (guint i = 0; i < behind->len; i++) {
    const IbPixels *still = g_array_index(behind, IbPicture, i).pixels;
    IbColor color;
    ib_pixels_get(still, still->rect.x, still->rect.y, 1, &color);
    if (!ib_pixels_are_blank(still) || !is_paper_color(color, paper))
      return TRUE;
  }
  return FALSE;
}

static gboolean is_transformed(const IbPixels *pixels, IbRect sheet, IbRect canvas) {
  IbRect rect = pixels->rect;
  double aspect = (double)rect.width * sheet.height / ((double)rect.height * sheet.width);
  return ib_rect_is_empty(ib_rect_intersect(rect, canvas)) || !ib_pixels_cover(pixels, rect) ||
         (rect.width != sheet.width && fabs(aspect - 1) < ASPECT_TOLERANCE);
}

gboolean ib_paper_is_a_card(const IbTrackArt *art, const GArray *behind, const IbPixels *sheet,
                            const IbPaper *paper) {
  IbRect canvas = art->snapshot->canvas;
  for (guint k = 0; ib_paper_is_flat(paper) && k < art->keys->len; k++) {
    const GArray *cels = ib_art_key(art, k)->cels;
    const IbPixels *pixels = cels->len > 0 ? g_array_index(cels, IbCel, 0).picture.pixels : NULL;
    if (pixels && !ib_pixels_cover(pixels, canvas) && has_paper_at_edges(pixels, paper) &&
        (hides_something(behind, paper) || is_transformed(pixels, sheet->rect, canvas)))
      return TRUE;
  }
  return FALSE;
}
