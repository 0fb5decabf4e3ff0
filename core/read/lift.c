/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/lift.h"

/* The least opacity at which some colour over `ground` gives `seen`, in one channel. */
static float least_opacity(float seen, float ground) {
  return seen < ground ? (ground - seen) / ground : ground < 1 ? (seen - ground) / (1 - ground) : 0;
}

static IbColor unmix(IbColor seen, IbColor ground) {
  float red = least_opacity(seen.r, ground.r), green = least_opacity(seen.g, ground.g),
        blue = least_opacity(seen.b, ground.b);
  return ib_color_sub(seen, ib_color_scale(ground, 1 - ib_clamp01(MAX(red, MAX(green, blue)))));
}

static guint8 *find_marks(const IbColor *colors, IbRect rect, const IbPaper *paper) {
  guint8 *marked = g_malloc0(ib_rect_area(rect));
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize i = ib_rect_index(rect, x, y);
      marked[i] =
          ib_color_distance(colors[i], ib_paper_color(paper, x, y)) > ib_paper_tolerance(paper);
    }
  return marked;
}

static int count_marks_around(const guint8 *marked, IbRect rect, int x, int y) {
  int count = 0;
  for (int row = y - 1; row <= y + 1; row++)
    for (int column = x - 1; column <= x + 1; column++)
      count += marked[ib_rect_index(rect, column, row)];
  return count;
}

IbPixels *ib_lift_marks(const IbPixels *pixels, const IbPaper *paper) {
  IbRect rect = pixels->rect, wider = ib_rect_grow(rect, 1);
  g_autofree IbColor *colors = ib_pixels_colors(pixels, wider);
  g_autofree guint8 *marked = find_marks(colors, wider, paper);
  g_autoptr(IbPixels) marks = ib_pixels_new(rect, pixels->format);

  /* The inside of a mark is opaque, to hide what it passes over. Its edge is partly paper. */
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    IbColor *row = colors + ib_rect_index(wider, rect.x, y);
    for (int i = 0, x = rect.x; i < rect.width; i++, x++) {
      int around = count_marks_around(marked, wider, x, y);
      if (around < 9)
        row[i] = around > 1 ? unmix(row[i], ib_paper_color(paper, x, y)) : (IbColor){0};
    }
    ib_pixels_set(marks, rect.x, y, rect.width, row);
  }
  return ib_pixels_trim(marks);
}
